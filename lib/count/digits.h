/* Adding up terms in the sweep kernel one byte at a time, which byte shuffles can look up. */
#ifndef GRN_COUNT_DIGITS_H
#define GRN_COUNT_DIGITS_H

#include "count/sweep.h"
#include "count/vector.h"

#include <string.h>

enum {
    VECTORS = GRN_LANES / GRN_SIMD_BYTES, /* in a block */
    FINE_DIGITS = GRN_DIGITS - GRN_COARSE_DIGITS,
    /* As many as keep their terms in registers. */
    LEVELS_AT_ONCE = 3,
    DIGITS_AT_ONCE = GRN_COARSE_DIGITS,
    /* How many bytes a 16-bit sum can take. */
    MOST_TERMS = 256,
    /* For larger counts, all the digits of a term take longer than loading it lane by lane. */
    LARGEST_EXACT_COUNT = GRN_SIMD_BYTES == 64 ? GRN_BYTE_COUNTS : 47
};

/* One level's count in each lane. */
typedef union narrow_counts {
    byte_vector vectors[GRN_SWEPT_BLOCKS * VECTORS];
    uint8_t lanes[GRN_SWEPT_BLOCKS * GRN_LANES];
} narrow_counts;

/* Two lanes share 16 bits: `both` adds them as one number and `odd` adds the upper one alone, which
 * recovers the lower. */
typedef struct digit_sums {
    pair_vector both[GRN_DIGITS][GRN_SWEPT_BLOCKS * VECTORS];
    pair_vector odd[GRN_DIGITS][GRN_SWEPT_BLOCKS * VECTORS];
    uint32_t term_count;
} digit_sums;

SPECIALIZED void clear_digits(digit_sums *digits, size_t vectors, bool is_exact)
{
    UNROLLED
    for (size_t digit = is_exact ? 0 : FINE_DIGITS; digit < GRN_DIGITS; digit++)
        for (size_t v = 0; v < vectors; v++)
            digits->both[digit][v] = digits->odd[digit][v] = (pair_vector){};
    digits->term_count = 0;
}

#if HAS_SHUFFLE
typedef struct lookup {
    const uint8_t (*tables)[GRN_BYTE_COUNTS];
    size_t digit_count, level_count, largest;
    byte_vector counts[LEVELS_AT_ONCE];
} lookup;

#ifdef GRN_KERNEL_AVX512
SPECIALIZED void look_up(lookup of, byte_vector found[DIGITS_AT_ONCE][LEVELS_AT_ONCE])
{
    UNROLLED
    for (size_t digit = 0; digit < of.digit_count; digit++)
        for (size_t level = 0; level < of.level_count; level++)
            found[digit][level] = permute(of.tables[digit], of.counts[level]);
    if (of.largest < 128)
        return;
    UNROLLED
    for (size_t digit = 0; digit < of.digit_count; digit++)
        for (size_t level = 0; level < of.level_count; level++)
            found[digit][level] =
                choose_by_top_bit(of.counts[level], found[digit][level],
                                  permute(of.tables[digit] + 128, of.counts[level]));
}
#else
/* A shuffle looks up 16 counts, so a count that may reach `largest` takes largest / 16 + 1. */
SPECIALIZED void look_up(lookup of, byte_vector found[DIGITS_AT_ONCE][LEVELS_AT_ONCE])
{
    UNROLLED
    for (size_t level = 0; level < of.level_count; level++)
        for (size_t digit = 0; digit < of.digit_count; digit++)
            found[digit][level] = shuffle(of.tables[digit], of.counts[level]);
    for (size_t first = 16; first <= of.largest; first += 16) {
        UNROLLED
        for (size_t level = 0; level < of.level_count; level++) {
            of.counts[level] -= 16;
            for (size_t digit = 0; digit < of.digit_count; digit++)
                found[digit][level] |= shuffle(of.tables[digit] + first, of.counts[level]);
        }
    }
}
#endif

