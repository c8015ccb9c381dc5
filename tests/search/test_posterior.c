/* The posterior search against enumeration, and its rounds spread over several handles. */
#include "core/random.h"
#include "network/network.h"
#include "search/posterior/chain.h"
#include "support/methods.h"

enum { VARIANTS = 3, INPUTS = 2, MOST_REGULATORS = 24 };

/* A host's scorer with variants and inputs. Every set's score is a hash, so nothing factorises. */
static grn_status rugged_variants(void *model, void *scratch, size_t target,
                                  const grn_parent *parents, size_t count, double *scores,
                                  grn_error **error)
{
    grn_random random = {target};
    double main_effects = 0;
    for (size_t i = 0; i < count; i++) {
        random = grn_random_stream(random.state, parents[i]);
        grn_random own = grn_random_stream(target, parents[i]);
        main_effects += 4 * grn_random_normal(&own) - 1;
    }
    for (size_t variant = 0; variant < VARIANTS; variant++)
        scores[variant] = main_effects + 2 * grn_random_normal(&random);
    return GRN_OK;
}

static grn_status rugged_score(void *model, void *scratch, size_t target, const grn_parent *parents,
                               size_t count, double *score, grn_error **error)
{
    double scores[VARIANTS];
    rugged_variants(model, scratch, target, parents, count, scores, error);
    *score = 2 * log((exp(scores[0] / 2) + exp(scores[1] / 2) + exp(scores[2] / 2)) / VARIANTS);
    return GRN_OK;
}

static double half(void *model)
{
    return 0.5;
}

static size_t input_count(void *model)
{
    return INPUTS;
}

static size_t variant_count(void *model)
{
    return VARIANTS;
}

static double input_log_odds(void *model, size_t input)
{
    return input == 0 ? -1 : 0.5;
}

static grn_problem *make_rugged_problem(size_t genes, uint64_t flags, const grn_options *options)
{
    const grn_scorer_vtable vtable = {sizeof vtable,
                                      flags,
                                      .score = rugged_score,
                                      .log_probability_factor = half,
                                      .input_count = input_count,
                                      .input_log_odds = input_log_odds,
                                      .variant_count = variant_count,
                                      .score_variants = rugged_variants};
    grn_dataset *values = make_regulated_dataset(genes, 1, 40, 2, 1, 5), *data = nullptr;
    grn_discretizer *discretizer = nullptr;
    grn_scorer *scorer = nullptr;
    grn_score_table *table = nullptr;
    grn_problem *problem = nullptr;
    assert_ok(grn_discretizer_builtin("none", nullptr, &discretizer, &error));
    assert_ok(grn_discretizer_apply(discretizer, values, nullptr, &data, &error));
    assert_ok(grn_scorer_new(&vtable, nullptr, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, data, options, &table, &error));
    assert_ok(grn_problem_new(table, options, &problem, &error));
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_discretizer_free(discretizer);
    grn_dataset_free(data);
    grn_dataset_free(values);
    return problem;
}

/* The sum over all sets, under the first round's priors: 2 parents expected, and equal lags. */
typedef struct enumeration {
    size_t genes, target, most;
    grn_parent set[8];
    double total, sums[MOST_REGULATORS];
} enumeration;

// NOLINTNEXTLINE(misc-no-recursion): one level per source
static void enumerate(enumeration *all, size_t source, size_t count, size_t genes_taken,
                      double prior)
{
    if (source == all->genes + INPUTS) {
        double score = 0;
        rugged_score(nullptr, nullptr, all->target, all->set, count, &score, nullptr);
        all->total += prior * exp(score / 2);
        for (size_t i = 0; i < genes_taken; i++)
            all->sums[grn_parent_source(all->set[i])] += prior * exp(score / 2);
        return;
    }
    enumerate(all, source + 1, count, genes_taken, prior);
    if (source >= all->genes) {
        all->set[count] = grn_parent_make(source, 0);
        enumerate(all, source + 1, count + 1, genes_taken,
                  prior * exp(input_log_odds(nullptr, source - all->genes)));
    }
    const double density = fmin(2 / (double)all->genes, 0.3);
    for (size_t lag = 1;
         lag <= 2 && source < all->genes && source != all->target && count < all->most; lag++) {
        all->set[count] = grn_parent_make(source, lag);
        enumerate(all, source + 1, count + 1, count + 1, prior * density / (1 - density) / 2);
    }
}

