/* Builds solutions an arc at a time, to say which arc breaks which rule: from the required and
 * start arcs that a user gave, and from what a search returns. */
#include "core/memory.h"
#include "lag/table.h"
#include "score/table.h"
#include "search/move.h"

#include <math.h>

/* Why an arc cannot be placed. Of an arc's lags, the one that gets furthest down gives the reason.
 */
typedef enum obstacle {
    OUTSIDE_LAGS,
    CONSTANT_GENE,
    NOT_A_TARGET,
    NOT_A_REGULATOR,
    SELF_ARC,
    OTHER_ESTIMATE,
    SECOND_DELAY,
    FORBIDDEN,
    TOO_MANY_PARENTS,
    CYCLE,
    NO_OBSTACLE,
} obstacle;

static const char *const REASONS[] = {
    [OUTSIDE_LAGS] = "has a lag outside min-lag and max-lag",
    [CONSTANT_GENE] = "has a constant gene",
    [NOT_A_TARGET] = "ends at a gene that is not among the targets",
    [NOT_A_REGULATOR] = "starts at a gene that is not among the regulators",
    [SELF_ARC] = "is a self arc, which needs the option self-arcs and a lag above 0",
    [OTHER_ESTIMATE] = "is ruled out by the lag estimator",
    [SECOND_DELAY] = "has two lags above 0",
    [FORBIDDEN] = "is forbidden",
    [TOO_MANY_PARENTS] = "gives its target more regulators than max-parents",
    [CYCLE] = "closes a cycle of lag-0 arcs",
};

typedef struct placement {
    const grn_problem *problem;
    grn_mover *mover;
    grn_graph graph;
    grn_dag dag;
    bool is_required; /* the list in hand */
    bool chose_lags, left_out;
} placement;

static grn_move addition(const grn_arc *arc, size_t lag)
{
    return (grn_move){.target = arc->target,
                      .removed = GRN_NO_PARENT,
                      .added = grn_parent_at(arc->regulator, lag)};
}

static bool has_source(grn_set set, size_t source, size_t min_lag)
{
    for (size_t i = 0; i < set.count; i++)
        if (grn_source_of(set.parents[i]) == source && grn_lag_of(set.parents[i]) >= min_lag)
            return true;
    return false;
}

static obstacle find_obstacle(placement *placing, const grn_move *move)
{
    const grn_problem *problem = placing->problem;
    const grn_dataset *dataset = problem->table->dataset;
    const size_t source = grn_source_of(move->added), lag = grn_lag_of(move->added);
    const grn_set set = grn_graph_set(&placing->graph, move->target);
    if (lag < problem->min_lag || lag > problem->max_lag)
        return OUTSIDE_LAGS;
    if (!problem->is_target[move->target])
        return grn_gene_is_constant(dataset, move->target) ? CONSTANT_GENE : NOT_A_TARGET;
    if (!problem->is_regulator[source])
        return grn_gene_is_constant(dataset, source) ? CONSTANT_GENE : NOT_A_REGULATOR;
    if (source == move->target && (!problem->self_arcs || lag == 0))
        return SELF_ARC;
    if (problem->lags != nullptr && !grn_lag_table_allows(problem->lags, move->target, move->added))
        return OTHER_ESTIMATE;
    if (lag > 0 && has_source(set, source, 1))
        return SECOND_DELAY;
    if (grn_problem_prior(problem, move->target, move->added) == -INFINITY)
        return FORBIDDEN;
    if (set.count == problem->max_parents)
        return TOO_MANY_PARENTS;
    return grn_move_closes_cycle(move, &placing->dag) ? CYCLE : NO_OBSTACLE;
}

static grn_status refuse(const grn_problem *problem, grn_status status, const char *kind,
                         size_t regulator, size_t target, const char *reason, grn_error **error)
{
    char *const *names = problem->table->dataset->genes->texts;
    return GRN_FAIL(error, status, "the %s arc from '%s' to '%s' %s", kind, names[regulator],
                    names[target], reason);
}

static grn_status choose_lag(placement *placing, const grn_arc *arc, grn_move *best,
                             obstacle *reason, grn_error **error)
{
    const grn_problem *problem = placing->problem;
    *reason = OUTSIDE_LAGS;
    for (size_t lag = problem->min_lag; lag <= problem->max_lag; lag++) {
        if (arc->lag != GRN_LAG_NONE && (size_t)arc->lag != lag)
            continue;
        grn_move move = addition(arc, lag);
        const obstacle found = find_obstacle(placing, &move);
        if (found == NO_OBSTACLE && arc->lag == GRN_LAG_NONE)
            GRN_CHECK(grn_move_settle(placing->mover, &move,
                                      grn_graph_set(&placing->graph, arc->target), 0, error));
        if (found > *reason || (found == NO_OBSTACLE && move.value > best->value)) {
            *best = move;
            *reason = found;
        }
    }
    return GRN_OK;
}

static bool needs_placing(const placement *placing, const grn_arc *arc)
{
    const grn_problem *problem = placing->problem;
    const grn_set set = grn_graph_set(&placing->graph, arc->target);
    if (!problem->is_target[arc->target])
        return grn_gene_is_constant(problem->table->dataset, arc->target);
    if (arc->lag == GRN_LAG_NONE)
        return !has_source(set, arc->regulator, 0);
    return arc->lag > GRN_MAX_LAG ||
           !grn_set_contains(set.parents, set.count,
                             grn_parent_at(arc->regulator, (size_t)arc->lag));
}

