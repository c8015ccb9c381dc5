/* Sequencing depth. The estimate starts as the median of ratios (Anders and Huber 2010) over
 * well-counted genes, and is refined by giving the steadiest genes the most say: whatever error is
 * left in a sample's depth is shared by all its genes, and looks like regulation. */
#include "core/job.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "prepare/steps.h"

#include <math.h>
#include <string.h>

constexpr int WELL_COUNTED = 10;
constexpr int ENOUGH_REFERENCES = 30;
constexpr int MOST_REFERENCES = 2000;
constexpr int WEIGHINGS = 3;
constexpr int STEPS_PER_WEIGHING = 3;
/* Huber's limit on a residual, in median absolute deviations: one standard deviation. */
constexpr double LARGEST_RESIDUAL = 1.5;

typedef struct estimate {
    size_t reference_count, sample_count;
    double *logs;       /* [reference][sample], centred; NaN where missing or 0 */
    double *variances;  /* per reference: the squared median absolute residual */
    double *log_depths; /* per sample; NaN where nothing tells */
    double *shifts, *weights, *work;
} estimate;

static bool is_well_counted(const double *values, size_t count)
{
    double sum = 0;
    size_t counted = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i] > 0 ? values[i] : 0;
        counted += values[i] > 0;
    }
    return sum >= WELL_COUNTED * (double)count && 4 * counted >= 3 * count;
}

/* Takes the well-counted genes, thinned evenly if there are more than help. */
static grn_status gather_references(const grn_dataset *dataset, estimate *depth, grn_error **error)
{
    const size_t samples = dataset->sample_count;
    size_t available = 0;
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        available += is_well_counted(grn_gene_values(dataset, gene), samples);
    if (available < ENOUGH_REFERENCES && 2 * available < dataset->gene_count)
        return GRN_OK;

    const size_t stride = (available + MOST_REFERENCES - 1) / MOST_REFERENCES;
    const size_t room = grn_min(available, MOST_REFERENCES);
    GRN_CHECK(GRN_ALLOCATE(depth->logs, room * samples, error));
    GRN_CHECK(GRN_ALLOCATE(depth->variances, room, error));
    GRN_CHECK(GRN_ALLOCATE(depth->work, grn_max(room, samples), error));
    for (size_t gene = 0, seen = 0; gene < dataset->gene_count; gene++) {
        const double *values = grn_gene_values(dataset, gene);
        if (!is_well_counted(values, samples) || seen++ % stride != 0)
            continue;
        double *logs = depth->logs + depth->reference_count++ * samples;
        for (size_t i = 0; i < samples; i++)
            logs[i] = values[i] > 0 ? log(values[i]) : NAN;
        grn_centre_values(logs, samples);
    }
    return GRN_OK;
}

static void take_medians(const estimate *depth)
{
    for (size_t sample = 0; sample < depth->sample_count; sample++) {
        size_t known = 0;
        for (size_t i = 0; i < depth->reference_count; i++)
            if (!isnan(depth->logs[i * depth->sample_count + sample]))
                depth->work[known++] = depth->logs[i * depth->sample_count + sample];
        depth->log_depths[sample] = grn_median(depth->work, known);
    }
}

/* By medians, so that a gene that rests in most samples counts as steady, and its response in the
 * others as outlying. Shifts each gene's logs to its resting level. */
static void weigh_references(const estimate *depth)
{
    for (size_t i = 0; i < depth->reference_count; i++) {
        double *logs = depth->logs + i * depth->sample_count;
        size_t known = 0;
        for (size_t sample = 0; sample < depth->sample_count; sample++)
            if (!isnan(logs[sample]))
                depth->work[known++] = logs[sample] - depth->log_depths[sample];
        const double resting = grn_median(depth->work, known);
        for (size_t sample = 0; sample < depth->sample_count; sample++)
            logs[sample] -= resting;
        for (size_t j = 0; j < known; j++)
            depth->work[j] = (depth->work[j] - resting) * (depth->work[j] - resting);
        depth->variances[i] = grn_median(depth->work, known);
    }
    /* Added to every variance, so that no one gene can take over. */
    memcpy(depth->work, depth->variances, depth->reference_count * sizeof *depth->work);
    const double least = grn_median(depth->work, depth->reference_count) / 10 + 1e-12;
    for (size_t i = 0; i < depth->reference_count; i++)
        depth->variances[i] += least;
}

