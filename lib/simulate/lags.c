#include "simulate/lags.h"

#include "core/memory.h"
#include "data/alignment.h"

typedef enum visit { UNSEEN, ON_PATH, PLACED } visit;

/* A depth-first walk from targets to their regulators at lag 0. */
typedef struct walk {
    grn_simulation *simulation;
    size_t min_lag, max_lag;
    grn_random random;
    visit *visits;
    size_t *path, *next_arc;
    size_t *order, placed;
} walk;

static grn_status settle_lag(walk *state, grn_arc *arc, grn_error **error)
{
    const bool closes_cycle = state->visits[arc->regulator] == ON_PATH;
    const size_t least = grn_max(state->min_lag, closes_cycle);
    char **names = state->simulation->network->genes->texts;
    if (arc->lag == GRN_LAG_NONE && least <= state->max_lag)
        arc->lag = (int32_t)(least + grn_random_below(&state->random, state->max_lag - least + 1));
    if (arc->lag <= 0 && closes_cycle)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the arc from '%s' to '%s' closes a cycle at lag 0",
                        names[arc->regulator], names[arc->target]);
    if (arc->lag > GRN_MAX_LAG)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "the lag from '%s' to '%s' is past the limit of %d",
                        names[arc->regulator], names[arc->target], GRN_MAX_LAG);
    return GRN_OK;
}

static grn_status walk_from(walk *state, size_t start, grn_error **error)
{
    const grn_simulation *simulation = state->simulation;
    size_t depth = 0;
    state->path[depth++] = start;
    while (depth > 0) {
        const size_t gene = state->path[depth - 1];
        const size_t at = simulation->first_arc[gene] + state->next_arc[gene]++;
        state->visits[gene] = ON_PATH;
        if (at == simulation->first_arc[gene + 1]) {
            state->visits[gene] = PLACED;
            state->order[state->placed++] = gene;
            depth--;
            continue;
        }
        grn_arc *arc = &simulation->network->arcs[at];
        GRN_CHECK(settle_lag(state, arc, error));
        if (arc->lag == 0 && state->visits[arc->regulator] == UNSEEN)
            state->path[depth++] = arc->regulator;
    }
    return GRN_OK;
}

grn_status grn_simulation_draw_lags(grn_simulation *simulation, size_t *order, grn_error **error)
{
    const size_t gene_count = simulation->network->genes->count;
    walk state = {
        .simulation = simulation,
        .min_lag = grn_options_size(simulation->options, &grn_min_lag_option),
        .max_lag = grn_options_size(simulation->options, &grn_max_lag_option),
        .random = grn_simulation_stream(simulation, GRN_DRAW_LAGS, 0),
        .order = order,
    };
    if (state.min_lag > state.max_lag)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "min-lag (%zu) is above max-lag (%zu)",
                        state.min_lag, state.max_lag);
    /* A lag drawn as 0 could leave an arc that was given at lag 0 closing a cycle. */
    for (size_t i = 0; i < simulation->network->arc_count; i++)
        if (simulation->network->arcs[i].lag == 0 && state.min_lag == 0 && state.max_lag > 0)
            state.min_lag = 1;
    grn_status status = GRN_OK;
    GRN_TRY(GRN_ALLOCATE(state.visits, gene_count, error));
    GRN_TRY(GRN_ALLOCATE(state.path, gene_count, error));
    GRN_TRY(GRN_ALLOCATE(state.next_arc, gene_count, error));
    for (size_t gene = 0; gene < gene_count; gene++)
        if (state.visits[gene] == UNSEEN)
            GRN_TRY(walk_from(&state, gene, error));
cleanup:
    grn_free(state.visits);
    grn_free(state.path);
    grn_free(state.next_arc);
    return status;
}
