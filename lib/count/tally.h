/* One thread's counts of a target and its parents: split the rows once, then take sums from them.
 */
#ifndef GRN_COUNT_TALLY_H
#define GRN_COUNT_TALLY_H

#include "count/counter.h"

enum { GRN_REMEMBERED_ROWS = 12 };

/* The samples of a target that have `window` predecessors. */
typedef struct grn_rows {
    size_t window, owner; /* SIZE_MAX for all the targets that are never clamped */
    size_t count;
    uint32_t *positions;
    uint8_t *is_row; /* per position */
} grn_rows;

typedef struct grn_tally {
    const grn_counter *counter;
    grn_cells cells;
    grn_term_cache terms;

    const grn_rows *rows;                   /* of the last split */
    grn_rows row_sets[GRN_REMEMBERED_ROWS]; /* by window */
    bool *is_ever_clamped;                  /* per gene */

    double *sums;         /* room for a sweep of all blocks */
    uint16_t *keys;       /* per position */
    uint16_t *group_keys; /* the first of each group, unless the last split sorted */
    bool is_sorted;
    uint32_t *histogram, *spare_rows;
    size_t most_keys;
} grn_tally;

grn_status grn_tally_new(const grn_counter *counter, grn_tally **tally, grn_error **error);
void grn_tally_free(grn_tally *tally);

/* Sets only the cells' row_count, as a split would. */
void grn_tally_find_rows(grn_tally *tally, size_t target, size_t window);

/* Fills tally->cells for the target's samples that have `window` predecessors. The parents may be
 * in any order, at lags up to the window. Only sweeps need the rows, which cost as much again. */
void grn_tally_split(grn_tally *tally, size_t target, size_t window, const grn_parent *parents,
                     size_t parent_count, bool with_rows);

/* After a split by these parents: whether a group, which starts at `first_row`, differs from the
 * one before it in the last parent alone. */
bool grn_tally_shares_context(const grn_tally *tally, size_t target, const grn_parent *parents,
                              size_t parent_count, size_t group, size_t first_row);

/* Splits the groups, which have their rows, by a further parent within the window. Rows left alone
 * in a group are dropped from the cells; returns how many have been since the last split. */
size_t grn_tally_refine(grn_tally *tally, size_t target, grn_parent parent);

/* The exact sum of terms. */
grn_status grn_tally_sum(grn_tally *tally, grn_weights weights, double *sum, grn_error **error);
/* The same without parents. */
grn_status grn_tally_marginal_sum(grn_tally *tally, grn_weights weights, double *sum,
                                  grn_error **error);
/* The same if parents told the target's level in every cell, which no further parents can beat. */
grn_status grn_tally_pure_sum(grn_tally *tally, grn_weights weights, double *sum,
                              grn_error **error);

/* For the `wanted` lanes of each of some neighbouring blocks, the sum with that gene at `lag` as a
 * further parent. `sums` holds GRN_LANES values a block. With `tolerance` NULL they are exact, to
 * the bit; else they come faster, and *tolerance is raised to their greatest error. */
grn_status grn_tally_sweep(grn_tally *tally, grn_weights weights, const grn_block *blocks,
                           const uint64_t *wanted, size_t block_count, size_t lag, double *sums,
                           double *tolerance, grn_error **error);

#endif
