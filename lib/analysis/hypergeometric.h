#ifndef GRN_ANALYSIS_HYPERGEOMETRIC_H
#define GRN_ANALYSIS_HYPERGEOMETRIC_H

#include <stddef.h>

/* The chance of `hits` or more marked items among `drawn`, out of `total` of which `marked` are
 * marked. The counts must be possible together. */
double grn_hypergeometric_tail(size_t hits, size_t drawn, size_t marked, size_t total);

#endif
