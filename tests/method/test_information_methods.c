#include "support/methods.h"

#include "core/random.h"
#include "network/network.h"

enum { GENES = 8, SAMPLES = 300 };
enum { A, B, C, D, E, F };

typedef struct planted_arc {
    size_t regulator, target;
    int32_t lag, sign;
} planted_arc;

/* Random bits, in which the target of each arc copies its regulator with a few errors. All
 * regulators first rise at the second sample, and each target first changes one lag later. */
static grn_dataset *plant(const planted_arc *arcs, size_t count)
{
    static double values[GENES][SAMPLES];
    grn_random random = grn_random_stream(1, 0);
    for (size_t gene = 0; gene < GENES; gene++)
        for (size_t t = 0; t < SAMPLES; t++)
            values[gene][t] = (double)(t < 2 ? t : grn_random_below(&random, 2));
    for (const planted_arc *arc = arcs; arc < arcs + count; arc++)
        for (size_t t = 0; t < SAMPLES; t++) {
            const bool cause = t >= (size_t)arc->lag && values[arc->regulator][t - arc->lag] > 0;
            const bool errs = t > 10 && grn_random_uniform(&random) < 0.08;
            values[arc->target][t] = cause ^ errs ^ (arc->sign < 0);
        }
    return make_dataset(values[0], GENES, SAMPLES);
}

static const grn_arc *find_arc(const grn_network *network, size_t regulator, size_t target)
{
    for (const grn_arc *arc = network->arcs; arc < network->arcs + network->arc_count; arc++)
        if (arc->regulator == regulator && arc->target == target)
            return arc;
    return nullptr;
}

/* The planted arcs must be the strongest, and with `are_all` the only ones. */
static void check_recovery(const char *method, const char *settings, const planted_arc *arcs,
                           size_t count, bool are_all)
{
    print_message("%s %s\n", method, settings);
    grn_dataset *dataset = plant(arcs, count);
    grn_network *network = infer_with(dataset, method, settings);
    for (const planted_arc *planted = arcs; planted < arcs + count; planted++) {
        const grn_arc *arc = find_arc(network, planted->regulator, planted->target);
        assert_true(arc != nullptr && arc < network->arcs + count);
        assert_int_equal(arc->lag, planted->lag);
        assert_int_equal(arc->sign, planted->sign);
        assert_int_equal(arc->directed, planted->lag > 0);
    }
    assert_true(!are_all || network->arc_count == count);
    grn_network_free(network);
    grn_dataset_free(dataset);
}

static const planted_arc INSTANT[] = {{A, B, 0, 1}, {B, C, 0, -1}, {D, E, 0, -1}};
static const planted_arc UNIT_LAG[] = {{A, B, 1, 1}, {B, C, 1, -1}, {D, E, 1, -1}};
static const planted_arc LONG_LAGS[] = {{A, B, 2, 1}, {C, D, 3, -1}, {E, F, 6, 1}};

static void undirected_methods_find_a_chain(void **state)
{
    check_recovery("aracne", "", INSTANT, 3, false);
    check_recovery("aracne", "mi-threshold=0.1", INSTANT, 3, true);
    check_recovery("aracne", "mi-threshold=0.1 lag-estimator=fixed lag=0", INSTANT, 3, true);
    check_recovery("clr", "", INSTANT, 3, false);
    check_recovery("mrnet", "", INSTANT, 3, false);
    check_recovery("zhao-cmi", "", INSTANT, 3, true);
}

static void unit_lag_methods_find_a_chain(void **state)
{
    check_recovery("mdl", "gamma=1", UNIT_LAG, 3, true);
    check_recovery("mdl", "", UNIT_LAG, 3, false);
    check_recovery("mdl", "score=mit", UNIT_LAG, 3, true);
    check_recovery("pmdl", "", UNIT_LAG, 3, true);
    check_recovery("pmdl", "code=sequential", UNIT_LAG, 3, true);
    check_recovery("reveal", "", UNIT_LAG, 3, false);
}

static void time_lagged_methods_find_long_lags(void **state)
{
    check_recovery("tl-mdl", "gamma=1", LONG_LAGS, 3, true);
    check_recovery("tl-pmdl", "", LONG_LAGS, 3, true);
    check_recovery("tl-pmdl", "third-lag=own", LONG_LAGS, 3, true);
    check_recovery("zou", "", LONG_LAGS, 3, true);
    check_recovery("td-aracne", "", LONG_LAGS, 2, false);
    check_recovery("td-aracne", "max-lag=6 null-deviations=10", LONG_LAGS, 3, true);
    check_recovery("aracne", "lag-estimator=max-mi max-lag=6", LONG_LAGS, 3, false);
    check_recovery("ccit", "lag-estimator=upregulation alpha=0.9999", LONG_LAGS, 2, true);
}

