/* The kernel behind screen.h. The first of a pair of candidates is taken one at a time, and the
 * second across the lanes. A cell's rows are cut into chunks of four; the counts of all 16 subsets
 * of a chunk are tabled, and the first candidate's levels pick among them without a branch. */
#ifndef GRN_COUNT_SCREENING_H
#define GRN_COUNT_SCREENING_H

#include "count/sweep.h"

enum {
    GRN_CHUNK_ROWS = 4,
    GRN_CHUNK_SUBSETS = 16,
    GRN_COUNT_CAP = 15,
    GRN_SCREEN_CELLS = 8, /* the most in a group, so that its capped counts add up to under 128 */
    GRN_GROUP_COSTS = 128,
    GRN_MOST_BUDGET = 15000 /* keeps what is left of it within 16 bits */
};

typedef struct grn_screen_group {
    uint32_t first_cell, cell_count, first_chunk, chunk_count;
    uint32_t largest;  /* sum of capped counts */
    uint32_t minority; /* rows outside its largest cell */
} grn_screen_group;

/* Arrays of lanes are aligned to GRN_LANES bytes. */
typedef struct grn_screening {
    size_t count, block_count, position_count, cell_count, chunk_count, group_count;
    const uint8_t *columns;   /* [block][position][lane], coded like a block's planes */
    grn_screen_group *groups; /* likely costliest first */
    bool is_binary;           /* no candidate has a third level */
    uint8_t *cell_sizes;
    uint32_t *rows; /* by chunk; a cell's last is filled up with a position that counts nothing */

    /* Costs modulo 256. Each 16 of the steps are less the 16 before, so that shuffles add up. */
    uint8_t cell_costs[GRN_COUNT_CAP + 1], group_costs[GRN_GROUP_COSTS],
        group_steps[GRN_GROUP_COSTS];
    int16_t bias; /* in each group cost, which keeps rounding from taking a cost below 0 */

    /* A pair's budget is its first's, plus what the second takes off for that kind of first. */
    const uint8_t *kinds;
    int16_t *budgets;   /* negative for a candidate to pass over */
    int16_t *discounts; /* [kind][block][even or odd][lane / 2] */
    uint8_t *in_play;   /* set for each first that some second leaves within budget */

    uint8_t *subsets; /* [block][chunk][lane]: the rows at level 1, and in the high nibble at 2 */
    uint8_t *margins; /* [block][cell][level 1 or 2][lane] */
    uint8_t *table;   /* [chunk of a group][subset][level 1 or 2][lane] */
    uint8_t *left;    /* [candidate][even or odd][lane / 2] of 16 bits: of the budgets */
    uint32_t *open;   /* the firsts that are not yet out */
} grn_screening;

typedef void grn_screening_kernel(const grn_screening *work);

GRN_DECLARE_KERNEL(grn_screening_kernel, grn_screening_run);

#endif
