#ifndef GRN_SEARCH_DIRECTION_H
#define GRN_SEARCH_DIRECTION_H

#include <grn/scorer.h>

/* Gene g has the parents from parents[starts[g]] up to parents[starts[g + 1]]. */
typedef struct grn_parent_sets {
    size_t gene_count;
    const size_t *starts;
    const grn_parent *parents;
} grn_parent_sets;

/* Finds the lag-0 arcs that some Markov-equivalent network reverses: those outside the essential
 * graph of Andersson, Madigan and Perlman. Both arrays have one entry per parent. `directed` starts
 * all true, and stays so wherever `is_fixed` says that the direction is known. */
void grn_find_reversible_arcs(const grn_parent_sets *sets, const bool *is_fixed, bool *directed);

#endif
