#include "search/move.h"

#include "core/memory.h"
#include "score/worker.h"

#include <math.h>

/* Relative. Equivalent networks differ by less, and a search must not wander among them. */
constexpr double ROUNDING = 1e-11;

static grn_status init_mover(grn_mover *mover, grn_error **error)
{
    const grn_problem *problem = mover->problem;
    GRN_CHECK(grn_score_worker_new(problem->table, &mover->worker, error));
    grn_score_worker_attach(mover->worker, mover->job, mover->index);
    GRN_CHECK(GRN_ALLOCATE(mover->batch, problem->candidate_count, error));
    if (problem->lags != nullptr) {
        GRN_CHECK(GRN_ALLOCATE(mover->allowed, problem->candidate_count, error));
        GRN_CHECK(GRN_ALLOCATE(mover->allowed_scores, problem->candidate_count, error));
    }
    return GRN_ALLOCATE(mover->trial, grn_problem_set_room(problem), error);
}

grn_status grn_movers_new(const grn_problem *problem, grn_job *job, grn_mover **movers,
                          grn_error **error)
{
    grn_simd simd = GRN_SIMD_SCALAR;
    GRN_CHECK(grn_simd_choose(&simd, error));
    GRN_CHECK(GRN_ALLOCATE(*movers, job->threads + 1, error));
    for (size_t i = 0; i < job->threads; i++) {
        (*movers)[i] = (grn_mover){
            .problem = problem, .scan = GRN_PICK_KERNEL(grn_scan, simd), .job = job, .index = i};
        GRN_CHECK(init_mover(&(*movers)[i], error));
    }
    return GRN_OK;
}

void grn_movers_free(grn_mover *movers)
{
    for (grn_mover *mover = movers; mover != nullptr && mover->problem != nullptr; mover++) {
        grn_score_worker_free(mover->worker);
        grn_free(mover->batch);
        grn_free(mover->trial);
        grn_free(mover->allowed);
        grn_free(mover->allowed_scores);
    }
    grn_free(movers);
}

grn_status grn_mover_poll(const grn_mover *mover, grn_error **error)
{
    return grn_job_poll(mover->job, mover->index, error);
}

grn_status grn_mover_value(const grn_mover *mover, size_t target, grn_set set, double *value,
                           grn_error **error)
{
    GRN_CHECK(grn_score_worker_score(mover->worker, target, set.parents, set.count, value, error));
    *value += grn_problem_set_prior(mover->problem, target, set);
    return GRN_OK;
}

grn_set grn_move_result(const grn_move *move, grn_set set, grn_parent *room)
{
    size_t count = grn_set_without(set.parents, set.count, move->removed, room);
    if (move->added != GRN_NO_PARENT)
        count = grn_set_with(room, count, move->added, room);
    return (grn_set){room, count};
}

static double gain_between(double before, double after)
{
    return after > -INFINITY ? after - before : -INFINITY;
}

grn_status grn_move_settle(const grn_mover *mover, grn_move *move, grn_set set, double before,
                           grn_error **error)
{
    GRN_CHECK(grn_mover_value(mover, move->target, grn_move_result(move, set, mover->trial),
                              &move->value, error));
    move->gain = gain_between(before, move->value);
    move->is_estimate = false;
    return GRN_OK;
}

/* The half of a reversal that falls to the arc's regulator. */
static grn_move other_half(const grn_move *move)
{
    return (grn_move){
        .target = (uint32_t)grn_source_of(move->removed),
        .removed = GRN_NO_PARENT,
        .added = grn_parent_at(move->target, 0),
        .value = move->source_value,
    };
}

static bool is_allowed(const grn_mover *mover, const grn_move *move, const grn_graph *graph)
{
    const grn_problem *problem = mover->problem;
    if (move->removed != GRN_NO_PARENT &&
        grn_problem_requires(problem, move->target, move->removed))
        return false;
    if (move->added == GRN_NO_PARENT)
        return true;
    const grn_set set = grn_graph_set(graph, move->target);
    const grn_set kept = {mover->trial,
                          grn_set_without(set.parents, set.count, move->removed, mover->trial)};
    return grn_problem_admits(problem, move->target, kept, move->added);
}

static grn_status settle_on(const grn_mover *mover, grn_move *move, const grn_graph *graph,
                            grn_error **error)
{
    return grn_move_settle(mover, move, grn_graph_set(graph, move->target),
                           grn_graph_value(graph, move->target), error);
}

