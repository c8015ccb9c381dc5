/* Scoring every addition to a set of parents from one factorisation, in single precision. All that
 * it needs of the data is the product of each of the set's columns with each candidate's block. */
#include "score/kinetic/model.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

/* A generous bound on the relative error of a product. */
constexpr double PRODUCT_ERROR = 1e-6;

typedef struct batch {
    const grn_kinetic_model *model;
    grn_kinetic_scratch *scratch;
    size_t column_count, block_count;
    double base_bonus;

    /* Of the current variant. */
    const grn_noise *noise;
    size_t lane;
    const grn_block_square *squares;
    double base_score, tolerance;
} batch;

static size_t block_of(const grn_kinetic_model *model, const grn_column *column)
{
    return (size_t)(column->block - model->blocks) / model->course.row_count;
}

/* Gives the next slot to a column, or to the response if that is NULL. */
static void add_slot(const batch *work, const grn_column *column)
{
    const grn_algebra *algebra = work->model->algebra;
    const grn_course *course = &work->model->course;
    grn_kinetic_scratch *scratch = work->scratch;
    grn_product_cache *cache = &scratch->cache;
    grn_lanes *whitened = scratch->whitened;
    const grn_span all = {0, course->row_count};
    if (column != nullptr) {
        if (grn_span_length(column->rows) < course->row_count)
            memset(whitened, 0, course->row_count * sizeof *whitened);
        algebra->whiten_column(work->noise, column, whitened);
        algebra->load(work->noise, whitened, column->rows, scratch->loadings);
    } else {
        algebra->whiten_response(work->noise, course->rows,
                                 grn_course_values(course, scratch->target), whitened);
        algebra->load(work->noise, whitened, all, scratch->loadings);
        grn_lanes square, explained;
        algebra->dot(whitened, whitened, course->row_count, &square);
        algebra->dot(scratch->loadings, scratch->loadings, work->noise->term_count, &explained);
        cache->response_square = (square - explained)[work->lane];
    }
    algebra->finish_inverse(work->noise, scratch->loadings, whitened);
    float *inverse = cache->inverses + cache->slot_count++ * course->row_count;
    for (size_t row = 0; row < course->row_count; row++)
        inverse[row] =
            (float)(whitened[row][work->lane] * work->noise->rows[row].drive[work->lane]);
}

static void assign_slots(const batch *work, size_t variant)
{
    grn_kinetic_scratch *scratch = work->scratch;
    grn_product_cache *cache = &scratch->cache;
    if (cache->slot_count == 0 || cache->target != scratch->target || cache->variant != variant ||
        cache->slot_count + work->column_count > cache->slot_capacity) {
        cache->target = scratch->target;
        cache->variant = variant;
        cache->slot_count = 0;
        cache->largest_square = 0;
        memset(cache->filled, 0, work->model->block_count * sizeof *cache->filled);
        add_slot(work, nullptr);
    }
    for (size_t i = 0; i < work->column_count; i++) {
        const grn_column *column = &scratch->columns[i];
        const uint32_t name =
            (uint32_t)(block_of(work->model, column) * GRN_BLOCK_COLUMNS + column->lane);
        size_t slot = 1;
        while (slot < cache->slot_count && cache->columns[slot] != name)
            slot++;
        if (slot == cache->slot_count) {
            cache->columns[slot] = name;
            add_slot(work, column);
        }
        scratch->slots[i] = slot;
    }
    scratch->slots[work->column_count] = 0;
}

static void catch_up(const batch *work, size_t block)
{
    const grn_kinetic_model *model = work->model;
    grn_kinetic_scratch *scratch = work->scratch;
    grn_product_cache *cache = &scratch->cache;
    const size_t filled = cache->filled[block], rows = model->course.row_count;
    const grn_block_row *values = grn_kinetic_block(model, block);
    if (filled == 0) {
        if (work->squares == scratch->own_squares)
            model->algebra->square_block(work->noise, work->lane, values, scratch->block_spare,
                                         &scratch->own_squares[block]);
        for (size_t lane = 0; lane < GRN_BLOCK_COLUMNS; lane++)
            if (work->squares[block].own[lane] > cache->largest_square)
                cache->largest_square = work->squares[block].own[lane];
    }
    model->algebra->multiply_block(
        values, rows, cache->inverses + filled * rows, cache->slot_count - filled,
        cache->products + filled * model->block_count + block, model->block_count);
    cache->filled[block] = (uint32_t)cache->slot_count;
}

/* The product of the base's columns i and j < count, where column `count` is the response. */
static double base_product(const batch *work, size_t i, size_t j)
{
    const grn_kinetic_scratch *scratch = work->scratch;
    const uint32_t name = scratch->cache.columns[scratch->slots[j]];
    return scratch->product_rows[i][name / GRN_BLOCK_COLUMNS][name % GRN_BLOCK_COLUMNS];
}

/* The Cholesky factor of the base. Sets its score, and returns its residual. */
static double factor_base(batch *work)
{
    grn_kinetic_scratch *scratch = work->scratch;
    const size_t count = work->column_count;
    const double ridge = work->model->ridges[scratch->target], floor = grn_noise_floor(work->noise);
    double determinant = 1, logs = 0, residual = 0;
    for (size_t i = 0; i <= count; i++) {
        double *row = scratch->exact_factor + grn_packed(i, 0);
        double pivot = i < count ? base_product(work, i, i) : scratch->cache.response_square;
        for (size_t j = 0; j < i; j++) {
            const double *other = scratch->exact_factor + grn_packed(j, 0);
            double rest = base_product(work, i, j);
            for (size_t k = 0; k < j; k++)
                rest -= row[k] * other[k];
            row[j] = rest * other[j];
            pivot -= row[j] * row[j];
        }
        pivot = pivot > 0 ? pivot : 0;
        residual = pivot + floor;
        row[i] = 1 / sqrt(pivot + ridge);
        if (i < count && (determinant *= 1 + pivot / ridge) > 1e200) {
            logs += log(determinant);
            determinant = 1;
        }
    }
    for (size_t i = 0; i < grn_packed(count + 1, 0); i++)
        scratch->factor[i] = (float)scratch->exact_factor[i];
    work->base_score = work->base_bonus + grn_noise_evidence(work->noise, work->lane, residual) -
                       0.5 * (logs + log(determinant));
    return residual;
}

