#include "support/fixtures.h"

static void arcs_sort_by_weight_then_name_and_copy_out_as_columns(void **state)
{
    grn_dataset *data = nullptr;
    grn_network *network = nullptr;
    assert_ok(grn_dataset_new((double[]){1, 2, 3, 4}, 2, 2, 2, 1, (const char *[]){"Z", "A"}, &data,
                              &error));
    assert_ok(grn_dataset_set_times(data, (double[]){0, 15}, &error));
    assert_ok(grn_network_for_dataset(data, &network, &error));
    grn_dataset_free(data);
    assert_ok(grn_network_add_arc(network, 0, 1, 2, -1, 0.5, 1, &error));
    assert_ok(grn_network_add_arc(network, 1, 0, GRN_LAG_NONE, 0, 0.5, 1, &error));
    assert_ok(grn_network_add_arc(network, 0, 1, 0, 1, 0.9, 0, &error));
    assert_fails(grn_network_add_arc(network, 0, 2, 0, 1, 1, 1, &error), GRN_ERROR_ARGUMENT,
                 "target");
    assert_ok(grn_network_sort(network, &error));

    size_t regulators[3];
    int32_t signs[3], directed[3];
    double delays[3];
    grn_network_copy_arcs(network, regulators, nullptr, nullptr, signs, nullptr, delays, directed);
    assert_memory_equal(regulators, ((size_t[]){0, 1, 0}), sizeof regulators);
    assert_memory_equal(signs, ((int32_t[]){1, 0, -1}), sizeof signs);
    assert_memory_equal(directed, ((int32_t[]){0, 1, 1}), sizeof directed);
    assert_true(delays[0] == 0 && isnan(delays[1]) && delays[2] == 30);
    grn_network_free(network);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arcs_sort_by_weight_then_name_and_copy_out_as_columns),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
