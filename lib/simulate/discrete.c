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

/* The rows of Dirichlet tables that were drawn lately, by the state of their streams. */
typedef struct row_memo {
    size_t size; /* a power of 2 */
    uint64_t *states;
    double *log_weights; /* [slot][level] */
} row_memo;

/* One thread's run. */
struct chain {
    grn_simulation *simulation;
    grn_job *job;
    level_sampler draw_level;
    size_t level_count;
    double flip_chance, ess;
    size_t *order;
    size_t memory;

    uint8_t *history; /* the last `memory` steps, [step % memory][gene] */
    uint8_t **steps;  /* into that, by lag */
    row_memo rows;
};

static size_t regulator_level(const chain *run, const grn_arc *arc)
{
    return run->steps[arc->lag][arc->regulator];
}

/* Signed regulators vote, and so does the exclusive or of an unsigned pair. A coin settles a tie,
 * and so a gene without regulators. */
static size_t draw_binary(const chain *run, size_t gene, grn_random *random)
{
    const grn_simulation *simulation = run->simulation;
    int votes = 0, pair_vote = 0;
    for (size_t i = simulation->first_arc[gene]; i < simulation->first_arc[gene + 1]; i++) {
        const grn_arc *arc = &simulation->network->arcs[i];
        const int state = 2 * (int)regulator_level(run, arc) - 1;
        votes += arc->sign * state;
        if (arc->sign == 0)
            pair_vote = pair_vote == 0 ? state : -pair_vote * state;
    }
    votes += pair_vote;
    const double chances_on[] = {run->flip_chance, 0.5, 1 - run->flip_chance};
    return grn_random_uniform(random) < chances_on[(votes >= 0) + (votes > 0)];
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

/* A row comes from its own stream, so it can be forgotten and drawn again. */
static const double *find_row(const chain *run, grn_random row)
{
    const size_t count = run->level_count, slot = row.state & (run->rows.size - 1);
    double *log_weights = run->rows.log_weights + slot * count;
    const uint64_t mark = row.state | 1; /* 0 is an empty slot, and the slot tells that bit */
    if (run->rows.states[slot] == mark)
        return log_weights;
    run->rows.states[slot] = mark;
    double harmonic_sum = 0;
    for (size_t rank = 1; rank <= count; rank++)
        harmonic_sum += 1 / (double)rank;
    for (size_t rank = 1; rank <= count; rank++)
        log_weights[rank - 1] = draw_log_gamma(&row, run->ess / (harmonic_sum * (double)rank));
    return log_weights;
}

/* Row j of a gene's table is Dirichlet, around (1, 1/2, 1/3, ...) rotated by j places. */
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
    const double *log_weights = find_row(run, row);

    /* With Gumbel noise on the log weights, each wins in proportion to its weight. */
    double noise[GRN_MAX_LEVELS], best = -INFINITY;
    for (size_t rank = 0; rank < count; rank++)
        noise[rank] = log(-log(grn_random_uniform(random)));
    size_t winner = 0;
    for (size_t rank = 0; rank < count; rank++) {
        const double score = log_weights[rank] - noise[rank];
        winner += (score > best) * (rank - winner);
        best = score > best ? score : best;
    }
    return winner + rotation < count ? winner + rotation : winner + rotation - count;
}

