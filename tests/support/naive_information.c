#include "support/naive_information.h"

enum { MOST_VARIABLES = 64 };

double naive_entropy(const grn_dataset *dataset, size_t target, size_t window,
                     const grn_parent *variables, size_t count)
{
    const size_t row_count = grn_dataset_align(dataset, target, window, 0, nullptr);
    size_t *samples = calloc(row_count + 1, sizeof *samples);
    uint8_t *rows = calloc(row_count * count + 1, 1);
    for (size_t i = 0; i < count; i++) {
        grn_dataset_align(dataset, target, window, grn_parent_lag(variables[i]), samples);
        const double *values = grn_dataset_values(dataset, grn_parent_source(variables[i]));
        for (size_t row = 0; row < row_count; row++)
            rows[row * count + i] = (uint8_t)values[samples[row]];
    }
    double bits = 0;
    for (size_t row = 0; row < row_count; row++) {
        double equal = 0;
        for (size_t other = 0; other < row_count; other++)
            equal += memcmp(rows + row * count, rows + other * count, count) == 0;
        bits -= log2(equal / (double)row_count);
    }
    free(samples);
    free(rows);
    return bits / (double)row_count;
}

double naive_information(const grn_dataset *dataset, size_t target, size_t window,
                         const grn_parent *variables, size_t source_count, size_t given_count)
{
    const size_t count = source_count + given_count;
    assert_true(count < MOST_VARIABLES);
    grn_parent all[MOST_VARIABLES];
    memcpy(all, variables, count * sizeof *all);
    all[count] = grn_parent_make(target, 0);
    return naive_entropy(dataset, target, window, all, count) +
           naive_entropy(dataset, target, window, all + source_count, given_count + 1) -
           naive_entropy(dataset, target, window, all + source_count, given_count) -
           naive_entropy(dataset, target, window, all, count + 1);
}

double naive_least_information(const grn_dataset *dataset, size_t regulator, size_t target,
                               size_t lag, const int32_t *third_lags)
{
    grn_parent pair[2] = {grn_parent_make(regulator, lag)};
    double least = INFINITY;
    for (size_t third = 0; third < grn_dataset_gene_count(dataset); third++) {
        if (third == regulator || third == target || grn_dataset_level_count(dataset, third) < 2 ||
            (third_lags != nullptr && third_lags[third] == GRN_LAG_NONE))
            continue;
        const size_t third_lag = third_lags != nullptr ? (size_t)third_lags[third] : lag;
        pair[1] = grn_parent_make(third, third_lag);
        least = fmin(least, naive_information(dataset, target, lag > third_lag ? lag : third_lag,
                                              pair, 1, 1));
    }
    return least < INFINITY ? least : naive_information(dataset, target, lag, pair, 1, 0);
}
