/* Experiments on simulated cells, as in the DREAM4 challenge: each series starts from the wild type
 * and perturbs its own random share of the genes for a while. */
#include "core/memory.h"
#include "simulate/cell.h"
#include "simulate/simulation.h"

#include <math.h>
#include <string.h>

const grn_option grn_sampling_interval_option = {
    .name = "sampling-interval",
    .type = GRN_OPTION_REAL,
    .fallback = "50",
    .minimum = 0.001,
    .maximum = 1e6,
    .help = "kinetic: time between samples; half-lives are 5 to 50",
};

const grn_option grn_perturbed_share_option = {
    .name = "perturbed-share",
    .type = GRN_OPTION_REAL,
    .fallback = "0.33",
    .maximum = 1,
    .help = "kinetic: the chance that a series perturbs a gene",
};

const grn_option grn_perturb_from_option = {
    .name = "perturb-from",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .minimum = -1e6,
    .maximum = 1e13,
    .help = "kinetic: when the perturbation starts; the first sample is at 0",
};

const grn_option grn_perturb_until_option = {
    .name = "perturb-until",
    .type = GRN_OPTION_REAL,
    .minimum = -1e6,
    .maximum = 1e13,
    .help = "kinetic: when it is removed (default halfway from its start to the last sample)",
};

const grn_option grn_intrinsic_noise_option = {
    .name = "intrinsic-noise",
    .type = GRN_OPTION_REAL,
    .fallback = "0.05",
    .maximum = 1,
    .help = "kinetic: the noise of transcription, translation and decay",
};

const grn_option grn_array_noise_option = {
    .name = "array-noise",
    .type = GRN_OPTION_REAL,
    .fallback = "1",
    .maximum = 10,
    .help = "kinetic: log-normal measurement noise, as a multiple of a microarray's",
};

const grn_option grn_added_noise_option = {
    .name = "added-noise",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .maximum = 100,
    .help = "kinetic: the variance of Gaussian noise added to the data, whose top value is 1",
};

/* In time units: to find the wild type, for noise to build up, and to settle after a knockout. */
constexpr double SETTLING_TIME = 2000;
constexpr double WARM_UP_TIME = 100;
constexpr double KNOCKOUT_TIME = 500;
/* Hours of work. */
constexpr double MOST_GENE_STEPS = 1e11;

/* A cell's arrays, each of one value per gene, in one block. */
enum { MRNA, PROTEINS, RATES, SHIFTS, CELL_ARRAYS };

typedef struct experiment {
    grn_simulation *simulation;
    size_t gene_count;
    double interval, perturbed_share, perturb_from, perturb_until, intrinsic_noise, array_noise;
    grn_gene_kinetics *genes;
    grn_binding_site *sites;
    double *wild_type, *scratch; /* one block, and one per worker */
    grn_job job;
} experiment;

static grn_status read_design(experiment *design, grn_error **error)
{
    const grn_simulation *simulation = design->simulation;
    const grn_options *options = simulation->options;
    design->interval = grn_options_real(options, &grn_sampling_interval_option);
    design->perturbed_share = grn_options_real(options, &grn_perturbed_share_option);
    design->intrinsic_noise = grn_options_real(options, &grn_intrinsic_noise_option);
    design->array_noise = grn_options_real(options, &grn_array_noise_option);
    const double span = design->interval * (double)(simulation->time_points - 1);
    const double from = grn_options_real(options, &grn_perturb_from_option);
    design->perturb_from = from;
    design->perturb_until =
        grn_options_number(options, grn_perturb_until_option.name, (from + span) / 2);
    if (from >= span || design->perturb_until <= from)
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "perturb-from (%g) must come before perturb-until and before the last "
                        "sample, at %g",
                        from, span);

    const double genes = (double)design->gene_count;
    const double steps = (double)simulation->series_count * (span + fmax(-from, 0) + WARM_UP_TIME) +
                         (simulation->knockouts != nullptr ? genes * KNOCKOUT_TIME : 0);
    if (genes * steps > MOST_GENE_STEPS)
        return GRN_FAIL(error, GRN_ERROR_LIMIT,
                        "%g genes over %g units of time are past the limit of %g for their product",
                        genes, steps, MOST_GENE_STEPS);
    return GRN_OK;
}

