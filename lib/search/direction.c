#include "search/direction.h"

#include "data/parent.h"

typedef struct mixed_graph {
    const grn_parent_sets *sets;
    const bool *directed;
} mixed_graph;

typedef enum link { NO_LINK, UNDIRECTED, DIRECTED } link;

/* A node is a parent: delayed ones and inputs are nodes of their own, without parents. */
static link link_into(const mixed_graph *graph, grn_parent from, grn_parent to)
{
    const grn_parent_sets *sets = graph->sets;
    const size_t gene = grn_source_of(to);
    if (grn_lag_of(to) > 0 || gene >= sets->gene_count)
        return NO_LINK;
    for (size_t i = sets->starts[gene]; i < sets->starts[gene + 1]; i++)
        if (sets->parents[i] == from)
            return graph->directed[i] ? DIRECTED : UNDIRECTED;
    return NO_LINK;
}

static bool are_adjacent(const mixed_graph *graph, grn_parent a, grn_parent b)
{
    return link_into(graph, a, b) != NO_LINK || link_into(graph, b, a) != NO_LINK;
}

static bool is_line(const mixed_graph *graph, grn_parent a, grn_parent b)
{
    return link_into(graph, a, b) == UNDIRECTED || link_into(graph, b, a) == UNDIRECTED;
}

/* Whether reversing a -> b would make or break a collider, or close a cycle. */
static bool is_protected(const mixed_graph *graph, size_t regulator, size_t target)
{
    const grn_parent_sets *sets = graph->sets;
    const grn_parent a = grn_parent_at(regulator, 0), b = grn_parent_at(target, 0);
    for (size_t i = sets->starts[regulator]; i < sets->starts[regulator + 1]; i++)
        if (graph->directed[i] && !are_adjacent(graph, sets->parents[i], b))
            return true;

    for (size_t i = sets->starts[target]; i < sets->starts[target + 1]; i++) {
        const grn_parent other = sets->parents[i];
        if (other == a || !graph->directed[i])
            continue;
        if (!are_adjacent(graph, other, a) || link_into(graph, a, other) == DIRECTED)
            return true;
        for (size_t j = sets->starts[target]; j < i && is_line(graph, a, other); j++)
            if (graph->directed[j] && is_line(graph, a, sets->parents[j]) &&
                !are_adjacent(graph, other, sets->parents[j]))
                return true;
    }
    return false;
}

void grn_find_reversible_arcs(const grn_parent_sets *sets, const bool *is_fixed, bool *directed)
{
    const mixed_graph graph = {sets, directed};
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t target = 0; target < sets->gene_count; target++)
            for (size_t i = sets->starts[target]; i < sets->starts[target + 1]; i++)
                if (directed[i] && !is_fixed[i] &&
                    !is_protected(&graph, grn_source_of(sets->parents[i]), target)) {
                    directed[i] = false;
                    changed = true;
                }
    }
}
