#include "support/matrices.h"
#include "support/naive_information.h"

#include <stdio.h>

static const char *const MEASURES[] = {"entropy",
                                       "joint-entropy",
                                       "conditional-entropy",
                                       "mi",
                                       "transfer-entropy",
                                       "directed-information",
                                       "cmi",
                                       nullptr};

static double naive_measure(const grn_dataset *dataset, const char *name, size_t regulator,
                            size_t target, int32_t lag)
{
    const bool is_directed = strcmp(name, "directed-information") == 0;
    if (lag < is_directed)
        return NAN;
    const grn_parent x = grn_parent_make(regulator, lag), y = grn_parent_make(target, 0);
    const grn_parent past = grn_parent_make(target, 1);
    const double joint = naive_entropy(dataset, target, lag, (grn_parent[]){x, y}, 2);
    if (is_directed)
        return naive_information(dataset, target, lag,
                                 (grn_parent[]){x, grn_parent_make(regulator, lag - 1), past}, 2,
                                 1);
    if (strcmp(name, "transfer-entropy") == 0)
        return naive_information(dataset, target, lag > 0 ? lag : 1, (grn_parent[]){x, past}, 1, 1);
    if (strcmp(name, "cmi") == 0)
        return naive_least_information(dataset, regulator, target, lag, nullptr);
    if (strcmp(name, "entropy") == 0)
        return naive_entropy(dataset, target, lag, &y, 1);
    if (strcmp(name, "conditional-entropy") == 0)
        return joint - naive_entropy(dataset, target, lag, &x, 1);
    return strcmp(name, "mi") == 0 ? naive_information(dataset, target, lag, &x, 1, 0) : joint;
}

/* Every `stride`th pair, in the matrix and alone. */
static void check_measures(const grn_dataset *dataset, const char *estimator, const char *more,
                           const char *const *regulators, size_t stride)
{
    const size_t genes = grn_dataset_gene_count(dataset);
    for (const char *const *name = MEASURES; *name != nullptr; name++) {
        if (regulators != nullptr && strcmp(*name, "cmi") == 0)
            continue;
        char settings[100];
        snprintf(settings, sizeof settings, "measure=%s %s", *name, more);
        grn_matrix *matrix = measure_matrix(dataset, estimator, settings, regulators);
        for (size_t i = 0; i < grn_matrix_regulator_count(matrix) * genes; i += stride) {
            const size_t regulator = grn_matrix_regulators(matrix)[i / genes], target = i % genes;
            const int32_t lag = grn_matrix_lag(matrix, regulator, target);
            const double expected = naive_measure(dataset, *name, regulator, target, lag);
            double alone = 0;
            assert_ok(grn_measure_pair(dataset, *name, regulator, target, lag, nullptr, 0, &alone,
                                       &error));
            assert_same_value(grn_matrix_value(matrix, regulator, target), expected);
            assert_same_value(alone, expected);
        }
        grn_matrix_free(matrix);
    }
}

static void tlmi_has_its_worked_values(void **state)
{
    const double values[] = {0, 1, 1, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0};
    grn_dataset *dataset = take_as_levels(make_dataset(values, 2, 8));
    grn_matrix *tlmi = measure_matrix(dataset, "upregulation", "measure=tlmi", nullptr);
    grn_matrix *lags = measure_matrix(dataset, "upregulation", "measure=lag", nullptr);
    assert_near(grn_matrix_value(tlmi, 0, 1), 0.98522814, 1e-8);
    assert_near(grn_matrix_value(tlmi, 1, 0), 0.41997309, 1e-8);
    assert_near(grn_matrix_value(lags, 0, 1), 1, 0);
    assert_near(grn_matrix_value(lags, 1, 0), 3, 0);
    assert_false(grn_matrix_is_symmetric(tlmi));
    grn_matrix_free(tlmi);
    grn_matrix_free(lags);
    grn_dataset_free(dataset);
}

static void measures_match_their_definitions_across_blocks(void **state)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(140, 2, 15, 3, 2, 1));
    check_measures(dataset, nullptr, "lag=0 threads=2", nullptr, 311);
    check_measures(dataset, nullptr, "lag=2", nullptr, 311);
    check_measures(dataset, "upregulation", "", nullptr, 311);
    check_measures(dataset, nullptr, "", (const char *[]){"G7", "G70", "G3", "G139", nullptr}, 3);
    grn_dataset_free(dataset);
}

static void measures_follow_clamps_wrapping_and_steady_states(void **state)
{
    grn_dataset *dataset = make_regulated_dataset(6, 4, 9, 5, 1, 2);
    assert_ok(grn_dataset_set_series_kind(dataset, 1, GRN_SERIES_PERIODIC, &error));
    assert_ok(grn_dataset_set_series_kind(dataset, 2, GRN_SERIES_STEADY_STATES, &error));
    assert_ok(grn_dataset_clamp(dataset, 3, 0, &error));
    dataset = take_as_levels(dataset);
    check_measures(dataset, nullptr, "lag=1", nullptr, 1);
    check_measures(dataset, nullptr, "lag=3", nullptr, 1);
    check_measures(dataset, "max-mi", "", nullptr, 1);
    grn_dataset_free(dataset);
}