static void refine(const estimate *depth)
{
    const size_t samples = depth->sample_count;
    for (size_t sample = 0; sample < samples; sample++)
        depth->shifts[sample] = depth->weights[sample] = 0;
    for (size_t i = 0; i < depth->reference_count; i++) {
        const double variance = depth->variances[i];
        const double limit = LARGEST_RESIDUAL * sqrt(variance);
        for (size_t sample = 0; sample < samples; sample++) {
            const double residual = depth->logs[i * samples + sample] - depth->log_depths[sample];
            if (isnan(residual))
                continue;
            const double weight =
                limit / (variance * (fabs(residual) > limit ? fabs(residual) : limit));
            depth->shifts[sample] += weight * residual;
            depth->weights[sample] += weight;
        }
    }
    for (size_t sample = 0; sample < samples; sample++)
        depth->log_depths[sample] += depth->shifts[sample] / depth->weights[sample];
}

/* For sparse counts, such as those of single cells. */
static void take_totals(const grn_dataset *dataset, double *log_depths)
{
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const double *values = grn_gene_values(dataset, gene);
        for (size_t sample = 0; sample < dataset->sample_count; sample++)
            log_depths[sample] += values[sample] > 0 ? values[sample] : 0;
    }
    for (size_t sample = 0; sample < dataset->sample_count; sample++)
        log_depths[sample] = log_depths[sample] > 0 ? log(log_depths[sample]) : NAN;
}

static grn_status note_empty_samples(grn_dataset *dataset, const double *depths, grn_error **error)
{
    grn_mention empty = {};
    for (size_t sample = 0; sample < dataset->sample_count; sample++) {
        if (!isnan(depths[sample]))
            continue;
        char number[32];
        grn_text_print(number, sizeof number, "sample %zu", sample + 1);
        grn_mention_add(&empty, dataset->sample_names ? dataset->sample_names[sample] : number);
    }
    if (empty.count == 0)
        return GRN_OK;
    return grn_notes_format(&dataset->notes, error,
                            "took %zu sample%s with next to no counts as missing: %s", empty.count,
                            grn_plural(empty.count), empty.text);
}

static grn_status divide_by_depth(grn_dataset *dataset, const estimate *depth, grn_error **error)
{
    const size_t samples = dataset->sample_count;
    double *depths = depth->log_depths, lowest = INFINITY, highest = 0;
    grn_centre_values(depths, samples);
    for (size_t sample = 0; sample < samples; sample++) {
        depths[sample] = exp(depths[sample]);
        lowest = fmin(lowest, depths[sample]);
        highest = fmax(highest, depths[sample]);
    }
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        double *values = grn_gene_values(dataset, gene);
        /* Dividing would turn a constant gene into a copy of the depths. */
        const bool is_constant = grn_gene_is_constant(dataset, gene);
        for (size_t sample = 0; sample < samples && !is_constant; sample++)
            values[sample] /= depths[sample];
    }
    GRN_CHECK(grn_notes_format(&dataset->notes, error,
                               "normalized the counts for depth, which ranged from %.2g to %.2g "
                               "times the average; set normalize to none to keep them as they are",
                               lowest, highest));
    return note_empty_samples(dataset, depths, error);
}

grn_status grn_step_normalize_depth(const grn_dataset *dataset, const grn_preparation *preparation,
                                    grn_dataset **result, grn_error **error)
{
    grn_status status = GRN_OK;
    estimate depth = {.sample_count = dataset->sample_count};
    grn_job job;
    grn_job_init(&job, preparation->options, "normalizing");
    GRN_TRY(grn_dataset_check_not_negative(dataset, error));
    GRN_TRY(GRN_ALLOCATE(depth.log_depths, depth.sample_count, error));
    GRN_TRY(GRN_ALLOCATE(depth.shifts, depth.sample_count, error));
    GRN_TRY(GRN_ALLOCATE(depth.weights, depth.sample_count, error));
    GRN_TRY(gather_references(dataset, &depth, error));
    if (depth.reference_count == 0)
        take_totals(dataset, depth.log_depths);
    else
        take_medians(&depth);
    for (size_t round = 0; round < WEIGHINGS && depth.reference_count > 0; round++) {
        GRN_TRY(grn_job_advance(&job, (double)round / WEIGHINGS, error));
        weigh_references(&depth);
        for (size_t step = 0; step < STEPS_PER_WEIGHING; step++)
            refine(&depth);
    }
    GRN_TRY(grn_dataset_derive(dataset, result, error));
    status = divide_by_depth(*result, &depth, error);
cleanup:
    grn_free(depth.logs);
    grn_free(depth.variances);
    grn_free(depth.log_depths);
    grn_free(depth.shifts);
    grn_free(depth.weights);
    grn_free(depth.work);
    return status;
}
