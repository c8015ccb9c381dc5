/* Counts of mean m vary by m + d m^2, where d is the dispersion. The transform that evens this out
 * is asinh(sqrt(d x)): a square root for low counts, and a logarithm for high ones, here scaled to
 * base 2. */
#include "core/job.h"
#include "core/memory.h"
#include "core/order.h"
#include "prepare/steps.h"

#include <math.h>

/* Below this mean, counting noise hides the dispersion. */
constexpr int INFORMATIVE_COUNT = 10;
/* That of good technical replicates. */
constexpr double LEAST_DISPERSION = 0.001;

/* From how far each sample lies off the mean of its neighbours, which has 1.5 times the variance of
 * the noise and little of the dynamics. NaN if the gene cannot tell. */
static double gene_dispersion(const grn_dataset *dataset, const double *values)
{
    double variance = 0, sum = 0, squares = 0, count = 0;
    for (size_t series = 0; series < dataset->series_count; series++) {
        for (size_t i = dataset->series_starts[series] + 1;
             i + 1 < dataset->series_starts[series + 1]; i++) {
            const double offset = values[i] - (values[i - 1] + values[i + 1]) / 2;
            const double level = (values[i - 1] + values[i] + values[i + 1]) / 3;
            if (isnan(offset))
                continue;
            variance += offset * offset / 1.5;
            sum += level;
            squares += level * level;
            count++;
        }
    }
    return sum > INFORMATIVE_COUNT * count ? (variance - sum) / squares : NAN;
}

static grn_status estimate_dispersion(const grn_dataset *dataset, double *dispersion,
                                      grn_error **error)
{
    double *estimates = nullptr;
    size_t count = 0;
    GRN_CHECK(GRN_ALLOCATE(estimates, dataset->gene_count, error));
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        estimates[count] = gene_dispersion(dataset, grn_gene_values(dataset, gene));
        count += isfinite(estimates[count]) != 0;
    }
    *dispersion = fmax(grn_median(estimates, count), LEAST_DISPERSION);
    grn_free(estimates);
    return GRN_OK;
}

typedef struct stabilizing {
    grn_dataset *dataset;
    double dispersion;
} stabilizing;

static grn_status transform_gene(void *context, size_t gene, size_t, grn_error **)
{
    const stabilizing *run = context;
    const size_t count = run->dataset->sample_count;
    double *values = grn_gene_values(run->dataset, gene);
    for (size_t i = 0; i < count; i++) {
        const double scaled = run->dispersion * values[i];
        values[i] = 2 * log2(sqrt(scaled) + sqrt(scaled + 1));
    }
    grn_centre_values(values, count);
    return GRN_OK;
}

grn_status grn_step_stabilize_variance(const grn_dataset *dataset,
                                       const grn_preparation *preparation, grn_dataset **result,
                                       grn_error **error)
{
    double dispersion = 0;
    GRN_CHECK(grn_dataset_check_not_negative(dataset, error));
    GRN_CHECK(estimate_dispersion(dataset, &dispersion, error));
    GRN_CHECK(grn_dataset_derive(dataset, result, error));
    grn_job job;
    grn_job_init(&job, preparation->options, "normalizing");
    GRN_CHECK(grn_parallel_for(&job, dataset->gene_count, transform_gene,
                               &(stabilizing){*result, dispersion}, error));
    return grn_notes_format(&(*result)->notes, error,
                            "stabilized the variance of the counts, whose dispersion is %.2g",
                            dispersion);
}
