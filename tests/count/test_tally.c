/* The kernels' sums against a plain count, at the sizes where they change their way of working. */
#include "core/random.h"
#include "count/tally.h"
#include "support/fixtures.h"

#include <stdlib.h>

enum { GENES = 3 * GRN_LANES - 5, BLOCKS = 3, MOST_LEVELS = 5, LAG = 1, MOST_PARENTS = 4 };

/* Genes range from even to nearly constant, so that counts reach the size of their cells. */
static grn_dataset *make_skewed_levels(size_t samples, size_t level_count, grn_random *random)
{
    double *values = calloc(GENES * samples, sizeof *values);
    for (size_t gene = 0; gene < GENES; gene++) {
        const double evenness = gene == 0 ? 0.3 : grn_random_uniform(random);
        for (size_t i = 0; i < samples; i++)
            values[gene * samples + i] = grn_random_uniform(random) < evenness
                                             ? (double)grn_random_below(random, level_count)
                                             : (double)(gene % level_count);
    }
    grn_dataset *data = nullptr;
    assert_ok(grn_dataset_new(values, GENES, samples, samples, 1, nullptr, &data, &error));
    free(values);
    return take_as_levels(data);
}

/* -N H(gene 0 | parents) */
static double naive_sum(const grn_dataset *data, const grn_parent *parents, size_t count)
{
    size_t group_count = 1;
    for (size_t i = 0; i < count; i++)
        group_count *= MOST_LEVELS;
    size_t (*cells)[MOST_LEVELS + 1] = calloc(group_count, sizeof *cells);
    for (size_t sample = LAG; sample < data->sample_count; sample++) {
        size_t group = 0;
        for (size_t i = 0; i < count; i++)
            group = group * MOST_LEVELS +
                    grn_dataset_levels(data, grn_source_of(parents[i]))[sample - LAG];
        cells[group][grn_dataset_levels(data, 0)[sample]]++;
        cells[group][MOST_LEVELS]++;
    }
    double sum = 0;
    for (size_t group = 0; group < group_count; group++)
        for (size_t level = 0; level < MOST_LEVELS; level++)
            if (cells[group][level] > 0)
                sum += (double)cells[group][level] *
                       log((double)cells[group][level] / (double)cells[group][MOST_LEVELS]);
    free(cells);
    return sum;
}

/* Sweeps the blocks from `first` on, so that the second of a pair is also swept alone. */
static void check_sweep(grn_tally *tally, size_t parent_count, size_t first)
{
    static const uint64_t WANTED[BLOCKS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX >> 5};
    const grn_weights entropy = {0, 0};
    const grn_block *blocks = tally->counter->blocks + first;
    grn_parent set[MOST_PARENTS + 1];
    for (size_t i = 0; i < parent_count; i++)
        set[i] = grn_parent_make(i + 1, LAG);
    double exact[BLOCKS * GRN_LANES], coarse[BLOCKS * GRN_LANES], tolerance = 0;
    grn_tally_split(tally, 0, LAG, set, parent_count, true);
    assert_ok(grn_tally_sweep(tally, entropy, blocks, WANTED + first, BLOCKS - first, LAG, exact,
                              nullptr, &error));
    assert_ok(grn_tally_sweep(tally, entropy, blocks, WANTED + first, BLOCKS - first, LAG, coarse,
                              &tolerance, &error));
    assert_true(tolerance < 0.5);

    for (size_t lane = 0; first * GRN_LANES + lane < GENES; lane++) {
        double alone = 0;
        set[parent_count] = grn_parent_make(first * GRN_LANES + lane, LAG);
        grn_tally_split(tally, 0, LAG, set, parent_count + 1, false);
        assert_ok(grn_tally_sum(tally, entropy, &alone, &error));
        assert_near(alone, naive_sum(tally->counter->dataset, set, parent_count + 1), 1e-9);
        assert_true(exact[lane] == alone);
        assert_near(coarse[lane], alone, tolerance);
    }
}

static void check_every_path(const grn_dataset *data)
{
    static const char *const PATHS[] = {"scalar", "neon", "avx2", "avx512"};
    for (size_t path = 0; path < sizeof PATHS / sizeof *PATHS; path++) {
        setenv("GRN_SIMD", PATHS[path], 1);
        if (grn_simd_name() == nullptr)
            continue;
        grn_counter *counter = nullptr;
        grn_tally *tally = nullptr;
        assert_ok(grn_counter_new(data, LAG, nullptr, &counter, &error));
        assert_ok(grn_tally_new(counter, &tally, &error));
        for (size_t parent_count = 0; parent_count < MOST_PARENTS; parent_count++)
            check_sweep(tally, parent_count, (parent_count + data->sample_count) % 2);
        grn_tally_free(tally);
        grn_counter_free(counter);
    }
    unsetenv("GRN_SIMD");
}

static void sums_match_a_plain_count(void **state)
{
    static const size_t SAMPLES[] = {3, 16, 17, 33, 48, 49, 65, 128, 129, 256, 257, 258, 700};
    grn_random random = grn_random_stream(1, 0);
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++)
        for (size_t level_count = 2; level_count <= MOST_LEVELS; level_count++) {
            grn_dataset *data = make_skewed_levels(SAMPLES[i], level_count, &random);
            check_every_path(data);
            grn_dataset_free(data);
        }
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sums_match_a_plain_count)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
