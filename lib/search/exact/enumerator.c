#include "search/exact/enumerator.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

/* Bounds and screens take time too. So after this many in a row have spared little, only one in
 * this many is asked for. */
enum { PATIENCE = 16 };

static bool is_worth_asking(size_t idle_count)
{
    return idle_count < PATIENCE || idle_count % PATIENCE == 0;
}

static grn_status init_enumerator(grn_enumerator *enumerator, const grn_mover *mover,
                                  grn_error **error)
{
    const grn_problem *problem = mover->problem;
    *enumerator = (grn_enumerator){.mover = mover};
    GRN_CHECK(GRN_ALLOCATE(enumerator->candidates, problem->candidate_count, error));
    GRN_CHECK(GRN_ALLOCATE(enumerator->priors, problem->candidate_count, error));
    GRN_CHECK(GRN_ALLOCATE(enumerator->in_play, problem->candidate_count, error));
    GRN_CHECK(GRN_ALLOCATE(enumerator->chosen, grn_problem_set_room(problem), error));
    return GRN_ALLOCATE(enumerator->best, grn_problem_set_room(problem), error);
}

grn_status grn_enumerators_new(const grn_mover *movers, grn_enumerator **enumerators,
                               grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*enumerators, movers->job->threads + 1, error));
    for (size_t i = 0; i < movers->job->threads; i++)
        GRN_CHECK(init_enumerator(&(*enumerators)[i], &movers[i], error));
    return GRN_OK;
}

void grn_enumerators_free(grn_enumerator *enumerators)
{
    for (grn_enumerator *at = enumerators; at != nullptr && at->mover != nullptr; at++) {
        grn_free(at->candidates);
        grn_free(at->priors);
        grn_free(at->in_play);
        grn_free(at->chosen);
        grn_free(at->best);
    }
    grn_free(enumerators);
}

/* A few barred candidates stay listed, since batches run fastest on unbroken runs of genes. */
static void list_candidates(grn_enumerator *enumerator, bool with_coupled)
{
    const grn_problem *problem = enumerator->mover->problem;
    double *priors = enumerator->priors;
    memset(priors, 0, problem->candidate_count * sizeof *priors);
    grn_problem_add_priors(problem, enumerator->target, priors);
    size_t barred = 0;
    for (size_t i = 0; i < problem->candidate_count; i++)
        barred += priors[i] == -INFINITY;
    const bool drops_barred = 8 * barred > problem->candidate_count;

    enumerator->count = enumerator->gene_count = 0;
    enumerator->best_prior = grn_problem_best_prior(problem, enumerator->target);
    for (size_t i = 0; i < problem->candidate_count; i++) {
        const grn_parent candidate = problem->candidates[i];
        if ((drops_barred && priors[i] == -INFINITY) ||
            (!with_coupled && grn_problem_is_coupled(problem, candidate)))
            continue;
        enumerator->gene_count += grn_source_of(candidate) < problem->gene_count;
        enumerator->candidates[enumerator->count] = candidate;
        priors[enumerator->count++] = priors[i];
    }
}

static void keep(grn_enumerator *enumerator, double value)
{
    memcpy(enumerator->best, enumerator->chosen, enumerator->chosen_count * sizeof(grn_parent));
    enumerator->best_count = enumerator->chosen_count;
    enumerator->best_value = value;
    enumerator->idle_bounds = enumerator->idle_screens = 0;
}

grn_status grn_enumerator_start(grn_enumerator *enumerator, size_t target, bool with_coupled,
                                grn_error **error)
{
    const grn_set required = grn_problem_required_set(enumerator->mover->problem, target);
    enumerator->target = target;
    list_candidates(enumerator, with_coupled);
    memcpy(enumerator->chosen, required.parents, required.count * sizeof(grn_parent));
    enumerator->chosen_count = required.count;
    keep(enumerator, -INFINITY);
    return grn_enumerator_try_set(enumerator, error);
}

bool grn_enumerator_push(grn_enumerator *enumerator, grn_parent parent)
{
    if (!grn_problem_admits(enumerator->mover->problem, enumerator->target,
                            grn_enumerator_chosen(enumerator), parent))
        return false;
    enumerator->chosen_count =
        grn_set_with(enumerator->chosen, enumerator->chosen_count, parent, enumerator->chosen);
    return true;
}

void grn_enumerator_pop(grn_enumerator *enumerator, grn_parent parent)
{
    enumerator->chosen_count =
        grn_set_without(enumerator->chosen, enumerator->chosen_count, parent, enumerator->chosen);
}

static double priors_paid(const grn_enumerator *enumerator)
{
    return grn_problem_set_prior(enumerator->mover->problem, enumerator->target,
                                 grn_enumerator_chosen(enumerator));
}

grn_status grn_enumerator_may_win(const grn_enumerator *enumerator, size_t further, bool *may,
                                  grn_error **error)
{
    double bound = INFINITY;
    GRN_CHECK(grn_score_worker_bound(enumerator->mover->worker, enumerator->target,
                                     enumerator->chosen, enumerator->chosen_count, further, &bound,
                                     error));
    bound += priors_paid(enumerator) + (double)further * enumerator->best_prior;
    *may = bound == INFINITY || grn_is_better(bound, enumerator->best_value);
    return GRN_OK;
}

