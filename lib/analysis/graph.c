#include "analysis/graph.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"

static int compare_links(const void *left, const void *right, void *)
{
    const grn_link *a = left, *b = right;
    return a->gene != b->gene ? GRN_COMPARE(a->gene, b->gene)
                              : GRN_COMPARE(a->neighbour, b->neighbour);
}

grn_status grn_adjacency_init(grn_adjacency *graph, const grn_network *network, grn_error **error)
{
    graph->gene_count = network->genes->count;
    GRN_CHECK(GRN_ALLOCATE(graph->starts, graph->gene_count + 1, error));
    GRN_CHECK(GRN_ALLOCATE(graph->links, grn_product(2, network->arc_count), error));
    grn_link *links = graph->links;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < network->arc_count; i++) {
        const grn_arc *arc = &network->arcs[i];
        if (arc->regulator != arc->target) {
            links[count++] = (grn_link){arc->regulator, arc->target, GRN_LINK_OUT};
            links[count++] = (grn_link){arc->target, arc->regulator, GRN_LINK_IN};
        }
    }
    grn_sort(links, count, sizeof *links, compare_links, nullptr);
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && compare_links(&links[kept - 1], &links[i], nullptr) == 0) {
            links[kept - 1].ways |= links[i].ways;
        } else {
            graph->starts[links[i].gene + 1]++;
            links[kept++] = links[i];
        }
    }
    for (size_t gene = 0; gene < graph->gene_count; gene++)
        graph->starts[gene + 1] += graph->starts[gene];
    return GRN_OK;
}

void grn_adjacency_clear(grn_adjacency *graph)
{
    grn_free(graph->starts);
    grn_free(graph->links);
}
