#include "search/posterior/weights.h"

#include <math.h>

/* Four lanes on every instruction set, so that each sums in the same order. */
enum { LANES = 4 };
typedef double reals __attribute__((vector_size(LANES * sizeof(double)), aligned(8)));
typedef int64_t real_masks __attribute__((vector_size(sizeof(reals))));
typedef float halves __attribute__((vector_size(LANES * sizeof(float))));
typedef float singles __attribute__((vector_size(GRN_WEIGHT_BLOCK * sizeof(float)), aligned(4)));
typedef int32_t integers __attribute__((vector_size(sizeof(singles))));

#define EXPONENTS(at) (factor * *(const reals *)(scores + (at)) + *(const reals *)(log_odds + (at)))

/* e^x = 2^n e^r with |r| <= ln(2) / 2, for x <= 0. It is 0 below -60, which also keeps sums and
 * products of weights clear of subnormal numbers. */
static inline void exponentiate(singles *values)
{
    enum { MANTISSA_BITS = 23 };
    const integers counts = *values > -60.0F;
    const singles x = (singles)((integers)*values & counts);
    const integers n = __builtin_convertvector(x * 1.44269504F - 0.5F, integers);
    const singles r = x - __builtin_convertvector(n, singles) * 0.69314718F;
    const singles series =
        1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120)))));
    *values = (singles)(((integers)series + n * (1 << MANTISSA_BITS)) & counts);
}

static double weigh(double *scores, const double *log_odds, size_t count, double factor,
                    double *shift, float *weights)
{
    for (; count % GRN_WEIGHT_BLOCK != 0; count++)
        scores[count] = -INFINITY;
    reals largest = (reals){0} + *shift;
    for (size_t i = 0; i < count; i += LANES) {
        const reals exponents = EXPONENTS(i);
        const real_masks is_larger = exponents > largest;
        largest = (reals)((is_larger & (real_masks)exponents) | (~is_larger & (real_masks)largest));
    }
    for (size_t lane = 0; lane < LANES; lane++)
        *shift = largest[lane] > *shift ? largest[lane] : *shift;

    const double origin = *shift > -INFINITY ? *shift : 0;
    singles sums = {};
    for (size_t i = 0; i < count; i += GRN_WEIGHT_BLOCK) {
        const halves low = __builtin_convertvector(EXPONENTS(i) - origin, halves);
        const halves high = __builtin_convertvector(EXPONENTS(i + LANES) - origin, halves);
        singles values = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
        exponentiate(&values);
        *(singles *)(weights + i) = values;
        sums += values;
    }
    double sum = 0;
    for (size_t lane = 0; lane < GRN_WEIGHT_BLOCK; lane++)
        sum += sums[lane];
    return sum;
}

static void accumulate(float *sums, const float *weights, size_t count, float share)
{
    for (size_t i = 0; i < count; i += GRN_WEIGHT_BLOCK)
        *(singles *)(sums + i) += share * *(const singles *)(weights + i);
}

const grn_weight_kernels GRN_KERNEL(grn_weights) = {weigh, accumulate};
