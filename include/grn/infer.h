/* From a dataset to a network in one call. */
#ifndef GRN_INFER_H
#define GRN_INFER_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* Prepares the data and runs the method that the option "method" names, with any of its parts
 * replaced by other options. The network has the dataset's genes in the dataset's order, its arcs
 * strongest first, and a note on each choice made along the way. */
GRN_API grn_status grn_infer(const grn_dataset *dataset, const grn_options *options,
                             grn_network **network, grn_error **error);

/* Prepares and discretizes the data, by the median unless "discretize" says otherwise, and gives
 * the option "measure" of all pairs, in the dataset's order of genes. tlmi, tlcmi and lag use the
 * estimator upregulation, unless "lag" or "lag-estimator" is set.
 *
 * If "method" is set, gives the weights that its filters leave, over the genes of
 * grn_infer_dataset, with the threshold and curve of any sweep. */
GRN_API grn_status grn_infer_matrix(const grn_dataset *dataset, const grn_options *options,
                                    grn_matrix **matrix, grn_error **error);

/* The steps of grn_infer, for those who run them apart. Each stops at its output. */

/* The dataset that the method's scorer or measure would see: sorted, prepared, and discretized if
 * it needs levels. Its notes are those that preparation added. */
GRN_API grn_status grn_infer_dataset(const grn_dataset *dataset, const grn_options *options,
                                     grn_dataset **prepared, grn_error **error);
/* The method's scorer, bound to that dataset. */
GRN_API grn_status grn_infer_score_table(const grn_dataset *dataset, const grn_options *options,
                                         grn_score_table **table, grn_error **error);
/* The problem over that table, and the search that would solve it. */
GRN_API grn_status grn_infer_problem(const grn_dataset *dataset, const grn_options *options,
                                     grn_problem **problem, grn_search **search, grn_error **error);

GRN_END_DECLS

#endif
