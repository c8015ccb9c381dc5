/* Persist (Moerchen and Ultsch 2005): greedily picks the percentiles whose levels last longest.
 *
 * The distinct candidates slice the values once. A level is a run of slices, so one tally of the
 * transitions per round gives the counts for every candidate as differences of running totals. */
#include "core/memory.h"
#include "core/order.h"
#include "data/alignment.h"
#include "discretize/rules.h"

#include <math.h>

enum {
    FIRST_PERCENTILE = 5,
    CANDIDATES = 91,
    BARRED_ON_EACH_SIDE = 4,
    MOST_SLICES = CANDIDATES + 1,
};

/* Gains this close are equal, and the lower cut wins. */
constexpr double TIE = 1e-12;

typedef struct transition {
    uint8_t from, to; /* slices */
} transition;

/* Boundary b lies below slice b. Arrays over boundaries hold totals of the slices below. */
typedef struct slicing {
    const grn_cut_request *request;
    size_t slice_count;
    double cuts[MOST_SLICES];        /* cuts[b - 1] is at boundary b */
    uint8_t boundary_of[CANDIDATES]; /* 0 for a candidate that is barred or has nothing below it */
    bool is_chosen[MOST_SLICES + 1];
    uint32_t samples[MOST_SLICES + 1], departures[MOST_SLICES + 1];

    transition *transitions;
    size_t transition_count;

    /* Per round: the chosen boundaries around each slice, and the transitions that stay within one
     * level, totalled by their lower and by their upper slice. */
    uint8_t level_start[MOST_SLICES], level_end[MOST_SLICES];
    uint32_t stays_by_lower[MOST_SLICES + 1], stays_by_upper[MOST_SLICES + 1];
} slicing;

static void find_slices(slicing *state)
{
    double *sorted = state->request->work;
    const size_t count = state->request->count;
    grn_sort_reals(sorted, count);
    size_t boundary = 0, previous_rank = 0;
    for (size_t i = 0; i < CANDIDATES; i++) {
        const size_t rank = grn_quantile_rank(count, FIRST_PERCENTILE + i, 100);
        if (sorted[rank] > sorted[previous_rank]) {
            const size_t below =
                previous_rank +
                grn_count_below(sorted + previous_rank, rank - previous_rank, sorted[rank]);
            state->cuts[boundary++] = grn_cut_between(sorted[below - 1], sorted[below]);
            state->samples[boundary] = (uint32_t)below;
        }
        state->boundary_of[i] = (uint8_t)boundary;
        previous_rank = rank;
    }
    state->slice_count = boundary + 1;
    state->samples[state->slice_count] = (uint32_t)count;
    state->is_chosen[0] = state->is_chosen[state->slice_count] = true;
}

static uint8_t slice_of(const slicing *state, size_t sample)
{
    const double value = state->request->values[sample];
    const size_t below = grn_count_below(state->cuts, state->slice_count - 1, value);
    return (uint8_t)(below + (below + 1 < state->slice_count && state->cuts[below] == value));
}

static void make_totals(uint32_t *counts, size_t slice_count)
{
    for (size_t boundary = 1; boundary <= slice_count; boundary++)
        counts[boundary] += counts[boundary - 1];
}

static void find_transitions(slicing *state)
{
    const grn_dataset *dataset = state->request->dataset;
    for (size_t series = 0; series < dataset->series_count; series++) {
        if (dataset->series[series].kind == GRN_SERIES_STEADY_STATES)
            continue;
        const size_t lead = grn_series_lead(dataset, series, 1);
        uint8_t from = slice_of(state, grn_series_earlier(dataset, series, lead, 1));
        for (size_t sample = dataset->series_starts[series] + lead;
             sample < dataset->series_starts[series + 1]; sample++) {
            const uint8_t to = slice_of(state, sample);
            state->transitions[state->transition_count++] = (transition){from, to};
            state->departures[from + 1]++;
            from = to;
        }
    }
    make_totals(state->departures, state->slice_count);
}

