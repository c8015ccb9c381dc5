#include "analysis/graph.h"
#include "core/memory.h"
#include "core/order.h"
#include "simulate/topologies.h"

typedef struct module {
    grn_adjacency graph;
    bool *members;
    size_t *links_in; /* from each gene to members */
    size_t outside_links;
    double total_degree;
    size_t *candidates;
    double *gains;
} module;

/* What adding the gene does to the modularity of the split into the module and the rest. */
static double modularity_gain(const module *grown, size_t gene)
{
    const double degree = (double)grn_adjacency_degree(&grown->graph, gene);
    const double all_degrees = (double)grn_max(grown->graph.starts[grown->graph.gene_count], 1);
    return (double)grown->links_in[gene] -
           degree * (2 * grown->total_degree + degree) / (2 * all_degrees);
}

/* One of the best tenth of the neighbours, or of all other genes if there is no neighbour. */
static size_t pick_gene(const module *grown, grn_random *random)
{
    size_t count = 0;
    for (size_t gene = 0; gene < grown->graph.gene_count; gene++) {
        if (grown->members[gene] || (grown->outside_links > 0 && grown->links_in[gene] == 0))
            continue;
        grown->gains[count] = modularity_gain(grown, gene);
        grown->candidates[count++] = gene;
    }
    const size_t best_count = grn_max((count + 5) / 10, 1);
    const double least_gain = grn_select_real(grown->gains, count, count - best_count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (modularity_gain(grown, grown->candidates[i]) >= least_gain)
            grown->candidates[kept++] = grown->candidates[i];
    return grown->candidates[grn_random_below(random, kept)];
}

static void add_gene(module *grown, size_t gene)
{
    const grn_adjacency *graph = &grown->graph;
    const size_t degree = grn_adjacency_degree(graph, gene);
    grown->members[gene] = true;
    grown->total_degree += (double)degree;
    grown->outside_links = grown->outside_links + degree - 2 * grown->links_in[gene];
    for (size_t i = graph->starts[gene]; i < graph->starts[gene + 1]; i++)
        grown->links_in[graph->links[i].neighbour]++;
}

grn_status grn_choose_module(const grn_network *network, size_t size, grn_random *random,
                             grn_job *job, bool *chosen, grn_error **error)
{
    const size_t gene_count = network->genes->count;
    grn_status status = GRN_OK;
    module grown = {.members = chosen};
    GRN_TRY(grn_adjacency_init(&grown.graph, network, error));
    GRN_TRY(GRN_ALLOCATE(grown.links_in, gene_count, error));
    GRN_TRY(GRN_ALLOCATE(grown.candidates, gene_count, error));
    GRN_TRY(GRN_ALLOCATE(grown.gains, gene_count, error));
    add_gene(&grown, grn_random_below(random, gene_count));
    for (size_t added = 1; added < size; added++) {
        GRN_TRY(grn_job_advance(job, (double)added / (double)size, error));
        add_gene(&grown, pick_gene(&grown, random));
    }
cleanup:
    grn_adjacency_clear(&grown.graph);
    grn_free(grown.links_in);
    grn_free(grown.candidates);
    grn_free(grown.gains);
    return status;
}
