/* The inner loop of MRNET. */
#ifndef GRN_FILTER_PICK_H
#define GRN_FILTER_PICK_H

#include "core/simd.h"

/* Adds `ties`, with NaN as 0, to `redundancies`. Returns the first index with the greatest
 * relevances[i] * pick_count - redundancies[i], or `count` if all are minus infinity. */
typedef size_t grn_pick_kernel(const double *relevances, double *redundancies, const double *ties,
                               size_t count, double pick_count);

GRN_DECLARE_KERNEL(grn_pick_kernel, grn_pick);

#endif
