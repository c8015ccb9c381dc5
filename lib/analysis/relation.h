/* A set of pairs of indices, such as genes and their terms, looked up by the first. */
#ifndef GRN_ANALYSIS_RELATION_H
#define GRN_ANALYSIS_RELATION_H

#include "core/error.h"

typedef struct grn_index_pair {
    uint32_t from, to;
} grn_index_pair;

/* Valid when zeroed. Its owner frees the pairs. */
typedef struct grn_relation {
    grn_index_pair *pairs;
    size_t count, capacity;
} grn_relation;

typedef struct grn_related {
    const grn_index_pair *pairs;
    size_t count;
} grn_related;

grn_status grn_relation_add(grn_relation *relation, size_t from, size_t to, grn_error **error);
/* Sorts the pairs and drops repeats, which a lookup needs. */
void grn_relation_sort(grn_relation *relation);
grn_related grn_relation_find(const grn_relation *relation, size_t from);

#endif
