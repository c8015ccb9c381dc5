/* A matrix holds one number for each regulator and target, such as their mutual information. NaN
 * marks a pair for which it is undefined. Every gene is a target; the regulators are all genes
 * unless the matrix was measured with a list of them. A matrix never changes. */
#ifndef GRN_MATRIX_H
#define GRN_MATRIX_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* Copies values[regulator * regulator_stride + target * target_stride], all measured at one lag,
 * which may be GRN_LAG_NONE. Strides count doubles. Names must be distinct. Fails on an infinite
 * value. */
GRN_API grn_status grn_matrix_new(const double *values, size_t gene_count, int64_t regulator_stride,
                                  int64_t target_stride, const char *const *gene_names, int32_t lag,
                                  grn_matrix **matrix, grn_error **error);
GRN_API void grn_matrix_free(grn_matrix *matrix);

GRN_API size_t grn_matrix_gene_count(const grn_matrix *matrix);
GRN_API const char *grn_matrix_gene_name(const grn_matrix *matrix, size_t gene);
GRN_API const grn_notes *grn_matrix_notes(const grn_matrix *matrix);
/* 1 if there is no delay, and each pair has the same value both ways. */
GRN_API int32_t grn_matrix_is_symmetric(const grn_matrix *matrix);

/* The genes that are regulators, ascending. */
GRN_API size_t grn_matrix_regulator_count(const grn_matrix *matrix);
GRN_API const size_t *grn_matrix_regulators(const grn_matrix *matrix);
/* Regulators by targets, column-major: values[target * regulator_count + i] is for regulator i. */
GRN_API const double *grn_matrix_values(const grn_matrix *matrix);

/* Both take the indices of genes. A pair that has no lag gives GRN_LAG_NONE. */
GRN_API double grn_matrix_value(const grn_matrix *matrix, size_t regulator, size_t target);
GRN_API int32_t grn_matrix_lag(const grn_matrix *matrix, size_t regulator, size_t target);

/* The last threshold that a filter applied to the values: infinity if it kept none, and NaN if
 * there was no such filter. */
GRN_API double grn_matrix_threshold(const grn_matrix *matrix);
/* What grn_filter_sweep saw: the network's score from each threshold down to the next, starting
 * with the empty network at infinity. Each column holds one entry per point, or is NULL to be
 * skipped. */
GRN_API size_t grn_matrix_curve_size(const grn_matrix *matrix);
GRN_API void grn_matrix_copy_curve(const grn_matrix *matrix, double *thresholds, double *scores);

/* The positive values as arcs, strongest first. A symmetric matrix gives one undirected arc per
 * pair, or with the option "all", one each way. Also reads "top", "min-weight", "targets" and
 * "self-arcs". Signs come from `dataset`, which has the matrix's genes and levels; if it is NULL
 * they are 0. */
GRN_API grn_status grn_matrix_make_network(const grn_matrix *matrix, const grn_dataset *dataset,
                                           const grn_options *options, grn_network **network,
                                           grn_error **error);

GRN_END_DECLS

#endif
