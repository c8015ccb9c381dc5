/* The default method, as users meet it: on clean, disturbed, discrete and thin data. */
#include "core/random.h"
#include "data/dataset.h"
#include "network/network.h"
#include "prepare/layout.h"
#include "support/experiment.h"
#include "support/methods.h"

enum { GENES = 50 };

static bool notes_say(const grn_dataset *data, const char *settings, const char *words)
{
    grn_network *network = infer_with(data, "auto", settings);
    const bool found = has_note(grn_network_notes(network), words);
    grn_network_free(network);
    return found;
}

static double weight_of(const grn_network *network, size_t regulator, size_t target)
{
    for (size_t i = 0; i < network->arc_count; i++)
        if (network->arcs[i].regulator == regulator && network->arcs[i].target == target)
            return network->arcs[i].weight;
    return 0;
}

static void test_disturbances_make_no_arcs_and_are_named(void **state)
{
    static const char *const NOTES[DISTURBANCE_COUNT] = {
        [UNDISTURBED] = "the network is empty",
        [LABELLED_REPLICATES] = "averages them into 1",
        [UNLABELLED_REPLICATES] = "averages them into 1",
        [IMPULSES] = "smooth responses",
        [SINUSOIDS] = "smooth responses",
        [OUTLYING_SAMPLE] = "left out 1 outlying sample",
        [ARRAY_OFFSETS] = "1 such hidden factor",
        [NEAR_DUPLICATES] = "cannot be told apart",
        [BATCH_OFFSETS] = "as with batches",
    };
    experiment trial = make_experiment(GENES, false, 1);
    for (disturbance kind = 0; kind < DISTURBANCE_COUNT; kind++) {
        print_message("%s\n", disturbance_name(kind));
        grn_dataset *data = disturb(trial.dataset, kind, 1);
        grn_network *network = infer_with(data, "auto", "");
        assert_in_range(network->arc_count, 0, 1);
        assert_true(NOTES[kind] == nullptr || has_note(&network->notes, NOTES[kind]));
        grn_network_free(network);
        grn_dataset_free(data);
    }
    free_experiment(&trial);
}

static void test_planted_arcs_survive_disturbances(void **state)
{
    const disturbance kinds[] = {UNDISTURBED, OUTLYING_SAMPLE, ARRAY_OFFSETS, BATCH_OFFSETS};
    experiment trial = make_experiment(GENES, true, 2);
    for (size_t i = 0; i < 4; i++) {
        grn_dataset *data = disturb(trial.dataset, kinds[i], 2);
        assert_true(measure_aupr(data, trial.truth, nullptr) > (i == 0 ? 0.85 : 0.7));
        grn_dataset_free(data);
    }
    free_experiment(&trial);
}

static void test_noise_and_random_walks_make_no_arcs(void **state)
{
    experiment trial = make_experiment(100, false, 3);
    grn_random random = {3};
    for (size_t memory = 0; memory <= 1; memory++) {
        double *values = trial.dataset->values;
        for (size_t i = 0; i < 100 * trial.dataset->sample_count; i++)
            values[i] =
                grn_random_normal(&random) + (i % 21 > 0 ? (double)memory * values[i - 1] : 0);
        assert_in_range(count_called_arcs(trial.dataset, nullptr), 0, 1);
    }
    free_experiment(&trial);
}

/* It moves most genes together, as a hidden factor would, but it moves first. */
static void test_a_master_regulator_is_no_hidden_factor(void **state)
{
    enum { COUNT = 20, LENGTH = 60 };
    double values[COUNT][LENGTH];
    grn_random random = {4};
    for (size_t gene = 0; gene < COUNT; gene++)
        for (size_t t = 0; t < LENGTH; t++)
            values[gene][t] =
                grn_random_normal(&random) + (gene > 0 && t > 0 ? 1.5 * values[0][t - 1] : 0);
    grn_dataset *data = nullptr;
    assert_ok(grn_dataset_new(&values[0][0], COUNT, LENGTH, LENGTH, 1, nullptr, &data, &error));
    grn_network *network = infer_with(data, "auto", "");
    for (size_t gene = 1; gene < COUNT; gene++)
        assert_true(weight_of(network, 0, gene) > 0.5);
    grn_network_free(network);
    grn_dataset_free(data);
}

static void test_the_common_design_is_called_thin(void **state)
{
    experiment trial = make_common_design(100, 20, false, 1);
    assert_true(notes_say(trial.dataset, "", "too thin"));
    assert_in_range(count_called_arcs(trial.dataset, nullptr), 0, 3);
    free_experiment(&trial);
}

