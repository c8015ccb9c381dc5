/* Filters turn a matrix of pairwise information into a new matrix of arc weights, in which 0 means
 * no arc. Undefined values stay undefined and influence nothing. Third genes are the matrix's
 * regulators. All read "threads" and the progress callback. */
#ifndef GRN_FILTER_H
#define GRN_FILTER_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* Keeps the values that reach the threshold. */
GRN_API grn_status grn_filter_threshold(const grn_matrix *matrix, double threshold,
                                        const grn_options *options, grn_matrix **filtered,
                                        grn_error **error);

/* Tries every positive value as the threshold, and keeps the sparsest of the networks that score
 * best. The table has the matrix's genes, and a max lag that covers its lags. Reads "targets" and
 * "self-arcs". The result carries the threshold and the curve of scores (matrix.h); the curve ends
 * where the scorer's bound rules out all lower thresholds. */
GRN_API grn_status grn_filter_sweep(const grn_matrix *matrix, const grn_score_table *table,
                                    const grn_options *options, grn_matrix **filtered,
                                    grn_error **error);

/* Drops an arc if some third gene brings its conditional mutual information below "cmi-threshold".
 * The dataset has the matrix's genes, and levels. Also reads "third-lag" and "cmi-weights". */
GRN_API grn_status grn_filter_cmi(const grn_matrix *matrix, const grn_dataset *dataset,
                                  const grn_options *options, grn_matrix **filtered,
                                  grn_error **error);

/* The data processing inequality of ARACNE: drops the weakest arc of each triangle, unless it lies
 * within "dpi-margin" and "dpi-tolerance" of the next. If the matrix is not symmetric, each pair
 * first keeps only its stronger direction, or both on a tie. */
GRN_API grn_status grn_filter_dpi(const grn_matrix *matrix, const grn_options *options,
                                  grn_matrix **filtered, grn_error **error);

/* Context likelihood of relatedness: how far a value stands out among those of its two genes. */
GRN_API grn_status grn_filter_clr(const grn_matrix *matrix, const grn_options *options,
                                  grn_matrix **filtered, grn_error **error);

/* MRNET: each target picks up to "max-picks" regulators by relevance less redundancy. The matrix
 * must be symmetric. */
GRN_API grn_status grn_filter_mrnet(const grn_matrix *matrix, const grn_options *options,
                                    grn_matrix **filtered, grn_error **error);

GRN_END_DECLS

#endif
