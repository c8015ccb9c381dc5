/* Shared by the tests of discretizers. */
#ifndef GRN_TESTS_LEVELS_H
#define GRN_TESTS_LEVELS_H

#include "support/fixtures.h"

static inline grn_dataset *discretize(const grn_dataset *dataset, const char *name,
                                      const char *settings)
{
    grn_options *options = make_options(settings);
    grn_discretizer *discretizer = nullptr;
    grn_dataset *result = nullptr;
    assert_ok(grn_discretizer_builtin(name, options, &discretizer, &error));
    assert_ok(grn_discretizer_apply(discretizer, dataset, options, &result, &error));
    grn_discretizer_free(discretizer);
    grn_options_free(options);
    return result;
}

/* `expected` has one digit per sample. */
static inline void assert_levels(const grn_dataset *dataset, size_t gene, const char *expected)
{
    char actual[64] = {};
    for (size_t i = 0; i < grn_dataset_sample_count(dataset); i++) {
        actual[i] = (char)('0' + grn_dataset_levels(dataset, gene)[i]);
        assert_near(grn_dataset_values(dataset, gene)[i], actual[i] - '0', 0);
    }
    assert_string_equal(actual, expected);
}

#endif
