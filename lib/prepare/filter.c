/* Leaving out genes that cannot inform a network. */
#include "core/memory.h"
#include "core/text.h"
#include "prepare/steps.h"

#include <float.h>
#include <math.h>

enum { DEFAULT_MIN_COUNT = 5, SAMPLES_PER_REQUIRED_ONE = 50 };

const grn_option grn_min_expression_option = {
    .name = "min-expression",
    .type = GRN_OPTION_REAL,
    .maximum = INFINITY,
    .help = "leave out genes that hardly ever reach this; by default 5 for counts, and any value "
            "but 0 for other data of 100 genes or more; 0 keeps all",
};

const grn_option grn_min_fold_change_option = {
    .name = "min-fold-change",
    .type = GRN_OPTION_REAL,
    .fallback = "1",
    .minimum = 1,
    .maximum = INFINITY,
    .help = "leave out genes whose highest value is not this many times their lowest; data with "
            "negative values is taken as log2",
};

typedef enum verdict { KEPT, MOSTLY_MISSING, BARELY_EXPRESSED, FLAT, VERDICTS } verdict;

typedef struct criteria {
    double min_expression, min_fold_change;
    bool any_but_zero, is_log;
    size_t *pool_sizes; /* per series: how many samples count as one */
    size_t required_samples;
} criteria;

static bool is_expressed(const grn_dataset *dataset, const double *values, const criteria *wanted)
{
    size_t reached = 0;
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t pool = wanted->pool_sizes[series];
        for (size_t first = dataset->series_starts[series];
             first + pool <= dataset->series_starts[series + 1]; first += pool) {
            double sum = 0;
            for (size_t i = first; i < first + pool; i++)
                sum += isnan(values[i]) ? 0 : values[i];
            reached += wanted->any_but_zero ? sum != 0 : sum >= wanted->min_expression;
            if (reached == wanted->required_samples)
                return true;
        }
    }
    return false;
}

static bool changes_enough(const double *values, size_t count, const criteria *wanted)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        lowest = values[i] < lowest ? values[i] : lowest;
        highest = values[i] > highest ? values[i] : highest;
    }
    const double fold = wanted->is_log ? exp2(highest - lowest) : highest / lowest;
    return fold >= wanted->min_fold_change * (1 - 16 * DBL_EPSILON);
}

static verdict judge(const grn_dataset *dataset, size_t gene, const criteria *wanted)
{
    const double *values = grn_gene_values(dataset, gene);
    if (2 * grn_count_missing(values, dataset->sample_count) > dataset->sample_count)
        return MOSTLY_MISSING;
    if ((wanted->any_but_zero || wanted->min_expression > 0) &&
        !is_expressed(dataset, values, wanted))
        return BARELY_EXPRESSED;
    if (wanted->min_fold_change > 1 && !changes_enough(values, dataset->sample_count, wanted))
        return FLAT;
    return KEPT;
}

static grn_status read_criteria(const grn_dataset *dataset, const grn_preparation *preparation,
                                criteria *wanted, grn_error **error)
{
    const grn_options *options = preparation->options;
    const bool is_counts = preparation->values == GRN_VALUES_COUNTS;
    wanted->min_expression = grn_options_number(options, grn_min_expression_option.name,
                                                is_counts ? DEFAULT_MIN_COUNT : 0);
    wanted->any_but_zero = preparation->values == GRN_VALUES_CONTINUOUS &&
                           dataset->gene_count >= GRN_GENOME_SCALE &&
                           !grn_options_is_set(options, grn_min_expression_option.name);
    wanted->min_fold_change = grn_options_real(options, &grn_min_fold_change_option);
    wanted->is_log =
        wanted->min_fold_change > 1 && grn_dataset_check_not_negative(dataset, nullptr) != GRN_OK;

    /* One cell has few counts, so cells are judged by the sums of their bins. */
    size_t pools = 0;
    GRN_CHECK(GRN_ALLOCATE(wanted->pool_sizes, dataset->series_count, error));
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t length = grn_series_length(dataset, series);
        const bool is_pooled = is_counts && dataset->series[series].kind == GRN_SERIES_CELLS;
        wanted->pool_sizes[series] = is_pooled ? length / grn_cell_bin_count(length, options) : 1;
        pools += length / wanted->pool_sizes[series];
    }
    wanted->required_samples = grn_min(2 + pools / SAMPLES_PER_REQUIRED_ONE, pools);
    return GRN_OK;
}

enum { REASON_SIZE = 160 };

static void explain(verdict reason, const criteria *wanted, char *text)
{
    if (reason == MOSTLY_MISSING)
        grn_text_print(text, REASON_SIZE, "more than half missing");
    else if (reason == FLAT)
        grn_text_print(text, REASON_SIZE, "changing less than %g-fold%s (min-fold-change)",
                       wanted->min_fold_change,
                       wanted->is_log ? ", taking the values as log2" : "");
    else if (wanted->any_but_zero)
        grn_text_print(
            text, REASON_SIZE,
            "barely expressed, with fewer than %zu values that are not 0 (min-expression)",
            wanted->required_samples);
    else
        grn_text_print(text, REASON_SIZE,
                       "barely expressed, reaching %g in fewer than %zu samples (min-expression)",
                       wanted->min_expression, wanted->required_samples);
}

/* Without a result, as no gene is left, the commonest reason becomes the error. */
static grn_status report(const grn_mention *left_out, const criteria *wanted, grn_dataset *result,
                         grn_error **error)
{
    char text[REASON_SIZE];
    verdict commonest = MOSTLY_MISSING;
    for (verdict reason = MOSTLY_MISSING; reason < VERDICTS; reason++) {
        const grn_mention *genes = &left_out[reason];
        commonest = genes->count > left_out[commonest].count ? reason : commonest;
        explain(reason, wanted, text);
        if (result != nullptr && genes->count > 0)
            GRN_CHECK(grn_notes_format(&result->notes, error, "left out %zu gene%s as %s: %s",
                                       genes->count, grn_plural(genes->count), text, genes->text));
    }
    if (result != nullptr)
        return GRN_OK;
    explain(commonest, wanted, text);
    return GRN_FAIL(error, GRN_ERROR_DATA, "no gene is left, with %zu left out as %s",
                    left_out[commonest].count, text);
}

grn_status grn_step_filter_genes(const grn_dataset *dataset, const grn_preparation *preparation,
                                 grn_dataset **result, grn_error **error)
{
    grn_status status = GRN_OK;
    criteria wanted = {};
    grn_mention left_out[VERDICTS] = {{0}};
    size_t *kept = nullptr, kept_count = 0;
    GRN_TRY(read_criteria(dataset, preparation, &wanted, error));
    GRN_TRY(GRN_ALLOCATE(kept, dataset->gene_count, error));
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const verdict reason = judge(dataset, gene, &wanted);
        if (reason == KEPT)
            kept[kept_count++] = gene;
        else
            grn_mention_add(&left_out[reason], dataset->genes->texts[gene]);
    }
    if (kept_count == dataset->gene_count)
        goto cleanup;
    if (kept_count > 0)
        GRN_TRY(grn_dataset_select(dataset, kept, kept_count, nullptr, 0, result, error));
    status = report(left_out, &wanted, *result, error);
cleanup:
    grn_free(wanted.pool_sizes);
    grn_free(kept);
    return status;
}
