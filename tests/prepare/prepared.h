/* Shared by the tests of preparation. */
#ifndef GRN_TESTS_PREPARED_H
#define GRN_TESTS_PREPARED_H

#include "support/fixtures.h"

static inline grn_status try_to_prepare(const grn_dataset *dataset, uint64_t flags,
                                        const char *settings, grn_dataset **prepared,
                                        grn_error **error)
{
    grn_options *options = make_options(settings);
    const grn_status status = grn_dataset_prepare(dataset, flags, options, prepared, error);
    grn_options_free(options);
    return status;
}

/* Frees the dataset. */
static inline grn_dataset *prepare(grn_dataset *dataset, uint64_t flags, const char *settings)
{
    grn_dataset *prepared = nullptr;
    assert_ok(try_to_prepare(dataset, flags, settings, &prepared, &error));
    grn_dataset_free(dataset);
    return prepared;
}

/* Frees the dataset. */
static inline void assert_refused(grn_dataset *dataset, const char *settings, grn_status status,
                                  const char *words)
{
    grn_dataset *prepared = nullptr;
    assert_fails(try_to_prepare(dataset, 0, settings, &prepared, &error), status, words);
    assert_null(prepared);
    grn_dataset_free(dataset);
}

#define assert_values(dataset, gene, ...)                                                          \
    do {                                                                                           \
        const double expected_[] = {__VA_ARGS__};                                                  \
        assert_int_equal(grn_dataset_sample_count(dataset), sizeof expected_ / sizeof(double));    \
        for (size_t i_ = 0; i_ < sizeof expected_ / sizeof(double); i_++)                          \
            assert_near(grn_dataset_values(dataset, gene)[i_], expected_[i_], 1e-12);              \
    } while (0)

#define assert_noted(dataset, words) assert_true(has_note(grn_dataset_notes(dataset), words))

#endif