static void td_aracne_needs_the_regulator_to_change_first(void **state)
{
    grn_dataset *planted = plant(LONG_LAGS, 1);
    double values[GENES][SAMPLES];
    memcpy(values, grn_dataset_values(planted, 0), sizeof values);
    values[A][1] = values[A][2] = 0;
    values[B][1] = 1;
    grn_dataset *dataset = make_dataset(values[0], GENES, SAMPLES);
    grn_network *network = infer_with(dataset, "td-aracne", "");
    assert_null(find_arc(network, A, B));
    grn_network_free(network);
    grn_dataset_free(dataset);
    grn_dataset_free(planted);
}

/* Neither parent alone tells anything about C. */
static void reveal_and_zou_find_the_smallest_joint_cause(void **state)
{
    grn_dataset *noise = plant(nullptr, 0);
    double values[GENES][SAMPLES];
    memcpy(values, grn_dataset_values(noise, 0), sizeof values);
    for (size_t t = 1; t < SAMPLES; t++)
        values[C][t] = values[A][t - 1] != values[B][t - 1];
    values[C][0] = 1; /* so that it first changes along with its parents */
    grn_dataset *dataset = make_dataset(values[0], GENES, SAMPLES);
    for (int is_zou = 0; is_zou < 2; is_zou++) {
        grn_network *network = infer_with(dataset, is_zou ? "zou" : "reveal", "");
        for (size_t gene = 0; gene < GENES; gene++)
            assert_int_equal(find_arc(network, gene, C) != nullptr, gene == A || gene == B);
        grn_network_free(network);
    }
    grn_dataset_free(dataset);
    grn_dataset_free(noise);
}

static void zou_takes_parents_of_one_lag(void **state)
{
    grn_dataset *dataset = make_noisy_dataset(12, 3, 25, 3);
    grn_network *network = infer_with(dataset, "zou", "up-fold=2 down-fold=0.4 ess=10");
    size_t shared_targets = 0;
    for (size_t i = 0; i < network->arc_count; i++)
        for (size_t j = 0; j < i; j++)
            if (network->arcs[i].target == network->arcs[j].target) {
                assert_int_equal(network->arcs[i].lag, network->arcs[j].lag);
                shared_targets++;
            }
    assert_true(shared_targets > 0);
    grn_network_free(network);
    grn_dataset_free(dataset);
}

/* The best score of any allowed set of up to 3 parents. */
static double best_by_brute_force(const grn_problem *problem, grn_score_worker *worker,
                                  size_t target)
{
    grn_parent allowed[16];
    size_t count = 0;
    for (size_t gene = 0; gene < 12; gene++)
        for (size_t lag = 0; lag <= grn_score_table_max_lag(grn_problem_table(problem)); lag++)
            if (grn_problem_prior(problem, target, grn_parent_make(gene, lag)) == 0)
                allowed[count++] = grn_parent_make(gene, lag);
    double best = 0;
    for (unsigned mask = 0; mask < 1U << count; mask++) {
        grn_parent set[16];
        size_t size = 0;
        for (size_t i = 0; i < count; i++)
            if (mask >> i & 1)
                set[size++] = allowed[i];
        double score = 0;
        if (size <= 3)
            assert_ok(grn_score_worker_score(worker, target, set, size, &score, &error));
        best = fmax(best, score);
    }
    return best;
}

