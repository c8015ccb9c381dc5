/* The genes that an analysis covers. A file of arcs omits the genes that have none, so the option
 * "genes" can bring them back from the data. */
#ifndef GRN_ANALYSIS_GENES_H
#define GRN_ANALYSIS_GENES_H

#include "core/options.h"
#include "network/network.h"

extern const grn_option grn_genes_option;

/* The index in `to` of a gene of `from`, or -1. A name in another case is taken if it is
 * unambiguous, unless `from` tells the two spellings apart. */
int64_t grn_match_gene(const grn_names *from, size_t gene, const grn_names *to);

/* The genes of the option, or else those of `network` and of `other`, which may be NULL. */
grn_status grn_covered_genes(const grn_network *network, const grn_network *other,
                             const grn_options *options, grn_names **genes, grn_error **error);

/* A copy of the network on these genes. Arcs outside them are dropped, with a note that calls the
 * network `noun`, unless `notes` is NULL. Fails if none of its genes is among them. */
grn_status grn_network_on_genes(const grn_network *network, const grn_names *genes,
                                const char *noun, grn_network **copy, grn_notes *notes,
                                grn_error **error);

#endif
