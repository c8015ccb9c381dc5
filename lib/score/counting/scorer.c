/* The vtable of the counting scorers, and the scoring of one set. Batches are in additions.c. */
#include "core/memory.h"
#include "core/options.h"
#include "data/gene_list.h"
#include "score/counting/model.h"

#include <math.h>
#include <string.h>

static void unbind(void *model)
{
    grn_counter_free(((grn_counting_model *)model)->counter);
    grn_free(model);
}

static grn_status bind(void *user_data, const grn_dataset *dataset, size_t max_lag,
                       const grn_options *options, grn_notes *notes, void **model,
                       grn_error **error)
{
    grn_status status = GRN_OK;
    grn_counting_model bound = *(const grn_counting_model *)user_data;
    bool *is_regulator = nullptr;
    GRN_TRY(GRN_ALLOCATE(is_regulator, dataset->gene_count, error));
    GRN_TRY(grn_dataset_choose_genes(dataset, options, &grn_regulators_option, is_regulator, notes,
                                     error));
    /* A problem lists no constant gene, and batches run fastest on unbroken runs of lanes. */
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        is_regulator[gene] &= grn_dataset_level_count(dataset, gene) > 1;
    GRN_TRY(grn_counter_new(dataset, max_lag, is_regulator, &bound.counter, error));
    bound.fewest_levels = GRN_MAX_LEVELS;
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        if (grn_dataset_level_count(dataset, gene) > 1)
            bound.fewest_levels =
                grn_min(bound.fewest_levels, grn_dataset_level_count(dataset, gene));
    *model = grn_duplicate(&bound, 1, sizeof bound);
    if (*model == nullptr) {
        grn_counter_free(bound.counter);
        status = GRN_NO_MEMORY(error);
    }
cleanup:
    grn_free(is_regulator);
    return status;
}

static void scratch_free(void *self)
{
    grn_counting_scratch *scratch = self;
    grn_tally_free(scratch->tally);
    grn_screen_clear(&scratch->screen);
    grn_free(scratch->shape.parents);
    grn_free(scratch->set);
    grn_free(scratch);
}

static grn_status scratch_new(void *model, void **scratch, grn_error **error)
{
    grn_counting_scratch *made = nullptr;
    GRN_CHECK(GRN_ALLOCATE(made, 1, error));
    made->model = model;
    made->marginal_target = SIZE_MAX;
    made->shape.parameter = made->model->parameter;
    memcpy(made->shape.further, made->model->further, sizeof made->shape.further);
    const grn_dataset *dataset = made->model->counter->dataset;
    made->shape.sample_count = dataset->sample_count;
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        made->shape.varying_gene_count += grn_counter_level_count(made->model->counter, gene) > 1;
    const grn_status status = grn_tally_new(made->model->counter, &made->tally, error);
    if (status == GRN_OK)
        *scratch = made;
    else
        scratch_free(made);
    return status;
}

static size_t window_for(const grn_counting_model *model, const grn_parent *parents, size_t count,
                         size_t further_lag)
{
    if (!model->formula->has_own_window)
        return model->counter->max_lag;
    size_t window =
        grn_max(further_lag, grn_min(model->formula->is_rescaled, model->counter->max_lag));
    for (size_t i = 0; i < count; i++)
        window = grn_max(window, grn_lag_of(parents[i]));
    return window;
}

/* Keeps the order total, so that sets alike in shape add their penalties in one order and tie. */
static size_t add_to_shape(grn_shape *shape, grn_parent_shape added)
{
    size_t at = shape->parent_count++;
    for (; at > 0; at--) {
        const grn_parent_shape before = shape->parents[at - 1];
        if (before.level_count > added.level_count ||
            (before.level_count == added.level_count && before.lag <= added.lag))
            break;
        shape->parents[at] = before;
    }
    shape->parents[at] = added;
    return at;
}

static void remove_from_shape(grn_shape *shape, size_t at)
{
    shape->parent_count--;
    memmove(shape->parents + at, shape->parents + at + 1,
            (shape->parent_count - at) * sizeof *shape->parents);
}

grn_form grn_counting_form_with(grn_counting_scratch *scratch, grn_parent_shape added)
{
    const size_t at = add_to_shape(&scratch->shape, added);
    const grn_form form = scratch->model->formula->form(&scratch->shape);
    remove_from_shape(&scratch->shape, at);
    return form;
}

grn_form grn_counting_form_with_pair(grn_counting_scratch *scratch, grn_parent_shape first,
                                     grn_parent_shape second)
{
    const size_t at = add_to_shape(&scratch->shape, first);
    const grn_form form = grn_counting_form_with(scratch, second);
    remove_from_shape(&scratch->shape, at);
    return form;
}

