/* Draws for the bootstrap, and permutations. Gene A holds each sample's index, to trace it by. */
#include "core/memory.h"
#include "core/random.h"
#include "prepare/replicates.h"
#include "support/experiment.h"
#include "support/fixtures.h"

enum { GENES = 12, MOST_SAMPLES = 400 };

/* With `alike`, each pair of series runs alike in all genes. */
static grn_dataset *make_traced(size_t series_count, size_t length, bool alike)
{
    static double values[GENES * MOST_SAMPLES];
    const size_t samples = series_count * length;
    size_t lengths[16];
    grn_random random = {3};
    for (size_t i = 0; i < GENES * samples; i++) {
        const bool repeats = alike && i % samples / length % 2 == 1;
        values[i] = i < samples ? (double)i
                    : repeats   ? values[i - length] + 0.1 * grn_random_normal(&random)
                                : grn_random_normal(&random);
        lengths[i % samples / length] = length;
    }
    grn_dataset *dataset = make_dataset(values, GENES, samples);
    assert_ok(grn_dataset_set_series(dataset, lengths, series_count, &error));
    return dataset;
}

/* Checks one draw, marks the samples that it kept, and returns their number. */
static size_t trace_draw(const grn_dataset *dataset, const char *settings, size_t index, bool *kept)
{
    grn_options *options = make_options(settings);
    grn_dataset *draw = nullptr;
    assert_ok(grn_dataset_resample(dataset, index, options, &draw, &error));
    const size_t length = grn_dataset_series_starts(dataset)[1];
    const size_t count = grn_dataset_sample_count(draw);
    const double *origins = grn_dataset_values(draw, 0);
    memset(kept, 0, MOST_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        assert_false(kept[(size_t)origins[i]]);
        kept[(size_t)origins[i]] = true;
    }
    size_t now[MOST_SAMPLES], before[MOST_SAMPLES];
    const size_t rows = grn_dataset_align(draw, 0, 1, 0, now);
    grn_dataset_align(draw, 0, 1, 1, before);
    for (size_t row = 0; row < rows; row++) {
        const size_t from = (size_t)origins[before[row]], to = (size_t)origins[now[row]];
        const bool wraps = grn_dataset_series_kind(dataset, 0) == GRN_SERIES_PERIODIC;
        assert_int_equal(from / length, to / length);
        assert_int_equal(wraps ? (from + 1) % length : from % length + 1, to % length);
    }
    assert_true(grn_dataset_align(draw, 0, grn_options_number(options, "max-lag", 2), 0, nullptr) >
                0);
    grn_dataset_free(draw);
    grn_options_free(options);
    return count;
}

static void every_sample_is_left_out_a_third_of_the_time(void **state)
{
    const size_t shapes[][2] = {{1, 21}, {2, 150}, {9, 5}};
    for (size_t shape = 0; shape < 3; shape++) {
        const size_t samples = shapes[shape][0] * shapes[shape][1];
        grn_dataset *dataset = make_traced(shapes[shape][0], shapes[shape][1], false);
        double share[MOST_SAMPLES] = {};
        bool kept[MOST_SAMPLES];
        for (size_t index = 0; index < 300; index++) {
            assert_near(trace_draw(dataset, "", index, kept), samples * 2.0 / 3, 0.02 * samples);
            for (size_t i = 0; i < samples; i++)
                share[i] += kept[i] / 300.0;
        }
        for (size_t i = 0; i < samples; i++)
            assert_near(share[i], 2.0 / 3, 0.11);
        grn_dataset_free(dataset);
    }
}

static void a_cycle_is_cut_once_and_the_lag_still_fits(void **state)
{
    grn_dataset *dataset = make_traced(1, 12, false);
    bool kept[MOST_SAMPLES];
    for (size_t index = 0; index < 40; index++)
        assert_int_equal(trace_draw(dataset, "max-lag=8", index, kept), 9);
    assert_ok(grn_dataset_set_times(dataset, grn_dataset_times(dataset), &error));
    assert_ok(grn_dataset_set_series_kind(dataset, 0, GRN_SERIES_PERIODIC, &error));
    for (size_t index = 0; index < 40; index++)
        assert_int_equal(trace_draw(dataset, "max-lag=7", index, kept), 8);
    grn_dataset_free(dataset);
}

