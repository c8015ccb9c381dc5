/* Seeded random numbers (SplitMix64). Streams are keyed by the unit of work, such as a target, and
 * never by thread, so that results do not depend on the thread count. */
#ifndef GRN_CORE_RANDOM_H
#define GRN_CORE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct grn_random {
    uint64_t state;
} grn_random;

/* A bijection that spreads each input bit over all output bits. */
static inline uint64_t grn_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t grn_random_bits(grn_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return grn_mix(random->state);
}

static inline grn_random grn_random_stream(uint64_t seed, uint64_t key)
{
    grn_random root = {seed};
    return (grn_random){grn_mix(grn_random_bits(&root) + key)};
}

/* In [0, 1). */
static inline double grn_random_uniform(grn_random *random)
{
    return (double)(grn_random_bits(random) >> 11) * 0x1p-53;
}

/* In 0 .. bound - 1. */
static inline size_t grn_random_below(grn_random *random, size_t bound)
{
    return (size_t)(grn_random_uniform(random) * (double)bound);
}

double grn_random_normal(grn_random *random);
void grn_random_shuffle(grn_random *random, size_t *items, size_t count);

#endif
