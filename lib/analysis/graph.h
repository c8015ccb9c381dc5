/* A network as a simple graph: without directions, lags, repeats or self arcs. */
#ifndef GRN_ANALYSIS_GRAPH_H
#define GRN_ANALYSIS_GRAPH_H

#include "network/network.h"

enum { GRN_LINK_OUT = 1, GRN_LINK_IN = 2 };

typedef struct grn_link {
    uint32_t gene, neighbour;
    unsigned ways; /* which arcs there are, seen from `gene` */
} grn_link;

/* Gene g has the links from starts[g] to starts[g + 1], by ascending neighbour. */
typedef struct grn_adjacency {
    size_t gene_count;
    size_t *starts;
    grn_link *links;
} grn_adjacency;

/* Fills a zeroed graph, which needs clearing even on failure. */
grn_status grn_adjacency_init(grn_adjacency *graph, const grn_network *network, grn_error **error);
void grn_adjacency_clear(grn_adjacency *graph);

static inline size_t grn_adjacency_degree(const grn_adjacency *graph, size_t gene)
{
    return graph->starts[gene + 1] - graph->starts[gene];
}

#endif
