#include "support/fixtures.h"

static const double VALUES[2][7] = {{1, 2, 3, 4, 5, 6, 7}, {70, 60, NAN, 40, 30, 20, 10}};
static const size_t LENGTHS[] = {4, 3};

static grn_dataset *make_two_series()
{
    grn_dataset *data = make_dataset(VALUES[0], 2, 7);
    assert_ok(grn_dataset_set_series(data, LENGTHS, 2, &error));
    return data;
}

static void strides_cover_both_orientations_and_reversal(void **state)
{
    static const double BY_SAMPLE[3][2] = {{1, 10}, {2, 20}, {3, 30}};
    grn_dataset *data = nullptr;
    assert_ok(grn_dataset_new(BY_SAMPLE[2], 2, 3, 1, -2, nullptr, &data, &error));
    assert_memory_equal(grn_dataset_values(data, 1), ((double[]){30, 20, 10}), 3 * sizeof(double));
    assert_string_equal(grn_dataset_gene_name(data, 1), "G2");
    assert_int_equal(grn_dataset_find_gene(data, "G2"), 1);
    assert_int_equal(grn_dataset_find_gene(data, "g2"), -1);
    assert_null(grn_dataset_values(data, 2));
    assert_true(isnan(grn_dataset_time_step(data)));
    grn_dataset_free(data);
}

static void bad_input_names_its_place(void **state)
{
    const double values[] = {1, 2, 3, INFINITY};
    grn_dataset *data = nullptr;
    assert_fails(grn_dataset_new(values, 2, 2, 2, 1, nullptr, &data, &error), GRN_ERROR_DATA,
                 "'G2' is infinite in sample 2");
    assert_fails(grn_dataset_new(values, 2, 1, 1, 1, (const char *[]){"A", "A"}, &data, &error),
                 GRN_ERROR_DATA, "genes 1 and 2 are both named 'A'");
    assert_fails(grn_dataset_new(values, GRN_MAX_GENES + 1, 1, 0, 0, nullptr, &data, &error),
                 GRN_ERROR_LIMIT, "limit");
    assert_null(data);

    data = make_two_series();
    assert_fails(grn_dataset_set_series(data, (size_t[]){4, SIZE_MAX, 4}, 3, &error),
                 GRN_ERROR_DATA, "do not add up");
    assert_fails(grn_dataset_set_times(data, (double[]){0, 1, 2, 3, 0, 5, 5}, &error),
                 GRN_ERROR_DATA, "series '2', but 5 follows 5");
    assert_int_equal(grn_dataset_series_count(data), 2);
    assert_true(isnan(grn_dataset_time_step(data)));
    grn_dataset_free(data);
}

static void assert_aligned(const grn_dataset *data, size_t target, size_t window, size_t lag,
                           const char *expected)
{
    size_t samples[7];
    assert_int_equal(grn_dataset_align(data, target, window, lag, samples), strlen(expected));
    for (size_t i = 0; expected[i] != '\0'; i++)
        assert_int_equal(samples[i], expected[i] - '0');
}

static void alignment_respects_boundaries_wrapping_and_clamps(void **state)
{
    grn_dataset *data = make_two_series();
    assert_aligned(data, 0, 1, 0, "12356");
    assert_aligned(data, 0, 1, 1, "01245");
    assert_aligned(data, 0, 2, 1, "125");
    assert_aligned(data, 0, 3, 3, "0");

    assert_ok(grn_dataset_set_series_kind(data, 0, GRN_SERIES_PERIODIC, &error));
    assert_ok(grn_dataset_set_series_kind(data, 1, GRN_SERIES_STEADY_STATES, &error));
    assert_aligned(data, 0, 2, 1, "3012456");
    assert_ok(grn_dataset_clamp(data, 0, 1, &error));
    assert_aligned(data, 1, 2, 1, "456");
    grn_dataset_free(data);
}

static void a_selection_keeps_times_labels_and_clamps(void **state)
{
    grn_dataset *data = make_two_series(), *chosen = nullptr;
    assert_ok(grn_dataset_set_times(data, (double[]){0, 1, 2, 3, 0, 10, 20}, &error));
    assert_ok(grn_dataset_set_series_labels(data, 1, "heat_2", "heat", "2", &error));
    assert_ok(grn_dataset_clamp(data, 1, 1, &error));
    assert_near(grn_dataset_time_step(data), 1, 0);
    assert_int_equal(grn_dataset_missing_count(data), 1);

    assert_ok(grn_dataset_select(data, (size_t[]){1}, 1, (size_t[]){1}, 1, &chosen, &error));
    grn_dataset_free(data);
    assert_memory_equal(grn_dataset_values(chosen, 0), &VALUES[1][4], 3 * sizeof(double));
    assert_near(grn_dataset_time_step(chosen), 10, 0);
    assert_string_equal(grn_dataset_series_condition(chosen, 0), "heat");
    assert_string_equal(grn_dataset_series_replicate(chosen, 0), "2");
    assert_true(grn_dataset_is_clamped(chosen, 0, 0));
    grn_dataset_free(chosen);
}

static void joining_matches_genes_by_name(void **state)
{
    grn_dataset *first = make_dataset((double[]){1, 2, 10, 20}, 2, 2);
    grn_dataset *second = nullptr, *other = nullptr, *joined = nullptr;
    assert_ok(grn_dataset_new((double[]){30, 3}, 2, 1, 1, 1, (const char *[]){"B", "A"}, &second,
                              &error));
    assert_ok(grn_dataset_join((const grn_dataset *[]){first, second}, 2, &joined, &error));
    assert_memory_equal(grn_dataset_values(joined, 0), ((double[]){1, 2, 3, 10, 20, 30}),
                        6 * sizeof(double));
    assert_string_equal(grn_dataset_series_name(joined, 1), "2");
    grn_dataset_free(joined);

    other = make_dataset((double[]){1, 2, 3}, 3, 1);
    assert_fails(grn_dataset_join((const grn_dataset *[]){first, other}, 2, &joined, &error),
                 GRN_ERROR_DATA, "'C' is in table 2 but not in table 1");
    grn_dataset_free(first);
    grn_dataset_free(second);
    grn_dataset_free(other);
}

static void sorting_forgets_the_order_of_genes_and_series(void **state)
{
    grn_dataset *data = make_regulated_dataset(4, 3, 6, 3, 1, 1);
    grn_dataset *shuffled = nullptr, *a = nullptr, *b = nullptr;
    assert_ok(grn_dataset_select(data, (size_t[]){2, 0, 3, 1}, 4, (size_t[]){1, 2, 0}, 3, &shuffled,
                                 &error));
    assert_ok(grn_dataset_sort(data, nullptr, &a, &error));
    assert_ok(grn_dataset_sort(shuffled, nullptr, &b, &error));
    assert_memory_equal(grn_dataset_values(a, 0), grn_dataset_values(b, 0), sizeof(double[4][18]));
    grn_dataset_free(data);
    grn_dataset_free(shuffled);
    grn_dataset_free(a);
    grn_dataset_free(b);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strides_cover_both_orientations_and_reversal),
        cmocka_unit_test(bad_input_names_its_place),
        cmocka_unit_test(alignment_respects_boundaries_wrapping_and_clamps),
        cmocka_unit_test(a_selection_keeps_times_labels_and_clamps),
        cmocka_unit_test(joining_matches_genes_by_name),
        cmocka_unit_test(sorting_forgets_the_order_of_genes_and_series),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
