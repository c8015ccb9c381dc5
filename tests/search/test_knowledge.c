#include "support/searching.h"

#include "data/parent.h"

enum { GENES = 6, ANY = GRN_LAG_NONE };

typedef struct arc {
    size_t from, to;
    int32_t lag;
    double weight;
} arc;

#define ARCS(...) make_arcs((const arc[]){__VA_ARGS__}, sizeof((arc[]){__VA_ARGS__}) / sizeof(arc))

/* The last gene is not in the data. */
static grn_network *make_arcs(const arc *arcs, size_t count)
{
    static const char *const NAMES[] = {"G1", "G2", "g3", "G4", "G5", "G6", "absent"};
    grn_network *network = nullptr;
    assert_ok(grn_network_new(NAMES, GENES + 1, &network, &error));
    for (const arc *at = arcs; at < arcs + count; at++)
        assert_ok(
            grn_network_add_arc(network, at->from, at->to, at->lag, 0, at->weight, 1, &error));
    return network;
}

static landscape land = {.seed = 3, .cost = 0.3};

static grn_problem *make_problem(const char *settings)
{
    grn_options *options = make_options(settings);
    grn_problem *problem = make_landscape_problem(&land, GENES, options);
    grn_options_free(options);
    return problem;
}

typedef grn_status edit_call(grn_problem *, const grn_network *, grn_error **);

static void apply(edit_call *edit, grn_problem *problem, grn_network *arcs)
{
    assert_ok(edit(problem, arcs, &error));
    grn_network_free(arcs);
}

static void refuse(edit_call *edit, grn_problem *problem, grn_network *arcs, const char *words)
{
    assert_fails(edit(problem, arcs, &error), GRN_ERROR_DATA, words);
    grn_network_free(arcs);
}

static void contradictions_fail_and_change_nothing(void **state)
{
    grn_problem *problem = make_problem("max-lag=2 max-parents=2");
    apply(grn_problem_require, problem, ARCS({0, 1, 0}, {1, 2, 0}, {3, 2, 1}));
    apply(grn_problem_forbid, problem, ARCS({4, 5, ANY}));

    refuse(grn_problem_require, problem, ARCS({2, 0, 0}), "closes a cycle");
    refuse(grn_problem_require, problem, ARCS({4, 2, ANY}), "more regulators than max-parents");
    refuse(grn_problem_require, problem, ARCS({4, 5, ANY}), "'G5' to 'G6' is forbidden");
    refuse(grn_problem_require, problem, ARCS({3, 4, 1}, {3, 4, 2}), "two lags above 0");
    refuse(grn_problem_require, problem, ARCS({3, 4, 3}), "outside min-lag and max-lag");
    refuse(grn_problem_require, problem, ARCS({3, 3, 1}), "self-arcs");
    refuse(grn_problem_require, problem, ARCS({3, 6, 1}), "lacks absent");
    refuse(grn_problem_forbid, problem, ARCS({0, 1, ANY}), "'G1' to 'G2' is forbidden");
    refuse(grn_problem_start_from, problem, ARCS({4, 5, 1}), "start arc from 'G5' to 'G6'");
    refuse(grn_problem_start_from, problem, ARCS({1, 0, 0}), "closes a cycle");

    size_t total = 0, count = 0;
    for (size_t gene = 0; gene < GENES; gene++, total += count)
        grn_problem_start(problem, gene, &count);
    assert_int_equal(total, 3);
    assert_near(grn_problem_prior(problem, 1, grn_parent_at(0, 2)), 0, 0);
    grn_problem_free(problem);
}

