#include "core/random.h"

#include <math.h>

/* Box and Muller's transform. */
double grn_random_normal(grn_random *random)
{
    const double radius = sqrt(-2 * log(1 - grn_random_uniform(random)));
    return radius * cos(2 * M_PI * grn_random_uniform(random));
}

void grn_random_shuffle(grn_random *random, size_t *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        const size_t pick = grn_random_below(random, left);
        const size_t item = items[pick];
        items[pick] = items[left - 1];
        items[left - 1] = item;
    }
}
