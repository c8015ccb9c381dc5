/* Passes over the lanes of a block, before and after a sweep. */
#ifndef GRN_COUNT_LANES_H
#define GRN_COUNT_LANES_H

#include "core/simd.h"

#include <grn/scorer.h>

typedef struct grn_lane_kernels {
    /* Whether the parents are these genes, in order, at the lag. */
    bool (*match)(const grn_parent *parents, const grn_parent *genes, size_t count, size_t lag);
    /* scale * sum + offset */
    void (*to_scores)(const double *sums, size_t count, double scale, double offset,
                      double *scores);
    /* (sum - origin) * scale, or 0 where that is below `noise` */
    void (*to_bits)(const double *sums, size_t count, double origin, double scale, double noise,
                    double *bits);
} grn_lane_kernels;

GRN_DECLARE_KERNEL(const grn_lane_kernels, grn_lanes);

#endif
