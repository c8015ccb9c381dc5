/* What other targets' parents say against a lag-0 arc. Its room is a factor on its prior odds. */
#include "search/posterior/posterior.h"

#include "core/memory.h"

#include <math.h>

/* A lag-0 arc can lower the odds of its reverse by at most this factor. */
static const double LEAST_ROOM = 0.01;

/* Two targets of one regulator move together, and each tells what the regulator's noisy measurement
 * does not. So between such siblings the log odds of a lag-0 arc are this much lower. */
static const double SIBLING_COST = 1;
static const double NEGLIGIBLE = 1e-3;

/* Two genes cannot both follow each other at lag 0. As in belief propagation, this is the chance
 * that the reverse arc is absent, had the arc itself not pushed the reverse down. */
static double room_beside_reverse(const grn_posterior *posterior, size_t source, size_t target)
{
    const grn_belief *reverse = grn_posterior_reverse(posterior, source, target);
    if (reverse == NULL)
        return 1;
    const double absent = 1 - fmin(reverse->latest, 1);
    return fmax(absent / (absent + reverse->latest / reverse->room), LEAST_ROOM);
}

/* The chance that a target has, at any lag, a regulator that is in the source's slots. */
static double sibling_chance(const grn_posterior *posterior, grn_record record, size_t source)
{
    const size_t other = posterior->target_indices[source];
    const size_t regulators = posterior->problem->regulator_count;
    if (other == SIZE_MAX)
        return 0;
    const uint32_t *slots = grn_posterior_record(posterior, other).slots;
    double chance = 0;
    for (const uint32_t *slot = slots; slot < slots + posterior->slot_count; slot++) {
        if (*slot >= posterior->gene_candidates)
            continue;
        for (size_t at = *slot % regulators; at < posterior->gene_candidates; at += regulators) {
            const grn_belief *shared = grn_record_find(record, at);
            chance += shared != NULL ? shared->latest : 0;
        }
    }
    return fmin(chance, 1);
}

static float find_room(const grn_posterior *posterior, size_t index, const grn_belief *belief)
{
    const grn_problem *problem = posterior->problem;
    const grn_parent parent = problem->candidates[belief->candidate];
    if (grn_lag_of(parent) > 0)
        return 1;
    const size_t source = grn_source_of(parent);
    const double siblings =
        belief->latest < NEGLIGIBLE
            ? 0
            : sibling_chance(posterior, grn_posterior_record(posterior, index), source);
    return (float)(room_beside_reverse(posterior, source, problem->targets[index]) *
                   exp(-SIBLING_COST * siblings));
}

grn_status grn_posterior_make_room(const grn_posterior *posterior, grn_error **error)
{
    const size_t targets = posterior->problem->target_count, width = posterior->belief_room;
    float *rooms = NULL;
    GRN_CHECK(GRN_ALLOCATE(rooms, targets * width, error));
    for (size_t index = 0; index < targets; index++) {
        const grn_record record = grn_posterior_record(posterior, index);
        for (size_t i = 0; i < record.head->belief_count; i++)
            rooms[index * width + i] = find_room(posterior, index, &record.beliefs[i]);
    }
    for (size_t index = 0; index < targets; index++) {
        const grn_record record = grn_posterior_record(posterior, index);
        for (size_t i = 0; i < record.head->belief_count; i++)
            record.beliefs[i].room = rooms[index * width + i];
    }
    grn_free(rooms);
    return GRN_OK;
}
