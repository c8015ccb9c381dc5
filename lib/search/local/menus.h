/* The menu of each target in a graph. Given threads, it also fills the menus that the targets are
 * expected to need next, which changes when work is done and never what comes of it. */
#ifndef GRN_SEARCH_LOCAL_MENUS_H
#define GRN_SEARCH_LOCAL_MENUS_H

#include "search/local/archive.h"

typedef struct grn_shelf {
    grn_graph sets; /* that the menus are for; a NaN value where there is none */
    grn_menu *menus;
} grn_shelf;

enum { GRN_MOVES_AHEAD = 5 };

typedef struct grn_menus {
    const grn_mover *movers;
    bool is_parallel, downhill;
    size_t breadth;
    grn_shelf current;
    grn_archive archive;                 /* keeps nothing unless its user sets it up */
    grn_shelf expected[GRN_MOVES_AHEAD]; /* each after the best move of the one before */
    size_t *wanted, wanted_count;        /* the targets whose expected menus are still to fill */
    bool *is_wanted;
    double seconds_per_target;
} grn_menus;

/* With `is_parallel`, `movers` are those of a whole job, which this runs, and the problem is not
 * separable; else it is one mover. Clear it even on failure. */
grn_status grn_menus_init(grn_menus *menus, const grn_mover *movers, bool is_parallel,
                          bool downhill, grn_error **error);
void grn_menus_clear(grn_menus *menus);

/* Brings the menus of all targets, or of one, up to date with the graph. */
grn_status grn_menus_update_all(grn_menus *menus, const grn_graph *graph, grn_error **error);
grn_status grn_menus_update(grn_menus *menus, const grn_graph *graph, size_t target,
                            grn_error **error);
/* Lists more of a target's additions. */
grn_status grn_menus_widen(grn_menus *menus, size_t target, grn_error **error);
/* Says that a move from a current menu is its target's likeliest. */
void grn_menus_expect(grn_menus *menus, const grn_move *move);

static inline const grn_menu *grn_menus_of(const grn_menus *menus, size_t target)
{
    return &menus->current.menus[target - menus->current.sets.first];
}

#endif
