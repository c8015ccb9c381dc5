/* Filling a matrix with a measure, one target's column at a time. */
#ifndef GRN_INFO_COLUMNS_H
#define GRN_INFO_COLUMNS_H

#include "info/matrix.h"
#include "info/measures.h"

typedef struct grn_request {
    const grn_measure *measure;
    const size_t *given;
    size_t given_count;
    bool reads_thirds_at_own_lags;
} grn_request;

/* The matrix has its lags, and is symmetric if the measure will be. */
grn_status grn_fill_matrix(grn_matrix *matrix, const grn_dataset *dataset,
                           const grn_request *request, const grn_options *options,
                           grn_error **error);

/* One value of a matrix whose layout has a single lag. */
grn_status grn_measure_entry(const grn_matrix_layout *layout, const grn_dataset *dataset,
                             const grn_request *request, size_t regulator, size_t target,
                             double *value, grn_error **error);

#endif
