/* Dynamic Bayesian networks: each gene's level is drawn given its regulators' levels at their lags.
 */
#include "core/job.h"
#include "core/memory.h"
#include "simulate/lags.h"

#include <math.h>

const grn_option grn_flip_chance_option = {
    .name = "flip-chance",
    .type = GRN_OPTION_REAL,
    .fallback = "0.1",
    .maximum = 0.5,
    .help = "binary: the chance that a gene disobeys its regulators",
};

const grn_option grn_table_levels_option = {
    .name = "levels",
    .type = GRN_OPTION_INTEGER,
    .fallback = "3",
    .minimum = 2,
    .maximum = GRN_MAX_LEVELS,
    .help = "dirichlet: levels of each gene",
};

const grn_option grn_table_ess_option = {
    .name = "ess",
    .type = GRN_OPTION_REAL,
    .fallback = "10",
    .minimum = 1e-6,
    .maximum = 1e6,
    .help = "dirichlet: the equivalent sample size; the lower, the more the tables' rows differ",
};

/* Steps that are dropped, per unit of the longest lag, so that a series forgets its start. */
enum { BURN_IN_PER_LAG = 20 };

typedef struct chain chain;
typedef size_t (*level_sampler)(const chain *run, size_t gene, grn_random *random);

struct chain {
    grn_simulation *simulation;
    level_sampler draw_level;
    size_t level_count;
    double flip_chance, ess;
    size_t *order;
    uint8_t *history; /* the last `memory` steps, [step % memory][gene] */
    size_t memory, step;
};

static size_t regulator_level(const chain *run, const grn_arc *arc)
{
    const size_t slot = (run->step + run->memory - (size_t)arc->lag) % run->memory;
    return run->history[slot * run->simulation->network->genes->count + arc->regulator];
}

/* Signed regulators vote, and so does the exclusive or of an unsigned pair. A coin settles a tie,
 * and so a gene without regulators. */
static size_t draw_binary(const chain *run, size_t gene, grn_random *random)
{
    const grn_simulation *simulation = run->simulation;
    int votes = 0, pair_vote = 0;
    for (size_t i = simulation->first_arc[gene]; i < simulation->first_arc[gene + 1]; i++) {
        const grn_arc *arc = &simulation->network->arcs[i];
        const int state = regulator_level(run, arc) == 1 ? 1 : -1;
        votes += arc->sign * state;
        if (arc->sign == 0)
            pair_vote = pair_vote == 0 ? state : -pair_vote * state;
    }
    votes += pair_vote;
    const double chance_on = votes == 0 ? 0.5 : votes > 0 ? 1 - run->flip_chance : run->flip_chance;
    return grn_random_uniform(random) < chance_on;
}

/* The log of a gamma variate, which itself underflows for small shapes: Marsaglia and Tsang's
 * method for shape + 1, times a uniform variate to the power 1 / shape. */
static double draw_log_gamma(grn_random *random, double shape)
{
    const double scale = shape + 2.0 / 3;
    for (;;) {
        const double normal = grn_random_normal(random);
        const double root = 1 + normal / sqrt(9 * scale), cube = root * root * root;
        if (root > 0 && log(1 - grn_random_uniform(random)) <
                            normal * normal / 2 + scale * (1 - cube + log(cube)))
            return log(scale * cube) + log(1 - grn_random_uniform(random)) / shape;
    }
}

/* Row j of a gene's table is Dirichlet, around (1, 1/2, 1/3, ...) rotated by j places. A row is
 * drawn afresh from its own stream whenever it is needed, so no table is stored. */