grn_status grn_move_weigh(const grn_mover *mover, grn_move *move, const grn_graph *graph,
                          grn_error **error)
{
    grn_move other = other_half(move);
    move->gain = -INFINITY;
    if (!is_allowed(mover, move, graph) || (move->reverses && !is_allowed(mover, &other, graph)))
        return GRN_OK;
    GRN_CHECK(settle_on(mover, move, graph, error));
    if (!move->reverses || move->gain == -INFINITY)
        return GRN_OK;
    GRN_CHECK(settle_on(mover, &other, graph, error));
    move->source_value = other.value;
    move->gain = other.gain > -INFINITY ? move->gain + other.gain : -INFINITY;
    return GRN_OK;
}

bool grn_is_better(double after, double before)
{
    return after > before && after - before > ROUNDING * fabs(after);
}

bool grn_move_improves(const grn_move *move)
{
    return move->gain > ROUNDING * (fabs(move->value) + fabs(move->source_value));
}

/* Far stricter than improving, so that a chain of ties cannot lose what a gain wins back. */
bool grn_move_ties(const grn_move *move)
{
    return move->gain > -INFINITY &&
           fabs(move->gain) <= ROUNDING / 100 * (fabs(move->value) + fabs(move->source_value));
}

bool grn_move_precedes(const grn_move *a, const grn_move *b)
{
    if (a->gain != b->gain)
        return a->gain > b->gain;
    if (a->target != b->target)
        return a->target < b->target;
    if (a->value != b->value)
        return a->value > b->value;
    if (a->removed != b->removed)
        return a->removed < b->removed;
    return a->reverses != b->reverses ? b->reverses : a->rank < b->rank;
}

static bool is_in_dag(const grn_dag *dag, grn_parent parent)
{
    return grn_lag_of(parent) == 0 && grn_source_of(parent) < dag->gene_count;
}

grn_move grn_reversal_of(const grn_dag *dag, uint32_t arc)
{
    return (grn_move){
        .target = dag->arcs[arc].genes[GRN_HEAD],
        .removed = grn_parent_at(dag->arcs[arc].genes[GRN_TAIL], 0),
        .added = GRN_NO_PARENT,
        .reverses = true,
    };
}

bool grn_move_closes_cycle(const grn_move *move, grn_dag *dag)
{
    if (move->reverses)
        return grn_dag_has_path(dag, grn_source_of(move->removed), move->target, true);
    return is_in_dag(dag, move->added) &&
           grn_dag_has_path(dag, move->target, grn_source_of(move->added), false);
}

static uint32_t change_target(const grn_mover *mover, const grn_move *move, grn_graph *graph,
                              grn_dag *dag)
{
    const grn_set set = grn_move_result(move, grn_graph_set(graph, move->target), mover->trial);
    grn_graph_assign(graph, move->target, set, move->value);
    uint32_t lost = 0;
    if (dag != nullptr && is_in_dag(dag, move->removed))
        lost = grn_dag_remove(dag, grn_source_of(move->removed), move->target);
    if (dag != nullptr && is_in_dag(dag, move->added))
        grn_dag_add(dag, grn_source_of(move->added), move->target);
    return lost;
}

uint32_t grn_move_apply(const grn_mover *mover, const grn_move *move, grn_graph *graph,
                        grn_dag *dag)
{
    const uint32_t lost = change_target(mover, move, graph, dag);
    if (move->reverses) {
        const grn_move other = other_half(move);
        change_target(mover, &other, graph, dag);
    }
    return lost;
}

void grn_dag_load(grn_dag *dag, const grn_graph *graph)
{
    grn_dag_remove_all(dag);
    for (size_t gene = graph->first; gene < graph->end; gene++) {
        const grn_set set = grn_graph_set(graph, gene);
        for (size_t i = 0; i < set.count; i++)
            if (is_in_dag(dag, set.parents[i]))
                grn_dag_add(dag, grn_source_of(set.parents[i]), gene);
    }
}

grn_status grn_graph_has_cycle(const grn_graph *graph, const grn_problem *problem, bool *has_cycle,
                               grn_error **error)
{
    grn_dag dag;
    const grn_status status = grn_dag_init(&dag, problem->gene_count, problem->max_parents, error);
    if (status == GRN_OK)
        grn_dag_load(&dag, graph);
    *has_cycle = false;
    for (size_t arc = 1; arc <= dag.last_arc && !*has_cycle; arc++)
        *has_cycle = grn_dag_has_path(&dag, dag.arcs[arc].genes[GRN_HEAD],
                                      dag.arcs[arc].genes[GRN_TAIL], false);
    grn_dag_clear(&dag);
    return status;
}
