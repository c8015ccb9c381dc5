/* Batches against single scores, which take another route through the sums. */
#include "core/random.h"
#include "data/parent.h"
#include "support/fixtures.h"

#include <stdlib.h>

enum { MOST_GENES = 150, MAX_LAG = 2, MOST_BASE = 4, CLAMPED = 5 };

/* Gene 1 is a multiple of gene 0, gene 2 is constant, and the others lean on their neighbours. */
static grn_dataset *make_values(size_t genes, size_t samples, grn_random *random)
{
    double *values = calloc(genes * samples, sizeof *values);
    for (size_t i = 0; i < samples; i++) {
        values[i] = 100 + grn_random_normal(random);
        values[samples + i] = 3 * values[i];
    }
    for (size_t i = 3 * samples; i < genes * samples; i++)
        values[i] = 0.8 * values[i - samples - 1] + grn_random_normal(random);
    grn_dataset *data = nullptr;
    const size_t lengths[] = {samples / 2, samples - samples / 2};
    assert_ok(grn_dataset_new(values, genes, samples, samples, 1, nullptr, &data, &error));
    assert_ok(grn_dataset_set_series(data, lengths, 2, &error));
    assert_ok(grn_dataset_set_series_kind(data, 1, GRN_SERIES_PERIODIC, &error));
    assert_ok(grn_dataset_clamp(data, 0, CLAMPED, &error));
    free(values);
    return data;
}

/* Returns a hash of the batch's bits. */
static uint64_t check_batch(grn_score_worker *worker, size_t genes, grn_random *random)
{
    grn_parent base[MOST_BASE], set[MOST_BASE + 1], candidates[MOST_GENES * (MAX_LAG + 1)];
    double scores[MOST_GENES * (MAX_LAG + 1)], tolerance = 0;
    const size_t target = grn_random_below(random, CLAMPED + 1);
    const size_t one_in = 1 + grn_random_below(random, 3);
    size_t base_count = 0, count = 0;
    for (size_t i = grn_random_below(random, MOST_BASE + 1); i > 0; i--) {
        const grn_parent parent = grn_parent_make(grn_random_below(random, genes), i % 3);
        if (grn_source_of(parent) != target && !grn_set_contains(base, base_count, parent))
            base_count = grn_set_with(base, base_count, parent, base);
    }
    for (size_t i = 0; i < genes * (MAX_LAG + 1); i++)
        if (grn_random_below(random, one_in) == 0)
            candidates[count++] = grn_parent_make(i % genes, i / genes);
    assert_ok(grn_score_worker_score_additions(worker, target, GRN_ALL_VARIANTS, base, base_count,
                                               candidates, count, scores, &tolerance, &error));
    if (target > 1)
        assert_true(tolerance < 1e-3);

    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        if (candidates[i] == grn_parent_make(target, 0) ||
            grn_set_contains(base, base_count, candidates[i]))
            continue;
        double alone = 0;
        const size_t size = grn_set_with(base, base_count, candidates[i], set);
        assert_ok(grn_score_worker_score(worker, target, set, size, &alone, &error));
        if (scores[i] != alone)
            assert_near(scores[i], alone, tolerance);
        uint64_t bits = 0;
        memcpy(&bits, &scores[i], sizeof bits);
        hash = grn_mix(hash + bits);
    }
    return hash;
}

static uint64_t check_batches(const grn_dataset *data)
{
    grn_options *options = make_options("max-lag=2");
    grn_scorer *scorer = nullptr;
    grn_score_table *table = nullptr;
    grn_score_worker *worker = nullptr;
    assert_ok(grn_scorer_builtin("gaussian", options, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, data, options, &table, &error));
    assert_ok(grn_score_worker_new(table, &worker, &error));
    grn_random random = grn_random_stream(2, 0);
    uint64_t hash = 0;
    for (size_t trial = 0; trial < 40; trial++)
        hash = grn_mix(hash + check_batch(worker, grn_dataset_gene_count(data), &random));
    grn_score_worker_free(worker);
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_options_free(options);
    return hash;
}

static void batches_keep_their_tolerance_on_every_path(void **state)
{
    static const char *const PATHS[] = {"scalar", "neon", "avx2", "avx512"};
    static const size_t SHAPES[][2] = {{7, 8}, {20, 40}, {64, 30}, {MOST_GENES, 90}, {9, 5000}};
    grn_random random = grn_random_stream(1, 0);
    for (size_t shape = 0; shape < sizeof SHAPES / sizeof *SHAPES; shape++) {
        grn_dataset *data = make_values(SHAPES[shape][0], SHAPES[shape][1], &random);
        uint64_t first = 0;
        for (size_t path = 0; path < sizeof PATHS / sizeof *PATHS; path++) {
            setenv("GRN_SIMD", PATHS[path], 1);
            if (path == 0)
                first = check_batches(data);
            else if (grn_simd_name() != nullptr)
                assert_int_equal(check_batches(data), first);
        }
        unsetenv("GRN_SIMD");
        grn_dataset_free(data);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_keep_their_tolerance_on_every_path)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
