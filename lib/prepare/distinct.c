#include "prepare/distinct.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The vector width that every machine has; wider ones would only wait for memory. */
typedef double value_pair __attribute__((vector_size(16)));
typedef int64_t mask_pair __attribute__((vector_size(16)));

enum { BLOCK_PAIRS = 4, BLOCK = 2 * BLOCK_PAIRS };

static bool block_is_known(const double *values, const double *distinct, size_t found)
{
    value_pair block[BLOCK_PAIRS];
    mask_pair seen[BLOCK_PAIRS] = {{0}};
    memcpy(block, values, sizeof block);
    for (size_t i = 0; i < found; i++)
        for (size_t pair = 0; pair < BLOCK_PAIRS; pair++)
            seen[pair] |= (mask_pair)(block[pair] == distinct[i]);
    const mask_pair all = seen[0] & seen[1] & seen[2] & seen[3];
    return (all[0] & all[1]) != 0;
}

size_t grn_find_distinct(const double *values, size_t count, size_t most, double *distinct)
{
    size_t found = 0;
    for (size_t first = 0; first < count; first += BLOCK) {
        if (first + BLOCK <= count && block_is_known(values + first, distinct, found))
            continue;
        for (size_t at = first; at < first + BLOCK && at < count; at++) {
            bool seen = isnan(values[at]);
            for (size_t i = 0; i < found; i++)
                seen |= values[at] == distinct[i];
            if (seen)
                continue;
            if (found == most)
                return most + 1;
            distinct[found++] = values[at];
        }
    }
    return found;
}
