/* Every counting score is a sum of one term per cell and one per group. A group holds the samples
 * with one configuration of the parents, and a cell those of them with one level of the target.
 *
 * Terms are rounded to a binary grid on which every such sum is exact. So a sum does not depend on
 * its order, and equal counts give equal bits on every path. */
#ifndef GRN_COUNT_TERMS_H
#define GRN_COUNT_TERMS_H

#include "core/error.h"

/* The Dirichlet weights of a cell and of a group, which make the sum a log marginal likelihood.
 * With both 0 the terms are n ln n, and the sum is -N H(target | parents). */
typedef struct grn_weights {
    double cell, group;
} grn_weights;

static inline bool grn_weights_are_equal(grn_weights a, grn_weights b)
{
    return a.cell == b.cell && a.group == b.group;
}

enum {
    GRN_BYTE_COUNTS = 256, /* counts below this also have coarse terms, and digits */
    GRN_DIGITS = 7,        /* the bytes of an exact term */
    GRN_FINE_BITS = 44,    /* of those, after the binary point */
    GRN_COARSE_DIGITS = 3, /* the highest, which make up the coarse term */
    GRN_COARSE_BITS = 12
};

/* Makes a term positive, and rounds its coarse digits to the nearest. */
#define GRN_DIGIT_BIAS (UINT64_C(1) << 55 | UINT64_C(1) << 31)

typedef struct grn_term_table {
    double *exact; /* by count */
    double coarse[GRN_BYTE_COUNTS];
    /* The bytes of exact * 2^GRN_FINE_BITS + GRN_DIGIT_BIAS, for byte shuffles to look up. */
    uint8_t digits[GRN_DIGITS][GRN_BYTE_COUNTS];
    double log_rising; /* unrounded, at the last count filled */
    size_t capacity;
} grn_term_table;

typedef struct grn_terms {
    grn_weights weights;
    grn_term_table cell, group; /* the group's terms are negated */
    size_t filled;
    bool has_digits; /* false if the terms are too large for their digits */
} grn_terms;

enum { GRN_CACHED_TERMS = 48 };

/* The terms that one thread has used lately. Valid when zeroed, once `sample_count` is set. */
typedef struct grn_term_cache {
    size_t sample_count;
    grn_terms *entries[GRN_CACHED_TERMS];
    const grn_terms *last_used;
    size_t next_to_go;
} grn_term_cache;

grn_status grn_term_cache_load(grn_term_cache *cache, grn_weights weights, size_t largest,
                               const grn_terms **terms, grn_error **error);
void grn_term_cache_clear(grn_term_cache *cache);

/* Terms for counts up to `largest`, which last until the next call. */
static inline grn_status grn_term_cache_get(grn_term_cache *cache, grn_weights weights,
                                            size_t largest, const grn_terms **terms,
                                            grn_error **error)
{
    const grn_terms *last = *terms = cache->last_used;
    if (last != nullptr && largest < last->filled && grn_weights_are_equal(last->weights, weights))
        return GRN_OK;
    return grn_term_cache_load(cache, weights, largest, terms, error);
}

#endif
