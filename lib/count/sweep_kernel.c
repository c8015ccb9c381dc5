#include "count/digits.h"

enum { FIELD_LIMIT = 3, NIBBLE_LIMIT = 15, BYTE_LIMIT = GRN_BYTE_COUNTS - 1 };

typedef struct wide_counts {
    uint32_t lanes[GRN_SWEPT_BLOCKS * GRN_LANES];
} wide_counts;

/* A sweep, whose sizes are constants in each specialized copy of the code, and its results. */
typedef struct pass {
    grn_sweep sweep;
    size_t vectors, lane_count;
    digit_sums *digits;
    double *sums;
} pass;

/* For a few hundred bytes, compilers turn memset into an instruction that is slow to start. */
SPECIALIZED void clear(void *memory, size_t size)
{
    UNROLLED
    for (size_t i = 0; i < size / GRN_SIMD_BYTES; i++)
        ((unaligned_bytes *)memory)[i] = (byte_vector){};
}

/* Adds up to FIELD_LIMIT rows in their fields of two bits, and then each block's into its nibbles.
 */
SPECIALIZED void add_rows(const pass *at, const byte_vector *plane, const uint32_t *rows,
                          size_t row_count, narrow_counts *nibbles)
{
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
        byte_vector fields = {};
        UNROLLED
        for (size_t row = 0; row < row_count; row++)
            fields += plane[(rows[row] - at->sweep.lag) * VECTORS + v];
        UNROLLED
        for (size_t block = 0; block < at->sweep.block_count; block++)
            nibbles->vectors[block * VECTORS + v] +=
                (byte_vector)((pair_vector)fields >> (int)(2 * (at->sweep.first_half + block))) &
                0x33;
    }
}

/* Counts each level over at most BYTE_LIMIT rows. Level 0 is what the others leave. */
SPECIALIZED void count_rows(const pass *at, const uint32_t *rows, size_t row_count,
                            narrow_counts *counts)
{
    for (size_t v = 0; v < at->vectors; v++)
        counts[0].vectors[v] = (byte_vector){} + (uint8_t)row_count;
    for (size_t plane = 0; plane < at->sweep.level_count / 2; plane++) {
        const byte_vector *lanes =
            (const byte_vector *)(at->sweep.planes + plane * at->sweep.plane_size);
        narrow_counts low = {}, high = {};
        for (size_t row = 0; row < row_count;) {
            narrow_counts nibbles = {};
            if (row_count - row >= NIBBLE_LIMIT) {
                UNROLLED
                for (size_t i = 0; i < NIBBLE_LIMIT / FIELD_LIMIT; i++, row += FIELD_LIMIT)
                    add_rows(at, lanes, rows + row, FIELD_LIMIT, &nibbles);
            } else {
                for (; row + FIELD_LIMIT <= row_count; row += FIELD_LIMIT)
                    add_rows(at, lanes, rows + row, FIELD_LIMIT, &nibbles);
                for (; row < row_count; row++)
                    add_rows(at, lanes, rows + row, 1, &nibbles);
            }
            UNROLLED
            for (size_t v = 0; v < at->vectors; v++) {
                low.vectors[v] += nibbles.vectors[v] & NIBBLE_LIMIT;
                high.vectors[v] += high_nibbles(nibbles.vectors[v]);
            }
        }
        UNROLLED
        for (size_t v = 0; v < at->vectors; v++) {
            counts[0].vectors[v] -= low.vectors[v] + high.vectors[v];
            counts[2 * plane + 1].vectors[v] = low.vectors[v];
            counts[2 * plane + 2].vectors[v] = high.vectors[v];
        }
    }
}

SPECIALIZED void add_narrow_terms(const pass *at, const grn_term_table *table,
                                  const narrow_counts *counts, size_t largest)
{
    const size_t level_count = at->sweep.level_count;
    const bool is_exact = at->sweep.is_exact;
#if HAS_SHUFFLE
    if (!is_exact || (at->sweep.terms->has_digits && largest <= LARGEST_EXACT_COUNT)) {
        if (at->digits->term_count + level_count > MOST_TERMS) {
            settle(at->digits, at->sweep.block_count, is_exact, at->sums);
            clear_digits(at->digits, at->vectors, is_exact);
        }
        at->digits->term_count += (uint32_t)level_count;
        UNROLLED
        for (size_t v = 0; v < at->vectors; v++) {
            size_t level = 0;
            for (; level + LEVELS_AT_ONCE <= level_count; level += LEVELS_AT_ONCE)
                add_digits(table, counts + level, LEVELS_AT_ONCE, largest, v, is_exact, at->digits);
            if (level + 2 == level_count)
                add_digits(table, counts + level, 2, largest, v, is_exact, at->digits);
            else if (level < level_count)
                add_digits(table, counts + level, 1, largest, v, is_exact, at->digits);
        }
        return;
    }
#else
    (void)largest;
#endif
    const double *terms = is_exact ? table->exact : table->coarse;
    double *restrict sums = at->sums;
    for (size_t lane = 0; lane < at->lane_count; lane++) {
        double sum = sums[lane];
        for (size_t level = 0; level < level_count; level++)
            sum += terms[counts[level].lanes[lane]];
        sums[lane] = sum;
    }
}

