#include "lag/events.h"

#include "core/memory.h"

#include <grn/network.h>
#include <string.h>

/* Longer lags still take part in the median, but their values no longer matter. */
enum { TOO_LONG = 2 * GRN_MAX_LAG + 2 };

void grn_events_respond(int16_t *responses, size_t onset, size_t lag)
{
    responses[onset] = (int16_t)grn_min(lag, TOO_LONG);
}

static void free_events(void *model)
{
    grn_events *events = model;
    grn_free(events->onsets);
    grn_free(events->responses);
    grn_gene_choice_clear(&events->regulators);
    grn_free(events);
}

static void find_gene_events(grn_events *events, const grn_dataset *dataset, size_t gene,
                             grn_event_finder finder, const void *settings)
{
    const size_t none = dataset->sample_count;
    int16_t *responses = events->responses + gene * (none + 1);
    for (size_t sample = 0; sample <= none; sample++)
        responses[sample] = GRN_LAG_NONE;
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t start = dataset->series_starts[series];
        const size_t end = dataset->series_starts[series + 1];
        const bool is_ordered = dataset->series[series].kind != GRN_SERIES_STEADY_STATES;
        const size_t onset =
            is_ordered ? finder(settings, dataset, gene, start, end, responses) : end;
        events->onsets[gene * dataset->series_count + series] =
            (uint32_t)(onset < end ? onset : none);
        const bool is_clamped = grn_dataset_is_clamped(dataset, series, gene);
        for (size_t sample = start; is_clamped && sample < end; sample++)
            responses[sample] = GRN_LAG_NONE;
    }
    for (size_t sample = 0; sample < none; sample++)
        if (responses[sample] > 0)
            events->longest = grn_max(events->longest, (size_t)responses[sample]);
}

grn_status grn_events_find(const grn_dataset *dataset, const grn_options *options,
                           grn_event_finder finder, const void *settings, void **model,
                           grn_error **error)
{
    grn_status status = GRN_OK;
    grn_events *events = nullptr;
    GRN_CHECK(GRN_ALLOCATE(events, 1, error));
    GRN_TRY(
        grn_gene_choice_init(&events->regulators, dataset, options, &grn_regulators_option, error));
    GRN_TRY(GRN_ALLOCATE(events->onsets, dataset->gene_count * dataset->series_count, error));
    GRN_TRY(
        GRN_ALLOCATE(events->responses, dataset->gene_count * (dataset->sample_count + 1), error));
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        find_gene_events(events, dataset, gene, finder, settings);
    *model = events;
    return GRN_OK;
cleanup:
    free_events(events);
    return status;
}

/* A counting sort, which needs no memory that grows with the number of series. */
static int32_t median_lag(const int16_t *responses, const uint32_t *onsets, size_t series_count,
                          size_t longest)
{
    uint32_t tally[1 + TOO_LONG + 1]; /* by lag + 1 */
    memset(tally, 0, (longest + 2) * sizeof *tally);
    for (size_t series = 0; series < series_count; series++)
        tally[responses[onsets[series]] + 1]++;
    const size_t defined = series_count - tally[0];
    if (defined == 0)
        return GRN_LAG_NONE;
    int32_t lower = 0, upper = 0;
    for (size_t lag = 0, seen = tally[1]; seen <= defined / 2; seen += tally[++lag + 1]) {
        lower += seen <= (defined - 1) / 2;
        upper++;
    }
    return (lower + upper) / 2;
}

static inline int32_t pair_lag(const grn_events *events, const grn_dataset *dataset,
                               size_t regulator, size_t target)
{
    const int16_t *responses = events->responses + target * (dataset->sample_count + 1);
    const uint32_t *onsets = events->onsets + regulator * dataset->series_count;
    return dataset->series_count == 1
               ? responses[onsets[0]]
               : median_lag(responses, onsets, dataset->series_count, events->longest);
}

static grn_status estimate(void *model, const grn_dataset *dataset, size_t regulator, size_t target,
                           int32_t *lag, grn_error **)
{
    *lag = pair_lag(model, dataset, regulator, target);
    return GRN_OK;
}

static grn_status estimate_all(void *model, const grn_dataset *dataset, size_t target,
                               int32_t *lags, grn_error **)
{
    const grn_events *events = model;
    const size_t *genes = events->regulators.genes;
    for (size_t rank = 0; rank < events->regulators.count; rank++)
        lags[genes[rank]] = pair_lag(events, dataset, genes[rank], target);
    return GRN_OK;
}

grn_lag_estimator_vtable grn_events_vtable()
{
    return (grn_lag_estimator_vtable){
        .estimate = estimate, .estimate_all = estimate_all, .unbind = free_events};
}
