/* Levels of equal frequency. */
#include "core/order.h"
#include "discretize/rules.h"

#include <math.h>

/* Moves a rank that falls among equal values to their nearer end that has values on both sides. */
static size_t rank_outside_ties(const double *sorted, size_t count, size_t rank)
{
    if (sorted[rank - 1] < sorted[rank])
        return rank;
    const size_t first = grn_count_below(sorted, count, sorted[rank]);
    const size_t end = grn_count_below(sorted, count, nextafter(sorted[rank], INFINITY));
    if (first == 0 || end == count)
        return first == 0 ? end : first;
    return rank - first <= end - rank ? first : end;
}

grn_status grn_cut_by_quantile(const grn_cut_request *request, double *cuts, size_t *cut_count,
                               grn_error **error)
{
    (void)error;
    double *sorted = request->work;
    grn_sort_reals(sorted, request->count);
    for (size_t level = 1; level < request->level_count; level++) {
        const size_t ideal = grn_quantile_rank(request->count, level, request->level_count);
        const size_t rank = rank_outside_ties(sorted, request->count, ideal);
        cuts[(*cut_count)++] = grn_cut_between(sorted[rank - 1], sorted[rank]);
    }
    return GRN_OK;
}
