/* Levels of equal frequency. */
#include "core/order.h"
#include "discretize/rules.h"

#include <math.h>

/* The cut below the value of this rank. Among equal values, it moves to their nearer end that has
 * values on both sides. */
static double cut_outside_ties(const double *values, size_t count, double value, size_t rank)
{
    size_t first = 0, end = 0;
    double lower = -INFINITY, upper = INFINITY;
    for (size_t i = 0; i < count; i++) {
        first += values[i] < value;
        end += values[i] <= value;
        lower = values[i] < value && values[i] > lower ? values[i] : lower;
        upper = values[i] > value && values[i] < upper ? values[i] : upper;
    }
    const bool goes_below = end == count || (first > 0 && rank - first <= end - rank);
    return goes_below ? grn_cut_between(lower, value) : grn_cut_between(value, upper);
}

/* Each selection leaves only greater values after its rank, so the next starts there. */
grn_status grn_cut_by_quantile(const grn_cut_request *request, double *cuts, size_t *cut_count,
                               grn_error **)
{
    double *values = request->work;
    for (size_t level = 1, settled = 0; level < request->level_count; level++) {
        const size_t rank = grn_quantile_rank(request->count, level, request->level_count);
        const double value =
            grn_select_real(values + settled, request->count - settled, rank - settled);
        double lower = values[settled];
        for (size_t i = settled + 1; i < rank; i++)
            lower = values[i] > lower ? values[i] : lower;
        cuts[(*cut_count)++] = lower < value
                                   ? grn_cut_between(lower, value)
                                   : cut_outside_ties(values, request->count, value, rank);
        settled = rank;
    }
    return GRN_OK;
}
