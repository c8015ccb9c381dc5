/* Steps that change a dataset's samples: uneven times, cycles and cells. */
#include "prepared.h"

static grn_dataset *make_course(const double *times, const double *values, size_t count)
{
    grn_dataset *dataset = make_dataset(values, 1, count);
    assert_ok(grn_dataset_set_times(dataset, times, &error));
    return dataset;
}

static const double RAMP[] = {0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5};
static const double DOUBLING[] = {0, 6, 12, 24, 48};

static void clean_data_is_untouched(void **state)
{
    grn_dataset *dataset = prepare(make_course((double[]){0, 0.1, 0.2, 0.3}, RAMP, 4), 0, "");
    assert_values(dataset, 0, 0.5, 1.5, 2.5, 3.5);
    assert_near(grn_dataset_time_step(dataset), 0.1, 1e-15);
    assert_int_equal(grn_notes_count(grn_dataset_notes(dataset)), 0);
    grn_dataset_free(dataset);
}

static void a_few_holes_are_filled(void **state)
{
    const double times[] = {0, 10, 20, 50, 60, 70};
    grn_dataset *dataset = prepare(make_course(times, (double[]){1, 2, 3, 9, 8, 7.5}, 6), 0, "");
    assert_values(dataset, 0, 1, 2, 3, 5, 7, 9, 8, 7.5);
    assert_near(grn_dataset_times(dataset)[4], 40, 1e-12);
    assert_noted(dataset, "filled 2 missing time points on a grid of step 10");
    grn_dataset_free(dataset);

    dataset = prepare(make_course(times, (double[]){0, 1, 0, 2, 1, 1}, 6), 0, "");
    assert_values(dataset, 0, 0, 1, 0, 0, 2, 2, 1, 1);
    grn_dataset_free(dataset);
}

static void many_holes_make_each_sample_a_step(void **state)
{
    grn_dataset *dataset = prepare(make_course(DOUBLING, RAMP, 5), 0, "");
    assert_values(dataset, 0, 0.5, 1.5, 2.5, 3.5, 4.5);
    assert_true(isnan(grn_dataset_time_step(dataset)));
    assert_noted(dataset, "one step");
    grn_dataset_free(dataset);
}

static void a_scorer_that_uses_times_keeps_them_unless_told(void **state)
{
    grn_dataset *dataset = prepare(make_course(DOUBLING, RAMP, 5), GRN_USES_TIMES, "");
    assert_memory_equal(grn_dataset_times(dataset), DOUBLING, sizeof DOUBLING);
    dataset = prepare(dataset, GRN_USES_TIMES, "uneven=steps");
    assert_near(grn_dataset_times(dataset)[4], 4, 0);
    grn_dataset_free(dataset);
}

static void interpolation_reads_every_step(void **state)
{
    const double times[] = {1, 2, 4, 6, 9.5};
    grn_dataset *dataset =
        prepare(make_course(times, (double[]){0, 1, 2, 4, 0.5}, 5), 0, "uneven=interpolate");
    assert_values(dataset, 0, 0, 1.5, 3, 3, 1);
    assert_near(grn_dataset_time_step(dataset), 2, 0);
    grn_dataset_free(dataset);
    assert_refused(make_course((double[]){0, 1, 2, 1e300}, RAMP, 4), "uneven=interpolate",
                   GRN_ERROR_LIMIT, "set uneven to steps");
}

static void a_period_wraps_by_phase(void **state)
{
    const double times[] = {0, 8, 16, 24, 32, 40, 48};
    for (size_t count = 6; count <= 7; count++) {
        grn_dataset *dataset = prepare(make_course(times, RAMP, count), 0, "period=24");
        assert_values(dataset, 0, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5);
        assert_int_equal(grn_dataset_series_kind(dataset, 0), GRN_SERIES_PERIODIC);
        assert_int_equal(has_note(grn_dataset_notes(dataset), "left out"), count == 7);
        grn_dataset_free(dataset);
    }
    assert_refused(make_course(times, RAMP, 5), "period=24", GRN_ERROR_DATA, "does not close");

    grn_dataset *dataset = prepare(make_course(times, RAMP, 7), 0, "periodic=1");
    assert_int_equal(grn_dataset_align(dataset, 0, 3, 1, nullptr), 7);
    grn_dataset_free(dataset);
}

static void cells_are_pooled_and_ties_stay_together(void **state)
{
    grn_dataset *dataset = make_dataset((double[]){1, 3, 2, 4, 9, 7, NAN, 8.5}, 1, 8);
    assert_ok(grn_dataset_set_series_kind(dataset, 0, GRN_SERIES_CELLS, &error));
    assert_ok(grn_dataset_set_times(dataset, (double[]){0, 1, 2, 3, 3, 5, 6, 7}, &error));
    dataset = prepare(dataset, GRN_USES_TIMES, "cell-bins=4");
    assert_values(dataset, 0, 2, 5, 7, 8.5);
    assert_int_equal(grn_dataset_series_kind(dataset, 0), GRN_SERIES_TIME_COURSE);
    assert_noted(dataset, "8 cells in 4 bins");
    grn_dataset_free(dataset);
}

static void labels_and_clamps_survive(void **state)
{
    grn_dataset *dataset = make_dataset(RAMP, 1, 8);
    assert_ok(grn_dataset_set_series(dataset, (size_t[]){2, 6}, 2, &error));
    assert_ok(grn_dataset_set_series_kind(dataset, 0, GRN_SERIES_STEADY_STATES, &error));
    assert_ok(grn_dataset_set_series_labels(dataset, 1, "heat", "hot", "2", &error));
    assert_ok(grn_dataset_clamp(dataset, 1, 0, &error));
    assert_ok(grn_dataset_set_times(dataset, (double[]){0, 0, 0, 1, 2, 4, 5, 6}, &error));
    dataset = prepare(dataset, 0, "periodic=1");
    assert_values(dataset, 0, 0.5, 1.5, 2.5, 3.5, 4.5, 5, 5.5, 6.5, 7.5);
    assert_int_equal(grn_dataset_series_kind(dataset, 0), GRN_SERIES_STEADY_STATES);
    assert_string_equal(grn_dataset_series_condition(dataset, 1), "hot");
    assert_true(grn_dataset_is_clamped(dataset, 1, 0));
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_data_is_untouched),
        cmocka_unit_test(a_few_holes_are_filled),
        cmocka_unit_test(many_holes_make_each_sample_a_step),
        cmocka_unit_test(a_scorer_that_uses_times_keeps_them_unless_told),
        cmocka_unit_test(interpolation_reads_every_step),
        cmocka_unit_test(a_period_wraps_by_phase),
        cmocka_unit_test(cells_are_pooled_and_ties_stay_together),
        cmocka_unit_test(labels_and_clamps_survive),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