static grn_status run_series(void *chains, size_t series, size_t worker, grn_error **error)
{
    const chain *run = (const chain *)chains + worker;
    const grn_simulation *simulation = run->simulation;
    const size_t gene_count = simulation->dataset->gene_count;
    const size_t burn_in = BURN_IN_PER_LAG * run->memory, start = series * simulation->time_points;
    grn_random random = grn_simulation_stream(simulation, GRN_DRAW_SERIES, series);
    for (size_t i = 0; i < run->memory * gene_count; i++)
        run->history[i] = (uint8_t)grn_random_below(&random, run->level_count);
    for (size_t step = 0; step < burn_in + simulation->time_points; step++) {
        GRN_CHECK(grn_job_poll(run->job, worker, error));
        for (size_t lag = 0; lag < run->memory; lag++)
            run->steps[lag] = &run->history[(step + run->memory - lag) % run->memory * gene_count];
        uint8_t *now = run->steps[0];
        for (size_t i = 0; i < gene_count; i++)
            now[run->order[i]] = (uint8_t)run->draw_level(run, run->order[i], &random);
        for (size_t gene = 0; step >= burn_in && gene < gene_count; gene++)
            grn_gene_values(simulation->dataset, gene)[start + step - burn_in] = now[gene];
    }
    return GRN_OK;
}

static grn_status allocate_chain(chain *run, grn_error **error)
{
    enum { ROWS_PER_GENE = 64, MOST_WEIGHTS = 1 << 21 };
    const size_t gene_count = run->simulation->network->genes->count;
    row_memo *rows = &run->rows;
    rows->size = 2;
    while (run->draw_level == draw_from_table && rows->size < ROWS_PER_GENE * gene_count &&
           2 * rows->size * run->level_count <= MOST_WEIGHTS)
        rows->size *= 2;
    GRN_CHECK(GRN_ALLOCATE(rows->states, rows->size, error));
    GRN_CHECK(GRN_ALLOCATE(rows->log_weights, rows->size * run->level_count, error));
    GRN_CHECK(GRN_ALLOCATE(run->steps, run->memory, error));
    return GRN_ALLOCATE(run->history, grn_product(run->memory, gene_count), error);
}

static grn_status run_chains(chain pattern, grn_error **error)
{
    grn_simulation *simulation = pattern.simulation;
    grn_network *network = simulation->network;
    grn_status status = GRN_OK;
    chain *chains = nullptr;
    grn_job job;
    grn_job_init(&job, simulation->options, "simulating");
    job.threads = grn_min(job.threads, simulation->series_count);
    pattern.job = &job;
    GRN_TRY(GRN_ALLOCATE(pattern.order, network->genes->count, error));
    GRN_TRY(grn_simulation_draw_lags(simulation, pattern.order, error));
    pattern.memory = 1;
    for (size_t i = 0; i < network->arc_count; i++)
        pattern.memory = grn_max(pattern.memory, (size_t)network->arcs[i].lag + 1);
    GRN_TRY(GRN_ALLOCATE(chains, job.threads, error));
    for (size_t i = 0; i < job.threads; i++) {
        chains[i] = pattern;
        GRN_TRY(allocate_chain(&chains[i], error));
    }
    GRN_TRY(grn_parallel_for(&job, simulation->series_count, run_series, chains, error));
    network->time_step = 1;
    status = grn_dataset_set_times(simulation->dataset, simulation->dataset->times, error);
cleanup:
    for (size_t i = 0; chains != nullptr && i < job.threads; i++) {
        grn_free(chains[i].rows.states);
        grn_free(chains[i].rows.log_weights);
        grn_free(chains[i].steps);
        grn_free(chains[i].history);
    }
    grn_free(chains);
    grn_free(pattern.order);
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
    const chain run = {
        .simulation = simulation,
        .draw_level = draw_binary,
        .level_count = 2,
        .flip_chance = grn_options_real(simulation->options, &grn_flip_chance_option),
    };
    return run_chains(run, error);
}

grn_status grn_simulate_dirichlet(grn_simulation *simulation, grn_error **error)
{
    for (size_t i = 0; i < simulation->network->arc_count; i++)
        simulation->network->arcs[i].sign = 0;
    const chain run = {
        .simulation = simulation,
        .draw_level = draw_from_table,
        .level_count = grn_options_size(simulation->options, &grn_table_levels_option),
        .ess = grn_options_real(simulation->options, &grn_table_ess_option),
    };
    return run_chains(run, error);
}
