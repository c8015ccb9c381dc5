#include "search/exact/effort.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/random.h"

#include <math.h>
#include <string.h>

const grn_option grn_exact_limit_option = {
    .name = "exact-limit",
    .type = GRN_OPTION_REAL,
    .fallback = "3600",
    .maximum = 1e12,
    .help = "refuse an exact search that is expected to take more seconds than this",
};

typedef struct grn_effort {
    double sets; /* of parents, that the bounds leave to score */
    double seconds;
} grn_effort;

constexpr int TARGETS_TO_PROBE = 16;
constexpr int PROBES_PER_SIZE = 5;
constexpr int WIDEST_PROBE = 256;

/* Seconds: that one probe should take at most, and after which no further target is probed. */
constexpr double PROBE_TIME = 1e-3;
constexpr double PROBING_TIME = 0.3;

static void take_in_hand(grn_enumerator *enumerator, grn_set set)
{
    memcpy(enumerator->chosen, set.parents, set.count * sizeof *set.parents);
    enumerator->chosen_count = set.count;
}

grn_status grn_enumerator_guess(grn_enumerator *enumerator, size_t target, grn_error **error)
{
    GRN_CHECK(grn_enumerator_start(enumerator, target, true, error));
    do {
        take_in_hand(enumerator, grn_enumerator_best(enumerator));
        GRN_CHECK(grn_enumerator_try_additions(enumerator, enumerator->count, error));
    } while (enumerator->best_count > enumerator->chosen_count);
    return GRN_OK;
}

/* Adds about `size` random genes, and each input or not. */
static void draw_set(grn_enumerator *enumerator, size_t size, grn_random *random)
{
    take_in_hand(enumerator,
                 grn_problem_required_set(enumerator->mover->problem, enumerator->target));
    for (size_t tries = 4 * size; size > 0 && tries > 0; tries--)
        size -= grn_enumerator_push(
            enumerator, enumerator->candidates[grn_random_below(random, enumerator->gene_count)]);
    for (size_t i = enumerator->gene_count; i < enumerator->count; i++)
        if (grn_random_bits(random) & 1)
            grn_enumerator_push(enumerator, enumerator->candidates[i]);
}

/* Of the sets of `size` genes: the share that the bounds leave in play, and the seconds that each
 * of those takes, which come in as those of the size before. A probe tries the last one or two
 * parents of a random set, as the search would. The median shrugs off a probe that was interrupted.
 */
static grn_status probe_size(grn_enumerator *enumerator, size_t size, grn_random *random,
                             double *share, double *seconds, grn_error **error)
{
    const size_t further = grn_min(size, 2);
    const double affordable = size > 1 ? 2 + sqrt(2 * PROBE_TIME / *seconds) : INFINITY;
    const double typical = (double)(further * enumerator->gene_count) / (double)size;
    const size_t limit = grn_max(further, (size_t)fmin(fmin(affordable, WIDEST_PROBE), typical));
    const double sets = further > 1 ? (double)(limit * (limit - 1)) / 2 : (double)limit;
    double times[PROBES_PER_SIZE];
    size_t count = 0;
    for (size_t probe = 0; probe < PROBES_PER_SIZE; probe++) {
        bool may = false;
        draw_set(enumerator, size - further, random);
        GRN_CHECK(grn_enumerator_may_win(enumerator, further, &may, error));
        if (!may)
            continue;
        const double start = grn_platform_seconds();
        GRN_CHECK(grn_enumerator_try_further(enumerator, further, limit, error));
        times[count++] = (grn_platform_seconds() - start) / sets;
    }
    *share = (double)count / PROBES_PER_SIZE;
    *seconds = count > 0 ? grn_median(times, count) : 0;
    return GRN_OK;
}

static grn_status probe_target(grn_enumerator *enumerator, size_t target, grn_effort *effort,
                               grn_error **error)
{
    const grn_problem *problem = enumerator->mover->problem;
    const double start = grn_platform_seconds();
    GRN_CHECK(grn_enumerator_guess(enumerator, target, error));
    const double guess_seconds = (grn_platform_seconds() - start) /
                                 (double)(enumerator->count * (enumerator->best_count + 1) + 1);
    size_t genes = 0;
    for (size_t i = 0; i < enumerator->gene_count; i++)
        genes += enumerator->priors[i] > -INFINITY;
    const size_t room = problem->max_parents - grn_problem_required_set(problem, target).count;

    grn_random random = grn_random_stream(0, target);
    double sets = exp2(fmin((double)(enumerator->count - enumerator->gene_count), 500));
    double share = 1, seconds = 0;
    for (size_t size = 1; size <= grn_min(room, genes) && share > 0; size++) {
        seconds = fmax(seconds, guess_seconds);
        GRN_CHECK(probe_size(enumerator, size, &random, &share, &seconds, error));
        sets = fmin(sets * (double)(genes + 1 - size) / (double)size, 1e200);
        effort->sets += sets * share;
        effort->seconds += sets * share * seconds;
    }
    return GRN_OK;
}

static grn_status estimate(grn_enumerator *enumerator, grn_effort *effort, grn_error **error)
{
    const grn_problem *problem = enumerator->mover->problem;
    const size_t count = problem->target_count, wanted = grn_min(count, TARGETS_TO_PROBE);
    const double end = grn_platform_seconds() + PROBING_TIME;
    *effort = (grn_effort){0, 0};
    if (count == 0)
        return GRN_OK;
    size_t probed = 0;
    for (; probed < wanted && (probed == 0 || grn_platform_seconds() < end); probed++)
        GRN_CHECK(
            probe_target(enumerator, problem->targets[probed * count / wanted], effort, error));
    const double scale = (double)count / (double)probed;
    effort->sets *= scale;
    effort->seconds *= scale / (double)grn_min(problem->job.threads, count);
    return GRN_OK;
}

static grn_status refuse(grn_effort effort, double limit, grn_error **error)
{
    static const struct {
        const char *name;
        double seconds;
    } UNITS[] = {{"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"seconds", 1}};
    size_t unit = 0;
    while (unit + 1 < GRN_LENGTH(UNITS) && effort.seconds < 2 * UNITS[unit].seconds)
        unit++;
    return GRN_FAIL(
        error, GRN_ERROR_LIMIT,
        "an exact search would score about %.1g sets of parents and take about %.0f %s, "
        "past the exact-limit of %g seconds; lower max-parents or max-lag, list fewer "
        "regulators, or use the search evolve",
        effort.sets, fmin(ceil(effort.seconds / UNITS[unit].seconds), 1e15), UNITS[unit].name,
        limit);
}

grn_status grn_effort_check(grn_enumerator *enumerator, double passes, double limit,
                            double *seconds, grn_error **error)
{
    grn_effort effort;
    GRN_CHECK(estimate(enumerator, &effort, error));
    *seconds = effort.seconds *= passes;
    return effort.seconds > limit ? refuse(effort, limit, error) : GRN_OK;
}
