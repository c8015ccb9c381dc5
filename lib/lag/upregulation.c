/* The lag of Chaitankar et al.: from the regulator's first time at its top level to the target's
 * next change. */
#include "core/options.h"
#include "lag/estimator.h"
#include "lag/events.h"

static const grn_option ONSET = {
    .name = "onset",
    .type = GRN_OPTION_TEXT,
    .fallback = "top",
    .choices = "top|rise",
    .help = "a regulator is up when first at its top level, or only after a rise to it",
};

static size_t find_events(const void *settings, const grn_dataset *dataset, size_t gene,
                          size_t start, size_t end, int16_t *responses)
{
    const bool needs_rise = *(const bool *)settings;
    const uint8_t *levels = grn_dataset_levels(dataset, gene);
    const size_t top = grn_dataset_level_count(dataset, gene) - 1;
    size_t onset = end, change = end;
    for (size_t sample = end; sample-- > start;) {
        if (change < end)
            grn_events_respond(responses, sample, change - sample);
        if (sample > start && levels[sample] != levels[sample - 1])
            change = sample;
        if (levels[sample] == top && (change == sample || !needs_rise))
            onset = sample;
    }
    return onset;
}

static grn_status bind(void *settings, const grn_dataset *dataset, const grn_options *options,
                       grn_notes *, void **model, grn_error **error)
{
    return grn_events_find(dataset, options, find_events, settings, model, error);
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    const bool needs_rise = grn_options_text_is(options, &ONSET, "rise");
    grn_lag_estimator_vtable vtable = grn_events_vtable();
    vtable.flags = GRN_NEEDS_LEVELS;
    vtable.bind = bind;
    return grn_lag_estimator_create(vtable, &needs_rise, sizeof needs_rise, handle, error);
}

const grn_component grn_upregulation_lag = {
    .kind = "lag-estimator",
    .name = "upregulation",
    .help = "from the regulator's first time up to the target's next change",
    .options = GRN_OPTIONS(&ONSET),
    .create = create,
};
