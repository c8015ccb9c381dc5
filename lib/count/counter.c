#include "count/counter.h"

#include "core/memory.h"
#include "data/alignment.h"
#include "data/parent.h"

#include <string.h>

static size_t padding_of(const grn_counter *counter, size_t series)
{
    return grn_series_lead(counter->dataset, series, 1) == 0 ? counter->max_lag : 0;
}

static size_t step_of(const grn_counter *counter, size_t series)
{
    return counter->dataset->series[series].kind == GRN_SERIES_STEADY_STATES ? counter->max_lag + 1
                                                                             : 1;
}

grn_run grn_counter_run(const grn_counter *counter, size_t series, size_t window)
{
    const size_t skipped =
        padding_of(counter, series) + grn_series_lead(counter->dataset, series, window);
    return (grn_run){
        .start = (uint32_t)(counter->series_positions[series] + skipped),
        .end = (uint32_t)counter->series_positions[series + 1],
        .step = (uint32_t)step_of(counter, series),
    };
}

static grn_status measure_timeline(grn_counter *counter, grn_error **error)
{
    const grn_dataset *dataset = counter->dataset;
    GRN_CHECK(GRN_ALLOCATE(counter->series_positions, dataset->series_count + 1, error));
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t last = (grn_series_length(dataset, series) - 1) * step_of(counter, series);
        counter->position_count += padding_of(counter, series) + last + 1;
        counter->series_positions[series + 1] = counter->position_count;
    }
    if (counter->position_count > UINT32_MAX / GRN_LANES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT,
                        "too many steady states or periodic series for a max-lag of %zu",
                        counter->max_lag);
    return GRN_OK;
}

static void find_samples(const grn_counter *counter, size_t series, size_t *sample_at)
{
    const grn_run run = grn_counter_run(counter, series, 0);
    for (size_t position = run.start, step = 0; position < run.end; position += run.step, step++) {
        const size_t reach = step == 0 ? padding_of(counter, series) : run.step - 1;
        for (size_t lag = 0; lag <= reach; lag++)
            sample_at[position - lag] = grn_series_earlier(counter->dataset, series, step, lag);
    }
}

static grn_status lay_out_levels(grn_counter *counter, grn_error **error)
{
    const grn_dataset *dataset = counter->dataset;
    const size_t positions = counter->position_count;
    counter->levels = dataset->levels;
    if (positions == dataset->sample_count)
        return GRN_OK;

    size_t *sample_at = nullptr;
    GRN_CHECK(GRN_ALLOCATE(counter->owned_levels, dataset->gene_count * positions, error));
    GRN_CHECK(GRN_ALLOCATE(sample_at, positions, error));
    for (size_t series = 0; series < dataset->series_count; series++)
        find_samples(counter, series, sample_at);
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const uint8_t *levels = grn_dataset_levels(dataset, gene);
        for (size_t position = 0; position < positions; position++)
            counter->owned_levels[gene * positions + position] = levels[sample_at[position]];
    }
    counter->levels = counter->owned_levels;
    grn_free(sample_at);
    return GRN_OK;
}

static void add_lane(grn_block *block, size_t gene, size_t level_count)
{
    const size_t lane = block->lane_count++;
    block->genes[lane] = grn_parent_at(gene, 0);
    block->level_counts[lane] = (uint8_t)level_count;

    size_t kind = 0;
    while (kind < block->kind_count && block->kind_levels[kind] != level_count)
        kind++;
    block->kind_count = grn_max(block->kind_count, kind + 1);
    block->kind_levels[kind] = (uint8_t)level_count;
    block->kind_lanes[kind] |= UINT64_C(1) << lane;

    if (level_count <= GRN_MOST_PACKED_LEVELS) {
        block->packed_lanes |= UINT64_C(1) << lane;
        block->packed_levels = grn_max(block->packed_levels, grn_max(level_count, 2));
    }
}

static void put_commonest_kind_first(grn_block *block)
{
    for (size_t kind = 1; kind < block->kind_count; kind++) {
        const uint64_t lanes = block->kind_lanes[kind];
        const uint8_t levels = block->kind_levels[kind];
        if (__builtin_popcountll(lanes) <= __builtin_popcountll(block->kind_lanes[0]))
            continue;
        block->kind_lanes[kind] = block->kind_lanes[0];
        block->kind_levels[kind] = block->kind_levels[0];
        block->kind_lanes[0] = lanes;
        block->kind_levels[0] = levels;
    }
}

static grn_status assign_lanes(grn_counter *counter, const bool *first, grn_error **error)
{
    const size_t gene_count = counter->dataset->gene_count;
    counter->block_count = (gene_count + GRN_LANES - 1) / GRN_LANES;
    GRN_CHECK(GRN_ALLOCATE(counter->blocks, counter->block_count, error));
    GRN_CHECK(GRN_ALLOCATE(counter->lane_of, gene_count, error));
    uint32_t lane = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t gene = 0; gene < gene_count; gene++)
            if ((first == nullptr || first[gene]) == (pass == 0)) {
                add_lane(&counter->blocks[lane / GRN_LANES], gene,
                         grn_counter_level_count(counter, gene));
                counter->lane_of[gene] = lane++;
            }
    for (size_t i = 0; i < counter->block_count; i++)
        put_commonest_kind_first(&counter->blocks[i]);
    return GRN_OK;
}

