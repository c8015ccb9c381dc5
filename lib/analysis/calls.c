#include "analysis/calls.h"

grn_family grn_analysis_calls = {&grn_evaluate_call, &grn_study_call, &grn_topology_call,
                                 &grn_enrich_call, nullptr};
