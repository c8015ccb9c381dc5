/* The lag of Zou and Conzen: from the regulator's first change in expression to the target's. */
#include "core/options.h"
#include "lag/estimator.h"
#include "lag/events.h"

#include <math.h>

static const grn_option UP_FOLD = {
    .name = "up-fold",
    .type = GRN_OPTION_REAL,
    .fallback = "1.2",
    .minimum = 1,
    .maximum = 1e6,
    .help = "a gene has changed once it reaches this multiple of its first value",
};

static const grn_option DOWN_FOLD = {
    .name = "down-fold",
    .type = GRN_OPTION_REAL,
    .fallback = "0.7",
    .maximum = 1,
    .help = "a gene has changed once it falls to this share of its first value",
};

static const grn_option FOLD_SCALE = {
    .name = "fold-scale",
    .type = GRN_OPTION_TEXT,
    .fallback = "auto",
    .choices = "auto|linear|log2",
    .help = "the scale of the values, for fold changes; auto is log2 if any is negative",
};

static const grn_option TIE_LAG = {
    .name = "tie-lag",
    .type = GRN_OPTION_INTEGER,
    .fallback = "0",
    .maximum = 1,
    .help = "the lag between genes that first change at the same time",
};

typedef struct change_rule {
    double up, down;
    bool detects_scale, is_logarithmic;
    size_t tie_lag;
} change_rule;

static size_t find_events(const void *settings, const grn_dataset *dataset, size_t gene,
                          size_t start, size_t end, int16_t *responses)
{
    const change_rule *rule = settings;
    const double *values = grn_gene_values(dataset, gene);
    const double baseline = values[start];
    const double high = rule->is_logarithmic ? baseline + log2(rule->up) : baseline * rule->up;
    const double low = rule->is_logarithmic ? baseline + log2(rule->down) : baseline * rule->down;
    size_t change = start + 1;
    while (change < end &&
           (values[change] == baseline || (values[change] < high && values[change] > low)))
        change++;
    for (size_t onset = start; change < end && onset <= change; onset++)
        grn_events_respond(responses, onset, onset < change ? change - onset : rule->tie_lag);
    return change;
}

static bool has_negative_value(const grn_dataset *dataset)
{
    for (size_t i = 0; i < dataset->gene_count * dataset->sample_count; i++)
        if (dataset->values[i] < 0)
            return true;
    return false;
}

static grn_status bind(void *settings, const grn_dataset *dataset, const grn_options *options,
                       grn_notes *notes, void **model, grn_error **error)
{
    change_rule rule = *(const change_rule *)settings;
    if (!rule.is_logarithmic && has_negative_value(dataset)) {
        if (!rule.detects_scale)
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "fold-scale is linear, but some values are negative");
        rule.is_logarithmic = true;
        GRN_CHECK(grn_notes_add(
            notes, "some values are negative, so fold changes read them as log2 (fold-scale)",
            error));
    }
    return grn_events_find(dataset, options, find_events, &rule, model, error);
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    const change_rule rule = {
        .up = grn_options_real(options, &UP_FOLD),
        .down = grn_options_real(options, &DOWN_FOLD),
        .detects_scale = grn_options_text_is(options, &FOLD_SCALE, "auto"),
        .is_logarithmic = grn_options_text_is(options, &FOLD_SCALE, "log2"),
        .tie_lag = grn_options_size(options, &TIE_LAG),
    };
    grn_lag_estimator_vtable vtable = grn_events_vtable();
    vtable.bind = bind;
    return grn_lag_estimator_create(vtable, &rule, sizeof rule, handle, error);
}

const grn_component grn_first_change_lag = {
    .kind = "lag-estimator",
    .name = "first-change",
    .help = "from the regulator's first fold change to the target's, on raw values",
    .options = GRN_OPTIONS(&UP_FOLD, &DOWN_FOLD, &FOLD_SCALE, &TIE_LAG),
    .create = create,
};
