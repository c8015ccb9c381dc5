#include "analysis/shape.h"

#include "analysis/genes.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"

#include <grn/dataset.h>

#include <string.h>

const grn_option grn_hub_count_option = {
    .name = "hub-count",
    .type = GRN_OPTION_INTEGER,
    .fallback = "3",
    .maximum = GRN_MAX_GENES,
    .help = "most hubs of each sub-network; a hub has two neighbours or more",
};

const grn_option grn_min_subnetwork_option = {
    .name = "min-subnetwork",
    .type = GRN_OPTION_INTEGER,
    .fallback = "3",
    .minimum = 2,
    .maximum = GRN_MAX_GENES,
    .help = "fewest connected genes that count as a sub-network",
};

int grn_shape_compare_genes(const void *left, const void *right, void *shape)
{
    const grn_shape *of = shape;
    const size_t a = *(const size_t *)left, b = *(const size_t *)right;
    const int by_degree =
        GRN_COMPARE(grn_adjacency_degree(&of->graph, b), grn_adjacency_degree(&of->graph, a));
    return by_degree != 0 ? by_degree : strcmp(of->genes->texts[a], of->genes->texts[b]);
}

/* The connected set that a gene is in. */
typedef struct membership {
    size_t size;
    size_t leader; /* its gene of highest degree */
} membership;

typedef struct grouping {
    grn_shape *shape;
    membership *sets; /* by gene */
} grouping;

static int compare_members(const void *left, const void *right, void *context)
{
    const grouping *groups = context;
    const membership *a = &groups->sets[*(const size_t *)left];
    const membership *b = &groups->sets[*(const size_t *)right];
    if (a->size != b->size)
        return GRN_COMPARE(b->size, a->size);
    if (a->leader != b->leader)
        return grn_shape_compare_genes(&a->leader, &b->leader, groups->shape);
    return grn_shape_compare_genes(left, right, groups->shape);
}

/* Lists the genes connected to `start`, breadth first, and returns how many there are. */
static size_t flood(const grouping *groups, size_t start, size_t *found)
{
    const grn_adjacency *graph = &groups->shape->graph;
    membership set = {.size = 1, .leader = start};
    found[0] = start;
    groups->sets[start] = set;
    for (size_t next = 0; next < set.size; next++) {
        const size_t gene = found[next];
        if (grn_shape_compare_genes(&gene, &set.leader, groups->shape) < 0)
            set.leader = gene;
        for (size_t i = graph->starts[gene]; i < graph->starts[gene + 1]; i++) {
            const size_t neighbour = graph->links[i].neighbour;
            if (groups->sets[neighbour].size == 0) {
                groups->sets[neighbour] = set;
                found[set.size++] = neighbour;
            }
        }
    }
    for (size_t i = 0; i < set.size; i++)
        groups->sets[found[i]] = set;
    return set.size;
}

static grn_status find_sets(grn_shape *shape, size_t least_size, grn_error **error)
{
    const size_t gene_count = shape->genes->count;
    grouping groups = {.shape = shape};
    GRN_CHECK(GRN_ALLOCATE(shape->members, gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(shape->starts, gene_count + 2, error));
    GRN_CHECK(GRN_ALLOCATE(groups.sets, gene_count, error));
    for (size_t gene = 0, listed = 0; gene < gene_count; gene++)
        if (groups.sets[gene].size == 0)
            listed += flood(&groups, gene, &shape->members[listed]);
    grn_sort(shape->members, gene_count, sizeof(size_t), compare_members, &groups);
    for (size_t set = 0; shape->starts[set] < gene_count; set++) {
        const size_t size = groups.sets[shape->members[shape->starts[set]]].size;
        shape->starts[set + 1] = shape->starts[set] + size;
        shape->subnetwork_count += size >= least_size;
    }
    grn_free(groups.sets);
    return GRN_OK;
}

grn_status grn_shape_init(grn_shape *shape, const grn_network *network, const grn_options *options,
                          grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *matched = nullptr;
    shape->most_hubs = grn_options_size(options, &grn_hub_count_option);
    GRN_TRY(grn_covered_genes(network, nullptr, options, &shape->genes, error));
    GRN_TRY(grn_network_on_genes(network, shape->genes, "network", &matched, notes, error));
    GRN_TRY(grn_adjacency_init(&shape->graph, matched, error));
    status = find_sets(shape, grn_options_size(options, &grn_min_subnetwork_option), error);
cleanup:
    grn_network_free(matched);
    return status;
}

void grn_shape_clear(grn_shape *shape)
{
    grn_release(shape->genes);
    grn_adjacency_clear(&shape->graph);
    grn_free(shape->members);
    grn_free(shape->starts);
}

size_t grn_shape_hub_count(const grn_shape *shape, size_t subnetwork)
{
    const size_t *members = &shape->members[shape->starts[subnetwork]];
    const size_t most = grn_min(shape->most_hubs, grn_shape_size(shape, subnetwork));
    size_t count = 0;
    while (count < most && grn_adjacency_degree(&shape->graph, members[count]) >= 2)
        count++;
    return count;
}
