/* Scoring many candidates for one further parent, a block of them at a time. */
#include "core/memory.h"
#include "score/counting/model.h"

#include <math.h>
#include <string.h>

enum { REMEMBERED_FORMS = 4 };

/* Consecutive candidates that share a block and a lag. */
typedef struct stretch {
    const grn_block *block;
    size_t lag, count;
    uint64_t lanes;
    bool is_in_order;           /* candidate i is in lane i */
    uint8_t lane_at[GRN_LANES]; /* if not */
} stretch;

typedef struct batch {
    grn_counting_scratch *scratch;
    size_t target;
    const grn_parent *base;
    size_t base_count, base_window;

    /* What the rows are split for, and the score of the parents outside that part. */
    bool is_loaded;
    size_t window;
    grn_part part;
    double other_part;

    /* Blocks need the same few forms again and again. Indexed by level count. */
    grn_parent_shape form_keys[REMEMBERED_FORMS];
    grn_form forms[REMEMBERED_FORMS];
} batch;

static bool fills_lanes(const grn_block *block, const grn_parent *candidates, size_t count,
                        size_t lag)
{
    grn_parent differences = 0;
    for (size_t lane = 0; lane < count; lane++)
        differences |= candidates[lane] ^ (block->genes[lane] | (grn_parent)lag);
    return differences == 0;
}

static void find_stretch(const grn_counter *counter, const grn_parent *candidates, size_t left,
                         stretch *found)
{
    const size_t block = counter->lane_of[grn_source_of(candidates[0])] / GRN_LANES;
    found->block = &counter->blocks[block];
    found->lag = grn_lag_of(candidates[0]);
    found->count = grn_min(left, found->block->lane_count);
    found->lanes = UINT64_MAX >> (GRN_LANES - found->count);
    found->is_in_order = fills_lanes(found->block, candidates, found->count, found->lag);
    if (found->is_in_order)
        return;

    size_t count = 0;
    uint64_t lanes = 0;
    for (; count < grn_min(left, GRN_LANES); count++) {
        const size_t lane = counter->lane_of[grn_source_of(candidates[count])] - block * GRN_LANES;
        if (lane >= GRN_LANES || grn_lag_of(candidates[count]) != found->lag)
            break;
        found->lane_at[count] = (uint8_t)lane;
        lanes |= UINT64_C(1) << lane;
    }
    found->count = count;
    found->lanes = lanes;
}

static grn_status load_for_lag(batch *at, size_t lag, grn_error **error)
{
    const grn_formula *formula = at->scratch->model->formula;
    const size_t window = formula->has_own_window ? grn_max(at->base_window, lag) : 0;
    const grn_part part = !formula->splits ? GRN_ALL_PARENTS
                          : lag == 0       ? GRN_INSTANT_PARENTS
                                           : GRN_DELAYED_PARENTS;
    if (at->is_loaded && at->window == window && at->part == part)
        return GRN_OK;
    at->is_loaded = true;
    at->window = window;
    at->part = part;
    if (formula->splits)
        GRN_CHECK(grn_counting_score_part(at->scratch, at->target, at->base, at->base_count,
                                          lag == 0 ? GRN_DELAYED_PARENTS : GRN_INSTANT_PARENTS,
                                          &at->other_part, error));
    return grn_counting_load(at->scratch, at->target, at->base, at->base_count, part, lag, true,
                             error);
}

static const grn_form *form_for(batch *at, size_t lag, size_t level_count)
{
    grn_parent_shape *key = &at->form_keys[level_count % REMEMBERED_FORMS];
    grn_form *form = &at->forms[level_count % REMEMBERED_FORMS];
    if (key->lag != lag || key->level_count != level_count) {
        *key = (grn_parent_shape){lag, level_count};
        *form = grn_counting_form_with(at->scratch, *key);
        form->offset += at->other_part;
    }
    return form;
}

static void write_scores(const stretch *from, uint64_t lanes, grn_form form,
                         const double *restrict sums, double *restrict scores)
{
    if (from->is_in_order && lanes == from->lanes) {
        for (size_t i = 0; i < from->count; i++)
            scores[i] = form.scale * sums[i] + form.offset;
    } else if (from->is_in_order) {
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = __builtin_ctzll(lanes);
            scores[lane] = form.scale * sums[lane] + form.offset;
        }
    } else {
        for (size_t i = 0; i < from->count; i++)
            if (lanes >> from->lane_at[i] & 1)
                scores[i] = form.scale * sums[from->lane_at[i]] + form.offset;
    }
}

/* Lanes of different level counts share one sweep unless their weights differ too, as in BDeu. */
static grn_status score_stretch(batch *at, const stretch *from, double *scores, double *tolerance,
                                grn_error **error)
{
    const grn_block *block = from->block;
    double sums[GRN_LANES];
    grn_weights swept = {-1, -1};
    uint64_t left = from->lanes;
    for (size_t kind = 0; kind < block->kind_count; kind++) {
        const uint64_t lanes = left & block->kind_lanes[kind];
        if (lanes == 0)
            continue;
        const grn_form form = *form_for(at, from->lag, block->kind_levels[kind]);
        if (form.offset == -INFINITY) {
            memset(sums, 0, sizeof sums);
            swept = (grn_weights){-1, -1};
        } else if (form.weights.cell != swept.cell || form.weights.group != swept.group) {
            double sum_error = 0;
            GRN_CHECK(grn_tally_sweep(at->scratch->tally, form.weights, block, left, from->lag,
                                      sums, &sum_error, error));
            if (form.scale * sum_error > *tolerance)
                *tolerance = form.scale * sum_error;
            swept = form.weights;
        }
        /* Writing all lanes at once is faster, and the kinds that follow overwrite their own. */
        write_scores(from, left == from->lanes ? left : lanes, form, sums, scores);
        left &= ~lanes;
    }
    return GRN_OK;
}

grn_status grn_counting_score_additions(void *model, void *scratch, size_t target, int32_t variant,
                                        const grn_parent *base, size_t base_count,
                                        const grn_parent *candidates, size_t candidate_count,
                                        double *scores, double *tolerance, grn_error **error)
{
    (void)variant;
    const grn_counter *counter = ((const grn_counting_model *)model)->counter;
    batch at = {.scratch = scratch, .target = target, .base = base, .base_count = base_count};
    for (size_t i = 0; i < base_count; i++)
        at.base_window = grn_max(at.base_window, grn_lag_of(base[i]));

    stretch next;
    for (size_t done = 0; done < candidate_count; done += next.count) {
        find_stretch(counter, candidates + done, candidate_count - done, &next);
        GRN_CHECK(load_for_lag(&at, next.lag, error));
        GRN_CHECK(score_stretch(&at, &next, scores + done, tolerance, error));
    }
    return GRN_OK;
}
