/* For tests that run every method in the catalog. */
#ifndef GRN_TESTS_METHODS_H
#define GRN_TESTS_METHODS_H

#include "support/fixtures.h"

/* The name of the next method from *index on, or NULL. It is printed, to place a failure. */
const char *next_method(size_t *index);

/* make_regulated_dataset with three levels, blurred into positive continuous values. */
grn_dataset *make_noisy_dataset(size_t gene_count, size_t series_count, size_t length,
                                uint64_t seed);

grn_options *make_method_options(const char *method, const char *settings);
grn_network *infer_with(const grn_dataset *data, const char *method, const char *settings);

#endif