grn_status grn_enumerator_may_grow(const grn_enumerator *enumerator, bool *may, grn_error **error)
{
    const size_t room = grn_problem_set_room(enumerator->mover->problem) - enumerator->chosen_count;
    /* Unless priors reward parents, the bound is highest with one more. */
    const size_t most = enumerator->best_prior > 0 ? room : grn_min(room, 1);
    *may = false;
    for (size_t further = 1; further <= most && !*may; further++)
        GRN_CHECK(grn_enumerator_may_win(enumerator, further, may, error));
    return GRN_OK;
}

grn_status grn_enumerator_try_set(grn_enumerator *enumerator, grn_error **error)
{
    double value = 0;
    GRN_CHECK(grn_mover_value(enumerator->mover, enumerator->target,
                              grn_enumerator_chosen(enumerator), &value, error));
    if (grn_is_better(value, enumerator->best_value))
        keep(enumerator, value);
    return GRN_OK;
}

size_t grn_enumerator_first_open(const grn_enumerator *enumerator)
{
    return grn_problem_first_open(enumerator->mover->problem, grn_enumerator_chosen(enumerator)) > 0
               ? enumerator->gene_count
               : 0;
}

grn_status grn_enumerator_score_additions(const grn_enumerator *enumerator, size_t first,
                                          size_t limit, double *slack, grn_error **error)
{
    double *restrict batch = enumerator->mover->batch;
    GRN_CHECK(grn_score_worker_score_additions(
        enumerator->mover->worker, enumerator->target, GRN_ALL_VARIANTS, enumerator->chosen,
        enumerator->chosen_count, enumerator->candidates + first, limit - first, batch + first,
        slack, error));
    for (size_t i = first; i < limit; i++)
        batch[i] += enumerator->priors[i];
    *slack += priors_paid(enumerator);
    return GRN_OK;
}

grn_status grn_enumerator_try_additions(grn_enumerator *enumerator, size_t limit, grn_error **error)
{
    const grn_mover *mover = enumerator->mover;
    const size_t first = grn_enumerator_first_open(enumerator);
    if (first >= limit)
        return GRN_OK;
    double slack = 0;
    GRN_CHECK(grn_enumerator_score_additions(enumerator, first, limit, &slack, error));
    for (size_t i = first;
         (i = mover->scan->next_above(mover->batch, i, limit, enumerator->best_value - slack,
                                      NAN)) < limit;
         i++)
        if (grn_enumerator_push(enumerator, enumerator->candidates[i])) {
            GRN_CHECK(grn_enumerator_try_set(enumerator, error));
            grn_enumerator_pop(enumerator, enumerator->candidates[i]);
        }
    return GRN_OK;
}

static grn_status check_bound(grn_enumerator *enumerator, size_t further, bool *may,
                              grn_error **error)
{
    *may = true;
    if (further > 1)
        return grn_enumerator_may_win(enumerator, further, may, error);
    if (is_worth_asking(enumerator->idle_bounds))
        GRN_CHECK(grn_enumerator_may_win(enumerator, further, may, error));
    enumerator->idle_bounds = *may ? enumerator->idle_bounds + 1 : 0;
    return GRN_OK;
}

static grn_status screen_pairs(grn_enumerator *enumerator, size_t limit, grn_error **error)
{
    memset(enumerator->in_play, 1, limit);
    if (is_worth_asking(enumerator->idle_screens))
        GRN_CHECK(grn_score_worker_screen_pairs(
            enumerator->mover->worker, enumerator->target, enumerator->chosen,
            enumerator->chosen_count, enumerator->candidates, enumerator->priors, limit,
            enumerator->best_value - priors_paid(enumerator), enumerator->in_play, error));
    size_t left = 0;
    for (size_t i = 0; i < limit; i++)
        left += enumerator->in_play[i] != 0;
    enumerator->idle_screens = 4 * left > 3 * limit ? enumerator->idle_screens + 1 : 0;
    return GRN_OK;
}

/* The depth of the recursion is at most the size of a set. */
// NOLINTNEXTLINE(misc-no-recursion)
grn_status grn_enumerator_try_further(grn_enumerator *enumerator, size_t further, size_t limit,
                                      grn_error **error)
{
    bool may = false;
    GRN_CHECK(check_bound(enumerator, further, &may, error));
    if (!may)
        return GRN_OK;
    if (further == 1)
        return grn_enumerator_try_additions(enumerator, limit, error);
    GRN_CHECK(grn_mover_poll(enumerator->mover, error));
    if (further == 2)
        GRN_CHECK(screen_pairs(enumerator, limit, error));
    for (size_t i = grn_max(grn_enumerator_first_open(enumerator), further - 1); i < limit; i++)
        if ((further > 2 || enumerator->in_play[i]) &&
            grn_enumerator_push(enumerator, enumerator->candidates[i])) {
            GRN_CHECK(grn_enumerator_try_further(enumerator, further - 1, i, error));
            grn_enumerator_pop(enumerator, enumerator->candidates[i]);
        }
    return GRN_OK;
}

grn_status grn_enumerator_try_supersets(grn_enumerator *enumerator, grn_error **error)
{
    const size_t room = grn_problem_set_room(enumerator->mover->problem) - enumerator->chosen_count;
    for (size_t further = 1; further <= grn_min(room, enumerator->count); further++) {
        enumerator->idle_bounds = enumerator->idle_screens = 0;
        GRN_CHECK(grn_enumerator_try_further(enumerator, further, enumerator->count, error));
    }
    return GRN_OK;
}
