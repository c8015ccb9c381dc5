/* The terms of a design. Those of one series come first, then those of a group, then the intercept,
 * so that each costs only the rows that it spans. */
#include "score/kinetic/noise.h"

#include "core/memory.h"

#include <math.h>

/* Prior standard deviations. The intercept's is wide enough to be flat. */
constexpr double INTERCEPT = 10;
constexpr double STIMULUS = 0.7;
/* The curve's basis grows until it misses at most this share of the variance at any time. */
constexpr double CURVE_TOLERANCE = 0.004;

enum { MOST_CURVE_TERMS = 32 };

static grn_status add_term(grn_terms *terms, grn_term_kind kind, grn_span rows, double value,
                           double **values, grn_error **error)
{
    const size_t length = grn_span_length(rows);
    GRN_CHECK(GRN_RESERVE(terms->terms, terms->capacity, terms->count + 1, error));
    GRN_CHECK(GRN_RESERVE(terms->pool, terms->pool_capacity, terms->pool_size + length + 1, error));
    terms->terms[terms->count++] = (grn_term){kind, rows, terms->pool_size};
    *values = terms->pool + terms->pool_size;
    terms->pool_size += length;
    for (size_t i = 0; i < length; i++)
        (*values)[i] = value;
    return GRN_OK;
}

double grn_stimulus_share(const grn_course *course, const grn_run *run, size_t row,
                          const grn_design *design)
{
    if (grn_run_kind(course, run) != GRN_SERIES_TIME_COURSE)
        return 0;
    const grn_row *step = &course->rows[row];
    const double share =
        (fmin(design->window, step->elapsed + step->gap) - fmax(design->onset, step->elapsed)) /
        step->gap;
    return share > 1e-6 ? share : 0;
}

bool grn_run_has_stimulus(const grn_course *course, const grn_run *run, const grn_design *design)
{
    for (size_t row = run->rows.first; row < run->rows.end; row++)
        if (grn_stimulus_share(course, run, row, design) > 0)
            return true;
    return false;
}

static grn_status add_run_terms(grn_terms *terms, const grn_course *course, const grn_run *run,
                                const grn_design *design, grn_error **error)
{
    if (!grn_run_is_ordered(course, run) || grn_span_length(run->rows) == 0)
        return GRN_OK;
    double *values = nullptr;
    if (design->batch_variance > 0)
        GRN_CHECK(add_term(terms, GRN_TERM_LEVEL, run->rows, sqrt(design->batch_variance), &values,
                           error));
    if (!grn_run_has_stimulus(course, run, design))
        return GRN_OK;
    GRN_CHECK(add_term(terms, GRN_TERM_REGULATION, run->rows, STIMULUS, &values, error));
    for (size_t row = run->rows.first; row < run->rows.end; row++)
        values[row - run->rows.first] *= grn_stimulus_share(course, run, row, design);
    return GRN_OK;
}

/* The rational quadratic kernel: smooth, with some weight on faster changes. */
static double curve_covariance(const grn_course *course, const grn_design *design, size_t a,
                               size_t b)
{
    const grn_row *x = &course->rows[a], *y = &course->rows[b];
    if (isinf(x->gap) || isinf(y->gap))
        return 0;
    const double distance = (x->beat - y->beat) / design->curve_width;
    const double base = 1 + 0.25 * distance * distance;
    return design->curve_variance / (base * base);
}

/* The pivoted Cholesky factor of the curve's covariance. `missing` has room for the rows. */
static grn_status add_curve(grn_terms *terms, const grn_course *course, const grn_design *design,
                            grn_span rows, double *missing, grn_error **error)
{
    const size_t length = grn_span_length(rows);
    for (size_t i = 0; i < length; i++)
        missing[i] = curve_covariance(course, design, rows.first + i, rows.first + i);
    for (size_t rank = 0; rank < grn_min(length, MOST_CURVE_TERMS); rank++) {
        size_t pivot = 0;
        for (size_t i = 1; i < length; i++)
            pivot = missing[i] > missing[pivot] ? i : pivot;
        if (missing[pivot] <= CURVE_TOLERANCE * design->curve_variance)
            break;
        const double scale = 1 / sqrt(missing[pivot]);
        double *values = nullptr;
        GRN_CHECK(add_term(terms, GRN_TERM_PRODUCTION, rows, 0, &values, error));
        for (size_t i = 0; i < length; i++) {
            double rest = curve_covariance(course, design, rows.first + i, rows.first + pivot);
            for (const double *earlier = values - rank * length; earlier < values;
                 earlier += length)
                rest -= earlier[i] * earlier[pivot];
            values[i] = rest * scale;
            missing[i] -= values[i] * values[i];
        }
    }
    return GRN_OK;
}

static grn_status add_curves(grn_terms *terms, const grn_course *course, const grn_design *design,
                             grn_error **error)
{
    grn_status status = GRN_OK;
    double *missing = nullptr;
    GRN_TRY(GRN_ALLOCATE(missing, course->row_count, error));
    for (size_t first = 0, end = 0; first < course->run_count; first = end) {
        end = design->curve_by_group ? grn_course_group_end(course, first) : course->run_count;
        const grn_span rows = {course->runs[first].rows.first, course->runs[end - 1].rows.end};
        GRN_TRY(add_curve(terms, course, design, rows, missing, error));
    }
cleanup:
    grn_free(missing);
    return status;
}

grn_status grn_terms_make(grn_terms *terms, const grn_course *course, const grn_design *design,
                          grn_error **error)
{
    terms->count = terms->pool_size = 0;
    for (size_t run = 0; run < course->run_count; run++)
        GRN_CHECK(add_run_terms(terms, course, &course->runs[run], design, error));
    if (design->curve_variance > 0)
        GRN_CHECK(add_curves(terms, course, design, error));
    double *values = nullptr;
    return add_term(terms, GRN_TERM_PRODUCTION, (grn_span){0, course->row_count}, INTERCEPT,
                    &values, error);
}

void grn_terms_clear(grn_terms *terms)
{
    grn_free(terms->terms);
    grn_free(terms->pool);
    *terms = (grn_terms){};
}
