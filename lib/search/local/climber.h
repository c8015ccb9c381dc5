/* A climber finds the best legal move of a graph again and again. It works only on what the last
 * move changed, and checks for a cycle only when a move has come to the top. */
#ifndef GRN_SEARCH_LOCAL_CLIMBER_H
#define GRN_SEARCH_LOCAL_CLIMBER_H

#include "search/local/menus.h"
#include "search/local/queue.h"

typedef struct grn_climber {
    const grn_mover *mover;
    grn_graph *graph;
    grn_dag dag;
    bool has_dag;
    bool is_foremost; /* it runs the job, and so reports its progress */
    grn_menus menus;
    grn_queue queue;
    uint32_t *versions; /* for each of the graph's genes */
    size_t *cursors;    /* the place in its menu of the last move queued */
} grn_climber;

/* The arguments are those of grn_menus_init. Clear it even on failure. */
grn_status grn_climber_init(grn_climber *climber, const grn_mover *movers, bool is_parallel,
                            bool downhill, grn_error **error);
void grn_climber_clear(grn_climber *climber);

/* Starts on a graph, which the climber then changes. */
grn_status grn_climber_start(grn_climber *climber, grn_graph *graph, grn_error **error);
/* Takes the best legal move off the queue. Follow it with one of the next two, or neither. */
grn_status grn_climber_next(grn_climber *climber, grn_offer *offer, bool *found, grn_error **error);
grn_status grn_climber_take(grn_climber *climber, const grn_offer *offer, grn_error **error);
/* Goes on to the moves behind it. To bring it back, push it on the queue again. */
grn_status grn_climber_pass(grn_climber *climber, grn_offer *offer, grn_error **error);

/* Whether cycles have blocked so many moves since the start that a walk should end. In a large tree
 * of lag-0 arcs, every gene blocks the root, so a walk that moves the root would cost genes
 * squared. */
bool grn_climber_is_weary(const grn_climber *climber);

/* Steepest ascent to a local optimum. */
grn_status grn_climb(grn_climber *climber, grn_graph *graph, grn_error **error);

#endif