static grn_network *run_whole(const grn_problem *problem, const grn_options *options)
{
    grn_search *search = nullptr;
    grn_network *network = nullptr;
    assert_ok(grn_search_builtin("posterior", options, &search, &error));
    assert_ok(grn_search_run(search, problem, &network, &error));
    grn_search_free(search);
    return network;
}

/* The mean over seeds of the first target's probabilities is within `tolerance` of the sum. */
static void check_against_enumeration(size_t genes, uint64_t flags, size_t seeds, size_t sweeps,
                                      double tolerance)
{
    enumeration all = {genes, 0, 3, .total = 0};
    enumerate(&all, 0, 0, 0, 1);
    double means[MOST_REGULATORS] = {};
    for (size_t seed = 0; seed < seeds; seed++) {
        grn_options *options = make_options("min-lag=1 max-lag=2 max-parents=3 rounds=1 all=1");
        assert_ok(grn_options_set_integer(options, "seed", seed, &error));
        assert_ok(grn_options_set_integer(options, "sweeps", sweeps, &error));
        assert_ok(grn_options_set_names(options, "targets", (const char *[]){"G1"}, 1, &error));
        grn_problem *problem = make_rugged_problem(genes, flags, options);
        grn_network *network = run_whole(problem, options);
        for (size_t i = 0; i < network->arc_count; i++)
            means[network->arcs[i].regulator] += network->arcs[i].weight / (double)seeds;
        grn_network_free(network);
        grn_problem_free(problem);
        grn_options_free(options);
    }
    for (size_t gene = 0; gene < genes; gene++)
        assert_near(means[gene], all.sums[gene] / all.total, tolerance);
}

static void test_probabilities_match_enumeration(void **state)
{
    check_against_enumeration(8, 0, 1, 20000, 0.01);
}

static void test_a_shortlist_keeps_them_near(void **state)
{
    check_against_enumeration(MOST_REGULATORS, 0, 60, 100, 0.04);
}

