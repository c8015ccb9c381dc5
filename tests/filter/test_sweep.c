/* The sweep against the paper's: build the network at every threshold, and score it whole. */
#include "support/matrices.h"
#include "support/naive_information.h"

enum { MOST_GENES = 12 };

typedef double target_score(const grn_score_table *table, size_t target, const grn_parent *parents,
                            size_t count);

static double data_length(const grn_score_table *table, size_t target, const grn_parent *parents,
                          size_t count)
{
    const grn_dataset *dataset = grn_score_table_dataset(table);
    grn_parent family[MOST_GENES + 1];
    size_t window = 1;
    for (size_t i = 0; i < count; i++) {
        family[i] = parents[i];
        window = grn_parent_lag(parents[i]) > window ? grn_parent_lag(parents[i]) : window;
    }
    family[count] = grn_parent_make(target, 0);
    return (double)grn_dataset_align(dataset, target, 1, 0, nullptr) *
           (naive_entropy(dataset, target, window, family, count + 1) -
            naive_entropy(dataset, target, window, family, count));
}

static double predictive_score(const grn_score_table *table, size_t target,
                               const grn_parent *parents, size_t count)
{
    return -data_length(table, target, parents, count);
}

/* For two levels. */
static double network_score(const grn_score_table *table, size_t target, const grn_parent *parents,
                            size_t count)
{
    const grn_dataset *dataset = grn_score_table_dataset(table);
    const double genes = (double)grn_dataset_gene_count(dataset), k = (double)count;
    const double samples = (double)grn_dataset_sample_count(dataset);
    const double model_length = k * ceil(log2(genes)) + exp2(k) * ceil(log2(samples));
    return -0.1 * model_length - data_length(table, target, parents, count);
}

static double table_score(const grn_score_table *table, size_t target, const grn_parent *parents,
                          size_t count)
{
    grn_score_worker *worker = nullptr;
    double score = 0;
    assert_ok(grn_score_worker_new(table, &worker, &error));
    assert_ok(grn_score_worker_score(worker, target, parents, count, &score, &error));
    grn_score_worker_free(worker);
    return score;
}

static bool is_arc(const grn_matrix *matrix, size_t regulator, size_t target, double threshold)
{
    const double value = grn_matrix_value(matrix, regulator, target);
    return regulator != target && value > 0 && value >= threshold - 1e-12;
}

static double score_at(const grn_matrix *matrix, const grn_score_table *table, target_score *score,
                       double threshold)
{
    double total = 0;
    for (size_t target = 0; target < grn_matrix_gene_count(matrix); target++) {
        grn_parent parents[MOST_GENES];
        size_t count = 0;
        for (size_t gene = 0; gene < grn_matrix_gene_count(matrix); gene++)
            if (is_arc(matrix, gene, target, threshold))
                parents[count++] = grn_parent_make(gene, grn_matrix_lag(matrix, gene, target));
        total += score(table, target, parents, count);
    }
    return total;
}

static double literal_threshold(const grn_matrix *matrix, const grn_score_table *table,
                                target_score *score)
{
    const size_t size = grn_matrix_gene_count(matrix) * grn_matrix_gene_count(matrix);
    double chosen = INFINITY, best = score_at(matrix, table, score, INFINITY);
    for (size_t i = 0; i < size; i++) {
        const double threshold = grn_matrix_values(matrix)[i];
        const double total = threshold > 0 ? score_at(matrix, table, score, threshold) : -INFINITY;
        if (total > best + 1e-9 || (total >= best - 1e-9 && threshold > chosen))
            chosen = threshold, best = total;
    }
    return chosen;
}

static void check_result(const grn_matrix *matrix, const grn_score_table *table,
                         target_score *score, const grn_matrix *swept)
{
    const double threshold = literal_threshold(matrix, table, score);
    assert_near(grn_matrix_threshold(swept), threshold, 1e-11);
    for (size_t i = 0; i < grn_matrix_gene_count(matrix); i++)
        for (size_t j = 0; j < grn_matrix_gene_count(matrix); j++)
            assert_int_equal(grn_matrix_value(swept, i, j) > 0, is_arc(matrix, i, j, threshold));

    double thresholds[MOST_GENES * MOST_GENES], scores[MOST_GENES * MOST_GENES];
    assert_in_range(grn_matrix_curve_size(swept), 2, MOST_GENES * MOST_GENES);
    grn_matrix_copy_curve(swept, thresholds, scores);
    assert_true(thresholds[0] == INFINITY);
    for (size_t i = 0; i < grn_matrix_curve_size(swept); i++)
        assert_near(scores[i], score_at(matrix, table, score, thresholds[i]), 1e-8);
}

