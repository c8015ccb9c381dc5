#include "support/searching.h"

#include "core/random.h"
#include "data/parent.h"

static const char *const STRATEGIES[] = {"hill-climb", "evolve", "tabu", "anneal"};
enum { STRATEGY_COUNT = 4 };

static const char *const SETTINGS[] = {
    "restarts=16 max-lag=0 max-parents=3",
    "restarts=16 max-lag=2 max-parents=3 self-arcs=1 arc-cost=0.2",
    "restarts=16 min-lag=1 max-lag=2 max-parents=3",
};

static double value_found(const landscape *land, const char *search, const grn_problem *problem,
                          const grn_options *options)
{
    grn_network *network = solve(search, problem, options);
    const solution found = solution_of(network);
    assert_legal(problem, &found);
    grn_network_free(network);
    return total_value(land, problem, &found);
}

static void each_ends_between_the_plain_climb_and_the_optimum_and_gains(void **state)
{
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        double gap = 0, gains[STRATEGY_COUNT] = {};
        grn_options *options = make_options(SETTINGS[i]);
        for (uint64_t seed = 0; seed < 16; seed++) {
            landscape land = {.seed = 10 * seed,
                              .cost = 0.3,
                              .grain = seed & 1 ? 0.25 : 0,
                              .tolerance = seed & 2 ? 0.2 : 0,
                              .has_bound = seed & 4,
                              .has_holes = seed & 8};
            grn_problem *problem = make_landscape_problem(&land, 8, options);
            const double greedy = value_found(&land, "hill-climb", problem, nullptr);
            const double best = value_found(&land, "exact", problem, nullptr);
            gap += best - greedy;
            for (size_t j = 0; j < STRATEGY_COUNT; j++) {
                const double value = value_found(&land, STRATEGIES[j], problem, options);
                assert_true(value >= greedy - 1e-9 && value <= best + 1e-9);
                gains[j] += value - greedy;
            }
            grn_problem_free(problem);
        }
        for (size_t j = 0; j < STRATEGY_COUNT; j++)
            assert_true(gains[j] > 0.4 * gap);
        grn_options_free(options);
    }
}

static grn_network *solve_with(const char *search, const char *settings, int threads, int seed)
{
    landscape land = {.cost = 0.2, .tolerance = 0.1, .input_count = 1};
    grn_options *options = make_options(settings);
    assert_ok(grn_options_set_integer(options, "threads", threads, &error));
    assert_ok(grn_options_set_integer(options, "seed", seed, &error));
    grn_problem *problem = make_landscape_problem(&land, 20, options);
    grn_network *network = solve(search, problem, options);
    grn_problem_free(problem);
    grn_options_free(options);
    return network;
}

static void the_seed_decides_the_network_and_threads_do_not(void **state)
{
    for (size_t i = 0; i < STRATEGY_COUNT; i++) {
        bool seed_matters = false;
        for (size_t j = 0; j < sizeof SETTINGS / sizeof *SETTINGS; j++) {
            grn_network *alone = solve_with(STRATEGIES[i], SETTINGS[j], 1, 1);
            grn_network *threaded = solve_with(STRATEGIES[i], SETTINGS[j], 3, 1);
            grn_network *reseeded = solve_with(STRATEGIES[i], SETTINGS[j], 1, 2);
            assert_same_network(alone, threaded);
            seed_matters |= grn_network_score(alone) != grn_network_score(reseeded);
            grn_network_free(alone);
            grn_network_free(threaded);
            grn_network_free(reseeded);
        }
        assert_true(seed_matters);
    }
}

enum { GENES = 30, SAMPLES = 600 };

