/* The steps of preparation, as prepare.c runs them. */
#ifndef GRN_PREPARE_STEPS_H
#define GRN_PREPARE_STEPS_H

#include "core/options.h"
#include "data/dataset.h"

/* With fewer genes, what most of them do together may well be biology. */
enum { GRN_GENOME_SCALE = 100 };

typedef enum grn_value_kind {
    GRN_VALUES_DISCRETE,
    GRN_VALUES_COUNTS,
    GRN_VALUES_CONTINUOUS
} grn_value_kind;

grn_value_kind grn_dataset_value_kind(const grn_dataset *dataset);
size_t grn_count_missing(const double *values, size_t count);
/* Subtracts the mean of those that are not missing. */
void grn_centre_values(double *values, size_t count);
grn_status grn_dataset_check_not_negative(const grn_dataset *dataset, grn_error **error);

typedef struct grn_preparation {
    const grn_options *options;
    grn_value_kind values; /* of the data as it came */
} grn_preparation;

/* Leaves *result NULL if there is nothing to change. The caller frees it even on failure. */
typedef grn_status grn_step(const grn_dataset *dataset, const grn_preparation *preparation,
                            grn_dataset **result, grn_error **error);

grn_step grn_step_normalize_depth, grn_step_filter_genes, grn_step_bin_cells, grn_step_impute,
    grn_step_stabilize_variance, grn_step_even_out_times, grn_step_close_cycles;

extern const grn_option grn_min_expression_option, grn_min_fold_change_option, grn_cell_bins_option,
    grn_uneven_option, grn_period_option;

/* How many bins a series of that many cells gets, ties aside. */
size_t grn_cell_bin_count(size_t cell_count, const grn_options *options);

#endif
