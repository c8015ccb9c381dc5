/* Tabu search and simulated annealing: walks that may go downhill. */
#include "core/memory.h"
#include "core/order.h"
#include "search/local/frame.h"
#include "search/searches.h"

#include <math.h>

enum { MOST_TENURE = 1000 };

#define STEPS_OPTION(default_value, text)                                                          \
    {                                                                                              \
        .name = "walk-steps",                                                                      \
        .type = GRN_OPTION_INTEGER,                                                                \
        .fallback = (default_value),                                                               \
        .minimum = 1,                                                                              \
        .maximum = 1e9,                                                                            \
        .help = (text),                                                                            \
    }

static const grn_option WALKS = {
    .name = "walks",
    .type = GRN_OPTION_INTEGER,
    .fallback = "4",
    .minimum = 1,
    .maximum = 1e9,
    .help = "how many walks set out from the best network so far",
};
static const grn_option TABU_STEPS = STEPS_OPTION("8", "moves in each walk, per target");
static const grn_option ANNEAL_STEPS = STEPS_OPTION("100", "proposals in each walk, per target");

static const grn_option TENURE = {
    .name = "tenure",
    .type = GRN_OPTION_INTEGER,
    .fallback = "30",
    .minimum = 1,
    .maximum = MOST_TENURE,
    .help = "most steps for which a pair of genes stays as a move left it",
};

static const grn_option TEMPERATURE = {
    .name = "temperature",
    .type = GRN_OPTION_REAL,
    .maximum = 1e300,
    .help = "at the start of each walk, in the score's units; by default fitted to the moves",
};

/* Follows a walk's height, and keeps the highest graph that it leaves. */
typedef struct record {
    grn_graph *peak;
    double height, peak_height; /* above the start */
    bool is_at_peak;
} record;

static bool would_set(const record *walk, const grn_move *move)
{
    return grn_move_improves(move) &&
           walk->height + move->gain > walk->peak_height + 1e-9 * fabs(move->value);
}

/* Comes before the move is made. */
static void note_move(record *walk, const grn_graph *graph, const grn_move *move)
{
    const bool rises = would_set(walk, move);
    if (walk->is_at_peak && !rises)
        grn_graph_copy(walk->peak, graph);
    walk->is_at_peak = rises;
    walk->height += move->gain;
    walk->peak_height = rises ? walk->height : walk->peak_height;
}

/* Climbs from the walk's end, and takes back whatever the peak did better. */
static grn_status finish(grn_explorer *explorer, const record *walk, grn_graph *graph,
                         grn_error **error)
{
    GRN_CHECK(grn_climb(&explorer->climber, graph, error));
    if (!walk->is_at_peak && walk->peak_height > 0)
        grn_splice(&explorer->splicer, graph, walk->peak);
    return GRN_OK;
}

typedef struct tabu_list {
    uint64_t pairs[MOST_TENURE]; /* a ring */
    size_t tenure, step;
    grn_offer *held;
    size_t held_count, held_capacity;
} tabu_list;

/* Never 0, and the same for either direction and any lag. */
static uint64_t pair_of(const grn_move *move)
{
    const grn_parent parent = move->removed != GRN_NO_PARENT ? move->removed : move->added;
    const size_t source = grn_source_of(parent);
    return (uint64_t)grn_min(source, move->target) << 32 | (grn_max(source, move->target) + 1);
}

static bool is_tabu(const tabu_list *list, const grn_move *move)
{
    const uint64_t pair = pair_of(move);
    bool found = false;
    for (size_t i = 0; i < list->tenure; i++)
        found |= list->pairs[i] == pair;
    return found;
}

/* Takes the best move that is not tabu, or that sets a record. */
static grn_status take_step(grn_climber *walker, tabu_list *list, record *walk, bool *found,
                            grn_error **error)
{
    grn_offer offer;
    list->held_count = 0;
    for (;;) {
        GRN_CHECK(grn_climber_next(walker, &offer, found, error));
        if (!*found)
            return GRN_OK;
        if (!is_tabu(list, &offer.move) || would_set(walk, &offer.move))
            break;
        GRN_CHECK(grn_climber_pass(walker, &offer, error));
        GRN_CHECK(GRN_RESERVE(list->held, list->held_capacity, list->held_count + 1, error));
        list->held[list->held_count++] = offer;
    }
    for (size_t i = 0; i < list->held_count; i++)
        GRN_CHECK(grn_queue_push(&walker->queue, &list->held[i], error));
    list->pairs[list->step++ % list->tenure] = pair_of(&offer.move);
    note_move(walk, walker->graph, &offer.move);
    return grn_climber_take(walker, &offer, error);
}

