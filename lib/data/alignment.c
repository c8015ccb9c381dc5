#include "data/alignment.h"

#include "core/memory.h"
#include "core/text.h"

#include <grn/network.h>

const grn_option grn_min_lag_option = {
    .name = "min-lag",
    .type = GRN_OPTION_INTEGER,
    .fallback = "0",
    .maximum = GRN_MAX_LAG,
    .help = "shortest lag of an arc, in samples; 0 allows instantaneous arcs",
};

const grn_option grn_max_lag_option = {
    .name = "max-lag",
    .type = GRN_OPTION_INTEGER,
    .fallback = "3",
    .maximum = GRN_MAX_LAG,
    .help = "longest lag of an arc, in samples; the default shrinks to fit short series",
};

size_t grn_dataset_longest_lag(const grn_dataset *dataset)
{
    size_t longest = 0;
    for (size_t series = 0; series < dataset->series_count; series++)
        if (dataset->series[series].kind != GRN_SERIES_STEADY_STATES)
            longest = grn_max(longest, grn_series_length(dataset, series) - 1);
    return longest;
}

grn_status grn_dataset_fit_max_lag(const grn_dataset *dataset, const grn_options *options,
                                   size_t *max_lag, grn_notes *notes, grn_error **error)
{
    const size_t longest = grn_dataset_longest_lag(dataset);
    *max_lag = grn_options_size(options, &grn_max_lag_option);
    if (*max_lag <= longest)
        return GRN_OK;
    if (grn_options_is_set(options, grn_max_lag_option.name))
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "max-lag %zu needs a series of at least %zu time points, but the longest "
                        "has %zu",
                        *max_lag, *max_lag + 1, longest + 1);
    *max_lag = longest;
    return grn_notes_format(notes, error,
                            "the longest series has %zu time point%s, so max-lag is %zu",
                            longest + 1, grn_plural(longest + 1), longest);
}

size_t grn_series_lead(const grn_dataset *dataset, size_t series, size_t window)
{
    const grn_series_kind kind = dataset->series[series].kind;
    if (kind == GRN_SERIES_PERIODIC || kind == GRN_SERIES_STEADY_STATES)
        return 0;
    return grn_min(window, grn_series_length(dataset, series));
}

size_t grn_series_earlier(const grn_dataset *dataset, size_t series, size_t step, size_t lag)
{
    const size_t start = dataset->series_starts[series];
    const size_t length = grn_series_length(dataset, series);
    if (dataset->series[series].kind == GRN_SERIES_STEADY_STATES)
        return start + step;
    return start + (step >= lag ? step - lag : (step + length - lag % length) % length);
}

size_t grn_dataset_align(const grn_dataset *dataset, size_t target, size_t window, size_t lag,
                         size_t *samples)
{
    if (target >= grn_dataset_gene_count(dataset) || lag > window)
        return 0;
    size_t rows = 0;
    for (size_t series = 0; series < dataset->series_count; series++) {
        if (grn_dataset_is_clamped(dataset, series, target))
            continue;
        const size_t lead = grn_series_lead(dataset, series, window);
        const size_t length = grn_series_length(dataset, series);
        for (size_t step = lead; samples != nullptr && step < length; step++)
            samples[rows + step - lead] = grn_series_earlier(dataset, series, step, lag);
        rows += length - lead;
    }
    return rows;
}
