/* How each gene acts as a regulator: its columns at every lag, and their squares. */
#include "score/kinetic/model.h"

#include "core/memory.h"
#include "score/kinetic/survey.h"

#include <math.h>

/* A regulator at lag k is read this far from k + 1 steps back towards k, since its protein trails
 * it. At lag 0 that is the middle of the target's own step. */
constexpr double RECENT_SHARE = 0.75;
constexpr double RECENT_SHARE_AT_ONCE = 0.5;

/* How much of its expected measurement error a regulator sheds. */
constexpr double DENOISING = 0.5;
/* The mean of sqrt(1 + u^2) for a standard normal u. */
constexpr double MEAN_BEND = 1.35;
/* Prior standard deviations, in units of the noise of a target whose response has the reference
 * variance. They scale with a target's range and not its noise, so a quiet one gets a wider prior.
 */
constexpr double LEVEL_EFFECT = 0.6;
constexpr double BEND_EFFECT = 0.7; /* times the level's */
constexpr double STIMULUS_EFFECT = 10;
constexpr double REFERENCE_VARIANCE = 0.5;
constexpr double LEAST_SIGNAL = 0.05;
constexpr double LEAST_RIDGE = 0.02;

/* A moment between two samples. */
typedef struct reading {
    size_t earlier, later;
    double share; /* of the later */
} reading;

typedef struct workspace {
    grn_lanes *survey;
    double *levels, *drive;
    grn_block_row *whitened;
} workspace;

typedef struct builder {
    grn_kinetic_model *model;
    grn_survey survey;
    reading *readings; /* [lag][row], up to one past the longest lag */
    workspace *spaces;
} builder;

/* Before a time course starts, its first sample stands in. */
static reading read_back(const grn_course *course, const grn_run *run, size_t now, size_t steps)
{
    const size_t first = run->samples.first, last = run->samples.end - 1;
    const double *times = course->times;
    if (!grn_run_is_ordered(course, run) || steps == 0)
        return (reading){now, now, 0};
    double time = times[now] - (double)steps;
    size_t earlier = now;
    if (time < times[first] && grn_run_kind(course, run) == GRN_SERIES_PERIODIC) {
        const double period = times[last] - times[first] + 1;
        time += period * ceil((times[first] - time) / period);
        if (time > times[last])
            return (reading){last, first, time - times[last]};
        earlier = last;
    }
    while (earlier > first && times[earlier] > time)
        earlier--;
    if (times[earlier] >= time || earlier == last)
        return (reading){earlier, earlier, 0};
    return (reading){earlier, earlier + 1,
                     (time - times[earlier]) / (times[earlier + 1] - times[earlier])};
}

static void list_readings(const grn_kinetic_model *model, reading *readings)
{
    const grn_course *course = &model->course;
    for (size_t lag = 0; lag <= model->max_lag + 1; lag++)
        for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
            for (size_t row = run->rows.first; row < run->rows.end; row++)
                readings[lag * course->row_count + row] =
                    read_back(course, run, course->rows[row].now, lag);
}

static double read_level(const reading *at, const double *levels)
{
    return levels[at->earlier] + at->share * (levels[at->later] - levels[at->earlier]);
}

static void read_drive(const builder *work, const double *levels, size_t lag, double share,
                       double *drive)
{
    const size_t rows = work->model->course.row_count;
    const reading *recent = work->readings + lag * rows, *older = recent + rows;

    for (size_t row = 0; row < rows; row++)
        drive[row] = share * read_level(&recent[row], levels) +
                     (1 - share) * read_level(&older[row], levels);
    grn_standardize(drive, rows);
}

static void square_blocks(const grn_kinetic_model *model, size_t first, size_t end,
                          grn_block_row *spare)
{
    for (size_t block = first; block < end; block++)
        for (size_t variant = 0; variant < model->noise_count * GRN_LANES; variant++)
            model->algebra->square_block(&model->noises[variant / GRN_LANES], variant % GRN_LANES,
                                         grn_kinetic_block(model, block), spare,
                                         &model->squares[variant * model->block_count + block]);
}

