/* The BIC of a linear regression: -N/2 (ln(2 pi RSS / N) + 1) - (k + 2)/2 ln N for k parents, over
 * the samples that have max-lag predecessors. */
#include "score/gaussian.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/random.h"
#include "data/alignment.h"
#include "score/gaussian/model.h"
#include "score/kinetic/model.h"

#include <math.h>

enum { MEMO_BITS = 16, PARTS = 8 };

static void unbind(void *self)
{
    grn_gaussian_model *model = self;
    grn_free(model->values);
    grn_free(model->deviations);
    grn_free(model->tiles);
    grn_free(model->lane_of);
    grn_free(model);
}

static grn_status bind(void *, const grn_dataset *dataset, size_t max_lag,
                       const grn_options *options, grn_notes *notes, void **bound,
                       grn_error **error)
{
    const size_t samples = dataset->sample_count;
    grn_gaussian_model *model = nullptr;
    GRN_CHECK(GRN_ALLOCATE(model, 1, error));
    *model = (grn_gaussian_model){
        .dataset = dataset,
        .max_lag = max_lag,
        .values = grn_duplicate(dataset->values, dataset->gene_count * samples, sizeof(double)),
        .deviations = grn_allocate(dataset->gene_count, sizeof(double))};
    if (model->values == nullptr || model->deviations == nullptr) {
        unbind(model);
        return GRN_NO_MEMORY(error);
    }
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        model->deviations[gene] = grn_standardize(model->values + gene * samples, samples);
    const grn_status status = grn_gaussian_make_tiles(model, options, notes, error);
    if (status == GRN_OK)
        *bound = model;
    else
        unbind(model);
    return status;
}

static void scratch_free(void *self)
{
    grn_gaussian_scratch *scratch = self;
    grn_free(scratch->samples);
    grn_free(scratch->stretches);
    grn_free(scratch->memo);
    grn_free(scratch->factor);
    grn_free(scratch->tile_memo);
    grn_free(scratch->loadings);
    grn_free(scratch->centred);
    grn_free(scratch);
}

static grn_status scratch_new(void *self, void **result, grn_error **error)
{
    const grn_gaussian_model *model = self;
    const size_t samples = model->dataset->sample_count;
    grn_status status = GRN_OK;
    grn_gaussian_scratch *scratch = nullptr;
    GRN_CHECK(GRN_ALLOCATE(scratch, 1, error));
    scratch->model = model;
    scratch->target = SIZE_MAX;
    GRN_TRY(GRN_ALLOCATE(scratch->samples, (model->max_lag + 1) * samples, error));
    GRN_TRY(GRN_ALLOCATE(scratch->stretches, samples, error));
    GRN_TRY(GRN_ALLOCATE(scratch->centred, samples, error));
    GRN_TRY(GRN_ALLOCATE(scratch->memo, (size_t)1 << MEMO_BITS, error));
    *result = scratch;
    return GRN_OK;
cleanup:
    scratch_free(scratch);
    return status;
}

/* Targets that are never clamped share their rows, and so their products. */
static void turn_to(grn_gaussian_scratch *scratch, size_t target)
{
    const grn_dataset *dataset = scratch->model->dataset;
    const size_t max_lag = scratch->model->max_lag, stride = dataset->sample_count;
    if (target == scratch->target)
        return;
    bool is_clamped = false;
    for (size_t series = 0; series < dataset->series_count; series++)
        is_clamped = is_clamped || grn_dataset_is_clamped(dataset, series, target);
    const bool keeps_rows = scratch->layout > 0 && !is_clamped && !scratch->is_clamped;
    scratch->target = target;
    scratch->is_clamped = is_clamped;
    if (keeps_rows)
        return;

    scratch->layout++;
    for (size_t lag = 0; lag <= max_lag; lag++)
        scratch->row_count =
            grn_dataset_align(dataset, target, max_lag, lag, scratch->samples + lag * stride);
    scratch->stretch_count = 0;
    for (size_t row = 0; row < scratch->row_count; row++) {
        bool follows = row > 0;
        for (size_t lag = 0; follows && lag <= max_lag; lag++)
            follows = scratch->samples[lag * stride + row] ==
                      scratch->samples[lag * stride + row - 1] + 1;
        if (!follows)
            scratch->stretches[scratch->stretch_count++] = (grn_row_stretch){row, 0};
        scratch->stretches[scratch->stretch_count - 1].length++;
    }
}

static const double *column_at(const grn_gaussian_scratch *scratch, grn_parent column, size_t row)
{
    const size_t stride = scratch->model->dataset->sample_count;
    return scratch->model->values + grn_source_of(column) * stride +
           scratch->samples[grn_lag_of(column) * stride + row];
}

/* About the columns' means. The partial sums let the compiler use vectors of any width. */
static double sum_products(const grn_gaussian_scratch *scratch, grn_parent a, grn_parent b)
{
    double products[PARTS] = {}, lefts[PARTS] = {}, rights[PARTS] = {};
    for (const grn_row_stretch *part = scratch->stretches;
         part < scratch->stretches + scratch->stretch_count; part++) {
        const double *x = column_at(scratch, a, part->first_row);
        const double *y = column_at(scratch, b, part->first_row);
        size_t i = 0;
        for (; i + PARTS <= part->length; i += PARTS)
            for (size_t j = 0; j < PARTS; j++) {
                products[j] += x[i + j] * y[i + j];
                lefts[j] += x[i + j];
                rights[j] += y[i + j];
            }
        for (; i < part->length; i++) {
            products[0] += x[i] * y[i];
            lefts[0] += x[i];
            rights[0] += y[i];
        }
    }
    for (size_t j = 1; j < PARTS; j++) {
        products[0] += products[j];
        lefts[0] += lefts[j];
        rights[0] += rights[j];
    }
    return products[0] - lefts[0] * rights[0] / (double)grn_max(scratch->row_count, 1);
}