static void draw_genes(const experiment *design)
{
    grn_simulation *simulation = design->simulation;
    for (size_t gene = 0; gene < design->gene_count; gene++) {
        const size_t first = simulation->first_arc[gene];
        const size_t count = simulation->first_arc[gene + 1] - first;
        grn_arc *arcs = count > 0 ? &simulation->network->arcs[first] : nullptr;
        grn_simulation_draw_signs(simulation, gene);
        for (size_t i = 0; i < count; i++)
            arcs[i].lag = GRN_LAG_NONE;
        grn_random random = grn_simulation_stream(simulation, GRN_DRAW_PARAMETERS, gene);
        grn_gene_kinetics *kinetics = &design->genes[gene];
        kinetics->mrna_decay = M_LN2 / grn_random_centred(&random, 5, 50);
        kinetics->protein_decay = M_LN2 / grn_random_centred(&random, 5, 50);
        kinetics->promoter = grn_promoter_draw(arcs, count, &design->sites[first], &random);
    }
}

/* A wild-type cell in the worker's scratch. */
static grn_cell new_cell(experiment *design, size_t worker, grn_draw draw, size_t item)
{
    const size_t count = design->gene_count;
    double *block = design->scratch + worker * CELL_ARRAYS * count;
    memcpy(block, design->wild_type, CELL_ARRAYS * count * sizeof *block);
    return (grn_cell){
        .genes = design->genes,
        .gene_count = count,
        .mrna = block + MRNA * count,
        .proteins = block + PROTEINS * count,
        .rates = block + RATES * count,
        .knocked_out = SIZE_MAX,
        .noise = design->intrinsic_noise,
        .random = grn_simulation_stream(design->simulation, draw, item),
        .job = &design->job,
        .worker = worker,
    };
}

static grn_status find_wild_type(experiment *design, grn_error **error)
{
    grn_cell cell = new_cell(design, 0, GRN_DRAW_SERIES, 0);
    cell.noise = 0;
    for (size_t gene = 0; gene < design->gene_count; gene++)
        cell.mrna[gene] = cell.proteins[gene] = 0.5;
    GRN_CHECK(grn_cell_run(&cell, SETTLING_TIME, error));
    memcpy(design->wild_type, design->scratch, CELL_ARRAYS * design->gene_count * sizeof(double));
    return GRN_OK;
}

/* Weak signals are the noisiest, as Tu et al. 2002 found on microarrays. */
static void measure(const experiment *design, grn_cell *cell, grn_dataset *dataset, size_t sample)
{
    for (size_t gene = 0; gene < design->gene_count; gene++) {
        const double level = cell->mrna[gene];
        const double deviation = design->array_noise * sqrt(0.001 + 0.689 / (1 + level / 0.01));
        grn_gene_values(dataset, gene)[sample] =
            level * exp(deviation * grn_random_normal(&cell->random));
    }
}

/* Runs from one time to another, with the perturbation on wherever its window overlaps. */
static grn_status run_between(const experiment *design, grn_cell *cell, const double *shifts,
                              double start, double end, grn_error **error)
{
    const double on = fmin(fmax(design->perturb_from, start), end);
    const double off = fmin(fmax(design->perturb_until, start), end);
    GRN_CHECK(grn_cell_run(cell, on - start, error));
    cell->shifts = shifts;
    GRN_CHECK(grn_cell_run(cell, off - on, error));
    cell->shifts = nullptr;
    return grn_cell_run(cell, end - off, error);
}

