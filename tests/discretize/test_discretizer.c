/* What holds for every discretizer, a host's included. */
#include "core/random.h"
#include "levels.h"

static void few_distinct_values_are_kept(void **state)
{
    const double values[] = {7, -1, 7, 100, 4, 4, 4, 4, 1, 1 + 0x1p-52, 1, 1};
    grn_dataset *dataset = make_dataset(values, 3, 4);
    for (size_t i = 0; i < grn_catalog_size(); i++) {
        const grn_component *component = grn_catalog_component(i);
        if (strcmp(grn_component_kind(component), "discretizer") != 0)
            continue;
        grn_dataset *result = discretize(dataset, grn_component_name(component), "levels=3");
        assert_levels(result, 0, "1012");
        assert_levels(result, 1, "0000");
        assert_levels(result, 2, "0100");
        assert_int_equal(grn_dataset_level_count(result, 1), 1);
        assert_near(grn_dataset_cuts(result, 0)[0], 3, 0);
        assert_int_equal(grn_notes_count(grn_dataset_notes(result)), 0);
        grn_dataset_free(result);
    }
    grn_dataset_free(dataset);
}

static void empty_levels_are_dropped_and_noted(void **state)
{
    grn_dataset *dataset = make_dataset((double[]){0, 1, 2, 29, 30}, 1, 5);
    grn_dataset *result = discretize(dataset, "width", "");
    assert_levels(result, 0, "00011");
    assert_int_equal(grn_dataset_level_count(result, 0), 2);
    assert_true(has_note(grn_dataset_notes(result), "1 gene got fewer levels than asked for: A"));
    grn_dataset_free(result);
    grn_dataset_free(dataset);
}

static void cuts_are_reused_by_gene_name(void **state)
{
    grn_dataset *first = make_dataset((double[]){0, 3, 6, 9, 0, 30, 60, 90}, 2, 4);
    grn_dataset *reference = discretize(first, "width", ""), *second = nullptr, *result = nullptr;
    grn_discretizer *reused = nullptr;
    assert_fails(grn_discretizer_from_cuts(first, &reused, &error), GRN_ERROR_ARGUMENT, "no cut");
    assert_ok(grn_discretizer_from_cuts(reference, &reused, &error));
    grn_dataset_free(reference);

    const double values[] = {1, 2, 2, 40, 500, 0, 0, 0, 0, 0};
    assert_ok(grn_dataset_new(values, 1, 5, 5, 1, (const char *[]){"B"}, &second, &error));
    assert_ok(grn_discretizer_apply(reused, second, nullptr, &result, &error));
    assert_levels(result, 0, "00012");
    grn_dataset_free(result);
    grn_dataset_free(second);

    assert_ok(grn_dataset_new(values, 2, 5, 5, 1, (const char *[]){"B", "Z"}, &second, &error));
    assert_fails(grn_discretizer_apply(reused, second, nullptr, &result, &error), GRN_ERROR_DATA,
                 "'Z'");
    grn_dataset_free(second);
    grn_dataset_free(first);
    grn_discretizer_free(reused);
}

static grn_status cut_as_told(void *user_data, const grn_dataset *dataset, size_t gene,
                              size_t level_count, double *cuts, size_t *cut_count,
                              grn_error **error)
{
    if (user_data == nullptr)
        return grn_error_set(error, GRN_ERROR_DATA, "the host gave up");
    *cut_count = level_count - 1;
    memcpy(cuts, user_data, *cut_count * sizeof *cuts);
    return GRN_OK;
}

static grn_status apply_host(double *cuts, grn_dataset **result, grn_error **error)
{
    const grn_discretizer_vtable vtable = {.struct_size = sizeof vtable, .cut = cut_as_told};
    grn_dataset *dataset = make_dataset((double[]){5, 4, 3, 2, 1}, 1, 5);
    grn_discretizer *discretizer = nullptr;
    assert_int_equal(grn_discretizer_new(&vtable, cuts, 4, &discretizer, nullptr), GRN_OK);
    const grn_status status = grn_discretizer_apply(discretizer, dataset, nullptr, result, error);
    grn_discretizer_free(discretizer);
    grn_dataset_free(dataset);
    return status;
}

static void a_host_supplies_cuts(void **state)
{
    grn_dataset *result = nullptr;
    assert_ok(apply_host((double[]){0, 3, 9}, &result, &error));
    assert_levels(result, 0, "11100");
    grn_dataset_free(result);
    assert_fails(apply_host((double[]){3, 2, 4}, &result, &error), GRN_ERROR_ARGUMENT, "ascending");
    assert_fails(apply_host((double[]){NAN, 2, 4}, &result, &error), GRN_ERROR_ARGUMENT, "'A'");
    assert_fails(apply_host(nullptr, &result, &error), GRN_ERROR_DATA, "the host gave up");
    assert_null(result);
}

static void unfit_data_is_refused(void **state)
{
    double values[300];
    for (size_t i = 0; i < 300; i++)
        values[i] = (double)i;
    grn_dataset *many = make_dataset(values, 1, 300), *result = nullptr;
    grn_dataset *holed = make_dataset((double[]){1, NAN, 2}, 1, 3);
    grn_discretizer *none = nullptr;
    assert_ok(grn_discretizer_builtin("none", nullptr, &none, &error));
    assert_fails(grn_discretizer_apply(none, many, nullptr, &result, &error), GRN_ERROR_LIMIT,
                 "255");
    assert_fails(grn_discretizer_apply(none, holed, nullptr, &result, &error), GRN_ERROR_DATA,
                 "missing");
    grn_discretizer_free(none);
    grn_dataset_free(many);
    grn_dataset_free(holed);
}

static void threads_change_nothing(void **state)
{
    enum { GENES = 20, SAMPLES = 500, CELLS = GENES * SAMPLES };
    static double values[CELLS];
    grn_random random = {1};
    for (size_t i = 0; i < CELLS; i++)
        values[i] = grn_random_normal(&random);
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(values, GENES, SAMPLES, SAMPLES, 1, nullptr, &dataset, &error));
    grn_dataset *one = discretize(dataset, "persist", "threads=1");
    grn_dataset *four = discretize(dataset, "persist", "threads=4");
    assert_memory_equal(grn_dataset_levels(one, 0), grn_dataset_levels(four, 0), CELLS);
    grn_dataset_free(one);
    grn_dataset_free(four);
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_distinct_values_are_kept),
        cmocka_unit_test(empty_levels_are_dropped_and_noted),
        cmocka_unit_test(cuts_are_reused_by_gene_name),
        cmocka_unit_test(a_host_supplies_cuts),
        cmocka_unit_test(unfit_data_is_refused),
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
