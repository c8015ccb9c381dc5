/* What the simulators share. */
#ifndef GRN_SIMULATE_SIMULATION_H
#define GRN_SIMULATE_SIMULATION_H

#include "core/options.h"
#include "core/random.h"
#include "data/dataset.h"
#include "network/network.h"

extern const grn_component grn_simulate_call;

/* Each part draws from its own stream, so that changing one option leaves the other parts alone:
 * more noise or more series gives the same network with the same parameters. */
typedef enum grn_draw {
    GRN_DRAW_TOPOLOGY,
    GRN_DRAW_SIGNS,
    GRN_DRAW_LAGS,
    GRN_DRAW_PARAMETERS,
    GRN_DRAW_SERIES,
    GRN_DRAW_KNOCKOUTS,
} grn_draw;

typedef struct grn_simulation {
    const grn_options *options;
    uint64_t seed;
    size_t series_count, time_points;

    /* Gene g is the target of the arcs from first_arc[g] to first_arc[g + 1]. */
    grn_network *network;
    size_t *first_arc;

    grn_dataset *dataset;
    grn_dataset *knockouts; /* NULL unless wanted */
} grn_simulation;

static inline grn_random grn_simulation_stream(const grn_simulation *simulation, grn_draw draw,
                                               uint64_t item)
{
    return grn_random_stream(grn_random_stream(simulation->seed, draw).state, item);
}

/* Gives each of the gene's unsigned arcs a sign at random. */
void grn_simulation_draw_signs(grn_simulation *simulation, size_t gene);

/* Sets the network and first_arc. A random network has no cycle if `acyclic` is set. */
grn_status grn_simulation_wire(grn_simulation *simulation, bool acyclic, grn_error **error);
extern const grn_option grn_topology_option, grn_gene_count_option, grn_arc_count_option,
    grn_unconnected_option;

/* Each model settles the arcs' signs and lags, and fills the datasets. */

grn_status grn_simulate_kinetics(grn_simulation *simulation, grn_error **error);
extern const grn_option grn_sampling_interval_option, grn_perturbed_share_option,
    grn_perturb_from_option, grn_perturb_until_option, grn_intrinsic_noise_option,
    grn_array_noise_option, grn_added_noise_option;

grn_status grn_simulate_binary(grn_simulation *simulation, grn_error **error);
grn_status grn_simulate_dirichlet(grn_simulation *simulation, grn_error **error);
extern const grn_option grn_flip_chance_option, grn_table_levels_option, grn_table_ess_option;

#endif
