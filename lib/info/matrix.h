/* The inside of a matrix, for the layers that fill or filter one. */
#ifndef GRN_INFO_MATRIX_H
#define GRN_INFO_MATRIX_H

#include "core/job.h"
#include "core/notes.h"

#include <grn/matrix.h>
#include <grn/network.h>

/* Measures that differ by no more than this are equal but for rounding. */
#define GRN_MEASURE_NOISE 1e-12
#define GRN_NO_RANK SIZE_MAX

/* What a matrix shares with those filtered from it. A regulator's rank is its place among them. */
typedef struct grn_matrix_layout {
    grn_object object;
    grn_names *genes;
    size_t gene_count, regulator_count;
    size_t *regulators; /* by rank */
    size_t *ranks;      /* by gene; GRN_NO_RANK if it is no regulator */

    int16_t *lags; /* [target][rank], or NULL if all pairs are at `lag` */
    int32_t lag;   /* else the longest */
} grn_matrix_layout;

typedef struct grn_curve_point {
    double threshold, score;
} grn_curve_point;

struct grn_matrix {
    grn_object object;
    grn_matrix_layout *layout;
    double *values; /* [target][rank] */
    bool is_symmetric;
    bool is_spent; /* its only owner will free it after one more filter */

    double threshold;
    grn_curve_point *curve;
    size_t curve_size;
    grn_notes notes;
};

extern const grn_option grn_max_matrix_size_option;

/* Fails if a matrix of this shape is past the option "max-matrix-size". */
grn_status grn_matrix_check_size(size_t gene_count, size_t regulator_count,
                                 const grn_options *options, grn_error **error);

/* All pairs at one lag. `is_regulator` may be NULL for all genes. */
grn_status grn_matrix_layout_new(const grn_names *genes, const bool *is_regulator, int32_t lag,
                                 grn_matrix_layout **layout, grn_error **error);
/* A matrix of zeros with such a layout. */
grn_status grn_matrix_create(const grn_names *genes, const bool *is_regulator, int32_t lag,
                             grn_matrix **matrix, grn_error **error);
/* Gives each pair of a new matrix a lag of its own, for the caller to fill. */
grn_status grn_matrix_add_lags(grn_matrix *matrix, int32_t longest, grn_error **error);

/* Fails if a host made the matrix without saying its lag. */
grn_status grn_matrix_check_lags(const grn_matrix *matrix, grn_error **error);

/* A matrix of zeros with all else as in `source`. */
grn_status grn_matrix_derive(const grn_matrix *source, grn_matrix **matrix, grn_error **error);

/* For a filter that can write over its input: a spent source itself, or else a derived matrix. */
grn_status grn_matrix_reuse(const grn_matrix *source, grn_matrix **matrix, grn_error **error);

static inline double *grn_matrix_column(const grn_matrix *matrix, size_t target)
{
    return matrix->values + target * matrix->layout->regulator_count;
}

static inline int32_t grn_matrix_lag_at(const grn_matrix *matrix, size_t target, size_t rank)
{
    const grn_matrix_layout *layout = matrix->layout;
    return layout->lags != nullptr ? layout->lags[target * layout->regulator_count + rank]
                                   : layout->lag;
}

/* Of a symmetric square, only the ranks up to each target's own need be filled. These give how many
 * ranks that is, and copy them to the rest; for other matrices, all ranks, and nothing. */
size_t grn_matrix_ranks_to_fill(const grn_matrix *matrix, size_t target);
grn_status grn_matrix_mirror(grn_matrix *matrix, grn_job *job, grn_error **error);

/* Raises both directions of each pair of regulators to the greater. NaN yields to a number. */
grn_status grn_matrix_take_stronger(grn_matrix *matrix, grn_job *job, grn_error **error);

#endif