/* Leaves the gains of the listed blocks in the scratch. */
static void score_blocks(batch *work, size_t variant)
{
    const grn_kinetic_model *model = work->model;
    grn_kinetic_scratch *scratch = work->scratch;
    grn_product_cache *cache = &scratch->cache;
    work->noise = &scratch->noises[variant / GRN_LANES];
    work->lane = variant % GRN_LANES;
    work->squares = model->is_clamped[scratch->target]
                        ? scratch->own_squares
                        : model->squares + variant * model->block_count;
    assign_slots(work, variant);
    for (size_t i = 0; i <= work->column_count; i++) {
        const size_t slot = scratch->slots[i], block = cache->columns[slot] / GRN_BLOCK_COLUMNS;
        scratch->product_rows[i] = cache->products + slot * model->block_count;
        if (slot > 0 && cache->filled[block] < cache->slot_count)
            catch_up(work, block);
    }
    for (size_t i = 0; i < work->block_count; i++)
        if (cache->filled[scratch->listed[i]] < cache->slot_count)
            catch_up(work, scratch->listed[i]);

    const double residual = factor_base(work), ridge = model->ridges[scratch->target];
    const grn_trial trial = {
        work->column_count, scratch->product_rows,       scratch->factor,     (float)ridge,
        (float)residual,    (float)work->noise->degrees, scratch->block_spare};
    const double least_left = model->algebra->try_blocks(&trial, work->squares, scratch->listed,
                                                         work->block_count, scratch->gains);
    /* Errors grow as the residual, or a column's own part, shrinks against what it came from. */
    const double cancellation =
        1 + cache->response_square / residual + cache->largest_square / ridge;
    work->tolerance = fmax(work->tolerance,
                           PRODUCT_ERROR * (work->noise->degrees + 10) * cancellation / least_left);
}

static void list_blocks(batch *work, const grn_parent *candidates, size_t count)
{
    const grn_kinetic_model *model = work->model;
    grn_kinetic_scratch *scratch = work->scratch;
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t block = grn_kinetic_place(model, candidates[i]) / GRN_BLOCK_PARENTS;
        if (scratch->is_listed[block])
            continue;
        scratch->is_listed[block] = true;
        scratch->listed[listed++] = (uint32_t)block;
        scratch->block_bonuses[block] =
            grn_kinetic_bonus(model, scratch, grn_source_of(candidates[i]));
    }
    for (size_t i = 0; i < listed; i++)
        scratch->is_listed[scratch->listed[i]] = false;
    work->block_count = listed;
}

static void write_scores(const batch *work, const grn_parent *candidates, size_t count,
                         double *scores)
{
    const grn_kinetic_model *model = work->model;
    const float *gains = work->scratch->gains, *bonuses = work->scratch->block_bonuses;
    const double base_score = work->base_score;
    for (size_t i = 0; i < count; i++) {
        const size_t place = grn_kinetic_place(model, candidates[i]);
        scores[i] = base_score + (gains[place] + bonuses[place / GRN_BLOCK_PARENTS]);
    }
}

/* A running log-sum-exp: `scores` holds each candidate's largest, and `sums` the rest over that. */
static grn_status sum_variants(batch *work, const grn_parent *candidates, size_t count,
                               double *scores, grn_error **error)
{
    grn_kinetic_scratch *scratch = work->scratch;
    const size_t variant_count = work->model->noise_count * GRN_LANES;
    const double temper = work->model->temper, negligible = -25;
    GRN_CHECK(GRN_RESERVE(scratch->batch_sums, scratch->batch_capacity, 2 * count + 1, error));
    double *sums = scratch->batch_sums, *next = sums + count;
    for (size_t i = 0; i < count; i++) {
        scores[i] = -INFINITY;
        sums[i] = 1;
    }
    for (size_t variant = 0; variant < variant_count; variant++) {
        score_blocks(work, variant);
        write_scores(work, candidates, count, next);
        for (size_t i = 0; i < count; i++) {
            const double excess = temper * (next[i] - scores[i]);
            if (excess > 0) {
                sums[i] = sums[i] * exp(-excess) + 1;
                scores[i] = next[i];
            } else if (excess > negligible) {
                sums[i] += exp(excess);
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        scores[i] += log(sums[i] / (double)variant_count) / temper;
    return GRN_OK;
}

grn_status grn_kinetic_score_additions(void *self, void *room, size_t target, int32_t variant,
                                       const grn_parent *base, size_t base_count,
                                       const grn_parent *candidates, size_t candidate_count,
                                       double *scores, double *tolerance, grn_error **error)
{
    batch work = {.model = self, .scratch = room};
    GRN_CHECK(grn_kinetic_begin(self, room, target, base, base_count, &work.column_count, error));
    work.base_bonus = grn_kinetic_set_bonus(self, room, base, base_count);
    list_blocks(&work, candidates, candidate_count);
    if (variant == GRN_ALL_VARIANTS) {
        GRN_CHECK(sum_variants(&work, candidates, candidate_count, scores, error));
    } else {
        score_blocks(&work, (size_t)variant);
        write_scores(&work, candidates, candidate_count, scores);
    }
    *tolerance = work.tolerance;
    return GRN_OK;
}
