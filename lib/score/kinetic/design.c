/* Choosing the design by the evidence of a panel of genes, one part at a time. */
#include "score/kinetic/survey.h"

#include "core/logs.h"
#include "core/memory.h"
#include "core/order.h"

#include <math.h>

static const double BATCH_VARIANCES[] = {0.5, 2, 8, 32};
static const double CURVE_WIDTHS[] = {1.5, 3, 6, 0.6};
static const double CURVE_VARIANCES[] = {5, 1, 25, 125};
/* The shares of genes that might follow a curve. */
static const double CURVE_SHARES[] = {0.1, 0.5};

/* Regulation alone makes offsets and shared curves look a little likely, and more so in a small
 * circuit. So they must gain this much per row: in each gene, and in all genes together. */
constexpr double CURVE_GAIN_EACH = 0.06;
constexpr double CURVE_GAIN_ALL = 1.6;
constexpr double BATCH_GAIN_EACH = 0.005;
constexpr double BATCH_GAIN_ALL = 0.4;
constexpr double ONSET_GAIN_EACH = 0.01;
constexpr double ONSET_GAIN_ALL = 0.5;
/* With fewer rows than this, curves match by chance more easily, and need to gain less. */
constexpr double RICH_ROWS = 100;
constexpr double LEAST_PERSISTENCE = 0.3;

/* Widths are in rows, up to series of this many; longer ones stretch them. */
constexpr double WIDEST_SPAN = 40;

enum { WINDOW_TRIALS = 10 };

typedef struct chooser {
    grn_survey survey;
    grn_job *job;
    grn_lanes *spare;
    size_t spare_capacity;
    double *plain, *curved; /* per gene of the panel */

    grn_design best;
    double best_evidence;
    bool is_window_free;
    double *windows; /* those worth trying, ascending */
    size_t window_count;
} chooser;

static double mixed_evidence(const chooser *work, double share)
{
    double sum = 0;
    for (size_t i = 0; i < work->survey.course->panel_size; i++) {
        double both[] = {work->plain[i] + log(1 - share), work->curved[i] + log(share)};
        sum += grn_normalize_logs(both, 2) + log(2);
    }
    return sum;
}

/* Keeps the design if it is the best so far. */
static grn_status try_design(chooser *work, grn_design design, grn_error **error)
{
    grn_survey *survey = &work->survey;
    GRN_CHECK(grn_job_poll(work->job, 0, error));
    GRN_CHECK(grn_survey_set_design(survey, &design, error));
    GRN_CHECK(GRN_RESERVE(work->spare, work->spare_capacity, grn_survey_room(survey), error));
    grn_survey_panel(survey, 0, work->spare, work->plain);
    double evidence = 0;
    if (design.curve_variance > 0) {
        grn_survey_panel(survey, GRN_SURVEY_RATES, work->spare, work->curved);
        evidence =
            fmax(mixed_evidence(work, CURVE_SHARES[0]), mixed_evidence(work, CURVE_SHARES[1]));
    } else {
        for (size_t i = 0; i < survey->course->panel_size; i++)
            evidence += work->plain[i];
    }
    if (evidence > work->best_evidence) {
        work->best = design;
        work->best_evidence = evidence;
    }
    return GRN_OK;
}

/* A window ends where some row starts, or lasts to the end. */
static void list_windows(chooser *work)
{
    const grn_course *course = work->survey.course;
    size_t count = 1;
    double end = 0;
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t row = run->rows.first; row < run->rows.end; row++)
            if (grn_run_kind(course, run) == GRN_SERIES_TIME_COURSE) {
                work->windows[count++] = course->rows[row].elapsed;
                end = fmax(end, course->rows[row].elapsed + course->rows[row].gap);
            }
    work->windows[count++] = end;
    grn_sort_reals(work->windows, count);
    work->window_count = 1;
    for (size_t i = 1; i < count; i++)
        if (work->windows[i] > work->windows[work->window_count - 1] + 1e-6)
            work->windows[work->window_count++] = work->windows[i];
}

