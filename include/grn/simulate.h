/* Data from a known network, to test a method or plan an experiment. */
#ifndef GRN_SIMULATE_H
#define GRN_SIMULATE_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* Simulates time series with the options of the call "simulate": the network is the option
 * "topology", a module of it, or a random scale-free one, and "model" picks the dynamics. The same
 * options and seed give the same result on any number of threads.
 *   truth      the arcs with the signs and lags that were used; may be NULL
 *   knockouts  for the kinetic model, the steady state without each gene in turn, as the option
 *              "knockouts" takes it; NULL to save the time, which grows with genes squared */
GRN_API grn_status grn_simulate(const grn_options *options, grn_dataset **dataset,
                                grn_network **truth, grn_dataset **knockouts, grn_error **error);

GRN_END_DECLS

#endif
