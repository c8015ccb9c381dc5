/* Matching a user's list of genes to a dataset. */
#ifndef GRN_DATA_GENE_LIST_H
#define GRN_DATA_GENE_LIST_H

#include "core/options.h"
#include "data/dataset.h"

extern const grn_option grn_regulators_option, grn_targets_option;

/* Sets chosen[gene] for each gene that the option lists, or for all if it is not set. A name in
 * another case is taken if it is unambiguous. Names that match nothing go in a note; if none
 * matches, that is an error. */
grn_status grn_dataset_choose_genes(const grn_dataset *dataset, const grn_options *options,
                                    const grn_option *option, bool *chosen, grn_notes *notes,
                                    grn_error **error);

#endif
