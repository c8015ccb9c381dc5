/* Sorting, and order statistics. No number may be NaN. */
#ifndef GRN_CORE_ORDER_H
#define GRN_CORE_ORDER_H

#include "core/job.h"

/* -1, 0 or 1, for comparison functions. */
#define GRN_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef int grn_item_order(const void *a, const void *b, void *context);

/* A sort that polls `job`, which may be NULL. If it fails, the items are all there in some order.
 */
grn_status grn_sort_in_job(void *items, size_t count, size_t size, grn_item_order *compare,
                           void *context, grn_job *job, grn_error **error);

void grn_sort_reals(double *values, size_t count);

/* The value of a given rank, from 0. Moves it there, with none greater before it and none smaller
 * after it. */
double grn_select_real(double *values, size_t count, size_t rank);

/* Reorders the values. NaN if there are none. */
double grn_median(double *values, size_t count);

#endif