/* A coarse pass over the first `count` windows, and then ever finer steps about the best. */
static grn_status choose_window(chooser *work, size_t count, grn_error **error)
{
    if (!work->is_window_free)
        return GRN_OK;
    grn_design design = work->best;
    size_t step = (count + WINDOW_TRIALS - 1) / WINDOW_TRIALS;
    for (size_t i = 0; i < count; i += step) {
        design.window = work->windows[i];
        GRN_CHECK(try_design(work, design, error));
    }
    while (step > 1) {
        step = (step + 1) / 2;
        size_t at = 0;
        while (work->windows[at] < work->best.window)
            at++;
        design.window = work->windows[at >= step ? at - step : 0];
        GRN_CHECK(try_design(work, design, error));
        design.window = work->windows[grn_min(at + step, count - 1)];
        GRN_CHECK(try_design(work, design, error));
    }
    return GRN_OK;
}

/* A stimulus may have stood in for the new part, so try that without one too. */
static grn_status try_part(chooser *work, grn_design design, grn_error **error)
{
    GRN_CHECK(try_design(work, design, error));
    if (!work->is_window_free || design.window == 0)
        return GRN_OK;
    design.window = 0;
    return try_design(work, design, error);
}

/* The correlation between a series' first sample and the mean of its later half, each about the
 * gene's mean over the series. An offset is there from the start, and a response is not. */
static double persistence(const grn_course *course)
{
    double product = 0, early_squares = 0, late_squares = 0;
    for (size_t i = 0; i < course->panel_size; i++) {
        const double *values = grn_course_values(course, course->panel[i]);
        double count = 0, early_mean = 0, late_mean = 0;
        for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++) {
            const size_t half = grn_span_length(run->samples) / 2;
            if (!grn_run_is_ordered(course, run) || half == 0)
                continue;
            const double early = values[run->samples.first] - early_mean;
            const double late = grn_mean(values + run->samples.end - half, half) - late_mean;
            const double share = count / (count + 1);
            product += share * early * late;
            early_squares += share * early * early;
            late_squares += share * late * late;
            early_mean += early / ++count;
            late_mean += late / count;
        }
    }
    return product > 0 ? product / sqrt(early_squares * late_squares) : 0;
}

static grn_status choose_curve(chooser *work, grn_error **error)
{
    const grn_course *course = work->survey.course;
    size_t longest = 0;
    for (size_t run = 0; run < course->run_count; run++)
        longest = grn_max(longest, grn_span_length(course->runs[run].rows));
    const double stretch = fmax(1, (double)longest / WIDEST_SPAN);
    grn_design design = work->best;
    design.curve_variance = CURVE_VARIANCES[0];
    design.curve_width = CURVE_WIDTHS[1] * stretch;
    GRN_CHECK(try_part(work, design, error));
    design.curve_by_group = true;
    if (grn_course_group_end(course, 0) < course->run_count)
        GRN_CHECK(try_part(work, design, error));
    return GRN_OK;
}

static grn_status refine_curve(chooser *work, grn_error **error)
{
    const double stretch = work->best.curve_width / CURVE_WIDTHS[1];
    const size_t widths = GRN_LENGTH(CURVE_WIDTHS) - (work->survey.course->run_count == 1);
    grn_design design = work->best;
    for (size_t width = 0; width < widths; width++)
        for (size_t variance = 0; variance < GRN_LENGTH(CURVE_VARIANCES); variance++) {
            design.curve_width = CURVE_WIDTHS[width] * stretch;
            design.curve_variance = CURVE_VARIANCES[variance];
            GRN_CHECK(try_design(work, design, error));
        }
    return GRN_OK;
}

typedef struct hurdle {
    grn_design design;
    double evidence, margin;
} hurdle;

static hurdle set_hurdle(const chooser *work, double gain_each, double gain_all)
{
    const grn_course *course = work->survey.course;
    const double per_row = fmax(gain_each * (double)course->panel_size, gain_all);
    return (hurdle){work->best, work->best_evidence, per_row * (double)course->row_count};
}

/* Goes back to the hurdle's design unless the best has gained this share of its margin. */
static bool clears(chooser *work, const hurdle *before, double share)
{
    if (work->best_evidence > before->evidence + share * before->margin)
        return true;
    work->best = before->design;
    work->best_evidence = before->evidence;
    return false;
}

/* A stimulus that lasts could mimic any offset, so offsets compete only with the shorter ones. */
static grn_status choose_batches(chooser *work, grn_error **error)
{
    GRN_CHECK(choose_window(work, (work->window_count + 1) / 2 + (work->window_count > 2), error));
    const hurdle without = set_hurdle(work, BATCH_GAIN_EACH, BATCH_GAIN_ALL);
    grn_design design = work->best;
    for (size_t i = 0; i < GRN_LENGTH(BATCH_VARIANCES); i++) {
        design.batch_variance = BATCH_VARIANCES[i];
        GRN_CHECK(try_part(work, design, error));
    }
    clears(work, &without, 1);
    return GRN_OK;
}

