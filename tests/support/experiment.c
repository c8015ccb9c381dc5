#include "support/experiment.h"

#include "data/dataset.h"
#include "support/draws.h"

#include <stdio.h>

static experiment start_experiment(size_t gene_count, size_t series_count, size_t length,
                                   const double *times)
{
    const size_t samples = series_count * length;
    size_t lengths[8];
    double all_times[64];
    for (size_t i = 0; i < samples; i++) {
        lengths[i / length] = length;
        all_times[i] = times != nullptr ? times[i % length] : (double)(i % length);
    }
    experiment trial = {};
    assert_ok(
        grn_dataset_new((double[]){0}, gene_count, samples, 0, 0, nullptr, &trial.dataset, &error));
    assert_ok(grn_dataset_set_series(trial.dataset, lengths, series_count, &error));
    assert_ok(grn_dataset_set_times(trial.dataset, all_times, &error));
    assert_ok(grn_network_for_dataset(trial.dataset, &trial.truth, &error));
    return trial;
}

typedef struct regulation {
    size_t count, parents[2];
    double signs[2];
} regulation;

/* Picks distinct parents among the first `choices` genes, and records them. */
static regulation plant(experiment *trial, size_t target, size_t count, size_t choices,
                        grn_random *random)
{
    regulation made = {.count = count < choices ? count : choices};
    for (size_t i = 0; i < made.count; i++) {
        made.parents[i] =
            i == 0 ? grn_random_below(random, choices)
                   : (made.parents[0] + 1 + grn_random_below(random, choices - 1)) % choices;
        made.signs[i] = draw_sign(random);
        assert_ok(grn_network_add_arc(trial->truth, made.parents[i], target, 1,
                                      (int32_t)made.signs[i], 1, 1, &error));
    }
    return made;
}

static void standardise(double *values, size_t count)
{
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += values[i] * values[i];
    for (size_t i = 0; i < count; i++)
        values[i] /= sqrt(squares / (double)count);
}

experiment make_experiment(size_t gene_count, bool planted, uint64_t seed)
{
    enum { SERIES = 3, LENGTH = 21, SAMPLES = SERIES * LENGTH };
    experiment trial = start_experiment(gene_count, SERIES, LENGTH, nullptr);
    grn_random random = grn_random_stream(seed, 0);
    for (size_t gene = 0; gene < gene_count; gene++) {
        const bool is_regulated = planted && gene < gene_count - gene_count / 5;
        const regulation by =
            plant(&trial, gene, is_regulated ? 1 + (gene % 3 == 0) : 0, gene, &random);
        double *values = grn_gene_values(trial.dataset, gene);
        for (size_t i = 0; i < SAMPLES; i++) {
            values[i] = grn_random_normal(&random);
            if (i % LENGTH == 0)
                continue;
            values[i] += 0.5 * values[i - 1];
            for (size_t p = 0; p < by.count; p++)
                values[i] +=
                    0.9 * by.signs[p] * grn_gene_values(trial.dataset, by.parents[p])[i - 1];
        }
        standardise(values, SAMPLES);
    }
    return trial;
}

enum { CONDITIONS = 2, REPLICATES = 3, CULTURES = CONDITIONS * REPLICATES };
enum { HARVESTS = 8, TICKS_PER_HOUR = 4, TICKS = 24 * TICKS_PER_HOUR + 1 };
static const double HOURS[HARVESTS] = {0, 1, 2, 4, 6, 8, 12, 24};

/* Log expression relative to rest, in each culture. */
typedef double course[CULTURES][TICKS];

