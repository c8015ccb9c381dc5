/* The loops have no early exit, so that they compile to vector code. */
#include "data/parent.h"
#include "score/checks.h"
#include "score/table.h"

#include <math.h>

static bool candidates_exist(const grn_score_table *table, const grn_parent *candidates,
                             size_t count)
{
    const int32_t first_input = (int32_t)grn_parent_at(table->dataset->gene_count, 0);
    const grn_parent end = grn_parent_at(table->dataset->gene_count + table->input_count, 0);
    const int32_t max_lag = (int32_t)table->max_lag;
    int32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t lag = (int32_t)grn_lag_of(candidates[i]);
        faults |= (candidates[i] >= end) | (lag > max_lag) |
                  (((int32_t)candidates[i] >= first_input) & (lag > 0));
    }
    return faults == 0;
}

/* Any NaN or infinity among them shows in their sum. */
static bool all_below_infinity(const double *scores, size_t count)
{
    typedef double reals
        __attribute__((vector_size(GRN_SIMD_BYTES), aligned(sizeof(double)), may_alias));
    enum { LANES = GRN_SIMD_BYTES / sizeof(double), STEP = 4 * LANES };
    reals sums = {};
    size_t i = 0;
    for (; i + STEP <= count; i += STEP) {
        const reals *four = (const reals *)(scores + i);
        sums += (four[0] + four[1]) + (four[2] + four[3]);
    }
    for (; i + LANES <= count; i += LANES)
        sums += *(const reals *)(scores + i);
    double total = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        total += sums[lane];
    for (; i < count; i++)
        total += scores[i];
    return total < INFINITY;
}

const grn_check_kernels GRN_KERNEL(grn_checks) = {candidates_exist, all_below_infinity};