static void tally_stays(slicing *state)
{
    const size_t slices = state->slice_count;
    for (size_t low = 0, high = slices - 1; low < slices; low++, high--) {
        state->level_start[low] =
            state->is_chosen[low] ? (uint8_t)low : state->level_start[low - 1];
        state->level_end[high] =
            state->is_chosen[high + 1] ? (uint8_t)(high + 1) : state->level_end[high + 1];
        state->stays_by_lower[low + 1] = state->stays_by_upper[low + 1] = 0;
    }
    for (size_t i = 0; i < state->transition_count; i++) {
        const transition step = state->transitions[i];
        const bool stays = state->level_start[step.from] == state->level_start[step.to];
        state->stays_by_lower[grn_min(step.from, step.to) + 1] += stays;
        state->stays_by_upper[grn_max(step.from, step.to) + 1] += stays;
    }
    make_totals(state->stays_by_lower, slices);
    make_totals(state->stays_by_upper, slices);
}

static double share(uint32_t part, uint32_t whole, double epsilon)
{
    return part == 0 ? epsilon : part == whole ? 1 - epsilon : (double)part / whole;
}

/* |a - p| (logit a - logit p) / 2, for the level between two boundaries: p is its share of the
 * samples, and a the share of its departures that stay in it. */
static double persistence(const slicing *state, size_t start, size_t end, const uint32_t *stays)
{
    const double epsilon = state->request->persist_epsilon;
    const double p = share(state->samples[end] - state->samples[start],
                           state->samples[state->slice_count], epsilon);
    const double a = share(stays[end] - stays[start],
                           state->departures[end] - state->departures[start], epsilon);
    return fabs(a - p) * log(a * (1 - p) / (p * (1 - a))) / 2;
}

/* CANDIDATES if none is left. */
static size_t best_candidate(const slicing *state)
{
    size_t best = CANDIDATES, tried = 0, level = MOST_SLICES;
    double best_gain = -INFINITY, unsplit = 0;
    for (size_t i = 0; i < CANDIDATES; i++) {
        const size_t boundary = state->boundary_of[i];
        if (state->is_chosen[boundary] || boundary == tried)
            continue;
        tried = boundary;
        const size_t start = state->level_start[boundary], end = state->level_end[boundary];
        if (grn_min(state->samples[boundary] - state->samples[start],
                    state->samples[end] - state->samples[boundary]) <
            state->request->persist_min_count)
            continue;
        if (start != level)
            unsplit = persistence(state, start, end, state->stays_by_lower);
        level = start;
        const double gain = persistence(state, start, boundary, state->stays_by_upper) +
                            persistence(state, boundary, end, state->stays_by_lower) - unsplit;
        if (gain > best_gain + TIE) {
            best_gain = gain;
            best = i;
        }
    }
    return best;
}

static bool choose_cut(slicing *state)
{
    tally_stays(state);
    const size_t best = best_candidate(state);
    if (best == CANDIDATES)
        return false;
    state->is_chosen[state->boundary_of[best]] = true;
    for (size_t i = best - grn_min(best, BARRED_ON_EACH_SIDE);
         i < grn_min(best + BARRED_ON_EACH_SIDE + 1, CANDIDATES); i++)
        state->boundary_of[i] = 0;
    return true;
}

grn_status grn_cut_by_persistence(const grn_cut_request *request, double *cuts, size_t *cut_count,
                                  grn_error **error)
{
    slicing state = {.request = request};
    GRN_CHECK(GRN_ALLOCATE(state.transitions, request->count, error));
    find_slices(&state);
    find_transitions(&state);
    for (size_t levels = 1; levels < request->level_count && choose_cut(&state);)
        levels++;
    for (size_t boundary = 1; boundary < state.slice_count; boundary++)
        if (state.is_chosen[boundary])
            cuts[(*cut_count)++] = state.cuts[boundary - 1];
    grn_free(state.transitions);
    return GRN_OK;
}
