/* Plain loops, which the compiler turns into each instruction set's vectors. */
#include "count/lanes.h"

static bool match(const grn_parent *parents, const grn_parent *genes, size_t count, size_t lag)
{
    grn_parent differences = 0;
    for (size_t lane = 0; lane < count; lane++)
        differences |= parents[lane] ^ (genes[lane] | (grn_parent)lag);
    return differences == 0;
}

static void to_scores(const double *restrict sums, size_t count, double scale, double offset,
                      double *restrict scores)
{
    for (size_t lane = 0; lane < count; lane++)
        scores[lane] = scale * sums[lane] + offset;
}

static void to_bits(const double *restrict sums, size_t count, double origin, double scale,
                    double noise, double *restrict bits)
{
    for (size_t lane = 0; lane < count; lane++) {
        const double value = (sums[lane] - origin) * scale;
        bits[lane] = value < noise ? 0 : value;
    }
}

const grn_lane_kernels GRN_KERNEL(grn_lanes) = {match, to_scores, to_bits};
