/* A simulation's genes and arcs. */
#include "analysis/genes.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"
#include "simulate/simulation.h"
#include "simulate/topologies.h"

enum { DEFAULT_GENES = 10, DEFAULT_ARCS_PER_GENE = 2 };

const grn_option grn_topology_option = {
    .name = "topology",
    .type = GRN_OPTION_NETWORK,
    .help = "the arcs to simulate, with any signs and lags; by default, random scale-free ones",
};

const grn_option grn_gene_count_option = {
    .name = "gene-count",
    .type = GRN_OPTION_INTEGER,
    .minimum = 2,
    .maximum = GRN_MAX_GENES,
    .help = "genes of the random network (default 10), or of a module to take from the topology",
};

const grn_option grn_arc_count_option = {
    .name = "arc-count",
    .type = GRN_OPTION_INTEGER,
    .maximum = 1e7,
    .help = "arcs of the random network (default 2 per gene)",
};

const grn_option grn_unconnected_option = {
    .name = "unconnected",
    .type = GRN_OPTION_INTEGER,
    .fallback = "0",
    .maximum = GRN_MAX_GENES,
    .help = "further genes that have no arc",
};

/* Adds genes named by a letter and a number, skipping names that are taken. */
static grn_status add_genes(grn_names *genes, char letter, size_t count, grn_error **error)
{
    const size_t total = genes->count + count;
    for (size_t number = 1; genes->count < total; number++) {
        char name[32];
        grn_text_print(name, sizeof name, "%c%zu", letter, number);
        GRN_CHECK(grn_names_intern(genes, name, nullptr, error));
    }
    return GRN_OK;
}

static grn_status wire_at_random(grn_simulation *simulation, grn_names *genes, bool acyclic,
                                 grn_job *job, grn_error **error)
{
    const grn_options *options = simulation->options;
    const size_t gene_count =
        (size_t)grn_options_number(options, grn_gene_count_option.name, DEFAULT_GENES);
    const size_t most_arcs = gene_count * (gene_count - 1) / 2;
    const size_t usual_arcs = grn_min(DEFAULT_ARCS_PER_GENE * gene_count, most_arcs);
    const size_t arc_count =
        (size_t)grn_options_number(options, grn_arc_count_option.name, (double)usual_arcs);
    if (arc_count > most_arcs)
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "arc-count is %zu, but %zu genes take at most %zu random arcs", arc_count,
                        gene_count, most_arcs);
    GRN_CHECK(add_genes(genes, 'G', gene_count, error));
    GRN_CHECK(grn_network_create(genes, &simulation->network, error));
    grn_random random = grn_simulation_stream(simulation, GRN_DRAW_TOPOLOGY, 0);
    return grn_grow_scale_free(simulation->network, gene_count, arc_count, acyclic, &random, job,
                               error);
}

/* A copy with the genes in the order of their names, so that the file's order changes nothing. */
static grn_status sort_genes(const grn_network *network, grn_network **sorted, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *genes = nullptr;
    size_t *order = nullptr;
    GRN_TRY(grn_names_new(&genes, error));
    GRN_TRY(grn_names_order(network->genes, nullptr, &order, error));
    for (size_t i = 0; i < network->genes->count; i++)
        GRN_TRY(grn_names_intern(genes, network->genes->texts[order[i]], nullptr, error));
    status = grn_network_on_genes(network, genes, "topology", sorted, nullptr, error);
cleanup:
    grn_free(order);
    grn_release(genes);
    return status;
}

static grn_status wire_as_given(grn_simulation *simulation, const grn_network *topology,
                                grn_names *genes, grn_job *job, grn_error **error)
{
    const size_t available = topology->genes->count;
    const size_t size = (size_t)grn_options_number(simulation->options, grn_gene_count_option.name,
                                                   (double)available);
    if (grn_options_is_set(simulation->options, grn_arc_count_option.name))
        return GRN_FAIL(error, GRN_ERROR_OPTION, "arc-count cannot be combined with a topology");
    if (size > available)
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "gene-count is %zu, but the topology has %zu genes; unconnected adds more",
                        size, available);
    grn_status status = GRN_OK;
    grn_network *sorted = nullptr;
    bool *chosen = nullptr;
    GRN_TRY(sort_genes(topology, &sorted, error));
    GRN_TRY(GRN_ALLOCATE(chosen, available, error));
    grn_random random = grn_simulation_stream(simulation, GRN_DRAW_TOPOLOGY, 0);
    if (size < available)
        GRN_TRY(grn_choose_module(sorted, size, &random, job, chosen, error));
    for (size_t gene = 0; gene < available; gene++)
        if (chosen[gene] || size == available)
            GRN_TRY(grn_names_intern(genes, sorted->genes->texts[gene], nullptr, error));
    status = grn_network_on_genes(sorted, genes, "topology", &simulation->network, nullptr, error);
cleanup:
    grn_free(chosen);
    grn_network_free(sorted);
    return status;
}

static int compare_by_target(const void *left, const void *right, void *)
{
    const grn_arc *a = left, *b = right;
    if (a->target != b->target)
        return GRN_COMPARE(a->target, b->target);
    if (a->regulator != b->regulator)
        return GRN_COMPARE(a->regulator, b->regulator);
    return a->lag != b->lag ? GRN_COMPARE(a->lag, b->lag) : GRN_COMPARE(a->sign, b->sign);
}

/* A pair that is listed more than once keeps its shortest lag. */
static grn_status group_by_target(grn_simulation *simulation, grn_error **error)
{
    grn_network *network = simulation->network;
    GRN_CHECK(GRN_ALLOCATE(simulation->first_arc, network->genes->count + 1, error));
    grn_sort(network->arcs, network->arc_count, sizeof(grn_arc), compare_by_target, nullptr);
    size_t kept = 0;
    for (size_t i = 0; i < network->arc_count; i++) {
        grn_arc arc = network->arcs[i];
        if (kept > 0 && network->arcs[kept - 1].target == arc.target &&
            network->arcs[kept - 1].regulator == arc.regulator)
            continue;
        arc.weight = 1;
        arc.directed = true;
        network->arcs[kept++] = arc;
        simulation->first_arc[arc.target + 1]++;
    }
    network->arc_count = kept;
    for (size_t gene = 0; gene < network->genes->count; gene++)
        simulation->first_arc[gene + 1] += simulation->first_arc[gene];
    return GRN_OK;
}

grn_status grn_simulation_wire(grn_simulation *simulation, bool acyclic, grn_error **error)
{
    const grn_options *options = simulation->options;
    const grn_network *topology = grn_options_object(options, &grn_topology_option);
    grn_status status = GRN_OK;
    grn_names *genes = nullptr;
    grn_job job;
    grn_job_init(&job, options, "wiring");
    GRN_TRY(grn_names_new(&genes, error));
    GRN_TRY(topology != nullptr ? wire_as_given(simulation, topology, genes, &job, error)
                                : wire_at_random(simulation, genes, acyclic, &job, error));
    GRN_TRY(add_genes(genes, 'U', grn_options_size(options, &grn_unconnected_option), error));
    status = group_by_target(simulation, error);
cleanup:
    grn_release(genes);
    return status;
}

void grn_simulation_draw_signs(grn_simulation *simulation, size_t gene)
{
    grn_random random = grn_simulation_stream(simulation, GRN_DRAW_SIGNS, gene);
    for (size_t i = simulation->first_arc[gene]; i < simulation->first_arc[gene + 1]; i++)
        if (simulation->network->arcs[i].sign == 0)
            simulation->network->arcs[i].sign = grn_random_below(&random, 2) ? 1 : -1;
}
