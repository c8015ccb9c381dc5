/* Parents and ascending sets of them, inline for the loops that handle millions. */
#ifndef GRN_DATA_PARENT_H
#define GRN_DATA_PARENT_H

#include <grn/scorer.h>

enum { GRN_LAG_BITS = 10 };

static inline grn_parent grn_parent_at(size_t source, size_t lag)
{
    return (grn_parent)(source << GRN_LAG_BITS | lag);
}

static inline size_t grn_source_of(grn_parent parent)
{
    return parent >> GRN_LAG_BITS;
}

static inline size_t grn_lag_of(grn_parent parent)
{
    return parent & ((1U << GRN_LAG_BITS) - 1);
}

static inline bool grn_set_contains(const grn_parent *set, size_t count, grn_parent parent)
{
    for (size_t i = 0; i < count; i++)
        if (set[i] == parent)
            return true;
    return false;
}

/* Writes the set with a parent that it lacks to `result`, which may be `set`. Returns the size. */
static inline size_t grn_set_with(const grn_parent *set, size_t count, grn_parent parent,
                                  grn_parent *result)
{
    size_t at = count;
    for (; at > 0 && set[at - 1] > parent; at--)
        result[at] = set[at - 1];
    result[at] = parent;
    for (size_t i = 0; i < at; i++)
        result[i] = set[i];
    return count + 1;
}

/* The same, without a parent. */
static inline size_t grn_set_without(const grn_parent *set, size_t count, grn_parent parent,
                                     grn_parent *result)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (set[i] != parent)
            result[kept++] = set[i];
    return kept;
}

#endif
