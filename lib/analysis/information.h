/* How much a gene tells about another one step later, on average. */
#ifndef GRN_ANALYSIS_INFORMATION_H
#define GRN_ANALYSIS_INFORMATION_H

#include <grn/base.h>

/* In bits. Their sum is the mean entropy. */
typedef struct grn_information {
    double conditional_entropy, mutual_information;
} grn_information;

/* On the levels that the method would see, or else on a split at the median. Takes all ordered
 * pairs of at most 200 evenly spaced genes. */
grn_status grn_mean_information(const grn_dataset *dataset, const grn_options *options,
                                grn_information *means, grn_error **error);

#endif
