/* The bootstrap and permutations. */
#include "network/network.h"
#include "support/experiment.h"
#include "support/fixtures.h"

static grn_network *infer(const grn_dataset *dataset, const char *settings)
{
    grn_options *options = make_options(settings);
    grn_network *network = nullptr;
    assert_ok(grn_infer(dataset, options, &network, &error));
    grn_options_free(options);
    return network;
}

/* Each arc is five characters and a space: regulator, '>' or '-' (undirected), target, lag, sign.
 */
static grn_network *parse_network(const char *const *genes, const char *arcs)
{
    grn_network *network = nullptr;
    assert_ok(grn_network_new(genes, 4, &network, &error));
    for (const char *arc = arcs; *arc != '\0'; arc += 6)
        assert_ok(grn_network_add_arc(network, grn_network_find_gene(network, (char[]){arc[0], 0}),
                                      grn_network_find_gene(network, (char[]){arc[2], 0}),
                                      arc[3] - '0', arc[4] == '+' ? 1 : -1, 1, arc[1] == '>',
                                      &error));
    return network;
}

static void merging_counts_pairs_and_elects_lags(void **state)
{
    const char *const genes[] = {"A", "B", "C", "D"}, *const backward[] = {"D", "C", "B", "A"};
    grn_network *draws[] = {
        parse_network(backward, "A>B1+ A>B0- C-D0+ B>A1+ A>C0+ "),
        parse_network(genes, "A>B2- D-C0+ B>A1+ A>C0+ "),
        parse_network(genes, "A>B1+ D-C0+ C>A0+ "),
        parse_network(genes, "A>B1+ A>D1+ C>A0+ "),
    };
    grn_network *expected = parse_network(genes, "A>B1+ C-D0+ A-C0+ B>A1+ "), *merged = nullptr;
    const double support[] = {1, 0.75, 0.5, 0.5};
    for (size_t i = 0; i < 4; i++)
        expected->arcs[i].weight = support[i];
    assert_ok(grn_bootstrap_merge((const grn_network *const *)draws, 4, nullptr, &merged, &error));
    assert_same_network(merged, expected);
    for (size_t i = 0; i < 4; i++)
        grn_network_free(draws[i]);
    grn_network_free(expected);
    grn_network_free(merged);
}

static void threads_and_clusters_give_the_same_bootstrap(void **state)
{
    enum { DRAWS = 8 };
    experiment trial = make_experiment(15, true, 1);
    grn_network *one = infer(trial.dataset, "method=ccit bootstrap=8");
    grn_network *four = infer(trial.dataset, "method=ccit bootstrap=8 threads=4");
    grn_network *draws[DRAWS], *merged = nullptr;
    grn_options *options = make_options("method=ccit");
    for (size_t i = 0; i < DRAWS; i++)
        assert_ok(grn_bootstrap_draw(trial.dataset, DRAWS - 1 - i, options, &draws[i], &error));
    assert_ok(
        grn_bootstrap_merge((const grn_network *const *)draws, DRAWS, options, &merged, &error));
    assert_true(one->arc_count > 0);
    assert_same_network(one, four);
    assert_same_network(one, merged);
    assert_near(one->time_step, 1, 0);
    for (size_t i = 0; i < DRAWS; i++)
        grn_network_free(draws[i]);
    grn_network_free(one);
    grn_network_free(four);
    grn_network_free(merged);
    grn_options_free(options);
    free_experiment(&trial);
}

/* Also frees the network. */
static double measure(grn_network *network, const grn_network *truth, const char *figure)
{
    grn_report *report = nullptr;
    assert_ok(grn_network_evaluate(network, truth, nullptr, &report, &error));
    const double value = grn_report_numbers(report, figure)[0];
    grn_report_free(report);
    grn_network_free(network);
    return value;
}

static void the_bootstrap_sheds_false_arcs(void **state)
{
    experiment trial = make_experiment(30, true, 2);
    const double plain = measure(infer(trial.dataset, "method=ccit"), trial.truth, "precision");
    const double supported =
        measure(infer(trial.dataset, "method=ccit bootstrap=20"), trial.truth, "precision");
    assert_true(supported > 2 * plain);
    free_experiment(&trial);
}

static void permutations_predict_the_arcs_of_unconnected_genes(void **state)
{
    experiment trial = make_experiment(40, false, 3);
    grn_network *plain = infer(trial.dataset, "method=ccit max-lag=1");
    grn_network *network = infer(trial.dataset, "method=ccit max-lag=1 permutations=6 threads=2");
    assert_same_network(network, plain);
    assert_true(isnan(grn_network_arcs_by_chance(plain)));
    assert_near(grn_network_arcs_by_chance(network) / network->arc_count, 1, 0.2);
    assert_true(has_note(grn_network_notes(network), "no cutoff"));

    double total = 0;
    grn_options *options = make_options("method=ccit max-lag=1");
    for (size_t i = 0; i < 6; i++) {
        grn_network *draw = nullptr;
        assert_ok(grn_permutation_draw(trial.dataset, i, options, &draw, &error));
        total += (double)draw->arc_count;
        grn_network_free(draw);
    }
    assert_near(grn_network_arcs_by_chance(network), total / 6, 0);
    grn_options_free(options);
    grn_network_free(plain);
    grn_network_free(network);
    free_experiment(&trial);
}

static void permutations_vouch_for_real_arcs(void **state)
{
    grn_dataset *dataset = make_regulated_dataset(20, 3, 100, 3, 1, 4);
    grn_network *network = infer(dataset, "method=ccit score=bic permutations=10 permute=shuffle");
    assert_true(network->arc_count >= 10);
    assert_true(grn_network_arcs_by_chance(network) < 1);
    assert_false(has_note(grn_network_notes(network), "no cutoff"));
    grn_network_free(network);
    grn_dataset_free(dataset);
}

static int32_t cancel_the_bootstrap(void *user_data, const char *stage, double done)
{
    return strcmp(stage, "bootstrap") == 0;
}

static void a_cancel_stops_all_draws(void **state)
{
    experiment trial = make_experiment(15, true, 1);
    grn_options *options = make_options("method=ccit bootstrap=100000 threads=3");
    grn_options_set_progress(options, cancel_the_bootstrap, nullptr);
    grn_network *network = nullptr;
    assert_fails(grn_infer(trial.dataset, options, &network, &error), GRN_ERROR_CANCELLED, "");
    assert_null(network);
    grn_options_free(options);
    free_experiment(&trial);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_counts_pairs_and_elects_lags),
        cmocka_unit_test(threads_and_clusters_give_the_same_bootstrap),
        cmocka_unit_test(the_bootstrap_sheds_false_arcs),
        cmocka_unit_test(permutations_predict_the_arcs_of_unconnected_genes),
        cmocka_unit_test(permutations_vouch_for_real_arcs),
        cmocka_unit_test(a_cancel_stops_all_draws),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
