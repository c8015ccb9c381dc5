/* Even steps in time, for methods that count lags in samples. */
#include "core/text.h"
#include "prepare/layout.h"
#include "prepare/steps.h"

#include <math.h>

/* Of a step: how far a gap may be from a whole number of them, as rounded or late times are. */
constexpr double GRID_TOLERANCE = 0.1;
constexpr double MOST_HOLES = 0.25;
constexpr int MOST_GROWTH = 100;

const grn_option grn_uneven_option = {
    .name = "uneven",
    .type = GRN_OPTION_TEXT,
    .choices = "steps|interpolate",
    .help = "for uneven times: take each sample as one step, or interpolate; by default the "
            "method uses real gaps if it can, else fills a few holes, else takes steps",
};

typedef struct grid {
    double step;
    bool fits;     /* every gap is a whole number of steps */
    double points; /* in time courses; a real, as tiny steps can make it enormous */
    double samples;
    bool takes_nearest;
} grid;

static grid find_grid(const grn_dataset *dataset)
{
    /* The lower median, which unlike the mean of the middle two is a gap that occurs. */
    grid found = {.fits = true};
    for (size_t series = 0; series < dataset->series_count; series++) {
        const double *times = dataset->times + dataset->series_starts[series];
        for (size_t i = 1;
             grn_series_is_time_course(dataset, series) && i < grn_series_length(dataset, series);
             i++)
            if (times[i] - times[i - 1] <= dataset->time_step)
                found.step = fmax(found.step, times[i] - times[i - 1]);
    }
    for (size_t series = 0; series < dataset->series_count; series++) {
        const double *times = dataset->times + dataset->series_starts[series];
        for (size_t i = 0;
             grn_series_is_time_course(dataset, series) && i < grn_series_length(dataset, series);
             i++) {
            const double steps = i > 0 ? (times[i] - times[i - 1]) / found.step : 1;
            found.fits &= steps > 0.5 && fabs(steps - round(steps)) <= GRID_TOLERANCE;
            found.points += round(steps);
            found.samples++;
        }
    }
    return found;
}

static grn_status add_between(grn_layout *layout, const grid *even, size_t sample, double share,
                              double time, grn_error **error)
{
    grn_layout_point point = {.sample = sample, .share = share, .time = time};
    if (even->takes_nearest || share >= 1)
        point = (grn_layout_point){.sample = sample + grn_is_nearer_the_next(share), .time = time};
    return grn_layout_add_point(layout, point, error);
}

/* Keeps every sample, and splits each long gap into steps. */
static grn_status fill_holes(grn_layout *layout, const grn_dataset *dataset, const grid *even,
                             size_t first, size_t last, grn_error **error)
{
    for (size_t sample = first; sample < last; sample++) {
        const double time = dataset->times[sample], gap = dataset->times[sample + 1] - time;
        const size_t steps = (size_t)round(gap / even->step);
        for (size_t i = 0; i < steps; i++) {
            const double share = (double)i / (double)steps;
            GRN_CHECK(add_between(layout, even, sample, share, time + share * gap, error));
        }
    }
    return grn_layout_add_samples(layout, dataset, last, last + 1, error);
}

/* Reads the series at every step from its start. */
static grn_status interpolate(grn_layout *layout, const grn_dataset *dataset, const grid *even,
                              size_t first, size_t last, grn_error **error)
{
    const double *times = dataset->times;
    const size_t steps = (size_t)((times[last] - times[first]) / even->step + GRID_TOLERANCE);
    for (size_t i = 0, sample = first; i <= steps; i++) {
        const double time = times[first] + (double)i * even->step;
        while (sample + 1 < last && times[sample + 1] <= time)
            sample++;
        const double share =
            i > 0 ? (time - times[sample]) / (times[sample + 1] - times[sample]) : 0;
        GRN_CHECK(add_between(layout, even, sample, share, time, error));
    }
    return GRN_OK;
}

static grn_status lay_out_grid(grn_layout *layout, const grn_dataset *dataset, const grid *even,
                               grn_error **error)
{
    if (even->points > fmin(MOST_GROWTH * even->samples, GRN_MAX_SAMPLES))
        return GRN_FAIL(error, GRN_ERROR_LIMIT,
                        "a step of %g would turn %.0f time points into %.3g, past the limit of %d "
                        "for each or %d in all; set uneven to steps",
                        even->step, even->samples, even->points, MOST_GROWTH, GRN_MAX_SAMPLES);
    for (size_t series = 0; series < dataset->series_count; series++) {
        if (!grn_series_is_time_course(dataset, series)) {
            GRN_CHECK(grn_layout_keep_series(layout, dataset, series, error));
            continue;
        }
        GRN_CHECK(grn_layout_start_series(layout, series, dataset->series[series].kind, error));
        GRN_CHECK((even->fits ? fill_holes
                              : interpolate)(layout, dataset, even, dataset->series_starts[series],
                                             dataset->series_starts[series + 1] - 1, error));
    }
    return GRN_OK;
}

static grn_status take_grid(const grn_dataset *dataset, const grid *even, grn_dataset **result,
                            grn_error **error)
{
    grn_status status = GRN_OK;
    grn_layout layout = {};
    GRN_TRY(lay_out_grid(&layout, dataset, even, error));
    GRN_TRY(grn_layout_apply(&layout, dataset, result, error));
    const size_t holes = layout.point_count - dataset->sample_count;
    status = even->fits ? grn_notes_format(&(*result)->notes, error,
                                           "times are uneven: filled %zu missing time point%s on a "
                                           "grid of step %g",
                                           holes, grn_plural(holes), even->step)
                        : grn_notes_format(&(*result)->notes, error,
                                           "times are uneven: interpolated %zu samples onto %zu, "
                                           "on a grid of step %g",
                                           dataset->sample_count, layout.point_count, even->step);
cleanup:
    grn_layout_clear(&layout);
    return status;
}

static grn_status take_steps(const grn_dataset *dataset, bool was_chosen, grn_dataset **result,
                             grn_error **error)
{
    grn_status status = GRN_OK;
    grn_layout layout = {.drops_times = true};
    for (size_t series = 0; series < dataset->series_count; series++)
        GRN_TRY(grn_layout_keep_series(&layout, dataset, series, error));
    GRN_TRY(grn_layout_apply(&layout, dataset, result, error));
    status = grn_notes_format(&(*result)->notes, error,
                              "times are uneven: each sample counts as one step, so arcs have no "
                              "delay%s",
                              was_chosen ? "" : "; set uneven to interpolate for an even grid");
cleanup:
    grn_layout_clear(&layout);
    return status;
}

grn_status grn_step_even_out_times(const grn_dataset *dataset, const grn_preparation *preparation,
                                   grn_dataset **result, grn_error **error)
{
    if (isnan(dataset->time_step))
        return GRN_OK;
    grid even = find_grid(dataset);
    even.takes_nearest = preparation->values == GRN_VALUES_DISCRETE;
    if (even.fits && even.points == even.samples)
        return GRN_OK;
    const bool was_chosen = grn_options_is_set(preparation->options, grn_uneven_option.name);
    const bool wants_grid =
        was_chosen ? grn_options_text_is(preparation->options, &grn_uneven_option, "interpolate")
                   : even.fits && even.samples >= (1 - MOST_HOLES) * even.points;
    return wants_grid ? take_grid(dataset, &even, result, error)
                      : take_steps(dataset, was_chosen, result, error);
}
