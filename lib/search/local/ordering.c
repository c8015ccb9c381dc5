#include "search/local/ordering.h"

#include "core/memory.h"

#include <math.h>

/* Passes over all genes that may gain nothing before the climb ends. Genes still move among places
 * that tie, which reverses the arcs that the data cannot orient and opens new moves. */
enum { PATIENCE = 6 };

grn_status grn_ordering_init(grn_ordering *ordering, const grn_mover *mover, grn_error **error)
{
    const grn_problem *problem = mover->problem;
    const size_t count = problem->gene_count;
    *ordering = (grn_ordering){.random = grn_random_stream(problem->seed, UINT64_MAX)};
    GRN_CHECK(grn_trails_init(&ordering->trails, mover, error));
    GRN_CHECK(grn_dag_init(&ordering->dag, count, problem->max_parents, error));
    GRN_CHECK(GRN_ALLOCATE(ordering->genes, count, error));
    GRN_CHECK(GRN_ALLOCATE(ordering->places, count, error));
    GRN_CHECK(GRN_ALLOCATE(ordering->turns, count, error));
    return GRN_ALLOCATE(ordering->ends, count, error);
}

void grn_ordering_clear(grn_ordering *ordering)
{
    grn_trails_clear(&ordering->trails);
    grn_dag_clear(&ordering->dag);
    grn_free(ordering->genes);
    grn_free(ordering->places);
    grn_free(ordering->turns);
    grn_free(ordering->ends);
}

static grn_status follow(grn_ordering *ordering, size_t gene, grn_trail_end *end, grn_error **error)
{
    return grn_trails_follow(&ordering->trails, gene, ordering->places, end, error);
}

static grn_status load(grn_ordering *ordering, const grn_graph *graph, grn_error **error)
{
    const grn_problem *problem = ordering->trails.mover->problem;
    grn_dag_load(&ordering->dag, graph);
    grn_dag_sort(&ordering->dag, ordering->turns);
    ordering->count = 0;
    for (size_t i = 0; i < problem->gene_count; i++) {
        const size_t gene = ordering->turns[i];
        if (!grn_problem_is_coupled(problem, grn_parent_at(gene, 0)))
            continue;
        ordering->places[gene] = 2 * ordering->count + 1;
        ordering->turns[ordering->count] = ordering->genes[ordering->count] = gene;
        ordering->count++;
    }
    for (size_t i = 0; i < ordering->count; i++)
        GRN_CHECK(follow(ordering, ordering->genes[i], &ordering->ends[ordering->genes[i]], error));
    return GRN_OK;
}

/* The best index found for a gene. It is drawn evenly from the stretches that tie, each of which
 * starts where the gene passes one that it has to do with. */
typedef struct destination {
    size_t index, ties;
    double gain, rounding;
} destination;

static bool wins(destination *best, double gain, grn_random *random)
{
    if (gain > best->gain + best->rounding) {
        best->gain = gain;
        best->ties = 0;
    }
    return gain >= best->gain - best->rounding && grn_random_below(random, ++best->ties) == 0;
}

static bool are_tied_by_requirement(const grn_problem *problem, size_t a, size_t b)
{
    return problem->required.end > 0 && (grn_problem_requires(problem, a, grn_parent_at(b, 0)) ||
                                         grn_problem_requires(problem, b, grn_parent_at(a, 0)));
}

/* Slides the gene to one end of the order. `step` is 1, or SIZE_MAX to go back. */
static grn_status slide(grn_ordering *ordering, size_t gene, size_t step, destination *best,
                        grn_error **error)
{
    const size_t home = ordering->places[gene];
    grn_trail_end own = ordering->ends[gene];
    double others_gain = 0;
    for (size_t index = home / 2 + step; index < ordering->count; index += step) {
        const size_t other = ordering->genes[index];
        if (are_tied_by_requirement(ordering->trails.mover->problem, gene, other))
            break;
        const grn_trail_end *theirs = &ordering->ends[other];
        if (!grn_trail_watches(&own, other) && !grn_trail_watches(theirs, gene))
            continue;
        const uint32_t own_stop = own.stop;
        grn_trail_end passed = *theirs;
        ordering->places[gene] = ordering->places[other] + step;
        if (grn_trail_watches(&own, other))
            GRN_CHECK(follow(ordering, gene, &own, error));
        if (grn_trail_watches(theirs, gene))
            GRN_CHECK(follow(ordering, other, &passed, error));
        if (own.stop == own_stop && passed.stop == theirs->stop)
            continue;
        others_gain += passed.value - theirs->value;
        if (wins(best, others_gain + (own.value - ordering->ends[gene].value), &ordering->random))
            best->index = index;
    }
    ordering->places[gene] = home;
    return GRN_OK;
}

static grn_status move_to(grn_ordering *ordering, size_t gene, size_t index, grn_error **error)
{
    const size_t home = ordering->places[gene] / 2, step = index > home ? 1 : SIZE_MAX;
    ordering->places[gene] = 2 * index + 1;
    for (size_t at = home; at != index; at += step) {
        ordering->genes[at] = ordering->genes[at + step];
        ordering->places[ordering->genes[at]] = 2 * at + 1;
    }
    ordering->genes[index] = gene;
    for (size_t at = home; at != index + step; at += step) {
        const size_t other = ordering->genes[at];
        if (other == gene || grn_trail_watches(&ordering->ends[other], gene))
            GRN_CHECK(follow(ordering, other, &ordering->ends[other], error));
    }
    return GRN_OK;
}

static double total(const grn_ordering *ordering)
{
    double sum = 0;
    for (size_t i = 0; i < ordering->count; i++)
        sum += ordering->ends[ordering->genes[i]].value;
    return sum;
}

static grn_status move_each_gene(grn_ordering *ordering, grn_error **error)
{
    grn_random_shuffle(&ordering->random, ordering->turns, ordering->count);
    for (size_t i = 0; i < ordering->count; i++) {
        const size_t gene = ordering->turns[i];
        destination best = {ordering->places[gene] / 2, .ties = 1,
                            .rounding = 1e-10 * fabs(ordering->ends[gene].value)};
        GRN_CHECK(grn_mover_poll(ordering->trails.mover, error));
        GRN_CHECK(slide(ordering, gene, SIZE_MAX, &best, error));
        GRN_CHECK(slide(ordering, gene, 1, &best, error));
        GRN_CHECK(move_to(ordering, gene, best.index, error));
    }
    return GRN_OK;
}

grn_status grn_reorder(grn_ordering *ordering, grn_graph *graph, grn_error **error)
{
    GRN_CHECK(load(ordering, graph, error));
    double record = total(ordering);
    for (size_t idle = 0; idle < PATIENCE;) {
        GRN_CHECK(move_each_gene(ordering, error));
        const double reached = total(ordering);
        idle = grn_is_better(reached, record) ? 0 : idle + 1;
        record = fmax(record, reached);
    }
    for (size_t i = 0; i < ordering->count; i++) {
        const grn_trail_end *end = &ordering->ends[ordering->genes[i]];
        grn_graph_assign(graph, ordering->genes[i], grn_trails_set(&ordering->trails, end->stop),
                         end->value);
    }
    return GRN_OK;
}
