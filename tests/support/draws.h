/* Shapes and random draws for simulated experiments. */
#ifndef GRN_TESTS_DRAWS_H
#define GRN_TESTS_DRAWS_H

#include "core/random.h"

#include <math.h>

/* A Poisson variable; for large means, its normal limit. */
static inline double draw_count(grn_random *random, double mean)
{
    if (mean > 50)
        return fmax(round(mean + sqrt(mean) * grn_random_normal(random)), 0);
    double count = 0, elapsed = -log(1 - grn_random_uniform(random));
    while (elapsed < mean) {
        elapsed -= log(1 - grn_random_uniform(random));
        count++;
    }
    return count;
}

/* A smooth rise and fall, of height 1 at `peak`. */
static inline double impulse(double time, double peak)
{
    return pow(time / peak, 2) * exp(2 * (1 - time / peak));
}

static inline double draw_sign(grn_random *random)
{
    return grn_random_uniform(random) < 0.5 ? -1 : 1;
}

#endif
