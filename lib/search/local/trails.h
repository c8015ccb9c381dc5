/* How each target would climb if it could take lag-0 parents only from the genes before it in some
 * order. The sets met on the way form a tree per target, which grows as orders ask for it, so that
 * after a while a climb is a few comparisons. */
#ifndef GRN_SEARCH_LOCAL_TRAILS_H
#define GRN_SEARCH_LOCAL_TRAILS_H

#include "search/local/menu.h"

/* An improving move. */
typedef struct grn_trail_step {
    grn_parent removed, added;
    uint32_t needs;    /* the gene that must come earlier, or GRN_NO_PARENT */
    uint32_t leads_to; /* a stop, or 0 until it is first taken */
} grn_trail_step;

/* A set. Stops are numbered from 1. */
typedef struct grn_trail_stop {
    double value;
    size_t first_parent, first_step;
    uint32_t parent_count, step_count;
} grn_trail_stop;

typedef struct grn_trails {
    const grn_mover *mover;
    grn_menu menu;
    uint32_t *roots; /* for each gene */
    grn_trail_stop *stops;
    size_t stop_count, stop_capacity;
    grn_trail_step *steps;
    size_t step_count, step_capacity;
    grn_parent *parents;
    size_t parent_count, parent_capacity;
} grn_trails;

enum { GRN_WATCH_WORDS = 8 };

typedef struct grn_trail_end {
    double value;
    uint32_t stop;
    uint64_t watched[GRN_WATCH_WORDS]; /* has the bit of each gene whose place mattered */
} grn_trail_end;

/* Clear it even on failure. */
grn_status grn_trails_init(grn_trails *trails, const grn_mover *mover, grn_error **error);
void grn_trails_clear(grn_trails *trails);

/* `places` rises along the order. */
grn_status grn_trails_follow(grn_trails *trails, size_t target, const size_t *places,
                             grn_trail_end *end, grn_error **error);
/* Valid until the trails next grow. */
grn_set grn_trails_set(const grn_trails *trails, uint32_t stop);

/* Genes share bits, so this may be true of one whose place did not matter. */
static inline bool grn_trail_watches(const grn_trail_end *end, size_t gene)
{
    return end->watched[gene / 64 % GRN_WATCH_WORDS] >> gene % 64 & 1;
}

#endif
