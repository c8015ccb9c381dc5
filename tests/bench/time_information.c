/* Times each lag estimator, measure and filter: time_information GENES SAMPLES [WORD]. Prints the
 * CPU seconds of the fastest of several calls on one thread, for the rows whose name has the word.
 */
#include "support/matrices.h"

#include <stdio.h>
#include <time.h>

/* Calls are repeated until they have taken this long together. */
constexpr double SECONDS_TO_SPEND = 0.1;

typedef struct bench {
    const char *word;
    grn_dataset *dataset;
    grn_options *options;
    grn_matrix *input;
    grn_score_table *table;
    grn_lag_estimator *estimator;
} bench;

typedef grn_status timed_call(const bench *with, grn_matrix **result, grn_error **error);

static void report(bench *with, const char *name, const char *settings, timed_call *call)
{
    if (strstr(name, with->word) == nullptr)
        return;
    with->options = make_options(settings);
    double fastest = INFINITY, spent = 0;
    while (spent < SECONDS_TO_SPEND) {
        grn_matrix *result = nullptr;
        const clock_t start = clock();
        assert_ok(call(with, &result, &error));
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        fastest = fmin(fastest, seconds);
        spent += seconds;
        grn_matrix_free(result);
    }
    const double genes = (double)grn_dataset_gene_count(with->dataset);
    printf("%-28s %10.6f s %9.1f ns a pair\n", name, fastest, 1e9 * fastest / (genes * genes));
    grn_options_free(with->options);
}

static grn_status estimate(const bench *with, grn_matrix **result, grn_error **error)
{
    grn_lag_table *lags = nullptr;
    const grn_status status =
        grn_lag_table_new(with->estimator, with->dataset, with->options, &lags, error);
    grn_lag_table_free(lags);
    return status;
}

static grn_status measure(const bench *with, grn_matrix **result, grn_error **error)
{
    return grn_measure_matrix(with->dataset, nullptr, with->options, result, error);
}

static grn_status measure_at_lags(const bench *with, grn_matrix **result, grn_error **error)
{
    *result = measure_matrix(with->dataset, "upregulation", "measure=tlmi", nullptr);
    return GRN_OK;
}

static grn_status sweep(const bench *with, grn_matrix **result, grn_error **error)
{
    return grn_filter_sweep(with->input, with->table, with->options, result, error);
}

static grn_status cmi(const bench *with, grn_matrix **result, grn_error **error)
{
    return grn_filter_cmi(with->input, with->dataset, with->options, result, error);
}

static grn_status dpi(const bench *with, grn_matrix **result, grn_error **error)
{
    return grn_filter_dpi(with->input, with->options, result, error);
}

static grn_status clr(const bench *with, grn_matrix **result, grn_error **error)
{
    return grn_filter_clr(with->input, with->options, result, error);
}

static grn_status mrnet(const bench *with, grn_matrix **result, grn_error **error)
{
    return grn_filter_mrnet(with->input, with->options, result, error);
}

static void time_estimators(bench *with)
{
    const char *const names[] = {"fixed", "upregulation", "first-change", "max-mi"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_ok(grn_lag_estimator_builtin(names[i], nullptr, &with->estimator, &error));
        report(with, names[i], "", estimate);
        grn_lag_estimator_free(with->estimator);
    }
}

static void time_measures(bench *with)
{
    report(with, "measure entropy", "measure=entropy", measure);
    report(with, "measure joint-entropy", "measure=joint-entropy", measure);
    report(with, "measure conditional-entropy", "measure=conditional-entropy", measure);
    report(with, "measure mi", "measure=mi", measure);
    report(with, "measure tlmi", "", measure_at_lags);
    report(with, "measure transfer-entropy", "measure=transfer-entropy", measure);
    report(with, "measure directed-information", "measure=directed-information", measure);
    /* The least over third genes is cubic for pairs that share no information. */
    if (grn_dataset_gene_count(with->dataset) <= 1000)
        report(with, "measure cmi", "measure=cmi", measure);
}

static void time_sweep(bench *with, const char *name, const char *scorer_name)
{
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_builtin(scorer_name, nullptr, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, with->dataset, nullptr, &with->table, &error));
    report(with, name, "", sweep);
    grn_score_table_free(with->table);
    grn_scorer_free(scorer);
}

static void time_filters(bench *with)
{
    with->input = measure_matrix(with->dataset, nullptr, "", nullptr);
    report(with, "filter dpi", "", dpi);
    report(with, "filter dpi, tolerant", "dpi-tolerance=0.5", dpi);
    report(with, "filter clr", "", clr);
    report(with, "filter mrnet", "", mrnet);
    report(with, "filter cmi", "", cmi);
    grn_matrix_free(with->input);

    with->input = measure_matrix(with->dataset, nullptr, "lag=1", nullptr);
    report(with, "filter dpi, directed", "", dpi);
    time_sweep(with, "sweep network-mdl", "network-mdl");
    time_sweep(with, "sweep predictive-mdl", "predictive-mdl");
    time_sweep(with, "sweep bdeu", "bdeu");
    grn_matrix_free(with->input);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: time_information GENES SAMPLES [WORD]\n", stderr);
        return 2;
    }
    const size_t genes = strtoul(argv[1], nullptr, 10), samples = strtoul(argv[2], nullptr, 10);
    bench with = {.word = argc > 3 ? argv[3] : "",
                  .dataset = take_as_levels(make_regulated_dataset(genes, 1, samples, 3, 1, 1))};
    time_estimators(&with);
    time_measures(&with);
    time_filters(&with);
    grn_dataset_free(with.dataset);
    return 0;
}
