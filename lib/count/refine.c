/* Splitting a tally's groups by one more parent, for sets that grow one parent at a time. */
#include "count/tally.h"

#include <string.h>

/* A stable counting sort, so that rows of one cell stay together. Leaves out rows that would be
 * alone in their group, and marks the first of each new group. Returns how many it wrote. */
static size_t split_group(grn_tally *tally, grn_parent parent, const uint32_t *rows, size_t size,
                          uint32_t *sorted)
{
    const uint8_t *levels = grn_counter_levels(tally->counter, grn_source_of(parent));
    const size_t level_count = grn_counter_level_count(tally->counter, grn_source_of(parent));
    const size_t lag = grn_lag_of(parent);
    uint32_t *sizes = tally->histogram, *places = sizes + level_count, kept = 0;
    memset(sizes, 0, level_count * sizeof *sizes);
    for (size_t i = 0; i < size; i++)
        tally->keys[rows[i]] = sizes[levels[rows[i] - lag]]++ == 0;
    for (size_t level = 0; level < level_count; level++) {
        places[level] = kept;
        kept += sizes[level] > 1 ? sizes[level] : 0;
    }
    for (size_t i = 0; i < size; i++)
        if (sizes[levels[rows[i] - lag]] > 1)
            sorted[places[levels[rows[i] - lag]]++] = rows[i];
    return kept;
}

size_t grn_tally_refine(grn_tally *tally, size_t target, grn_parent parent)
{
    grn_cells *cells = &tally->cells;
    uint32_t *sorted = tally->spare_rows;
    size_t kept = 0;
    for (size_t group = 0, row = 0; group < cells->group_count; row += cells->group_sizes[group++])
        kept +=
            split_group(tally, parent, cells->rows + row, cells->group_sizes[group], sorted + kept);
    tally->spare_rows = cells->rows;
    cells->rows = sorted;

    const uint8_t *levels = grn_counter_levels(tally->counter, target);
    cells->group_count = cells->cell_count = 0;
    for (size_t i = 0; i < kept; i++) {
        const bool starts_group = tally->keys[sorted[i]];
        if (starts_group)
            cells->group_sizes[cells->group_count++] = 0;
        if (starts_group || levels[sorted[i]] != levels[sorted[i - 1]]) {
            cells->cell_levels[cells->cell_count] = levels[sorted[i]];
            cells->cell_sizes[cells->cell_count++] = 0;
        }
        cells->cell_sizes[cells->cell_count - 1]++;
        cells->group_sizes[cells->group_count - 1]++;
        cells->group_ends[cells->group_count - 1] = (uint32_t)cells->cell_count;
    }
    return cells->row_count - kept;
}
