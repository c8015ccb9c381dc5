#include "support/fixtures.h"

#include "core/order.h"

enum { NONE = GRN_LAG_NONE };

/* Binds a built-in estimator, to levels if it needs them. */
static grn_lag_table *bind(const char *name, const grn_dataset *dataset, const char *settings)
{
    grn_options *options = make_options(settings);
    grn_lag_estimator *estimator = nullptr;
    grn_lag_table *table = nullptr;
    assert_ok(grn_lag_estimator_builtin(name, options, &estimator, &error));
    grn_dataset *copy = nullptr;
    assert_ok(grn_dataset_select(dataset, nullptr, 0, nullptr, 0, &copy, &error));
    if (grn_lag_estimator_flags(estimator) & GRN_NEEDS_LEVELS)
        copy = take_as_levels(copy);
    assert_ok(grn_lag_table_new(estimator, copy, options, &table, &error));
    grn_dataset_free(copy);
    grn_lag_estimator_free(estimator);
    grn_options_free(options);
    return table;
}

static int32_t lag_of(const char *name, const grn_dataset *dataset, const char *settings,
                      size_t regulator, size_t target)
{
    grn_lag_table *table = bind(name, dataset, settings);
    int32_t lag = 0;
    assert_ok(grn_lag_table_get(table, regulator, target, &lag, &error));
    grn_lag_table_free(table);
    return lag;
}

static void upregulation_gives_the_papers_example(void **state)
{
    const double values[] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1};
    grn_dataset *dataset = make_dataset(values, 2, 6);
    assert_int_equal(lag_of("upregulation", dataset, "", 0, 1), 1);
    assert_int_equal(lag_of("upregulation", dataset, "", 1, 0), 3);
    assert_int_equal(lag_of("upregulation", dataset, "max-lag=2", 1, 0), NONE);
    assert_int_equal(lag_of("upregulation", dataset, "min-lag=2", 0, 1), NONE);
    assert_int_equal(lag_of("upregulation", dataset, "min-overlap=4", 1, 0), NONE);
    grn_dataset_free(dataset);
}

static void the_first_sample_counts_as_up_unless_a_rise_is_asked_for(void **state)
{
    const double values[] = {1, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    grn_dataset *dataset = make_dataset(values, 2, 8);
    assert_int_equal(lag_of("upregulation", dataset, "", 0, 1), 4);
    assert_int_equal(lag_of("upregulation", dataset, "onset=rise", 0, 1), 1);
    assert_int_equal(lag_of("upregulation", dataset, "", 1, 0), NONE);
    grn_dataset_free(dataset);
}

static int32_t literal_upregulation(const grn_dataset *dataset, size_t regulator, size_t target)
{
    const double *cause = grn_dataset_values(dataset, regulator);
    const double *effect = grn_dataset_values(dataset, target);
    const size_t *starts = grn_dataset_series_starts(dataset);
    double lags[8];
    size_t count = 0;
    for (size_t series = 0; series < grn_dataset_series_count(dataset); series++) {
        size_t up = starts[series];
        while (up < starts[series + 1] && cause[up] != 2)
            up++;
        size_t change = up + 1;
        while (change < starts[series + 1] && effect[change] == effect[change - 1])
            change++;
        if (change < starts[series + 1] && !grn_dataset_is_clamped(dataset, series, target))
            lags[count++] = (double)(change - up);
    }
    return count > 0 ? (int32_t)grn_median(lags, count) : NONE;
}

static void several_series_give_the_median_whether_kept_or_not(void **state)
{
    for (size_t series_count = 2; series_count <= 7; series_count++) {
        grn_dataset *dataset = make_regulated_dataset(15, series_count, 20, 3, 2, series_count);
        assert_ok(grn_dataset_clamp(dataset, 1, 4, &error));
        grn_lag_table *table =
            bind("upregulation", dataset, series_count % 3 ? "threads=2" : "lag-cache-size=0");
        for (size_t target = 0; target < 15; target++) {
            int32_t lags[15], lag = 0;
            assert_ok(grn_lag_table_get_all(table, target, lags, &error));
            for (size_t regulator = 0; regulator < 15; regulator++) {
                assert_ok(grn_lag_table_get(table, regulator, target, &lag, &error));
                assert_int_equal(lag, lags[regulator]);
                assert_int_equal(lag, literal_upregulation(dataset, regulator, target));
            }
        }
        grn_lag_table_free(table);
        grn_dataset_free(dataset);
    }
}

static void first_change_reads_fold_changes(void **state)
{
    const double values[] = {
        10, 13, 13, 13,  13,  13, 13, /* up at 1 */
        10, 11, 8,  6.9, 6,   6,  6,  /* down at 3 */
        10, 11, 10, 9,   8,   9,  10, /* never */
        0,  0,  0,  0.1, 0.1, 0,  0,  /* up from nothing at 3 */
    };
    grn_dataset *dataset = make_dataset(values, 4, 7);
    assert_int_equal(lag_of("first-change", dataset, "", 0, 1), 2);
    assert_int_equal(lag_of("first-change", dataset, "", 1, 0), NONE);
    assert_int_equal(lag_of("first-change", dataset, "", 0, 2), NONE);
    assert_int_equal(lag_of("first-change", dataset, "", 2, 1), NONE);
    assert_int_equal(lag_of("first-change", dataset, "", 3, 1), 0);
    assert_int_equal(lag_of("first-change", dataset, "tie-lag=1", 3, 1), 1);
    assert_int_equal(lag_of("first-change", dataset, "down-fold=0.85", 0, 1), 1);
    grn_dataset_free(dataset);
}

static void negative_values_are_logarithms(void **state)
{
    const double values[] = {-1, -0.7, 0, 0, 0, 0, 5, 5.2, 4.6, 4.4, 4, 4};
    grn_dataset *dataset = make_dataset(values, 2, 6);
    grn_lag_table *table = bind("first-change", dataset, "");
    assert_true(has_note(grn_lag_table_notes(table), "log2"));
    assert_int_equal(lag_of("first-change", dataset, "", 0, 1), 2);
    grn_lag_table_free(table);
    grn_dataset_free(dataset);
}

static void constant_genes_and_short_series_have_no_lag(void **state)
{
    const double values[] = {0, 1, 0, 1, 1, 0, 0, 1, 2, 2, 2, 2};
    grn_dataset *dataset = make_dataset(values, 3, 4);
    assert_int_equal(lag_of("fixed", dataset, "", 0, 1), 1);
    assert_int_equal(lag_of("fixed", dataset, "", 0, 2), NONE);
    assert_int_equal(lag_of("fixed", dataset, "", 2, 0), NONE);
    grn_lag_table *table = bind("fixed", dataset, "lag=2");
    assert_int_equal(grn_lag_table_longest(table), 0);
    assert_true(has_note(grn_lag_table_notes(table), "6 of 6 pairs have no lag"));
    grn_lag_table_free(table);
    grn_dataset_free(dataset);
}

static void max_mi_finds_a_delayed_copy(void **state)
{
    grn_dataset *noise = make_regulated_dataset(1, 1, 65, 3, 0, 1);
    const double *source = grn_dataset_values(noise, 0);
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(source + 5, 2, 60, -5, 1, nullptr, &dataset, &error));
    assert_int_equal(lag_of("max-mi", dataset, "max-lag=8", 0, 1), 5);
    assert_int_equal(lag_of("max-mi", dataset, "max-lag=8 lag-cache-size=0", 0, 1), 5);
    assert_in_range(lag_of("max-mi", dataset, "", 0, 1), 1, 3);
    grn_dataset_free(dataset);
    grn_dataset_free(noise);
}

