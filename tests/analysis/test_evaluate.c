#include "analysis/networks.h"
#include "core/random.h"

/* Frees the networks and the options. */
static grn_report *evaluate(grn_network *network, grn_network *gold, grn_options *options)
{
    grn_report *report = nullptr;
    assert_ok(grn_network_evaluate(network, gold, options, &report, &error));
    grn_network_free(network);
    grn_network_free(gold);
    grn_options_free(options);
    return report;
}

static grn_report *evaluate_text(const char *genes, const char *arcs, const char *gold,
                                 const char *settings)
{
    return evaluate(make_network(genes, arcs), make_network(genes, gold), make_options(settings));
}

/* Frees the report. */
static void assert_counts(grn_report *report, double tp, double fp, double fn, double tn)
{
    assert_near(number_at(report, "tp", 0), tp, 0);
    assert_near(number_at(report, "fp", 0), fp, 0);
    assert_near(number_at(report, "fn", 0), fn, 0);
    assert_near(number_at(report, "tn", 0), tn, 0);
    grn_report_free(report);
}

/* Morshed et al. 2012, Table 4, first row: 4 right and 1 wrong of IRMA's 8 arcs. */
static void test_measures_match_a_published_row(void **state)
{
    grn_report *report =
        evaluate_text("ABCDE", "AB BC CA CD DE", "AB BC CA CD CE DA BE EB", "self-pairs=1");
    assert_true(grn_report_is_summary(report));
    assert_near(number_at(report, "sensitivity", 0), 0.50, 0.005);
    assert_near(number_at(report, "specificity", 0), 0.94, 0.005);
    assert_near(number_at(report, "precision", 0), 0.80, 0.005);
    assert_near(number_at(report, "f_score", 0), 0.62, 0.005);
    assert_counts(report, 4, 1, 4, 16);
}

static void test_areas_of_a_worked_ranking(void **state)
{
    grn_report *report = evaluate_text("ABC", "AB BA BC", "AB BC", "");
    assert_near(number_at(report, "aupr", 0), (1 + 2.0 / 3) / 2, 1e-15);
    assert_near(number_at(report, "auroc", 0), 7.0 / 8, 1e-15);
    assert_near(number_at(report, "aupr_dream", 0), (2 - log(1.5)) / 2, 1e-15);
    grn_report_free(report);
}

static void test_an_empty_network_scores_chance(void **state)
{
    grn_report *report = evaluate_text("ABCD", "", "AB BC CD", "");
    assert_near(number_at(report, "precision", 0), 0, 0);
    assert_near(number_at(report, "auroc", 0), 0.5, 1e-15);
    assert_near(number_at(report, "aupr", 0), 0.25, 1e-15);
    assert_near(number_at(report, "aupr_dream", 0), 0.25, 1e-15);
    assert_counts(report, 0, 0, 3, 9);
}

/* Past the list, 2 of the 10 remaining pairs are true: integrate precision numerically. */
static void test_dream_area_continues_in_random_order(void **state)
{
    enum { SLICES = 100000 };
    double area = 1;
    for (size_t i = 0; i < SLICES; i++) {
        const double further = 10 * ((double)i + 0.5) / SLICES;
        area += 2.0 / SLICES * (1 + 0.2 * further) / (2 + further);
    }
    grn_report *report = evaluate_text("ABCD", "AB BA", "AB BC CD", "");
    assert_near(number_at(report, "aupr_dream", 0), area / 3, 1e-9);
    grn_report_free(report);
}

static void test_modes_change_what_is_compared(void **state)
{
    const char *arcs = "AB1 AB2 CB0 AA1 AC1", *gold = "AB2 BC0 AA1";
    assert_counts(evaluate_text("ABC", arcs, gold, ""), 1, 2, 1, 2);
    assert_counts(evaluate_text("ABC", arcs, gold, "self-pairs=1"), 2, 2, 1, 4);
    assert_counts(evaluate_text("ABC", arcs, gold, "undirected=1"), 2, 1, 0, 0);
    assert_counts(evaluate_text("ABC", arcs, gold, "match-lags=1"), 1, 3, 1, 13);
    assert_counts(evaluate_text("ABC", arcs, gold, "match-lags=1 undirected=1"), 2, 2, 0, 5);
}

static void test_regulators_limit_the_pairs(void **state)
{
    const char *regulators[] = {"A", "B"};
    for (int undirected = 0; undirected <= 1; undirected++) {
        grn_options *options = make_options(undirected ? "undirected=1" : "");
        assert_ok(grn_options_set_names(options, "regulators", regulators, 2, &error));
        grn_report *report =
            evaluate(make_network("ABCD", "AB CD BD"), make_network("ABCD", "AB AC DC"), options);
        assert_true(has_note(grn_report_notes(report), "ignored 1 arc of the gold standard"));
        assert_counts(report, 1, 1, 1, undirected ? 2 : 3);
    }
}

static void test_genes_come_from_both_networks_or_a_list(void **state)
{
    assert_counts(evaluate(make_network("AB", "AB"), make_network("BAZ", "AB BZ"), nullptr), 1, 0,
                  1, 4);
    grn_options *options = make_options("");
    assert_ok(
        grn_options_set_names(options, "genes", (const char *[]){"A", "B", "C", "D"}, 4, &error));
    grn_report *report = evaluate(make_network("AB", "AB"), make_network("BAZ", "AB BZ"), options);
    assert_true(has_note(grn_report_notes(report), "dropped 1 arc of the gold standard"));
    assert_counts(report, 1, 0, 0, 11);
}

