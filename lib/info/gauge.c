#include "info/gauge.h"

#include "core/memory.h"
#include "info/matrix.h"
#include "info/thirds.h"

#include <math.h>
#include <string.h>

grn_status grn_lag_groups_init(grn_lag_groups *groups, size_t lane_count, size_t max_lag,
                               grn_error **error)
{
    groups->block_count = (lane_count + GRN_LANES - 1) / GRN_LANES;
    GRN_CHECK(GRN_ALLOCATE(groups->lanes, (max_lag + 1) * groups->block_count, error));
    return GRN_ALLOCATE(groups->is_used, max_lag + 1, error);
}

void grn_lag_groups_free(grn_lag_groups *groups)
{
    grn_free(groups->lanes);
    grn_free(groups->is_used);
}

void grn_lag_groups_clear(grn_lag_groups *groups)
{
    for (size_t lag = 0; lag < groups->end; lag++) {
        if (groups->is_used[lag])
            memset(groups->lanes + lag * groups->block_count, 0,
                   groups->block_count * sizeof *groups->lanes);
        groups->is_used[lag] = false;
    }
    groups->end = 0;
}

void grn_lag_groups_add_all(grn_lag_groups *groups, size_t count, size_t lag)
{
    for (size_t first = 0; first < count; first += GRN_LANES) {
        grn_lag_groups_add(groups, first, lag);
        groups->lanes[lag * groups->block_count + first / GRN_LANES] |=
            grn_first_lanes(count - first);
    }
}

grn_status grn_gauge_new(const grn_counter *counter, size_t lane_count, grn_gauge **gauge,
                         grn_error **error)
{
    grn_status status = GRN_OK;
    grn_gauge *made = nullptr;
    GRN_TRY(GRN_ALLOCATE(made, 1, error));
    made->lane_count = lane_count;
    GRN_TRY(grn_tally_new(counter, &made->tally, error));
    GRN_TRY(grn_lag_groups_init(&made->wanted, lane_count, counter->max_lag, error));
    *gauge = made;
    return GRN_OK;
cleanup:
    grn_gauge_free(made);
    return status;
}

void grn_gauge_free(grn_gauge *gauge)
{
    if (gauge == nullptr)
        return;
    grn_tally_free(gauge->tally);
    grn_lag_groups_free(&gauge->wanted);
    grn_thirds_free(gauge->thirds);
    grn_free(gauge->conditions);
    grn_free(gauge);
}

grn_status grn_gauges_new(const grn_counter *counter, size_t lane_count, grn_job *job,
                          grn_gauge ***gauges, grn_error **error)
{
    job->threads = grn_min(job->threads, counter->dataset->gene_count);
    GRN_CHECK(GRN_ALLOCATE(*gauges, job->threads + 1, error));
    for (size_t i = 0; i < job->threads; i++) {
        GRN_CHECK(grn_gauge_new(counter, lane_count, &(*gauges)[i], error));
        (*gauges)[i]->job = job;
        (*gauges)[i]->worker = i;
    }
    return GRN_OK;
}

void grn_gauges_free(grn_gauge **gauges)
{
    for (size_t i = 0; gauges != nullptr && gauges[i] != nullptr; i++)
        grn_gauge_free(gauges[i]);
    grn_free(gauges);
}

double grn_bits_per_sum(const grn_tally *tally)
{
    return tally->cells.row_count > 0 ? 1 / (M_LN2 * (double)tally->cells.row_count) : NAN;
}

grn_status grn_gauge_sweep(grn_gauge *gauge, const grn_lag_groups *groups, size_t lag,
                           grn_error **error)
{
    grn_tally *tally = gauge->tally;
    return grn_tally_sweep(tally, (grn_weights){0, 0}, tally->counter->blocks,
                           groups->lanes + lag * groups->block_count, groups->block_count, lag,
                           tally->sums, nullptr, error);
}

static grn_status split_by_conditions(grn_gauge *gauge, size_t target, const grn_question *question,
                                      size_t lag, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(gauge->conditions, gauge->condition_capacity, question->given_count + 1,
                          error));
    for (size_t i = 0; i < question->given_count; i++)
        gauge->conditions[i] = grn_parent_at(question->given[i], lag);
    gauge->conditions[question->given_count] = grn_parent_at(target, 1);
    grn_tally_split(gauge->tally, target, grn_max(lag, question->gives_past), gauge->conditions,
                    question->given_count + question->gives_past, true);
    return GRN_OK;
}

static void write_values(const grn_counter *counter, const double *restrict sums, uint64_t lanes,
                         double origin, double scale, double *restrict values)
{
    if (lanes != 0 && (lanes & (lanes + 1)) == 0) {
        counter->lanes->to_bits(sums, GRN_LANES - (size_t)__builtin_clzll(lanes), origin, scale,
                                GRN_MEASURE_NOISE, values);
        return;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctzll(lanes);
        values[lane] = grn_settle_bits((sums[lane] - origin) * scale);
    }
}

/* With S(Z) = -N H(Y | Z): N I(X; Y | Z) = S(X, Z) - S(Z). */
static grn_status measure_at_lag(grn_gauge *gauge, size_t target, const grn_question *question,
                                 size_t lag, double *values, grn_error **error)
{
    grn_tally *tally = gauge->tally;
    double base = 0;
    GRN_CHECK(split_by_conditions(gauge, target, question, lag, error));
    GRN_CHECK(grn_tally_sum(tally, (grn_weights){0, 0}, &base, error));
    const double origin = question->kind == GRN_ASK_INFORMATION ? base : 0;
    const double scale =
        (question->kind == GRN_ASK_INFORMATION ? 1.0 : -1.0) * grn_bits_per_sum(tally);

    if (question->kind != GRN_ASK_ENTROPY)
        GRN_CHECK(grn_gauge_sweep(gauge, &gauge->wanted, lag, error));
    for (size_t lane = 0; question->kind == GRN_ASK_ENTROPY && lane < gauge->lane_count; lane++)
        tally->sums[lane] = base;
    for (size_t block = 0; block < gauge->wanted.block_count; block++)
        write_values(tally->counter, tally->sums + block * GRN_LANES,
                     gauge->wanted.lanes[lag * gauge->wanted.block_count + block], origin, scale,
                     values + block * GRN_LANES);
    return GRN_OK;
}

grn_status grn_gauge_measure(grn_gauge *gauge, size_t target, const grn_question *question,
                             double *values, grn_error **error)
{
    for (size_t lag = 0; lag < gauge->wanted.end; lag++)
        if (gauge->wanted.is_used[lag])
            GRN_CHECK(measure_at_lag(gauge, target, question, lag, values, error));
    return GRN_OK;
}
