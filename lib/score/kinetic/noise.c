#include "score/kinetic/noise.h"

#include "core/memory.h"

#include <math.h>

/* Each lane's share of measurement error. */
static const grn_lanes MEASURED = {0, 0.6, 0.9, 0.99};
constexpr double FLOOR_PER_ROW = 0.001;

/* A regulator's prior is on how far it moves the target's steady state, whatever the turnover. */
static double regulation_scale(double retention)
{
    return 2 * (1 - retention);
}

/* Multiplies up a determinant, lane by lane, with few logarithms. */
typedef struct log_product {
    grn_lanes product, logs;
} log_product;

static void multiply(log_product *total, const grn_lanes *factor)
{
    total->product *= *factor;
    for (size_t lane = 0; lane < GRN_LANES; lane++)
        if (total->product[lane] > 1e100 || total->product[lane] < 1e-100) {
            total->logs[lane] += log(total->product[lane]);
            total->product[lane] = 1;
        }
}

static void invert_root(const grn_lanes *values, grn_lanes *result)
{
    for (size_t lane = 0; lane < GRN_LANES; lane++)
        (*result)[lane] = 1 / sqrt((*values)[lane]);
}

/* Over a gap of h steps, a^h of the transcript is retained, production builds up by
 * (1 - a^h) / (1 - a), and the variance of the process by (1 - a^2h) / (1 - a^2). The error of a
 * measurement enters its own row, and the next one times -a^h. */
static void factor_band(grn_noise *noise, const grn_course *course, grn_span rows,
                        log_product *determinant)
{
    const double a = noise->retention, effect = regulation_scale(a);
    const grn_lanes measured = noise->measured, zeros = {};
    grn_lanes pivot = zeros + 1;
    for (size_t i = rows.first; i < rows.end; i++) {
        const double gap = course->rows[i].gap, kept = gap == 1 ? a : pow(a, gap);
        const grn_lanes covariance = i > rows.first ? -kept * measured : zeros;
        grn_noise_row *row = &noise->rows[i];
        row->retained = zeros + kept;
        row->drive = zeros + effect * (1 - kept) / (1 - a);
        row->lower = covariance / pivot;
        pivot = (1 - measured) * ((1 - kept * kept) / (1 - a * a)) + measured * (1 + kept * kept) -
                row->lower * covariance;
        invert_root(&pivot, &row->scale);
        multiply(determinant, &pivot);
    }
}

static void whiten_term(const grn_noise *noise, const grn_term *term, const double *values,
                        grn_lanes *column)
{
    const double to_production = 1 / regulation_scale(noise->retention);
    grn_lanes carried = {};
    for (size_t i = 0; i < grn_span_length(term->rows); i++) {
        const grn_noise_row *row = &noise->rows[term->rows.first + i];
        const grn_lanes reach = term->kind == GRN_TERM_LEVEL        ? 1 - row->retained
                                : term->kind == GRN_TERM_REGULATION ? row->drive
                                                                    : row->drive * to_production;
        carried = reach * values[i] - row->lower * carried;
        column[i] = carried * row->scale;
    }
}

/* With P = I - Q Q' so far, a term z adds the column P z / sqrt(1 + z' P z). */
static void add_column(grn_noise *noise, size_t index, grn_lanes *whitened,
                       log_product *determinant)
{
    const grn_term *term = &noise->terms[index];
    const size_t length = grn_span_length(term->rows);
    grn_lanes *column = noise->basis + term->start;
    for (size_t i = 0; i < length; i++)
        column[i] = whitened[i];
    for (size_t earlier = index; earlier-- > 0;) {
        const grn_term *other = &noise->terms[earlier];
        if (other->rows.first < term->rows.first || other->rows.end > term->rows.end) {
            /* A term of one run overlaps only its neighbours in the list. */
            if (term->kind != GRN_TERM_PRODUCTION)
                break;
            continue;
        }
        const grn_lanes *basis = noise->basis + other->start;
        const size_t shift = other->rows.first - term->rows.first;
        grn_lanes loading = {};
        for (size_t i = 0; i < grn_span_length(other->rows); i++)
            loading += basis[i] * whitened[shift + i];
        for (size_t i = 0; i < grn_span_length(other->rows); i++)
            column[shift + i] -= loading * basis[i];
    }
    grn_lanes pivot = {1, 1, 1, 1}, scale;
    for (size_t i = 0; i < length; i++)
        pivot += column[i] * whitened[i];
    invert_root(&pivot, &scale);
    for (size_t i = 0; i < length; i++)
        column[i] *= scale;
    multiply(determinant, &pivot);
}

grn_status grn_noise_make(grn_noise *noise, const grn_course *course, const grn_terms *terms,
                          double retention, size_t target, grn_error **error)
{
    const size_t row_count = course->row_count;
    GRN_CHECK(GRN_RESERVE(noise->rows, noise->row_capacity, row_count + 1, error));
    GRN_CHECK(GRN_RESERVE(noise->terms, noise->term_capacity, terms->count, error));
    GRN_CHECK(
        GRN_RESERVE(noise->basis, noise->basis_capacity, terms->pool_size + row_count + 1, error));
    noise->row_count = row_count;
    noise->term_count = terms->count;
    noise->retention = retention;
    noise->measured = MEASURED;

    log_product determinant = {{1, 1, 1, 1}, {0}};
    size_t counted = 0;
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++) {
        if (target == SIZE_MAX || !grn_dataset_is_clamped(course->dataset, run->series, target)) {
            factor_band(noise, course, run->rows, &determinant);
            counted += grn_span_length(run->rows);
        } else {
            for (size_t i = run->rows.first; i < run->rows.end; i++)
                noise->rows[i] = (grn_noise_row){.scale = {}};
        }
    }
    noise->degrees = counted > 0 ? (double)counted - 1 : 0;

    grn_lanes *whitened = noise->basis + terms->pool_size;
    for (size_t i = 0; i < terms->count; i++) {
        noise->terms[i] = terms->terms[i];
        whiten_term(noise, &terms->terms[i], terms->pool + terms->terms[i].start, whitened);
        add_column(noise, i, whitened, &determinant);
    }
    for (size_t lane = 0; lane < GRN_LANES; lane++)
        noise->log_volume[lane] = 0.5 * (determinant.logs[lane] + log(determinant.product[lane]));
    return GRN_OK;
}

void grn_noise_clear(grn_noise *noise)
{
    grn_free(noise->rows);
    grn_free(noise->terms);
    grn_free(noise->basis);
    *noise = (grn_noise){};
}

double grn_noise_floor(const grn_noise *noise)
{
    return FLOOR_PER_ROW * (noise->degrees + 1);
}

double grn_noise_evidence(const grn_noise *noise, size_t lane, double residual)
{
    return -noise->log_volume[lane] - 0.5 * noise->degrees * log(residual);
}