static void test_case_matters_only_where_it_tells_genes_apart(void **state)
{
    assert_counts(evaluate(make_network("AB", "AB"), make_network("ab", "ab"), nullptr), 1, 0, 0,
                  1);
    assert_counts(evaluate(make_network("AB", "AB"), make_network("AaB", "aB"), nullptr), 0, 1, 1,
                  4);
    grn_report *report = evaluate(make_network("AB", "AB"), make_network("CD", "CD"), nullptr);
    assert_true(has_note(grn_report_notes(report), "share no gene"));
    grn_report_free(report);
}

static void test_refusals(void **state)
{
    grn_network *network = make_network("AB", "AB"), *self = make_network("AB", "AA");
    grn_options *options = make_options("match-lags=1");
    grn_report *report = nullptr;
    assert_fails(grn_network_evaluate(network, network, options, &report, &error), GRN_ERROR_DATA,
                 "gives none from 'A' to 'B'");
    assert_fails(grn_network_evaluate(network, self, nullptr, &report, &error), GRN_ERROR_DATA,
                 "no arc among");
    assert_fails(grn_network_curves(network, nullptr, nullptr, &report, &error), GRN_ERROR_ARGUMENT,
                 "");
    assert_null(report);
    grn_options_free(options);
    grn_network_free(network);
    grn_network_free(self);
}

static void test_curves_take_ties_as_one_step(void **state)
{
    grn_network *network = make_network("ABC", "AB BA=BC"), *gold = make_network("ABC", "AB BC CA");
    grn_report *report = nullptr;
    assert_ok(grn_network_curves(network, gold, nullptr, &report, &error));
    assert_int_equal(grn_report_row_count(report), 3);
    const double precision[] = {1, 2.0 / 3, 0.5}, false_rate[] = {0, 1.0 / 3, 1};
    for (size_t row = 0; row < 3; row++) {
        assert_near(number_at(report, "recall", row), (row + 1) / 3.0, 1e-15);
        assert_near(number_at(report, "precision", row), precision[row], 1e-15);
        assert_near(number_at(report, "false_positive_rate", row), false_rate[row], 1e-15);
    }
    assert_true(isnan(number_at(report, "weight", 2)));
    grn_report_free(report);
    grn_network_free(network);
    grn_network_free(gold);
}

enum { GENES = 7, PAIRS = GENES * GENES };

/* The areas by their definitions, over every true pair and every other pair. */
static void assert_areas(const grn_report *report, const double *weights, const bool *truth)
{
    double wins = 0, contests = 0, precisions = 0, positives = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        if (!truth[i])
            continue;
        double above = 0, true_above = 0;
        for (size_t j = 0; j < PAIRS; j++) {
            above += weights[j] >= weights[i];
            true_above += truth[j] && weights[j] >= weights[i];
            contests += !truth[j];
            wins += truth[j] ? 0 : (weights[i] > weights[j]) + 0.5 * (weights[i] == weights[j]);
        }
        precisions += true_above / above;
        positives++;
    }
    assert_near(number_at(report, "auroc", 0), wins / contests, 1e-12);
    assert_near(number_at(report, "aupr", 0), precisions / positives, 1e-12);
}

static void test_areas_match_brute_force_with_ties_and_repeats(void **state)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        grn_random random = grn_random_stream(seed, 0);
        grn_network *network = make_network("ABCDEFG", ""), *gold = make_network("ABCDEFG", "");
        double weights[PAIRS] = {};
        bool truth[PAIRS] = {false};
        for (size_t i = 0; i < 10 + seed; i++) {
            const size_t pair = grn_random_below(&random, PAIRS);
            const double weight = 1 + (double)grn_random_below(&random, 5);
            const bool is_gold = i % 5 == 0;
            assert_ok(grn_network_add_arc(is_gold ? gold : network, pair / GENES, pair % GENES, 1,
                                          0, weight, 1, &error));
            truth[pair] |= is_gold;
            weights[pair] = is_gold ? weights[pair] : fmax(weights[pair], weight);
        }
        grn_report *report = evaluate(network, gold, make_options("self-pairs=1"));
        assert_areas(report, weights, truth);
        grn_report_free(report);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_measures_match_a_published_row),
        cmocka_unit_test(test_areas_of_a_worked_ranking),
        cmocka_unit_test(test_an_empty_network_scores_chance),
        cmocka_unit_test(test_dream_area_continues_in_random_order),
        cmocka_unit_test(test_modes_change_what_is_compared),
        cmocka_unit_test(test_regulators_limit_the_pairs),
        cmocka_unit_test(test_genes_come_from_both_networks_or_a_list),
        cmocka_unit_test(test_case_matters_only_where_it_tells_genes_apart),
        cmocka_unit_test(test_refusals),
        cmocka_unit_test(test_curves_take_ties_as_one_step),
        cmocka_unit_test(test_areas_match_brute_force_with_ties_and_repeats),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
