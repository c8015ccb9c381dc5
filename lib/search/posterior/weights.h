/* Turning a batch of scores into weights. */
#ifndef GRN_SEARCH_POSTERIOR_WEIGHTS_H
#define GRN_SEARCH_POSTERIOR_WEIGHTS_H

#include "core/simd.h"

/* Arrays have room up to a multiple of this. */
enum { GRN_WEIGHT_BLOCK = 8 };

typedef struct grn_weight_kernels {
    /* weights[i] = exp(factor * scores[i] + log_odds[i] - *shift), where *shift is first raised to
     * the largest exponent. Overwrites the scores' padding. Returns the sum. */
    double (*weigh)(double *scores, const double *log_odds, size_t count, double factor,
                    double *shift, float *weights);
    /* sums[i] += share * weights[i] */
    void (*accumulate)(float *sums, const float *weights, size_t count, float share);
} grn_weight_kernels;

GRN_DECLARE_KERNEL(const grn_weight_kernels, grn_weights);

#endif
