/* The calls of this layer that take options. */
#ifndef GRN_ANALYSIS_CALLS_H
#define GRN_ANALYSIS_CALLS_H

#include "core/component.h"

extern const grn_component grn_evaluate_call, grn_study_call, grn_topology_call, grn_enrich_call;
extern grn_family grn_analysis_calls;

#endif
