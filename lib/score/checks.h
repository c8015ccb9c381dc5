/* The checks of a batch, which would otherwise cost as much as scoring it. */
#ifndef GRN_SCORE_CHECKS_H
#define GRN_SCORE_CHECKS_H

#include "core/simd.h"

#include <grn/score_table.h>

typedef struct grn_check_kernels {
    bool (*candidates_exist)(const grn_score_table *table, const grn_parent *candidates,
                             size_t count);
    /* False if any is NaN, too. */
    bool (*all_below_infinity)(const double *scores, size_t count);
} grn_check_kernels;

GRN_DECLARE_KERNEL(const grn_check_kernels, grn_checks);

#endif
