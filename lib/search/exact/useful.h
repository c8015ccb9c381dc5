/* The sets of parents that a solver could need: those with a higher value than each of their
 * subsets. */
#ifndef GRN_SEARCH_EXACT_USEFUL_H
#define GRN_SEARCH_EXACT_USEFUL_H

#include "search/exact/choices.h"

/* Fills a zeroed list for each of the problem's genes. Reads the option "exact-limit". */
grn_status grn_problem_list_useful_sets(const grn_problem *problem, const grn_options *options,
                                        grn_choices *lists, grn_error **error);

#endif
