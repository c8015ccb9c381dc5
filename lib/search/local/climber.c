#include "search/local/climber.h"

#include "core/memory.h"

#include <math.h>

grn_status grn_climber_init(grn_climber *climber, const grn_mover *movers, bool is_parallel,
                            bool downhill, grn_error **error)
{
    const grn_problem *problem = movers->problem;
    const size_t size = grn_problem_part_size(problem);
    *climber = (grn_climber){
        .mover = movers, .has_dag = !problem->is_separable, .is_foremost = is_parallel};
    if (climber->has_dag)
        GRN_CHECK(grn_dag_init(&climber->dag, size, problem->max_parents, error));
    GRN_CHECK(grn_menus_init(&climber->menus, movers, is_parallel, downhill, error));
    GRN_CHECK(grn_queue_init(&climber->queue, climber->dag.arc_room, error));
    GRN_CHECK(GRN_ALLOCATE(climber->versions, size, error));
    return GRN_ALLOCATE(climber->cursors, size, error);
}

void grn_climber_clear(grn_climber *climber)
{
    grn_dag_clear(&climber->dag);
    grn_menus_clear(&climber->menus);
    grn_queue_clear(&climber->queue);
    grn_free(climber->versions);
    grn_free(climber->cursors);
}

static size_t row_of(const grn_climber *climber, size_t gene)
{
    return gene - climber->graph->first;
}

static bool is_current(const grn_climber *climber, const grn_offer *offer)
{
    const grn_move *move = &offer->move;
    return offer->version == climber->versions[row_of(climber, move->target)] &&
           (!move->reverses ||
            offer->source_version == climber->versions[grn_source_of(move->removed)]);
}

static bool is_worth_queueing(const grn_climber *climber, const grn_move *move)
{
    return climber->menus.downhill ? move->gain > -INFINITY : grn_move_improves(move);
}

static grn_status queue_from_menu(grn_climber *climber, size_t target, size_t place,
                                  grn_error **error)
{
    const grn_menu *menu = grn_menus_of(&climber->menus, target);
    const size_t row = row_of(climber, target);
    climber->cursors[row] = place;
    if (place >= menu->count)
        return GRN_OK;
    const grn_offer offer = {menu->moves[place], climber->versions[row], .leads_menu = true};
    grn_menus_expect(&climber->menus, &offer.move);
    return grn_queue_push(&climber->queue, &offer, error);
}

/* Of the lag-0 arcs that have the gene at this end. */
static grn_status queue_reversals(grn_climber *climber, size_t gene, size_t end, grn_error **error)
{
    const grn_dag *dag = &climber->dag;
    if (!climber->has_dag)
        return GRN_OK;
    for (uint32_t arc = dag->genes[gene].first[end]; arc != 0; arc = dag->arcs[arc].next[end]) {
        const uint32_t *genes = dag->arcs[arc].genes;
        grn_offer offer = {grn_reversal_of(dag, arc), climber->versions[genes[GRN_HEAD]],
                           .source_version = climber->versions[genes[GRN_TAIL]]};
        GRN_CHECK(grn_move_weigh(climber->mover, &offer.move, climber->graph, error));
        if (is_worth_queueing(climber, &offer.move))
            GRN_CHECK(grn_queue_push(&climber->queue, &offer, error));
    }
    return GRN_OK;
}

/* Replaces all queued moves that depend on the target's set. */
static grn_status requeue(grn_climber *climber, size_t target, grn_error **error)
{
    climber->versions[row_of(climber, target)]++;
    GRN_CHECK(grn_menus_update(&climber->menus, climber->graph, target, error));
    GRN_CHECK(queue_from_menu(climber, target, 0, error));
    GRN_CHECK(queue_reversals(climber, target, GRN_HEAD, error));
    return queue_reversals(climber, target, GRN_TAIL, error);
}

