#include "count/sweep.h"
#include "count/vector.h"

#include <string.h>

/* Inlined so that each common number of levels gets its own unrolled copy. */
#define SPECIALIZED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

enum {
    VECTORS = GRN_LANES / GRN_SIMD_BYTES,
    /* As many as keep their terms in registers. */
    LEVELS_AT_ONCE = 3,
    NIBBLE_LIMIT = 15,
    BYTE_LIMIT = GRN_BYTE_COUNTS - 1,
    /* How many bytes a 16-bit sum can take. */
    PAIR_LIMIT = 257
};

/* One level's count in each lane. */
typedef union narrow_counts {
    byte_vector vectors[VECTORS];
    uint8_t lanes[GRN_LANES];
} narrow_counts;

typedef struct wide_counts {
    uint32_t lanes[GRN_LANES];
} wide_counts;

/* Sums of coarse terms, one byte of the term at a time. Two lanes share 16 bits: `both` adds them
 * as one number and `odd` adds the upper one alone, which recovers the lower. */
typedef struct digit_sums {
    pair_vector both[GRN_COARSE_DIGITS][VECTORS], odd[GRN_COARSE_DIGITS][VECTORS];
    int32_t term_count;
} digit_sums;

/* For a few hundred bytes, compilers turn memset into an instruction that is slow to start. */
SPECIALIZED void clear(void *memory, size_t size)
{
    typedef byte_vector __attribute__((aligned(1))) unaligned_vector;
    UNROLLED
    for (size_t i = 0; i < size / GRN_SIMD_BYTES; i++)
        ((unaligned_vector *)memory)[i] = (byte_vector){0};
}

SPECIALIZED void clear_digits(digit_sums *digits)
{
    clear(digits->both, sizeof digits->both);
    clear(digits->odd, sizeof digits->odd);
    digits->term_count = 0;
}

/* Counts each level over at most BYTE_LIMIT rows. Level 0 is what the others leave. */
SPECIALIZED void count_rows(const grn_sweep *sweep, const uint32_t *rows, size_t row_count,
                            size_t level_count, narrow_counts *counts)
{
    for (size_t v = 0; v < VECTORS; v++)
        counts[0].vectors[v] = (byte_vector){0} + (uint8_t)row_count;
    for (size_t plane = 0; plane < level_count / 2; plane++) {
        const byte_vector *planes =
            (const byte_vector *)(sweep->planes + plane * sweep->plane_size);
        byte_vector low[VECTORS] = {{0}}, high[VECTORS] = {{0}};
        for (size_t row = 0; row < row_count;) {
            const size_t end = row_count - row > NIBBLE_LIMIT ? row + NIBBLE_LIMIT : row_count;
            byte_vector nibbles[VECTORS] = {{0}};
            for (; row < end; row++)
                for (size_t v = 0; v < VECTORS; v++)
                    nibbles[v] += planes[(rows[row] - sweep->lag) * VECTORS + v];
            for (size_t v = 0; v < VECTORS; v++) {
                low[v] += nibbles[v] & NIBBLE_LIMIT;
                high[v] += (byte_vector)((pair_vector)nibbles[v] >> 4) & NIBBLE_LIMIT;
            }
        }
        for (size_t v = 0; v < VECTORS; v++) {
            counts[0].vectors[v] -= low[v] + high[v];
            counts[2 * plane + 1].vectors[v] = low[v];
            counts[2 * plane + 2].vectors[v] = high[v];
        }
    }
}

#if HAS_SHUFFLE
/* Moves the digit sums into `sums`. */
static void settle(digit_sums *digits, double *sums)
{
    uint16_t even[GRN_COARSE_DIGITS][GRN_LANES / 2], odd[GRN_COARSE_DIGITS][GRN_LANES / 2];
    for (size_t digit = 0; digit < GRN_COARSE_DIGITS; digit++)
        for (size_t v = 0; v < VECTORS; v++)
            digits->both[digit][v] -= digits->odd[digit][v] << 8;
    memcpy(even, digits->both, sizeof even);
    memcpy(odd, digits->odd, sizeof odd);

    const uint32_t bias = (uint32_t)digits->term_count * GRN_COARSE_BIAS;
    uint32_t units[GRN_LANES];
    for (size_t i = 0; i < GRN_LANES / 2; i++) {
        units[2 * i] = even[0][i] + ((uint32_t)even[1][i] << 8) + ((uint32_t)even[2][i] << 16);
        units[2 * i + 1] = odd[0][i] + ((uint32_t)odd[1][i] << 8) + ((uint32_t)odd[2][i] << 16);
    }
    for (size_t lane = 0; lane < GRN_LANES; lane++)
        sums[lane] += (int32_t)(units[lane] - bias) * (1.0 / (1 << GRN_COARSE_BITS));
}

