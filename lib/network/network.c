#include "network/network.h"

#include "core/memory.h"
#include "core/order.h"
#include "data/dataset.h"

#include <math.h>
#include <string.h>

static void clear_network(void *self)
{
    grn_network *network = self;
    grn_release(network->genes);
    grn_free(network->arcs);
    grn_notes_clear(&network->notes);
}

grn_status grn_network_create(const grn_names *genes, grn_network **network, grn_error **error)
{
    GRN_CHECK(GRN_OBJECT_NEW(*network, clear_network, error));
    (*network)->genes = grn_retain(genes);
    (*network)->time_step = NAN;
    (*network)->score = NAN;
    (*network)->arcs_by_chance = NAN;
    return GRN_OK;
}

grn_status grn_network_new(const char *const *gene_names, size_t gene_count, grn_network **network,
                           grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE((gene_names != nullptr || gene_count == 0) && gene_count <= GRN_MAX_GENES);
    grn_names *genes = nullptr;
    GRN_CHECK(grn_names_from_genes(gene_names, gene_count, &genes, error));
    const grn_status status = grn_network_create(genes, network, error);
    grn_release(genes);
    return status;
}

grn_status grn_network_for_dataset(const grn_dataset *dataset, grn_network **network,
                                   grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(dataset != nullptr);
    GRN_CHECK(grn_network_create(dataset->genes, network, error));
    (*network)->time_step = dataset->time_step;
    return GRN_OK;
}

void grn_network_free(grn_network *network)
{
    grn_release(network);
}

grn_status grn_network_append(grn_network *network, grn_arc arc, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(network->arcs, network->arc_capacity, network->arc_count + 1, error));
    network->arcs[network->arc_count++] = arc;
    return GRN_OK;
}

grn_status grn_network_add_arc(grn_network *network, size_t regulator, size_t target, int32_t lag,
                               int32_t sign, double weight, int32_t directed, grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(network, "network", error));
    GRN_REQUIRE(regulator < network->genes->count && target < network->genes->count);
    GRN_REQUIRE(lag >= GRN_LAG_NONE && sign >= -1 && sign <= 1 && !isnan(weight));
    const grn_arc arc = {
        .regulator = (uint32_t)regulator,
        .target = (uint32_t)target,
        .lag = lag,
        .sign = (int8_t)sign,
        .directed = directed != 0,
        .weight = weight,
    };
    return grn_network_append(network, arc, error);
}

static int compare_arcs(const void *left, const void *right, void *context)
{
    const grn_arc *a = left, *b = right;
    char **names = context;
    if (a->weight != b->weight)
        return GRN_COMPARE(b->weight, a->weight);
    if (a->regulator != b->regulator)
        return strcmp(names[a->regulator], names[b->regulator]);
    if (a->target != b->target)
        return strcmp(names[a->target], names[b->target]);
    return GRN_COMPARE(a->lag, b->lag);
}

grn_status grn_network_sort_in_job(grn_network *network, grn_job *job, grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(network, "network", error));
    return grn_sort_in_job(network->arcs, network->arc_count, sizeof(grn_arc), compare_arcs,
                           network->genes->texts, job, error);
}

grn_status grn_network_sort(grn_network *network, grn_error **error)
{
    return grn_network_sort_in_job(network, nullptr, error);
}

grn_status grn_network_renumber(grn_network *network, const grn_names *genes, grn_error **error)
{
    uint32_t *numbers = nullptr;
    GRN_CHECK(GRN_ALLOCATE(numbers, network->genes->count, error));
    for (size_t gene = 0; gene < network->genes->count; gene++) {
        const int64_t found = grn_names_find(genes, network->genes->texts[gene]);
        if (found < 0) {
            grn_free(numbers);
            return GRN_FAIL(error, GRN_ERROR_DATA, "the network's gene '%s' is not in the data",
                            network->genes->texts[gene]);
        }
        numbers[gene] = (uint32_t)found;
    }
    for (size_t i = 0; i < network->arc_count; i++) {
        network->arcs[i].regulator = numbers[network->arcs[i].regulator];
        network->arcs[i].target = numbers[network->arcs[i].target];
    }
    grn_free(numbers);
    grn_names *replaced = network->genes;
    network->genes = grn_retain(genes);
    grn_release(replaced);
    return GRN_OK;
}

double grn_network_delay(const grn_network *network, const grn_arc *arc)
{
    return arc->lag == GRN_LAG_NONE ? NAN : arc->lag * network->time_step;
}

size_t grn_network_gene_count(const grn_network *network)
{
    return network != nullptr ? network->genes->count : 0;
}

const char *grn_network_gene_name(const grn_network *network, size_t gene)
{
    return gene < grn_network_gene_count(network) ? network->genes->texts[gene] : nullptr;
}

int64_t grn_network_find_gene(const grn_network *network, const char *name)
{
    return network != nullptr ? grn_names_find(network->genes, name) : -1;
}

size_t grn_network_arc_count(const grn_network *network)
{
    return network != nullptr ? network->arc_count : 0;
}

const grn_notes *grn_network_notes(const grn_network *network)
{
    return network != nullptr ? &network->notes : nullptr;
}

grn_notes *grn_network_edit_notes(grn_network *network)
{
    return network != nullptr ? &network->notes : nullptr;
}

double grn_network_score(const grn_network *network)
{
    return network != nullptr ? network->score : NAN;
}

void grn_network_copy_arcs(const grn_network *network, size_t *regulators, size_t *targets,
                           int32_t *lags, int32_t *signs, double *weights, double *delays,
                           int32_t *directed)
{
    for (size_t i = 0; i < grn_network_arc_count(network); i++) {
        const grn_arc *arc = &network->arcs[i];
        if (regulators != nullptr)
            regulators[i] = arc->regulator;
        if (targets != nullptr)
            targets[i] = arc->target;
        if (lags != nullptr)
            lags[i] = arc->lag;
        if (signs != nullptr)
            signs[i] = (int32_t)arc->sign;
        if (weights != nullptr)
            weights[i] = arc->weight;
        if (delays != nullptr)
            delays[i] = grn_network_delay(network, arc);
        if (directed != nullptr)
            directed[i] = arc->directed;
    }
}
