/* The frame of all local searches. It splits a problem into parts that can be solved apart: single
 * targets if it is separable, or else the whole. It climbs each part from its start. Then come the
 * search's own trials, in rounds; each leaves the best graph so far in its own way, climbs again,
 * and gives back what it has gained. Where lag-0 arcs couple the targets, a climb over gene orders
 * comes before and after the trials. */
#ifndef GRN_SEARCH_LOCAL_FRAME_H
#define GRN_SEARCH_LOCAL_FRAME_H

#include "search/local/explorer.h"

typedef struct grn_strategy grn_strategy;

typedef struct grn_round {
    const grn_strategy *strategy;
    const grn_graph *best;
    const grn_graph *previous; /* what the last round's trials ended at, or NULL in the first */
} grn_round;

struct grn_strategy {
    /* Changes a copy of the best graph, which the explorer has entered. */
    grn_status (*explore)(grn_explorer *explorer, const grn_round *round, grn_graph *graph,
                          grn_error **error);
    bool stops_at_ties; /* in the first climb */
    size_t trial_count;
    size_t round_size; /* the trials that run side by side, whatever the number of threads */

    size_t steps; /* of a walk, per target */
    size_t tenure;
    double temperature;
};

/* Copies the strategy. */
grn_status grn_local_search_new(const grn_strategy *strategy, void **search, grn_error **error);

#endif
