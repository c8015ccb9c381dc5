#include "filter/pick.h"

#include <math.h>

typedef double reals
    __attribute__((vector_size(GRN_SIMD_BYTES), aligned(sizeof(double)), may_alias));
typedef int64_t masks __attribute__((vector_size(GRN_SIMD_BYTES)));

enum { WIDTH = GRN_SIMD_BYTES / sizeof(double), STRETCH = 8 * WIDTH };

typedef struct leader {
    double merit;
    size_t index;
} leader;

static void challenge(leader *best, const double *relevances, const double *redundancies,
                      size_t start, size_t end, double pick_count)
{
    for (size_t i = start; i < end; i++) {
        const double merit = relevances[i] * pick_count - redundancies[i];
        if (merit > best->merit)
            *best = (leader){merit, i};
    }
}

/* A new leader is rare, so vectors only tell whether a stretch has one. */
size_t GRN_KERNEL(grn_pick)(const double *relevances, double *redundancies, const double *ties,
                            size_t count, double pick_count)
{
    leader best = {-INFINITY, count};
    size_t start = 0;
    for (; start + STRETCH <= count; start += STRETCH) {
        masks leads = {0};
        for (size_t i = start; i < start + STRETCH; i += WIDTH) {
            const reals tie = *(const reals *)(ties + i);
            const reals sum = *(reals *)(redundancies + i) + (reals)((masks)tie & (tie < INFINITY));
            *(reals *)(redundancies + i) = sum;
            leads |= *(const reals *)(relevances + i) * pick_count - sum > best.merit;
        }
        int64_t has_leader = 0;
        for (size_t lane = 0; lane < WIDTH; lane++)
            has_leader |= leads[lane];
        if (has_leader != 0)
            challenge(&best, relevances, redundancies, start, start + STRETCH, pick_count);
    }
    for (size_t i = start; i < count; i++)
        redundancies[i] += isnan(ties[i]) ? 0 : ties[i];
    challenge(&best, relevances, redundancies, start, count, pick_count);
    return best.index;
}