static grn_status run_series(void *context, size_t series, size_t worker, grn_error **error)
{
    experiment *design = context;
    const grn_simulation *simulation = design->simulation;
    grn_cell cell = new_cell(design, worker, GRN_DRAW_SERIES, series);
    double *shifts = cell.mrna + SHIFTS * design->gene_count;
    for (size_t gene = 0; gene < design->gene_count; gene++) {
        const double shift =
            grn_random_uniform(&cell.random) - design->genes[gene].promoter.basal_rate;
        shifts[gene] = grn_random_uniform(&cell.random) < design->perturbed_share ? shift : 0;
    }
    double now = fmin(design->perturb_from, 0) - WARM_UP_TIME;
    for (size_t point = 0; point < simulation->time_points; point++) {
        const size_t sample = series * simulation->time_points + point;
        const double next = design->interval * (double)point;
        GRN_CHECK(run_between(design, &cell, shifts, now, next, error));
        measure(design, &cell, simulation->dataset, sample);
        simulation->dataset->times[sample] = now = next;
    }
    return GRN_OK;
}

static grn_status run_knockout(void *context, size_t gene, size_t worker, grn_error **error)
{
    experiment *design = context;
    grn_cell cell = new_cell(design, worker, GRN_DRAW_KNOCKOUTS, gene);
    cell.knocked_out = gene;
    cell.mrna[gene] = cell.proteins[gene] = 0;
    GRN_CHECK(grn_cell_run(&cell, KNOCKOUT_TIME, error));
    measure(design, &cell, design->simulation->knockouts, gene);
    return GRN_OK;
}

/* Scales by the series' top value, adds noise, and rounds to digits that a file shows in full. */
static void finish_values(const grn_simulation *simulation, grn_dataset *dataset, double top,
                          grn_draw draw)
{
    const double deviation = sqrt(grn_options_real(simulation->options, &grn_added_noise_option));
    grn_random random = grn_simulation_stream(simulation, draw, UINT64_MAX);
    for (size_t i = 0; i < dataset->gene_count * dataset->sample_count; i++) {
        const double noise = deviation > 0 ? deviation * grn_random_normal(&random) : 0;
        dataset->values[i] = round((dataset->values[i] / top + noise) * 1e6) / 1e6;
    }
}

static grn_status run_experiments(experiment *design, grn_error **error)
{
    const grn_simulation *simulation = design->simulation;
    grn_dataset *dataset = simulation->dataset;
    GRN_CHECK(find_wild_type(design, error));
    GRN_CHECK(grn_parallel_for(&design->job, simulation->series_count, run_series, design, error));
    double top = 1e-6;
    for (size_t i = 0; i < dataset->gene_count * dataset->sample_count; i++)
        top = fmax(top, dataset->values[i]);
    finish_values(simulation, dataset, top, GRN_DRAW_SERIES);
    if (simulation->knockouts != nullptr) {
        grn_job_init(&design->job, simulation->options, "knocking out");
        GRN_CHECK(grn_parallel_for(&design->job, design->gene_count, run_knockout, design, error));
        finish_values(simulation, simulation->knockouts, top, GRN_DRAW_KNOCKOUTS);
    }
    return grn_dataset_set_times(dataset, dataset->times, error);
}

grn_status grn_simulate_kinetics(grn_simulation *simulation, grn_error **error)
{
    grn_status status = GRN_OK;
    experiment design = {.simulation = simulation, .gene_count = simulation->network->genes->count};
    const size_t block = CELL_ARRAYS * design.gene_count;
    grn_job_init(&design.job, simulation->options, "simulating");
    GRN_TRY(read_design(&design, error));
    GRN_TRY(GRN_ALLOCATE(design.genes, design.gene_count, error));
    GRN_TRY(GRN_ALLOCATE(design.sites, simulation->network->arc_count, error));
    GRN_TRY(GRN_ALLOCATE(design.wild_type, block, error));
    GRN_TRY(GRN_ALLOCATE(design.scratch, grn_product(block, design.job.threads), error));
    draw_genes(&design);
    status = run_experiments(&design, error);
cleanup:
    grn_free(design.genes);
    grn_free(design.sites);
    grn_free(design.wild_type);
    grn_free(design.scratch);
    return status;
}
