/* Ruling out pairs of further parents, for the exact search. */
#include "core/memory.h"
#include "score/counting/model.h"

#include <math.h>

/* Below this many candidates, batches are as fast. */
enum { FEWEST_TO_SCREEN = 6 };

/* Of pairs times samples. A screen cannot be cancelled, and this many take a tenth of a second. */
constexpr double MOST_WORK = 1e9;

/* False unless the forms of all pairs differ in nothing but their offsets. */
static grn_status find_needs(grn_counting_scratch *scratch, double hopeless,
                             grn_screen_question *question, bool *agree, grn_error **error)
{
    const grn_screen *screen = &scratch->screen;
    grn_shape *shape = &scratch->shape;
    grn_parent_shape kinds[GRN_SCREEN_KINDS] = {{0}};
    for (size_t i = 0; i < screen->kind_count; i++)
        kinds[i] = (grn_parent_shape){
            grn_lag_of(screen->examples[i]),
            grn_counter_level_count(scratch->model->counter, grn_source_of(screen->examples[i]))};
    GRN_CHECK(GRN_RESERVE(shape->parents, shape->parent_capacity, shape->parent_count + 2, error));

    const grn_form first = grn_counting_form_with_pair(scratch, kinds[0], kinds[0]);
    question->weights = first.weights;
    question->bonus_scale = 1 / first.scale;
    *agree = first.scale > 0;
    for (size_t i = 0; i < screen->kind_count && *agree; i++)
        for (size_t j = 0; j <= i; j++) {
            const grn_form form =
                i > 0 ? grn_counting_form_with_pair(scratch, kinds[i], kinds[j]) : first;
            *agree &=
                form.scale == first.scale && grn_weights_are_equal(form.weights, first.weights);
            question->needed[i][j] = question->needed[j][i] = (hopeless - form.offset) / form.scale;
        }
    return GRN_OK;
}

grn_status grn_counting_screen_pairs(void *model, void *self, size_t target, const grn_parent *base,
                                     size_t base_count, const grn_parent *candidates,
                                     const double *bonuses, size_t candidate_count, double hopeless,
                                     uint8_t *in_play, grn_error **error)
{
    grn_counting_scratch *scratch = self;
    const grn_formula *formula = ((const grn_counting_model *)model)->formula;
    const double work = (double)(candidate_count * candidate_count) / 2 *
                        (double)scratch->model->counter->dataset->sample_count;
    bool fits = candidate_count >= FEWEST_TO_SCREEN && work <= MOST_WORK && hopeless > -INFINITY &&
                !formula->splits && !formula->is_rescaled;
    if (fits)
        GRN_CHECK(grn_screen_load(&scratch->screen, scratch->model->counter, candidates,
                                  candidate_count, &fits, error));
    if (!fits)
        return GRN_OK;

    /* A longer window only lowers the offset, and its rows are among those of every pair. */
    grn_screen_question question;
    GRN_CHECK(grn_counting_load(scratch, target, base, base_count, GRN_ALL_PARENTS, 0,
                                GRN_WITH_ROWS, error));
    GRN_CHECK(find_needs(scratch, hopeless, &question, &fits, error));
    if (!fits)
        return GRN_OK;
    if (formula->has_own_window) {
        size_t longest = 0;
        for (size_t i = 0; i < scratch->screen.kind_count; i++)
            longest = grn_max(longest, grn_lag_of(scratch->screen.examples[i]));
        GRN_CHECK(grn_counting_load(scratch, target, base, base_count, GRN_ALL_PARENTS, longest,
                                    GRN_WITH_ROWS, error));
    }
    question.level_count = scratch->shape.level_count;
    question.bonuses = bonuses;
    question.count = candidate_count;
    return grn_screen_pairs(&scratch->screen, scratch->tally, &question, in_play, error);
}
