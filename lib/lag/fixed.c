#include "core/options.h"
#include "data/dataset.h"
#include "lag/estimator.h"

#include <grn/network.h>

const grn_option grn_lag_option = {
    .name = "lag",
    .type = GRN_OPTION_INTEGER,
    .fallback = "1",
    .maximum = GRN_MAX_LAG,
    .help = "the lag of every pair, in samples",
};

static grn_status estimate(void *model, const grn_dataset *, size_t, size_t, int32_t *lag,
                           grn_error **)
{
    *lag = *(const int32_t *)model;
    return GRN_OK;
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    const int32_t lag = (int32_t)grn_options_size(options, &grn_lag_option);
    return grn_lag_estimator_create((grn_lag_estimator_vtable){.estimate = estimate}, &lag,
                                    sizeof lag, handle, error);
}

const grn_component grn_fixed_lag = {
    .kind = "lag-estimator",
    .name = "fixed",
    .help = "one lag for all pairs",
    .options = GRN_OPTIONS(&grn_lag_option),
    .create = create,
};
