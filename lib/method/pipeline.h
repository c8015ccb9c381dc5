/* The second pipeline: a matrix of mutual information, and then filters. */
#ifndef GRN_METHOD_PIPELINE_H
#define GRN_METHOD_PIPELINE_H

#include "info/matrix.h"
#include "method/method.h"

extern const grn_option grn_mi_threshold_option, grn_null_deviations_option;

/* Makes a new matrix from another. */
typedef grn_status grn_step(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                            grn_error **error);

grn_step grn_step_sweep, grn_step_significance, grn_step_cmi, grn_step_dpi, grn_step_clr,
    grn_step_mrnet;

/* Replaces *matrix with the step's result, or with NULL on failure. A NULL step does nothing. */
grn_status grn_pipeline_apply(const grn_plan *plan, grn_step *step, grn_matrix **matrix,
                              grn_error **error);

/* The step that cuts off weak pairs: none if the user wants all pairs ranked, one by "mi-threshold"
 * if that is set, and else the method's own, which may be NULL. */
grn_step *grn_pipeline_cutoff(const grn_plan *plan, grn_step *own);

/* An upper limit on how many genes an option chooses. */
size_t grn_count_listed_genes(const grn_dataset *dataset, const grn_options *options,
                              const grn_option *option);

/* The plan's lag estimator bound to its data, or NULL if it has none. Refuses first if the matrix
 * would be too large. */
grn_status grn_pipeline_lags(const grn_plan *plan, const grn_options *options, grn_lag_table **lags,
                             grn_error **error);

/* grn_measure_matrix, in which constant genes are undefined so that they sway no filter. */
grn_status grn_pipeline_measure(const grn_plan *plan, const grn_lag_table *lags,
                                const grn_options *options, grn_matrix **matrix, grn_error **error);

/* Measures, cuts off and prunes. Either step may be NULL. */
grn_status grn_pipeline_run(const grn_plan *plan, grn_step *cutoff, grn_step *pruning,
                            grn_matrix **matrix, grn_error **error);

grn_status grn_td_aracne_run(const grn_plan *plan, grn_matrix **matrix, grn_error **error);

#endif
