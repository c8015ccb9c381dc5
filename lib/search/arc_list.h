/* The arcs of a user's network, matched to the genes of a dataset. */
#ifndef GRN_SEARCH_ARC_LIST_H
#define GRN_SEARCH_ARC_LIST_H

#include "data/dataset.h"
#include "network/network.h"

/* By target, regulator and lag, without repeats. Valid when zeroed. */
typedef struct grn_arc_list {
    grn_arc *arcs;
    size_t count, capacity;
} grn_arc_list;

/* Appends the network's arcs; of repeats, the heaviest stays. Arcs with a gene that the dataset
 * lacks go in a note; if all have one, that is an error. `noun` names the arcs in both. */
grn_status grn_arc_list_match(grn_arc_list *list, const grn_network *network,
                              const grn_dataset *dataset, const char *noun, grn_notes *notes,
                              grn_error **error);

/* Appends arcs; the weights of repeats add up. */
grn_status grn_arc_list_merge(grn_arc_list *list, const grn_arc_list *more, grn_error **error);

/* The index of the first arc that is not before this pair, which may be the count. */
size_t grn_arc_list_seek(const grn_arc_list *list, size_t target, size_t regulator);

#endif
