/* The scale on which noise is about the same at every level: square roots for abundances with
 * counting noise, logarithms for those whose noise is a share of the level. */
#include "score/kinetic/course.h"

#include "core/memory.h"

#include <math.h>

/* Times the gene's mean, this is added first: no instrument is exact near zero. */
constexpr double OFFSET = 0.05;

/* Square roots harm less when they are wrong, so logarithms must gain this much per value. */
constexpr double LOG_MARGIN = 0.02;
constexpr double MOST_NEGATIVE = 0.1;

/* Subtracting a background leaves a few values below zero; log ratios have many. */
static bool are_abundances(const grn_course *course)
{
    size_t negative = 0;
    for (size_t member = 0; member < course->panel_size; member++)
        for (size_t i = 0; i < course->sample_count; i++)
            negative += grn_course_values(course, course->panel[member])[i] < 0;
    return (double)negative <= MOST_NEGATIVE * (double)(course->panel_size * course->sample_count);
}

static double mean_size(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fabs(values[i]) / (double)count;
    return sum;
}

/* Below zero both scales go on as their tangent, so that order is kept. */
static double rescale(double value, double size, bool takes_logs)
{
    const double level = fmax(value / size, 0) + OFFSET, below = fmin(value / size, 0);
    return takes_logs ? log(level) + below / OFFSET : 2 * sqrt(level) + below / sqrt(OFFSET);
}

/* What is left of a gene's sum of squares after regressing each sample on the one before. */
static double unexplained(const grn_course *course, double *values)
{
    const double deviation = grn_standardize(values, course->sample_count);
    double now_squares = 0, before_squares = 0, products = 0;
    for (const grn_row *row = course->rows; row < course->rows + course->row_count; row++) {
        const double before = row->now != row->before ? values[row->before] : 0;
        now_squares += values[row->now] * values[row->now];
        before_squares += before * before;
        products += values[row->now] * before;
    }
    const double left =
        now_squares - (before_squares > 0 ? products * products / before_squares : 0);
    return deviation * deviation * fmax(left, 1e-9);
}

/* The log likelihood per value of logarithms over square roots, as Box and Cox compare scales. */
static double gain_of_logs(const grn_course *course, const double *values, double *logs,
                           double *roots)
{
    const double mean = mean_size(values, course->sample_count);
    if (!(mean > 0))
        return 0;
    for (size_t i = 0; i < course->sample_count; i++) {
        logs[i] = rescale(values[i], mean, true);
        roots[i] = rescale(values[i], mean, false);
    }
    double stretch = 0;
    for (size_t row = 0; row < course->row_count; row++)
        stretch -= 0.5 * fmax(logs[course->rows[row].now], log(OFFSET)) / (double)course->row_count;
    const double by_logs = unexplained(course, logs), by_roots = unexplained(course, roots);
    return by_logs > 0 && by_roots > 0 ? stretch - 0.5 * log(by_logs / by_roots) : 0;
}

grn_status grn_choose_scale(grn_course *course, grn_notes *notes, grn_error **error)
{
    if (!are_abundances(course))
        return GRN_OK;
    double *spare = nullptr, gain = 0;
    GRN_CHECK(GRN_ALLOCATE(spare, 2 * course->sample_count, error));
    for (size_t i = 0; i < course->panel_size; i++)
        gain += gain_of_logs(course, grn_course_values(course, course->panel[i]), spare,
                             spare + course->sample_count);
    grn_free(spare);

    const bool takes_logs =
        course->panel_size >= GRN_FEWEST_TO_CLEAN && gain > LOG_MARGIN * (double)course->panel_size;
    for (size_t gene = 0; gene < course->gene_count; gene++) {
        double *values = grn_course_values(course, gene);
        const double mean = mean_size(values, course->sample_count);
        for (size_t i = 0; mean > 0 && i < course->sample_count; i++)
            values[i] = rescale(values[i], mean, takes_logs);
    }
    return grn_notes_format(notes, error, "the values look like abundances, so the model takes %s",
                            takes_logs ? "logarithms" : "square roots");
}
