/* Hidden factors: an offset per array, the quality of a sample's RNA, whatever makes most genes
 * jump together from one sample to the next. They are the leading principal components of the
 * genes' roughness, which is each sample's distance from the line through its neighbours in time.
 */
#include "score/kinetic/course.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"

#include <math.h>

/* A factor must make this share of the median gene's roughness. No regulator reaches that many. */
constexpr double LEAST_SHARE = 0.08;
/* Unless one does, in a small network: then some gene leads the factor with this correlation. */
constexpr double LEADING = 0.6;

enum {
    MOST_FACTORS = 5,
    MOST_DEVIATION_FACTORS = 10,
    ITERATIONS = 20,
    ROUGH_SAMPLES_PER_FACTOR = 6
};

typedef struct finder {
    grn_course *course;
    size_t count;   /* of inner samples */
    double *table;  /* [panel][count]: standardised roughness */
    double *shares; /* per gene of the panel */
    double *common, *levels,
        *own; /* per sample: the factor's roughness, its values, and spare room */
} finder;

/* Returns how many inner samples there are. */
static size_t list_roughness(const grn_course *course, const double *values, double *roughness)
{
    const double *times = course->times;
    size_t count = 0;
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t i = run->samples.first + 1;
             grn_run_is_ordered(course, run) && i + 1 < run->samples.end; i++) {
            const double share = (times[i] - times[i - 1]) / (times[i + 1] - times[i - 1]);
            roughness[count++] = values[i] - (1 - share) * values[i - 1] - share * values[i + 1];
        }
    return count;
}

/* Power iteration, from the first gene. Leaves the component, standardised, in `common`. */
static void find_component(const finder *work)
{
    const size_t count = work->count;
    for (size_t i = 0; i < count; i++)
        work->common[i] = work->table[i];
    for (size_t iteration = 0; iteration < ITERATIONS; iteration++) {
        for (size_t i = 0; i < count; i++)
            work->own[i] = 0;
        for (size_t gene = 0; gene < work->course->panel_size; gene++) {
            const double *roughness = work->table + gene * count;
            const double loading = grn_dot(roughness, work->common, count);
            for (size_t i = 0; i < count; i++)
                work->own[i] += loading * roughness[i];
        }
        grn_standardize(work->own, count);
        for (size_t i = 0; i < count; i++)
            work->common[i] = work->own[i];
    }
}

static bool is_broad(const finder *work)
{
    const size_t genes = work->course->panel_size, count = work->count;
    for (size_t i = 0; i < genes; i++)
        work->shares[i] =
            pow(grn_dot(work->table + i * count, work->common, count) / (double)count, 2);
    /* Twice the mean share of the first component of noise, since roughness is far from white. */
    const double chance = 2 * pow(1 / sqrt((double)genes) + 1 / sqrt((double)count), 2);
    return grn_median(work->shares, genes) > fmax(LEAST_SHARE, 0.6 * chance);
}

/* Whether some gene foretells the factor, better than it moves with it and than chance allows. */
static bool has_leader(const finder *work)
{
    const grn_course *course = work->course;
    const double count = (double)work->count;
    const double least = fmax(LEADING, sqrt((2 * log((double)course->gene_count) + 8) / count));
    for (size_t gene = 0; gene < course->gene_count; gene++) {
        list_roughness(course, grn_course_values(course, gene), work->own);
        grn_standardize(work->own, work->count);
        const double together = fabs(grn_dot(work->own, work->common, work->count));
        for (size_t lag = 1; lag <= 3; lag++)
            if (fabs(grn_dot(work->own, work->common + lag, work->count - lag)) >
                fmax(least * count, together))
                return true;
    }
    return false;
}

static double slope_on_common(const finder *work, const double *values)
{
    list_roughness(work->course, values, work->own);
    return grn_dot(work->own, work->common, work->count);
}

/* The factor's values are the genes', weighted by their loadings. Each gene then loses them times
 * the slope of its roughness, so that a slow trend of its own does not pass for a loading. */
