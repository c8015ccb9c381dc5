/* What other targets' parents say against a lag-0 arc. Its room is a factor on its prior odds. */
#include "search/posterior/posterior.h"

#include "core/memory.h"

#include <math.h>

/* A lag-0 arc can lower the odds of its reverse by at most this factor. */
constexpr double LEAST_ROOM = 0.01;

/* Two targets of one regulator move together, and each tells what the regulator's noisy measurement
 * does not. So between such siblings the log odds of a lag-0 arc are this much lower. */
constexpr double SIBLING_COST = 1;
constexpr double NEGLIGIBLE = 1e-3;

/* Two genes cannot both follow each other at lag 0. As in belief propagation, this is the chance
 * that the reverse arc is absent, had the arc itself not pushed the reverse down. */
static double room_beside_reverse(const grn_posterior *posterior, size_t source, size_t target)
{
    const grn_belief *reverse = grn_posterior_reverse(posterior, source, target);
    if (reverse == nullptr)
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
            chance += shared != nullptr ? shared->latest : 0;
        }
    }
    return fmin(chance, 1);
}

/* Beliefs are in the order of the candidates, so those at lag 0 come first. */
static bool is_at_lag_zero(const grn_posterior *posterior, grn_record record, size_t belief)
{
    return belief < record.head->belief_count &&
           grn_lag_of(posterior->problem->candidates[record.beliefs[belief].candidate]) == 0;
}

static float find_room(const grn_posterior *posterior, size_t index, const grn_belief *belief)
{
    const grn_problem *problem = posterior->problem;
    const size_t source = grn_source_of(problem->candidates[belief->candidate]);
    const double siblings =
        belief->latest < NEGLIGIBLE
            ? 0
            : sibling_chance(posterior, grn_posterior_record(posterior, index), source);
    return (float)(room_beside_reverse(posterior, source, problem->targets[index]) *
                   exp(-SIBLING_COST * siblings));
}

/* New rooms wait here, since each depends on the old room of its reverse. */
typedef struct survey {
    const grn_posterior *posterior;
    float *rooms;
} survey;

static grn_status find_rooms(void *context, size_t index, size_t, grn_error **)
{
    const survey *found = context;
    const grn_posterior *posterior = found->posterior;
    const grn_record record = grn_posterior_record(posterior, index);
    float *rooms = found->rooms + index * posterior->belief_room;
    for (size_t i = 0; is_at_lag_zero(posterior, record, i); i++)
        rooms[i] = find_room(posterior, index, &record.beliefs[i]);
    return GRN_OK;
}

grn_status grn_posterior_make_room(const grn_posterior *posterior, grn_job *job, grn_error **error)
{
    const size_t targets = posterior->problem->target_count, width = posterior->belief_room;
    survey found = {.posterior = posterior};
    GRN_CHECK(GRN_ALLOCATE(found.rooms, targets * width, error));
    const grn_status status = grn_parallel_for(job, targets, find_rooms, &found, error);
    for (size_t index = 0; status == GRN_OK && index < targets; index++) {
        const grn_record record = grn_posterior_record(posterior, index);
        for (size_t i = 0; is_at_lag_zero(posterior, record, i); i++)
            record.beliefs[i].room = found.rooms[index * width + i];
    }
    grn_free(found.rooms);
    return status;
}
