#include "analysis/networks.h"

/* A star with a tail, a chain of three, a pair, and a gene alone. */
static grn_report *survey(const char *settings)
{
    grn_network *network = make_network("KJIHGFEDCBA", "AB0 AB1 BA AC AD DE AA HG GF IJ KK");
    grn_options *options = make_options(settings);
    grn_report *report = nullptr;
    assert_ok(grn_network_topology(network, options, &report, &error));
    grn_options_free(options);
    grn_network_free(network);
    return report;
}

static void assert_column(const grn_report *report, const char *column, const char *digits)
{
    assert_int_equal(grn_report_row_count(report), strlen(digits));
    for (size_t row = 0; digits[row] != '\0'; row++)
        assert_near(number_at(report, column, row), digits[row] - '0', 0);
}

static void test_summary(void **state)
{
    grn_report *report = survey("");
    assert_near(number_at(report, "genes", 0), 11, 0);
    assert_column(report, "arcs", "8");
    assert_column(report, "isolated_genes", "1");
    assert_column(report, "subnetworks", "2");
    assert_column(report, "largest_subnetwork", "5");
    assert_column(report, "max_degree", "3");
    assert_near(number_at(report, "mean_degree", 0), 14.0 / 11, 1e-15);
    /* From scipy.stats.linregress on the logs of degrees 1, 2, 3 and counts 7, 2, 1. */
    assert_near(number_at(report, "power_law_exponent", 0), -1.775132273783, 1e-10);
    assert_near(number_at(report, "power_law_r_squared", 0), 0.999790105208, 1e-10);
    grn_report_free(report);
}

static void test_genes_come_by_degree_then_name(void **state)
{
    grn_report *report = survey("report=genes hub-count=1");
    for (size_t row = 0; row < 11; row++)
        assert_int_equal(text_at(report, "gene", row)[0], "ADGBCEFHIJK"[row]);
    assert_column(report, "degree", "32211111110");
    assert_column(report, "in_degree", "11111110010");
    assert_column(report, "out_degree", "31110001100");
    assert_column(report, "subnetwork", "11211122000");
    assert_column(report, "hub", "10100000000");
    grn_report_free(report);
}

static void test_subnetworks_come_largest_first(void **state)
{
    grn_report *report = survey("report=subnetworks min-subnetwork=2");
    assert_column(report, "genes", "532");
    assert_column(report, "arcs", "521");
    assert_string_equal(text_at(report, "top_hub", 1), "G");
    assert_string_equal(text_at(report, "top_hub", 2), "");
    grn_report_free(report);
}

static void test_two_degrees_are_fitted_exactly(void **state)
{
    grn_report *report = survey("report=degrees degree=out");
    assert_column(report, "degree", "013");
    assert_column(report, "genes", "551");
    assert_true(isnan(number_at(report, "fitted", 0)));
    assert_near(number_at(report, "fitted", 1), 5, 1e-12);
    assert_near(number_at(report, "fitted", 2), 1, 1e-12);
    grn_report_free(report);
}

static void test_a_network_without_genes_has_no_fit(void **state)
{
    grn_network *network = make_network("", "");
    grn_report *report = nullptr;
    assert_ok(grn_network_topology(network, nullptr, &report, &error));
    assert_column(report, "arcs", "0");
    assert_true(isnan(number_at(report, "power_law_r_squared", 0)));
    assert_null(grn_report_numbers(report, "no such column"));
    assert_null(grn_report_texts(report, "arcs"));
    assert_null(grn_report_column_name(report, grn_report_column_count(report)));
    grn_report_free(report);
    grn_network_free(network);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_summary),
        cmocka_unit_test(test_genes_come_by_degree_then_name),
        cmocka_unit_test(test_subnetworks_come_largest_first),
        cmocka_unit_test(test_two_degrees_are_fitted_exactly),
        cmocka_unit_test(test_a_network_without_genes_has_no_fit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
