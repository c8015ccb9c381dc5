#include "support/matrices.h"

grn_matrix *measure_matrix(const grn_dataset *dataset, const char *estimator, const char *settings,
                           const char *const *regulators)
{
    grn_options *options = make_options(settings);
    grn_lag_estimator *part = nullptr;
    grn_lag_table *lags = nullptr;
    grn_matrix *matrix = nullptr;
    size_t count = 0;
    while (regulators != nullptr && regulators[count] != nullptr)
        count++;
    if (count > 0)
        assert_ok(grn_options_set_names(options, "regulators", regulators, count, &error));
    if (estimator != nullptr) {
        assert_ok(grn_lag_estimator_builtin(estimator, options, &part, &error));
        assert_ok(grn_lag_table_new(part, dataset, options, &lags, &error));
    }
    assert_ok(grn_measure_matrix(dataset, lags, options, &matrix, &error));
    grn_lag_table_free(lags);
    grn_lag_estimator_free(part);
    grn_options_free(options);
    return matrix;
}

double nan_as_infinity(double value)
{
    return isnan(value) ? INFINITY : value;
}
