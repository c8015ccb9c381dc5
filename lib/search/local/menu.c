#include "search/local/menu.h"

#include "core/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* On few samples, thousands of candidates can tie. Once this many with the very same batch score
 * have shown the same exact value, the others are taken to have it too. */
enum { TIES_TO_TRUST = 8, PLATEAU_COUNT = 8 };

typedef struct plateau {
    double estimate, value;
    size_t agreements;
    bool is_uneven;
} plateau;

typedef struct shortlist {
    grn_menu *menu;
    const grn_mover *mover;
    const grn_menu_request *request;
    double tolerance;
    double contention; /* estimates from here up may belong to the best addition */
    double entry;      /* the value to beat */
    double settled;    /* an estimate that is known not to beat it, or NaN */
    plateau plateaus[PLATEAU_COUNT];
    size_t plateau_count;
} shortlist;

static void exclude_relatives(const grn_mover *mover, grn_parent member)
{
    const grn_problem *problem = mover->problem;
    mover->batch[grn_problem_rank(problem, member)] = -INFINITY;
    if (grn_lag_of(member) == 0)
        return;
    for (size_t lag = grn_max(problem->min_lag, 1); lag <= problem->max_lag; lag++)
        mover->batch[grn_problem_rank(problem, grn_parent_at(grn_source_of(member), lag))] =
            -INFINITY;
}

/* A lag table bars most candidates, which are then not worth scoring. */
static grn_status score_allowed(const grn_mover *mover, size_t target, grn_set set, size_t first,
                                double *tolerance, grn_error **error)
{
    const grn_problem *problem = mover->problem;
    memset(mover->batch, 0, problem->candidate_count * sizeof *mover->batch);
    grn_problem_add_priors(problem, target, mover->batch);
    size_t count = 0;
    for (size_t i = first; i < problem->candidate_count; i++) {
        mover->allowed[count] = problem->candidates[i];
        count += mover->batch[i] > -INFINITY;
    }
    GRN_CHECK(grn_score_worker_score_additions(mover->worker, target, GRN_ALL_VARIANTS, set.parents,
                                               set.count, mover->allowed, count,
                                               mover->allowed_scores, tolerance, error));
    for (size_t i = 0; i < count; i++)
        mover->batch[grn_problem_rank(problem, mover->allowed[i])] += mover->allowed_scores[i];
    return GRN_OK;
}

/* Puts the value of set + {candidate} in mover->batch for the candidates from `first` on, each to
 * within *tolerance, or minus infinity where the problem does not allow it. */
static grn_status value_additions(const grn_mover *mover, size_t target, grn_set set, size_t first,
                                  double *tolerance, grn_error **error)
{
    const grn_problem *problem = mover->problem;
    if (problem->lags != nullptr) {
        GRN_CHECK(score_allowed(mover, target, set, first, tolerance, error));
    } else {
        GRN_CHECK(grn_score_worker_score_additions(
            mover->worker, target, GRN_ALL_VARIANTS, set.parents, set.count,
            problem->candidates + first, problem->candidate_count - first, mover->batch + first,
            tolerance, error));
        grn_problem_add_priors(problem, target, mover->batch);
    }
    const double paid = grn_problem_set_prior(problem, target, set);
    for (size_t i = first; paid != 0 && i < problem->candidate_count; i++)
        mover->batch[i] += paid;
    for (size_t i = 0; i < set.count; i++)
        exclude_relatives(mover, set.parents[i]);
    return GRN_OK;
}

/* Keeps the menu in order. It has room for one more. */
static void insert(grn_menu *menu, const grn_move *move)
{
    size_t at = menu->count++;
    for (; at > 0 && grn_move_precedes(move, &menu->moves[at - 1]); at--)
        menu->moves[at] = menu->moves[at - 1];
    menu->moves[at] = *move;
}

static plateau *find_plateau(shortlist *list, double estimate)
{
    for (size_t i = 0; i < grn_min(list->plateau_count, PLATEAU_COUNT); i++)
        if (list->plateaus[i].estimate == estimate)
            return &list->plateaus[i];
    plateau *added = &list->plateaus[list->plateau_count++ % PLATEAU_COUNT];
    *added = (plateau){.estimate = estimate};
    return added;
}

static grn_status settle_contender(shortlist *list, double estimate, grn_move *move,
                                   grn_error **error)
{
    plateau *level = find_plateau(list, estimate);
    if (level->agreements >= TIES_TO_TRUST && !level->is_uneven && level->value <= list->entry) {
        move->value = level->value;
        list->settled = estimate;
        return GRN_OK;
    }
    GRN_CHECK(grn_move_settle(list->mover, move, list->request->set, list->request->value, error));
    if (level->agreements++ == 0)
        level->value = move->value;
    level->is_uneven |=
        grn_is_better(move->value, level->value) || grn_is_better(level->value, move->value);
    return GRN_OK;
}

