/* Matrices for tests. */
#ifndef GRN_TESTS_MATRICES_H
#define GRN_TESTS_MATRICES_H

#include "support/fixtures.h"

/* grn_measure_matrix of a discretized dataset, at the lags of a built-in estimator unless that is
 * NULL. `regulators` is NULL or ends in NULL. */
grn_matrix *measure_matrix(const grn_dataset *dataset, const char *estimator, const char *settings,
                           const char *const *regulators);

/* Within 1e-10, or both NaN. */
#define assert_same_value(actual, expected)                                                        \
    assert_near(nan_as_infinity(actual), nan_as_infinity(expected), 1e-10)

double nan_as_infinity(double value);

#endif