static void a_required_regulator_must_be_listed(void **state)
{
    grn_options *options = make_options("max-lag=1");
    assert_ok(grn_options_set_names(options, "regulators", (const char *[]){"G1"}, 1, &error));
    assert_ok(grn_options_set_names(options, "targets", (const char *[]){"G2"}, 1, &error));
    grn_problem *problem = make_landscape_problem(&land, GENES, options);
    assert_true(grn_problem_is_separable(problem));
    refuse(grn_problem_require, problem, ARCS({2, 1, 1}), "not among the regulators");
    apply(grn_problem_start_from, problem, ARCS({2, 1, 1}, {0, 1, 1}, {0, 6, 1}));
    grn_network *network = solve("hill-climb", problem, options);
    assert_true(has_note(grn_network_notes(network), "start arcs that are not among"));
    assert_true(has_note(grn_network_notes(network), "1 start arc with a gene that is not"));
    grn_network_free(network);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void an_arc_without_a_lag_takes_the_best_that_is_allowed(void **state)
{
    grn_problem *problem = make_problem("max-lag=3");
    apply(grn_problem_require, problem, ARCS({0, 1, ANY}));
    double last = INFINITY;
    for (size_t round = 0; round < 4; round++) {
        size_t count = 0;
        const grn_parent chosen = *grn_problem_required(problem, 1, &count);
        assert_int_equal(count, 1);
        const double score = landscape_score(&land, 1, &chosen, 1);
        assert_true(score < last);
        last = score;
        if (round < 3)
            apply(grn_problem_forbid, problem, ARCS({0, 1, grn_lag_of(chosen)}));
    }
    grn_problem_free(problem);
}

static void priors_add_up_and_batches_agree(void **state)
{
    grn_problem *problem = make_problem("max-lag=2 self-arcs=1 arc-cost=0.5 name-cost=2");
    grn_network *arcs = ARCS({0, 1, ANY, 2}, {0, 1, ANY, 3}, {0, 1, 2, -1}, {1, 1, ANY, 1});
    assert_ok(grn_problem_favour(problem, arcs, 2, &error));
    assert_ok(grn_problem_favour(problem, arcs, 1, &error));
    grn_network_free(arcs);
    apply(grn_problem_forbid, problem, ARCS({0, 1, 1}, {5, 0, ANY}));

    const double cost = 0.5 + 2 * log(3 * GENES + 1);
    assert_near(grn_problem_prior(problem, 1, grn_parent_at(0, 0)), 9 - cost, 1e-12);
    assert_near(grn_problem_prior(problem, 1, grn_parent_at(0, 1)), -INFINITY, 0);
    assert_near(grn_problem_prior(problem, 1, grn_parent_at(0, 2)), 6 - cost, 1e-12);
    assert_near(grn_problem_prior(problem, 1, grn_parent_at(1, 0)), -INFINITY, 0);
    assert_near(grn_problem_prior(problem, 1, grn_parent_at(2, 0)), -cost, 1e-12);
    for (size_t target = 0; target < GENES; target++) {
        double priors[3 * GENES] = {};
        grn_problem_add_priors(problem, target, priors);
        for (size_t i = 0; i < 3 * GENES; i++)
            assert_near(priors[i],
                        grn_problem_prior(problem, target, grn_problem_candidates(problem)[i]), 0);
    }
    grn_problem_free(problem);
}

static void set_arcs(grn_options *options, const char *name, grn_network *arcs)
{
    assert_ok(grn_options_set_network(options, name, arcs, &error));
    grn_network_free(arcs);
}

static void no_search_evades_what_the_options_say(void **state)
{
    for (size_t i = 0; i < 8 * SEARCH_COUNT; i++) {
        landscape varied = {.seed = i, .cost = 0.3, .tolerance = 0.1, .has_bound = true};
        grn_options *options = make_options("max-lag=1 max-parents=3 prior-strength=10");
        set_arcs(options, "required-arcs", ARCS({0, 1, 0}, {1, 2, 0}, {3, 2, 1}));
        set_arcs(options, "forbidden-arcs", ARCS({4, 5, ANY}, {5, 4, 0}, {0, 3, ANY}));
        set_arcs(options, "start-network", ARCS({3, 0, 0}, {0, 1, 0}));
        set_arcs(options, "prior-arcs", ARCS({1, 0, 0, 9}, {0, 3, 0, 9}, {2, 5, 1, 9}));
        grn_problem *problem = make_landscape_problem(&varied, GENES, options);
        grn_network *network = solve(SEARCHES[i % SEARCH_COUNT], problem, options);
        const solution found = solution_of(network);
        assert_legal(problem, &found);
        assert_true(has_parent(&found, 1, grn_parent_at(0, 0)));
        assert_false(has_parent(&found, 3, grn_parent_at(0, 0)));
        assert_true(has_parent(&found, 5, grn_parent_at(2, 1)));
        grn_network_free(network);
        grn_problem_free(problem);
        grn_options_free(options);
    }
}

static void climbing_stays_at_a_start_that_is_the_best(void **state)
{
    grn_problem *problem = make_problem("max-lag=1 max-parents=3");
    grn_network *greedy = solve("hill-climb", problem, nullptr);
    grn_network *best = solve(SEARCHES[SEARCH_COUNT - 1], problem, nullptr);
    assert_true(grn_network_score(best) > grn_network_score(greedy));
    assert_ok(grn_problem_start_from(problem, best, &error));
    grn_network *again = solve("hill-climb", problem, nullptr);
    assert_same_network(again, best);
    grn_network_free(greedy);
    grn_network_free(best);
    grn_network_free(again);
    grn_problem_free(problem);
}

static void shares_of_a_separable_problem_make_the_whole(void **state)
{
    for (size_t i = 0; i < SEARCH_COUNT; i++) {
        solution parts = {GENES}, whole = {GENES};
        for (size_t share = 0; share <= 4; share++) {
            grn_problem *problem = make_problem("min-lag=1 max-lag=3 max-parents=3");
            assert_true(grn_problem_is_separable(problem));
            if (share < 4)
                assert_ok(grn_problem_take_share(problem, share, 4, &error));
            grn_network *network = solve(SEARCHES[i], problem, nullptr);
            const solution found = solution_of(network);
            for (size_t gene = 0; gene < GENES; gene++)
                for (size_t j = 0; j < found.counts[gene]; j++)
                    toggle_parent(share < 4 ? &parts : &whole, gene, found.parents[gene][j]);
            grn_network_free(network);
            grn_problem_free(problem);
        }
        assert_true(whole.counts[0] > 0);
        assert_memory_equal(&parts, &whole, sizeof whole);
    }
}

static void check_solution(const grn_problem *problem, const size_t *starts,
                           const grn_parent *parents, const char *words)
{
    grn_network *network = nullptr;
    assert_fails(grn_problem_make_network(problem, starts, parents, &network, &error),
                 GRN_ERROR_ARGUMENT, words);
}

static void what_is_not_a_solution_makes_no_network(void **state)
{
    grn_problem *problem = make_problem("max-lag=2 max-parents=2");
    apply(grn_problem_forbid, problem, ARCS({2, 0, ANY}));
    const size_t one_each[] = {0, 1, 2, 2, 2, 2, 2}, both[] = {0, 2, 2, 2, 2, 2, 2};
    const grn_parent a = grn_parent_at(0, 0), b = grn_parent_at(1, 0), c = grn_parent_at(2, 0);
    check_solution(problem, one_each, (grn_parent[]){b, a}, "'G1' to 'G2' closes a cycle");
    check_solution(problem, one_each, (grn_parent[]){c, a}, "'G3' to 'G1' is forbidden");
    check_solution(problem, both, (grn_parent[]){b + 1, b + 2}, "two lags above 0");
    check_solution(problem, both, (grn_parent[]){b + 1, b}, "out of order");
    check_solution(problem, (size_t[]){0, 0, 3, 3, 3, 3, 3}, (grn_parent[]){a, a + 1, c},
                   "max-parents");
    apply(grn_problem_require, problem, ARCS({3, 4, 1}));
    check_solution(problem, both, (grn_parent[]){b, b + 1}, "'G4' to 'G5' is not in the solution");
    grn_problem_free(problem);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contradictions_fail_and_change_nothing),
        cmocka_unit_test(a_required_regulator_must_be_listed),
        cmocka_unit_test(an_arc_without_a_lag_takes_the_best_that_is_allowed),
        cmocka_unit_test(priors_add_up_and_batches_agree),
        cmocka_unit_test(no_search_evades_what_the_options_say),
        cmocka_unit_test(climbing_stays_at_a_start_that_is_the_best),
        cmocka_unit_test(what_is_not_a_solution_makes_no_network),
        cmocka_unit_test(shares_of_a_separable_problem_make_the_whole),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
