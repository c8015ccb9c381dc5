/* What the estimators that time events share. In each series a regulator has an onset, and a target
 * responds some steps after it; a pair's lag is the median over series, rounded down. */
#ifndef GRN_LAG_EVENTS_H
#define GRN_LAG_EVENTS_H

#include "lag/choice.h"

#include <grn/lag.h>

typedef struct grn_events {
    uint32_t *onsets; /* [gene][series]: a sample, or the sample count if there is none */
    /* [gene][sample count + 1]: the lag of this target behind an onset at that sample. */
    int16_t *responses;
    size_t longest; /* of the responses */
    grn_gene_choice regulators;
} grn_events;

/* Finds one gene's events in the samples from `start` up to `end`: returns its onset, or `end`, and
 * records its responses with grn_events_respond. */
typedef size_t (*grn_event_finder)(const void *settings, const grn_dataset *dataset, size_t gene,
                                   size_t start, size_t end, int16_t *responses);

void grn_events_respond(int16_t *responses, size_t onset, size_t lag);

/* The body of a `bind`. */
grn_status grn_events_find(const grn_dataset *dataset, const grn_options *options,
                           grn_event_finder finder, const void *settings, void **model,
                           grn_error **error);

/* The callbacks that read such a model. The caller adds `bind`. */
grn_lag_estimator_vtable grn_events_vtable();

#endif
