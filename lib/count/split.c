/* Splitting a target's rows into groups and cells. */
#include "core/memory.h"
#include "count/tally.h"
#include "data/parent.h"

#include <string.h>

/* A target, its parents, and where to read them. */
typedef struct family {
    const grn_counter *counter;
    const uint8_t *target_levels;
    size_t target_level_count;
    const grn_parent *parents;
    size_t parent_count;
} family;

static void list_rows(const grn_counter *counter, size_t target, grn_rows *rows)
{
    uint32_t *restrict positions = rows->positions;
    uint8_t *restrict is_row = rows->is_row;
    size_t count = 0;
    memset(is_row, 0, counter->position_count);
    for (size_t series = 0; series < counter->dataset->series_count; series++) {
        if (grn_dataset_is_clamped(counter->dataset, series, target))
            continue;
        const grn_run run = grn_counter_run(counter, series, rows->window);
        for (uint32_t position = run.start; position < run.end; position += run.step) {
            positions[count++] = position;
            is_row[position] = 1;
        }
    }
    rows->count = count;
}

void grn_tally_find_rows(grn_tally *tally, size_t target, size_t window)
{
    grn_rows *rows = &tally->row_sets[window % GRN_REMEMBERED_ROWS];
    const size_t owner = tally->is_ever_clamped[target] ? target : SIZE_MAX;
    if (rows->window != window || rows->owner != owner) {
        rows->window = window;
        rows->owner = owner;
        list_rows(tally->counter, target, rows);
    }
    tally->rows = rows;
    tally->cells.row_count = rows->count;
}

static void close_group(grn_cells *cells, uint32_t size)
{
    cells->group_sizes[cells->group_count] = size;
    cells->group_ends[cells->group_count] = (uint32_t)cells->cell_count;
    cells->group_count += size > 0;
    cells->largest_group = grn_max(cells->largest_group, size);
}

static void add_key_gene(grn_keying *keying, const uint8_t *levels, size_t level_count)
{
    if (level_count == 1)
        return;
    keying->levels[keying->gene_count] = levels;
    keying->level_counts[keying->gene_count++] = (uint16_t)level_count;
}

/* Numbers every possible cell, at all positions at once: the few that are not rows cost less than
 * breaking the loop. */
static void count_keys(const grn_tally *tally, const family *of, size_t key_count)
{
    const size_t window = tally->rows->window;
    grn_keying keying;
    keying.gene_count = 0;
    keying.key_count = key_count;
    keying.position_count = of->counter->position_count - window;
    keying.is_row = tally->rows->is_row + window;
    for (size_t i = 0; i < of->parent_count; i++) {
        const size_t gene = grn_source_of(of->parents[i]);
        add_key_gene(&keying,
                     grn_counter_levels(of->counter, gene) + window - grn_lag_of(of->parents[i]),
                     grn_counter_level_count(of->counter, gene));
    }
    add_key_gene(&keying, of->target_levels + window, of->target_level_count);
    of->counter->count_keys(&keying, tally->keys + window, tally->histogram);
}

static void split_by_histogram(grn_tally *tally, const family *of, size_t key_count, bool with_rows)
{
    count_keys(tally, of, key_count);
    const uint16_t *restrict keys = tally->keys;
    uint32_t *restrict histogram = tally->histogram;
    uint16_t *restrict group_keys = tally->group_keys;

    /* Empty cells and groups are written and then overwritten, which spares a branch. */
    grn_cells cells = tally->cells;
    const size_t level_count = of->target_level_count;
    uint32_t start = 0;
    for (size_t key = 0; key < key_count;) {
        const uint32_t group_start = start;
        group_keys[cells.group_count] = (uint16_t)key;
        for (size_t level = 0; level < level_count; level++, key++) {
            const uint32_t size = histogram[key];
            cells.cell_sizes[cells.cell_count] = size;
            cells.cell_levels[cells.cell_count] = (uint8_t)level;
            cells.cell_count += size > 0;
            histogram[key] = start;
            start += size;
        }
        close_group(&cells, start - group_start);
    }
    tally->cells = cells;

    const uint32_t *restrict positions = tally->rows->positions;
    for (size_t i = 0; with_rows && i < cells.row_count; i++) {
        const uint32_t position = positions[i];
        cells.rows[histogram[keys[position]]++] = position;
    }
}

