#include "search/scan.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef double reals __attribute__((vector_size(GRN_SIMD_BYTES)));
typedef int64_t masks __attribute__((vector_size(GRN_SIMD_BYTES)));

enum { LANES = GRN_SIMD_BYTES / sizeof(double), BLOCK = 16 };

static inline bool block_exceeds(const double *values, double threshold)
{
    masks above = {0};
    for (size_t i = 0; i < BLOCK; i += LANES) {
        reals loaded;
        memcpy(&loaded, values + i, sizeof loaded);
        above |= loaded > threshold;
    }
    int64_t any = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        any |= above[lane];
    return any != 0;
}

static size_t next_above(const double *values, size_t from, size_t count, double threshold)
{
    while (from + BLOCK <= count && !block_exceeds(values + from, threshold))
        from += BLOCK;
    while (from < count && values[from] <= threshold)
        from++;
    return from;
}

static double largest(const double *values, size_t count)
{
    double best = -INFINITY;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        if (block_exceeds(values + i, best))
            for (size_t j = i; j < i + BLOCK; j++)
                best = values[j] > best ? values[j] : best;
    for (; i < count; i++)
        best = values[i] > best ? values[i] : best;
    return best;
}

const grn_scan_kernels GRN_KERNEL(grn_scan) = {largest, next_above};