/* Frees the scorer. */
static void check_sweeps(grn_scorer *scorer, target_score *score, size_t level_count)
{
    grn_options *options = make_options("max-lag=6 threads=2");
    for (uint64_t seed = 0; seed < 6; seed++) {
        grn_dataset *dataset = take_as_levels(
            make_regulated_dataset(6 + seed, 1 + seed % 2, 14, level_count, 2, seed));
        grn_matrix *matrix =
            measure_matrix(dataset, seed % 3 ? "upregulation" : "fixed", "max-lag=6", nullptr);
        grn_matrix *swept = nullptr;
        grn_score_table *table = nullptr;
        assert_ok(grn_score_table_new(scorer, dataset, options, &table, &error));
        assert_ok(grn_filter_sweep(matrix, table, options, &swept, &error));
        check_result(matrix, table, score, swept);
        grn_score_table_free(table);
        grn_matrix_free(swept);
        grn_matrix_free(matrix);
        grn_dataset_free(dataset);
    }
    grn_options_free(options);
    grn_scorer_free(scorer);
}

static grn_scorer *builtin(const char *name, const char *settings)
{
    grn_options *options = make_options(settings);
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_builtin(name, options, &scorer, &error));
    grn_options_free(options);
    return scorer;
}

static void description_lengths_match_the_literal_sweep(void **state)
{
    check_sweeps(builtin("network-mdl", ""), network_score, 2);
    check_sweeps(builtin("predictive-mdl", ""), predictive_score, 2);
    check_sweeps(builtin("predictive-mdl", ""), predictive_score, 3);
}

static void any_built_in_scorer_can_judge(void **state)
{
    const char *const names[] = {
        "bic", "bdeu", "k2", "ccit", "mit-split", "bdeu-one-lag", "conditional-entropy"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        check_sweeps(builtin(names[i], "alpha=0.6"), table_score, 2);
    check_sweeps(builtin("predictive-mdl", "code=sequential"), table_score, 3);
}

/* Rises and falls, and forbids some sets whose supersets it allows. */
static grn_status score_erratically(void *model, void *scratch, size_t target,
                                    const grn_parent *parents, size_t count, double *score,
                                    grn_error **error)
{
    *score = target == 1 && count == 2 ? -INFINITY : 0;
    for (size_t i = 0; i < count; i++)
        *score += sin((double)(parents[i] + target));
    return GRN_OK;
}

static void a_hosts_scorer_can_judge(void **state)
{
    const grn_scorer_vtable vtable = {sizeof vtable, .score = score_erratically};
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_new(&vtable, nullptr, &scorer, &error));
    check_sweeps(scorer, table_score, 2);
}

/* B is 1 after each of A's three 0s, and 0 after each of its two 1s. Frees the scorer. */
static double worked_score(grn_scorer *scorer, size_t parent_count)
{
    const double values[] = {0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0};
    grn_dataset *dataset = take_as_levels(make_dataset(values, 2, 6));
    grn_options *options = make_options("max-lag=1");
    grn_score_table *table = nullptr;
    assert_ok(grn_score_table_new(scorer, dataset, options, &table, &error));
    const grn_parent parent = grn_parent_make(0, 1);
    const double score = table_score(table, 1, &parent, parent_count);
    grn_score_table_free(table);
    grn_options_free(options);
    grn_scorer_free(scorer);
    grn_dataset_free(dataset);
    return score;
}

static void the_scorers_have_their_worked_values(void **state)
{
    assert_near(worked_score(builtin("predictive-mdl", "code=sequential"), 1),
                log2(1. / 2 * 3 / 4 * 5 / 6 * 1 / 2 * 3 / 4), 1e-10);
    assert_near(worked_score(builtin("network-mdl", "gamma=2 index-bits=5 probability-bits=7"), 1),
                -2 * (5 + 2 * 7), 1e-10);
    assert_near(worked_score(builtin("conditional-entropy", ""), 0),
                0.6 * log2(0.6) + 0.4 * log2(0.4), 1e-10);
    assert_near(worked_score(builtin("bdeu-one-lag", ""), 1),
                worked_score(builtin("bdeu", ""), 1) - worked_score(builtin("bdeu", ""), 0), 1e-10);
}

static void the_table_must_fit_the_matrix(void **state)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(4, 1, 20, 2, 1, 1));
    grn_dataset *other = take_as_levels(make_regulated_dataset(5, 1, 20, 2, 1, 1));
    grn_scorer *scorer = builtin("bic", "");
    grn_score_table *table = nullptr;
    assert_ok(grn_score_table_new(scorer, dataset, nullptr, &table, &error));
    grn_matrix *too_late = measure_matrix(dataset, nullptr, "lag=4", nullptr);
    grn_matrix *foreign = measure_matrix(other, nullptr, "lag=1", nullptr), *swept = nullptr;
    assert_fails(grn_filter_sweep(too_late, table, nullptr, &swept, &error), GRN_ERROR_ARGUMENT,
                 "lags up to 4");
    assert_fails(grn_filter_sweep(foreign, table, nullptr, &swept, &error), GRN_ERROR_ARGUMENT,
                 "same genes");
    grn_matrix_free(too_late);
    grn_matrix_free(foreign);
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_dataset_free(dataset);
    grn_dataset_free(other);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(description_lengths_match_the_literal_sweep),
        cmocka_unit_test(any_built_in_scorer_can_judge),
        cmocka_unit_test(a_hosts_scorer_can_judge),
        cmocka_unit_test(the_scorers_have_their_worked_values),
        cmocka_unit_test(the_table_must_fit_the_matrix),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
