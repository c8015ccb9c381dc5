/* Where a simulation's arcs come from. */
#ifndef GRN_SIMULATE_TOPOLOGIES_H
#define GRN_SIMULATE_TOPOLOGIES_H

#include "core/job.h"
#include "core/random.h"
#include "network/network.h"

/* Adds distinct arcs among the first genes of an empty network, by preferential attachment: a gene
 * is picked as a regulator in proportion to one more than its targets so far. There may be arcs for
 * at most half the ordered pairs. With gene_count - 1 arcs or more, the genes are connected. */
grn_status grn_grow_scale_free(grn_network *network, size_t gene_count, size_t arc_count,
                               bool acyclic, grn_random *random, grn_job *job, grn_error **error);

/* Marks `size` genes that form a module, grown from a random gene by modularity as in
 * GeneNetWeaver (Marbach et al. 2009). `chosen` starts all false. */
grn_status grn_choose_module(const grn_network *network, size_t size, grn_random *random,
                             grn_job *job, bool *chosen, grn_error **error);

#endif
