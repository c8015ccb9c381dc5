/* Binding the kinetic score: from a dataset to a course, a design, and the regulators' columns. */
#include "score/kinetic/model.h"

#include "core/memory.h"
#include "data/gene_list.h"
#include "score/kinetic/survey.h"

#include <math.h>

/* The share of a transcript that survives one step. */
static const double RETENTIONS[GRN_KINETIC_RATES] = {0, 0.25, 0.45, 0.62, 0.76, 0.86, 0.95};

/* No model of expression is exact, so the likelihood counts as this power of itself. Past this many
 * rows it counts for no more, or the model's own small errors would become evidence for arcs. */
constexpr double TEMPER = 0.5;
constexpr double MOST_ROWS_WORTH = 1000;

/* Choosing among stimuli costs the cube of their number. With more series than this, every target
 * takes every stimulus, which costs no search but hides some arcs. */
enum { MOST_STIMULUS_INPUTS = 64 };

const grn_option grn_stimulus_length_option = {
    .name = "stimulus-length",
    .type = GRN_OPTION_REAL,
    .maximum = 1e300,
    .help = "how long an unknown stimulus acts from the start of each series, in the data's time "
            "unit; 0 for none; found from the data if not given",
};

const grn_option grn_measured_inputs_option = {
    .name = "measured-inputs",
    .type = GRN_OPTION_GENES,
    .help = "rows of the data that are not genes but measured inputs, such as light or a dose",
};

static grn_status clean_course(grn_course *course, grn_notes *notes, grn_error **error)
{
    GRN_CHECK(grn_choose_scale(course, notes, error));
    grn_course_standardize(course);
    /* A bad sample would pass for a factor and go unnamed, and a factor can hide a bad sample. */
    GRN_CHECK(grn_drop_outlying_samples(course, notes, error));
    GRN_CHECK(grn_remove_hidden_factors(course, notes, error));
    GRN_CHECK(grn_drop_outlying_samples(course, notes, error));
    GRN_CHECK(grn_group_replicates(course, error));
    GRN_CHECK(grn_clip_outlying_values(course, notes, error));
    return grn_average_replicates(course, notes, error);
}