static grn_status make_gene(void *context, size_t gene, size_t worker, grn_error **)
{
    const builder *work = context;
    const grn_kinetic_model *model = work->model;
    const grn_course *course = &model->course;
    const workspace *space = &work->spaces[worker];

    const grn_gene_noise noise = grn_survey_gene(&work->survey, gene, space->survey, space->levels);
    model->ridges[gene] = fmax(noise.variance / REFERENCE_VARIANCE, LEAST_RIDGE);
    for (size_t i = 0; i < course->sample_count; i++)
        space->levels[i] = grn_course_values(course, gene)[i] - DENOISING * space->levels[i];

    /* A gene that is mostly measurement error can have little effect. */
    const double effect = LEVEL_EFFECT * fmax(1 - noise.measured, LEAST_SIGNAL);
    const double bend_effect = effect * BEND_EFFECT;
    for (size_t lag = 0; lag <= model->max_lag; lag++) {
        const size_t place = grn_kinetic_place(model, grn_parent_at(gene, lag));
        grn_block_row *block = grn_kinetic_block(model, place / GRN_BLOCK_PARENTS);
        const size_t lane = place % GRN_BLOCK_PARENTS;
        read_drive(work, space->levels, lag, lag > 0 ? RECENT_SHARE : RECENT_SHARE_AT_ONCE,
                   space->drive);
        for (size_t row = 0; row < course->row_count; row++) {
            const double level = space->drive[row];
            block[row][lane] = (float)(effect * level);
            block[row][lane + GRN_BLOCK_PARENTS] =
                (float)(bend_effect * (sqrt(1 + level * level) - MEAN_BEND));
        }
    }
    square_blocks(model, gene * model->blocks_per_gene, (gene + 1) * model->blocks_per_gene,
                  space->whitened);
    return GRN_OK;
}

/* An input has no bend. */
static void make_inputs(const builder *work, const workspace *space)
{
    const grn_kinetic_model *model = work->model;
    const grn_course *course = &model->course;
    const grn_run *run = course->runs;
    for (size_t i = 0; i < model->input_count; i++) {
        const grn_kinetic_input *input = &model->inputs[i];
        const size_t place = grn_kinetic_place(model, grn_parent_at(course->gene_count + i, 0));
        grn_block_row *block = grn_kinetic_block(model, place / GRN_BLOCK_PARENTS);
        while (input->gene == SIZE_MAX && run->rows.end <= input->rows.first)
            run++;
        if (input->gene != SIZE_MAX)
            read_drive(work, grn_course_values(course, input->gene), 0, input->lag == 0 ? 1 : 0,
                       space->drive);
        for (size_t row = input->rows.first; row < input->rows.end; row++)
            block[row][place % GRN_BLOCK_PARENTS] =
                (float)(input->gene != SIZE_MAX
                            ? space->drive[row]
                            : STIMULUS_EFFECT *
                                  grn_stimulus_share(course, run, row, &model->design));
    }
    square_blocks(model, course->gene_count * model->blocks_per_gene, model->block_count,
                  space->whitened);
}

static grn_status allocate_blocks(grn_kinetic_model *model, grn_error **error)
{
    const grn_course *course = &model->course;
    model->blocks_per_gene = model->max_lag / GRN_BLOCK_PARENTS + 1;
    model->block_count = course->gene_count * model->blocks_per_gene +
                         (model->input_count + GRN_BLOCK_PARENTS - 1) / GRN_BLOCK_PARENTS;
    GRN_CHECK(
        GRN_ALLOCATE(model->blocks, grn_product(model->block_count, course->row_count), error));
    GRN_CHECK(
        GRN_ALLOCATE(model->squares, model->block_count * model->noise_count * GRN_LANES, error));
    return GRN_ALLOCATE(model->ridges, course->gene_count, error);
}

grn_status grn_kinetic_make_drives(grn_kinetic_model *model, grn_job *job, grn_error **error)
{
    grn_status status = GRN_OK;
    const grn_course *course = &model->course;
    builder work = {model, .survey = {course, model->algebra, .noise_count = 0}};
    GRN_TRY(allocate_blocks(model, error));
    GRN_TRY(grn_survey_set_design(&work.survey, &model->design, error));
    GRN_TRY(GRN_ALLOCATE(work.readings, (model->max_lag + 2) * course->row_count, error));
    GRN_TRY(GRN_ALLOCATE(work.spaces, job->threads, error));
    for (workspace *space = work.spaces; space < work.spaces + job->threads; space++) {
        GRN_TRY(GRN_ALLOCATE(space->survey, grn_survey_room(&work.survey), error));
        GRN_TRY(GRN_ALLOCATE(space->levels, course->sample_count, error));
        GRN_TRY(GRN_ALLOCATE(space->drive, course->row_count, error));
        GRN_TRY(GRN_ALLOCATE(space->whitened, course->row_count, error));
    }
    list_readings(model, work.readings);
    make_inputs(&work, work.spaces);
    status = grn_parallel_for(job, course->gene_count, make_gene, &work, error);
cleanup:
    for (size_t i = 0; work.spaces != nullptr && i < job->threads; i++) {
        grn_free(work.spaces[i].survey);
        grn_free(work.spaces[i].levels);
        grn_free(work.spaces[i].drive);
        grn_free(work.spaces[i].whitened);
    }
    grn_free(work.spaces);
    grn_free(work.readings);
    grn_survey_clear(&work.survey);
    return status;
}
