#include "search/exact/useful.h"

#include "search/exact/effort.h"

#include <math.h>

typedef struct listing {
    grn_enumerator *enumerators;
    grn_choices *lists;
} listing;

static bool is_within(grn_set part, grn_set whole)
{
    bool within = part.count <= whole.count;
    for (size_t i = 0; within && i < part.count; i++)
        within = grn_set_contains(whole.parents, whole.count, part.parents[i]);
    return within;
}

static double best_subset(const grn_choices *list, grn_set set)
{
    for (size_t i = 0; i < list->count; i++)
        if (is_within(grn_choices_set(list, &list->items[i]), set))
            return list->items[i].value;
    return -INFINITY;
}

/* `ceiling` is at least the value of the set in hand. */
static grn_status offer(grn_enumerator *enumerator, grn_choices *list, double ceiling,
                        grn_error **error)
{
    const grn_set set = grn_enumerator_chosen(enumerator);
    const double rival = best_subset(list, set);
    double value = -INFINITY;
    if (ceiling > rival)
        GRN_CHECK(grn_mover_value(enumerator->mover, enumerator->target, set, &value, error));
    return grn_is_better(value, rival) ? grn_choices_add(list, 0, set, value, error) : GRN_OK;
}

/* Offers the set in hand with more of the first `limit` candidates. In this order, every subset of
 * a set comes before it. */
// NOLINTNEXTLINE(misc-no-recursion)
static grn_status visit(grn_enumerator *enumerator, grn_choices *list, size_t limit,
                        grn_error **error)
{
    const double rival = best_subset(list, grn_enumerator_chosen(enumerator));
    const size_t first = grn_enumerator_first_open(enumerator);
    bool may = false;
    enumerator->best_value = rival;
    if (first < limit)
        GRN_CHECK(grn_enumerator_may_grow(enumerator, &may, error));
    if (!may)
        return GRN_OK;
    double slack = 0;
    GRN_CHECK(grn_enumerator_score_additions(enumerator, first, limit, &slack, error));
    const double *batch = enumerator->mover->batch;
    for (size_t i = first; i < limit; i++)
        if (batch[i] + slack > rival &&
            grn_enumerator_push(enumerator, enumerator->candidates[i])) {
            GRN_CHECK(offer(enumerator, list, batch[i] + slack, error));
            grn_enumerator_pop(enumerator, enumerator->candidates[i]);
        }

    const bool has_room =
        enumerator->chosen_count + 1 < grn_problem_set_room(enumerator->mover->problem);
    for (size_t i = first; has_room && i < limit; i++)
        if (grn_enumerator_push(enumerator, enumerator->candidates[i])) {
            GRN_CHECK(visit(enumerator, list, i, error));
            grn_enumerator_pop(enumerator, enumerator->candidates[i]);
        }
    return GRN_OK;
}

static grn_status list_target(void *context, size_t item, size_t worker, grn_error **error)
{
    const listing *all = context;
    grn_enumerator *enumerator = &all->enumerators[worker];
    const size_t target = enumerator->mover->problem->targets[item];
    GRN_CHECK(grn_enumerator_start(enumerator, target, true, error));
    GRN_CHECK(offer(enumerator, &all->lists[target], INFINITY, error));
    return visit(enumerator, &all->lists[target], enumerator->count, error);
}

grn_status grn_problem_list_useful_sets(const grn_problem *problem, const grn_options *options,
                                        grn_choices *lists, grn_error **error)
{
    grn_status status = GRN_OK;
    listing all = {.lists = lists};
    grn_mover *movers = nullptr;
    grn_job job;
    double seconds = 0;
    grn_problem_start_job(problem, &job);
    GRN_TRY(grn_movers_new(problem, &job, &movers, error));
    GRN_TRY(grn_enumerators_new(movers, &all.enumerators, error));
    GRN_TRY(grn_effort_check(all.enumerators, 1, grn_options_real(options, &grn_exact_limit_option),
                             &seconds, error));
    status = grn_parallel_for(&job, problem->target_count, list_target, &all, error);
cleanup:
    grn_enumerators_free(all.enumerators);
    grn_movers_free(movers);
    return status;
}
