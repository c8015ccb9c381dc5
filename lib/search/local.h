/* The frame of all local searches. It splits a problem into parts that can be solved apart: single
 * targets if it is separable, or else the whole. It climbs each part from its start, and then hands
 * it to the search's own strategy. */
#ifndef GRN_SEARCH_LOCAL_H
#define GRN_SEARCH_LOCAL_H

#include "search/climber.h"

#include <grn/search.h>

typedef struct grn_part {
    const grn_mover *mover;
    bool is_parallel; /* whether `mover` starts those of a whole job, which the part may run */
    grn_graph graph;
    grn_climber climber;
} grn_part;

typedef struct grn_strategy {
    /* Replaces the part's graph, a local optimum, if it finds a better one. NULL does nothing. */
    grn_status (*improve)(const struct grn_strategy *strategy, grn_part *part, grn_error **error);
} grn_strategy;

/* Copies the strategy. */
grn_status grn_local_search_new(const grn_strategy *strategy, void **search, grn_error **error);

#endif