/* Adds the terms of up to LEVELS_AT_ONCE levels, for one vector of lanes. A shuffle looks up 16
 * counts, so a count that may reach `largest` takes largest / 16 + 1 of them. */
SPECIALIZED void add_vector_digits(const grn_term_table *table, const narrow_counts *counts,
                                   size_t level_count, size_t largest, size_t v, digit_sums *digits)
{
    byte_vector found[LEVELS_AT_ONCE][GRN_COARSE_DIGITS], index[LEVELS_AT_ONCE];
    UNROLLED
    for (size_t level = 0; level < level_count; level++) {
        index[level] = counts[level].vectors[v];
        UNROLLED
        for (size_t digit = 0; digit < GRN_COARSE_DIGITS; digit++)
            found[level][digit] = shuffle(table->digits[digit], index[level]);
    }
    for (size_t first = 16; first <= largest; first += 16)
        UNROLLED
    for (size_t level = 0; level < level_count; level++) {
        index[level] -= 16;
        UNROLLED
        for (size_t digit = 0; digit < GRN_COARSE_DIGITS; digit++)
            found[level][digit] |= shuffle(table->digits[digit] + first, index[level]);
    }
    UNROLLED
    for (size_t digit = 0; digit < GRN_COARSE_DIGITS; digit++) {
        pair_vector both = digits->both[digit][v], odd = digits->odd[digit][v];
        UNROLLED
        for (size_t level = 0; level < level_count; level++) {
            both += (pair_vector)found[level][digit];
            odd += (pair_vector)found[level][digit] >> 8;
        }
        digits->both[digit][v] = both;
        digits->odd[digit][v] = odd;
    }
}

SPECIALIZED void add_digits(const grn_term_table *table, const narrow_counts *counts,
                            size_t level_count, size_t largest, digit_sums *digits)
{
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
        size_t level = 0;
        for (; level + LEVELS_AT_ONCE <= level_count; level += LEVELS_AT_ONCE)
            add_vector_digits(table, counts + level, LEVELS_AT_ONCE, largest, v, digits);
        for (; level < level_count; level++)
            add_vector_digits(table, counts + level, 1, largest, v, digits);
    }
    digits->term_count += (int32_t)level_count;
}
#endif

SPECIALIZED void add_narrow_terms(const grn_sweep *sweep, const grn_term_table *table,
                                  const narrow_counts *counts, size_t level_count, size_t largest,
                                  digit_sums *digits, double *restrict sums)
{
#if HAS_SHUFFLE
    if (!sweep->is_exact) {
        if ((size_t)digits->term_count + level_count >= PAIR_LIMIT) {
            settle(digits, sums);
            clear_digits(digits);
        }
        add_digits(table, counts, level_count, largest, digits);
        return;
    }
#else
    (void)largest;
    (void)digits;
#endif
    const double *terms = sweep->is_exact ? table->exact : table->coarse;
    for (size_t lane = 0; lane < GRN_LANES; lane++) {
        double sum = sums[lane];
        for (size_t level = 0; level < level_count; level++)
            sum += terms[counts[level].lanes[lane]];
        sums[lane] = sum;
    }
}

SPECIALIZED void add_wide_terms(const grn_term_table *table, const wide_counts *counts,
                                size_t level_count, double *restrict sums)
{
    for (size_t lane = 0; lane < GRN_LANES; lane++) {
        double sum = sums[lane];
        for (size_t level = 0; level < level_count; level++)
            sum += table->exact[counts[level].lanes[lane]];
        sums[lane] = sum;
    }
}

SPECIALIZED void widen(const narrow_counts *counts, size_t level_count, wide_counts *restrict total)
{
    for (size_t level = 0; level < level_count; level++)
        for (size_t lane = 0; lane < GRN_LANES; lane++)
            total[level].lanes[lane] += counts[level].lanes[lane];
}

