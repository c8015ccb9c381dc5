/* A network's sub-networks and hubs. */
#ifndef GRN_ANALYSIS_SHAPE_H
#define GRN_ANALYSIS_SHAPE_H

#include "analysis/graph.h"
#include "core/options.h"

extern const grn_option grn_hub_count_option, grn_min_subnetwork_option;

typedef struct grn_shape {
    grn_names *genes;
    grn_adjacency graph;

    /* Connected sets of genes, largest first: set s has the members from starts[s] to
     * starts[s + 1], by falling degree. The first ones are large enough to be sub-networks. */
    size_t *members, *starts;
    size_t subnetwork_count;
    size_t most_hubs;
} grn_shape;

/* Fills a zeroed shape, which needs clearing even on failure. */
grn_status grn_shape_init(grn_shape *shape, const grn_network *network, const grn_options *options,
                          grn_notes *notes, grn_error **error);
void grn_shape_clear(grn_shape *shape);

/* A sub-network's hubs are its first members. */
size_t grn_shape_hub_count(const grn_shape *shape, size_t subnetwork);

static inline size_t grn_shape_size(const grn_shape *shape, size_t set)
{
    return shape->starts[set + 1] - shape->starts[set];
}

/* Orders two genes by falling degree, then by name; for grn_sort, with the shape as context. */
int grn_shape_compare_genes(const void *left, const void *right, void *shape);

#endif
