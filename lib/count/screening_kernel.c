#include "count/screening.h"
#include "count/vector.h"

typedef int16_t signed_pairs __attribute__((vector_size(GRN_SIMD_BYTES), may_alias));

enum { VECTORS = GRN_LANES / GRN_SIMD_BYTES, LEVELS = 3, PAIRS = LEVELS * LEVELS, NIBBLE = 15 };

/* A candidate's or a vector's place in an array [block][item][lane]. */
static inline size_t offset_of(size_t lane, size_t item, size_t item_count)
{
    return (lane / GRN_LANES * item_count + item) * GRN_LANES + lane % GRN_LANES;
}

static inline byte_vector row_of(const grn_screening *work, size_t lane, size_t chunk, size_t row)
{
    const size_t position = work->rows[chunk * GRN_CHUNK_ROWS + row];
    return *(const byte_vector *)(work->columns + offset_of(lane, position, work->position_count));
}

static inline size_t chunks_of(size_t cell_size)
{
    return (cell_size + GRN_CHUNK_ROWS - 1) / GRN_CHUNK_ROWS;
}

static void find_subsets_and_margins(const grn_screening *work, size_t lane)
{
    for (size_t cell = 0, chunk = 0; cell < work->cell_count; cell++) {
        byte_vector ones = {0}, twos = {0};
        for (size_t end = chunk + chunks_of(work->cell_sizes[cell]); chunk < end; chunk++) {
            byte_vector subsets = {0}, counts = {0};
            UNROLLED
            for (size_t row = GRN_CHUNK_ROWS; row-- > 0;) {
                subsets += subsets + row_of(work, lane, chunk, row);
                counts += row_of(work, lane, chunk, row);
            }
            *(byte_vector *)(work->subsets + offset_of(lane, chunk, work->chunk_count)) = subsets;
            ones += counts & NIBBLE;
            twos += high_nibbles(counts);
        }
        byte_vector *margins =
            (byte_vector *)(work->margins + offset_of(lane, 2 * cell, 2 * work->cell_count));
        margins[0] = ones;
        margins[VECTORS] = twos;
    }
}

static void fill_table(const grn_screening *work, const grn_screen_group *group, size_t lane)
{
    byte_vector *entry = (byte_vector *)work->table;
    for (size_t chunk = 0; chunk < group->chunk_count; chunk++, entry += 2 * GRN_CHUNK_SUBSETS) {
        entry[0] = entry[1] = (byte_vector){0};
        UNROLLED
        for (size_t row = 0; row < GRN_CHUNK_ROWS; row++) {
            const byte_vector levels = row_of(work, lane, group->first_chunk + chunk, row);
            const size_t half = (size_t)1 << row;
            UNROLLED
            for (size_t subset = 0; subset < half; subset++) {
                entry[2 * (subset + half)] = entry[2 * subset] + (levels & NIBBLE);
                entry[2 * (subset + half) + 1] = entry[2 * subset + 1] + high_nibbles(levels);
            }
        }
    }
}

/* Where a walk over a group's cells stands, for one first and one vector of seconds. */
typedef struct cursor {
    const byte_vector *table, *second_margins;
    const uint8_t *subsets, *first_margins;
} cursor;

/* A cell's counts by [3 * level of the first + level of the second]. Level 0 is what the others
 * leave. */
SPECIALIZED void count_cell(cursor *at, size_t size, byte_vector counts[PAIRS])
{
    counts[4] = counts[5] = counts[7] = counts[8] = (byte_vector){0};
    for (size_t left = chunks_of(size); left > 0; left--) {
        const size_t subsets = *at->subsets;
        const byte_vector *ones = at->table + 2 * (subsets & NIBBLE);
        const byte_vector *twos = at->table + 2 * (subsets >> 4);
        counts[4] += ones[0];
        counts[5] += ones[1];
        counts[7] += twos[0];
        counts[8] += twos[1];
        at->subsets += GRN_LANES;
        at->table += 2 * GRN_CHUNK_SUBSETS;
    }
    const uint8_t first_ones = at->first_margins[0], first_twos = at->first_margins[GRN_LANES];
    counts[1] = at->second_margins[0] - counts[4] - counts[7];
    counts[2] = at->second_margins[VECTORS] - counts[5] - counts[8];
    counts[3] = first_ones - counts[4] - counts[5];
    counts[6] = first_twos - counts[7] - counts[8];
    counts[0] = (uint8_t)(size - first_ones - first_twos) - counts[1] - counts[2];
    at->first_margins += 2 * GRN_LANES;
    at->second_margins += 2 * VECTORS;
}

