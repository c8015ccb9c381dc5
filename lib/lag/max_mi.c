/* The lag at which a pair has the most mutual information; of equal ones, the shortest. */
#include "core/memory.h"
#include "data/alignment.h"
#include "info/gauge.h"
#include "info/matrix.h"
#include "lag/table.h"

typedef struct lag_range {
    size_t shortest, longest, min_overlap;
    grn_gene_choice regulators;
    grn_counter *counter; /* whose first lanes are the regulators */
} lag_range;

/* Estimates the lags of the lanes from `first` up to `end`, into lags[0] on. */
static grn_status choose_lags(const lag_range *range, size_t first, size_t end, size_t target,
                              int32_t *lags, grn_error **error)
{
    const grn_dataset *dataset = range->counter->dataset;
    const grn_question information = {.kind = GRN_ASK_INFORMATION};
    grn_status status = GRN_OK;
    grn_gauge *gauge = nullptr;
    double *values = nullptr, *best = nullptr;
    GRN_TRY(grn_gauge_new(range->counter, end, &gauge, error));
    GRN_TRY(GRN_ALLOCATE(values, end, error));
    GRN_TRY(GRN_ALLOCATE(best, end - first, error));
    for (size_t i = 0; i < end - first; i++) {
        lags[i] = GRN_LAG_NONE;
        best[i] = -1;
    }
    for (size_t lag = range->shortest; lag <= range->longest; lag++) {
        if (grn_dataset_align(dataset, target, lag, 0, nullptr) < range->min_overlap)
            break;
        grn_lag_groups_clear(&gauge->wanted);
        if (first == 0)
            grn_lag_groups_add_all(&gauge->wanted, end, lag);
        else
            grn_lag_groups_add(&gauge->wanted, first, lag);
        GRN_TRY(grn_gauge_measure(gauge, target, &information, values, error));
        for (size_t i = 0; i < end - first; i++) {
            const bool is_better = values[first + i] > best[i] + GRN_MEASURE_NOISE;
            lags[i] += is_better * ((int32_t)lag - lags[i]);
            best[i] = values[first + i] > best[i] ? values[first + i] : best[i];
        }
    }
cleanup:
    grn_gauge_free(gauge);
    grn_free(values);
    grn_free(best);
    return status;
}

static grn_status estimate(void *model, const grn_dataset *, size_t regulator, size_t target,
                           int32_t *lag, grn_error **error)
{
    const size_t lane = ((const lag_range *)model)->counter->lane_of[regulator];
    return choose_lags(model, lane, lane + 1, target, lag, error);
}

static grn_status estimate_all(void *model, const grn_dataset *, size_t target, int32_t *lags,
                               grn_error **error)
{
    const grn_gene_choice *regulators = &((const lag_range *)model)->regulators;
    GRN_CHECK(choose_lags(model, 0, regulators->count, target, lags, error));
    /* No gene comes before its lane, so going backwards overwrites only what has been moved. */
    for (size_t lane = regulators->count; lane-- > 0;)
        lags[regulators->genes[lane]] = lags[lane];
    return GRN_OK;
}

static void unbind(void *model)
{
    lag_range *range = model;
    grn_counter_free(range->counter);
    grn_gene_choice_clear(&range->regulators);
    grn_free(range);
}

static grn_status bind(void *, const grn_dataset *dataset, const grn_options *options,
                       grn_notes *notes, void **model, grn_error **error)
{
    grn_status status = GRN_OK;
    lag_range *range = nullptr;
    GRN_CHECK(GRN_ALLOCATE(range, 1, error));
    range->min_overlap = grn_options_size(options, &grn_min_overlap_option);
    GRN_TRY(grn_dataset_fit_max_lag(dataset, options, &range->longest, notes, error));
    range->shortest =
        (size_t)grn_options_number(options, grn_min_lag_option.name, range->longest > 0);
    GRN_TRY(
        grn_gene_choice_init(&range->regulators, dataset, options, &grn_regulators_option, error));
    GRN_TRY(grn_counter_new(dataset, range->longest, range->regulators.is_chosen, &range->counter,
                            error));
    *model = range;
    return GRN_OK;
cleanup:
    unbind(range);
    return status;
}

static grn_status create(const grn_component *, const grn_options *, void **handle,
                         grn_error **error)
{
    const grn_lag_estimator_vtable vtable = {
        .flags = GRN_NEEDS_LEVELS,
        .estimate = estimate,
        .estimate_all = estimate_all,
        .bind = bind,
        .unbind = unbind,
    };
    return grn_lag_estimator_create(vtable, nullptr, 0, handle, error);
}

const grn_component grn_max_mi_lag = {
    .kind = "lag-estimator",
    .name = "max-mi",
    .help = "the lag with the most mutual information, from min-lag (or 1) to max-lag",
    .create = create,
};
