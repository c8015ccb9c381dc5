/* Random designs, however odd, must come out of preparation fit for any method, or be refused. */
#include "core/random.h"
#include "prepared.h"

enum { MOST_GENES = 110, MOST_SERIES = 7, LONGEST = 14, MOST_SAMPLES = MOST_SERIES * LONGEST };

static double draw_value(grn_random *random, size_t style)
{
    const double normal = grn_random_normal(random);
    const double values[] = {normal > 0, normal, round(exp(3 + normal)),
                             floor(exp(2 * normal - 2))};
    return values[style];
}

static grn_dataset *draw_design(grn_random *random)
{
    static double values[MOST_GENES * MOST_SAMPLES];
    double times[MOST_SAMPLES];
    size_t lengths[MOST_SERIES], samples = 0;
    const size_t genes = grn_random_below(random, 2) ? MOST_GENES : 1 + grn_random_below(random, 4);
    const size_t series_count = 1 + grn_random_below(random, MOST_SERIES);
    const double missing = (double)grn_random_below(random, 3) * 0.2;
    for (size_t series = 0; series < series_count; series++)
        samples += lengths[series] = 1 + grn_random_below(random, LONGEST);
    for (size_t i = 0; i < samples; i++)
        times[i] = (i > 0 ? times[i - 1] : 0) + (grn_random_uniform(random) < missing ? 1.7 : 0.85);
    for (size_t i = 0, style = grn_random_below(random, 4); i < genes * samples; i++)
        values[i] = grn_random_uniform(random) < missing ? NAN : draw_value(random, style);

    grn_dataset *dataset = nullptr;
    assert_ok(
        grn_dataset_new(values, genes, samples, (int64_t)samples, 1, nullptr, &dataset, &error));
    assert_ok(grn_dataset_set_series(dataset, lengths, series_count, &error));
    for (size_t series = 0; series < series_count; series++) {
        const grn_series_kind kind = (grn_series_kind)(grn_random_below(random, 6) % 4);
        assert_ok(grn_dataset_set_series_kind(dataset, series, kind, &error));
        if (grn_random_below(random, 3) == 0)
            assert_ok(
                grn_dataset_set_series_labels(dataset, series, nullptr, "same", nullptr, &error));
    }
    if (grn_random_below(random, 4) > 0)
        assert_ok(grn_dataset_set_times(dataset, times, &error));
    return dataset;
}

static void assert_finite(const grn_dataset *dataset)
{
    const size_t count = grn_dataset_gene_count(dataset) * grn_dataset_sample_count(dataset);
    size_t finite = 0;
    for (size_t i = 0; i < count; i++)
        finite += isfinite(grn_dataset_values(dataset, 0)[i]) != 0;
    assert_int_equal(finite, count);
}

static void check_draws(const grn_dataset *prepared, size_t index)
{
    grn_dataset *draw = nullptr;
    const grn_status status = grn_dataset_resample(prepared, index, nullptr, &draw, nullptr);
    assert_true(status == GRN_OK || status == GRN_ERROR_DATA);
    assert_true(status == GRN_OK || grn_dataset_sample_count(prepared) <= 3 * MOST_SERIES);
    assert_finite(draw);
    grn_dataset_free(draw);
    assert_ok(grn_dataset_permute(prepared, index, nullptr, &draw, &error));
    assert_finite(draw);
    grn_dataset_free(draw);
}

static void prepared_data_is_complete_and_finite(void **state)
{
    enum { DESIGNS = 1000 };
    const char *settings[] = {"", "uneven=interpolate", "periodic=1", "min-fold-change=1.5",
                              "max-lag=0"};
    size_t accepted = 0;
    for (uint64_t seed = 0; seed < DESIGNS; seed++) {
        grn_dataset *dataset = draw_design(&(grn_random){seed}), *prepared = nullptr;
        const grn_status status =
            try_to_prepare(dataset, 0, settings[seed % 5], &prepared, nullptr);
        if (status == GRN_OK) {
            assert_finite(prepared);
            check_draws(prepared, seed);
            accepted++;
        } else {
            assert_int_equal(status, GRN_ERROR_DATA);
        }
        grn_dataset_free(prepared);
        grn_dataset_free(dataset);
    }
    assert_true(accepted > DESIGNS * 9 / 10);
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(prepared_data_is_complete_and_finite)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
