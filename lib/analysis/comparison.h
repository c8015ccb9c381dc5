/* A network's calls, each marked right or wrong against a gold standard. */
#ifndef GRN_ANALYSIS_COMPARISON_H
#define GRN_ANALYSIS_COMPARISON_H

#include "core/options.h"
#include "network/network.h"

/* One distinct pair of genes, or pair and lag, that a network lists. */
typedef struct grn_claim {
    uint64_t key;
    size_t position; /* of its first arc */
    double weight;   /* of its strongest arc */
    bool correct;
} grn_claim;

typedef struct grn_comparison {
    grn_claim *claims; /* in no particular order; the caller frees them */
    size_t claim_count;
    double positives, negatives; /* among all that could have been claimed */
} grn_comparison;

grn_status grn_compare_networks(const grn_network *network, const grn_network *gold,
                                const grn_options *options, grn_comparison *comparison,
                                grn_notes *notes, grn_error **error);

#endif