/* One stable pass of a radix sort. */
static void sort_rows(grn_tally *tally, const uint8_t *levels, size_t lag, size_t level_count)
{
    uint32_t *restrict starts = tally->histogram, *restrict sorted = tally->spare_rows;
    uint32_t *rows = tally->cells.rows;
    const size_t row_count = tally->cells.row_count;
    memset(starts, 0, (level_count + 1) * sizeof *starts);
    for (size_t i = 0; i < row_count; i++)
        starts[levels[rows[i] - lag] + 1]++;
    for (size_t level = 1; level < level_count; level++)
        starts[level] += starts[level - 1];
    for (size_t i = 0; i < row_count; i++)
        sorted[starts[levels[rows[i] - lag]]++] = rows[i];
    tally->cells.rows = tally->spare_rows;
    tally->spare_rows = rows;
}

/* For parents with far more configurations than there are rows. */
static void split_by_sorting(grn_tally *tally, const family *of)
{
    grn_cells *cells = &tally->cells;
    memcpy(cells->rows, tally->rows->positions, cells->row_count * sizeof *cells->rows);
    sort_rows(tally, of->target_levels, 0, of->target_level_count);
    for (size_t i = of->parent_count; i-- > 0;) {
        const size_t gene = grn_source_of(of->parents[i]);
        sort_rows(tally, grn_counter_levels(of->counter, gene), grn_lag_of(of->parents[i]),
                  grn_counter_level_count(of->counter, gene));
    }

    uint32_t group_size = 0;
    for (size_t i = 0; i < cells->row_count; i++) {
        const uint8_t level = of->target_levels[cells->rows[i]];
        if (i > 0 && !grn_counter_same_levels(of->counter, of->parents, of->parent_count,
                                              cells->rows[i], cells->rows[i - 1])) {
            close_group(cells, group_size);
            group_size = 0;
        }
        if (group_size++ == 0 || level != cells->cell_levels[cells->cell_count - 1]) {
            cells->cell_levels[cells->cell_count] = level;
            cells->cell_sizes[cells->cell_count++] = 0;
        }
        cells->cell_sizes[cells->cell_count - 1]++;
    }
    close_group(cells, group_size);
}

void grn_tally_split(grn_tally *tally, size_t target, size_t window, const grn_parent *parents,
                     size_t parent_count, bool with_rows)
{
    const grn_counter *counter = tally->counter;
    const family of = {counter, grn_counter_levels(counter, target),
                       grn_counter_level_count(counter, target), parents, parent_count};
    grn_tally_find_rows(tally, target, window);
    tally->cells.cell_count = tally->cells.group_count = tally->cells.largest_group = 0;

    size_t key_count = of.target_level_count;
    for (size_t i = 0; i < parent_count && key_count <= tally->most_keys; i++)
        key_count *= grn_counter_level_count(counter, grn_source_of(parents[i]));
    tally->is_sorted = key_count > tally->most_keys;
    if (tally->is_sorted)
        split_by_sorting(tally, &of);
    else if (tally->rows->count > 0)
        split_by_histogram(tally, &of, key_count, with_rows);
}

bool grn_tally_shares_context(const grn_tally *tally, size_t target, const grn_parent *parents,
                              size_t parent_count, size_t group, size_t first_row)
{
    const grn_counter *counter = tally->counter;
    if (tally->is_sorted)
        return grn_counter_same_levels(counter, parents, parent_count - 1,
                                       tally->cells.rows[first_row],
                                       tally->cells.rows[first_row - 1]);
    const uint32_t span =
        (uint32_t)(grn_counter_level_count(counter, target) *
                   grn_counter_level_count(counter, grn_source_of(parents[parent_count - 1])));
    return tally->group_keys[group] / span == tally->group_keys[group - 1] / span;
}