static size_t count_targets(const grn_explorer *explorer, const grn_graph *graph)
{
    size_t count = 0;
    grn_graph_targets(graph, explorer->mover->problem, &count);
    return count;
}

/* Walks differ by their tenure, which must stay below the number of parents that could go. */
static grn_status walk_with_tabus(grn_explorer *explorer, const grn_round *round, grn_graph *graph,
                                  grn_error **error)
{
    const size_t target_count = count_targets(explorer, graph);
    const size_t most =
        grn_min(round->strategy->tenure, target_count * explorer->mover->problem->max_parents);
    grn_status status = GRN_OK;
    tabu_list list = {.tenure = 1 + grn_random_below(&explorer->random, most)};
    record walk = {&explorer->peak, .is_at_peak = true};
    GRN_TRY(grn_climber_start(&explorer->walker, graph, error));
    for (bool found = true; found && list.step < round->strategy->steps * target_count &&
                            !grn_climber_is_weary(&explorer->walker);)
        GRN_TRY(take_step(&explorer->walker, &list, &walk, &found, error));
    status = finish(explorer, &walk, graph, error);
cleanup:
    grn_free(list.held);
    return status;
}

/* A temperature at which the milder of the losing moves often pass. */
static grn_status fit_temperature(grn_explorer *explorer, const size_t *targets, size_t count,
                                  double *temperature, grn_error **error)
{
    enum { DRAWS = 32 };
    double losses[DRAWS];
    size_t loss_count = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        grn_move move;
        GRN_CHECK(grn_explorer_draw(explorer, targets[grn_random_below(&explorer->random, count)],
                                    &move, error));
        if (move.gain < 0 && move.gain > -INFINITY)
            losses[loss_count++] = -move.gain;
    }
    *temperature = loss_count > 0 ? grn_select_real(losses, loss_count, loss_count / 5) : 0;
    return GRN_OK;
}

static grn_status anneal(grn_explorer *explorer, const grn_round *round, grn_graph *graph,
                         grn_error **error)
{
    size_t count = 0;
    const size_t *targets = grn_graph_targets(graph, explorer->mover->problem, &count);
    double first = round->strategy->temperature;
    if (isnan(first))
        GRN_CHECK(fit_temperature(explorer, targets, count, &first, error));
    record walk = {&explorer->peak, .is_at_peak = true};
    const size_t steps = round->strategy->steps * count;
    for (size_t step = 0; step < steps; step++) {
        grn_move move;
        GRN_CHECK(grn_explorer_draw(explorer, targets[grn_random_below(&explorer->random, count)],
                                    &move, error));
        const double temperature = first * (double)(steps - step) / (double)steps;
        if (move.gain < temperature * log1p(-grn_random_uniform(&explorer->random)) ||
            !grn_explorer_may_make(explorer, &move))
            continue;
        note_move(&walk, graph, &move);
        grn_explorer_make(explorer, &move);
    }
    return finish(explorer, &walk, graph, error);
}

static grn_status create(const grn_component *component, const grn_options *options, void **handle,
                         grn_error **error)
{
    enum { WALKS_PER_ROUND = 4 };
    const bool anneals = component == &grn_anneal_search;
    const grn_strategy strategy = {
        .explore = anneals ? anneal : walk_with_tabus,
        .trial_count = grn_options_size(options, &WALKS),
        .round_size = WALKS_PER_ROUND,
        .steps = grn_options_size(options, anneals ? &ANNEAL_STEPS : &TABU_STEPS),
        .tenure = grn_options_size(options, &TENURE),
        .temperature = grn_options_real(options, &TEMPERATURE),
    };
    return grn_local_search_new(&strategy, handle, error);
}

const grn_component grn_tabu_search = {
    .kind = "search",
    .name = "tabu",
    .help = "hill climbing that walks on past a peak, without undoing its latest moves",
    .options = GRN_OPTIONS(&WALKS, &TABU_STEPS, &TENURE),
    .create = create,
};

const grn_component grn_anneal_search = {
    .kind = "search",
    .name = "anneal",
    .help = "simulated annealing: random moves, which may lose less and less as it cools",
    .options = GRN_OPTIONS(&WALKS, &ANNEAL_STEPS, &TEMPERATURE),
    .create = create,
};