grn_status grn_counting_add_parent(grn_counting_scratch *scratch, grn_parent parent,
                                   grn_error **error)
{
    grn_shape *shape = &scratch->shape;
    if (scratch->model->formula->ignores_parents)
        return GRN_OK;
    GRN_CHECK(GRN_RESERVE(shape->parents, shape->parent_capacity, shape->parent_count + 2, error));
    const size_t levels = grn_counter_level_count(scratch->model->counter, grn_source_of(parent));
    add_to_shape(shape, (grn_parent_shape){grn_lag_of(parent), levels});
    return GRN_OK;
}

grn_status grn_counting_load(grn_counting_scratch *scratch, size_t target,
                             const grn_parent *parents, size_t count, grn_part part,
                             size_t further_lag, grn_detail detail, grn_error **error)
{
    const grn_counting_model *model = scratch->model;
    grn_shape *shape = &scratch->shape;
    GRN_CHECK(GRN_RESERVE(shape->parents, shape->parent_capacity, count + 1, error));
    GRN_CHECK(GRN_RESERVE(scratch->set, scratch->set_capacity, count + 1, error));
    shape->parent_count = 0;
    size_t set_size = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t lag = grn_lag_of(parents[i]);
        if (part != GRN_ALL_PARENTS && (lag == 0) != (part == GRN_INSTANT_PARENTS))
            continue;
        scratch->set[set_size++] = parents[i];
        GRN_CHECK(grn_counting_add_parent(scratch, parents[i], error));
    }

    const size_t window = window_for(model, parents, count, further_lag);
    const bool knows_marginal =
        scratch->marginal_target == target && scratch->marginal_window == window;
    if (detail == GRN_SHAPE_ONLY && (knows_marginal || !model->formula->is_relative))
        grn_tally_find_rows(scratch->tally, target, window);
    else
        grn_tally_split(scratch->tally, target, window, scratch->set, set_size,
                        detail == GRN_WITH_ROWS);
    shape->row_count = scratch->tally->cells.row_count;
    shape->level_count = grn_counter_level_count(model->counter, target);
    if (model->formula->is_rescaled)
        shape->unit_row_count = grn_dataset_align(model->counter->dataset, target,
                                                  window_for(model, nullptr, 0, 0), 0, nullptr);
    if (knows_marginal || !model->formula->is_relative)
        return GRN_OK;
    const grn_weights weights = model->formula->marginal_weights != nullptr
                                    ? model->formula->marginal_weights(shape)
                                    : (grn_weights){0, 0};
    GRN_CHECK(grn_tally_marginal_sum(scratch->tally, weights, &shape->marginal_sum, error));
    scratch->marginal_target = target;
    scratch->marginal_window = window;
    return GRN_OK;
}

grn_status grn_counting_score_part(grn_counting_scratch *scratch, size_t target,
                                   const grn_parent *parents, size_t count, grn_part part,
                                   double *score, grn_error **error)
{
    GRN_CHECK(grn_counting_load(scratch, target, parents, count, part, 0, GRN_WITH_CELLS, error));
    const grn_form form = scratch->model->formula->form(&scratch->shape);
    double sum = 0;
    GRN_CHECK(grn_tally_sum(scratch->tally, form.weights, &sum, error));
    *score = form.scale * sum + form.offset;
    return GRN_OK;
}

/* A parent with the fewest levels, at the lag where it costs least: one of its own if it can. */
static grn_parent_shape cheapest_parent(grn_counting_scratch *scratch, bool has_lags_to_spare)
{
    const grn_counting_model *model = scratch->model;
    const size_t max_lag = model->counter->max_lag, count = scratch->shape.parent_count;
    grn_parent_shape cheapest = {max_lag + 1 + count, model->fewest_levels};
    if (model->formula->has_one_lag)
        return (grn_parent_shape){count > 0 ? scratch->shape.parents[0].lag : 0,
                                  cheapest.level_count};
    if (has_lags_to_spare || !model->formula->has_own_window)
        return cheapest;
    double best = -INFINITY;
    for (grn_parent_shape added = {0, cheapest.level_count}; added.lag <= max_lag; added.lag++) {
        const double offset = grn_counting_form_with(scratch, added).offset;
        cheapest = offset > best ? added : cheapest;
        best = fmax(best, offset);
    }
    return cheapest;
}

