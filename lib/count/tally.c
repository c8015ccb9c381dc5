/* A tally's life, and the sums taken from its cells. */
#include "count/tally.h"

#include "core/memory.h"

static grn_status allocate_arrays(grn_tally *tally, grn_error **error)
{
    const grn_dataset *dataset = tally->counter->dataset;
    const size_t room = dataset->sample_count + 1;
    grn_cells *cells = &tally->cells;
    GRN_CHECK(GRN_ALLOCATE(cells->group_sizes, room, error));
    GRN_CHECK(GRN_ALLOCATE(cells->group_ends, room, error));
    GRN_CHECK(GRN_ALLOCATE(cells->cell_sizes, room, error));
    GRN_CHECK(GRN_ALLOCATE(cells->cell_levels, room, error));
    GRN_CHECK(GRN_ALLOCATE(cells->rows, room, error));
    GRN_CHECK(GRN_ALLOCATE(tally->spare_rows, room, error));
    GRN_CHECK(GRN_ALLOCATE(tally->is_ever_clamped, dataset->gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(tally->sums, tally->counter->block_count * GRN_LANES, error));
    for (size_t i = 0; i < grn_min(tally->counter->max_lag + 1, GRN_REMEMBERED_ROWS); i++) {
        grn_rows *rows = &tally->row_sets[i];
        rows->window = SIZE_MAX;
        GRN_CHECK(GRN_ALLOCATE(rows->positions, room, error));
        GRN_CHECK(GRN_ALLOCATE(rows->is_row, tally->counter->position_count, error));
    }
    GRN_CHECK(GRN_ALLOCATE(tally->group_keys, room, error));
    GRN_CHECK(GRN_ALLOCATE(tally->keys, tally->counter->position_count, error));
    return GRN_ALLOCATE(tally->histogram, grn_max(tally->most_keys, 2 * (GRN_MAX_LEVELS + 1)),
                        error);
}

grn_status grn_tally_new(const grn_counter *counter, grn_tally **tally, grn_error **error)
{
    /* Past this, scanning a histogram costs more than sorting the rows. */
    enum { KEYS_PER_SAMPLE = 8 };
    const grn_dataset *dataset = counter->dataset;
    grn_tally *made = nullptr;
    GRN_CHECK(GRN_ALLOCATE(made, 1, error));
    made->counter = counter;
    made->terms.sample_count = dataset->sample_count;
    made->most_keys = grn_min(KEYS_PER_SAMPLE * dataset->sample_count, UINT16_MAX);
    const grn_status status = allocate_arrays(made, error);
    if (status != GRN_OK) {
        grn_tally_free(made);
        return status;
    }
    for (size_t series = 0; series < dataset->series_count; series++)
        for (size_t i = 0; i < dataset->series[series].clamped_count; i++)
            made->is_ever_clamped[dataset->series[series].clamped[i]] = true;
    *tally = made;
    return GRN_OK;
}

void grn_tally_free(grn_tally *tally)
{
    if (tally == nullptr)
        return;
    grn_free(tally->cells.group_sizes);
    grn_free(tally->cells.group_ends);
    grn_free(tally->cells.cell_sizes);
    grn_free(tally->cells.cell_levels);
    grn_free(tally->cells.rows);
    grn_free(tally->spare_rows);
    grn_free(tally->is_ever_clamped);
    grn_free(tally->sums);
    for (size_t i = 0; i < GRN_REMEMBERED_ROWS; i++) {
        grn_free(tally->row_sets[i].positions);
        grn_free(tally->row_sets[i].is_row);
    }
    grn_free(tally->group_keys);
    grn_free(tally->keys);
    grn_free(tally->histogram);
    grn_term_cache_clear(&tally->terms);
    grn_free(tally);
}

/* Sums of terms are exact in any order, so two chains of additions can overlap. */
static double add_terms(const grn_term_table *table, const uint32_t *counts, size_t size)
{
    double even = size % 2 == 1 ? table->exact[counts[size - 1]] : 0, odd = 0;
    for (size_t i = 1; i < size; i += 2) {
        even += table->exact[counts[i - 1]];
        odd += table->exact[counts[i]];
    }
    return even + odd;
}

static grn_status sum_over(grn_tally *tally, grn_weights weights, const uint32_t *group_sizes,
                           size_t group_count, double *sum, grn_error **error)
{
    const grn_cells *cells = &tally->cells;
    const grn_terms *terms = nullptr;
    GRN_CHECK(grn_term_cache_get(&tally->terms, weights, cells->largest_group, &terms, error));
    *sum = add_terms(&terms->cell, cells->cell_sizes, cells->cell_count) +
           add_terms(&terms->group, group_sizes, group_count);
    return GRN_OK;
}

grn_status grn_tally_sum(grn_tally *tally, grn_weights weights, double *sum, grn_error **error)
{
    return sum_over(tally, weights, tally->cells.group_sizes, tally->cells.group_count, sum, error);
}

grn_status grn_tally_pure_sum(grn_tally *tally, grn_weights weights, double *sum, grn_error **error)
{
    return sum_over(tally, weights, tally->cells.cell_sizes, tally->cells.cell_count, sum, error);
}

grn_status grn_tally_marginal_sum(grn_tally *tally, grn_weights weights, double *sum,
                                  grn_error **error)
{
    const grn_cells *cells = &tally->cells;
    const grn_terms *terms = nullptr;
    GRN_CHECK(grn_term_cache_get(&tally->terms, weights, cells->row_count, &terms, error));
    uint32_t *totals = tally->histogram;
    size_t level_count = 0;
    for (size_t cell = 0; cell < cells->cell_count; cell++) {
        while (level_count <= cells->cell_levels[cell])
            totals[level_count++] = 0;
        totals[cells->cell_levels[cell]] += cells->cell_sizes[cell];
    }
    *sum = add_terms(&terms->cell, totals, level_count) + terms->group.exact[cells->row_count];
    return GRN_OK;
}

/* The terms of some rows' counts by level. `counts` is all zero before and after. */
static double count_and_add(const grn_term_table *table, const uint8_t *levels, size_t lag,
                            const uint32_t *rows, size_t row_count, uint32_t *counts)
{
    for (size_t i = 0; i < row_count; i++)
        counts[levels[rows[i] - lag]]++;
    double sum = 0;
    for (size_t i = 0; i < row_count; i++) {
        uint32_t *count = &counts[levels[rows[i] - lag]];
        sum += table->exact[*count];
        *count = 0;
    }
    return sum;
}

/* For a gene with too many levels to pack, or too few companions to fill a vector. */
static double sweep_one_gene(grn_tally *tally, const grn_terms *terms, size_t gene, size_t lag)
{
    const grn_cells *cells = &tally->cells;
    const uint8_t *levels = grn_counter_levels(tally->counter, gene);
    uint32_t *counts = tally->histogram;
    for (size_t level = 0; level < grn_counter_level_count(tally->counter, gene); level++)
        counts[level] = 0;

    double sum = 0;
    const uint32_t *rows = cells->rows;
    for (size_t cell = 0; cell < cells->cell_count; rows += cells->cell_sizes[cell++])
        sum += count_and_add(&terms->cell, levels, lag, rows, cells->cell_sizes[cell], counts);
    rows = cells->rows;
    for (size_t group = 0; group < cells->group_count; rows += cells->group_sizes[group++])
        sum += count_and_add(&terms->group, levels, lag, rows, cells->group_sizes[group], counts);
    return sum;
}

/* With many levels, counting a gene or two alone beats the kernel. */
static bool fills_vectors(const grn_block *block, uint64_t wanted)
{
    enum { LEVELS_PER_LANE = 6 };
    uint64_t lanes = wanted & block->packed_lanes;
    for (size_t i = 0; i < block->packed_levels / LEVELS_PER_LANE; i++)
        lanes &= lanes - 1;
    return lanes != 0;
}

/* Each term is off by at most half a coarse unit, and that of 0 not at all. */
static double coarse_error(const grn_cells *cells, size_t level_count)
{
    const size_t term_count =
        grn_min((cells->cell_count + cells->group_count) * level_count, 2 * cells->row_count);
    return (double)(term_count + 1) / (2 << GRN_COARSE_BITS);
}

grn_status grn_tally_sweep(grn_tally *tally, grn_weights weights, const grn_block *blocks,
                           const uint64_t *wanted, size_t block_count, size_t lag, double *sums,
                           double *tolerance, grn_error **error)
{
    grn_sweep sweep = {
        .cells = &tally->cells,
        .plane_size = tally->counter->position_count * GRN_LANES,
        .lag = lag,
    };
    GRN_CHECK(grn_term_cache_get(&tally->terms, weights, sweep.cells->largest_group, &sweep.terms,
                                 error));
    sweep.is_exact = tolerance == nullptr || !sweep.terms->has_digits;

    for (size_t i = 0, swept = 0; i < block_count; i++, sums += GRN_LANES) {
        if (i >= swept && fills_vectors(&blocks[i], wanted[i])) {
            sweep.planes = blocks[i].planes;
            sweep.level_count = blocks[i].packed_levels;
            sweep.first_half = blocks[i].half;
            const bool takes_both = blocks[i].half == 0 && i + 1 < block_count &&
                                    fills_vectors(&blocks[i + 1], wanted[i + 1]);
            sweep.block_count = takes_both ? 2 : 1;
            swept = i + sweep.block_count;
            tally->counter->sweep(&sweep, sums);
            if (!sweep.is_exact && coarse_error(sweep.cells, sweep.level_count) > *tolerance)
                *tolerance = coarse_error(sweep.cells, sweep.level_count);
        }
        for (uint64_t left = i < swept ? wanted[i] & ~blocks[i].packed_lanes : wanted[i]; left != 0;
             left &= left - 1) {
            const int lane = __builtin_ctzll(left);
            sums[lane] =
                sweep_one_gene(tally, sweep.terms, grn_source_of(blocks[i].genes[lane]), lag);
        }
    }
    return GRN_OK;
}
