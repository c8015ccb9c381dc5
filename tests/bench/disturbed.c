/* False arcs and accuracy under the disturbances of real experiments, each beside its floor.
 *
 *   bench_disturbed DATA_FOLDER [--only TEXT] [--seeds N] [--genes N] [--regulators N]
 *                   [--write FOLDER] [OPTION=VALUE...]
 *
 * --only keeps the cases whose names hold TEXT. --genes sizes the simulated cases, and
 * --regulators the common design's list. --write saves each case's dataset and true network
 * instead of measuring it. The exit status is 1 if a floor is missed. */
#include "support/experiment.h"

#include <stdio.h>

enum { PROBES = 100, DREAM_NETWORKS = 3, MOST_FALSE_ARCS = 3, TEXT_SIZE = 4096 };

typedef struct bench {
    const char *data, *only, *output;
    size_t seeds, genes, regulators;
    grn_options *options;
    char name[128]; /* of the current case */
    bool missed;
} bench;

static bool start_case(bench *run, const char *group, const char *name)
{
    snprintf(run->name, sizeof run->name, "%s.%s", group, name);
    return strstr(run->name, run->only) != nullptr;
}

/* The AUPR, or without a truth the number of arcs. Frees the dataset. */
static double measure(const bench *run, grn_dataset *dataset, const grn_network *truth, size_t seed)
{
    double figure = NAN;
    if (run->output != nullptr) {
        char path[TEXT_SIZE];
        snprintf(path, sizeof path, "%s/%s.%zu.tsv", run->output, run->name, seed);
        assert_ok(grn_dataset_write(dataset, path, nullptr, &error));
        snprintf(path, sizeof path, "%s/%s.%zu.truth.tsv", run->output, run->name, seed);
        if (truth != nullptr)
            assert_ok(grn_network_write(truth, path, nullptr, &error));
    } else {
        figure = truth != nullptr ? measure_aupr(dataset, truth, run->options)
                                  : (double)count_called_arcs(dataset, run->options);
    }
    grn_dataset_free(dataset);
    return figure;
}

/* `floor` is NULL for a figure that has none. */
static void report(bench *run, const char *unit, double figure, const char *floor, bool holds)
{
    if (run->output != nullptr)
        return;
    printf("%-32s %-10s %6.3f", run->name, unit, figure);
    if (floor != nullptr)
        printf("   %-6s %s", holds ? "ok" : "MISSED", floor);
    printf("\n");
    fflush(stdout);
    run->missed |= floor != nullptr && !holds;
}

static void report_false_arcs(bench *run, double mean)
{
    report(run, "false arcs", mean, "floor 3, goal 1", mean <= MOST_FALSE_ARCS);
}

static void run_simulated(bench *run, bool planted)
{
    for (disturbance kind = UNDISTURBED; kind < SHUFFLED_TIMES; kind++) {
        if (!start_case(run, planted ? "planted" : "null", disturbance_name(kind)))
            continue;
        double mean = 0;
        for (size_t seed = 1; seed <= run->seeds; seed++) {
            experiment trial = make_experiment(run->genes, planted, seed);
            mean += measure(run, disturb(trial.dataset, kind, seed),
                            planted ? trial.truth : nullptr, seed) /
                    (double)run->seeds;
            free_experiment(&trial);
        }
        if (planted)
            report(run, "AUPR", mean, nullptr, true);
        else
            report_false_arcs(run, mean);
    }
}

static void run_common_design(bench *run, bool planted)
{
    if (!start_case(run, planted ? "planted" : "null", "common-design"))
        return;
    double mean = 0, chance = 0;
    for (size_t seed = 1; seed <= run->seeds; seed++) {
        experiment trial = make_common_design(run->genes, run->regulators, planted, seed);
        list_regulators(&trial, run->regulators, run->options);
        chance += (double)grn_network_arc_count(trial.truth) /
                  (double)(run->regulators * (run->genes - 1)) / (double)run->seeds;
        mean +=
            measure(run, trial.dataset, planted ? trial.truth : nullptr, seed) / (double)run->seeds;
        grn_network_free(trial.truth);
    }
    grn_options_unset(run->options, "regulators");
    if (planted) {
        report(run, "AUPR", mean, nullptr, true);
        report(run, "by chance", chance, nullptr, true);
    } else {
        report_false_arcs(run, mean);
    }
}

/* The paths are below the data folder; the last two may be NULL. */
static experiment read_experiment(const bench *run, const char *table, const char *gold,
                                  const char *samples)
{
    experiment trial = {};
    grn_options *options = nullptr;
    char path[TEXT_SIZE];
    assert_ok(grn_options_new(&options, &error));
    if (samples != nullptr) {
        snprintf(path, sizeof path, "%s/%s", run->data, samples);
        assert_ok(grn_options_read(options, "samples", path, &error));
    }
    snprintf(path, sizeof path, "%s/%s", run->data, table);
    assert_ok(grn_dataset_read(path, options, &trial.dataset, &error));
    if (gold != nullptr) {
        snprintf(path, sizeof path, "%s/%s", run->data, gold);
        assert_ok(grn_network_read(path, nullptr, &trial.truth, &error));
    }
    grn_options_free(options);
    return trial;
}

