#ifndef GRN_SEARCH_SEARCHES_H
#define GRN_SEARCH_SEARCHES_H

#include "core/component.h"

/* The searches that maximise a score. */
extern grn_family grn_searches;

extern const grn_component grn_hill_climb_search, grn_evolve_search, grn_tabu_search,
    grn_anneal_search, grn_exact_search;

typedef grn_status grn_search_body(void *settings, const grn_problem *problem,
                                   grn_network **network, grn_error **error);

/* Ends a component's `create`: makes a search that runs `body` on a copy of the settings. */
grn_status grn_search_create(grn_search_body *body, const void *settings, size_t size,
                             void **handle, grn_error **error);

#endif
