/* Filling missing values from their neighbours in time. */
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "prepare/layout.h"
#include "prepare/steps.h"

#include <math.h>

/* Leaves a series without any value as it is. */
static void fill_series(double *values, const double *times, size_t length, bool takes_nearest)
{
    for (size_t first = 0; first < length; first++) {
        size_t end = first;
        while (end < length && isnan(values[end]))
            end++;
        for (size_t i = first; i < end && end - first < length; i++) {
            const size_t before = first > 0 ? first - 1 : end, after = end < length ? end : before;
            const double gap = times[after] - times[before];
            const double share = gap > 0 ? (times[i] - times[before]) / gap : 0.5;
            values[i] = takes_nearest ? values[grn_is_nearer_the_next(share) ? after : before]
                                      : grn_interpolate(values[before], values[after], share);
        }
        first = end;
    }
}

/* The lower median, which is a value that the gene takes. NaN if it has none. */
static double typical_value(const double *values, size_t count, double *work)
{
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            work[known++] = values[i];
    return known > 0 ? grn_select_real(work, known, (known - 1) / 2) : NAN;
}

typedef struct imputing {
    const grn_dataset *source;
    grn_dataset *result;
    bool takes_nearest;
    double *work;
    size_t without_neighbours;
} imputing;

static grn_status fill_gene(imputing *run, size_t gene, grn_error **error)
{
    const grn_dataset *source = run->source;
    double *values = grn_gene_values(run->result, gene);
    for (size_t series = 0; series < source->series_count; series++) {
        const size_t start = source->series_starts[series];
        if (source->series[series].kind != GRN_SERIES_STEADY_STATES)
            fill_series(values + start, source->times + start, grn_series_length(source, series),
                        run->takes_nearest);
    }
    const size_t left = grn_count_missing(values, source->sample_count);
    if (left == 0)
        return GRN_OK;
    if (left == source->sample_count)
        return GRN_FAIL(error, GRN_ERROR_DATA, "gene '%s' has no value to impute from",
                        source->genes->texts[gene]);
    const double typical =
        typical_value(grn_gene_values(source, gene), source->sample_count, run->work);
    for (size_t i = 0; i < source->sample_count; i++)
        values[i] = isnan(values[i]) ? typical : values[i];
    run->without_neighbours += left;
    return GRN_OK;
}

grn_status grn_step_impute(const grn_dataset *dataset, const grn_preparation *preparation,
                           grn_dataset **result, grn_error **error)
{
    const size_t missing = grn_dataset_missing_count(dataset);
    if (missing == 0)
        return GRN_OK;
    GRN_CHECK(grn_dataset_derive(dataset, result, error));

    grn_status status = GRN_OK;
    imputing run = {dataset, *result, preparation->values == GRN_VALUES_DISCRETE, nullptr, 0};
    size_t genes = 0;
    GRN_TRY(GRN_ALLOCATE(run.work, dataset->sample_count, error));
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        if (grn_count_missing(grn_gene_values(dataset, gene), dataset->sample_count) == 0)
            continue;
        GRN_TRY(fill_gene(&run, gene, error));
        genes++;
    }
    GRN_TRY(grn_notes_format(&(*result)->notes, error, "imputed %zu missing value%s in %zu gene%s",
                             missing, grn_plural(missing), genes, grn_plural(genes)));
    if (run.without_neighbours > 0)
        status = grn_notes_format(&(*result)->notes, error,
                                  "%zu of them had no neighbour in time and took the gene's median",
                                  run.without_neighbours);
cleanup:
    grn_free(run.work);
    return status;
}
