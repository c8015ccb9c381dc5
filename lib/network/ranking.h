/* The options that ask for a ranking in place of the called network. */
#ifndef GRN_NETWORK_RANKING_H
#define GRN_NETWORK_RANKING_H

#include "core/options.h"

extern const grn_option grn_all_option, grn_top_option;

/* How many pairs to rank: SIZE_MAX for all, or 0 for the called network. */
size_t grn_ranking_length(const grn_options *options);

/* Keeps each ordered pair once, at its strongest lag, and as many pairs as the options ask. */
grn_status grn_network_rank(grn_network *network, const grn_options *options, grn_error **error);

#endif
