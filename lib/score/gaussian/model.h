/* What the callbacks of the gaussian scorer share. */
#ifndef GRN_SCORE_GAUSSIAN_MODEL_H
#define GRN_SCORE_GAUSSIAN_MODEL_H

#include "data/dataset.h"
#include "data/parent.h"
#include "score/gaussian/tile.h"
#include "score/kinetic/algebra.h"

/* A column with less than this share of its variance left is a combination of earlier ones. The
 * same floor on the residual keeps the score of an exact copy finite. */
#define GRN_COLLINEAR 1e-10

typedef struct grn_gaussian_model {
    const grn_dataset *dataset;
    size_t max_lag;
    double *values;     /* standardised */
    double *deviations; /* per gene, before that */

    /* The same values for batches. */
    double *tiles; /* [tile][sample][lane] */
    size_t tile_width;
    uint32_t *lane_of; /* for each gene, tile * GRN_TILE_LANES + lane */
    const grn_tile_kernels *kernels;
} grn_gaussian_model;

/* A stretch of consecutive rows whose samples are consecutive at every lag. */
typedef struct grn_row_stretch {
    size_t first_row, length;
} grn_row_stretch;

typedef struct grn_pair_entry {
    uint64_t pair, layout;
    double product;
} grn_pair_entry;

typedef struct grn_tile_entry {
    uint64_t key, layout;
    grn_tile products;
} grn_tile_entry;

typedef struct grn_gaussian_scratch {
    const grn_gaussian_model *model;
    size_t target, row_count, stretch_count;
    uint64_t layout; /* counts the changes of rows, from 1 */
    bool is_clamped;
    size_t *samples; /* [lag][row] */
    grn_row_stretch *stretches;
    grn_pair_entry *memo; /* sums of products, by a hash of their two columns */
    double *factor;       /* the packed Cholesky factor of the parents and the target */
    size_t factor_capacity;

    /* For batches. The first one makes the memo. */
    grn_tile_entry *tile_memo;
    grn_tile *loadings;
    size_t tile_memo_size, loading_capacity;
    double *centred; /* one column's rows */
} grn_gaussian_scratch;

/* Turns to the target, fills the factor, and gives the residual sum of squares. */
grn_status grn_gaussian_regress(grn_gaussian_scratch *scratch, size_t target,
                                const grn_parent *parents, size_t count, double *residual,
                                grn_error **error);
double grn_gaussian_bic(const grn_gaussian_scratch *scratch, size_t parent_count, double residual);

/* For a model that has its values. */
grn_status grn_gaussian_make_tiles(grn_gaussian_model *model, const grn_options *options,
                                   grn_notes *notes, grn_error **error);
grn_status grn_gaussian_score_additions(void *model, void *room, size_t target, int32_t variant,
                                        const grn_parent *base, size_t count,
                                        const grn_parent *candidates, size_t candidate_count,
                                        double *scores, double *tolerance, grn_error **error);

#endif
