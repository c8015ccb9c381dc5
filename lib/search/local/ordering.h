/* A climb in the space of gene orders, where lag-0 arcs run forward. A move takes one gene to its
 * best place, and may turn many arcs at once, which moves of single arcs could reach only downhill.
 */
#ifndef GRN_SEARCH_LOCAL_ORDERING_H
#define GRN_SEARCH_LOCAL_ORDERING_H

#include "core/random.h"
#include "search/local/trails.h"

typedef struct grn_ordering {
    grn_trails trails;
    grn_dag dag;
    size_t *genes, count; /* those that could be in a cycle, in order */
    size_t *places;       /* odd for each of them, which leaves the even ones to try */
    size_t *turns;        /* the order in which they move */
    grn_trail_end *ends;  /* for each gene */
    grn_random random;
} grn_ordering;

/* For a problem that is not separable. Clear it even on failure. */
grn_status grn_ordering_init(grn_ordering *ordering, const grn_mover *mover, grn_error **error);
void grn_ordering_clear(grn_ordering *ordering);

/* Starts from an order that fits the graph, and gives the graph the sets of the order that it ends
 * at. Those are found greedily, so the graph may come out worse. */
grn_status grn_reorder(grn_ordering *ordering, grn_graph *graph, grn_error **error);

#endif
