#ifndef GRN_SIMULATE_LAGS_H
#define GRN_SIMULATE_LAGS_H

#include "simulate/simulation.h"

/* Gives each arc without a lag one from "min-lag" to "max-lag", and a delay if it would close a
 * cycle at lag 0. `order` receives the genes, each after its regulators at lag 0. */
grn_status grn_simulation_draw_lags(grn_simulation *simulation, size_t *order, grn_error **error);

#endif