/* Eight bytes of eight rows each, turned about their diagonal. */
static void transpose(uint64_t rows[8])
{
    static const uint64_t MASKS[] = {0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    for (size_t round = 0, step = 1; round < GRN_LENGTH(MASKS); round++, step *= 2)
        for (size_t pair = 0; pair < 4; pair++) {
            const size_t row = pair / step * 2 * step + pair % step;
            const uint64_t swapped = (rows[row] >> 8 * step ^ rows[row + step]) & MASKS[round];
            rows[row] ^= swapped << 8 * step;
            rows[row + step] ^= swapped;
        }
}

/* 1 in each byte that is at the level. Packed levels leave a byte's top bit free. */
static uint64_t mark_level(uint64_t levels, size_t level)
{
    constexpr uint64_t ONES = UINT64_MAX / UINT8_MAX;
    return ~((levels ^ level * ONES) + 0x7f * ONES) >> 7 & ONES;
}

/* Eight lanes at up to eight positions. */
static inline void pack_tile(const grn_block *block, const uint8_t *const *levels, size_t start,
                             size_t count, size_t plane_size, uint8_t *planes)
{
    uint64_t tile[8] = {};
    for (size_t lane = 0; lane < 8; lane++)
        if (levels[lane] != nullptr)
            memcpy(&tile[lane], levels[lane] + start, count);
    transpose(tile);
    const size_t shift = 2 * block->half, level_count = block->packed_levels;
    for (size_t level = 1; level < level_count; level += 2, planes += plane_size)
        for (size_t i = 0; i < count; i++) {
            uint64_t bytes = 0;
            memcpy(&bytes, planes + (start + i) * GRN_LANES, sizeof bytes);
            bytes |= (mark_level(tile[i], level) | mark_level(tile[i], level + 1) << 4) << shift;
            memcpy(planes + (start + i) * GRN_LANES, &bytes, sizeof bytes);
        }
}

static void pack_block(const grn_counter *counter, const grn_block *block, uint8_t *planes)
{
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a tile's first byte is its lowest");
    const size_t positions = counter->position_count, plane_size = positions * GRN_LANES;
    const uint8_t *levels[GRN_LANES] = {nullptr};
    for (size_t lane = 0; lane < block->lane_count; lane++)
        if (block->packed_lanes >> lane & 1)
            levels[lane] = grn_counter_levels(counter, grn_source_of(block->genes[lane]));
    for (size_t start = 0; start < positions; start += 8)
        for (size_t lane = 0; lane < block->lane_count; lane += 8)
            if (start + 8 <= positions)
                pack_tile(block, levels + lane, start, 8, plane_size, planes + lane);
            else
                pack_tile(block, levels + lane, start, positions - start, plane_size,
                          planes + lane);
}

/* One row is then one cache line. */
static uint8_t *align_planes(uint8_t *memory)
{
    return memory + -(uintptr_t)memory % GRN_LANES;
}

size_t grn_counter_block_size(const grn_counter *counter)
{
    size_t most_levels = 0;
    for (size_t i = 0; i < counter->block_count; i++)
        most_levels = grn_max(most_levels, counter->blocks[i].packed_levels);
    return (most_levels / 2 * counter->position_count + 1) * GRN_LANES;
}

void grn_counter_make_block(const grn_counter *counter, const uint32_t *genes, size_t count,
                            uint8_t *memory, grn_block *block)
{
    uint8_t *planes = align_planes(memory);
    *block = (grn_block){.planes = planes};
    for (size_t lane = 0; lane < count; lane++)
        add_lane(block, genes[lane], grn_counter_level_count(counter, genes[lane]));
    memset(planes, 0, block->packed_levels / 2 * counter->position_count * GRN_LANES);
    pack_block(counter, block, planes);
}

static grn_status pack_blocks(grn_counter *counter, grn_error **error)
{
    const size_t plane_size = counter->position_count * GRN_LANES;
    size_t plane_count = 0;
    for (size_t i = 0; i < counter->block_count; i += 2) {
        grn_block *first = &counter->blocks[i], *last = first + (i + 1 < counter->block_count);
        first->packed_levels = last->packed_levels =
            grn_max(first->packed_levels, last->packed_levels);
        plane_count += first->packed_levels / 2;
    }
    GRN_CHECK(GRN_ALLOCATE(counter->owned_planes, plane_count * plane_size + GRN_LANES, error));

    uint8_t *planes = align_planes(counter->owned_planes);
    for (size_t i = 0; i < counter->block_count; i++) {
        grn_block *block = &counter->blocks[i];
        block->planes = planes;
        block->half = i % 2;
        pack_block(counter, block, planes);
        planes += block->half * (block->packed_levels / 2) * plane_size;
    }
    return GRN_OK;
}

grn_status grn_counter_new(const grn_dataset *dataset, size_t max_lag, const bool *first,
                           grn_counter **counter, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_counter *made = nullptr;
    grn_simd simd = GRN_SIMD_SCALAR;
    GRN_TRY(grn_simd_choose(&simd, error));
    GRN_TRY(GRN_ALLOCATE(made, 1, error));
    made->dataset = dataset;
    made->max_lag = max_lag;
    made->simd = simd;
    made->count_keys = GRN_PICK_KERNEL(grn_count_keys, simd);
    made->lanes = GRN_PICK_KERNEL(grn_lanes, simd);
    made->sweep = GRN_PICK_KERNEL(grn_sweep, simd);
    GRN_TRY(measure_timeline(made, error));
    GRN_TRY(lay_out_levels(made, error));
    GRN_TRY(assign_lanes(made, first, error));
    GRN_TRY(pack_blocks(made, error));
    *counter = made;
    return GRN_OK;
cleanup:
    grn_counter_free(made);
    return status;
}

void grn_counter_free(grn_counter *counter)
{
    if (counter == nullptr)
        return;
    grn_free(counter->series_positions);
    grn_free(counter->blocks);
    grn_free(counter->lane_of);
    grn_free(counter->owned_levels);
    grn_free(counter->owned_planes);
    grn_free(counter);
}