static grn_status consider_addition(shortlist *list, size_t rank, grn_error **error)
{
    const grn_menu_request *request = list->request;
    const double estimate = list->mover->batch[rank];
    grn_move move = {
        .gain = estimate + list->tolerance - request->value,
        .value = estimate + list->tolerance,
        .target = (uint32_t)request->target,
        .removed = GRN_NO_PARENT,
        .added = list->mover->problem->candidates[rank],
        .rank = (uint32_t)rank,
        .is_estimate = true,
    };
    if (estimate >= list->contention)
        GRN_CHECK(settle_contender(list, estimate, &move, error));
    else if (move.value <= list->entry)
        list->settled = estimate;
    if (move.value <= list->entry || !(request->downhill || grn_move_improves(&move)))
        return GRN_OK;
    grn_menu *menu = list->menu;
    insert(menu, &move);
    if (menu->count >= request->breadth) {
        menu->count = request->breadth;
        list->entry = menu->moves[menu->count - 1].value;
    }
    return GRN_OK;
}

static grn_status may_gain(const grn_mover *mover, const grn_menu_request *request, bool *may,
                           grn_error **error)
{
    const grn_set set = request->set;
    double bound = INFINITY;
    if (!request->downhill && set.count > 0)
        GRN_CHECK(grn_score_worker_bound(mover->worker, request->target, set.parents, set.count, 1,
                                         &bound, error));
    bound += grn_problem_set_prior(mover->problem, request->target, set) +
             grn_problem_best_prior(mover->problem, request->target);
    *may = bound > request->value;
    return GRN_OK;
}

static grn_status list_additions(grn_menu *menu, const grn_mover *mover,
                                 const grn_menu_request *request, grn_error **error)
{
    const size_t first = grn_problem_first_open(mover->problem, request->set);
    const size_t end = mover->problem->candidate_count;
    bool may = false;
    if (first < end)
        GRN_CHECK(may_gain(mover, request, &may, error));
    if (!may)
        return GRN_OK;

    shortlist list = {menu, mover, request, .entry = request->downhill ? -INFINITY : request->value,
                      .settled = NAN};
    GRN_CHECK(value_additions(mover, request->target, request->set, first, &list.tolerance, error));
    const double top = mover->scan->largest(mover->batch + first, end - first);
    if (top == -INFINITY)
        return GRN_OK;
    list.tolerance += 1e-12 * fabs(top) + DBL_MIN; /* priors are summed in another order here */
    list.contention = top - 2 * list.tolerance;
    if (request->breadth == 1)
        list.entry = fmax(list.entry, list.contention);
    for (size_t rank = first;
         (rank = mover->scan->next_above(mover->batch, rank, end, list.entry - list.tolerance,
                                         list.settled)) < end;
         rank++)
        GRN_CHECK(consider_addition(&list, rank, error));
    if (menu->count == request->breadth)
        menu->moves[menu->count - 1].is_last = true;
    return GRN_OK;
}

static grn_status offer(grn_menu *menu, const grn_mover *mover, const grn_menu_request *request,
                        grn_parent removed, grn_parent added, grn_error **error)
{
    grn_move move = {.target = (uint32_t)request->target, .removed = removed, .added = added};
    if (added != GRN_NO_PARENT)
        move.rank = (uint32_t)grn_problem_rank(mover->problem, added);
    GRN_CHECK(grn_move_settle(mover, &move, request->set, request->value, error));
    if (request->downhill ? move.gain == -INFINITY : !grn_move_improves(&move))
        return GRN_OK;
    GRN_CHECK(GRN_RESERVE(menu->moves, menu->capacity, menu->count + 1, error));
    insert(menu, &move);
    return GRN_OK;
}

/* Deleting a member, and changing its lag. */
static grn_status list_changes(grn_menu *menu, const grn_mover *mover,
                               const grn_menu_request *request, grn_parent member,
                               grn_error **error)
{
    const grn_problem *problem = mover->problem;
    const grn_set set = request->set;
    GRN_CHECK(offer(menu, mover, request, member, GRN_NO_PARENT, error));
    for (size_t lag = problem->min_lag; lag <= problem->max_lag; lag++) {
        const grn_parent moved = grn_parent_at(grn_source_of(member), lag);
        const grn_set kept = {mover->trial,
                              grn_set_without(set.parents, set.count, member, mover->trial)};
        if (moved != member && grn_problem_admits(problem, request->target, kept, moved))
            GRN_CHECK(offer(menu, mover, request, member, moved, error));
    }
    return GRN_OK;
}

grn_status grn_menu_fill(grn_menu *menu, const grn_mover *mover, const grn_menu_request *request,
                         grn_error **error)
{
    menu->count = 0;
    menu->breadth = request->breadth;
    GRN_CHECK(GRN_RESERVE(menu->moves, menu->capacity, request->breadth + 1, error));
    GRN_CHECK(list_additions(menu, mover, request, error));
    for (size_t i = 0; i < request->set.count; i++)
        if (!grn_problem_requires(mover->problem, request->target, request->set.parents[i]))
            GRN_CHECK(list_changes(menu, mover, request, request->set.parents[i], error));
    return GRN_OK;
}
