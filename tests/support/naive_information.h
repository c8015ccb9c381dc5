/* Entropies by comparing rows, with none of the library's counting. */
#ifndef GRN_TESTS_NAIVE_INFORMATION_H
#define GRN_TESTS_NAIVE_INFORMATION_H

#include "support/check.h"

/* The joint entropy in bits of some genes at lags, over the rows of a target and a window. */
double naive_entropy(const grn_dataset *dataset, size_t target, size_t window,
                     const grn_parent *variables, size_t count);

/* I(sources; target | given). The sources come first among the variables. */
double naive_information(const grn_dataset *dataset, size_t target, size_t window,
                         const grn_parent *variables, size_t source_count, size_t given_count);

/* The least I(regulator; target | third gene), with each third gene at its lag in `third_lags`, or
 * if that is NULL at `lag`. */
double naive_least_information(const grn_dataset *dataset, size_t regulator, size_t target,
                               size_t lag, const int32_t *third_lags);

#endif
