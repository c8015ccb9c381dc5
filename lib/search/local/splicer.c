#include "search/local/splicer.h"

#include "core/memory.h"

grn_status grn_splicer_init(grn_splicer *splicer, const grn_problem *problem, grn_error **error)
{
    *splicer = (grn_splicer){.problem = problem};
    if (problem->is_separable)
        return GRN_OK;
    GRN_CHECK(grn_dag_init(&splicer->dag, problem->gene_count, problem->max_parents, error));
    GRN_CHECK(GRN_ALLOCATE(splicer->leaders, problem->gene_count, error));
    return GRN_ALLOCATE(splicer->next, problem->gene_count, error);
}

void grn_splicer_clear(grn_splicer *splicer)
{
    grn_dag_clear(&splicer->dag);
    grn_free(splicer->leaders);
    grn_free(splicer->next);
}

static size_t leader_of(const grn_splicer *splicer, size_t gene)
{
    size_t *leaders = splicer->leaders;
    while (leaders[gene] != gene)
        gene = leaders[gene] = leaders[leaders[gene]];
    return gene;
}

static void join(const grn_splicer *splicer, size_t a, size_t b)
{
    a = leader_of(splicer, a);
    b = leader_of(splicer, b);
    if (a == b)
        return;
    const size_t after_a = splicer->next[a];
    splicer->leaders[a] = b;
    splicer->next[a] = splicer->next[b];
    splicer->next[b] = after_a;
}

static void join_differences(const grn_splicer *splicer, const grn_graph *graph,
                             const grn_graph *other)
{
    for (size_t gene = 0; gene < graph->end; gene++) {
        const grn_set set = grn_graph_set(graph, gene), rival = grn_graph_set(other, gene);
        for (size_t i = 0; i < set.count; i++) {
            const size_t source = grn_source_of(set.parents[i]);
            if (grn_problem_is_coupled(splicer->problem, set.parents[i]) &&
                !grn_set_contains(rival.parents, rival.count, set.parents[i]) &&
                !grn_sets_are_equal(grn_graph_set(graph, source), grn_graph_set(other, source)))
                join(splicer, gene, source);
        }
    }
}

/* Gives the group's genes their lag-0 arcs from a graph. Returns whether that closed a cycle. */
static bool rewire(grn_splicer *splicer, size_t leader, const grn_graph *graph)
{
    grn_dag *dag = &splicer->dag;
    size_t gene = leader;
    do
        grn_dag_remove_into(dag, gene);
    while ((gene = splicer->next[gene]) != leader);

    bool has_cycle = false;
    do {
        const grn_set set = grn_graph_set(graph, gene);
        for (size_t i = 0; i < set.count; i++)
            if (grn_problem_is_coupled(splicer->problem, set.parents[i])) {
                const size_t source = grn_source_of(set.parents[i]);
                has_cycle = has_cycle || grn_dag_has_path(dag, gene, source, false);
                grn_dag_add(dag, source, gene);
            }
    } while ((gene = splicer->next[gene]) != leader);
    return has_cycle;
}

static void splice_group(grn_splicer *splicer, size_t leader, grn_graph *best,
                         const grn_graph *other)
{
    double ours = 0, theirs = 0;
    size_t gene = leader;
    do {
        ours += grn_graph_value(best, gene);
        theirs += grn_graph_value(other, gene);
    } while ((gene = splicer->next[gene]) != leader);
    if (!grn_is_better(theirs, ours))
        return;
    if (rewire(splicer, leader, other)) {
        rewire(splicer, leader, best);
        return;
    }
    do
        grn_graph_assign(best, gene, grn_graph_set(other, gene), grn_graph_value(other, gene));
    while ((gene = splicer->next[gene]) != leader);
}

void grn_splice(grn_splicer *splicer, grn_graph *best, const grn_graph *other)
{
    if (!splicer->problem->is_separable) {
        for (size_t gene = 0; gene < best->end; gene++)
            splicer->leaders[gene] = splicer->next[gene] = gene;
        join_differences(splicer, best, other);
        join_differences(splicer, other, best);
        grn_dag_load(&splicer->dag, best);
        for (size_t gene = 0; gene < best->end; gene++)
            if (splicer->leaders[gene] == gene)
                splice_group(splicer, gene, best, other);
    }
    /* Cycles may have kept out groups that fit only together. */
    if (grn_is_better(grn_graph_total(other), grn_graph_total(best)))
        grn_graph_copy(best, other);
}