static double dream_aupr(const bench *run, disturbance kind)
{
    const size_t count = run->seeds < DREAM_NETWORKS ? run->seeds : DREAM_NETWORKS;
    double mean = 0;
    for (size_t number = 1; number <= count; number++) {
        char table[64], gold[64];
        snprintf(table, sizeof table, "dream4/size100_%zu_timeseries.tsv", number);
        snprintf(gold, sizeof gold, "dream4/size100_%zu_gold.tsv", number);
        experiment trial = read_experiment(run, table, gold, nullptr);
        mean +=
            measure(run, disturb(trial.dataset, kind, number), trial.truth, number) / (double)count;
        free_experiment(&trial);
    }
    return mean;
}

static void run_dream(bench *run)
{
    static const struct {
        disturbance kind;
        double floor;
    } CASES[] = {{UNEQUAL_DEPTH, 0.75}, {OUTLYING_SAMPLE, 0.75}, {BATCH_OFFSETS, 0.6}};
    char floor[128];
    double undisturbed = 0;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        if (!start_case(run, "dream4", disturbance_name(CASES[i].kind)))
            continue;
        if (undisturbed == 0)
            undisturbed = run->output == nullptr ? dream_aupr(run, UNDISTURBED) : NAN;
        const double aupr = dream_aupr(run, CASES[i].kind);
        snprintf(floor, sizeof floor, "%.0f%% of the undisturbed %.3f; floor %.0f%%, goal 90%%",
                 100 * aupr / undisturbed, undisturbed, 100 * CASES[i].floor);
        report(run, "AUPR", aupr, floor, aupr >= CASES[i].floor * undisturbed);
    }
    if (start_case(run, "dream4", disturbance_name(LOST_TIME_POINTS))) {
        const double aupr = dream_aupr(run, LOST_TIME_POINTS);
        assert_ok(grn_options_set_text(run->options, "uneven", "steps", &error));
        const double by_steps = dream_aupr(run, LOST_TIME_POINTS);
        grn_options_unset(run->options, "uneven");
        snprintf(floor, sizeof floor, "floor: above the %.3f of uneven=steps", by_steps);
        report(run, "AUPR", aupr, floor, aupr > by_steps);
    }
}

static void run_shuffled_probes(bench *run)
{
    if (!start_case(run, "null", "shuffled-circadian"))
        return;
    experiment trial = read_experiment(run, "formats/circadian_replicates.txt", nullptr, nullptr);
    double mean = 0;
    for (size_t seed = 1; seed <= run->seeds; seed++) {
        size_t genes[PROBES];
        for (size_t i = 0; i < PROBES; i++)
            genes[i] = (i + (seed - 1) * PROBES) % grn_dataset_gene_count(trial.dataset);
        grn_dataset *probes = nullptr;
        assert_ok(grn_dataset_select(trial.dataset, genes, PROBES, nullptr, 0, &probes, &error));
        mean +=
            measure(run, disturb(probes, SHUFFLED_TIMES, seed), nullptr, seed) / (double)run->seeds;
        grn_dataset_free(probes);
    }
    free_experiment(&trial);
    report_false_arcs(run, mean);
}

static void run_cells(bench *run, const char *model, const char *floor, double least)
{
    if (!start_case(run, "cells", model))
        return;
    char table[64], gold[64], samples[64];
    snprintf(table, sizeof table, "beeline/%s/ExpressionData.csv", model);
    snprintf(gold, sizeof gold, "beeline/%s/refNetwork.csv", model);
    snprintf(samples, sizeof samples, "beeline/%s/PseudoTime.csv", model);
    const experiment trial = read_experiment(run, table, gold, samples);
    const double aupr = measure(run, trial.dataset, trial.truth, 1);
    grn_network_free(trial.truth);
    report(run, "AUPR", aupr, floor, aupr >= least);
}

static bool read_arguments(int argc, char **argv, bench *run)
{
    for (int i = 2; i < argc; i++) {
        char *equals = strchr(argv[i], '=');
        if (equals != nullptr) {
            *equals = '\0';
            assert_ok(grn_options_set_text(run->options, argv[i], equals + 1, &error));
        } else if (i + 1 < argc && strcmp(argv[i], "--only") == 0) {
            run->only = argv[++i];
        } else if (i + 1 < argc && strcmp(argv[i], "--write") == 0) {
            run->output = argv[++i];
        } else if (i + 1 < argc && strcmp(argv[i], "--seeds") == 0) {
            run->seeds = strtoul(argv[++i], nullptr, 10);
        } else if (i + 1 < argc && strcmp(argv[i], "--genes") == 0) {
            run->genes = strtoul(argv[++i], nullptr, 10);
        } else if (i + 1 < argc && strcmp(argv[i], "--regulators") == 0) {
            run->regulators = strtoul(argv[++i], nullptr, 10);
        } else {
            return false;
        }
    }
    return argc > 1 && run->seeds > 0 && run->regulators <= run->genes;
}

int main(int argc, char **argv)
{
    bench run = {.data = argv[1], .only = "", .seeds = 3, .genes = 100, .regulators = 15};
    assert_ok(grn_options_new(&run.options, &error));
    if (!read_arguments(argc, argv, &run)) {
        fprintf(stderr,
                "usage: %s DATA_FOLDER [--only TEXT] [--seeds N] [--genes N] "
                "[--regulators N] [--write FOLDER] "
                "[OPTION=VALUE...]\n",
                argv[0]);
        grn_options_free(run.options);
        return 2;
    }
    run_simulated(&run, false);
    run_common_design(&run, false);
    run_shuffled_probes(&run);
    run_simulated(&run, true);
    run_common_design(&run, true);
    run_dream(&run);
    run_cells(&run, "dyn-LL-500-1", "floor 0.55", 0.55);
    run_cells(&run, "GSD-2000-1", nullptr, 0);
    grn_options_free(run.options);
    return run.missed;
}
