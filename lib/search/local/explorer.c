#include "search/local/explorer.h"

#include <math.h>

/* Shaken targets should seldom be neighbours, so that the good changes can be kept without the bad.
 */
enum { TARGETS_PER_SHAKEN = 6, MOST_MOVES_PER_SHAKE = 5 };

grn_status grn_explorer_init(grn_explorer *explorer, const grn_mover *mover, grn_error **error)
{
    *explorer = (grn_explorer){.mover = mover};
    GRN_CHECK(grn_climber_init(&explorer->climber, mover, false, false, error));
    GRN_CHECK(grn_climber_init(&explorer->walker, mover, false, true, error));
    GRN_CHECK(grn_archive_init(&explorer->climber.menus.archive, mover->problem, error));
    GRN_CHECK(grn_archive_init(&explorer->walker.menus.archive, mover->problem, error));
    GRN_CHECK(grn_splicer_init(&explorer->splicer, mover->problem, error));
    return grn_graph_init(&explorer->peak, mover->problem, grn_problem_part_size(mover->problem),
                          error);
}

void grn_explorer_clear(grn_explorer *explorer)
{
    grn_climber_clear(&explorer->climber);
    grn_climber_clear(&explorer->walker);
    grn_graph_clear(&explorer->peak);
    grn_splicer_clear(&explorer->splicer);
}

const size_t *grn_graph_targets(const grn_graph *graph, const grn_problem *problem, size_t *count)
{
    *count = problem->is_separable ? 1 : problem->target_count;
    return problem->is_separable ? &graph->first : problem->targets;
}

void grn_explorer_enter(grn_explorer *explorer, grn_graph *graph)
{
    explorer->walker.graph = graph;
    if (explorer->walker.has_dag)
        grn_dag_load(&explorer->walker.dag, graph);
}

grn_status grn_explorer_draw(grn_explorer *explorer, size_t target, grn_move *move,
                             grn_error **error)
{
    const grn_graph *graph = explorer->walker.graph;
    const grn_set set = grn_graph_set(graph, target);
    GRN_CHECK(grn_mover_poll(explorer->mover, error));
    *move = (grn_move){-INFINITY, .target = (uint32_t)target, GRN_NO_PARENT, GRN_NO_PARENT};

    /* Half of the moves take a parent away, or else the many additions would crowd them out. */
    if (set.count > 0 && grn_random_bits(&explorer->random) & 1) {
        move->removed = set.parents[grn_random_below(&explorer->random, set.count)];
        move->reverses = grn_problem_is_coupled(explorer->mover->problem, move->removed) &&
                         grn_random_bits(&explorer->random) & 1;
        return grn_move_weigh(explorer->mover, move, graph, error);
    }
    GRN_CHECK(grn_menus_update(&explorer->walker.menus, graph, target, error));
    const grn_menu *menu = grn_menus_of(&explorer->walker.menus, target);
    if (menu->count == 0)
        return GRN_OK;
    grn_move *listed = &menu->moves[grn_random_below(&explorer->random, menu->count)];
    if (listed->is_estimate)
        GRN_CHECK(grn_move_weigh(explorer->mover, listed, graph, error));
    *move = *listed;
    return GRN_OK;
}

bool grn_explorer_may_make(grn_explorer *explorer, const grn_move *move)
{
    return move->gain > -INFINITY &&
           !(explorer->walker.has_dag && grn_move_closes_cycle(move, &explorer->walker.dag));
}

void grn_explorer_make(grn_explorer *explorer, const grn_move *move)
{
    grn_climber *walker = &explorer->walker;
    grn_move_apply(explorer->mover, move, walker->graph, walker->has_dag ? &walker->dag : nullptr);
}

grn_status grn_explorer_shake(grn_explorer *explorer, grn_error **error)
{
    size_t count = 0;
    const size_t *targets =
        grn_graph_targets(explorer->walker.graph, explorer->mover->problem, &count);
    for (size_t shaken = 0; shaken * TARGETS_PER_SHAKEN < count; shaken++) {
        const size_t target = targets[grn_random_below(&explorer->random, count)];
        for (size_t left = 2 + grn_random_below(&explorer->random, MOST_MOVES_PER_SHAKE - 1);
             left > 0; left--) {
            grn_move move;
            GRN_CHECK(grn_explorer_draw(explorer, target, &move, error));
            if (grn_explorer_may_make(explorer, &move))
                grn_explorer_make(explorer, &move);
        }
    }
    return GRN_OK;
}
