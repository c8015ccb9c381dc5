/* Cuts at computed values: the mean, the median, or even steps over the range.
 *
 * A value can lie exactly on such a threshold, as 0.2 does between 0.1 and 0.3, and rounding would
 * then pick its side anew for each unit of measurement. So a value within rounding error of a
 * threshold counts as equal to it. */
#include "core/order.h"
#include "discretize/rules.h"

#include <float.h>
#include <math.h>

typedef struct range {
    double lowest, highest;
} range;

static range range_of(const double *values, size_t count)
{
    range found = {values[0], values[0]};
    for (size_t i = 1; i < count; i++) {
        found.lowest = values[i] < found.lowest ? values[i] : found.lowest;
        found.highest = values[i] > found.highest ? values[i] : found.highest;
    }
    return found;
}

static double rounding_error(range span)
{
    return 4 * DBL_EPSILON * fmax(fabs(span.lowest), fabs(span.highest));
}

/* A cut with the values from `edge` up above it: the threshold itself if no value is within
 * `slack` of it, else the middle of the gap. If one side would be empty, the values at that end of
 * the range move over. */
static double cut_near(const grn_cut_request *request, double threshold, double slack, double edge)
{
    const range span = range_of(request->values, request->count);
    edge = fmin(fmax(edge, nextafter(span.lowest, INFINITY)), span.highest);
    double lower = span.lowest, upper = span.highest;
    for (size_t i = 0; i < request->count; i++) {
        const double value = request->values[i];
        const double if_below = value < edge ? value : span.lowest;
        const double if_above = value < edge ? span.highest : value;
        lower = if_below > lower ? if_below : lower;
        upper = if_above < upper ? if_above : upper;
    }
    const bool is_clear = lower < threshold - slack && threshold + slack < upper;
    return is_clear ? threshold : grn_cut_between(lower, upper);
}

/* Values above the threshold get level 1; if none is, those equal to it. */
static grn_status split_above(const grn_cut_request *request, double threshold, double slack,
                              double *cuts, size_t *cut_count)
{
    cuts[(*cut_count)++] =
        cut_near(request, threshold, slack, nextafter(threshold + slack, INFINITY));
    return GRN_OK;
}

grn_status grn_cut_at_mean(const grn_cut_request *request, double *cuts, size_t *cut_count,
                           grn_error **)
{
    /* Kahan's sum keeps the error from growing with the count. */
    double mean = 0, lost = 0;
    for (size_t i = 0; i < request->count; i++) {
        const double term = request->values[i] / (double)request->count - lost;
        const double sum = mean + term;
        lost = (sum - mean) - term;
        mean = sum;
    }
    const double slack = rounding_error(range_of(request->values, request->count));
    return split_above(request, mean, slack, cuts, cut_count);
}

/* Dropping the lowest and the highest value first, as Chaitankar et al. do, changes no median. */
grn_status grn_cut_at_median(const grn_cut_request *request, double *cuts, size_t *cut_count,
                             grn_error **)
{
    return split_above(request, grn_median(request->work, request->count), 0, cuts, cut_count);
}

grn_status grn_cut_at_trimmed_range(const grn_cut_request *request, double *cuts, size_t *cut_count,
                                    grn_error **)
{
    range rest;
    rest.lowest = grn_select_real(request->work, request->count, 1);
    rest.highest = grn_select_real(request->work, request->count, request->count - 2);
    return split_above(request, rest.lowest / 2 + rest.highest / 2, rounding_error(rest), cuts,
                       cut_count);
}

/* A value on a boundary goes to the upper level. */
grn_status grn_cut_by_width(const grn_cut_request *request, double *cuts, size_t *cut_count,
                            grn_error **)
{
    const range span = range_of(request->values, request->count);
    const double slack = rounding_error(span);
    for (size_t level = 1; level < request->level_count; level++) {
        const double share = (double)level / (double)request->level_count;
        const double boundary = span.lowest * (1 - share) + span.highest * share;
        cuts[(*cut_count)++] = cut_near(request, boundary, slack, boundary - slack);
    }
    grn_sort_reals(cuts, *cut_count);
    return GRN_OK;
}
