/* Making time courses periodic. */
#include "prepare/layout.h"
#include "prepare/steps.h"

#include <float.h>
#include <math.h>

/* Of a step: how far from the same phase two times may be. */
constexpr double PHASE_TOLERANCE = 0.1;

const grn_option grn_period_option = {
    .name = "period",
    .type = GRN_OPTION_REAL,
    .minimum = DBL_MIN,
    .maximum = INFINITY,
    .help = "length of the cycle in the data's time unit; wraps each series by phase",
};

static bool is_whole_periods(double span, double period, double step)
{
    return span > period / 2 && fabs(remainder(span, period)) <= PHASE_TOLERANCE * step;
}

/* A series closes if its last sample, or the step after it, is in phase with its first. */
static grn_status find_repeat(const grn_dataset *dataset, size_t series, double period,
                              bool *last_repeats, grn_error **error)
{
    const double *times = dataset->times + dataset->series_starts[series];
    const size_t last = grn_series_length(dataset, series) - 1;
    const double span = times[last] - times[0], gap = last > 0 ? times[last] - times[last - 1] : 0;
    const double step = dataset->has_times ? dataset->time_step : 1;
    *last_repeats = is_whole_periods(span, period, gap);
    if (*last_repeats || is_whole_periods(span + gap, period, gap) ||
        is_whole_periods(span + step, period, step))
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "series '%s' runs from %g to %g%s, which does not close a cycle of period %g",
                    dataset->series[series].name, times[0], times[last],
                    dataset->has_times ? "" : " (counting samples, as it has no even times)",
                    period);
}

static grn_status note_cycles(grn_notes *notes, double period, size_t dropped, grn_error **error)
{
    if (isnan(period))
        return grn_notes_add(notes,
                             "each series wraps, its first sample following its last; if the two "
                             "are in the same phase, set period",
                             error);
    if (dropped == 0)
        return grn_notes_format(notes, error, "each series wraps with period %g", period);
    return grn_notes_format(notes, error,
                            "each series wraps with period %g; left out the last sample of %zu "
                            "series, which repeats the phase of the first",
                            period, dropped);
}

grn_status grn_step_close_cycles(const grn_dataset *dataset, const grn_preparation *preparation,
                                 grn_dataset **result, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_layout layout = {};
    const double period = grn_options_real(preparation->options, &grn_period_option);
    for (size_t series = 0; series < dataset->series_count; series++) {
        if (!grn_series_is_time_course(dataset, series)) {
            GRN_TRY(grn_layout_keep_series(&layout, dataset, series, error));
            continue;
        }
        bool last_repeats = false;
        if (!isnan(period))
            GRN_TRY(find_repeat(dataset, series, period, &last_repeats, error));
        GRN_TRY(grn_layout_start_series(&layout, series, GRN_SERIES_PERIODIC, error));
        GRN_TRY(grn_layout_add_samples(&layout, dataset, dataset->series_starts[series],
                                       dataset->series_starts[series + 1] - last_repeats, error));
    }
    GRN_TRY(grn_layout_apply(&layout, dataset, result, error));
    status =
        note_cycles(&(*result)->notes, period, dataset->sample_count - layout.point_count, error);
cleanup:
    grn_layout_clear(&layout);
    return status;
}
