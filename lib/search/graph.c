#include "search/graph.h"

#include "core/memory.h"
#include "search/problem.h"

#include <string.h>

grn_status grn_graph_init(grn_graph *graph, const grn_problem *problem, size_t gene_count,
                          grn_error **error)
{
    *graph = (grn_graph){.end = gene_count, .width = grn_problem_set_room(problem)};
    GRN_CHECK(GRN_ALLOCATE(graph->parents, grn_product(gene_count, graph->width), error));
    GRN_CHECK(GRN_ALLOCATE(graph->counts, gene_count, error));
    return GRN_ALLOCATE(graph->values, gene_count, error);
}

void grn_graph_clear(grn_graph *graph)
{
    grn_free(graph->parents);
    grn_free(graph->counts);
    grn_free(graph->values);
}

void grn_graph_copy(grn_graph *graph, const grn_graph *from)
{
    const size_t size = grn_graph_size(from);
    graph->first = from->first;
    graph->end = from->end;
    memcpy(graph->parents, from->parents, size * from->width * sizeof *from->parents);
    memcpy(graph->counts, from->counts, size * sizeof *from->counts);
    memcpy(graph->values, from->values, size * sizeof *from->values);
}

void grn_graph_assign(grn_graph *graph, size_t gene, grn_set set, double value)
{
    const size_t row = gene - graph->first;
    for (size_t i = 0; i < set.count; i++)
        graph->parents[row * graph->width + i] = set.parents[i];
    graph->counts[row] = set.count;
    graph->values[row] = value;
}

double grn_graph_total(const grn_graph *graph)
{
    double total = 0;
    for (size_t row = 0; row < grn_graph_size(graph); row++)
        total += graph->values[row];
    return total;
}

grn_status grn_graph_make_network(const grn_graph *graph, const grn_problem *problem,
                                  grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    size_t *starts = nullptr;
    grn_parent *parents = nullptr;
    GRN_TRY(GRN_ALLOCATE(starts, graph->end + 1, error));
    for (size_t gene = 0; gene < graph->end; gene++)
        starts[gene + 1] = starts[gene] + graph->counts[gene];
    GRN_TRY(GRN_ALLOCATE(parents, starts[graph->end], error));
    for (size_t gene = 0; gene < graph->end; gene++)
        memcpy(parents + starts[gene], grn_graph_set(graph, gene).parents,
               graph->counts[gene] * sizeof *parents);
    status = grn_problem_make_network(problem, starts, parents, network, error);
cleanup:
    grn_free(starts);
    grn_free(parents);
    return status;
}

bool grn_sets_are_equal(grn_set a, grn_set b)
{
    bool equal = a.count == b.count;
    for (size_t i = 0; equal && i < a.count; i++)
        equal = a.parents[i] == b.parents[i];
    return equal;
}
