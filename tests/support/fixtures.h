/* Options and datasets for tests. Each fails the test instead of returning an error. */
#ifndef GRN_TESTS_FIXTURES_H
#define GRN_TESTS_FIXTURES_H

#include "support/check.h"

/* From text such as "max-lag=1 alpha=0.9". */
grn_options *make_options(const char *settings);

/* One series of genes named A, B, ..., from values[gene][sample]. */
grn_dataset *make_dataset(const double *values, size_t gene_count, size_t sample_count);

/* Genes G1, G2, ... with values from 0 to level_count - 1, in series of equal length. Most genes
 * follow one or two earlier ones, with noise, at lags up to max_lag. */
grn_dataset *make_regulated_dataset(size_t gene_count, size_t series_count, size_t length,
                                    size_t level_count, size_t max_lag, uint64_t seed);

/* Frees the dataset, and returns it with each distinct value as a level. */
grn_dataset *take_as_levels(grn_dataset *dataset);

/* The same arcs by name, in the same order, with the same bits in every column. */
void assert_same_network(const grn_network *a, const grn_network *b);

#endif
