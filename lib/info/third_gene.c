/* The least that any third gene leaves of a pair's information:
 * N I(X; Y | Z) = S(X, Z) - S(Z), with S(Z) = -N H(Y | Z).
 *
 * S(Z) serves all X of one lag. S(X, Z) comes a block of Z at a time, coarsely unless a block could
 * change the answer, and most pairs end at their first block. */
#include "core/memory.h"
#include "info/gauge.h"
#include "info/matrix.h"

#include <math.h>

static const grn_weights ENTROPY = {0, 0};

typedef struct third_scan {
    grn_gauge *gauge;
    const grn_third_search *search;
    size_t target, lag;
    size_t first_block; /* the last one that explained a pair away, as it may the next */
} third_scan;

static void choose_thirds(const third_scan *scan)
{
    grn_gauge *gauge = scan->gauge;
    const grn_counter *counter = gauge->tally->counter;
    const size_t target_lane = counter->lane_of[scan->target];
    grn_lag_groups_clear(&gauge->thirds);
    for (size_t lane = 0; lane < gauge->lane_count; lane++) {
        const int32_t lag = scan->search->lags ? scan->search->lags[lane] : (int32_t)scan->lag;
        const bool varies = counter->blocks[lane / GRN_LANES].level_counts[lane % GRN_LANES] > 1;
        if (lag >= 0 && varies && lane != target_lane)
            grn_lag_groups_add(&gauge->thirds, lane, (size_t)lag);
    }
}

static grn_status sum_thirds(const third_scan *scan, size_t third_lag, grn_error **error)
{
    grn_gauge *gauge = scan->gauge;
    grn_tally_split(gauge->tally, scan->target, grn_max(scan->lag, third_lag), NULL, 0, true);
    for (size_t block = 0; block < gauge->thirds.block_count; block++) {
        uint64_t lanes = gauge->thirds.lanes[third_lag * gauge->thirds.block_count + block];
        double sums[GRN_LANES];
        GRN_CHECK(grn_tally_sweep(gauge->tally, ENTROPY, &gauge->tally->counter->blocks[block],
                                  lanes, third_lag, sums, NULL, error));
        for (; lanes != 0; lanes &= lanes - 1) {
            const size_t lane = (size_t)__builtin_ctzll(lanes);
            gauge->third_sums[block * GRN_LANES + lane] = sums[lane];
        }
    }
    return GRN_OK;
}

/* The least S(X, Z) - S(Z) among some lanes of a block. */
static grn_status least_gain(grn_gauge *gauge, size_t block, uint64_t lanes, size_t third_lag,
                             double *tolerance, double *gain, grn_error **error)
{
    enum { CHAINS = 4 };
    double sums[GRN_LANES], least[CHAINS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    GRN_CHECK(grn_tally_sweep(gauge->tally, ENTROPY, &gauge->tally->counter->blocks[block], lanes,
                              third_lag, sums, tolerance, error));
    for (uint64_t unwanted = ~lanes; unwanted != 0; unwanted &= unwanted - 1)
        sums[__builtin_ctzll(unwanted)] = INFINITY;
    const double *third_sums = gauge->third_sums + block * GRN_LANES;
    for (size_t lane = 0; lane < GRN_LANES; lane += CHAINS)
        for (size_t chain = 0; chain < CHAINS; chain++) {
            const double difference = sums[lane + chain] - third_sums[lane + chain];
            least[chain] = least[chain] < difference ? least[chain] : difference;
        }
    *gain = least[0];
    for (size_t chain = 1; chain < CHAINS; chain++)
        *gain = *gain < least[chain] ? *gain : least[chain];
    return GRN_OK;
}

/* Lowers *least by the third genes of one lag. */
static grn_status scan_thirds(third_scan *scan, size_t lane, size_t third_lag, double *least,
                              grn_error **error)
{
    grn_gauge *gauge = scan->gauge;
    const double low_enough = scan->search->low_enough;
    const size_t block_count = gauge->thirds.block_count;
    const grn_parent parent = grn_parent_at(grn_lane_gene(gauge->tally->counter, lane), scan->lag);
    grn_tally_split(gauge->tally, scan->target, grn_max(scan->lag, third_lag), &parent, 1, true);
    const double scale = grn_bits_per_sum(gauge->tally);

    size_t block = scan->first_block;
    for (size_t i = 0; i < block_count; i++, block = block + 1 < block_count ? block + 1 : 0) {
        uint64_t lanes = gauge->thirds.lanes[third_lag * block_count + block];
        if (block == lane / GRN_LANES)
            lanes &= ~(UINT64_C(1) << lane % GRN_LANES);
        if (lanes == 0)
            continue;
        double gain = 0, tolerance = 0;
        GRN_CHECK(least_gain(gauge, block, lanes, third_lag, &tolerance, &gain, error));
        const double to_beat = scan->search->needs_value ? *least : low_enough;
        if ((gain + tolerance) * scale >= low_enough && (gain - tolerance) * scale < to_beat)
            GRN_CHECK(least_gain(gauge, block, lanes, third_lag, NULL, &gain, error));
        else
            gain += tolerance;
        *least = gain * scale < *least ? gain * scale : *least;
        if (*least < low_enough) {
            scan->first_block = block;
            break;
        }
    }
    return GRN_OK;
}

static grn_status measure_pair(third_scan *scan, size_t lane, double *value, grn_error **error)
{
    grn_gauge *gauge = scan->gauge;
    double least = INFINITY;
    if (gauge->job != NULL)
        GRN_CHECK(grn_job_poll(gauge->job, gauge->worker, error));
    for (size_t lag = 0; lag < gauge->thirds.end && least >= scan->search->low_enough; lag++)
        if (gauge->thirds.is_used[lag])
            GRN_CHECK(scan_thirds(scan, lane, lag, &least, error));
    if (least < INFINITY)
        *value = least < GRN_MEASURE_NOISE ? 0 : least;
    return GRN_OK;
}

static grn_status measure_pairs(third_scan *scan, double *values, grn_error **error)
{
    const grn_lag_groups *wanted = &scan->gauge->wanted, *thirds = &scan->gauge->thirds;
    choose_thirds(scan);
    for (size_t lag = 0; lag < thirds->end; lag++)
        if (thirds->is_used[lag])
            GRN_CHECK(sum_thirds(scan, lag, error));
    for (size_t block = 0; block < wanted->block_count; block++) {
        uint64_t lanes = wanted->lanes[scan->lag * wanted->block_count + block];
        for (; lanes != 0; lanes &= lanes - 1) {
            const size_t lane = block * GRN_LANES + (size_t)__builtin_ctzll(lanes);
            GRN_CHECK(measure_pair(scan, lane, &values[lane], error));
        }
    }
    return GRN_OK;
}

grn_status grn_gauge_least_information(grn_gauge *gauge, size_t target,
                                       const grn_third_search *search, double *values,
                                       grn_error **error)
{
    const grn_question unconditional = {.kind = GRN_ASK_INFORMATION};
    GRN_CHECK(grn_gauge_measure(gauge, target, &unconditional, values, error));
    third_scan scan = {.gauge = gauge, .search = search, .target = target};
    for (; scan.lag < gauge->wanted.end; scan.lag++)
        if (gauge->wanted.is_used[scan.lag])
            GRN_CHECK(measure_pairs(&scan, values, error));
    return GRN_OK;
}
