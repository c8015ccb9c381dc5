/* A discretized dataset laid out for counting. Read-only, so threads share it.
 *
 * Samples lie on one timeline, on which a lag is a plain subtraction: a periodic series is preceded
 * by its own end, and a steady state by copies of itself.
 *
 * Genes also lie side by side in blocks of 64 lanes. Two blocks share a row of 64 bytes, in which a
 * field of two bits is 1 where a gene is at a given level. Adding up the rows of some samples
 * therefore counts two levels of 128 genes at once, at a cost that does not depend on how many
 * parents chose those samples. */
#ifndef GRN_COUNT_COUNTER_H
#define GRN_COUNT_COUNTER_H

#include "count/keys.h"
#include "count/lanes.h"
#include "count/sweep.h"
#include "data/dataset.h"
#include "data/parent.h"

typedef struct grn_block {
    size_t lane_count;
    grn_parent genes[GRN_LANES]; /* at lag 0 */
    uint8_t level_counts[GRN_LANES];

    /* The different level counts among the lanes, commonest first, and the lanes that have each. */
    size_t kind_count;
    uint8_t kind_levels[GRN_LANES];
    uint64_t kind_lanes[GRN_LANES];

    uint64_t packed_lanes; /* those with at most GRN_MOST_PACKED_LEVELS; the rest are all zero */
    size_t packed_levels;  /* the most among those, in the blocks that share the planes */
    const uint8_t
        *planes; /* [plane][position][lane]; the nibbles of plane p have levels 2p + 1, 2p + 2 */
    size_t half; /* of each nibble, that is this block's: 0 or 1 */
} grn_block;

typedef struct grn_counter {
    const grn_dataset *dataset;
    size_t max_lag;

    size_t position_count;
    size_t *series_positions; /* where each series starts, padding included */
    const uint8_t *levels;    /* [gene][position] */

    size_t block_count;
    grn_block *blocks;
    uint32_t *lane_of; /* for each gene, block * GRN_LANES + lane */

    grn_simd simd;
    grn_sweep_kernel *sweep;
    grn_keying_kernel *count_keys;
    const grn_lane_kernels *lanes;
    uint8_t *owned_levels, *owned_planes;
} grn_counter;

/* The dataset must have levels and outlive the counter. Genes marked in `first`, which may be NULL,
 * get the first lanes, so that a list of regulators fills its blocks; else lanes follow the genes.
 */
grn_status grn_counter_new(const grn_dataset *dataset, size_t max_lag, const bool *first,
                           grn_counter **counter, grn_error **error);
void grn_counter_free(grn_counter *counter);

/* A block of any genes, outside the counter's own. Its planes go in `memory`, which has
 * grn_counter_block_size bytes. */
void grn_counter_make_block(const grn_counter *counter, const uint32_t *genes, size_t count,
                            uint8_t *memory, grn_block *block);
size_t grn_counter_block_size(const grn_counter *counter);

static inline const uint8_t *grn_counter_levels(const grn_counter *counter, size_t gene)
{
    return counter->levels + gene * counter->position_count;
}

static inline size_t grn_counter_level_count(const grn_counter *counter, size_t gene)
{
    const size_t *cut_starts = counter->dataset->cut_starts;
    return cut_starts[gene + 1] - cut_starts[gene] + 1;
}

/* Whether the parents are at the same levels for the rows at two positions. */
static inline bool grn_counter_same_levels(const grn_counter *counter, const grn_parent *parents,
                                           size_t count, size_t position, size_t other)
{
    for (size_t i = count; i-- > 0;) {
        const uint8_t *levels = grn_counter_levels(counter, grn_source_of(parents[i]));
        const size_t lag = grn_lag_of(parents[i]);
        if (levels[position - lag] != levels[other - lag])
            return false;
    }
    return true;
}

/* The positions from `start` up to `end`, `step` apart. */
typedef struct grn_run {
    uint32_t start, end, step;
} grn_run;

/* The positions of a series' samples that have `window` predecessors. */
grn_run grn_counter_run(const grn_counter *counter, size_t series, size_t window);

#endif
