#include "search/scan.h"

#include <math.h>

typedef double reals
    __attribute__((vector_size(GRN_SIMD_BYTES), aligned(sizeof(double)), may_alias));
typedef int64_t masks __attribute__((vector_size(GRN_SIMD_BYTES)));

enum { LANES = GRN_SIMD_BYTES / sizeof(double), CHAINS = 4, BLOCK = CHAINS * LANES };

static inline bool any_exceeds(const double *values, size_t count, double threshold, double ignored)
{
    masks above = {};
    for (size_t i = 0; i < count; i += LANES) {
        const reals loaded = *(const reals *)(values + i);
        above |= (loaded > threshold) & (loaded != ignored);
    }
    int64_t any = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        any |= above[lane];
    return any != 0;
}

static size_t next_above(const double *values, size_t from, size_t count, double threshold,
                         double ignored)
{
    enum { LONG_STEP = 64, SHORT_STEP = 8 };
    if (from < count && values[from] > threshold && values[from] != ignored)
        return from;
    while (from + LONG_STEP <= count && !any_exceeds(values + from, LONG_STEP, threshold, ignored))
        from += LONG_STEP;
    while (from + SHORT_STEP <= count &&
           !any_exceeds(values + from, SHORT_STEP, threshold, ignored))
        from += SHORT_STEP;
    while (from < count && (values[from] <= threshold || values[from] == ignored))
        from++;
    return from;
}

static inline reals larger(reals a, reals b)
{
    const masks is_larger = a > b;
    return (reals)(((masks)a & is_larger) | ((masks)b & ~is_larger));
}

static double largest(const double *values, size_t count)
{
    reals chains[CHAINS];
    for (size_t chain = 0; chain < CHAINS; chain++)
        chains[chain] = (reals){0} - (double)INFINITY;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        for (size_t chain = 0; chain < CHAINS; chain++)
            chains[chain] = larger(*(const reals *)(values + i + chain * LANES), chains[chain]);
    reals all = larger(larger(chains[0], chains[1]), larger(chains[2], chains[3]));
    for (; i + LANES <= count; i += LANES)
        all = larger(*(const reals *)(values + i), all);
    double best = -INFINITY;
    for (size_t lane = 0; lane < LANES; lane++)
        best = all[lane] > best ? all[lane] : best;
    for (; i < count; i++)
        best = values[i] > best ? values[i] : best;
    return best;
}

const grn_scan_kernels GRN_KERNEL(grn_scan) = {largest, next_above};
