#include "info/columns.h"

#include "core/memory.h"
#include "info/meter.h"

#include <math.h>

typedef struct filling {
    grn_meter meter;
    const grn_matrix_layout *layout;
    const grn_request *request;
    grn_matrix *matrix;
    /* [lag][rank], for targets that are never clamped and so share their rows; else NULL. */
    double *regulator_entropies;
} filling;

static double regulator_entropy(grn_tally *tally, size_t regulator, size_t target, size_t lag)
{
    const grn_parent parent = grn_parent_at(regulator, lag);
    grn_tally_split(tally, target, lag, &parent, 1, false);
    double bits = 0;
    for (size_t group = 0; group < tally->cells.group_count; group++) {
        const double share = tally->cells.group_sizes[group] / (double)tally->cells.row_count;
        bits -= share * log2(share);
    }
    return bits;
}

static grn_status share_entropies(filling *work, grn_error **error)
{
    const grn_matrix_layout *layout = work->layout;
    grn_tally *tally = work->meter.gauges[0]->tally;
    size_t target = 0;
    while (target < layout->gene_count && tally->is_ever_clamped[target])
        target++;
    if (target == layout->gene_count || layout->lag < 0)
        return GRN_OK;
    const size_t count = layout->regulator_count, longest = (size_t)layout->lag;
    GRN_CHECK(GRN_ALLOCATE(work->regulator_entropies, (longest + 1) * count, error));
    for (size_t lag = layout->lags != nullptr ? 0 : longest; lag <= longest; lag++) {
        GRN_CHECK(grn_job_poll(&work->meter.job, 0, error));
        for (size_t rank = 0; rank < count; rank++)
            work->regulator_entropies[lag * count + rank] =
                regulator_entropy(tally, layout->regulators[rank], target, lag);
    }
    return GRN_OK;
}

static void add_entropies(const filling *work, const grn_gauge *gauge, size_t target,
                          double *values)
{
    const grn_lag_groups *wanted = &gauge->wanted;
    const bool shares = work->regulator_entropies && !gauge->tally->is_ever_clamped[target];
    for (size_t lag = 0; lag < wanted->end; lag++)
        for (size_t block = 0; wanted->is_used[lag] && block < wanted->block_count; block++) {
            uint64_t lanes = wanted->lanes[lag * wanted->block_count + block];
            for (; lanes != 0; lanes &= lanes - 1) {
                const size_t rank = block * GRN_LANES + (size_t)__builtin_ctzll(lanes);
                values[rank] +=
                    shares ? work->regulator_entropies[lag * gauge->lane_count + rank]
                           : regulator_entropy(gauge->tally, work->layout->regulators[rank], target,
                                               lag);
            }
        }
}

static grn_status measure_wanted(const filling *work, grn_gauge *gauge, size_t target,
                                 double *values, grn_error **error)
{
    const grn_request *request = work->request;
    if (request->measure->takes_given && request->given_count == 0) {
        grn_third_search search = {.low_enough = GRN_MEASURE_NOISE, .needs_value = true};
        if (request->reads_thirds_at_own_lags && work->layout->lags != nullptr)
            search.lags = work->layout->lags + target * gauge->lane_count;
        return grn_gauge_least_information(gauge, target, &search, values, error);
    }
    grn_question question = request->measure->question;
    question.given = request->given;
    question.given_count = request->given_count;
    GRN_CHECK(grn_gauge_measure(gauge, target, &question, values, error));
    if (request->measure->adds_entropy)
        add_entropies(work, gauge, target, values);
    return GRN_OK;
}

static grn_status fill_column(void *context, size_t target, size_t worker, grn_error **error)
{
    const filling *work = context;
    const grn_measure *measure = work->request->measure;
    const size_t count = grn_matrix_ranks_to_fill(work->matrix, target);
    const int32_t shortest = measure->joins_steps;
    grn_gauge *gauge = work->meter.gauges[worker];
    double *values = grn_matrix_column(work->matrix, target);

    grn_lag_groups_clear(&gauge->wanted);
    if (work->layout->lags == nullptr && work->layout->lag >= shortest && !measure->is_lag) {
        grn_lag_groups_add_all(&gauge->wanted, count, (size_t)work->layout->lag);
        return measure_wanted(work, gauge, target, values, error);
    }
    for (size_t rank = 0; rank < count; rank++) {
        const int32_t lag = grn_matrix_lag_at(work->matrix, target, rank);
        values[rank] = lag >= shortest ? (double)lag : NAN;
        if (lag >= shortest && !measure->is_lag)
            grn_lag_groups_add(&gauge->wanted, rank, (size_t)lag);
    }
    return measure_wanted(work, gauge, target, values, error);
}

grn_status grn_fill_matrix(grn_matrix *matrix, const grn_dataset *dataset,
                           const grn_request *request, const grn_options *options,
                           grn_error **error)
{
    grn_status status = GRN_OK;
    filling work = {.layout = matrix->layout, .request = request, .matrix = matrix};
    grn_job_init(&work.meter.job, options, "measuring pairs");
    GRN_TRY(
        grn_meter_open(&work.meter, dataset, work.layout, request->measure->joins_steps, error));
    if (request->measure->adds_entropy)
        GRN_TRY(share_entropies(&work, error));
    GRN_TRY(grn_parallel_for(&work.meter.job, dataset->gene_count, fill_column, &work, error));
    status = grn_matrix_mirror(matrix, &work.meter.job, error);
cleanup:
    grn_free(work.regulator_entropies);
    grn_meter_close(&work.meter);
    return status;
}

grn_status grn_measure_entry(const grn_matrix_layout *layout, const grn_dataset *dataset,
                             const grn_request *request, size_t regulator, size_t target,
                             double *value, grn_error **error)
{
    grn_status status = GRN_OK;
    filling work = {.layout = layout, .request = request};
    double *values = nullptr;
    grn_job_init(&work.meter.job, nullptr, "measuring a pair");
    GRN_TRY(GRN_ALLOCATE(values, layout->regulator_count, error));
    GRN_TRY(grn_meter_open(&work.meter, dataset, layout, request->measure->joins_steps, error));
    grn_gauge *gauge = work.meter.gauges[0];
    grn_lag_groups_add(&gauge->wanted, layout->ranks[regulator], (size_t)layout->lag);
    GRN_TRY(measure_wanted(&work, gauge, target, values, error));
    *value = values[layout->ranks[regulator]];
cleanup:
    grn_free(values);
    grn_meter_close(&work.meter);
    return status;
}
