/* Lags: their options, and which samples they pair. */
#ifndef GRN_DATA_ALIGNMENT_H
#define GRN_DATA_ALIGNMENT_H

#include "core/options.h"
#include "data/dataset.h"

extern const grn_option grn_min_lag_option, grn_max_lag_option;

/* The longest lag that leaves a sample in some ordered series. */
size_t grn_dataset_longest_lag(const grn_dataset *dataset);

/* The option "max-lag". One that was given must fit the data; the default shrinks, with a note. */
grn_status grn_dataset_fit_max_lag(const grn_dataset *dataset, const grn_options *options,
                                   size_t *max_lag, grn_notes *notes, grn_error **error);

/* How many leading samples of a series lack `window` predecessors. */
size_t grn_series_lead(const grn_dataset *dataset, size_t series, size_t window);

/* The sample `lag` steps before the one at `step` of a series, which is past the lead. */
size_t grn_series_earlier(const grn_dataset *dataset, size_t series, size_t step, size_t lag);

#endif