/* A stimulus that starts late passes for an early one that ends at one of its edges, or for none.
 * So try that edge, or the middle, against every other, and then refine each edge in turn. */
static grn_status choose_onset(chooser *work, grn_error **error)
{
    const hurdle from_start = set_hurdle(work, ONSET_GAIN_EACH, ONSET_GAIN_ALL);
    const size_t coarse = (work->window_count + WINDOW_TRIALS - 1) / WINDOW_TRIALS;
    for (size_t pass = 0; pass < 3 && work->is_window_free; pass++) {
        const size_t step = pass == 0 ? coarse : (coarse + 1) / 2;
        const double last_edge =
            work->best.window > 0 ? work->best.window : work->windows[work->window_count / 2];
        const double edge = pass == 1 ? work->best.onset : last_edge;
        grn_design design = work->best;
        for (size_t i = step; i < work->window_count; i += step) {
            design.onset = fmin(edge, work->windows[i]);
            design.window = fmax(edge, work->windows[i]);
            GRN_CHECK(try_design(work, design, error));
        }
        if (!clears(work, &from_start, pass < 2 ? 0 : 1))
            break;
    }
    return GRN_OK;
}

static grn_status choose_parts(chooser *work, grn_error **error)
{
    GRN_CHECK(try_design(work, work->best, error));
    if (persistence(work->survey.course) > LEAST_PERSISTENCE)
        GRN_CHECK(choose_batches(work, error));
    GRN_CHECK(choose_window(work, work->window_count, error));
    GRN_CHECK(choose_onset(work, error));

    const double richness = fmin((double)work->survey.course->row_count / RICH_ROWS, 1);
    const hurdle without_curve = set_hurdle(work, CURVE_GAIN_EACH * richness, CURVE_GAIN_ALL);
    GRN_CHECK(choose_curve(work, error));
    if (!clears(work, &without_curve, 0.5))
        return GRN_OK;
    GRN_CHECK(refine_curve(work, error));
    return clears(work, &without_curve, 1) ? choose_window(work, work->window_count, error)
                                           : GRN_OK;
}

static grn_status describe(const chooser *work, grn_notes *notes, grn_error **error)
{
    const double time_step = work->survey.course->dataset->time_step;
    const double step = time_step > 0 ? time_step : 1;
    if (work->is_window_free && work->best.window > work->best.onset)
        GRN_CHECK(
            grn_notes_format(notes, error,
                             "the model lets a gene take an unknown push, such as a stimulus, from "
                             "%g to %g %s into each series; stimulus-length overrides this",
                             work->best.onset * step, work->best.window * step,
                             time_step > 0 ? "time units" : "steps"));
    if (work->best.batch_variance > 0)
        GRN_CHECK(grn_notes_add(notes,
                                "genes sit at different levels in different series, as with "
                                "batches; the model uses only the changes within a series",
                                error));
    if (work->best.curve_variance > 0)
        GRN_CHECK(grn_notes_add(notes,
                                "genes follow smooth responses that any number of causes could "
                                "explain; the model asks an arc to explain more than such a curve",
                                error));
    return GRN_OK;
}

grn_status grn_choose_design(grn_course *course, const grn_algebra *algebra, grn_design *design,
                             grn_job *job, grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    chooser work = {{course, algebra, .noise_count = 0},
                    job,
                    .best = *design,
                    .best_evidence = -INFINITY,
                    .is_window_free = isnan(design->window)};
    if (work.is_window_free)
        work.best.window = 0;
    GRN_TRY(GRN_ALLOCATE(work.plain, course->panel_size, error));
    GRN_TRY(GRN_ALLOCATE(work.curved, course->panel_size, error));
    GRN_TRY(GRN_ALLOCATE(work.windows, course->row_count + 2, error));
    list_windows(&work);
    GRN_TRY(choose_parts(&work, error));
    GRN_TRY(describe(&work, notes, error));
    *design = work.best;
    if (design->batch_variance > 0) {
        grn_course_center_runs(course);
        grn_course_standardize(course);
    }
cleanup:
    grn_survey_clear(&work.survey);
    grn_free(work.spare);
    grn_free(work.plain);
    grn_free(work.curved);
    grn_free(work.windows);
    return status;
}