static double product(const grn_gaussian_scratch *scratch, grn_parent a, grn_parent b)
{
    const uint64_t pair = a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
    grn_pair_entry *entry = &scratch->memo[grn_mix(pair) >> (64 - MEMO_BITS)];
    if (entry->pair != pair || entry->layout != scratch->layout)
        *entry = (grn_pair_entry){pair, scratch->layout, sum_products(scratch, a, b)};
    return entry->product;
}

/* Writes a column's row of the factor against the first `count` parents, and returns what is left
 * of its sum of squares. A row's diagonal holds a reciprocal, or 0 for a redundant parent. */
static double project(const grn_gaussian_scratch *scratch, const grn_parent *parents, size_t count,
                      grn_parent column, double *row)
{
    double left = product(scratch, column, column);
    for (size_t j = 0; j < count; j++) {
        const double *other = scratch->factor + grn_packed(j, 0);
        double rest = product(scratch, column, parents[j]);
        for (size_t k = 0; k < j; k++)
            rest -= row[k] * other[k];
        row[j] = rest * other[j];
        left -= row[j] * row[j];
    }
    return left;
}

static bool is_redundant(const grn_gaussian_scratch *scratch, double left)
{
    return left <= GRN_COLLINEAR * (double)scratch->row_count;
}

grn_status grn_gaussian_regress(grn_gaussian_scratch *scratch, size_t target,
                                const grn_parent *parents, size_t count, double *residual,
                                grn_error **error)
{
    GRN_CHECK(
        GRN_RESERVE(scratch->factor, scratch->factor_capacity, grn_packed(count + 1, 0), error));
    turn_to(scratch, target);
    for (size_t i = 0; i < count; i++) {
        double *row = scratch->factor + grn_packed(i, 0);
        const double left = project(scratch, parents, i, parents[i], row);
        row[i] = is_redundant(scratch, left) ? 0 : 1 / sqrt(left);
    }
    *residual = project(scratch, parents, count, grn_parent_at(target, 0),
                        scratch->factor + grn_packed(count, 0));
    return GRN_OK;
}

/* Parents that leave fewer than two degrees of freedom fit anything, and are not allowed. */
double grn_gaussian_bic(const grn_gaussian_scratch *scratch, size_t parent_count, double residual)
{
    const double rows = (double)scratch->row_count;
    const double deviation = scratch->model->deviations[scratch->target];
    if (parent_count > 0 && scratch->row_count < parent_count + 3)
        return -INFINITY;
    if (rows == 0 || deviation == 0)
        return -(double)parent_count;
    const double spread = deviation * sqrt(2 * M_PI * M_E * fmax(residual / rows, GRN_COLLINEAR));
    return -rows * log(spread) - 0.5 * (double)(parent_count + 2) * log(rows);
}

static grn_status score_set(void *, void *room, size_t target, const grn_parent *parents,
                            size_t count, double *score, grn_error **error)
{
    grn_gaussian_scratch *scratch = room;
    double residual = 0;
    GRN_CHECK(grn_gaussian_regress(scratch, target, parents, count, &residual, error));
    *score = grn_gaussian_bic(scratch, count, residual);
    return GRN_OK;
}

static grn_status find_signs(void *, void *room, size_t target, const grn_parent *parents,
                             size_t count, int32_t *signs, grn_error **error)
{
    grn_gaussian_scratch *scratch = room;
    double residual = 0;
    GRN_CHECK(grn_gaussian_regress(scratch, target, parents, count, &residual, error));
    double *slopes = scratch->factor + grn_packed(count, 0);
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i + 1; j < count; j++)
            slopes[i] -= scratch->factor[grn_packed(j, i)] * slopes[j];
        slopes[i] *= scratch->factor[grn_packed(i, i)];
        signs[i] = GRN_COMPARE(slopes[i], 0);
    }
    return GRN_OK;
}

static double log_probability_factor(void *)
{
    return 1;
}

static grn_status create(const grn_component *, const grn_options *, void **handle,
                         grn_error **error)
{
    static const grn_scorer_vtable VTABLE = {
        .struct_size = sizeof VTABLE,
        .flags = GRN_THREAD_SAFE,
        .score = score_set,
        .bind = bind,
        .unbind = unbind,
        .scratch_new = scratch_new,
        .scratch_free = scratch_free,
        .score_additions = grn_gaussian_score_additions,
        .signs = find_signs,
        .log_probability_factor = log_probability_factor,
    };
    grn_scorer *scorer = nullptr;
    const grn_status status = grn_scorer_new(&VTABLE, nullptr, &scorer, error);
    *handle = scorer;
    return status;
}

static const grn_component GAUSSIAN = {
    .kind = "scorer",
    .name = "gaussian",
    .help = "BIC of a linear regression, for continuous values",
    .options = GRN_OPTIONS(nullptr),
    .create = create,
};

grn_family grn_continuous_scorers = {&grn_kinetic_scorer, &GAUSSIAN, nullptr};
