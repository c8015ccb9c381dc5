#include "info/thirds.h"

#include "core/memory.h"

#include <math.h>

/* The order need only be rough, so one pass of a counting sort does. */
constexpr int BUCKETS = 128;

static grn_status allocate_thirds(grn_gauge *gauge, grn_error **error)
{
    const size_t max_lag = gauge->tally->counter->max_lag;
    GRN_CHECK(GRN_ALLOCATE(gauge->thirds, 1, error));
    grn_thirds *thirds = gauge->thirds;
    GRN_CHECK(grn_lag_groups_init(&thirds->groups, gauge->lane_count, max_lag, error));
    GRN_CHECK(GRN_ALLOCATE(thirds->places, gauge->lane_count, error));
    GRN_CHECK(GRN_ALLOCATE(thirds->sums, gauge->lane_count, error));
    GRN_CHECK(GRN_ALLOCATE(thirds->lanes, gauge->lane_count, error));
    /* Each lag may leave one block partly filled. */
    const size_t capacity = thirds->groups.block_count + grn_min(max_lag + 1, gauge->lane_count);
    GRN_CHECK(GRN_ALLOCATE(thirds->blocks, capacity, error));
    thirds->block_capacity = capacity;
    return GRN_OK;
}

void grn_thirds_free(grn_thirds *thirds)
{
    if (thirds == nullptr)
        return;
    for (size_t i = 0; i < thirds->block_capacity; i++)
        grn_free(thirds->blocks[i].memory);
    grn_free(thirds->blocks);
    grn_lag_groups_free(&thirds->groups);
    grn_free(thirds->places);
    grn_free(thirds->sums);
    grn_free(thirds->lanes);
    grn_free(thirds);
}

static void choose_thirds(const grn_gauge *gauge, size_t target, size_t lag,
                          const int16_t *third_lags)
{
    const grn_counter *counter = gauge->tally->counter;
    grn_lag_groups *groups = &gauge->thirds->groups;
    grn_lag_groups_clear(groups);
    for (size_t lane = 0; lane < gauge->lane_count; lane++) {
        const int32_t third_lag = third_lags != nullptr ? third_lags[lane] : (int32_t)lag;
        const bool varies = counter->blocks[lane / GRN_LANES].level_counts[lane % GRN_LANES] > 1;
        if (third_lag >= 0 && varies && lane != counter->lane_of[target])
            grn_lag_groups_add(groups, lane, (size_t)third_lag);
        gauge->thirds->places[lane] = UINT32_MAX;
    }
}

/* Lists the lanes and sums of the third genes at one lag. */
static grn_status sum_thirds(grn_gauge *gauge, size_t third_lag, size_t *count, grn_error **error)
{
    grn_thirds *thirds = gauge->thirds;
    size_t listed = 0;
    GRN_CHECK(grn_gauge_sweep(gauge, &thirds->groups, third_lag, error));
    for (size_t block = 0; block < thirds->groups.block_count; block++) {
        uint64_t lanes = thirds->groups.lanes[third_lag * thirds->groups.block_count + block];
        const double *sums = gauge->tally->sums + block * GRN_LANES;
        for (; lanes != 0; lanes &= lanes - 1, listed++) {
            const size_t lane = (size_t)__builtin_ctzll(lanes);
            thirds->lanes[listed] = (uint32_t)(block * GRN_LANES + lane);
            thirds->sums[listed] = sums[lane];
        }
    }
    *count = listed;
    return GRN_OK;
}

/* Sums run from that without parents up to 0, and `scale` maps that range to the buckets. */
static size_t bucket_of(double sum, double scale)
{
    return grn_min((size_t)(int32_t)(sum * scale), BUCKETS - 1);
}

static void add_blocks(const grn_gauge *gauge, size_t third_lag, size_t count, double empty_sum)
{
    grn_thirds *thirds = gauge->thirds;
    const double scale = empty_sum < 0 ? BUCKETS / empty_sum : 0;
    size_t starts[BUCKETS + 1] = {thirds->block_count * GRN_LANES};
    for (size_t i = 0; i < count; i++)
        starts[bucket_of(thirds->sums[i], scale) + 1]++;
    for (size_t bucket = 1; bucket < BUCKETS; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (size_t i = 0; i < count; i++) {
        const size_t place = starts[bucket_of(thirds->sums[i], scale)]++;
        grn_third_block *block = &thirds->blocks[place / GRN_LANES];
        block->genes[place % GRN_LANES] =
            (uint32_t)grn_lane_gene(gauge->tally->counter, thirds->lanes[i]);
        block->sums[place % GRN_LANES] = thirds->sums[i];
        thirds->places[thirds->lanes[i]] = (uint32_t)place;
    }

    const size_t added = (count + GRN_LANES - 1) / GRN_LANES;
    double greatest = -INFINITY;
    for (size_t i = added; i-- > 0;) {
        grn_third_block *block = &thirds->blocks[thirds->block_count + i];
        block->lag = third_lag;
        block->count = grn_min(count - i * GRN_LANES, GRN_LANES);
        block->packed.lane_count = 0;
        for (size_t lane = 0; lane < block->count; lane++)
            greatest = greatest > block->sums[lane] ? greatest : block->sums[lane];
        block->greatest_sum = greatest;
    }
    thirds->block_count += added;
}

grn_status grn_thirds_gather(grn_gauge *gauge, size_t target, size_t lag, const int16_t *third_lags,
                             grn_error **error)
{
    if (gauge->thirds == nullptr)
        GRN_CHECK(allocate_thirds(gauge, error));
    const grn_lag_groups *groups = &gauge->thirds->groups;
    gauge->thirds->block_count = 0;
    choose_thirds(gauge, target, lag, third_lags);
    for (size_t third_lag = 0; third_lag < groups->end; third_lag++) {
        if (!groups->is_used[third_lag])
            continue;
        size_t count = 0;
        double empty_sum = 0;
        grn_tally_split(gauge->tally, target, grn_max(lag, third_lag), nullptr, 0, true);
        GRN_CHECK(grn_tally_sum(gauge->tally, (grn_weights){0, 0}, &empty_sum, error));
        GRN_CHECK(sum_thirds(gauge, third_lag, &count, error));
        add_blocks(gauge, third_lag, count, empty_sum);
    }
    return GRN_OK;
}

grn_status grn_third_block_pack(grn_third_block *block, const grn_counter *counter,
                                grn_error **error)
{
    if (block->packed.lane_count > 0)
        return GRN_OK;
    if (block->memory == nullptr)
        GRN_CHECK(GRN_ALLOCATE(block->memory, grn_counter_block_size(counter), error));
    grn_counter_make_block(counter, block->genes, block->count, block->memory, &block->packed);
    return GRN_OK;
}
