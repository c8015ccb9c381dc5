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
        byte_vector ones = {}, twos = {};
        for (size_t end = chunk + chunks_of(work->cell_sizes[cell]); chunk < end; chunk++) {
            byte_vector subsets = {}, counts = {};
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

SPECIALIZED void fill_table(const grn_screening *work, const grn_screen_group *group, size_t lane,
                            size_t levels)
{
    byte_vector *entry = (byte_vector *)work->table;
    for (size_t chunk = 0; chunk < group->chunk_count; chunk++, entry += 2 * GRN_CHUNK_SUBSETS) {
        entry[0] = entry[1] = (byte_vector){};
        UNROLLED
        for (size_t row = 0; row < GRN_CHUNK_ROWS; row++) {
            const byte_vector codes = row_of(work, lane, group->first_chunk + chunk, row);
            const size_t half = (size_t)1 << row;
            UNROLLED
            for (size_t subset = 0; subset < half; subset++) {
                entry[2 * (subset + half)] = entry[2 * subset] + (codes & NIBBLE);
                if (levels > 2)
                    entry[2 * (subset + half) + 1] = entry[2 * subset + 1] + high_nibbles(codes);
            }
        }
    }
}

/* Where a walk over a group's cells stands, for one first and one vector of seconds. */
typedef struct cursor {
    const byte_vector *table, *second_margins;
    const uint8_t *subsets, *first_margins;
} cursor;

/* A cell's counts by [levels * level of the first + level of the second]. Level 0 is what the
 * others leave. */
SPECIALIZED void count_cell(cursor *at, size_t size, size_t levels, byte_vector counts[PAIRS])
{
    UNROLLED
    for (size_t pair = 0; pair < levels * levels; pair++)
        counts[pair] = (byte_vector){};
    for (size_t left = chunks_of(size); left > 0; left--) {
        const size_t subsets[] = {*at->subsets & NIBBLE, *at->subsets >> 4};
        UNROLLED
        for (size_t first = 1; first < levels; first++)
            for (size_t second = 1; second < levels; second++)
                counts[levels * first + second] += at->table[2 * subsets[first - 1] + second - 1];
        at->subsets += GRN_LANES;
        at->table += 2 * GRN_CHUNK_SUBSETS;
    }
    UNROLLED
    for (size_t level = 1; level < levels; level++) {
        const uint8_t margin = at->first_margins[(level - 1) * GRN_LANES];
        size -= margin;
        counts[level] = at->second_margins[(level - 1) * VECTORS];
        counts[levels * level] += margin;
        UNROLLED
        for (size_t other = 1; other < levels; other++) {
            counts[level] -= counts[levels * other + level];
            counts[levels * level] -= counts[levels * level + other];
        }
        counts[0] -= counts[level];
    }
    counts[0] += (uint8_t)size;
    at->first_margins += 2 * GRN_LANES;
    at->second_margins += 2 * VECTORS;
}

SPECIALIZED void add_group_costs(const grn_screening *work, size_t largest, size_t pair_count,
                                 const byte_vector *totals, byte_vector *costs)
{
#if HAS_SHUFFLE && !defined(GRN_KERNEL_AVX512)
    for (size_t least = 0; least <= largest; least += 16) {
        UNROLLED
        for (size_t pair = 0; pair < pair_count; pair++)
            costs[pair] += shuffle_nibble(work->group_steps + least, totals[pair] - (uint8_t)least);
    }
#else
    (void)largest;
    UNROLLED
    for (size_t pair = 0; pair < pair_count; pair++)
        costs[pair] += permute(work->group_costs, totals[pair]);
#endif
}

/* Takes a group's cost off what is left, in the even lanes and the odd. */
SPECIALIZED void charge(const grn_screening *work, const grn_screen_group *group, size_t first,
                        size_t lane, size_t levels, signed_pairs left[2])
{
    const size_t pair_count = levels * levels;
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
    for (size_t pair = 0; pair < pair_count; pair++)
        totals[pair] = costs[pair] = (byte_vector){};
    for (size_t cell = 0; cell < group->cell_count; cell++) {
        byte_vector counts[PAIRS];
        count_cell(&at, work->cell_sizes[group->first_cell + cell], levels, counts);
        UNROLLED
        for (size_t pair = 0; pair < pair_count; pair++) {
            const byte_vector capped = at_most(counts[pair], GRN_COUNT_CAP);
            totals[pair] += capped;
            costs[pair] += shuffle_nibble(work->cell_costs, capped);
        }
    }
    add_group_costs(work, group->largest, pair_count, totals, costs);
    pair_vector both = {}, odd = {};
    UNROLLED
    for (size_t pair = 0; pair < pair_count; pair++) {
        both += (pair_vector)costs[pair];
        odd += (pair_vector)costs[pair] >> 8;
    }
    const int16_t bias = (int16_t)((int16_t)pair_count * work->bias);
    left[0] -= (signed_pairs)(both - (odd << 8)) - bias;
    left[1] -= (signed_pairs)odd - bias;
}

static inline bool has_any_left(const signed_pairs left[2])
{
    return !are_all_negative((pair_vector)(left[0] & left[1]));
}

/* Against the seconds in one vector of lanes. */
SPECIALIZED void screen_firsts(const grn_screening *work, size_t lane, size_t levels)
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
        fill_table(work, &work->groups[group], lane, levels);
        size_t kept = 0;
        for (size_t i = 0; i < open_count; i++) {
            const uint32_t first = work->open[i];
            charge(work, &work->groups[group], first, lane, levels, left + 2 * (size_t)first);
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
        if (work.is_binary)
            screen_firsts(&work, lane, 2);
        else
            screen_firsts(&work, lane, LEVELS);
}
