#include "search/exact/choices.h"

#include "core/memory.h"

#include <math.h>

typedef struct listing {
    grn_choices *choices;
    grn_enumerator *enumerator;
    const grn_coupled_genes *coupled;
} listing;

static double best_within(const grn_choices *choices, uint32_t available)
{
    for (size_t i = 0; i < choices->count; i++)
        if ((choices->items[i].needs & ~available) == 0)
            return choices->items[i].value;
    return -INFINITY;
}

grn_status grn_choices_add(grn_choices *choices, uint32_t needs, grn_set set, double value,
                           grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(choices->items, choices->capacity, choices->count + 1, error));
    GRN_CHECK(GRN_RESERVE(choices->parents, choices->parent_capacity,
                          choices->parent_count + set.count + 1, error));
    size_t at = choices->count++;
    for (; at > 0 && choices->items[at - 1].value < value; at--)
        choices->items[at] = choices->items[at - 1];
    choices->items[at] = (grn_choice){value, needs, choices->parent_count, set.count};
    for (size_t i = 0; i < set.count; i++)
        choices->parents[choices->parent_count++] = set.parents[i];
    return GRN_OK;
}

/* The set in hand has the coupled parents `needs`; goes on to those with more from below `limit`.
 * In this order, every subset of a choice comes before it. */
// NOLINTNEXTLINE(misc-no-recursion)
static grn_status visit(const listing *list, uint32_t needs, size_t limit, grn_error **error)
{
    grn_enumerator *enumerator = list->enumerator;
    GRN_CHECK(grn_mover_poll(enumerator->mover, error));
    const double rival = best_within(list->choices, needs);
    enumerator->best_value = rival;
    GRN_CHECK(grn_enumerator_try_set(enumerator, error));
    GRN_CHECK(grn_enumerator_try_supersets(enumerator, error));
    if (enumerator->best_value > rival || list->choices->count == 0)
        GRN_CHECK(grn_choices_add(list->choices, needs, grn_enumerator_best(enumerator),
                                  enumerator->best_value, error));

    bool may = false;
    if (limit > 0)
        GRN_CHECK(grn_enumerator_may_grow(enumerator, &may, error));
    for (size_t i = 0; may && i < limit; i++) {
        const grn_parent parent = grn_parent_at(list->coupled->genes[i], 0);
        if (grn_enumerator_push(enumerator, parent)) {
            GRN_CHECK(visit(list, needs | 1U << i, i, error));
            grn_enumerator_pop(enumerator, parent);
        }
    }
    return GRN_OK;
}

grn_status grn_choices_list(grn_choices *choices, grn_enumerator *enumerator, size_t target,
                            const grn_coupled_genes *coupled, grn_error **error)
{
    GRN_CHECK(grn_enumerator_start(enumerator, target, false, error));
    uint32_t required = 0;
    for (size_t i = 0; i < coupled->count; i++)
        if (grn_problem_requires(enumerator->mover->problem, target,
                                 grn_parent_at(coupled->genes[i], 0)))
            required |= 1U << i;
    return visit(&(listing){choices, enumerator, coupled}, required, coupled->count, error);
}

void grn_choices_clear(grn_choices *choices)
{
    grn_free(choices->items);
    grn_free(choices->parents);
}
