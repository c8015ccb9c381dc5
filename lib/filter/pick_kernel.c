#include "filter/pick.h"

#include <math.h>

typedef double reals
    __attribute__((vector_size(GRN_SIMD_BYTES), aligned(sizeof(double)), may_alias));
typedef int64_t masks __attribute__((vector_size(GRN_SIMD_BYTES)));

enum { WIDTH = GRN_SIMD_BYTES / sizeof(double), CHAINS = 2, STRETCH = CHAINS * WIDTH };

/* The ties come from main memory, in runs too short for the hardware to get ahead. */
enum { READ_AHEAD = 256, LINE = 8 };

typedef struct leader {
    double merit;
    size_t index;
} leader;

static void challenge(leader *best, double merit, size_t index)
{
    if (merit > best->merit || (merit == best->merit && merit > -INFINITY && index < best->index))
        *best = (leader){merit, index};
}

/* Each lane keeps its own leader, since a branch would wait for every read. */
size_t GRN_KERNEL(grn_pick)(const double *relevances, double *redundancies, const double *ties,
                            size_t count, double pick_count)
{
    reals merits[CHAINS];
    masks starts[CHAINS] = {}, start = {};
    for (size_t chain = 0; chain < CHAINS; chain++)
        merits[chain] = (reals){0} - (double)INFINITY;
    size_t i = 0;
    for (; i + STRETCH <= count; start += STRETCH) {
        for (size_t line = 0; line < STRETCH && i + READ_AHEAD + STRETCH <= count; line += LINE)
            __builtin_prefetch(ties + i + READ_AHEAD + line);
        for (size_t chain = 0; chain < CHAINS; chain++, i += WIDTH) {
            const reals tie = *(const reals *)(ties + i);
            const reals sum = *(reals *)(redundancies + i) + (reals)((masks)tie & (tie < INFINITY));
            *(reals *)(redundancies + i) = sum;
            const reals merit = *(const reals *)(relevances + i) * pick_count - sum;
            const masks leads = merit > merits[chain];
            merits[chain] = (reals)(((masks)merit & leads) | ((masks)merits[chain] & ~leads));
            starts[chain] = (start & leads) | (starts[chain] & ~leads);
        }
    }
    leader best = {-INFINITY, count};
    for (size_t lane = 0; lane < STRETCH; lane++)
        challenge(&best, merits[lane / WIDTH][lane % WIDTH],
                  (size_t)starts[lane / WIDTH][lane % WIDTH] + lane);
    for (; i < count; i++) {
        redundancies[i] += isnan(ties[i]) ? 0 : ties[i];
        challenge(&best, relevances[i] * pick_count - redundancies[i], i);
    }
    return best.index;
}
