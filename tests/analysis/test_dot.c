#include "analysis/networks.h"

static void test_text_is_cut_to_the_buffer_as_by_snprintf(void **state)
{
    grn_network *network = make_network("ABC", "AB1");
    char whole[2000], part[20];
    size_t length = 0, again = 0;
    assert_ok(grn_network_to_dot(network, nullptr, 0, &length, &error));
    assert_ok(grn_network_to_dot(network, whole, length + 1, &again, &error));
    assert_int_equal(strlen(whole), length);
    assert_string_equal(whole + length - 2, "}\n");
    assert_non_null(strstr(whole, "not shown: 1 gene without arcs"));

    memset(part, '?', sizeof part);
    assert_ok(grn_network_to_dot(network, part, 8, &again, &error));
    assert_int_equal(again, length);
    assert_memory_equal(part, "digraph\0?", 9);
    grn_network_free(network);
}

static void test_the_library_writes_no_table_under_a_picture_name(void **state)
{
    grn_network *network = make_network("AB", "AB");
    assert_fails(grn_network_write(network, "network.png", nullptr, &error), GRN_ERROR_OPTION,
                 ".dot");
    grn_network_free(network);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_text_is_cut_to_the_buffer_as_by_snprintf),
        cmocka_unit_test(test_the_library_writes_no_table_under_a_picture_name),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