/* Runs only the move on pairs, and counts the states that it leaves. */
static void test_pair_moves_match_enumeration(void **state)
{
    enum { GENES = 5, DRAWS = 30000 };
    enumeration all = {GENES, 0, 2, .total = 0};
    enumerate(&all, 0, 0, 0, 1);
    grn_options *options = make_options("min-lag=1 max-lag=2 max-parents=2");
    grn_problem *problem = make_rugged_problem(GENES, GRN_NEEDS_LEVELS, options);
    grn_posterior *posterior = nullptr;
    assert_ok(grn_posterior_new(problem, options, &posterior, &error));

    uint32_t ranks[] = {0, 1, 2, 3, 4},
             slots[] = {GRN_EMPTY_SLOT, GRN_EMPTY_SLOT, GRN_EMPTY_SLOT, GRN_EMPTY_SLOT};
    double log_odds[16] = {}, room[5][16] = {{0}}, counts[GENES] = {};
    grn_parent set[4];
    float weights[16];
    grn_posterior_log_odds(posterior, 0, log_odds, room[0]);
    grn_roster roster = {
        GENES, problem->candidate_count, ranks, ranks, problem->candidates, log_odds, nullptr};
    grn_chain chain = {posterior,
                       &grn_weights_scalar,
                       .slot_count = 4,
                       .slots = slots,
                       .set = set,
                       .variants = room[1],
                       .scores = room[2],
                       .variant_scores = room[3],
                       .empty_scores = room[4],
                       .weights = weights};
    assert_ok(grn_score_worker_new(problem->table, &chain.worker, &error));
    for (size_t draw = 0; draw < DRAWS; draw++) {
        assert_ok(grn_chain_draw_variant(&chain, &error));
        assert_ok(grn_chain_draw_pair(&chain, &roster, 0.6, &error));
        for (size_t slot = 0; slot < 4; slot++)
            counts[slots[slot] % GENES] += slots[slot] < 2 * GENES;
    }
    for (size_t gene = 0; gene < GENES; gene++)
        assert_near(counts[gene] / DRAWS, all.sums[gene] / all.total, 0.025);
    grn_score_worker_free(chain.worker);
    grn_posterior_free(posterior);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void transfer(const grn_posterior *from, grn_posterior *to, size_t first, size_t count)
{
    const size_t size = grn_posterior_share_size(from, count);
    char *bytes = malloc(size);
    assert_ok(grn_posterior_save(from, first, count, bytes, &error));
    assert_ok(grn_posterior_load(to, bytes, size, &error));
    free(bytes);
}

static void test_shares_give_the_same_network(void **state)
{
    enum { GENES = 21 };
    grn_options *options = make_options("all=1 rounds=6 max-lag=1");
    grn_problem *problem = make_rugged_problem(GENES, 0, options);
    grn_posterior *whole = nullptr;
    assert_ok(grn_posterior_new(problem, options, &whole, &error));
    while (grn_posterior_rounds_left(whole) > 0) {
        for (size_t end = GENES; end > 0; end -= 7) {
            assert_fails(grn_posterior_merge(whole, &error), GRN_ERROR_ARGUMENT,
                         "has not been sampled");
            grn_posterior *fresh = nullptr;
            assert_ok(grn_posterior_new(problem, options, &fresh, &error));
            transfer(whole, fresh, end - 7, 7);
            assert_ok(grn_posterior_sample(fresh, end - 7, 7, &error));
            transfer(fresh, whole, end - 7, 7);
            grn_posterior_free(fresh);
        }
        assert_ok(grn_posterior_merge(whole, &error));
    }
    grn_network *shared = nullptr, *alone = run_whole(problem, options);
    assert_ok(grn_posterior_network(whole, &shared, &error));
    assert_true(shared->arc_count > GENES);
    assert_same_network(shared, alone);
    grn_network_free(shared);
    grn_network_free(alone);
    grn_posterior_free(whole);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void test_wrong_shares_are_refused(void **state)
{
    grn_options *options = make_options("max-lag=1 sweeps=1"), *others = make_options("sweeps=2");
    grn_problem *problem = make_rugged_problem(4, 0, options);
    grn_posterior *posterior = nullptr, *other = nullptr;
    assert_ok(grn_posterior_new(problem, options, &posterior, &error));
    assert_ok(grn_posterior_new(problem, others, &other, &error));
    assert_ok(grn_posterior_sample(posterior, 0, 4, &error));
    char bytes[4096];
    const size_t size = grn_posterior_share_size(posterior, 4);
    assert_ok(grn_posterior_save(posterior, 0, 4, bytes, &error));
    assert_fails(grn_posterior_load(other, bytes, size, &error), GRN_ERROR_DATA, "other options");
    assert_fails(grn_posterior_load(posterior, bytes, 7, &error), GRN_ERROR_DATA, "damaged");
    assert_ok(grn_posterior_merge(posterior, &error));
    assert_fails(grn_posterior_load(posterior, bytes, size, &error), GRN_ERROR_DATA, "in round 1");
    bytes[size / 2] ^= 1;
    assert_fails(grn_posterior_load(posterior, bytes, size, &error), GRN_ERROR_DATA, "damaged");
    grn_posterior_free(other);
    grn_posterior_free(posterior);
    grn_problem_free(problem);
    grn_options_free(others);
    grn_options_free(options);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_probabilities_match_enumeration),
        cmocka_unit_test(test_a_shortlist_keeps_them_near),
        cmocka_unit_test(test_pair_moves_match_enumeration),
        cmocka_unit_test(test_shares_give_the_same_network),
        cmocka_unit_test(test_wrong_shares_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