grn_status grn_climber_start(grn_climber *climber, grn_graph *graph, grn_error **error)
{
    climber->graph = graph;
    if (climber->has_dag)
        grn_dag_load(&climber->dag, graph);
    grn_queue_remove_all(&climber->queue);
    GRN_CHECK(grn_menus_update_all(&climber->menus, graph, error));
    for (size_t gene = graph->first; gene < graph->end; gene++)
        if (climber->mover->problem->is_target[gene]) {
            GRN_CHECK(queue_from_menu(climber, gene, 0, error));
            GRN_CHECK(queue_reversals(climber, gene, GRN_HEAD, error));
        }
    return GRN_OK;
}

grn_status grn_climber_pass(grn_climber *climber, grn_offer *offer, grn_error **error)
{
    const size_t target = offer->move.target;
    if (!offer->leads_menu)
        return GRN_OK;
    offer->leads_menu = false;
    if (!offer->move.is_last)
        return queue_from_menu(climber, target, climber->cursors[row_of(climber, target)] + 1,
                               error);
    GRN_CHECK(grn_menus_widen(&climber->menus, target, error));
    return requeue(climber, target, error);
}

/* Queues the move again with its exact gain. */
static grn_status settle(grn_climber *climber, grn_offer *offer, grn_error **error)
{
    GRN_CHECK(grn_move_weigh(climber->mover, &offer->move, climber->graph, error));
    if (!is_worth_queueing(climber, &offer->move))
        return GRN_OK;
    grn_menus_expect(&climber->menus, &offer->move);
    return grn_queue_push(&climber->queue, offer, error);
}

grn_status grn_climber_next(grn_climber *climber, grn_offer *offer, bool *found, grn_error **error)
{
    while ((*found = grn_queue_pop(&climber->queue, offer))) {
        if (!is_current(climber, offer))
            continue;
        GRN_CHECK(grn_mover_poll(climber->mover, error));
        const bool is_blocked =
            climber->has_dag && grn_move_closes_cycle(&offer->move, &climber->dag);
        if (!is_blocked && !offer->move.is_estimate)
            break;
        GRN_CHECK(grn_climber_pass(climber, offer, error));
        if (!is_current(climber, offer))
            continue;
        GRN_CHECK(is_blocked ? grn_queue_block(&climber->queue, offer, &climber->dag, error)
                             : settle(climber, offer, error));
    }
    return GRN_OK;
}

grn_status grn_climber_take(grn_climber *climber, const grn_offer *offer, grn_error **error)
{
    const grn_move *move = &offer->move;
    const uint32_t lost = grn_move_apply(climber->mover, move, climber->graph,
                                         climber->has_dag ? &climber->dag : nullptr);
    if (lost != 0)
        GRN_CHECK(grn_queue_release(&climber->queue, lost, error));
    GRN_CHECK(requeue(climber, move->target, error));
    return move->reverses ? requeue(climber, grn_source_of(move->removed), error) : GRN_OK;
}

bool grn_climber_is_weary(const grn_climber *climber)
{
    enum { LEAST_WATCHES = 1 << 19, WATCHES_PER_TARGET = 64 };
    return climber->queue.watch_count >
           LEAST_WATCHES + WATCHES_PER_TARGET * climber->mover->problem->target_count;
}

/* The queue drains as targets reach their peaks. */
static void estimate_progress(const grn_climber *climber)
{
    grn_job *job = climber->mover->job;
    const double left =
        (double)climber->queue.count / (double)climber->mover->problem->target_count;
    job->done = fmax(job->done, 1 - left);
}

grn_status grn_climb(grn_climber *climber, grn_graph *graph, grn_error **error)
{
    GRN_CHECK(grn_climber_start(climber, graph, error));
    for (;;) {
        grn_offer offer;
        bool found = false;
        GRN_CHECK(grn_climber_next(climber, &offer, &found, error));
        if (!found)
            return GRN_OK;
        GRN_CHECK(grn_climber_take(climber, &offer, error));
        if (climber->is_foremost)
            estimate_progress(climber);
    }
}
