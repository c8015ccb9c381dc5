/* Vector passes over a batch of scores, none of which is NaN. */
#ifndef GRN_SEARCH_SCAN_H
#define GRN_SEARCH_SCAN_H

#include "core/simd.h"

typedef struct grn_scan_kernels {
    /* Minus infinity if there are no values. */
    double (*largest)(const double *values, size_t count);
    /* The first index from `from` on whose value exceeds the threshold and is not `ignored`, or
     * `count`. NaN ignores none. */
    size_t (*next_above)(const double *values, size_t from, size_t count, double threshold,
                         double ignored);
} grn_scan_kernels;

GRN_DECLARE_KERNEL(const grn_scan_kernels, grn_scan);

#endif