static void test_discrete_parents_that_act_only_together_are_found(void **state)
{
    enum { COUNT = 12, LENGTH = 80 };
    double values[COUNT][LENGTH];
    grn_random random = {5};
    for (size_t gene = 0; gene < COUNT; gene++)
        for (size_t t = 0; t < LENGTH; t++)
            values[gene][t] = gene == 9 && t > 1 ? values[2][t - 1] != values[5][t - 2]
                                                 : (double)grn_random_below(&random, 2);
    grn_dataset *data = make_dataset(&values[0][0], COUNT, LENGTH);
    grn_network *network = infer_with(data, "auto", "min-lag=1");
    assert_true(has_note(&network->notes, "discrete, so the score is bdeu"));
    assert_int_equal(network->arc_count, 2);
    assert_true(weight_of(network, 2, 9) > 0.95 && weight_of(network, 5, 9) > 0.95);
    grn_network_free(network);
    grn_dataset_free(data);
}

static void test_a_symmetric_pair_is_one_undirected_arc(void **state)
{
    enum { COUNT = 6, LENGTH = 100 };
    double values[COUNT][LENGTH];
    grn_random random = {6};
    for (size_t gene = 0; gene < COUNT; gene++)
        for (size_t t = 0; t < LENGTH; t++)
            values[gene][t] = grn_random_normal(&random) - (gene == 1 ? values[0][t] : 0);
    grn_dataset *data = make_dataset(&values[0][0], COUNT, LENGTH);
    grn_network *network = infer_with(data, "auto", "max-lag=0");
    assert_true(has_note(&network->notes, "so the score is gaussian"));
    assert_int_equal(network->arc_count, 1);
    const grn_arc *arc = network->arcs;
    assert_true(arc->regulator + arc->target == 1 && !arc->directed && arc->sign == -1);
    grn_network_free(network);
    grn_dataset_free(data);
}

static void test_top_is_the_start_of_all(void **state)
{
    grn_dataset *data = make_noisy_dataset(8, 2, 30, 7);
    const char *const methods[] = {"auto", "ccit"};
    for (size_t i = 0; i < 2; i++) {
        grn_network *all = infer_with(data, methods[i], "all=1");
        grn_network *top = infer_with(data, methods[i], "top=3");
        assert_true(i > 0 || all->arc_count == 8 * 7);
        for (size_t arc = 0; arc < all->arc_count; arc++)
            assert_true(weight_of(all, all->arcs[arc].regulator, all->arcs[arc].target) ==
                        all->arcs[arc].weight);
        all->arc_count = 3;
        assert_same_network(all, top);
        grn_network_free(all);
        grn_network_free(top);
    }
    grn_dataset_free(data);
}

static void test_a_late_stimulus_is_found(void **state)
{
    grn_options *design = make_options("gene-count=30 perturb-from=400 perturb-until=750");
    grn_dataset *data = nullptr;
    assert_ok(grn_simulate(design, &data, nullptr, nullptr, &error));
    assert_true(notes_say(data, "", "from 400 to 750 time units"));
    grn_dataset_free(data);
    grn_options_free(design);
}

static void test_a_stimulus_that_stays_is_found(void **state)
{
    grn_options *design = make_options("gene-count=30 perturb-until=1000");
    grn_dataset *data = nullptr;
    assert_ok(grn_simulate(design, &data, nullptr, nullptr, &error));
    assert_true(notes_say(data, "rounds=1", "from 0 to 1000 time units"));
    grn_dataset_free(data);
    grn_options_free(design);
}

/* A ring of genes in whole steps, which the model's smooth time fits well but not exactly. */
static void test_a_very_long_series_gives_just_the_true_arcs(void **state)
{
    enum { RING = 5, LENGTH = 30000 };
    static double values[LENGTH][RING];
    grn_random random = {7};
    for (size_t step = 1; step < LENGTH; step++)
        for (size_t gene = 0; gene < RING; gene++)
            values[step][gene] = 0.5 * values[step - 1][gene] +
                                 0.45 * values[step - 1][(gene + 1) % RING] +
                                 grn_random_normal(&random);
    grn_dataset *data = nullptr;
    assert_ok(grn_dataset_new(values[0], RING, LENGTH, 1, RING, nullptr, &data, &error));
    grn_network *network = infer_with(data, "auto", "rounds=6 stimulus-length=0");
    assert_int_equal(network->arc_count, RING);
    for (size_t gene = 0; gene < RING; gene++)
        assert_true(weight_of(network, (gene + 1) % RING, gene) > 0.99);
    grn_network_free(network);
    grn_dataset_free(data);
}