/* The best sum, with the offset of the cheapest further parents. Offsets only fall from there. */
static grn_status bound_part(grn_counting_scratch *scratch, size_t target,
                             const grn_parent *parents, size_t count, grn_part part, size_t further,
                             double *bound, grn_error **error)
{
    /* Covers the rounding of terms. */
    constexpr double MARGIN_PER_ROW = 1e-7;
    const grn_formula *formula = scratch->model->formula;
    grn_shape *shape = &scratch->shape;
    GRN_CHECK(grn_counting_load(scratch, target, parents, count, part, 0,
                                formula->best_sum != nullptr ? GRN_WITH_CELLS : GRN_SHAPE_ONLY,
                                error));
    GRN_CHECK(GRN_RESERVE(shape->parents, shape->parent_capacity, count + further, error));
    const bool has_lags_to_spare = count + further <= scratch->model->counter->max_lag + 1;
    for (size_t i = 0; i < further; i++)
        add_to_shape(shape, cheapest_parent(scratch, has_lags_to_spare));
    const grn_form form = formula->form(shape);
    double sum = 0;
    if (formula->best_sum != nullptr) {
        GRN_CHECK(formula->best_sum(scratch->tally, shape, form.weights, &sum, error));
        sum += MARGIN_PER_ROW * (double)shape->row_count;
    }
    *bound = form.scale * sum + form.offset;
    return GRN_OK;
}

static grn_status bound_set(void *model, void *scratch, size_t target, const grn_parent *parents,
                            size_t count, size_t further, double *bound, grn_error **error)
{
    /* A bound for fewer is valid too, and by this many it rules out everything. */
    enum { MOST_FURTHER = 16 };
    further = grn_min(further, MOST_FURTHER);
    if (!((const grn_counting_model *)model)->formula->splits)
        return bound_part(scratch, target, parents, count, GRN_ALL_PARENTS, further, bound, error);
    *bound = -INFINITY;
    for (size_t at_once = 0; at_once <= further; at_once++) {
        double instant = 0, delayed = 0;
        GRN_CHECK(bound_part(scratch, target, parents, count, GRN_INSTANT_PARENTS, at_once,
                             &instant, error));
        GRN_CHECK(bound_part(scratch, target, parents, count, GRN_DELAYED_PARENTS,
                             further - at_once, &delayed, error));
        *bound = fmax(*bound, instant + delayed);
    }
    return GRN_OK;
}

static grn_status score_set(void *model, void *scratch, size_t target, const grn_parent *parents,
                            size_t count, double *score, grn_error **error)
{
    if (!((const grn_counting_model *)model)->formula->splits)
        return grn_counting_score_part(scratch, target, parents, count, GRN_ALL_PARENTS, score,
                                       error);
    double instant = 0, delayed = 0;
    GRN_CHECK(grn_counting_score_part(scratch, target, parents, count, GRN_INSTANT_PARENTS,
                                      &instant, error));
    GRN_CHECK(grn_counting_score_part(scratch, target, parents, count, GRN_DELAYED_PARENTS,
                                      &delayed, error));
    *score = instant + delayed;
    return GRN_OK;
}

static grn_status find_signs(void *model, void *self, size_t target, const grn_parent *parents,
                             size_t count, int32_t *signs, grn_error **error)
{
    grn_counting_scratch *scratch = self;
    GRN_CHECK(GRN_RESERVE(scratch->set, scratch->set_capacity, count, error));
    grn_tally_signs(scratch->tally, target, window_for(model, parents, count, 0), parents, count,
                    scratch->set, signs);
    return GRN_OK;
}

static double log_probability_factor(void *model)
{
    return ((const grn_counting_model *)model)->formula->log_probability_factor;
}

static const grn_scorer_vtable VTABLE = {
    .struct_size = sizeof VTABLE,
    .flags = GRN_THREAD_SAFE | GRN_NEEDS_LEVELS,
    .destroy = grn_free,
    .score = score_set,
    .bind = bind,
    .unbind = unbind,
    .scratch_new = scratch_new,
    .scratch_free = scratch_free,
    .score_additions = grn_counting_score_additions,
    .bound = bound_set,
    .screen_pairs = grn_counting_screen_pairs,
    .signs = find_signs,
    .log_probability_factor = log_probability_factor,
};

grn_status grn_counting_scorer_create(const grn_component *component, const grn_options *options,
                                      void **handle, grn_error **error)
{
    grn_counting_model *model = nullptr;
    GRN_CHECK(GRN_ALLOCATE(model, 1, error));
    model->formula = component->details;
    if (model->formula->parameter != nullptr)
        model->parameter = grn_options_real(options, model->formula->parameter);
    for (size_t i = 0; i < GRN_FURTHER_OPTIONS && model->formula->further[i] != nullptr; i++)
        model->further[i] = grn_options_real(options, model->formula->further[i]);
    grn_scorer_vtable vtable = VTABLE;
    if (!model->formula->splits)
        vtable.score_prefixes = grn_counting_score_prefixes;
    grn_scorer *scorer = nullptr;
    const grn_status status = grn_scorer_new(&vtable, model, &scorer, error);
    if (status != GRN_OK)
        grn_free(model);
    *handle = scorer;
    return status;
}