/* Takes a group's cost off what is left, in the even lanes and the odd. */
SPECIALIZED void charge(const grn_screening *work, const grn_screen_group *group, size_t first,
                        size_t lane, signed_pairs left[2])
{
    const size_t margin = 2 * (size_t)group->first_cell, margin_count = 2 * work->cell_count;
    cursor at = {
        .table = (const byte_vector *)work->table,
        .second_margins =
            (const byte_vector *)(work->margins + offset_of(lane, margin, margin_count)),
        .subsets = work->subsets + offset_of(first, group->first_chunk, work->chunk_count),
        .first_margins = work->margins + offset_of(first, margin, margin_count),
    };
    byte_vector totals[PAIRS], costs[PAIRS];
    UNROLLED
    for (size_t pair = 0; pair < PAIRS; pair++)
        totals[pair] = costs[pair] = (byte_vector){0};
    for (size_t cell = 0; cell < group->cell_count; cell++) {
        byte_vector counts[PAIRS];
        count_cell(&at, work->cell_sizes[group->first_cell + cell], counts);
        UNROLLED
        for (size_t pair = 0; pair < PAIRS; pair++) {
            const byte_vector capped = at_most(counts[pair], GRN_COUNT_CAP);
            totals[pair] += capped;
            costs[pair] += shuffle_nibble(work->cell_costs, capped);
        }
    }
    for (size_t least = 0; least <= group->largest; least += 16) {
        UNROLLED
        for (size_t pair = 0; pair < PAIRS; pair++)
            costs[pair] += shuffle_nibble(work->group_costs + least, totals[pair] - (uint8_t)least);
    }
    pair_vector both = {0}, odd = {0};
    UNROLLED
    for (size_t pair = 0; pair < PAIRS; pair++) {
        both += (pair_vector)costs[pair];
        odd += (pair_vector)costs[pair] >> 8;
    }
    const int16_t bias = (int16_t)(PAIRS * work->bias);
    left[0] -= (signed_pairs)(both - (odd << 8)) - bias;
    left[1] -= (signed_pairs)odd - bias;
}

static inline bool has_any_left(const signed_pairs left[2])
{
    typedef uint64_t words __attribute__((vector_size(GRN_SIMD_BYTES)));
    const words signs = (words)(left[0] & left[1]);
    uint64_t all = UINT64_MAX;
    for (size_t i = 0; i < GRN_SIMD_BYTES / sizeof all; i++)
        all &= signs[i];
    return (~all & 0x8000800080008000U) != 0;
}

/* Against the seconds in one vector of lanes. */
static void screen_firsts(const grn_screening *work, size_t lane)
{
    signed_pairs *left = (signed_pairs *)work->left;
    size_t open_count = 0;
    for (size_t first = lane + 1; first < work->count; first++) {
        const int16_t *discounts =
            work->discounts +
            (work->kinds[first] * work->block_count + lane / GRN_LANES) * GRN_LANES +
            lane % GRN_LANES / 2;
        left[2 * first] = work->budgets[first] - *(const signed_pairs *)discounts;
        left[2 * first + 1] =
            work->budgets[first] - *(const signed_pairs *)(discounts + GRN_LANES / 2);
        work->open[open_count] = (uint32_t)first;
        open_count += !work->in_play[first] && has_any_left(left + 2 * first);
    }
    for (size_t group = 0; group < work->group_count && open_count > 0; group++) {
        fill_table(work, &work->groups[group], lane);
        size_t kept = 0;
        for (size_t i = 0; i < open_count; i++) {
            const uint32_t first = work->open[i];
            charge(work, &work->groups[group], first, lane, left + 2 * (size_t)first);
            work->open[kept] = first;
            kept += has_any_left(left + 2 * (size_t)first);
        }
        open_count = kept;
    }
    for (size_t i = 0; i < open_count; i++)
        work->in_play[work->open[i]] = 1;
}

void GRN_KERNEL(grn_screening_run)(const grn_screening *shared)
{
    /* A local copy cannot alias the byte vectors, so its fields stay in registers. */
    const grn_screening work = *shared;
    for (size_t lane = 0; lane < work.count; lane += GRN_SIMD_BYTES)
        find_subsets_and_margins(&work, lane);
    for (size_t lane = 0; lane + 1 < work.count; lane += GRN_SIMD_BYTES)
        screen_firsts(&work, lane);
}
