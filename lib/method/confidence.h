/* Rerunning a plan on resampled or permuted data. */
#ifndef GRN_METHOD_CONFIDENCE_H
#define GRN_METHOD_CONFIDENCE_H

#include "method/method.h"

#include <grn/confidence.h>

extern const grn_component grn_confidence_call;
extern const grn_option grn_bootstrap_option, grn_permutations_option;

/* grn_plan_run, with the bootstrap and the permutations that the plan's options ask for. */
grn_status grn_plan_run_with_confidence(const grn_plan *plan, grn_network **network,
                                        grn_error **error);

/* One of those draws, over the plan's genes. */
grn_status grn_plan_draw(const grn_plan *plan, bool permutes, size_t index, grn_network **network,
                         grn_error **error);

/* Records what the networks of permuted data say about `called`, in `network`. */
grn_status grn_note_arcs_by_chance(const grn_network *called, grn_network *const *permuted,
                                   size_t permuted_count, grn_network *network, grn_error **error);

#endif
