/* A map from a target and its parents to a score, safe across threads and within a byte budget. */
#ifndef GRN_SCORE_CACHE_H
#define GRN_SCORE_CACHE_H

#include "core/error.h"

#include <grn/scorer.h>

typedef struct grn_cache grn_cache;

typedef struct grn_cache_statistics {
    uint64_t entries, bytes, hits, misses;
} grn_cache_statistics;

grn_status grn_cache_new(size_t budget, grn_cache **cache, grn_error **error);
void grn_cache_free(grn_cache *cache);

bool grn_cache_get(grn_cache *cache, size_t target, const grn_parent *parents, size_t count,
                   double *score);
/* At the budget, older entries make room. */
grn_status grn_cache_put(grn_cache *cache, size_t target, const grn_parent *parents, size_t count,
                         double score, grn_error **error);

grn_cache_statistics grn_cache_measure(grn_cache *cache);

#endif
