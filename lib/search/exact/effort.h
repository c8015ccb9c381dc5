/* Judging beforehand whether an exact search can finish. */
#ifndef GRN_SEARCH_EXACT_EFFORT_H
#define GRN_SEARCH_EXACT_EFFORT_H

#include "search/exact/enumerator.h"

typedef struct grn_effort {
    double sets;    /* of parents, that the bounds leave to score */
    double seconds; /* on the problem's threads */
} grn_effort;

/* Estimates it from random sets of a few targets, in under a second unless the scorer is slow. */
grn_status grn_effort_estimate(grn_enumerator *enumerator, grn_effort *effort, grn_error **error);

/* Gives the enumerator a good set for a target, by adding the best parent while that pays. */
grn_status grn_enumerator_guess(grn_enumerator *enumerator, size_t target, grn_error **error);

#endif
