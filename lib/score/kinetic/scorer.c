#include "score/kinetic/model.h"

#include "core/memory.h"

/* Before the search has learned better, a stimulus hits one gene in three. */
constexpr double INPUT_LOG_ODDS = -0.7;

/* `settings` are the options that the scorer was made with. */
static grn_status bind(void *settings, const grn_dataset *dataset, size_t max_lag,
                       const grn_options *options, grn_notes *notes, void **bound,
                       grn_error **error)
{
    grn_job job;
    grn_job_init(&job, options, "fitting the design");
    grn_kinetic_model *model = nullptr;
    GRN_CHECK(GRN_ALLOCATE(model, 1, error));
    const grn_status status =
        grn_kinetic_model_init(model, dataset, max_lag, settings, &job, notes, error);
    if (status == GRN_OK)
        *bound = model;
    else
        grn_kinetic_model_free(model);
    return status;
}

static double log_probability_factor(void *model)
{
    return ((const grn_kinetic_model *)model)->temper;
}

static size_t input_count(void *model)
{
    return ((const grn_kinetic_model *)model)->input_count;
}

static double input_log_odds(void *, size_t)
{
    return INPUT_LOG_ODDS;
}

static size_t variant_count(void *model)
{
    return ((const grn_kinetic_model *)model)->noise_count * GRN_LANES;
}

static void destroy(void *settings)
{
    grn_options_free(settings);
}

static const grn_scorer_vtable VTABLE = {
    .struct_size = sizeof VTABLE,
    .flags = GRN_THREAD_SAFE | GRN_USES_TIMES,
    .destroy = destroy,
    .score = grn_kinetic_score,
    .bind = bind,
    .unbind = grn_kinetic_model_free,
    .scratch_new = grn_kinetic_scratch_new,
    .scratch_free = grn_kinetic_scratch_free,
    .score_additions = grn_kinetic_score_additions,
    .signs = grn_kinetic_signs,
    .log_probability_factor = log_probability_factor,
    .input_count = input_count,
    .input_log_odds = input_log_odds,
    .variant_count = variant_count,
    .score_variants = grn_kinetic_score_variants,
};

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    grn_options *settings = nullptr;
    grn_scorer *scorer = nullptr;
    GRN_CHECK(grn_options_copy(options, &settings, error));
    const grn_status status = grn_scorer_new(&VTABLE, settings, &scorer, error);
    if (status != GRN_OK)
        grn_options_free(settings);
    *handle = scorer;
    return status;
}

const grn_component grn_kinetic_scorer = {
    .kind = "scorer",
    .name = "kinetic",
    .help = "marginal likelihood of production and decay, with measurement error and stimuli",
    .options = GRN_OPTIONS(&grn_stimulus_length_option, &grn_measured_inputs_option,
                           &grn_knockouts_option),
    .create = create,
};
