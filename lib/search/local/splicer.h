/* Takes into one graph whatever another does better. The genes whose sets differ fall into groups,
 * joined by the lag-0 arcs that only one of the graphs has; each group is taken or left whole. So
 * gains in one corner of a large network are not lost to losses in another. */
#ifndef GRN_SEARCH_LOCAL_SPLICER_H
#define GRN_SEARCH_LOCAL_SPLICER_H

#include "search/move.h"

typedef struct grn_splicer {
    const grn_problem *problem;
    grn_dag dag;
    size_t *leaders; /* toward the one gene that stands for each group */
    size_t *next;    /* in a ring of each group's genes */
} grn_splicer;

/* Clear it even on failure. */
grn_status grn_splicer_init(grn_splicer *splicer, const grn_problem *problem, grn_error **error);
void grn_splicer_clear(grn_splicer *splicer);

/* `best` ends at least as good as either graph. */
void grn_splice(grn_splicer *splicer, grn_graph *best, const grn_graph *other);

#endif
