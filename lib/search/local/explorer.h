/* What one thread needs to leave a local optimum: random moves, a walk downhill, and a climb. */
#ifndef GRN_SEARCH_LOCAL_EXPLORER_H
#define GRN_SEARCH_LOCAL_EXPLORER_H

#include "core/random.h"
#include "search/local/climber.h"
#include "search/local/splicer.h"

typedef struct grn_explorer {
    const grn_mover *mover;
    grn_climber climber;
    grn_climber walker; /* also lists moves that lose; random moves use its menus and dag */
    grn_graph peak;     /* for a walk to keep the best that it passes */
    grn_splicer splicer;
    grn_random random;
} grn_explorer;

/* Clear it even on failure. */
grn_status grn_explorer_init(grn_explorer *explorer, const grn_mover *mover, grn_error **error);
void grn_explorer_clear(grn_explorer *explorer);

/* Comes before the next four, and again after any other change to the graph. */
void grn_explorer_enter(grn_explorer *explorer, grn_graph *graph);

/* A random move of a target, with its exact gain, or minus infinity if it is not allowed. Additions
 * come from the target's shortlist. It may close a cycle. */
grn_status grn_explorer_draw(grn_explorer *explorer, size_t target, grn_move *move,
                             grn_error **error);
bool grn_explorer_may_make(grn_explorer *explorer, const grn_move *move);
void grn_explorer_make(grn_explorer *explorer, const grn_move *move);
/* Makes a few random moves at each of some targets. */
grn_status grn_explorer_shake(grn_explorer *explorer, grn_error **error);

/* The targets among a graph's genes. */
const size_t *grn_graph_targets(const grn_graph *graph, const grn_problem *problem, size_t *count);

#endif