static void replicates_stay_together(void **state)
{
    enum { LENGTH = 15 };
    for (size_t design = 0; design < 4; design++) {
        const bool labelled = design % 2;
        const size_t series_count = design < 2 ? 4 : 12;
        grn_dataset *dataset = make_traced(series_count, LENGTH, !labelled), *permuted = nullptr;
        for (size_t series = 0; labelled && series < series_count; series++)
            assert_ok(grn_dataset_set_series_labels(dataset, series, nullptr,
                                                    (char[]){(char)('a' + series / 2), '\0'},
                                                    nullptr, &error));
        bool kept[MOST_SAMPLES];
        for (size_t index = 0; index < 10; index++) {
            assert_int_equal(trace_draw(dataset, "", index, kept), series_count * 10);
            assert_ok(grn_dataset_permute(dataset, index, nullptr, &permuted, &error));
            const double *origins = grn_dataset_values(permuted, 0);
            for (size_t first = 0; first < series_count * LENGTH; first += 2 * LENGTH) {
                assert_memory_equal(kept + first, kept + first + LENGTH, LENGTH);
                assert_near(origins[first + LENGTH], origins[first] + LENGTH, 0);
            }
            grn_dataset_free(permuted);
        }
        grn_dataset_free(dataset);
    }
}

static void unlabelled_replicates_are_found_among_silent_genes(void **state)
{
    experiment trial = make_common_design(1000, 75, false, 1);
    for (size_t series = 0; series < 6; series++)
        assert_ok(grn_dataset_set_series_labels(trial.dataset, series, nullptr, "", "", &error));
    grn_dataset *prepared = nullptr;
    size_t *leaders = nullptr;
    assert_ok(grn_dataset_prepare(trial.dataset, GRN_USES_TIMES, nullptr, &prepared, &error));
    assert_ok(grn_dataset_group_replicates(prepared, &leaders, &error));
    for (size_t series = 0; series < 6; series++)
        assert_int_equal(leaders[series], series - series % 3);
    grn_free(leaders);
    grn_dataset_free(prepared);
    free_experiment(&trial);
}

static void data_with_nothing_to_spare_is_refused(void **state)
{
    grn_dataset *dataset = make_traced(1, 3, false), *draw = nullptr;
    assert_fails(grn_dataset_resample(dataset, 0, nullptr, &draw, &error), GRN_ERROR_DATA,
                 "too short");
    grn_dataset_free(dataset);
}

static void permutations_move_genes_apart_within_their_series(void **state)
{
    enum { LENGTH = 50, SAMPLES = 2 * LENGTH };
    double indices[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        indices[i] = (double)i;
    grn_dataset *dataset = nullptr, *permuted = nullptr;
    assert_ok(grn_dataset_new(indices, 2, SAMPLES, 0, 1, nullptr, &dataset, &error));
    assert_ok(grn_dataset_set_series(dataset, (size_t[]){LENGTH, LENGTH}, 2, &error));
    for (int shuffles = 0; shuffles < 2; shuffles++) {
        grn_options *options = make_options(shuffles ? "permute=shuffle" : "");
        assert_ok(grn_dataset_permute(dataset, 0, options, &permuted, &error));
        const double *origins = grn_dataset_values(permuted, 0);
        size_t seen[SAMPLES] = {}, in_order = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            assert_int_equal((size_t)origins[i] / LENGTH, i / LENGTH);
            assert_int_equal(seen[(size_t)origins[i]]++, 0);
            in_order += i > 0 && origins[i] == origins[i - 1] + 1;
        }
        assert_true(shuffles ? in_order < 10 : in_order >= SAMPLES - 4);
        assert_memory_not_equal(origins, grn_dataset_values(permuted, 1), sizeof indices);
        grn_dataset_free(permuted);
        grn_options_free(options);
    }
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_is_left_out_a_third_of_the_time),
        cmocka_unit_test(a_cycle_is_cut_once_and_the_lag_still_fits),
        cmocka_unit_test(replicates_stay_together),
        cmocka_unit_test(unlabelled_replicates_are_found_among_silent_genes),
        cmocka_unit_test(data_with_nothing_to_spare_is_refused),
        cmocka_unit_test(permutations_move_genes_apart_within_their_series),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
