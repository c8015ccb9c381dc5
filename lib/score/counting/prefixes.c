/* Scoring nested sets. Each parent refines the split of those before it, and a row that is alone in
 * its group stays so, which makes the later parents nearly free. */
#include "score/counting/model.h"

#include <math.h>

static grn_status sum_with_loners(grn_tally *tally, grn_weights weights, size_t loner_count,
                                  double *sum, grn_error **error)
{
    *sum = 0;
    if (tally->cells.group_count > 0)
        GRN_CHECK(grn_tally_sum(tally, weights, sum, error));
    if (weights.cell > 0)
        *sum += (double)loner_count * log(weights.cell / weights.group);
    return GRN_OK;
}

/* For the window of the last parent. Refining ends once all rows are alone, which a split by all
 * the parents would not. */
static grn_status start_again(grn_counting_scratch *scratch, size_t target,
                              const grn_parent *parents, size_t count, size_t *loner_count,
                              grn_error **error)
{
    const size_t window = count > 0 ? grn_lag_of(parents[count - 1]) : 0;
    GRN_CHECK(grn_counting_load(scratch, target, nullptr, 0, GRN_ALL_PARENTS, window, GRN_WITH_ROWS,
                                error));
    *loner_count = 0;
    for (size_t i = 0; i < count; i++) {
        GRN_CHECK(grn_counting_add_parent(scratch, parents[i], error));
        if (scratch->tally->cells.group_count > 0)
            *loner_count = grn_tally_refine(scratch->tally, target, parents[i]);
    }
    return GRN_OK;
}

grn_status grn_counting_score_prefixes(void *model, void *scratch, size_t target,
                                       const grn_parent *parents, size_t count, double hopeless,
                                       double *scores, grn_error **error)
{
    const grn_formula *formula = ((const grn_counting_model *)model)->formula;
    grn_counting_scratch *state = scratch;
    grn_tally *tally = state->tally;
    size_t loner_count = 0, size = 0;
    for (; size <= count; size++) {
        if (size == 0 || grn_lag_of(parents[size - 1]) > tally->rows->window) {
            GRN_CHECK(start_again(state, target, parents, size, &loner_count, error));
        } else if (formula->ignores_parents && tally->cells.group_count == 0) {
            scores[size] = scores[size - 1];
            continue;
        } else {
            GRN_CHECK(grn_counting_add_parent(state, parents[size - 1], error));
            loner_count = grn_tally_refine(tally, target, parents[size - 1]);
        }
        /* No sum is positive and offsets only fall, so the offset bounds all that follow. */
        const grn_form form = formula->form(&state->shape);
        if (form.offset < hopeless)
            break;
        double sum = 0;
        GRN_CHECK(sum_with_loners(tally, form.weights, loner_count, &sum, error));
        scores[size] = form.scale * sum + form.offset;
    }
    for (; size <= count; size++)
        scores[size] = -INFINITY;
    return GRN_OK;
}