static void listed_regulators_keep_their_lags_and_others_have_none(void **state)
{
    enum { GENES = 150, EVERY = 7, FIRST = 3 };
    static const char *const ESTIMATORS[] = {"upregulation", "first-change", "max-mi", "fixed"};
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(GENES, 3, 12, 3, 2, 1));
    const char *names[GENES];
    size_t count = 0;
    for (size_t gene = FIRST; gene < GENES; gene += EVERY)
        names[count++] = grn_dataset_gene_name(dataset, gene);

    for (size_t i = 0; i < 2 * sizeof ESTIMATORS / sizeof *ESTIMATORS; i++) {
        grn_options *options = make_options(i % 2 ? "lag-cache-size=0" : "");
        grn_lag_estimator *estimator = nullptr;
        grn_lag_table *whole = nullptr, *listed = nullptr;
        assert_ok(grn_lag_estimator_builtin(ESTIMATORS[i / 2], options, &estimator, &error));
        assert_ok(grn_lag_table_new(estimator, dataset, options, &whole, &error));
        assert_ok(grn_options_set_names(options, "regulators", names, count, &error));
        assert_ok(grn_lag_table_new(estimator, dataset, options, &listed, &error));
        assert_true(grn_lag_table_longest(listed) > 0);
        for (size_t target = 0; target < GENES; target++) {
            int32_t all[GENES], some[GENES], one = 0;
            assert_ok(grn_lag_table_get_all(whole, target, all, &error));
            assert_ok(grn_lag_table_get_all(listed, target, some, &error));
            for (size_t gene = 0; gene < GENES; gene++) {
                assert_ok(grn_lag_table_get(listed, gene, target, &one, &error));
                assert_int_equal(one, gene % EVERY == FIRST ? all[gene] : NONE);
                assert_int_equal(some[gene], one);
            }
        }
        grn_lag_table_free(whole);
        grn_lag_table_free(listed);
        grn_lag_estimator_free(estimator);
        grn_options_free(options);
    }
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(upregulation_gives_the_papers_example),
        cmocka_unit_test(the_first_sample_counts_as_up_unless_a_rise_is_asked_for),
        cmocka_unit_test(several_series_give_the_median_whether_kept_or_not),
        cmocka_unit_test(first_change_reads_fold_changes),
        cmocka_unit_test(negative_values_are_logarithms),
        cmocka_unit_test(constant_genes_and_short_series_have_no_lag),
        cmocka_unit_test(max_mi_finds_a_delayed_copy),
        cmocka_unit_test(listed_regulators_keep_their_lags_and_others_have_none),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
