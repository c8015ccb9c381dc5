/* Probabilities that are held as logarithms. */
#ifndef GRN_CORE_LOGS_H
#define GRN_CORE_LOGS_H

#include <stddef.h>

/* Replaces log weights by probabilities, and returns the log of the weights' mean. If that is minus
 * infinity, the values stay as they are. */
double grn_normalize_logs(double *values, size_t count);

#endif