static void subtract_factor(const finder *work)
{
    const grn_course *course = work->course;
    const size_t samples = course->sample_count;
    for (size_t i = 0; i < samples; i++)
        work->levels[i] = 0;
    for (size_t gene = 0; gene < course->gene_count; gene++) {
        const double *values = grn_course_values(course, gene);
        const double loading = slope_on_common(work, values);
        for (size_t i = 0; i < samples; i++)
            work->levels[i] += loading * values[i];
    }
    list_roughness(course, work->levels, work->common);
    const double squares = grn_dot(work->common, work->common, work->count);
    for (size_t gene = 0; squares > 0 && gene < course->gene_count; gene++) {
        double *values = grn_course_values(course, gene);
        const double slope = slope_on_common(work, values) / squares;
        for (size_t i = 0; i < samples; i++)
            values[i] -= slope * work->levels[i];
        /* What is left of a gene that was nothing but the factor is rounding. */
        if (grn_standardize(values, samples) < 1e-9)
            for (size_t i = 0; i < samples; i++)
                values[i] = 0;
    }
}

static size_t remove_factors(finder *work)
{
    const grn_course *course = work->course;
    work->count = list_roughness(course, course->values, work->own);
    size_t removed = 0;
    for (; removed < grn_min(MOST_FACTORS, work->count / ROUGH_SAMPLES_PER_FACTOR); removed++) {
        for (size_t i = 0; i < course->panel_size; i++) {
            double *roughness = work->table + i * work->count;
            list_roughness(course, grn_course_values(course, course->panel[i]), roughness);
            grn_standardize(roughness, work->count);
        }
        find_component(work);
        if (!is_broad(work) || has_leader(work))
            break;
        subtract_factor(work);
    }
    return removed;
}

static grn_status open_finder(finder *work, grn_error **error)
{
    const size_t samples = work->course->dataset->sample_count, genes = work->course->panel_size;
    GRN_CHECK(GRN_ALLOCATE(work->common, 3 * samples + genes * (samples + 1), error));
    work->levels = work->common + samples;
    work->own = work->levels + samples;
    work->shares = work->own + samples;
    work->table = work->shares + genes;
    return GRN_OK;
}

/* What replicates' deviations share widely is technical, so the leading components go unasked. */
grn_status grn_clean_deviations(grn_course *course, grn_error **error)
{
    const size_t count = course->deviation_count, stride = course->dataset->sample_count;
    finder work = {course, .count = count};
    GRN_CHECK(open_finder(&work, error));
    const size_t components =
        grn_min(grn_min(count / 4, course->panel_size / 20), MOST_DEVIATION_FACTORS);
    for (size_t removed = 0;; removed++) {
        for (size_t gene = 0; gene < course->gene_count; gene++) {
            double *deviations = course->deviations + gene * stride;
            const double slope = grn_dot(deviations, work.common, count) / (double)count;
            for (size_t i = 0; i < count; i++)
                deviations[i] -= slope * work.common[i];
            grn_standardize(deviations, count);
        }
        if (removed == components)
            break;
        for (size_t row = 0; row < course->panel_size; row++)
            for (size_t i = 0; i < count; i++)
                work.table[row * count + i] = course->deviations[course->panel[row] * stride + i];
        find_component(&work);
    }
    grn_free(work.common);
    return GRN_OK;
}

grn_status grn_remove_hidden_factors(grn_course *course, grn_notes *notes, grn_error **error)
{
    if (course->panel_size < GRN_FEWEST_TO_CLEAN)
        return GRN_OK;
    finder work = {.course = course};
    GRN_CHECK(open_finder(&work, error));
    const size_t removed = remove_factors(&work);
    grn_free(work.common);
    if (removed == 0)
        return GRN_OK;
    return grn_notes_format(notes, error,
                            "most genes jump together from sample to sample, as with an offset per "
                            "array; the model removes %zu such hidden factor%s",
                            removed, grn_plural(removed));
}