/* The series share a trajectory. With a jump, each leaves it for a level of its own in one step. */
static void test_series_that_jump_apart_are_no_replicates(void **state)
{
    for (size_t jump = 0; jump <= 1; jump++) {
        experiment trial = make_experiment(GENES, false, 5);
        grn_dataset *data = disturb(trial.dataset, UNLABELLED_REPLICATES, 5);
        grn_random random = {5};
        double level = 0;
        for (size_t i = 0; i < GENES * data->sample_count; i++) {
            level = i % 21 == 0 ? (double)jump * grn_random_normal(&random) : level;
            data->values[i] += i % 21 > 0 ? level : 0;
        }
        assert_int_equal(notes_say(data, "rounds=1", "averages them"), jump == 0);
        grn_dataset_free(data);
        free_experiment(&trial);
    }
}

/* All series but one start three samples late, on the same clock. */
static void test_series_that_start_late_share_the_stimulus(void **state)
{
    grn_options *design = make_options("gene-count=30");
    grn_dataset *whole = nullptr, *data = nullptr;
    assert_ok(grn_simulate(design, &whole, nullptr, nullptr, &error));
    grn_layout layout = {};
    const size_t *starts = whole->series_starts;
    for (size_t series = 0; series < whole->series_count; series++) {
        assert_ok(grn_layout_start_series(&layout, series, GRN_SERIES_TIME_COURSE, &error));
        assert_ok(grn_layout_add_samples(&layout, whole, starts[series] + (series > 0 ? 3 : 0),
                                         starts[series + 1], &error));
    }
    assert_ok(grn_layout_apply(&layout, whole, &data, &error));
    assert_true(notes_say(data, "rounds=1", "to 500 time units"));
    grn_layout_clear(&layout);
    grn_dataset_free(data);
    grn_dataset_free(whole);
    grn_options_free(design);
}

static void test_knockouts_improve_the_ranking(void **state)
{
    grn_options *design = make_options("gene-count=30 series-count=3"), *options = make_options("");
    grn_dataset *data = nullptr, *knockouts = nullptr;
    grn_network *truth = nullptr, *network = nullptr;
    assert_ok(grn_simulate(design, &data, &truth, &knockouts, &error));
    const double without = measure_aupr(data, truth, options);
    assert_ok(grn_options_set_dataset(options, "knockouts", knockouts, &error));
    assert_true(measure_aupr(data, truth, options) > without + 0.1);

    assert_ok(grn_options_set_dataset(options, "knockouts", data, &error));
    assert_fails(grn_infer(data, options, &network, &error), GRN_ERROR_DATA, "knocked out");
    grn_network_free(truth);
    grn_dataset_free(knockouts);
    grn_dataset_free(data);
    grn_options_free(options);
    grn_options_free(design);
}

static void test_units_and_tiny_series_do_no_harm(void **state)
{
    grn_dataset *data = make_noisy_dataset(14, 2, 20, 8);
    grn_network *before = infer_with(data, "auto", "");
    for (size_t i = 0; i < data->sample_count; i++)
        grn_gene_values(data, 3)[i] *= 1e6;
    grn_network *after = infer_with(data, "auto", "");
    assert_int_equal(before->arc_count, after->arc_count);
    for (const grn_arc *arc = before->arcs; arc < before->arcs + before->arc_count; arc++)
        assert_near(weight_of(after, arc->regulator, arc->target), arc->weight, 1e-3);

    size_t lengths[40];
    for (size_t length = 2; length <= 5; length++) {
        size_t count = 0;
        for (size_t left = 40; left > 0; left -= lengths[count++])
            lengths[count] = count % 2 == 0 && left >= length ? length : 1;
        assert_ok(grn_dataset_set_series(data, lengths, count, &error));
        assert_true(notes_say(data, "all=1", "the score is kinetic"));
    }
    grn_network_free(before);
    grn_network_free(after);
    grn_dataset_free(data);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_disturbances_make_no_arcs_and_are_named),
        cmocka_unit_test(test_planted_arcs_survive_disturbances),
        cmocka_unit_test(test_noise_and_random_walks_make_no_arcs),
        cmocka_unit_test(test_a_master_regulator_is_no_hidden_factor),
        cmocka_unit_test(test_the_common_design_is_called_thin),
        cmocka_unit_test(test_discrete_parents_that_act_only_together_are_found),
        cmocka_unit_test(test_a_symmetric_pair_is_one_undirected_arc),
        cmocka_unit_test(test_top_is_the_start_of_all),
        cmocka_unit_test(test_a_late_stimulus_is_found),
        cmocka_unit_test(test_a_stimulus_that_stays_is_found),
        cmocka_unit_test(test_a_very_long_series_gives_just_the_true_arcs),
        cmocka_unit_test(test_series_that_jump_apart_are_no_replicates),
        cmocka_unit_test(test_series_that_start_late_share_the_stimulus),
        cmocka_unit_test(test_knockouts_improve_the_ranking),
        cmocka_unit_test(test_units_and_tiny_series_do_no_harm),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