static grn_status mark_genes(grn_kinetic_model *model, const grn_options *options, grn_notes *notes,
                             grn_error **error)
{
    const grn_dataset *dataset = model->dataset;
    GRN_CHECK(GRN_ALLOCATE(model->is_clamped, dataset->gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(model->is_measured_input, dataset->gene_count, error));
    for (const grn_series *series = dataset->series;
         series < dataset->series + dataset->series_count; series++)
        for (size_t i = 0; i < series->clamped_count; i++)
            model->is_clamped[series->clamped[i]] = true;
    if (grn_options_object(options, &grn_measured_inputs_option) == nullptr)
        return GRN_OK;
    return grn_dataset_choose_genes(dataset, options, &grn_measured_inputs_option,
                                    model->is_measured_input, notes, error);
}

/* Lists the inputs, and makes terms of the rest of the design. */
static grn_status split_design(grn_kinetic_model *model, grn_error **error)
{
    const grn_course *course = &model->course;
    grn_design rest = model->design;
    GRN_CHECK(GRN_ALLOCATE(model->inputs, course->run_count + 2 * course->gene_count, error));
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        if (grn_run_has_stimulus(course, run, &rest))
            model->inputs[model->input_count++] = (grn_kinetic_input){run->rows, SIZE_MAX, 0};
    if (model->input_count > MOST_STIMULUS_INPUTS)
        model->input_count = 0;
    else
        rest.window = 0;
    for (size_t gene = 0; gene < course->gene_count; gene++)
        for (size_t lag = 0; model->is_measured_input[gene] && lag < 2; lag++)
            model->inputs[model->input_count++] =
                (grn_kinetic_input){{0, course->row_count}, gene, lag};

    model->noise_count = rest.curve_variance > 0 ? GRN_KINETIC_NOISES : GRN_KINETIC_RATES;
    GRN_CHECK(grn_terms_make(&model->terms[1], course, &rest, error));
    rest.curve_variance = 0;
    return grn_terms_make(&model->terms[0], course, &rest, error);
}

grn_status grn_kinetic_make_noises(const grn_kinetic_model *model, size_t target, grn_noise *noises,
                                   grn_error **error)
{
    for (size_t i = 0; i < model->noise_count; i++)
        GRN_CHECK(grn_noise_make(&noises[i], &model->course, &model->terms[i / GRN_KINETIC_RATES],
                                 RETENTIONS[i % GRN_KINETIC_RATES], target, error));
    return GRN_OK;
}

/* Below this, even a perfect fit can hardly outweigh the prior against one regulator among many. */
static grn_status note_thin_design(const grn_course *course, const grn_options *options,
                                   grn_notes *notes, grn_error **error)
{
    const grn_names *listed = grn_options_object(options, &grn_regulators_option);
    const size_t regulators =
        grn_min(course->gene_count, listed != nullptr ? listed->count : SIZE_MAX);
    const double needed = 8 + 4 * log((double)grn_max(regulators, 1));
    if ((double)course->row_count >= needed)
        return GRN_OK;
    return grn_notes_format(notes, error,
                            "the data is too thin to single out regulators: it has %zu independent "
                            "changes between time points, and %zu candidates need at least %.0f. A "
                            "missing arc is no sign of a missing regulation",
                            course->row_count, regulators, ceil(needed));
}

grn_status grn_kinetic_model_init(grn_kinetic_model *model, const grn_dataset *dataset,
                                  size_t max_lag, const grn_options *options, grn_job *job,
                                  grn_notes *notes, grn_error **error)
{
    grn_simd simd = GRN_SIMD_SCALAR;
    GRN_CHECK(grn_simd_choose(&simd, error));
    model->algebra = GRN_PICK_KERNEL(grn_kinetic_algebra, simd);
    model->dataset = grn_retain(dataset);
    model->max_lag = max_lag;
    GRN_CHECK(mark_genes(model, options, notes, error));
    GRN_CHECK(grn_kinetic_read_knockouts(model, options, job, notes, error));

    grn_course *course = &model->course;
    GRN_CHECK(grn_course_init(course, model->dataset, notes, error));
    if (course->row_count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the kinetic score needs a series of at least two time points; for samples "
                        "without an order, use the gaussian score");
    GRN_CHECK(clean_course(course, notes, error));
    model->temper = TEMPER * fmin(MOST_ROWS_WORTH / (double)course->row_count, 1);
    model->design.window = grn_options_real(options, &grn_stimulus_length_option) /
                           (dataset->time_step > 0 ? dataset->time_step : 1);
    GRN_CHECK(grn_choose_design(course, model->algebra, &model->design, job, notes, error));
    GRN_CHECK(grn_kinetic_find_twins(model, job, notes, error));
    GRN_CHECK(note_thin_design(course, options, notes, error));
    GRN_CHECK(split_design(model, error));
    GRN_CHECK(grn_kinetic_make_noises(model, SIZE_MAX, model->noises, error));
    return grn_kinetic_make_drives(model, job, error);
}

void grn_kinetic_model_free(void *self)
{
    grn_kinetic_model *model = self;
    grn_course_clear(&model->course);
    grn_release(model->dataset);
    for (size_t i = 0; i < GRN_LENGTH(model->terms); i++)
        grn_terms_clear(&model->terms[i]);
    for (size_t i = 0; i < GRN_LENGTH(model->noises); i++)
        grn_noise_clear(&model->noises[i]);
    grn_free(model->inputs);
    grn_free(model->blocks);
    grn_free(model->squares);
    grn_free(model->ridges);
    grn_free(model->is_clamped);
    grn_free(model->is_measured_input);
    grn_free(model->sketches);
    grn_free(model->knockout_odds);
    grn_free(model->knockout_rows);
    grn_free(model);
}
