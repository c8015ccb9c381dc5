/* Missing values, and the genes that are left out. */
#include "prepared.h"

static void discrete_means_at_most_ten_integers(void **state)
{
    const double values[] = {NAN, -1, 0, 1, 2, 3, 4, 5, 6, 7, 1e30, 9};
    grn_dataset *datasets[] = {make_dataset(values, 1, 11), make_dataset(values, 1, 12),
                               make_dataset((double[]){0, 0.5}, 1, 2)};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(grn_dataset_is_discrete(datasets[i]), i == 0);
        assert_false(grn_dataset_is_counts(datasets[i]));
        grn_dataset_free(datasets[i]);
    }
}

static void missing_values_come_from_their_own_series(void **state)
{
    grn_dataset *dataset =
        make_dataset((double[]){NAN, 1, NAN, NAN, 4, NAN, 9.5, 8, 7, 6, NAN, 2, 3, NAN}, 1, 14);
    assert_ok(grn_dataset_set_series(dataset, (size_t[]){6, 7, 1}, 3, &error));
    dataset = prepare(dataset, 0, "");
    assert_values(dataset, 0, 1, 1, 2, 3, 4, 4, 9.5, 8, 7, 6, 4, 2, 3, 4);
    assert_noted(dataset, "imputed 6 missing values in 1 gene");
    assert_noted(dataset, "1 of them had no neighbour");
    grn_dataset_free(dataset);
}

static void imputation_follows_real_time(void **state)
{
    grn_dataset *dataset = make_dataset((double[]){0.5, NAN, 4.5}, 1, 3);
    assert_ok(grn_dataset_set_times(dataset, (double[]){0, 1, 4}, &error));
    dataset = prepare(dataset, GRN_USES_TIMES, "");
    assert_values(dataset, 0, 0.5, 1.5, 4.5);
    grn_dataset_free(dataset);
}

static void discrete_data_stays_discrete(void **state)
{
    grn_dataset *dataset = prepare(make_dataset((double[]){0, NAN, 1, NAN, NAN, 0}, 1, 6), 0, "");
    assert_values(dataset, 0, 0, 0, 1, 1, 0, 0);
    grn_dataset_free(dataset);
}

static void a_gene_more_than_half_missing_is_left_out(void **state)
{
    const double values[] = {NAN, NAN, NAN, NAN, 1, NAN, NAN, NAN, 1, NAN, NAN, 2.5};
    grn_dataset *dataset = make_dataset(values, 3, 4), *imputed = nullptr;
    assert_fails(grn_dataset_impute(dataset, nullptr, &imputed, &error), GRN_ERROR_DATA, "'A'");
    dataset = prepare(dataset, 0, "");
    assert_int_equal(grn_dataset_gene_count(dataset), 1);
    assert_noted(dataset, "left out 2 genes as more than half missing: A, B");
    grn_dataset_free(dataset);
    assert_refused(make_dataset(values, 2, 4), "", GRN_ERROR_DATA, "no gene is left");
}

static void fold_change_is_a_ratio_or_a_difference_of_logs(void **state)
{
    const double plain[] = {0.3, 0.6, 10, 19, 0, 0.1, 0, 0};
    grn_dataset *dataset = prepare(make_dataset(plain, 4, 2), 0, "min-fold-change=2");
    assert_noted(dataset, "(min-fold-change): B, D");
    grn_dataset_free(dataset);
    const double logs[] = {-0.5, 0.5, 0.1, 0.9};
    dataset = prepare(make_dataset(logs, 2, 2), 0, "min-fold-change=2");
    assert_noted(dataset, "as log2 (min-fold-change): B");
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discrete_means_at_most_ten_integers),
        cmocka_unit_test(missing_values_come_from_their_own_series),
        cmocka_unit_test(imputation_follows_real_time),
        cmocka_unit_test(discrete_data_stays_discrete),
        cmocka_unit_test(a_gene_more_than_half_missing_is_left_out),
        cmocka_unit_test(fold_change_is_a_ratio_or_a_difference_of_logs),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