/* A run of cells with their rows. */
typedef struct group {
    const uint32_t *cell_sizes, *rows;
    size_t cell_count, size;
} group;

SPECIALIZED void sweep_narrow_group(const grn_sweep *sweep, group at, size_t level_count,
                                    digit_sums *digits, double *sums)
{
    narrow_counts counts[GRN_MOST_PACKED_LEVELS], total[GRN_MOST_PACKED_LEVELS];
    clear(total, level_count * sizeof *total);
    for (size_t cell = 0; cell < at.cell_count; at.rows += at.cell_sizes[cell++]) {
        const size_t size = at.cell_sizes[cell];
        count_rows(sweep, at.rows, size, level_count, counts);
        for (size_t level = 0; level < level_count; level++)
            for (size_t v = 0; v < VECTORS; v++)
                total[level].vectors[v] += counts[level].vectors[v];
        /* 1 ln 1 is 0. */
        if (size > 1 || sweep->terms->weights.cell != 0)
            add_narrow_terms(sweep, &sweep->terms->cell, counts, level_count, size, digits, sums);
    }
    add_narrow_terms(sweep, &sweep->terms->group, total, level_count, at.size, digits, sums);
}

SPECIALIZED void sweep_wide_group(const grn_sweep *sweep, group at, size_t level_count,
                                  digit_sums *digits, double *sums)
{
    narrow_counts counts[GRN_MOST_PACKED_LEVELS];
    wide_counts cell_total[GRN_MOST_PACKED_LEVELS], total[GRN_MOST_PACKED_LEVELS];
    clear(total, level_count * sizeof *total);
    for (size_t cell = 0; cell < at.cell_count; at.rows += at.cell_sizes[cell++]) {
        const size_t size = at.cell_sizes[cell];
        if (size <= BYTE_LIMIT) {
            count_rows(sweep, at.rows, size, level_count, counts);
            widen(counts, level_count, total);
            add_narrow_terms(sweep, &sweep->terms->cell, counts, level_count, size, digits, sums);
            continue;
        }
        clear(cell_total, level_count * sizeof *cell_total);
        for (size_t start = 0; start < size; start += BYTE_LIMIT) {
            const size_t part = size - start < BYTE_LIMIT ? size - start : BYTE_LIMIT;
            count_rows(sweep, at.rows + start, part, level_count, counts);
            widen(counts, level_count, cell_total);
            widen(counts, level_count, total);
        }
        add_wide_terms(&sweep->terms->cell, cell_total, level_count, sums);
    }
    add_wide_terms(&sweep->terms->group, total, level_count, sums);
}

SPECIALIZED void sweep_groups(const grn_sweep *sweep, size_t level_count, double *sums)
{
    const grn_cells *cells = sweep->cells;
    /* Where a group has one cell, terms of equal weight cancel. */
    const bool skips_pure = sweep->terms->weights.cell == sweep->terms->weights.group;
    digit_sums digits;
    clear_digits(&digits);
    clear(sums, GRN_LANES * sizeof *sums);

    group at = {.cell_sizes = cells->cell_sizes, .rows = cells->rows};
    for (size_t i = 0; i < cells->group_count; i++) {
        at.cell_count = (size_t)(cells->cell_sizes + cells->group_ends[i] - at.cell_sizes);
        at.size = cells->group_sizes[i];
        if (at.cell_count > 1 || !skips_pure) {
            if (at.size <= BYTE_LIMIT)
                sweep_narrow_group(sweep, at, level_count, &digits, sums);
            else
                sweep_wide_group(sweep, at, level_count, &digits, sums);
        }
        at.cell_sizes += at.cell_count;
        at.rows += at.size;
    }
#if HAS_SHUFFLE
    if (digits.term_count > 0)
        settle(&digits, sums);
#endif
}

void GRN_KERNEL(grn_sweep)(const grn_sweep *shared, double *sums)
{
    /* A local copy cannot alias the byte vectors, so its fields stay in registers. */
    const grn_sweep sweep = *shared;
    if (sweep.level_count == 2)
        sweep_groups(&sweep, 2, sums);
    else if (sweep.level_count == 3)
        sweep_groups(&sweep, 3, sums);
    else
        sweep_groups(&sweep, sweep.level_count, sums);
}