/* Each gene follows a random table of two earlier ones. Climbing turns many such arcs backward. */
static grn_dataset *make_static_network(grn_network **truth)
{
    static double values[GENES][SAMPLES];
    size_t parents[GENES][2];
    grn_random random = grn_random_stream(5, 0);
    for (size_t gene = 0; gene < GENES; gene++) {
        size_t table[9];
        for (size_t i = 0; i < 9; i++)
            table[i] = grn_random_below(&random, 3);
        parents[gene][0] = grn_random_below(&random, gene / 2);
        parents[gene][1] = gene / 2 + grn_random_below(&random, gene - gene / 2);
        for (size_t i = 0; i < SAMPLES; i++)
            values[gene][i] = gene < 2 || grn_random_uniform(&random) < 0.2
                                  ? (double)grn_random_below(&random, 3)
                                  : (double)table[(size_t)(3 * values[parents[gene][0]][i] +
                                                           values[parents[gene][1]][i])];
    }
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(values[0], GENES, SAMPLES, SAMPLES, 1, nullptr, &dataset, &error));
    assert_ok(grn_network_for_dataset(dataset, truth, &error));
    for (size_t i = 4; i < 2 * GENES; i++)
        assert_ok(grn_network_add_arc(*truth, parents[i / 2][i % 2], i / 2, 0, 0, 1, 1, &error));
    return dataset;
}

static void each_closes_the_gap_from_climbing_to_a_true_static_network(void **state)
{
    grn_network *truth = nullptr;
    grn_dataset *dataset = make_static_network(&truth);
    grn_options *options =
        make_options("method=ccit score=bic discretize=none max-lag=0 restarts=32");
    grn_problem *problem = nullptr;
    grn_search *search = nullptr;
    assert_ok(grn_infer_problem(dataset, options, &problem, &search, &error));
    double scores[GENES], true_score = 0;
    assert_ok(grn_score_table_score_network(grn_problem_table(problem), truth, scores, &error));
    for (size_t gene = 0; gene < GENES; gene++)
        true_score += scores[gene];

    grn_options *plain = make_options("sideways=0");
    grn_network *greedy = solve("hill-climb", problem, plain);
    grn_network *sideways = solve("hill-climb", problem, nullptr);
    const double gap = true_score - grn_network_score(greedy);
    assert_true(gap > 100 && grn_network_score(sideways) > grn_network_score(greedy) + 1);
    grn_network_free(sideways);
    grn_options_free(plain);
    for (size_t i = 0; i < STRATEGY_COUNT; i++) {
        grn_network *network = solve(STRATEGIES[i], problem, options);
        assert_true(grn_network_score(network) > true_score - 0.1 * gap);
        grn_network_free(network);
    }
    grn_network_free(greedy);
    grn_network_free(truth);
    grn_search_free(search);
    grn_problem_free(problem);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

/* Every pair gains, the same in both directions, so the climb makes one tree with a root to move.
 */
static grn_status score_tree(void *model, void *scratch, size_t target, const grn_parent *parents,
                             size_t count, double *score, grn_error **error)
{
    const size_t source = count > 0 ? grn_source_of(parents[0]) : 0;
    *score = count > 0 ? 1 + (double)(grn_mix(source * target + source + target) % 1024) : 0;
    return GRN_OK;
}

static void moving_the_root_of_a_large_tree_does_not_cost_genes_squared(void **state)
{
    enum { MANY = 600 };
    const grn_scorer_vtable vtable = {.struct_size = sizeof vtable, .score = score_tree};
    grn_dataset *dataset = make_regulated_dataset(MANY, 1, 40, 3, 1, 1);
    grn_options *options = make_options("max-lag=0 max-parents=1");
    grn_scorer *scorer = nullptr;
    grn_score_table *table = nullptr;
    grn_problem *problem = nullptr;
    assert_ok(grn_scorer_new(&vtable, nullptr, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, dataset, options, &table, &error));
    assert_ok(grn_problem_new(table, options, &problem, &error));
    grn_network *network = solve("hill-climb", problem, nullptr);
    assert_int_equal(grn_network_arc_count(network), grn_problem_target_count(problem) - 1);
    uint64_t hits = 0;
    grn_score_table_statistics(table, nullptr, nullptr, &hits, nullptr);
    assert_in_range(hits, 1, MANY * MANY / 2);
    grn_network_free(network);
    grn_problem_free(problem);
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ends_between_the_plain_climb_and_the_optimum_and_gains),
        cmocka_unit_test(moving_the_root_of_a_large_tree_does_not_cost_genes_squared),
        cmocka_unit_test(the_seed_decides_the_network_and_threads_do_not),
        cmocka_unit_test(each_closes_the_gap_from_climbing_to_a_true_static_network),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
