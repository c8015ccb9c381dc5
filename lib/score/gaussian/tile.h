/* The inner loops of a batch, over a tile of candidates that lie side by side. No sum runs across
 * lanes, so every instruction set gives the same bits. */
#ifndef GRN_SCORE_GAUSSIAN_TILE_H
#define GRN_SCORE_GAUSSIAN_TILE_H

#include "core/simd.h"

enum { GRN_TILE_LANES = 64, GRN_TILE_STEP = 8 };

typedef struct grn_tile {
    double lanes[GRN_TILE_LANES];
} grn_tile;

/* A tile's values at the rows of one lag. */
typedef struct grn_tile_rows {
    const double *values; /* [sample][lane] */
    size_t width;         /* the lanes stored: a multiple of GRN_TILE_STEP */
    const size_t *samples;
    size_t count;
} grn_tile_rows;

/* Each candidate, with the parents so far projected out of it. */
typedef struct grn_remainder {
    grn_tile square; /* its sum of squares */
    grn_tile cross;  /* its product with the target */
} grn_remainder;

/* score = offset - rows / 2 * ln(max(what is left of the residual, floor) / rows) */
typedef struct grn_tile_form {
    double residual, floor, rows, offset;
} grn_tile_form;

typedef struct grn_tile_kernels {
    void (*multiply)(const grn_tile_rows *rows, const double *column, grn_tile *products);
    /* About each lane's mean. */
    void (*square)(const grn_tile_rows *rows, grn_tile *squares);
    /* Projects out parent `index`, given its row of the factor and its entry in the target's. The
     * candidates' own rows of the factor grow in `loadings`, a tile per parent. */
    void (*project)(const grn_tile *products, const double *factor_row, double response,
                    size_t index, grn_tile *loadings, grn_remainder *left);
    /* `margins` gets the lesser of a candidate's square and the residual that it leaves, or
     * infinity if the square is at the floor. */
    void (*score)(const grn_remainder *left, const grn_tile_form *form, grn_tile *scores,
                  grn_tile *margins);
} grn_tile_kernels;

GRN_DECLARE_KERNEL(const grn_tile_kernels, grn_gaussian_tiles);

#endif
