#include "support/searching.h"

#include "data/parent.h"

/* The climber as the manual words it: try every move on a copy of the graph, and take the best. */
typedef struct naive_climber {
    const landscape *land;
    const grn_problem *problem;
    solution graph, best;
    double best_gain, best_value;
    size_t best_target;
} naive_climber;

static const grn_parent NONE = UINT32_MAX;

static void try_move(naive_climber *climber, size_t target, grn_parent removed, grn_parent added,
                     bool reverses)
{
    const solution *graph = &climber->graph;
    solution next = *graph;
    const size_t source = reverses ? grn_source_of(removed) : target;
    if (removed != NONE)
        toggle_parent(&next, target, removed);
    if (added != NONE)
        toggle_parent(&next, source, added);
    if (!set_is_legal(climber->problem, &next, target) ||
        !set_is_legal(climber->problem, &next, source))
        return;
    const double value = target_value(climber->land, climber->problem, &next, target);
    double gain = value - target_value(climber->land, climber->problem, graph, target);
    if (reverses)
        gain += target_value(climber->land, climber->problem, &next, source) -
                target_value(climber->land, climber->problem, graph, source);
    const bool wins_tie =
        gain == climber->best_gain && target == climber->best_target && value > climber->best_value;
    if ((gain > climber->best_gain || wins_tie) && is_acyclic(&next)) {
        climber->best = next;
        climber->best_gain = gain;
        climber->best_value = value;
        climber->best_target = target;
    }
}

static void try_moves_of(naive_climber *climber, size_t target)
{
    const grn_parent *candidates = grn_problem_candidates(climber->problem);
    const size_t candidate_count = grn_problem_candidate_count(climber->problem);
    const solution *graph = &climber->graph;
    for (size_t i = 0; i < graph->counts[target]; i++) {
        const grn_parent member = graph->parents[target][i];
        try_move(climber, target, member, NONE, false);
        for (size_t j = 0; j < candidate_count; j++)
            if (grn_source_of(candidates[j]) == grn_source_of(member) &&
                !has_parent(graph, target, candidates[j]))
                try_move(climber, target, member, candidates[j], false);
        if (grn_lag_of(member) == 0 && grn_source_of(member) < graph->gene_count)
            try_move(climber, target, member, grn_parent_at(target, 0), true);
    }
    for (size_t j = 0; j < candidate_count; j++)
        if (!has_parent(graph, target, candidates[j]))
            try_move(climber, target, NONE, candidates[j], false);
}

static solution climb_naively(const landscape *land, const grn_problem *problem, size_t gene_count)
{
    naive_climber climber = {land, problem, .best.gene_count = gene_count};
    do {
        climber.graph = climber.best;
        climber.best_gain = 1e-9;
        for (size_t i = 0; i < grn_problem_target_count(problem); i++)
            try_moves_of(&climber, grn_problem_targets(problem)[i]);
    } while (climber.best_gain > 1e-9);
    return climber.graph;
}

static grn_status estimate_lag(void *model, const grn_dataset *dataset, size_t regulator,
                               size_t target, int32_t *lag, grn_error **error)
{
    *lag = (int32_t)((regulator + 2 * target) % 5) - 1;
    return GRN_OK;
}

static void narrow(grn_problem *problem)
{
    const grn_lag_estimator_vtable vtable = {.struct_size = sizeof vtable,
                                             .estimate = estimate_lag};
    grn_lag_estimator *estimator = nullptr;
    grn_lag_table *lags = nullptr;
    assert_ok(grn_lag_estimator_new(&vtable, nullptr, &estimator, &error));
    assert_ok(grn_lag_table_new(estimator, grn_score_table_dataset(grn_problem_table(problem)),
                                nullptr, &lags, &error));
    assert_ok(grn_problem_narrow(problem, lags, &error));
    grn_lag_table_free(lags);
    grn_lag_estimator_free(estimator);
}

static void check_edited(landscape *land, size_t gene_count, const char *settings,
                         void (*edit)(grn_problem *))
{
    grn_options *options = make_options(settings);
    assert_ok(grn_options_set_integer(options, "sideways", 0, &error));
    grn_problem *problem = make_landscape_problem(land, gene_count, options);
    if (edit != nullptr)
        edit(problem);
    grn_network *network = solve("hill-climb", problem, options);
    const solution found = solution_of(network);
    const solution expected = climb_naively(land, problem, gene_count);
    double score = 0;
    for (size_t gene = 0; gene < gene_count; gene++) {
        size_t arcs = 0;
        for (size_t i = 0; i < expected.counts[gene]; i++)
            arcs += grn_source_of(expected.parents[gene][i]) < gene_count;
        assert_int_equal(found.counts[gene], arcs);
        assert_memory_equal(found.parents[gene], expected.parents[gene], arcs * sizeof(grn_parent));
        score += landscape_score(land, gene, expected.parents[gene], expected.counts[gene]);
    }
    assert_true(grn_network_arc_count(network) > 0);
    assert_near(grn_network_score(network), score, 1e-9);
    grn_network_free(network);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void check_against_naive(landscape *land, size_t gene_count, const char *settings)
{
    check_edited(land, gene_count, settings, nullptr);
}

static void scores_only_the_lags_that_an_estimator_allows(void **state)
{
    landscape land = {.cost = 0.1};
    check_edited(&land, 20, "max-lag=3 max-parents=1", narrow);
    assert_in_range(land.calls, 20, 20 * 20);
    check_edited(&(landscape){.cost = 0.1, .input_count = 1}, 20, "max-lag=3", narrow);
}

static void takes_the_steps_of_a_naive_climber(void **state)
{
    static const char *const SETTINGS[] = {
        "max-lag=0 max-parents=3",
        "max-lag=0 max-parents=5 threads=3",
        "max-lag=2 max-parents=3",
        "max-lag=1 max-parents=4 self-arcs=1 threads=2",
        "min-lag=1 max-lag=3 max-parents=3 self-arcs=1",
        "min-lag=2 max-lag=3 max-parents=1 threads=2",
    };
    for (uint64_t seed = 0; seed < 32; seed++)
        for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
            landscape land = {
                .seed = 10 * seed,
                .cost = seed % 3 == 0 ? 0.5 : 0.1,
                .grain = seed & 1 ? 0.5 : 0,
                .tolerance = seed & 2 ? 0.2 : 0,
                .input_count = seed & 4 ? 2 : 0,
                .has_bound = seed & 8,
                .has_holes = seed & 16,
            };
            check_against_naive(&land, 6 + seed % 13, SETTINGS[i]);
        }
}

static void looks_past_many_moves_that_close_cycles(void **state)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        landscape land = {.seed = seed, .cost = 0.02, .tolerance = 0.05};
        check_against_naive(&land, MOST_GENES, "max-lag=0 max-parents=6 threads=2");
    }
}

static void does_not_rescore_every_one_of_a_mass_of_ties(void **state)
{
    landscape land = {.grain = 4, .tolerance = 0.01};
    check_against_naive(&land, MOST_GENES, "min-lag=1 max-lag=20 max-parents=1");
    assert_in_range(land.calls, MOST_GENES, MOST_GENES * 40);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_steps_of_a_naive_climber),
        cmocka_unit_test(scores_only_the_lags_that_an_estimator_allows),
        cmocka_unit_test(looks_past_many_moves_that_close_cycles),
        cmocka_unit_test(does_not_rescore_every_one_of_a_mass_of_ties),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
