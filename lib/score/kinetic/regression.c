/* The exact score of one set of parents: a ridge regression under each noise, in double precision.
 */
#include "score/kinetic/model.h"

#include "core/logs.h"
#include "core/memory.h"

#include <math.h>

/* An effect that correlates less than this with its regulator's level is not monotone. */
constexpr double LEAST_CORRELATION = 0.35;

/* Signs hardly depend on the decay rate, so they take a middling one. */
enum { SIGN_RATE = 2 };

/* Leaves in the scratch's matrix the L D L' of the columns' and the response's products. D holds
 * the determinant's factors and then the residual. */
static void regress(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                    const grn_noise *noise, size_t count)
{
    const grn_algebra *algebra = model->algebra;
    const grn_course *course = &model->course;
    const size_t rows = course->row_count, terms = noise->term_count;
    for (size_t i = 0; i <= count; i++) {
        const grn_column *column = &scratch->columns[i];
        grn_lanes *whitened = scratch->whitened + i * rows,
                  *loadings = scratch->loadings + i * terms;
        if (i < count)
            algebra->whiten_column(noise, column, whitened);
        else
            algebra->whiten_response(noise, course->rows,
                                     grn_course_values(course, scratch->target), whitened);
        algebra->load(noise, whitened, column->rows, loadings);

        for (size_t j = 0; j <= i; j++) {
            const size_t first = grn_max(column->rows.first, scratch->columns[j].rows.first);
            const size_t end = grn_min(column->rows.end, scratch->columns[j].rows.end);
            grn_lanes product = {}, explained;
            if (first < end)
                algebra->dot(whitened + first, scratch->whitened + j * rows + first, end - first,
                             &product);
            algebra->dot(loadings, scratch->loadings + j * terms, terms, &explained);
            scratch->matrix[grn_packed(i, j)] = product - explained;
        }
        scratch->matrix[grn_packed(i, i)] +=
            i < count ? model->ridges[scratch->target] : grn_noise_floor(noise);
    }
    algebra->factor(scratch->matrix, count + 1, scratch->spare);
}

static double lane_evidence(const grn_kinetic_model *model, const grn_kinetic_scratch *scratch,
                            const grn_noise *noise, size_t count, size_t lane)
{
    const double variance = 1 / model->ridges[scratch->target];
    double determinant = 1, logs = 0;
    for (size_t i = 0; i < count; i++) {
        determinant *= scratch->matrix[grn_packed(i, i)][lane] * variance;
        if (determinant > 1e200) {
            logs += log(determinant);
            determinant = 1;
        }
    }
    return grn_noise_evidence(noise, lane, scratch->matrix[grn_packed(count, count)][lane]) -
           0.5 * (logs + log(determinant));
}

grn_status grn_kinetic_score_variants(void *self, void *room, size_t target,
                                      const grn_parent *parents, size_t parent_count,
                                      double *scores, grn_error **error)
{
    const grn_kinetic_model *model = self;
    grn_kinetic_scratch *scratch = room;
    size_t count = 0;
    GRN_CHECK(grn_kinetic_begin(model, scratch, target, parents, parent_count, &count, error));
    const double bonus = grn_kinetic_set_bonus(model, scratch, parents, parent_count);
    for (size_t i = 0; i < model->noise_count; i++) {
        regress(model, scratch, &scratch->noises[i], count);
        for (size_t lane = 0; lane < GRN_LANES; lane++)
            *scores++ = bonus + lane_evidence(model, scratch, &scratch->noises[i], count, lane);
    }
    return GRN_OK;
}

grn_status grn_kinetic_score(void *self, void *room, size_t target, const grn_parent *parents,
                             size_t parent_count, double *score, grn_error **error)
{
    const grn_kinetic_model *model = self;
    const size_t count = model->noise_count * GRN_LANES;
    double scores[GRN_KINETIC_NOISES * GRN_LANES];
    GRN_CHECK(grn_kinetic_score_variants(self, room, target, parents, parent_count, scores, error));
    for (size_t i = 0; i < count; i++)
        scores[i] *= model->temper;
    *score = grn_normalize_logs(scores, count) / model->temper;
    return GRN_OK;
}

/* Solves L' b = the response's row of L, into the scratch's spare vectors. */
static void solve_coefficients(grn_kinetic_scratch *scratch, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        scratch->spare[i] = scratch->matrix[grn_packed(count, i)];
        for (size_t j = i + 1; j < count; j++)
            scratch->spare[i] -= scratch->matrix[grn_packed(j, i)] * scratch->spare[j];
    }
}

/* A gene's levels have mean 0. */
static int32_t sign_of_effect(const grn_column *levels, double slope, double bend)
{
    double sum = 0, squares = 0, product = 0, level_squares = 0;
    for (size_t row = levels->rows.first; row < levels->rows.end; row++) {
        const double level = levels->block[row][levels->lane];
        const double effect =
            slope * level + bend * levels->block[row][levels->lane + GRN_BLOCK_PARENTS];
        sum += effect;
        squares += effect * effect;
        product += effect * level;
        level_squares += level * level;
    }
    squares -= sum * sum / (double)grn_span_length(levels->rows);
    if (product * product <= LEAST_CORRELATION * LEAST_CORRELATION * squares * level_squares)
        return 0;
    return product > 0 ? 1 : -1;
}

grn_status grn_kinetic_signs(void *self, void *room, size_t target, const grn_parent *parents,
                             size_t parent_count, int32_t *signs, grn_error **error)
{
    const grn_kinetic_model *model = self;
    grn_kinetic_scratch *scratch = room;
    size_t count = 0, best = 0;
    GRN_CHECK(grn_kinetic_begin(model, scratch, target, parents, parent_count, &count, error));
    const grn_noise *noise = &scratch->noises[SIGN_RATE];
    regress(model, scratch, noise, count);
    for (size_t lane = 1; lane < GRN_LANES; lane++)
        if (lane_evidence(model, scratch, noise, count, lane) >
            lane_evidence(model, scratch, noise, count, best))
            best = lane;
    solve_coefficients(scratch, count);

    for (size_t i = 0, column = 0; i < parent_count; i++) {
        const grn_column *level = &scratch->columns[column];
        const double slope = scratch->spare[column++][best];
        const bool bends = grn_source_of(parents[i]) < model->course.gene_count;
        signs[i] = sign_of_effect(level, slope, bends ? scratch->spare[column++][best] : 0);
    }
    return GRN_OK;
}
