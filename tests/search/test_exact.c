#include "support/searching.h"

#include "data/parent.h"

enum { FEW = 6 };

/* For each target, the best value with each choice of lag-0 parents. */
typedef struct brute_force {
    const grn_problem *problem;
    grn_score_worker *worker;
    solution graph;
    double best[FEW][1 << FEW];
} brute_force;

static double value_of(const brute_force *all, size_t target)
{
    const grn_parent *set = all->graph.parents[target];
    double value = 0;
    assert_ok(grn_score_worker_score(all->worker, target, set, all->graph.counts[target], &value,
                                     &error));
    for (size_t i = 0; i < all->graph.counts[target]; i++)
        value += grn_problem_prior(all->problem, target, set[i]);
    return value;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void try_sets(brute_force *all, size_t target, size_t next, size_t instant, size_t genes)
{
    if (set_is_legal(all->problem, &all->graph, target))
        all->best[target][instant] = fmax(all->best[target][instant], value_of(all, target));
    for (size_t i = next; i < grn_problem_candidate_count(all->problem); i++) {
        const grn_parent parent = grn_problem_candidates(all->problem)[i];
        const size_t is_gene = grn_source_of(parent) < all->graph.gene_count;
        const size_t bit = (is_gene && grn_lag_of(parent) == 0) << grn_source_of(parent);
        if (genes + is_gene > grn_problem_max_parents(all->problem))
            continue;
        toggle_parent(&all->graph, target, parent);
        try_sets(all, target, i + 1, instant | bit, genes + is_gene);
        toggle_parent(&all->graph, target, parent);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static double try_orders(const brute_force *all, size_t placed)
{
    double best = placed + 1 == 1U << all->graph.gene_count ? 0 : -INFINITY;
    for (size_t gene = 0; gene < all->graph.gene_count; gene++) {
        if (placed >> gene & 1)
            continue;
        double own = -INFINITY;
        for (size_t instant = 0; instant <= placed; instant++)
            if ((instant & ~placed) == 0)
                own = fmax(own, all->best[gene][instant]);
        best = fmax(best, own + try_orders(all, placed | 1U << gene));
    }
    return best;
}

/* A network does not list inputs, so this finds the best of them again. */
static double value_with_inputs(brute_force *all, size_t target)
{
    const size_t inputs = grn_score_table_input_count(grn_problem_table(all->problem));
    double best = value_of(all, target);
    for (unsigned step = 1; step < 1U << inputs; step++) {
        toggle_parent(&all->graph, target,
                      grn_parent_at(all->graph.gene_count + __builtin_ctz(step), 0));
        best = fmax(best, value_of(all, target));
    }
    return best;
}

static void check_against_brute_force(const grn_problem *problem, size_t gene_count)
{
    brute_force all = {problem, .graph.gene_count = gene_count};
    assert_ok(grn_score_worker_new(grn_problem_table(problem), &all.worker, &error));
    for (size_t target = 0; target < gene_count; target++) {
        for (size_t instant = 0; instant < 1 << FEW; instant++)
            all.best[target][instant] = -INFINITY;
        try_sets(&all, target, 0, 0, 0);
    }
    grn_network *network = solve("exact", problem, nullptr);
    all.graph = solution_of(network);
    assert_legal(problem, &all.graph);
    double found = 0;
    for (size_t target = 0; target < gene_count; target++)
        found += value_with_inputs(&all, target);
    assert_near(found, try_orders(&all, 0), 1e-7);
    grn_network_free(network);
    grn_score_worker_free(all.worker);
}

static const char *const SETTINGS[] = {
    "max-lag=0 max-parents=5",
    "max-lag=1 max-parents=3 threads=2",
    "max-lag=2 max-parents=2 self-arcs=1 arc-cost=0.7",
    "min-lag=1 max-lag=2 max-parents=4 self-arcs=1",
};

static void add_knowledge(grn_problem *problem)
{
    grn_network *favoured = nullptr, *required = nullptr;
    const grn_dataset *dataset = grn_score_table_dataset(grn_problem_table(problem));
    assert_ok(grn_network_for_dataset(dataset, &favoured, &error));
    assert_ok(grn_network_for_dataset(dataset, &required, &error));
    for (size_t gene = 1; gene < 4; gene++)
        assert_ok(grn_network_add_arc(favoured, gene, 0, GRN_LAG_NONE, 0, 4, 1, &error));
    assert_ok(grn_network_add_arc(required, 3, 1, GRN_LAG_NONE, 0, 1, 1, &error));
    assert_ok(grn_problem_favour(problem, favoured, 1, &error));
    assert_ok(grn_problem_require(problem, required, &error));
    grn_network_free(favoured);
    grn_network_free(required);
}

static void matches_brute_force_on_rugged_scores(void **state)
{
    for (uint64_t seed = 0; seed < 64; seed++)
        for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
            landscape land = {
                .seed = 10 * seed,
                .cost = 0.1 + 0.4 * (double)(seed % 5),
                .grain = seed & 1 ? 0.5 : 0,
                .tolerance = seed & 2 ? 0.2 : 0,
                .input_count = seed & 4 ? 2 : 0,
                .has_bound = seed & 8,
                .has_holes = seed & 16,
            };
            grn_options *options = make_options(SETTINGS[i]);
            grn_problem *problem = make_landscape_problem(&land, 4 + seed % 3, options);
            if (seed & 32)
                add_knowledge(problem);
            check_against_brute_force(problem, 4 + seed % 3);
            grn_problem_free(problem);
            grn_options_free(options);
        }
}

static void matches_brute_force_under_each_counting_score(void **state)
{
    static const char *const SCORERS[] = {"ccit", "mit", "mit-split", "bic", "bdeu", "k2"};
    for (size_t seed = 0; seed < 6 * 4 * 3; seed++) {
        grn_dataset *dataset = make_regulated_dataset(FEW, 2, 8 + seed, 2 + seed / 24, 1, seed);
        grn_options *options = make_options(SETTINGS[seed / 6 % 4]);
        assert_ok(grn_options_set_text(options, "score", SCORERS[seed % 6], &error));
        grn_problem *problem = nullptr;
        grn_search *search = nullptr;
        assert_ok(grn_options_set_text(options, "method", "ccit", &error));
        assert_ok(grn_infer_problem(dataset, options, &problem, &search, &error));
        check_against_brute_force(problem, FEW);
        grn_search_free(search);
        grn_problem_free(problem);
        grn_options_free(options);
        grn_dataset_free(dataset);
    }
}

static void check_refusal(landscape *land, const char *settings, const char *words)
{
    grn_options *options = make_options(settings);
    grn_problem *problem = make_landscape_problem(land, MOST_GENES, options);
    grn_search *search = nullptr;
    grn_network *network = nullptr;
    assert_ok(grn_search_builtin("exact", options, &search, &error));
    assert_fails(grn_search_run(search, problem, &network, &error), GRN_ERROR_LIMIT, words);
    assert_null(network);
    grn_search_free(search);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void refuses_what_it_cannot_finish(void **state)
{
    landscape land = {.cost = 0.1};
    /* 40 * C(39 * 9, 7) = 4.9e15 */
    check_refusal(&land, "min-lag=1 max-lag=9 max-parents=7", "about 5e+15 sets");
    /* The estimate samples for a fixed time, so a faster machine makes more calls. */
    assert_in_range(land.calls, 1, 100000000);
    check_refusal(&land, "max-lag=0 max-parents=1", "these 40 would need");
    check_refusal(&land, "max-lag=0 max-parents=5", "these 40 would need");
}

static void bounds_bring_a_large_problem_within_reach(void **state)
{
    landscape land = {.cost = 1.5, .has_bound = true};
    grn_options *options = make_options("min-lag=1 max-lag=9 max-parents=7");
    grn_problem *problem = make_landscape_problem(&land, MOST_GENES, options);
    grn_network_free(solve("exact", problem, options));
    assert_in_range(land.calls, 1, MOST_GENES * MOST_GENES * 9 * 20);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void takes_many_genes_if_their_best_parents_close_no_cycle(void **state)
{
    landscape land = {.cost = 0.1};
    grn_options *options = make_options("max-lag=0 max-parents=2");
    grn_problem *problem = make_landscape_problem(&land, MOST_GENES, options);
    grn_network *backward = nullptr;
    assert_ok(grn_network_for_dataset(grn_score_table_dataset(grn_problem_table(problem)),
                                      &backward, &error));
    for (size_t from = 0; from < MOST_GENES; from++)
        for (size_t to = 0; to < from; to++)
            assert_ok(grn_network_add_arc(backward, from, to, 0, 0, 1, 1, &error));
    assert_ok(grn_problem_forbid(problem, backward, &error));
    grn_network *network = solve("exact", problem, options);
    const solution found = solution_of(network);
    assert_legal(problem, &found);
    assert_true(grn_network_arc_count(network) > MOST_GENES);
    grn_network_free(network);
    grn_network_free(backward);
    grn_problem_free(problem);
    grn_options_free(options);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_brute_force_on_rugged_scores),
        cmocka_unit_test(matches_brute_force_under_each_counting_score),
        cmocka_unit_test(refuses_what_it_cannot_finish),
        cmocka_unit_test(bounds_bring_a_large_problem_within_reach),
        cmocka_unit_test(takes_many_genes_if_their_best_parents_close_no_cycle),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