SPECIALIZED void add_wide_terms(const pass *at, const grn_term_table *table,
                                const wide_counts *counts)
{
    double *restrict sums = at->sums;
    for (size_t lane = 0; lane < at->lane_count; lane++) {
        double sum = sums[lane];
        for (size_t level = 0; level < at->sweep.level_count; level++)
            sum += table->exact[counts[level].lanes[lane]];
        sums[lane] = sum;
    }
}

SPECIALIZED void clear_wide(const pass *at, wide_counts *counts)
{
    for (size_t level = 0; level < at->sweep.level_count; level++)
        clear(counts[level].lanes, at->lane_count * sizeof *counts->lanes);
}

SPECIALIZED void widen(const pass *at, const narrow_counts *counts, wide_counts *restrict total)
{
    for (size_t level = 0; level < at->sweep.level_count; level++)
        for (size_t lane = 0; lane < at->lane_count; lane++)
            total[level].lanes[lane] += counts[level].lanes[lane];
}

/* A run of cells with their rows. */
typedef struct group {
    const uint32_t *cell_sizes, *rows;
    size_t cell_count, size;
} group;

SPECIALIZED void sweep_narrow_group(const pass *at, group of)
{
    const grn_terms *terms = at->sweep.terms;
    narrow_counts counts[GRN_MOST_PACKED_LEVELS], total[GRN_MOST_PACKED_LEVELS];
    for (size_t level = 0; level < at->sweep.level_count; level++)
        for (size_t v = 0; v < at->vectors; v++)
            total[level].vectors[v] = (byte_vector){};
    for (size_t cell = 0; cell < of.cell_count; of.rows += of.cell_sizes[cell++]) {
        const size_t size = of.cell_sizes[cell];
        count_rows(at, of.rows, size, counts);
        for (size_t level = 0; level < at->sweep.level_count; level++)
            for (size_t v = 0; v < at->vectors; v++)
                total[level].vectors[v] += counts[level].vectors[v];
        /* 1 ln 1 is 0. */
        if (size > 1 || terms->weights.cell != 0)
            add_narrow_terms(at, &terms->cell, counts, size);
    }
    add_narrow_terms(at, &terms->group, total, of.size);
}

SPECIALIZED void sweep_wide_group(const pass *at, group of)
{
    const grn_terms *terms = at->sweep.terms;
    narrow_counts counts[GRN_MOST_PACKED_LEVELS];
    wide_counts cell_total[GRN_MOST_PACKED_LEVELS], total[GRN_MOST_PACKED_LEVELS];
    clear_wide(at, total);
    for (size_t cell = 0; cell < of.cell_count; of.rows += of.cell_sizes[cell++]) {
        const size_t size = of.cell_sizes[cell];
        if (size <= BYTE_LIMIT) {
            count_rows(at, of.rows, size, counts);
            widen(at, counts, total);
            add_narrow_terms(at, &terms->cell, counts, size);
            continue;
        }
        clear_wide(at, cell_total);
        for (size_t start = 0; start < size; start += BYTE_LIMIT) {
            const size_t part = size - start < BYTE_LIMIT ? size - start : BYTE_LIMIT;
            count_rows(at, of.rows + start, part, counts);
            widen(at, counts, cell_total);
            widen(at, counts, total);
        }
        add_wide_terms(at, &terms->cell, cell_total);
    }
    add_wide_terms(at, &terms->group, total);
}

SPECIALIZED void sweep_groups(grn_sweep sweep, size_t block_count, size_t level_count, double *sums)
{
    digit_sums digits;
    sweep.block_count = block_count;
    sweep.level_count = level_count;
    sweep.first_half = block_count == 1 ? sweep.first_half : 0;
    const pass at = {sweep, block_count * VECTORS, block_count * GRN_LANES, &digits, sums};
    const grn_cells *cells = sweep.cells;
    /* Where a group has one cell, terms of equal weight cancel. */
    const bool skips_pure = sweep.terms->weights.cell == sweep.terms->weights.group;
    clear_digits(&digits, at.vectors, sweep.is_exact);
    clear(sums, at.lane_count * sizeof *sums);

    group of = {.cell_sizes = cells->cell_sizes, .rows = cells->rows};
    for (size_t i = 0; i < cells->group_count; i++) {
        of.cell_count = (size_t)(cells->cell_sizes + cells->group_ends[i] - of.cell_sizes);
        of.size = cells->group_sizes[i];
        if (of.cell_count > 1 || !skips_pure) {
            if (of.size <= BYTE_LIMIT)
                sweep_narrow_group(&at, of);
            else
                sweep_wide_group(&at, of);
        }
        of.cell_sizes += of.cell_count;
        of.rows += of.size;
    }
#if HAS_SHUFFLE
    if (digits.term_count > 0)
        settle(&digits, block_count, sweep.is_exact, sums);
#endif
}

SPECIALIZED void sweep_blocks(const grn_sweep *sweep, size_t block_count, double *sums)
{
    if (sweep->level_count == 2)
        sweep_groups(*sweep, block_count, 2, sums);
    else if (sweep->level_count == 3)
        sweep_groups(*sweep, block_count, 3, sums);
    else
        sweep_groups(*sweep, block_count, sweep->level_count, sums);
}

void GRN_KERNEL(grn_sweep)(const grn_sweep *sweep, double *sums)
{
    if (sweep->block_count == 1)
        sweep_blocks(sweep, 1, sums);
    else
        sweep_blocks(sweep, GRN_SWEPT_BLOCKS, sums);
}