static size_t draw_from_table(const chain *run, size_t gene, grn_random *random)
{
    const grn_simulation *simulation = run->simulation;
    const size_t count = run->level_count;
    grn_random row = grn_simulation_stream(simulation, GRN_DRAW_PARAMETERS, gene);
    size_t rotation = 0;
    for (size_t i = simulation->first_arc[gene]; i < simulation->first_arc[gene + 1]; i++) {
        /* The last regulator counts fastest, so its level is j modulo the levels. */
        rotation = regulator_level(run, &simulation->network->arcs[i]);
        row = grn_random_stream(row.state, rotation);
    }
    double harmonic_sum = 0;
    for (size_t rank = 1; rank <= count; rank++)
        harmonic_sum += 1 / (double)rank;

    /* With Gumbel noise on the log weights, each wins in proportion to its weight. */
    size_t winner = 0;
    double best = -INFINITY;
    for (size_t rank = 1; rank <= count; rank++) {
        const double log_weight = draw_log_gamma(&row, run->ess / (harmonic_sum * (double)rank));
        const double score = log_weight - log(-log(grn_random_uniform(random)));
        if (score > best) {
            best = score;
            winner = (rank - 1 + rotation) % count;
        }
    }
    return winner;
}

static grn_status run_series(chain *run, size_t series, grn_job *job, grn_error **error)
{
    const grn_simulation *simulation = run->simulation;
    const size_t gene_count = simulation->dataset->gene_count;
    const size_t burn_in = BURN_IN_PER_LAG * run->memory, start = series * simulation->time_points;
    grn_random random = grn_simulation_stream(simulation, GRN_DRAW_SERIES, series);
    for (size_t i = 0; i < run->memory * gene_count; i++)
        run->history[i] = (uint8_t)grn_random_below(&random, run->level_count);
    for (run->step = 0; run->step < burn_in + simulation->time_points; run->step++) {
        GRN_CHECK(grn_job_advance(job, (double)series / (double)simulation->series_count, error));
        uint8_t *now = &run->history[run->step % run->memory * gene_count];
        for (size_t i = 0; i < gene_count; i++)
            now[run->order[i]] = (uint8_t)run->draw_level(run, run->order[i], &random);
        for (size_t gene = 0; run->step >= burn_in && gene < gene_count; gene++)
            grn_gene_values(simulation->dataset, gene)[start + run->step - burn_in] = now[gene];
    }
    return GRN_OK;
}

static grn_status run_chain(chain *run, grn_error **error)
{
    grn_simulation *simulation = run->simulation;
    grn_network *network = simulation->network;
    grn_status status = GRN_OK;
    grn_job job;
    grn_job_init(&job, simulation->options, "simulating");
    GRN_TRY(GRN_ALLOCATE(run->order, network->genes->count, error));
    GRN_TRY(grn_simulation_draw_lags(simulation, run->order, error));
    run->memory = 1;
    for (size_t i = 0; i < network->arc_count; i++)
        run->memory = grn_max(run->memory, (size_t)network->arcs[i].lag + 1);
    GRN_TRY(GRN_ALLOCATE(run->history, grn_product(run->memory, network->genes->count), error));
    for (size_t series = 0; series < simulation->series_count; series++)
        GRN_TRY(run_series(run, series, &job, error));
    network->time_step = 1;
    status = grn_dataset_set_times(simulation->dataset, simulation->dataset->times, error);
cleanup:
    grn_free(run->order);
    grn_free(run->history);
    return status;
}

grn_status grn_simulate_binary(grn_simulation *simulation, grn_error **error)
{
    for (size_t gene = 0; gene < simulation->network->genes->count; gene++) {
        size_t unsigned_count = 0;
        for (size_t i = simulation->first_arc[gene]; i < simulation->first_arc[gene + 1]; i++)
            unsigned_count += simulation->network->arcs[i].sign == 0;
        if (unsigned_count != 2)
            grn_simulation_draw_signs(simulation, gene);
    }
    chain run = {
        .simulation = simulation,
        .draw_level = draw_binary,
        .level_count = 2,
        .flip_chance = grn_options_real(simulation->options, &grn_flip_chance_option),
    };
    return run_chain(&run, error);
}

grn_status grn_simulate_dirichlet(grn_simulation *simulation, grn_error **error)
{
    for (size_t i = 0; i < simulation->network->arc_count; i++)
        simulation->network->arcs[i].sign = 0;
    chain run = {
        .simulation = simulation,
        .draw_level = draw_from_table,
        .level_count = grn_options_size(simulation->options, &grn_table_levels_option),
        .ess = grn_options_real(simulation->options, &grn_table_ess_option),
    };
    return run_chain(&run, error);
}