/* The gene relaxes toward its drive: its parents, its own response to the condition, and noise. */
static void run_cultures(const regulation *by, course *regulators, double response,
                         grn_random *random, course result)
{
    const double rate = (0.3 + 0.9 * grn_random_uniform(random)) / TICKS_PER_HOUR;
    for (size_t condition = 0; condition < CONDITIONS; condition++) {
        const double height = response * grn_random_normal(random);
        const double peak = exp(2.5 * grn_random_uniform(random));
        for (size_t culture = condition * REPLICATES; culture < (condition + 1) * REPLICATES;
             culture++) {
            double *level = result[culture];
            level[0] = 0.1 * grn_random_normal(random);
            for (size_t tick = 1; tick < TICKS; tick++) {
                double drive = height * impulse((double)tick / TICKS_PER_HOUR, peak);
                for (size_t p = 0; p < by->count; p++)
                    drive += by->signs[p] * tanh(regulators[by->parents[p]][culture][tick - 1]);
                level[tick] = level[tick - 1] + rate * (drive - level[tick - 1]) +
                              0.1 * sqrt(2 * rate) * grn_random_normal(random);
            }
        }
    }
}

static void label_cultures(grn_dataset *dataset)
{
    for (size_t culture = 0; culture < CULTURES; culture++) {
        const char *condition = culture < REPLICATES ? "heat" : "cold";
        const char replicate[] = {(char)('1' + culture % REPLICATES), '\0'};
        char name[32];
        snprintf(name, sizeof name, "%s_rep%s", condition, replicate);
        assert_ok(
            grn_dataset_set_series_labels(dataset, culture, name, condition, replicate, &error));
    }
}

experiment make_common_design(size_t gene_count, size_t regulator_count, bool planted,
                              uint64_t seed)
{
    enum { SAMPLES = CULTURES * HARVESTS };
    experiment trial = start_experiment(gene_count, CULTURES, HARVESTS, HOURS);
    label_cultures(trial.dataset);
    grn_random random = grn_random_stream(seed, 0);
    double depths[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        depths[i] = exp(0.3 * grn_random_normal(&random));

    course *courses = calloc(regulator_count + 1, sizeof *courses);
    for (size_t gene = 0; gene < gene_count; gene++) {
        const bool is_regulator = gene < regulator_count;
        const size_t slot = is_regulator ? gene : regulator_count;
        /* Half of all genes have no parent; a fifth respond to the conditions on their own. */
        const size_t parents = planted && gene % 2 == 1 ? 1 + (gene % 3 == 0) : 0;
        const regulation by = plant(&trial, gene, parents, slot, &random);
        const bool responds = is_regulator ? parents == 0 : gene % 5 == 0;
        run_cultures(&by, courses, responds ? 1.2 : 0, &random, courses[slot]);

        const double resting = exp(5 + 2 * grn_random_normal(&random));
        for (size_t i = 0; i < SAMPLES; i++) {
            const double level =
                courses[slot][i / HARVESTS][(size_t)HOURS[i % HARVESTS] * TICKS_PER_HOUR];
            grn_gene_values(trial.dataset, gene)[i] = draw_count(
                &random, depths[i] * resting * exp(level + 0.1 * grn_random_normal(&random)));
        }
    }
    free(courses);
    return trial;
}

void list_regulators(const experiment *trial, size_t regulator_count, grn_options *options)
{
    assert_ok(grn_options_set_names(options, "regulators",
                                    (const char *const *)trial->dataset->genes->texts,
                                    regulator_count, &error));
}

void free_experiment(experiment *trial)
{
    grn_dataset_free(trial->dataset);
    grn_network_free(trial->truth);
}

size_t count_called_arcs(const grn_dataset *dataset, const grn_options *options)
{
    grn_network *network = nullptr;
    assert_ok(grn_infer(dataset, options, &network, &error));
    const size_t count = grn_network_arc_count(network);
    grn_network_free(network);
    return count;
}

double measure_aupr(const grn_dataset *dataset, const grn_network *truth,
                    const grn_options *options)
{
    grn_options *ranking = nullptr;
    grn_network *network = nullptr;
    grn_report *report = nullptr;
    assert_ok(grn_options_copy(options, &ranking, &error));
    assert_ok(grn_options_set_integer(ranking, "all", 1, &error));
    assert_ok(grn_infer(dataset, ranking, &network, &error));
    assert_ok(grn_network_evaluate(network, truth, nullptr, &report, &error));
    const double aupr = grn_report_numbers(report, "aupr")[0];
    grn_report_free(report);
    grn_network_free(network);
    grn_options_free(ranking);
    return aupr;
}
