#include "analysis/hypergeometric.h"
#include "analysis/networks.h"

/* From scipy.stats.hypergeom.sf. */
static void test_tail_matches_scipy(void **state)
{
    assert_near(grn_hypergeometric_tail(3, 10, 20, 100), 3.187799361823e-01, 1e-11);
    assert_near(grn_hypergeometric_tail(40, 60, 300, 6000) / 1.194667729944e-38, 1, 1e-9);
    assert_near(grn_hypergeometric_tail(2300, 5000, 9000, 20000), 5.214672494823e-02, 1e-10);
    assert_near(grn_hypergeometric_tail(2, 5000, 9000, 20000), 1, 1e-9);
    assert_near(grn_hypergeometric_tail(2, 3, 3, 4), 1, 0);
}

/* A chain A B C D among 11 genes. K has no term, and Y and Z were not analysed. */
static grn_report *enrich(grn_options *options)
{
    const char *genes[] = {"A", "B", "C", "Y", "Z", "A", "B", "E", "D", "F", "G", "H", "I", "J"};
    const char *terms[] = {"x", "x", "x", "x", "x", "y", "y", "y", "z", "z", "z", "z", "z", "z"};
    grn_annotations *annotations = nullptr;
    assert_ok(grn_annotations_new(genes, terms, 14, &annotations, &error));
    grn_network *network = make_network("ABCDEFGHIJK", "AB BC CD");
    grn_report *report = nullptr;
    assert_ok(grn_network_enrich(network, annotations, options, &report, &error));
    grn_network_free(network);
    grn_annotations_free(annotations);
    grn_options_free(options);
    return report;
}

static void assert_row(const grn_report *report, size_t row, const char *hub, const char *term,
                       const char *genes, double p_value, double adjusted_p)
{
    assert_string_equal(text_at(report, "hub", row), hub);
    assert_string_equal(text_at(report, "term", row), term);
    assert_string_equal(text_at(report, "genes", row), genes);
    assert_near(number_at(report, "p_value", row), p_value, 1e-12);
    assert_near(number_at(report, "adjusted_p", row), adjusted_p, 1e-12);
}

static void test_groups_are_tested_against_the_analysed_genes(void **state)
{
    grn_report *report = enrich(make_options("max-adjusted-p=1 hub-count=1"));
    assert_int_equal(grn_report_row_count(report), 5);
    assert_near(number_at(report, "background_size", 0), 10, 0);
    assert_near(number_at(report, "term_size", 0), 3, 0);
    assert_row(report, 0, "", "x", "B C A", 7.0 / 210, 3 * 7.0 / 210);
    assert_row(report, 1, "", "y", "B A", 70.0 / 210, 0.5);
    assert_row(report, 2, "", "z", "D", 209.0 / 210, 209.0 / 210);
    assert_row(report, 3, "B", "x", "B C A", 1.0 / 120, 2.0 / 120);
    assert_row(report, 4, "B", "y", "B A", 22.0 / 120, 22.0 / 120);
    assert_true(has_note(grn_report_notes(report), "which have no term: K"));
    grn_report_free(report);
}

static void test_only_significant_terms_are_listed(void **state)
{
    grn_report *report = enrich(nullptr);
    assert_int_equal(grn_report_row_count(report), 1);
    assert_row(report, 0, "B", "x", "B C A", 1.0 / 120, 2.0 / 120);
    grn_report_free(report);
}

/* Both terms have the adjusted value of the second, which is the lower. */
static void test_a_background_replaces_the_analysed_genes(void **state)
{
    grn_options *options = make_options("max-adjusted-p=1 hub-count=0");
    const char *background[] = {"a", "A", "B", "E", "F", "G", "Y"};
    assert_ok(grn_options_set_names(options, "background", background, 7, &error));
    grn_report *report = enrich(options);
    assert_row(report, 0, "", "x", "B A", 3.0 / 15, 3.0 / 15);
    assert_row(report, 1, "", "y", "B A", 3.0 / 15, 3.0 / 15);
    assert_true(has_note(grn_report_notes(report), "not in the annotated background: C, D"));
    grn_report_free(report);
}

static void test_names_that_match_nothing_are_an_error(void **state)
{
    grn_annotations *annotations = nullptr;
    assert_ok(grn_annotations_new((const char *[]){"YAL001C"}, (const char *[]){"x"}, 1,
                                  &annotations, &error));
    grn_network *network = make_network("ABC", "AB BC");
    grn_report *report = nullptr;
    assert_fails(grn_network_enrich(network, annotations, nullptr, &report, &error), GRN_ERROR_DATA,
                 "names like 'YAL001C'");
    grn_network_free(network);
    grn_annotations_free(annotations);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tail_matches_scipy),
        cmocka_unit_test(test_groups_are_tested_against_the_analysed_genes),
        cmocka_unit_test(test_only_significant_terms_are_listed),
        cmocka_unit_test(test_a_background_replaces_the_analysed_genes),
        cmocka_unit_test(test_names_that_match_nothing_are_an_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
