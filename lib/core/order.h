/* Sorting and order statistics of numbers, none of which may be NaN. */
#ifndef GRN_CORE_ORDER_H
#define GRN_CORE_ORDER_H

#include <stddef.h>

/* -1, 0 or 1, for comparison functions. */
#define GRN_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

void grn_sort_reals(double *values, size_t count);

/* The value of a given rank, from 0. Moves it there, with none greater before it and none smaller
 * after it. */
double grn_select_real(double *values, size_t count, size_t rank);

/* Reorders the values. NaN if there are none. */
double grn_median(double *values, size_t count);

#endif
