/* The kinetic model's inner loops.
 *
 * A regulator acts through two columns at each lag: its level u and a bend, sqrt(1 + u^2). A block
 * holds them in single precision for four lags of one gene, or for four inputs, as one vector per
 * row: first the four levels and then the four bends. So a product of one column with a block
 * serves four candidates, and no sum ever runs across lanes. */
#ifndef GRN_SCORE_KINETIC_ALGEBRA_H
#define GRN_SCORE_KINETIC_ALGEBRA_H

#include "core/simd.h"
#include "score/kinetic/noise.h"

enum { GRN_BLOCK_PARENTS = 4, GRN_BLOCK_COLUMNS = 8 };
typedef float grn_block_row
    __attribute__((vector_size(GRN_BLOCK_COLUMNS * sizeof(float)), aligned(4)));

/* A block's products with itself: of each column with itself, and with its partner. */
typedef struct grn_block_square {
    grn_block_row own, partner;
} grn_block_square;

/* One column of a block, which is zero outside `rows`. Those start at the start of a run. */
typedef struct grn_column {
    const grn_block_row *block;
    size_t lane;
    grn_span rows;
} grn_column;

/* A regression on `count` columns, factored, that blocks are tried against. */
typedef struct grn_trial {
    size_t count;
    const grn_block_row **products; /* of each column and then the response, with every block */
    const float *factor; /* the packed Cholesky rows, the response's last; 1/x on the diagonal */
    float ridge, residual, degrees;
    grn_block_row *spare; /* room for twice count */
} grn_trial;

typedef struct grn_algebra {
    /* Both write L^-1 x / sqrt(D), at the rows' own indices. */
    void (*whiten_response)(const grn_noise *noise, const grn_row *rows, const double *values,
                            grn_lanes *whitened);
    void (*whiten_column)(const grn_noise *noise, const grn_column *column, grn_lanes *whitened);
    /* Q' x, for x that is zero outside `rows`. */
    void (*load)(const grn_noise *noise, const grn_lanes *whitened, grn_span rows,
                 grn_lanes *loadings);
    void (*dot)(const grn_lanes *a, const grn_lanes *b, size_t count, grn_lanes *sum);
    /* Turns a whitened vector, with its loadings, into the inverse covariance times the vector. */
    void (*finish_inverse)(const grn_noise *noise, const grn_lanes *loadings, grn_lanes *whitened);
    /* In place, the L D L' of a packed lower triangle: L below the diagonal and D on it. */
    void (*factor)(grn_lanes *matrix, size_t size, grn_lanes *spare);

    /* Under one lane's inverse covariance. `spare` has room for the rows. */
    void (*square_block)(const grn_noise *noise, size_t lane, const grn_block_row *block,
                         grn_block_row *spare, grn_block_square *square);
    /* products[i * stride] is the block's product with vectors[i * row_count ...]. */
    void (*multiply_block)(const grn_block_row *block, size_t row_count, const float *vectors,
                           size_t count, grn_block_row *products, size_t stride);
    /* Writes the four gains in log likelihood of each listed block to gains[4 * block ...].
     * Returns the least share of the residual that any candidate leaves. */
    float (*try_blocks)(const grn_trial *trial, const grn_block_square *squares,
                        const uint32_t *blocks, size_t block_count, float *gains);
} grn_algebra;

GRN_DECLARE_KERNEL(const grn_algebra, grn_kinetic_algebra);

static inline size_t grn_packed(size_t row, size_t column)
{
    return row * (row + 1) / 2 + column;
}

#endif
