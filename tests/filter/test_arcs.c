#include "support/matrices.h"

#include "network/network.h"

static const char *const NAMES[] = {"A", "B", "C"};

static grn_network *arcs_of(const double *values, int32_t lag, const char *settings)
{
    grn_options *options = make_options(settings);
    grn_matrix *matrix = nullptr;
    grn_network *network = nullptr;
    assert_ok(grn_matrix_new(values, 3, 3, 1, NAMES, lag, &matrix, &error));
    assert_ok(grn_matrix_make_network(matrix, nullptr, options, &network, &error));
    grn_matrix_free(matrix);
    grn_options_free(options);
    return network;
}

/* `expected` is such as "A>B B-C", strongest first. */
static void check_arcs(const double *values, int32_t lag, const char *settings,
                       const char *expected)
{
    grn_network *network = arcs_of(values, lag, settings);
    char text[64] = "", *end = text;
    for (const grn_arc *arc = network->arcs; arc < network->arcs + network->arc_count; arc++) {
        *end++ = ' ';
        *end++ = *NAMES[arc->regulator];
        *end++ = arc->directed ? '>' : '-';
        *end++ = *NAMES[arc->target];
        assert_int_equal(arc->lag, lag);
        assert_near(arc->weight, values[3 * arc->regulator + arc->target], 0);
    }
    assert_string_equal(text + 1, expected);
    grn_network_free(network);
}

static const double SYMMETRIC[] = {9, 1, 0, 1, 9, 2, 0, 2, 9};
static const double DIRECTED[] = {5, 1, NAN, 3, 0, -1, 0, 2, 0};

static void a_symmetric_matrix_gives_each_pair_once(void **state)
{
    check_arcs(SYMMETRIC, 0, "", "B-C A-B");
    check_arcs(SYMMETRIC, GRN_LAG_NONE, "self-arcs=1 min-weight=2", "B-C");
}

static void a_delay_gives_directions(void **state)
{
    check_arcs(SYMMETRIC, 1, "", "B>C C>B A>B B>A");
    check_arcs(DIRECTED, 2, "", "B>A C>B A>B");
    check_arcs(DIRECTED, 2, "self-arcs=1", "A>A B>A C>B A>B");
}

static void a_ranking_lists_pairs_both_ways(void **state)
{
    check_arcs(SYMMETRIC, 0, "all=1", "B-C C-B A-B B-A");
    check_arcs(SYMMETRIC, 0, "top=3", "B-C C-B A-B");
}

static void the_top_of_a_large_matrix_starts_its_ranking(void **state)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(60, 1, 8, 2, 1, 1));
    grn_matrix *matrix = measure_matrix(dataset, nullptr, "lag=1", nullptr);
    grn_options *options = make_options("top=25");
    grn_network *whole = nullptr, *top = nullptr;
    assert_ok(grn_matrix_make_network(matrix, dataset, nullptr, &whole, &error));
    assert_ok(grn_matrix_make_network(matrix, dataset, options, &top, &error));
    assert_true(whole->arc_count > 1000);
    whole->arc_count = 25;
    assert_same_network(top, whole);
    grn_network_free(whole);
    grn_network_free(top);
    grn_options_free(options);
    grn_matrix_free(matrix);
    grn_dataset_free(dataset);
}

static void a_threshold_keeps_what_reaches_it(void **state)
{
    grn_matrix *matrix = nullptr, *kept = nullptr;
    assert_ok(grn_matrix_new(DIRECTED, 3, 1, 3, NAMES, 1, &matrix, &error));
    assert_ok(grn_filter_threshold(matrix, 2, nullptr, &kept, &error));
    const double expected[] = {5, 0, NAN, 3, 0, 0, 0, 2, 0};
    for (size_t i = 0; i < 9; i++)
        assert_same_value(grn_matrix_values(kept)[i], expected[i]);
    assert_true(isnan(grn_matrix_threshold(matrix)) && grn_matrix_threshold(kept) == 2);
    grn_matrix_free(matrix);
    grn_matrix_free(kept);
}

static void unfit_matrices_are_refused(void **state)
{
    grn_matrix *matrix = nullptr, *filtered = nullptr;
    assert_fails(grn_matrix_new((double[]){0, INFINITY, 0, 0}, 2, 2, 1, NAMES, 0, &matrix, &error),
                 GRN_ERROR_DATA, "from 'A' to 'B'");
    grn_dataset *dataset = take_as_levels(make_dataset((double[]){0, 1, 1, 0, 0, 1}, 3, 2));
    assert_ok(grn_matrix_new(SYMMETRIC, 3, 3, 1, NAMES, GRN_LAG_NONE, &matrix, &error));
    assert_fails(grn_filter_cmi(matrix, dataset, nullptr, &filtered, &error), GRN_ERROR_ARGUMENT,
                 "lag is known");
    assert_true(isnan(grn_matrix_value(matrix, 3, 0)) &&
                grn_matrix_gene_name(matrix, 3) == nullptr);
    grn_matrix_free(matrix);
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_symmetric_matrix_gives_each_pair_once),
        cmocka_unit_test(a_delay_gives_directions),
        cmocka_unit_test(a_ranking_lists_pairs_both_ways),
        cmocka_unit_test(the_top_of_a_large_matrix_starts_its_ranking),
        cmocka_unit_test(a_threshold_keeps_what_reaches_it),
        cmocka_unit_test(unfit_matrices_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