SPECIALIZED void add_some_digits(const grn_term_table *table, lookup of, size_t first,
                                 size_t digit_count, size_t v, digit_sums *digits)
{
    byte_vector found[DIGITS_AT_ONCE][LEVELS_AT_ONCE];
    of.tables = table->digits + first;
    of.digit_count = digit_count;
    look_up(of, found);
    UNROLLED
    for (size_t digit = 0; digit < digit_count; digit++) {
        pair_vector both = digits->both[first + digit][v], odd = digits->odd[first + digit][v];
        UNROLLED
        for (size_t level = 0; level < of.level_count; level++) {
            both += (pair_vector)found[digit][level];
            odd += (pair_vector)found[digit][level] >> 8;
        }
        digits->both[first + digit][v] = both;
        digits->odd[first + digit][v] = odd;
    }
}

/* Adds the terms of up to LEVELS_AT_ONCE levels, for one vector of lanes. */
SPECIALIZED void add_digits(const grn_term_table *table, const narrow_counts *counts,
                            size_t level_count, size_t largest, size_t v, bool is_exact,
                            digit_sums *digits)
{
    lookup of = {.level_count = level_count, .largest = largest};
    for (size_t level = 0; level < level_count; level++)
        of.counts[level] = counts[level].vectors[v];
    add_some_digits(table, of, FINE_DIGITS, GRN_COARSE_DIGITS, v, digits);
    if (is_exact) {
        add_some_digits(table, of, 0, FINE_DIGITS / 2, v, digits);
        add_some_digits(table, of, FINE_DIGITS / 2, FINE_DIGITS / 2, v, digits);
    }
}

/* Adds the number that some digits of one block make up, less their share of the bias. */
SPECIALIZED void settle_part(const digit_sums *digits, size_t block, size_t first, size_t count,
                             double *restrict sums)
{
    uint16_t even[DIGITS_AT_ONCE][GRN_LANES / 2], odd[DIGITS_AT_ONCE][GRN_LANES / 2];
    for (size_t digit = 0; digit < count; digit++)
        for (size_t v = 0; v < VECTORS; v++) {
            const pair_vector upper = digits->odd[first + digit][block * VECTORS + v];
            const pair_vector lower =
                digits->both[first + digit][block * VECTORS + v] - (upper << 8);
            memcpy(even[digit] + v * GRN_SIMD_BYTES / 2, &lower, sizeof lower);
            memcpy(odd[digit] + v * GRN_SIMD_BYTES / 2, &upper, sizeof upper);
        }
    const uint32_t bias =
        digits->term_count * (uint32_t)(GRN_DIGIT_BIAS >> 8 * first & ((1U << 8 * count) - 1));
    uint32_t units[GRN_LANES];
    for (size_t i = 0; i < GRN_LANES / 2; i++) {
        uint32_t lower = 0, upper = 0;
        for (size_t digit = 0; digit < count; digit++) {
            lower += (uint32_t)even[digit][i] << 8 * digit;
            upper += (uint32_t)odd[digit][i] << 8 * digit;
        }
        units[2 * i] = lower;
        units[2 * i + 1] = upper;
    }
    const double unit = (double)(UINT64_C(1) << 8 * first) / (double)(UINT64_C(1) << GRN_FINE_BITS);
    for (size_t lane = 0; lane < GRN_LANES; lane++)
        sums[lane] += (int32_t)(units[lane] - bias) * unit;
}

/* Moves the digit sums into `sums`. Each part lies on the terms' grid, so nothing is rounded. */
static void settle(const digit_sums *digits, size_t block_count, bool is_exact, double *sums)
{
    for (size_t block = 0; block < block_count; block++, sums += GRN_LANES) {
        settle_part(digits, block, FINE_DIGITS, GRN_COARSE_DIGITS, sums);
        if (is_exact) {
            settle_part(digits, block, FINE_DIGITS / 2, FINE_DIGITS / 2, sums);
            settle_part(digits, block, 0, FINE_DIGITS / 2, sums);
        }
    }
}
#endif

#endif
