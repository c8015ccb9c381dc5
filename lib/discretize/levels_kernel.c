/* Plain loops, which the compiler turns into each instruction set's vectors. */
#include "discretize/levels.h"

#include <string.h>

size_t GRN_KERNEL(grn_assign_levels)(const double *restrict values, size_t count,
                                     double *restrict cuts, size_t cut_count,
                                     double *restrict reals, uint8_t *restrict bytes)
{
    size_t kept = 0, previous_above = count;
    memset(reals, 0, count * sizeof *reals);
    for (size_t i = 0; i < cut_count; i++) {
        const double cut = cuts[i];
        size_t above = 0;
        for (size_t sample = 0; sample < count; sample++)
            above += values[sample] >= cut;
        if (above == previous_above || above == 0)
            continue;
        for (size_t sample = 0; sample < count; sample++)
            reals[sample] += (double)(values[sample] >= cut);
        previous_above = above;
        cuts[kept++] = cut;
    }
    for (size_t sample = 0; sample < count; sample++)
        bytes[sample] = (uint8_t)(int32_t)reals[sample];
    return kept;
}
