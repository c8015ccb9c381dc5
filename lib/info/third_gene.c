/* The least that any third gene leaves of a pair's information. With S(Z) = -N H(Y | Z),
 *
 *     N I(X; Y | Z) = S(X, Z) - S(Z) >= S(X) - S(Z),
 *
 * so only third genes that tell nearly as much about Y as X does can explain X away. They come
 * first, and the scan ends where that bound rules out the rest. A block is swept coarsely, and
 * again exactly only if it could change the answer. */
#include "core/memory.h"
#include "info/matrix.h"
#include "info/thirds.h"

#include <math.h>

static const grn_weights ENTROPY = {0, 0};

typedef struct pair_scan {
    grn_gauge *gauge;
    const grn_third_search *search;
    size_t target, lag;

    size_t window;          /* that the rows are split for */
    double pair_sum, scale; /* S(X) there, and the factor to bits */
    double least;
} pair_scan;

/* The least S(X, Z) - S(Z) among some lanes of a block. */
static grn_status least_gain(grn_tally *tally, const grn_third_block *block, uint64_t lanes,
                             double *tolerance, double *gain, grn_error **error)
{
    enum { CHAINS = 4 };
    double sums[GRN_LANES], least[CHAINS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    GRN_CHECK(grn_tally_sweep(tally, ENTROPY, &block->packed, &lanes, 1, block->lag, sums,
                              tolerance, error));
    for (uint64_t unwanted = ~lanes; unwanted != 0; unwanted &= unwanted - 1)
        sums[__builtin_ctzll(unwanted)] = INFINITY;
    for (size_t lane = 0; lane < GRN_LANES; lane += CHAINS)
        for (size_t chain = 0; chain < CHAINS; chain++) {
            const double difference = sums[lane + chain] - block->sums[lane + chain];
            least[chain] = least[chain] < difference ? least[chain] : difference;
        }
    *gain = least[0];
    for (size_t chain = 1; chain < CHAINS; chain++)
        *gain = *gain < least[chain] ? *gain : least[chain];
    return GRN_OK;
}

static grn_status split_for(pair_scan *scan, size_t lane, size_t window, grn_error **error)
{
    if (window == scan->window)
        return GRN_OK;
    grn_tally *tally = scan->gauge->tally;
    const grn_parent parent = grn_parent_at(grn_lane_gene(tally->counter, lane), scan->lag);
    grn_tally_split(tally, scan->target, window, &parent, 1, true);
    scan->window = window;
    scan->scale = grn_bits_per_sum(tally);
    return grn_tally_sum(tally, ENTROPY, &scan->pair_sum, error);
}

/* Lowers scan->least by some lanes of a block. */
static grn_status scan_block(pair_scan *scan, grn_third_block *block, uint64_t lanes,
                             grn_error **error)
{
    grn_tally *tally = scan->gauge->tally;
    const double low_enough = scan->search->low_enough;
    const double to_beat = scan->search->needs_value ? scan->least : low_enough;
    double gain = scan->pair_sum - block->greatest_sum, tolerance = 0;
    if (gain * scan->scale < to_beat) {
        GRN_CHECK(grn_third_block_pack(block, tally->counter, error));
        GRN_CHECK(least_gain(tally, block, lanes, &tolerance, &gain, error));
        if ((gain + tolerance) * scan->scale >= low_enough &&
            (gain - tolerance) * scan->scale < to_beat)
            GRN_CHECK(least_gain(tally, block, lanes, nullptr, &gain, error));
        else
            gain += tolerance;
    }
    scan->least = gain * scan->scale < scan->least ? gain * scan->scale : scan->least;
    return GRN_OK;
}

static grn_status measure_pair(pair_scan *scan, size_t lane, double *value, grn_error **error)
{
    const grn_thirds *thirds = scan->gauge->thirds;
    const size_t own_place = thirds->places[lane];
    scan->window = SIZE_MAX;
    scan->least = INFINITY;
    for (size_t i = 0; i < thirds->block_count && scan->least >= scan->search->low_enough; i++) {
        grn_third_block *block = &thirds->blocks[i];
        uint64_t lanes = grn_first_lanes(block->count);
        if (i == own_place / GRN_LANES)
            lanes &= ~(UINT64_C(1) << own_place % GRN_LANES);
        GRN_CHECK(split_for(scan, lane, grn_max(scan->lag, block->lag), error));
        if (lanes != 0)
            GRN_CHECK(scan_block(scan, block, lanes, error));
    }
    if (scan->least == INFINITY) {
        double empty_sum = 0;
        GRN_CHECK(split_for(scan, lane, scan->lag, error));
        GRN_CHECK(grn_tally_marginal_sum(scan->gauge->tally, ENTROPY, &empty_sum, error));
        scan->least = (scan->pair_sum - empty_sum) * scan->scale;
    }
    *value = grn_settle_bits(scan->least);
    return GRN_OK;
}

/* Turns the scan around: one third gene against all the open pairs, which it closes if they fall
 * low enough. Gives how many more pairs it closed than it swept blocks. */
static grn_status close_pairs(const pair_scan *scan, const grn_third_block *of, size_t place,
                              double *values, int64_t *profit, grn_error **error)
{
    grn_tally *tally = scan->gauge->tally;
    const grn_lag_groups *open = &scan->gauge->wanted;
    const grn_parent third = grn_parent_at(of->genes[place], of->lag);
    const size_t third_lane = tally->counter->lane_of[of->genes[place]];
    grn_tally_split(tally, scan->target, grn_max(scan->lag, of->lag), &third, 1, true);
    const double scale = grn_bits_per_sum(tally);
    *profit = 0;
    GRN_CHECK(grn_gauge_sweep(scan->gauge, open, scan->lag, error));
    for (size_t block = 0; block < open->block_count; block++) {
        uint64_t *lanes = &open->lanes[scan->lag * open->block_count + block];
        const double *sums = tally->sums + block * GRN_LANES;
        *profit -= *lanes != 0;
        for (uint64_t left = *lanes; left != 0; left &= left - 1) {
            const size_t lane = (size_t)__builtin_ctzll(left);
            const double bits = (sums[lane] - of->sums[place]) * scale;
            if (bits < scan->search->low_enough && block * GRN_LANES + lane != third_lane) {
                values[block * GRN_LANES + lane] = grn_settle_bits(bits);
                *lanes &= ~(UINT64_C(1) << lane);
                ++*profit;
            }
        }
    }
    return GRN_OK;
}

/* Where most pairs are weak, a few third genes close nearly all of them. */
static grn_status close_weak_pairs(const pair_scan *scan, double *values, grn_error **error)
{
    const grn_thirds *thirds = scan->gauge->thirds;
    int64_t profit = 1;
    for (size_t i = 0; i < thirds->block_count && profit > 0; i++)
        for (size_t place = 0; place < thirds->blocks[i].count && profit > 0; place++)
            GRN_CHECK(close_pairs(scan, &thirds->blocks[i], place, values, &profit, error));
    return GRN_OK;
}

static grn_status measure_pairs(pair_scan *scan, double *values, grn_error **error)
{
    grn_gauge *gauge = scan->gauge;
    const grn_lag_groups *wanted = &gauge->wanted;
    GRN_CHECK(grn_thirds_gather(gauge, scan->target, scan->lag, scan->search->lags, error));
    GRN_CHECK(close_weak_pairs(scan, values, error));
    for (size_t block = 0; block < wanted->block_count; block++) {
        uint64_t lanes = wanted->lanes[scan->lag * wanted->block_count + block];
        for (; lanes != 0; lanes &= lanes - 1) {
            const size_t lane = block * GRN_LANES + (size_t)__builtin_ctzll(lanes);
            GRN_CHECK(grn_job_poll(gauge->job, gauge->worker, error));
            GRN_CHECK(measure_pair(scan, lane, &values[lane], error));
        }
    }
    return GRN_OK;
}

grn_status grn_gauge_least_information(grn_gauge *gauge, size_t target,
                                       const grn_third_search *search, double *values,
                                       grn_error **error)
{
    pair_scan scan = {.gauge = gauge, .search = search, .target = target};
    for (; scan.lag < gauge->wanted.end; scan.lag++)
        if (gauge->wanted.is_used[scan.lag])
            GRN_CHECK(measure_pairs(&scan, values, error));
    return GRN_OK;
}
