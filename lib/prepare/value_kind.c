/* What kind of numbers a dataset holds, and sums over those that are not missing. */
#include "prepare/distinct.h"
#include "prepare/steps.h"

#include <grn/prepare.h>

#include <math.h>

enum { MOST_DISCRETE_VALUES = 10 };

static bool is_fraction(double value)
{
    return fabs(value) < 0x1p52 && (double)(int64_t)value != value;
}

static bool are_discrete(const double *values, size_t count)
{
    double distinct[MOST_DISCRETE_VALUES];
    const size_t found = grn_find_distinct(values, count, MOST_DISCRETE_VALUES, distinct);
    bool fits = found <= MOST_DISCRETE_VALUES;
    for (size_t i = 0; fits && i < found; i++)
        fits = !is_fraction(distinct[i]);
    return fits;
}

grn_value_kind grn_dataset_value_kind(const grn_dataset *dataset)
{
    const size_t count = dataset->gene_count * dataset->sample_count;
    if (are_discrete(dataset->values, count))
        return GRN_VALUES_DISCRETE;
    if (dataset->gene_count < GRN_GENOME_SCALE)
        return GRN_VALUES_CONTINUOUS;
    for (size_t i = 0; i < count; i++)
        if (dataset->values[i] < 0 || is_fraction(dataset->values[i]))
            return GRN_VALUES_CONTINUOUS;
    return GRN_VALUES_COUNTS;
}

int32_t grn_dataset_is_discrete(const grn_dataset *dataset)
{
    return dataset != nullptr && grn_dataset_value_kind(dataset) == GRN_VALUES_DISCRETE;
}

int32_t grn_dataset_is_counts(const grn_dataset *dataset)
{
    return dataset != nullptr && grn_dataset_value_kind(dataset) == GRN_VALUES_COUNTS;
}

grn_status grn_dataset_check_not_negative(const grn_dataset *dataset, grn_error **error)
{
    for (size_t i = 0; i < dataset->gene_count * dataset->sample_count; i++)
        if (dataset->values[i] < 0)
            return GRN_FAIL(
                error, GRN_ERROR_DATA,
                "gene '%s' has the value %g, so the data cannot be normalized as counts",
                dataset->genes->texts[i / dataset->sample_count], dataset->values[i]);
    return GRN_OK;
}

size_t grn_count_missing(const double *values, size_t count)
{
    size_t missing = 0;
    for (size_t i = 0; i < count; i++)
        missing += isnan(values[i]) != 0;
    return missing;
}

void grn_centre_values(double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += isnan(values[i]) ? 0 : values[i];
    const double mean = sum / (double)(count - grn_count_missing(values, count));
    for (size_t i = 0; i < count; i++)
        values[i] -= mean;
}
