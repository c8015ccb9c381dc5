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

    /* What the tally's sums are for. */
    const grn_block *swept;
    size_t swept_count, swept_lag;
    uint64_t swept_lanes[2];
    grn_weights swept_weights;
    double sum_error;
} batch;

static void find_stretch(const grn_counter *counter, const grn_parent *candidates, size_t left,
                         stretch *found)
{
    const size_t block = counter->lane_of[grn_source_of(candidates[0])] / GRN_LANES;
    found->block = &counter->blocks[block];
    found->lag = grn_lag_of(candidates[0]);
    found->count = grn_min(left, found->block->lane_count);
    found->lanes = UINT64_MAX >> (GRN_LANES - found->count);
    found->is_in_order =
        counter->lanes->match(candidates, found->block->genes, found->count, found->lag);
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
    return grn_counting_load(at->scratch, at->target, at->base, at->base_count, part, lag,
                             GRN_WITH_ROWS, error);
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

static void write_scores(const grn_counter *counter, const stretch *from, uint64_t lanes,
                         grn_form form, const double *restrict sums, double *restrict scores)
{
    if (from->is_in_order && lanes == from->lanes) {
        counter->lanes->to_scores(sums, from->count, form.scale, form.offset, scores);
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

/* The sums of some lanes of a stretch. The next stretch, unless NULL, will probably need the same
 * weights, and is swept along with it. */
static grn_status sweep(batch *at, const stretch *from, uint64_t lanes, const stretch *next,
                        grn_weights weights, const double **sums, grn_error **error)
{
    if (from->block < at->swept || from->block >= at->swept + at->swept_count ||
        from->lag != at->swept_lag || (lanes & ~at->swept_lanes[from->block - at->swept]) != 0 ||
        !grn_weights_are_equal(weights, at->swept_weights)) {
        const bool takes_next = next != nullptr && from->block->half == 0 &&
                                next->block == from->block + 1 && next->lag == from->lag;
        at->swept = from->block;
        at->swept_count = 1 + (size_t)takes_next;
        at->swept_lanes[0] = lanes;
        at->swept_lanes[1] = takes_next ? next->lanes : 0;
        at->swept_lag = from->lag;
        at->swept_weights = weights;
        at->sum_error = 0;
        GRN_CHECK(grn_tally_sweep(at->scratch->tally, weights, at->swept, at->swept_lanes,
                                  at->swept_count, from->lag, at->scratch->tally->sums,
                                  &at->sum_error, error));
    }
    *sums = at->scratch->tally->sums + (from->block - at->swept) * GRN_LANES;
    return GRN_OK;
}

/* Lanes of different level counts share one sweep unless their weights differ too, as in BDeu. */
static grn_status score_stretch(batch *at, const stretch *from, const stretch *next, double *scores,
                                double *tolerance, grn_error **error)
{
    static const double NO_SUMS[GRN_LANES];
    const grn_block *block = from->block;
    uint64_t left = from->lanes;
    for (size_t kind = 0; kind < block->kind_count; kind++) {
        const uint64_t lanes = left & block->kind_lanes[kind];
        if (lanes == 0)
            continue;
        const grn_form form = *form_for(at, from->lag, block->kind_levels[kind]);
        const double *sums = NO_SUMS;
        if (form.offset > -INFINITY) {
            GRN_CHECK(sweep(at, from, left,
                            lanes == left || form.weights.cell == 0 ? next : nullptr, form.weights,
                            &sums, error));
            if (form.scale * at->sum_error > *tolerance)
                *tolerance = form.scale * at->sum_error;
        }
        /* Writing all lanes at once is faster, and the kinds that follow overwrite their own. */
        write_scores(at->scratch->model->counter, from, left == from->lanes ? left : lanes, form,
                     sums, scores);
        left &= ~lanes;
    }
    return GRN_OK;
}

grn_status grn_counting_score_additions(void *model, void *scratch, size_t target, int32_t,
                                        const grn_parent *base, size_t base_count,
                                        const grn_parent *candidates, size_t candidate_count,
                                        double *scores, double *tolerance, grn_error **error)
{
    const grn_counter *counter = ((const grn_counting_model *)model)->counter;
    batch at = {.scratch = scratch,
                .target = target,
                .base = base,
                .base_count = base_count,
                .swept = counter->blocks};
    for (size_t i = 0; i < base_count; i++)
        at.base_window = grn_max(at.base_window, grn_lag_of(base[i]));

    stretch stretches[2], *now = &stretches[0], *next = &stretches[1];
    if (candidate_count > 0)
        find_stretch(counter, candidates, candidate_count, now);
    for (size_t done = 0; done < candidate_count;) {
        const size_t end = done + now->count;
        if (end < candidate_count)
            find_stretch(counter, candidates + end, candidate_count - end, next);
        GRN_CHECK(load_for_lag(&at, now->lag, error));
        GRN_CHECK(score_stretch(&at, now, end < candidate_count ? next : nullptr, scores + done,
                                tolerance, error));
        stretch *const spare = now;
        now = next;
        next = spare;
        done = end;
    }
    return GRN_OK;
}
