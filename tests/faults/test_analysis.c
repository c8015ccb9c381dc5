/* Simulation, analysis and clusters, with each allocation failing and a cancel at each poll. */
#include "core/error.h"
#include "faults/inject.h"
#include "support/fixtures.h"
#include "support/loopback.h"

#include <stdio.h>

static char annotations_path[] = "/tmp/grn-annotations-XXXXXX";
static char ontology_path[] = "/tmp/grn-ontology-XXXXXX";

static int write_file(char *path, const char *text)
{
    FILE *file = fdopen(mkstemp(path), "w");
    fputs(text, file);
    return fclose(file);
}

static int write_files(void **state)
{
    return write_file(annotations_path, "DB\t1\tG1\t\tGO:0000001\t\t\t\tP\t\tone|first\n"
                                        "DB\t2\tG2\t\tGO:0000003\t\t\t\tP\n") |
           write_file(ontology_path,
                      "[Term]\nid: GO:0000001\nname: a\nalt_id: GO:0000003\nis_a: GO:0000002\n");
}

static int remove_files(void **state)
{
    return remove(annotations_path) | remove(ontology_path);
}

typedef grn_status (*job)(const grn_options *options, grn_error **error);

static grn_status analyse(const grn_options *options, grn_error **error)
{
    enum { REPORTS = 5 };
    grn_status status = GRN_OK;
    grn_dataset *data = nullptr;
    grn_network *truth = nullptr;
    grn_annotations *annotations = nullptr;
    grn_report *reports[REPORTS] = {nullptr};
    size_t length = 0;
    GRN_TRY(grn_simulate(options, &data, &truth, nullptr, error));
    GRN_TRY(grn_network_evaluate(truth, truth, options, &reports[0], error));
    GRN_TRY(grn_network_curves(truth, truth, options, &reports[1], error));
    GRN_TRY(grn_network_topology(truth, options, &reports[2], error));
    GRN_TRY(grn_annotations_read(annotations_path, ontology_path, options, &annotations, error));
    GRN_TRY(grn_network_enrich(truth, annotations, options, &reports[3], error));
    GRN_TRY(grn_study(data, truth, options, &reports[4], error));
    GRN_TRY(grn_network_to_dot(truth, nullptr, 0, &length, error));
    status = grn_report_write(reports[3], "/dev/null", error);
cleanup:
    for (size_t i = 0; i < REPORTS; i++)
        grn_report_free(reports[i]);
    grn_annotations_free(annotations);
    grn_network_free(truth);
    grn_dataset_free(data);
    return status;
}

static grn_status knock_out(const grn_options *options, grn_error **error)
{
    grn_dataset *data = nullptr, *knockouts = nullptr;
    const grn_status status = grn_simulate(options, &data, nullptr, &knockouts, error);
    grn_dataset_free(data);
    grn_dataset_free(knockouts);
    return status;
}

static grn_status spread(const grn_options *options, grn_error **error)
{
    size_t tasks = 0;
    grn_dataset *data = nullptr;
    grn_network *network = nullptr;
    GRN_CHECK(grn_simulate(options, &data, nullptr, nullptr, error));
    const grn_status status =
        grn_infer_on_cluster(data, 2, run_on_loopback, &tasks, options, &network, error);
    grn_network_free(network);
    grn_dataset_free(data);
    return status;
}

static bool is_stopped(job run, const grn_options *options, grn_status fault)
{
    grn_error *error = nullptr;
    const grn_status status = run(options, &error);
    check_status(status, error, status == GRN_OK ? GRN_OK : fault, "", __FILE__, __LINE__);
    assert_int_equal(injected.live_blocks, 0);
    return status != GRN_OK;
}

static int32_t cancel_at_zero(void *polls_left, const char *stage, double done)
{
    return --*(long *)polls_left == 0;
}

/* Frees the options. */
static void sweep(job run, grn_options *options)
{
    reset_injection();
    assert_ok(run(options, &error));
    long refused = 0;
    const long total = injected.allocations;
    for (long failing = 1; failing <= total; failing++) {
        reset_injection();
        injected.failing_allocation = failing;
        refused += is_stopped(run, options, GRN_ERROR_MEMORY);
    }
    assert_true(refused > total / 2);

    long left = 0;
    grn_options_set_progress(options, cancel_at_zero, &left);
    for (long poll = 1; left <= 0; poll += 1 + poll / 32) {
        reset_injection();
        injected.clock_races = true;
        left = poll;
        const bool stopped = is_stopped(run, options, GRN_ERROR_CANCELLED);
        assert_int_equal(stopped, left <= 0);
    }
    reset_injection();
    grn_options_free(options);
}

static void test_analysis_of_a_random_network(void **state)
{
    sweep(analyse, make_options("model=binary gene-count=4 series-count=1 time-points=7 shortest=2 "
                                "length-step=3 max-lag=2 method=ccit report=genes "
                                "max-adjusted-p=1"));
}

static void test_knockouts_in_a_module(void **state)
{
    grn_options *options = make_options("gene-count=6 series-count=1 time-points=3");
    grn_dataset *data = nullptr;
    grn_network *topology = nullptr;
    assert_ok(grn_simulate(options, &data, &topology, nullptr, &error));
    assert_ok(grn_options_set_network(options, "topology", topology, &error));
    assert_ok(grn_options_set_integer(options, "gene-count", 3, &error));
    grn_network_free(topology);
    grn_dataset_free(data);
    sweep(knock_out, options);
}

static void test_rounds_targets_and_draws_on_a_cluster(void **state)
{
    sweep(
        spread,
        make_options(
            "model=binary gene-count=3 series-count=1 time-points=9 max-lag=1 rounds=1 sweeps=1"));
    sweep(spread, make_options("model=binary gene-count=3 series-count=1 time-points=9 "
                               "method=mdl-exact permutations=2"));
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_analysis_of_a_random_network),
        cmocka_unit_test(test_knockouts_in_a_module),
        cmocka_unit_test(test_rounds_targets_and_draws_on_a_cluster),
    };
    return cmocka_run_group_tests(tests, write_files, remove_files);
}
