#ifndef GRN_PREPARE_DISTINCT_H
#define GRN_PREPARE_DISTINCT_H

#include <stddef.h>

/* Writes the distinct values other than NaN to `distinct`, which holds `most`, and returns their
 * number. Stops as soon as there are more, and then returns most + 1. */
size_t grn_find_distinct(const double *values, size_t count, size_t most, double *distinct);

#endif