static void counts_above_a_byte_are_right(void **state)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(5, 1, 700, 2, 1, 3));
    check_measures(dataset, nullptr, "lag=1", nullptr, 11);
    grn_dataset_free(dataset);
}

static void information_without_delay_ignores_clamps(void **state)
{
    grn_dataset *plain = take_as_levels(make_regulated_dataset(4, 2, 20, 3, 0, 4));
    grn_dataset *clamped = make_regulated_dataset(4, 2, 20, 3, 0, 4);
    assert_ok(grn_dataset_clamp(clamped, 0, 2, &error));
    clamped = take_as_levels(clamped);
    grn_matrix *expected = measure_matrix(plain, nullptr, "", nullptr);
    grn_matrix *actual = measure_matrix(clamped, nullptr, "", nullptr);
    assert_true(grn_matrix_is_symmetric(actual));
    assert_memory_equal(grn_matrix_values(actual), grn_matrix_values(expected),
                        16 * sizeof(double));
    grn_matrix_free(expected);
    grn_matrix_free(actual);
    grn_dataset_free(plain);
    grn_dataset_free(clamped);
}

static void given_genes_are_read_with_the_regulator(void **state)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(8, 1, 60, 2, 2, 5));
    grn_options *options = make_options("measure=tlcmi lag=2");
    assert_ok(grn_options_set_names(options, "given", (const char *[]){"G2", "G5"}, 2, &error));
    grn_matrix *matrix = nullptr;
    assert_ok(grn_measure_matrix(dataset, nullptr, options, &matrix, &error));
    for (size_t i = 0; i < 64; i++) {
        const grn_parent variables[] = {grn_parent_make(i / 8, 2), grn_parent_make(1, 2),
                                        grn_parent_make(4, 2)};
        const double expected = naive_information(dataset, i % 8, 2, variables, 1, 2);
        double alone = 0;
        assert_ok(grn_measure_pair(dataset, "tlcmi", i / 8, i % 8, 2, (size_t[]){1, 4}, 2, &alone,
                                   &error));
        assert_same_value(grn_matrix_value(matrix, i / 8, i % 8), expected);
        assert_same_value(alone, expected);
    }
    grn_matrix_free(matrix);
    assert_ok(grn_options_set_text(options, "measure", "mi", &error));
    assert_fails(grn_measure_matrix(dataset, nullptr, options, &matrix, &error), GRN_ERROR_OPTION,
                 "takes no given");
    grn_options_free(options);
    grn_dataset_free(dataset);
}

static void a_lag_past_the_series_is_undefined(void **state)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(5, 2, 4, 2, 0, 6));
    check_measures(dataset, nullptr, "lag=4", nullptr, 1);
    grn_matrix *matrix = measure_matrix(dataset, nullptr, "lag=900", nullptr);
    assert_true(isnan(grn_matrix_value(matrix, 0, 1)));
    assert_true(has_note(grn_matrix_notes(matrix), "no series is long enough"));
    grn_matrix_free(matrix);
    grn_dataset_free(dataset);
}

static void check_refusal(const grn_dataset *dataset, const char *settings, grn_status status,
                          const char *words)
{
    grn_options *options = make_options(settings);
    grn_matrix *matrix = nullptr;
    assert_fails(grn_measure_matrix(dataset, nullptr, options, &matrix, &error), status, words);
    assert_null(matrix);
    grn_options_free(options);
}

static void what_cannot_be_measured_is_refused(void **state)
{
    grn_dataset *dataset = make_regulated_dataset(3, 1, 300, 16, 0, 7);
    check_refusal(dataset, "", GRN_ERROR_DATA, "discretize");
    dataset = take_as_levels(dataset);
    check_refusal(dataset, "measure=tlmi", GRN_ERROR_OPTION, "needs a lag table");
    check_refusal(dataset, "max-matrix-size=0.00001", GRN_ERROR_LIMIT, "max-matrix-size");
    check_refusal(dataset, "measure=directed-information", GRN_ERROR_LIMIT, "15 levels");
    double value = 0;
    assert_fails(grn_measure_pair(dataset, "bits", 0, 1, 0, nullptr, 0, &value, &error),
                 GRN_ERROR_OPTION, "tlmi");
    assert_fails(grn_measure_pair(dataset, "mi", 0, 3, 0, nullptr, 0, &value, &error),
                 GRN_ERROR_ARGUMENT, "target");
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tlmi_has_its_worked_values),
        cmocka_unit_test(measures_match_their_definitions_across_blocks),
        cmocka_unit_test(measures_follow_clamps_wrapping_and_steady_states),
        cmocka_unit_test(counts_above_a_byte_are_right),
        cmocka_unit_test(information_without_delay_ignores_clamps),
        cmocka_unit_test(given_genes_are_read_with_the_regulator),
        cmocka_unit_test(a_lag_past_the_series_is_undefined),
        cmocka_unit_test(what_cannot_be_measured_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
