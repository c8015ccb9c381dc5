/* From one gene's cut points to its levels. */
#ifndef GRN_DISCRETIZE_LEVELS_H
#define GRN_DISCRETIZE_LEVELS_H

#include "core/simd.h"

/* Counts each value up past the ascending cuts at or below it, skipping cuts that would leave a
 * level empty, and writes that both as a real and as a byte. Moves the other cuts to the front and
 * returns their number. */
typedef size_t grn_level_kernel(const double *values, size_t count, double *cuts, size_t cut_count,
                                double *reals, uint8_t *bytes);

GRN_DECLARE_KERNEL(grn_level_kernel, grn_assign_levels);

#endif