static void zou_finds_the_best_sets(void **state)
{
    grn_dataset *dataset = make_noisy_dataset(12, 3, 25, 3);
    grn_options *options = make_method_options("zou", "up-fold=2 down-fold=0.4 ess=10");
    grn_problem *problem = nullptr;
    grn_search *search = nullptr;
    grn_network *network = nullptr;
    grn_score_worker *worker = nullptr;
    assert_ok(grn_infer_problem(dataset, options, &problem, &search, &error));
    assert_ok(grn_search_run(search, problem, &network, &error));
    assert_ok(grn_score_worker_new(grn_problem_table(problem), &worker, &error));
    double total = 0;
    for (size_t target = 0; target < 12; target++)
        total += best_by_brute_force(problem, worker, target);
    assert_near(grn_network_score(network), total, 1e-9);
    grn_score_worker_free(worker);
    grn_network_free(network);
    grn_search_free(search);
    grn_problem_free(problem);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

static void many_regulators_shrink_the_default_parent_limit(void **state)
{
    grn_dataset *dataset = make_regulated_dataset(5000, 1, 8, 2, 1, 1);
    grn_options *options = make_method_options("reveal", "");
    grn_problem *problem = nullptr;
    grn_search *search = nullptr;
    assert_ok(grn_infer_problem(dataset, options, &problem, &search, &error));
    assert_int_equal(grn_problem_max_parents(problem), 1);
    assert_true(has_note(grn_score_table_notes(grn_problem_table(problem)), "so max-parents is 1"));
    grn_problem_free(problem);
    grn_search_free(search);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

static void gene_lists_limit_arcs_and_settle_directions(void **state)
{
    grn_dataset *dataset = plant(INSTANT, 3);
    grn_options *options = make_method_options("aracne", "mi-threshold=0.1");
    grn_network *network = nullptr;
    assert_ok(grn_options_set_names(options, "regulators", (const char *[]){"B", "E"}, 2, &error));
    assert_ok(grn_options_set_names(options, "targets", (const char *[]){"A", "D"}, 2, &error));
    assert_ok(grn_infer(dataset, options, &network, &error));
    assert_int_equal(network->arc_count, 2);
    assert_true(find_arc(network, B, A)->directed && find_arc(network, E, D)->directed);
    grn_network_free(network);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

static void series_too_short_for_a_lag_give_a_note(void **state)
{
    const double values[] = {0, 1, 0, 1, 0, 1, 0, 0, 1};
    grn_dataset *dataset = make_dataset(values, 3, 3);
    const char *const methods[] = {"mdl", "pmdl", "tl-mdl", "tl-pmdl", "zou", "td-aracne"};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        grn_network *network = infer_with(dataset, methods[i], "");
        assert_int_equal(network->arc_count, 0);
        assert_true(has_note(grn_network_notes(network), "pairs have no lag"));
        grn_network_free(network);
    }
    grn_dataset_free(dataset);
}

static void the_threshold_and_curve_can_be_read_back(void **state)
{
    grn_dataset *dataset = plant(UNIT_LAG, 3);
    grn_options *options = make_method_options("mdl", "gamma=1");
    grn_network *network = infer_with(dataset, "mdl", "gamma=1");
    grn_matrix *matrix = nullptr;
    assert_ok(grn_infer_matrix(dataset, options, &matrix, &error));
    assert_near(grn_matrix_threshold(matrix), network->arcs[2].weight, 0);
    assert_true(has_note(grn_network_notes(network), "scores best at a threshold"));
    assert_true(grn_matrix_curve_size(matrix) > 4);
    grn_matrix_free(matrix);
    grn_network_free(network);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

static void options_for_searches_are_refused_or_noted(void **state)
{
    grn_dataset *dataset = plant(INSTANT, 3);
    grn_network *known = infer_with(dataset, "clr", "max-parents=2 dpi-margin=1 lag=0 max-lag=2"),
                *network = nullptr;
    assert_true(has_note(grn_network_notes(known), "'max-parents' has no effect"));
    assert_true(has_note(grn_network_notes(known), "'dpi-margin' has no effect"));
    assert_true(has_note(grn_network_notes(known), "'max-lag' has no effect"));
    assert_false(has_note(grn_network_notes(known), "'lag' has no effect"));
    grn_options *options = make_method_options("mrnet", "lag=1");
    assert_fails(grn_infer(dataset, options, &network, &error), GRN_ERROR_OPTION, "undirected");
    assert_ok(grn_options_set_network(options, "forbidden-arcs", known, &error));
    assert_fails(grn_infer(dataset, options, &network, &error), GRN_ERROR_OPTION, "forbidden-arcs");
    grn_network_free(known);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undirected_methods_find_a_chain),
        cmocka_unit_test(unit_lag_methods_find_a_chain),
        cmocka_unit_test(time_lagged_methods_find_long_lags),
        cmocka_unit_test(td_aracne_needs_the_regulator_to_change_first),
        cmocka_unit_test(reveal_and_zou_find_the_smallest_joint_cause),
        cmocka_unit_test(zou_takes_parents_of_one_lag),
        cmocka_unit_test(zou_finds_the_best_sets),
        cmocka_unit_test(many_regulators_shrink_the_default_parent_limit),
        cmocka_unit_test(gene_lists_limit_arcs_and_settle_directions),
        cmocka_unit_test(series_too_short_for_a_lag_give_a_note),
        cmocka_unit_test(the_threshold_and_curve_can_be_read_back),
        cmocka_unit_test(options_for_searches_are_refused_or_noted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
