/* Judging beforehand whether an exact search can finish. */
#ifndef GRN_SEARCH_EXACT_EFFORT_H
#define GRN_SEARCH_EXACT_EFFORT_H

#include "search/exact/enumerator.h"

extern const grn_option grn_exact_limit_option;

/* Estimates the seconds on the problem's threads, from random sets of a few targets, and fails if
 * they pass the limit. `passes` is how often the work is done. Takes under a second unless the
 * scorer is slow. */
grn_status grn_effort_check(grn_enumerator *enumerator, double passes, double limit,
                            double *seconds, grn_error **error);

/* Gives the enumerator a good set for a target, by adding the best parent while that pays. */
grn_status grn_enumerator_guess(grn_enumerator *enumerator, size_t target, grn_error **error);

#endif
