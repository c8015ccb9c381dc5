/* Running a simulation in a test. */
#ifndef GRN_TESTS_SIMULATE_SIMULATIONS_H
#define GRN_TESTS_SIMULATE_SIMULATIONS_H

#include "analysis/networks.h"
#include "data/dataset.h"
#include "network/network.h"

typedef struct simulated {
    grn_dataset *data;
    grn_network *truth;
} simulated;

/* Frees the topology, which may be NULL. */
static inline grn_options *simulation_options(grn_network *topology, const char *settings)
{
    grn_options *options = make_options(settings);
    if (topology != nullptr)
        assert_ok(grn_options_set_network(options, "topology", topology, &error));
    grn_network_free(topology);
    return options;
}

static inline simulated simulate(grn_network *topology, const char *settings)
{
    grn_options *options = simulation_options(topology, settings);
    simulated result = {};
    assert_ok(grn_simulate(options, &result.data, &result.truth, nullptr, &error));
    grn_options_free(options);
    return result;
}

static inline void assert_refused(grn_network *topology, const char *settings, grn_status status,
                                  const char *words)
{
    grn_options *options = simulation_options(topology, settings);
    simulated result = {};
    assert_fails(grn_simulate(options, &result.data, &result.truth, nullptr, &error), status,
                 words);
    assert_true(result.data == nullptr && result.truth == nullptr);
    grn_options_free(options);
}

static inline void free_simulated(simulated result)
{
    grn_dataset_free(result.data);
    grn_network_free(result.truth);
}

/* Frees both. */
static inline bool same_values(simulated a, simulated b)
{
    const size_t size = a.data->gene_count * a.data->sample_count * sizeof(double);
    const bool same = memcmp(a.data->values, b.data->values, size) == 0;
    free_simulated(a);
    free_simulated(b);
    return same;
}

/* Gives the arcs the signs in a text such as "+-0". */
static inline grn_network *with_signs(grn_network *network, const char *signs)
{
    for (size_t i = 0; i < network->arc_count; i++)
        network->arcs[i].sign = (int8_t)((signs[i] == '+') - (signs[i] == '-'));
    return network;
}

#endif
