/* The counting kernel: the sum of terms that each gene of a block would give as a further parent.
 */
#ifndef GRN_COUNT_SWEEP_H
#define GRN_COUNT_SWEEP_H

#include "core/simd.h"
#include "count/terms.h"

enum { GRN_LANES = 64, GRN_SWEPT_BLOCKS = 2, GRN_MOST_PACKED_LEVELS = 17 };

/* The rows of a target, split into the groups and cells that occur. Groups are in lexicographic
 * order of their parents' levels. */
typedef struct grn_cells {
    size_t row_count, cell_count, group_count, largest_group;
    uint32_t *group_sizes;
    uint32_t *group_ends; /* among the cells */
    uint32_t *cell_sizes;
    uint8_t *cell_levels; /* of the target */
    uint32_t *rows;       /* positions, cell after cell */
} grn_cells;

typedef struct grn_sweep {
    const grn_cells *cells;
    const grn_terms *terms;
    bool is_exact; /* else counts below GRN_BYTE_COUNTS take their coarse terms */

    const uint8_t *planes;
    size_t first_half, block_count; /* of the two blocks that share the planes */
    size_t plane_size, level_count, lag;
} grn_sweep;

/* Writes GRN_LANES sums for each block. */
typedef void grn_sweep_kernel(const grn_sweep *sweep, double *sums);

GRN_DECLARE_KERNEL(grn_sweep_kernel, grn_sweep);

#endif
