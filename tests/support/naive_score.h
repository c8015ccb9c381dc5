/* The counting scores, straight from their definitions, to check the library's against. */
#ifndef GRN_TESTS_NAIVE_SCORE_H
#define GRN_TESTS_NAIVE_SCORE_H

#include <grn/grn.h>

/* `parameter` is alpha or the equivalent sample size. */
double naive_score(const char *name, double parameter, const grn_dataset *levels, size_t max_lag,
                   size_t target, const grn_parent *parents, size_t parent_count);

#endif
