/* The default method on one seed of the disturbed experiments of tests/bench/disturbed.c. */
#include "support/experiment.h"
#include "support/fixtures.h"

enum { GENES = 100, MOST_FALSE_ARCS = 3 };

static void no_disturbance_passes_for_regulation(void **state)
{
    for (disturbance kind = UNDISTURBED; kind < DISTURBANCE_COUNT; kind++) {
        experiment trial = make_experiment(GENES, false, 11);
        grn_dataset *dataset = disturb(trial.dataset, kind, 11);
        const size_t arcs = count_called_arcs(dataset, nullptr);
        print_message("%s: %zu arcs\n", disturbance_name(kind), arcs);
        assert_in_range(arcs, 0, MOST_FALSE_ARCS);
        grn_dataset_free(dataset);
        free_experiment(&trial);
    }
}

static void planted_arcs_outlast_technical_faults(void **state)
{
    const disturbance kinds[] = {OUTLYING_SAMPLE, ARRAY_OFFSETS, UNEQUAL_DEPTH, BATCH_OFFSETS};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        experiment trial = make_experiment(GENES, true, 12);
        grn_dataset *dataset = disturb(trial.dataset, kinds[i], 12);
        const double undisturbed = measure_aupr(trial.dataset, trial.truth, nullptr);
        const double disturbed = measure_aupr(dataset, trial.truth, nullptr);
        print_message("%s: AUPR %.2f of %.2f\n", disturbance_name(kinds[i]), disturbed,
                      undisturbed);
        assert_true(undisturbed > 0.6);
        assert_true(disturbed > (kinds[i] == BATCH_OFFSETS ? 0.6 : 0.75) * undisturbed);
        grn_dataset_free(dataset);
        free_experiment(&trial);
    }
}

static void the_common_design_is_called_too_thin(void **state)
{
    experiment trial = make_common_design(GENES, 15, false, 13);
    grn_options *options = make_options("");
    grn_network *network = nullptr;
    list_regulators(&trial, 15, options);
    assert_ok(grn_infer(trial.dataset, options, &network, &error));
    assert_in_range(grn_network_arc_count(network), 0, MOST_FALSE_ARCS);
    assert_true(has_note(grn_network_notes(network), "too thin"));
    grn_network_free(network);
    grn_options_free(options);
    free_experiment(&trial);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_disturbance_passes_for_regulation),
        cmocka_unit_test(planted_arcs_outlast_technical_faults),
        cmocka_unit_test(the_common_design_is_called_too_thin),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
