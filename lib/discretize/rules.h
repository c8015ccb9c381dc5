/* The built-in ways to choose one gene's cut points. */
#ifndef GRN_DISCRETIZE_RULES_H
#define GRN_DISCRETIZE_RULES_H

#include "data/dataset.h"
#include "discretize/discretizer.h"

typedef struct grn_cut_request {
    const grn_dataset *dataset;
    const double *values; /* in sample order, with more than level_count distinct */
    size_t count, level_count;
    double *work; /* a copy of the values, to reorder at will */

    size_t persist_min_count;
    double persist_epsilon;
} grn_cut_request;

/* Appends to `cuts`, whose count starts at 0. */
typedef grn_status grn_cut_rule(const grn_cut_request *request, double *cuts, size_t *cut_count,
                                grn_error **error);

grn_cut_rule grn_cut_by_persistence, grn_cut_by_quantile, grn_cut_by_kmeans, grn_cut_by_width,
    grn_cut_at_mean, grn_cut_at_median, grn_cut_at_trimmed_range;

/* The rank of the first of `count` sorted values at or above their linearly interpolated quantile
 * part / whole, were there no ties. In integers, so that no rounding decides it. */
static inline size_t grn_quantile_rank(size_t count, size_t part, size_t whole)
{
    return (size_t)(((uint64_t)(count - 1) * part + whole - 1) / whole);
}

/* How many of the ascending values lie below `value`. */
static inline size_t grn_count_below(const double *sorted, size_t count, double value)
{
    size_t below = 0;
    for (; count > 1; count -= count / 2)
        below += sorted[below + count / 2 - 1] < value ? count / 2 : 0;
    return below + (count == 1 && sorted[below] < value);
}

#endif
