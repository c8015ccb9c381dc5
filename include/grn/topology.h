/* The shape of a network. A gene's degree counts its distinct neighbours, so lags, repeats and self
 * arcs play no part. A sub-network is a set of genes connected by arcs in either direction; they
 * are numbered from 1, largest first. Its hubs are its genes of highest degree. */
#ifndef GRN_TOPOLOGY_H
#define GRN_TOPOLOGY_H

#include <grn/report.h>

GRN_BEGIN_DECLS

/* Takes the options of the call "topology", of which "report" picks the table:
 *   summary       genes arcs isolated_genes subnetworks largest_subnetwork mean_degree max_degree
 *                 power_law_exponent power_law_r_squared
 *   genes         gene degree in_degree out_degree subnetwork hub; highest degree first, with
 *                 subnetwork 0 for genes outside any
 *   degrees       degree genes fitted: the distribution, and the power law a * degree^exponent that
 *                 least squares fits to it on log scales; NaN with fewer than two degrees above 0
 *   subnetworks   subnetwork genes arcs top_hub */
GRN_API grn_status grn_network_topology(const grn_network *network, const grn_options *options,
                                        grn_report **report, grn_error **error);

GRN_END_DECLS

#endif
