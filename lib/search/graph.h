/* A solution in progress: the parents and the value of each of a run of genes. A value is the local
 * score plus the priors of the parents. */
#ifndef GRN_SEARCH_GRAPH_H
#define GRN_SEARCH_GRAPH_H

#include "core/error.h"

#include <grn/scorer.h>

/* A view of ascending parents. */
typedef struct grn_set {
    const grn_parent *parents;
    size_t count;
} grn_set;

/* Holds one target, if the problem is separable, or else all genes. */
typedef struct grn_graph {
    size_t first, end; /* the genes held */
    size_t width;      /* the room for each one's parents */
    grn_parent *parents;
    size_t *counts;
    double *values;
} grn_graph;

/* For the genes below gene_count, without parents. Clear it even on failure. */
grn_status grn_graph_init(grn_graph *graph, const grn_problem *problem, size_t gene_count,
                          grn_error **error);
void grn_graph_clear(grn_graph *graph);

/* Between graphs of one size. */
void grn_graph_copy(grn_graph *graph, const grn_graph *from);
void grn_graph_assign(grn_graph *graph, size_t gene, grn_set set, double value);
double grn_graph_total(const grn_graph *graph);

/* For a graph of all genes. */
grn_status grn_graph_make_network(const grn_graph *graph, const grn_problem *problem,
                                  grn_network **network, grn_error **error);

bool grn_sets_are_equal(grn_set a, grn_set b);

static inline size_t grn_graph_size(const grn_graph *graph)
{
    return graph->end - graph->first;
}

static inline grn_set grn_graph_set(const grn_graph *graph, size_t gene)
{
    const size_t row = gene - graph->first;
    return (grn_set){graph->parents + row * graph->width, graph->counts[row]};
}

static inline double grn_graph_value(const grn_graph *graph, size_t gene)
{
    return graph->values[gene - graph->first];
}

#endif