static grn_status place_arc(placement *placing, const grn_arc *arc, grn_error **error)
{
    grn_move move = {};
    obstacle reason = NO_OBSTACLE;
    GRN_CHECK(choose_lag(placing, arc, &move, &reason, error));
    if (reason == NO_OBSTACLE) {
        grn_move_apply(placing->mover, &move, &placing->graph, &placing->dag);
        placing->chose_lags |= placing->is_required && arc->lag == GRN_LAG_NONE &&
                               placing->problem->min_lag < placing->problem->max_lag;
        return GRN_OK;
    }
    if (!placing->is_required && reason < FORBIDDEN) {
        placing->left_out = true;
        return GRN_OK;
    }
    return refuse(placing->problem, GRN_ERROR_DATA, placing->is_required ? "required" : "start",
                  arc->regulator, arc->target, REASONS[reason], error);
}

/* Arcs with a lag go first, since the others can give way. */
static grn_status place_list(placement *placing, const grn_arc_list *list, grn_error **error)
{
    for (int lacks_lag = 0; lacks_lag <= 1; lacks_lag++)
        for (size_t i = 0; i < list->count; i++)
            if ((list->arcs[i].lag == GRN_LAG_NONE) == lacks_lag &&
                needs_placing(placing, &list->arcs[i]))
                GRN_CHECK(place_arc(placing, &list->arcs[i], error));
    return GRN_OK;
}

static grn_status add_notes(const placement *placing, grn_notes *notes, grn_error **error)
{
    if (placing->chose_lags)
        GRN_CHECK(grn_notes_add(notes, "required arcs without a lag took the one that scores best",
                                error));
    if (placing->left_out)
        GRN_CHECK(grn_notes_add(notes, "left out the start arcs that are not among the candidates",
                                error));
    return GRN_OK;
}

static void exchange(grn_graph *a, grn_graph *b)
{
    const grn_graph first = *a;
    *a = *b;
    *b = first;
}

grn_status grn_problem_place_arcs(grn_problem *problem, grn_error **error)
{
    if (problem->required_arcs.count + problem->start_arcs.count == 0)
        return GRN_OK;
    grn_status status = GRN_OK;
    placement placing = {.problem = problem, .is_required = true};
    grn_graph required = {};
    grn_job job;
    grn_problem_start_job(problem, &job);
    job.threads = 1;
    GRN_TRY(grn_movers_new(problem, &job, &placing.mover, error));
    GRN_TRY(grn_graph_init(&placing.graph, problem, problem->gene_count, error));
    GRN_TRY(grn_graph_init(&required, problem, problem->gene_count, error));
    GRN_TRY(grn_dag_init(&placing.dag, problem->gene_count, problem->max_parents, error));
    GRN_TRY(place_list(&placing, &problem->required_arcs, error));
    grn_graph_copy(&required, &placing.graph);
    placing.is_required = false;
    GRN_TRY(place_list(&placing, &problem->start_arcs, error));
    GRN_TRY(add_notes(&placing, &problem->notes, error));
    exchange(&problem->required, &required);
    exchange(&problem->start, &placing.graph);
cleanup:
    grn_movers_free(placing.mover);
    grn_graph_clear(&placing.graph);
    grn_graph_clear(&required);
    grn_dag_clear(&placing.dag);
    return status;
}

static grn_status check_set(placement *placing, size_t target, grn_set set, grn_error **error)
{
    const grn_problem *problem = placing->problem;
    GRN_CHECK(grn_score_table_check_set(problem->table, target, set.parents, set.count, error));
    for (size_t i = 0; i < set.count && grn_source_of(set.parents[i]) < problem->gene_count; i++) {
        const size_t source = grn_source_of(set.parents[i]);
        const grn_move move = {.target = (uint32_t)target, .added = set.parents[i]};
        const obstacle reason = find_obstacle(placing, &move);
        GRN_CHECK(grn_lag_table_check(problem->lags, error));
        if (reason != NO_OBSTACLE)
            return refuse(problem, GRN_ERROR_ARGUMENT, "solution's", source, target,
                          REASONS[reason], error);
        grn_graph_assign(&placing->graph, target, (grn_set){set.parents, i + 1}, 0);
        if (grn_lag_of(set.parents[i]) == 0)
            grn_dag_add(&placing->dag, source, target);
    }
    const grn_set required = grn_problem_required_set(problem, target);
    for (size_t i = 0; i < required.count; i++)
        if (!grn_set_contains(set.parents, set.count, required.parents[i]))
            return refuse(problem, GRN_ERROR_ARGUMENT, "required",
                          grn_source_of(required.parents[i]), target, "is not in the solution",
                          error);
    return GRN_OK;
}

grn_status grn_problem_check_solution(const grn_problem *problem, const size_t *starts,
                                      const grn_parent *parents, grn_error **error)
{
    grn_status status = GRN_OK;
    placement placing = {.problem = problem};
    GRN_TRY(grn_graph_init(&placing.graph, problem, problem->gene_count, error));
    GRN_TRY(grn_dag_init(&placing.dag, problem->gene_count, problem->max_parents, error));
    for (size_t gene = 0; gene < problem->gene_count; gene++)
        GRN_TRY(check_set(&placing, gene,
                          (grn_set){parents + starts[gene], starts[gene + 1] - starts[gene]},
                          error));
cleanup:
    grn_graph_clear(&placing.graph);
    grn_dag_clear(&placing.dag);
    return status;
}
