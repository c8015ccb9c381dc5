#include "search/dag.h"

#include "core/memory.h"

#include <string.h>

grn_status grn_dag_init(grn_dag *dag, size_t gene_count, size_t max_parents, grn_error **error)
{
    *dag = (grn_dag){.gene_count = gene_count, .arc_room = gene_count * max_parents + 1};
    GRN_CHECK(GRN_ALLOCATE(dag->genes, gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(dag->arcs, dag->arc_room, error));
    GRN_CHECK(GRN_ALLOCATE(dag->reached[GRN_TAIL], gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(dag->reached[GRN_HEAD], gene_count, error));
    return GRN_ALLOCATE(dag->path, gene_count, error);
}

void grn_dag_clear(grn_dag *dag)
{
    grn_free(dag->genes);
    grn_free(dag->arcs);
    grn_free(dag->reached[GRN_TAIL]);
    grn_free(dag->reached[GRN_HEAD]);
    grn_free(dag->path);
}

void grn_dag_remove_all(grn_dag *dag)
{
    memset(dag->genes, 0, dag->gene_count * sizeof *dag->genes);
    dag->last_arc = dag->free_arc = 0;
}

void grn_dag_add(grn_dag *dag, size_t from, size_t to)
{
    const uint32_t number = dag->free_arc != 0 ? dag->free_arc : ++dag->last_arc;
    grn_dag_arc *arc = &dag->arcs[number];
    if (dag->free_arc != 0)
        dag->free_arc = arc->next[GRN_TAIL];
    *arc = (grn_dag_arc){.genes = {(uint32_t)from, (uint32_t)to}};
    for (size_t end = GRN_TAIL; end <= GRN_HEAD; end++) {
        arc->next[end] = dag->genes[arc->genes[end]].first[end];
        dag->genes[arc->genes[end]].first[end] = number;
    }
}

uint32_t grn_dag_remove(grn_dag *dag, size_t from, size_t to)
{
    const size_t genes[2] = {from, to};
    uint32_t number = 0;
    for (size_t end = GRN_TAIL; end <= GRN_HEAD; end++) {
        uint32_t *link = &dag->genes[genes[end]].first[end];
        while (dag->arcs[*link].genes[!end] != genes[!end])
            link = &dag->arcs[*link].next[end];
        number = *link;
        *link = dag->arcs[number].next[end];
    }
    dag->arcs[number].next[GRN_TAIL] = dag->free_arc;
    dag->free_arc = number;
    return number;
}

void grn_dag_remove_into(grn_dag *dag, size_t gene)
{
    for (uint32_t arc = 0; (arc = dag->genes[gene].first[GRN_HEAD]) != 0;)
        grn_dag_remove(dag, dag->arcs[arc].genes[GRN_TAIL], gene);
}

void grn_dag_sort(grn_dag *dag, size_t *order)
{
    size_t count = 0;
    for (size_t gene = 0; gene < dag->gene_count; gene++)
        if (dag->genes[gene].first[GRN_HEAD] == 0)
            order[count++] = gene;
    for (size_t i = 0; i < count; i++)
        for (uint32_t arc = 0; (arc = dag->genes[order[i]].first[GRN_TAIL]) != 0;) {
            const size_t target = dag->arcs[arc].genes[GRN_HEAD];
            grn_dag_remove(dag, order[i], target);
            if (dag->genes[target].first[GRN_HEAD] == 0)
                order[count++] = target;
        }
}

/* Follows the search's trail from both ends of the arc where its two sides met. */
static void record_path(grn_dag *dag, uint32_t meeting)
{
    dag->path_length = 0;
    dag->path[dag->path_length++] = meeting;
    for (size_t end = GRN_TAIL; end <= GRN_HEAD; end++)
        for (uint32_t arc = meeting; (arc = dag->genes[dag->arcs[arc].genes[end]].via) != 0;)
            dag->path[dag->path_length++] = arc;
}

/* Searches breadth first from both genes, always on the side that has seen less, and so stops after
 * about the smaller of the one's descendants and the other's ancestors. */
bool grn_dag_has_path(grn_dag *dag, size_t from, size_t to, bool indirect)
{
    const size_t origins[2] = {from, to};
    size_t done[2] = {0, 0}, seen[2] = {1, 1};
    dag->mark += 2;
    for (size_t side = GRN_TAIL; side <= GRN_HEAD; side++) {
        dag->reached[side][0] = (uint32_t)origins[side];
        dag->genes[origins[side]].mark = dag->mark + side;
        dag->genes[origins[side]].via = 0;
    }
    while (done[GRN_TAIL] < seen[GRN_TAIL] && done[GRN_HEAD] < seen[GRN_HEAD]) {
        const size_t side = seen[GRN_HEAD] <= seen[GRN_TAIL] ? GRN_HEAD : GRN_TAIL;
        const size_t gene = dag->reached[side][done[side]++];
        for (uint32_t arc = dag->genes[gene].first[side]; arc != 0;
             arc = dag->arcs[arc].next[side]) {
            const uint32_t other = dag->arcs[arc].genes[!side];
            grn_dag_gene *neighbour = &dag->genes[other];
            if (neighbour->mark < dag->mark) {
                neighbour->mark = dag->mark + side;
                neighbour->via = arc;
                dag->reached[side][seen[side]++] = other;
            } else if (neighbour->mark != dag->mark + side &&
                       !(indirect && gene == origins[side] && other == origins[!side])) {
                record_path(dag, arc);
                return true;
            }
        }
    }
    return false;
}
