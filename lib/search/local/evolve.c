/* An evolutionary search. Each round is a generation, and the best graph so far is its elite. */
#include "search/local/frame.h"
#include "search/searches.h"

static const grn_option POPULATION = {
    .name = "population",
    .type = GRN_OPTION_INTEGER,
    .fallback = "12",
    .minimum = 1,
    .maximum = 10000,
    .help = "networks in each generation, besides the best so far",
};

static const grn_option GENERATIONS = {
    .name = "generations",
    .type = GRN_OPTION_INTEGER,
    .fallback = "6",
    .minimum = 1,
    .maximum = 100000,
    .help = "how many generations to breed",
};

static const grn_graph *draw_individual(grn_explorer *explorer, const grn_round *round)
{
    const size_t size = round->strategy->round_size;
    const size_t index = grn_random_below(&explorer->random, size + 1);
    return index < size ? &round->previous[index] : round->best;
}

static const grn_graph *hold_tournament(grn_explorer *explorer, const grn_round *round)
{
    const grn_graph *first = draw_individual(explorer, round);
    const grn_graph *second = draw_individual(explorer, round);
    return grn_graph_total(second) > grn_graph_total(first) ? second : first;
}

/* Of the arcs of a cycle, which is the dag's path and one more, deletes the one that costs least.
 * Required arcs form no cycle, so there is one. */
static grn_status break_cycle(grn_explorer *explorer, size_t closing, grn_error **error)
{
    const grn_dag *dag = &explorer->walker.dag;
    const grn_graph *graph = explorer->walker.graph;
    grn_move weakest = {.removed = GRN_NO_PARENT};
    for (size_t i = 0; i <= dag->path_length; i++) {
        const uint32_t *genes = dag->arcs[i < dag->path_length ? dag->path[i] : closing].genes;
        grn_move move = {.target = genes[GRN_HEAD],
                         .removed = grn_parent_at(genes[GRN_TAIL], 0),
                         .added = GRN_NO_PARENT};
        if (grn_problem_requires(explorer->mover->problem, move.target, move.removed))
            continue;
        GRN_CHECK(grn_move_settle(explorer->mover, &move, grn_graph_set(graph, move.target),
                                  grn_graph_value(graph, move.target), error));
        if (weakest.removed == GRN_NO_PARENT || grn_move_precedes(&move, &weakest))
            weakest = move;
    }
    grn_explorer_make(explorer, &weakest);
    return GRN_OK;
}

static grn_status repair(grn_explorer *explorer, const grn_graph *graph, grn_error **error)
{
    grn_dag *dag = &explorer->walker.dag;
    for (size_t arc = 1; arc <= dag->last_arc; arc++) {
        const size_t from = dag->arcs[arc].genes[GRN_TAIL], to = dag->arcs[arc].genes[GRN_HEAD];
        for (grn_set set = grn_graph_set(graph, to);
             grn_set_contains(set.parents, set.count, grn_parent_at(from, 0)) &&
             grn_dag_has_path(dag, to, from, false);
             set = grn_graph_set(graph, to))
            GRN_CHECK(break_cycle(explorer, arc, error));
    }
    return GRN_OK;
}

/* A child takes each gene's whole set from one parent or the other, and is then mutated. */
static grn_status breed(grn_explorer *explorer, const grn_round *round, grn_graph *child,
                        grn_error **error)
{
    if (round->previous != nullptr) {
        const grn_graph *mother = hold_tournament(explorer, round);
        const grn_graph *father = hold_tournament(explorer, round);
        size_t count = 0;
        const size_t *targets = grn_graph_targets(child, explorer->mover->problem, &count);
        for (size_t i = 0; i < count; i++) {
            const size_t gene = targets[i];
            const grn_graph *from = grn_random_bits(&explorer->random) & 1 ? mother : father;
            grn_graph_assign(child, gene, grn_graph_set(from, gene), grn_graph_value(from, gene));
        }
        grn_explorer_enter(explorer, child);
        GRN_CHECK(repair(explorer, child, error));
    }
    return grn_explorer_shake(explorer, error);
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    const size_t population = grn_options_size(options, &POPULATION);
    const grn_strategy strategy = {
        breed, .trial_count = population * grn_options_size(options, &GENERATIONS),
        .round_size = population};
    return grn_local_search_new(&strategy, handle, error);
}

const grn_component grn_evolve_search = {
    .kind = "search",
    .name = "evolve",
    .help = "a population of networks that exchange whole sets of parents, mutate and climb",
    .options = GRN_OPTIONS(&POPULATION, &GENERATIONS),
    .create = create,
};
