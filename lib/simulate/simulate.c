#include "core/memory.h"
#include "data/alignment.h"
#include "simulate/simulation.h"

#include <grn/simulate.h>

static const grn_option MODEL = {
    .name = "model",
    .type = GRN_OPTION_TEXT,
    .fallback = "kinetic",
    .choices = "kinetic|binary|dirichlet",
    .help = "mRNA and protein kinetics, noisy on-off logic, or random probability tables",
};

static const grn_option SERIES_COUNT = {
    .name = "series-count",
    .type = GRN_OPTION_INTEGER,
    .fallback = "10",
    .minimum = 1,
    .maximum = GRN_MAX_SAMPLES,
    .help = "time series to simulate",
};

static const grn_option TIME_POINTS = {
    .name = "time-points",
    .type = GRN_OPTION_INTEGER,
    .fallback = "21",
    .minimum = 2,
    .maximum = GRN_MAX_SAMPLES,
    .help = "samples in each series",
};

#define KINETIC_OPTIONS                                                                            \
    &grn_sampling_interval_option, &grn_perturbed_share_option, &grn_perturb_from_option,          \
        &grn_perturb_until_option, &grn_intrinsic_noise_option, &grn_array_noise_option,           \
        &grn_added_noise_option

const grn_component grn_simulate_call = {
    .kind = "call",
    .name = "simulate",
    .help = "making data from a known network",
    .options = GRN_OPTIONS(&MODEL, &grn_topology_option, &grn_gene_count_option,
                           &grn_arc_count_option, &grn_unconnected_option, &SERIES_COUNT,
                           &TIME_POINTS, KINETIC_OPTIONS, &grn_flip_chance_option,
                           &grn_table_levels_option, &grn_table_ess_option, &grn_min_lag_option,
                           &grn_max_lag_option, &grn_seed_option, &grn_threads_option),
};

typedef struct model {
    const char *name;
    grn_status (*run)(grn_simulation *simulation, grn_error **error);
    bool is_discrete;
    const grn_option *const *own_options; /* which mean nothing to any other model or call */
} model;

static const model MODELS[] = {
    {"kinetic", grn_simulate_kinetics, false, GRN_OPTIONS(KINETIC_OPTIONS)},
    {"binary", grn_simulate_binary, true, GRN_OPTIONS(&grn_flip_chance_option)},
    {"dirichlet", grn_simulate_dirichlet, true, GRN_OPTIONS(nullptr)},
};

static grn_status choose_model(const grn_options *options, const model **chosen, grn_error **error)
{
    for (size_t i = 0; i < GRN_LENGTH(MODELS); i++) {
        if (grn_options_text_is(options, &MODEL, MODELS[i].name)) {
            *chosen = &MODELS[i];
            continue;
        }
        for (const grn_option *const *own = MODELS[i].own_options; *own != nullptr; own++)
            if (grn_options_is_set(options, (*own)->name))
                return GRN_FAIL(error, GRN_ERROR_OPTION, "%s applies only to the %s model",
                                (*own)->name, MODELS[i].name);
    }
    return GRN_OK;
}

/* A dataset of zeros, in series of equal length. */
static grn_status make_series(const grn_names *genes, size_t count, size_t length,
                              grn_dataset **dataset, grn_error **error)
{
    size_t *lengths = nullptr;
    GRN_CHECK(grn_dataset_create(genes, count * length, dataset, error));
    GRN_CHECK(GRN_ALLOCATE(lengths, count, error));
    for (size_t series = 0; series < count; series++)
        lengths[series] = length;
    const grn_status status = grn_dataset_set_series(*dataset, lengths, count, error);
    grn_free(lengths);
    return status;
}

/* A steady state for each gene, in which it is clamped. */
static grn_status make_knockouts(const grn_names *genes, grn_dataset **knockouts, grn_error **error)
{
    GRN_CHECK(make_series(genes, genes->count, 1, knockouts, error));
    for (size_t gene = 0; gene < genes->count; gene++) {
        const char *name = genes->texts[gene];
        GRN_CHECK(grn_dataset_set_series_kind(*knockouts, gene, GRN_SERIES_STEADY_STATES, error));
        GRN_CHECK(grn_dataset_set_series_labels(*knockouts, gene, name, name, nullptr, error));
        GRN_CHECK(grn_dataset_clamp(*knockouts, gene, gene, error));
    }
    return GRN_OK;
}

static grn_status run(grn_simulation *simulation, bool with_knockouts, grn_error **error)
{
    const model *chosen = MODELS;
    GRN_CHECK(choose_model(simulation->options, &chosen, error));
    if (with_knockouts && chosen->is_discrete)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "only the kinetic model simulates knockouts");
    const bool acyclic =
        chosen->is_discrete && grn_options_size(simulation->options, &grn_max_lag_option) == 0;
    GRN_CHECK(grn_simulation_wire(simulation, acyclic, error));
    const grn_names *genes = simulation->network->genes;
    GRN_CHECK(make_series(genes, simulation->series_count, simulation->time_points,
                          &simulation->dataset, error));
    if (with_knockouts)
        GRN_CHECK(make_knockouts(genes, &simulation->knockouts, error));
    GRN_CHECK(chosen->run(simulation, error));
    return grn_network_sort(simulation->network, error);
}

grn_status grn_simulate(const grn_options *options, grn_dataset **dataset, grn_network **truth,
                        grn_dataset **knockouts, grn_error **error)
{
    grn_simulation simulation = {
        .options = options,
        .seed = (uint64_t)grn_options_real(options, &grn_seed_option),
        .series_count = grn_options_size(options, &SERIES_COUNT),
        .time_points = grn_options_size(options, &TIME_POINTS),
    };
    GRN_OUTPUT(dataset);
    const grn_status status = run(&simulation, knockouts != nullptr, error);
    grn_free(simulation.first_arc);
    *dataset = grn_keep_if_ok(simulation.dataset, status);
    if (knockouts != nullptr)
        *knockouts = grn_keep_if_ok(simulation.knockouts, status);
    if (truth != nullptr)
        *truth = grn_keep_if_ok(simulation.network, status);
    else
        grn_network_free(simulation.network);
    return status;
}
