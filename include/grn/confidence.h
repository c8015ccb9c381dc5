/* How far to trust a network. grn_infer does all of this when the options "bootstrap" or
 * "permutations" are set; the calls here let a cluster share the work out. */
#ifndef GRN_CONFIDENCE_H
#define GRN_CONFIDENCE_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* The network that the method calls on one draw of the data (see grn_dataset_resample). */
GRN_API grn_status grn_bootstrap_draw(const grn_dataset *dataset, size_t index,
                                      const grn_options *options, grn_network **network,
                                      grn_error **error);

/* Weighs each pair of genes by the share of the networks that have it, at its commonest lag and
 * sign. Keeps those in at least half, or what the options "all" and "top" ask for, and the notes
 * that all networks have. Genes are matched by name. Draws 0 to N - 1, in any order, give the very
 * arcs of grn_infer with "bootstrap" N. */
GRN_API grn_status grn_bootstrap_merge(const grn_network *const *networks, size_t network_count,
                                       const grn_options *options, grn_network **merged,
                                       grn_error **error);

/* The network that the method calls on one permutation of the data (see grn_dataset_permute). */
GRN_API grn_status grn_permutation_draw(const grn_dataset *dataset, size_t index,
                                        const grn_options *options, grn_network **network,
                                        grn_error **error);

/* The mean number of arcs called on permuted data, if grn_infer ran "permutations"; else NaN. */
GRN_API double grn_network_arcs_by_chance(const grn_network *network);

GRN_END_DECLS

#endif
