/* Prints the nanoseconds that one local BIC score costs, in a batch of 1024 candidates and alone,
 * for 3-level genes. GRN_SIMD chooses the kernel. */
#include "core/platform.h"
#include "core/random.h"
#include "support/fixtures.h"

#include <stdio.h>

enum { CANDIDATES = 1024, MOST_PARENTS = 4, GENES = CANDIDATES + 64, TARGETS = 60, ROUNDS = 20 };

static grn_score_worker *make_worker(size_t samples)
{
    double *values = calloc(GENES * samples, sizeof *values);
    grn_random random = grn_random_stream(1, 0);
    for (size_t i = 0; i < GENES * samples; i++)
        values[i] = (double)grn_random_below(&random, 3);
    grn_dataset *data = nullptr;
    assert_ok(grn_dataset_new(values, GENES, samples, samples, 1, nullptr, &data, &error));
    data = take_as_levels(data);

    grn_options *options = make_options("max-lag=1 cache-size=0");
    grn_scorer *scorer = nullptr;
    grn_score_table *table = nullptr;
    grn_score_worker *worker = nullptr;
    assert_ok(grn_scorer_builtin("bic", nullptr, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, data, options, &table, &error));
    assert_ok(grn_score_worker_new(table, &worker, &error));
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_options_free(options);
    grn_dataset_free(data);
    free(values);
    return worker;
}

static double time_scores(grn_score_worker *worker, size_t parent_count, bool in_batch)
{
    static grn_parent candidates[GENES];
    static double scores[CANDIDATES];
    for (size_t gene = 0; gene < GENES; gene++)
        candidates[gene] = grn_parent_make(gene, 1);
    double fastest = INFINITY, tolerance = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = grn_platform_seconds();
        for (size_t target = 0; target < TARGETS; target++) {
            const grn_parent *set = candidates + CANDIDATES + target;
            assert_ok(in_batch ? grn_score_worker_score_additions(
                                     worker, target, GRN_ALL_VARIANTS, set, parent_count - 1,
                                     candidates, CANDIDATES, scores, &tolerance, &error)
                               : grn_score_worker_score(worker, target, set, parent_count, scores,
                                                        &error));
        }
        fastest = fmin(fastest, grn_platform_seconds() - start);
    }
    return 1e9 * fastest / TARGETS / (in_batch ? CANDIDATES : 1);
}

int main()
{
    static const size_t SAMPLES[] = {24, 200, 1000, 10000};
    printf("kernel\tsamples\tparents\tbatch_ns\talone_ns\n");
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        grn_score_worker *worker = make_worker(SAMPLES[i]);
        for (size_t parents = 1; parents <= MOST_PARENTS; parents++)
            printf("%s\t%zu\t%zu\t%.1f\t%.0f\n", grn_simd_name(), SAMPLES[i], parents,
                   time_scores(worker, parents, true), time_scores(worker, parents, false));
        grn_score_worker_free(worker);
    }
    return 0;
}
