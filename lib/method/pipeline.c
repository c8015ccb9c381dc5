#include "method/pipeline.h"

#include "core/chi_square.h"
#include "core/memory.h"
#include "core/text.h"
#include "data/alignment.h"
#include "data/gene_list.h"
#include "filter/filter.h"
#include "score/table.h"

#include <grn/lag.h>
#include <grn/measure.h>
#include <math.h>

const grn_option grn_mi_threshold_option = {
    .name = "mi-threshold",
    .type = GRN_OPTION_REAL,
    .maximum = 8,
    .help = "fewest bits of mutual information for an arc, in place of the method's own choice",
};

grn_status grn_step_sweep(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                          grn_error **error)
{
    const grn_dataset *dataset = grn_plan_dataset(plan, grn_scorer_flags(plan->scorer));
    grn_status status = GRN_OK;
    grn_options *options = nullptr;
    grn_score_table *table = nullptr;
    GRN_TRY(grn_options_copy(plan->options, &options, error));
    GRN_TRY(grn_options_set_integer(options, grn_max_lag_option.name, matrix->layout->lag, error));
    GRN_TRY(grn_score_table_new(plan->scorer, dataset, options, &table, error));
    GRN_TRY(grn_filter_sweep(matrix, table, options, next, error));
    GRN_TRY(grn_notes_append(&(*next)->notes, &table->notes, error));
    if ((*next)->threshold < INFINITY)
        status = grn_notes_format(&(*next)->notes, error,
                                  "the network scores best at a threshold of %.10g bits",
                                  (*next)->threshold);
cleanup:
    grn_score_table_free(table);
    grn_options_free(options);
    return status;
}

/* Between independent genes, 2 N ln 2 times the information in bits is about chi-square. */
grn_status grn_step_significance(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                                 grn_error **error)
{
    constexpr double CONFIDENCE = 0.99;
    size_t level_count = 1;
    for (size_t gene = 0; gene < plan->levels->gene_count; gene++)
        level_count = grn_max(level_count, grn_dataset_level_count(plan->levels, gene));
    const double degrees = (double)((level_count - 1) * (level_count - 1));
    const double threshold = grn_chi_square_quantile(CONFIDENCE, degrees) /
                             (2 * M_LN2 * (double)plan->levels->sample_count);
    GRN_CHECK(grn_filter_threshold(matrix, threshold, plan->options, next, error));
    return grn_notes_format(&(*next)->notes, error,
                            "pairs need %.10g bits to pass a test of independence (mi-threshold)",
                            threshold);
}

static grn_status step_given_threshold(const grn_plan *plan, const grn_matrix *matrix,
                                       grn_matrix **next, grn_error **error)
{
    return grn_filter_threshold(matrix, grn_options_real(plan->options, &grn_mi_threshold_option),
                                plan->options, next, error);
}

grn_status grn_step_cmi(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                        grn_error **error)
{
    return grn_filter_cmi(matrix, plan->levels, plan->options, next, error);
}

grn_status grn_step_dpi(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                        grn_error **error)
{
    return grn_filter_dpi(matrix, plan->options, next, error);
}

grn_status grn_step_clr(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                        grn_error **error)
{
    return grn_filter_clr(matrix, plan->options, next, error);
}

grn_status grn_step_mrnet(const grn_plan *plan, const grn_matrix *matrix, grn_matrix **next,
                          grn_error **error)
{
    if (!matrix->is_symmetric)
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "method 'mrnet' is undirected, so it takes no lag or lag-estimator");
    return grn_filter_mrnet(matrix, plan->options, next, error);
}

grn_status grn_pipeline_apply(const grn_plan *plan, grn_step *step, grn_matrix **matrix,
                              grn_error **error)
{
    if (step == nullptr)
        return GRN_OK;
    grn_matrix *next = nullptr;
    (*matrix)->is_spent = true;
    const grn_status status = step(plan, *matrix, &next, error);
    grn_matrix_free(*matrix);
    *matrix = grn_keep_if_ok(next, status);
    return status;
}

grn_step *grn_pipeline_cutoff(const grn_plan *plan, grn_step *own)
{
    if (grn_ranks_all_pairs(plan->options))
        return nullptr;
    const bool is_given = grn_options_is_set(plan->options, grn_mi_threshold_option.name) &&
                          grn_component_find_option(plan->method, grn_mi_threshold_option.name);
    return is_given ? step_given_threshold : own;
}

size_t grn_count_listed_genes(const grn_dataset *dataset, const grn_options *options,
                              const grn_option *option)
{
    const grn_names *list = grn_options_object(options, option);
    return list != nullptr ? grn_min(list->count, dataset->gene_count) : dataset->gene_count;
}

grn_status grn_pipeline_lags(const grn_plan *plan, const grn_options *options, grn_lag_table **lags,
                             grn_error **error)
{
    const size_t regulator_count =
        grn_count_listed_genes(plan->values, options, &grn_regulators_option);
    *lags = nullptr;
    GRN_CHECK(grn_matrix_check_size(plan->values->gene_count, regulator_count, options, error));
    return plan->lag_estimator != nullptr ? grn_plan_lags(plan, options, lags, error) : GRN_OK;
}

static grn_status leave_out_constant_genes(const grn_dataset *levels, grn_matrix *matrix,
                                           grn_error **error)
{
    const grn_matrix_layout *layout = matrix->layout;
    grn_mention constant = {};
    for (size_t gene = 0; gene < layout->gene_count; gene++) {
        if (grn_dataset_level_count(levels, gene) > 1)
            continue;
        grn_mention_add(&constant, layout->genes->texts[gene]);
        for (size_t rank = 0; rank < layout->regulator_count; rank++)
            grn_matrix_column(matrix, gene)[rank] = NAN;
        for (size_t target = 0; layout->ranks[gene] != GRN_NO_RANK && target < layout->gene_count;
             target++)
            grn_matrix_column(matrix, target)[layout->ranks[gene]] = NAN;
    }
    if (constant.count == 0)
        return GRN_OK;
    return grn_notes_format(&matrix->notes, error, "no arcs for %zu constant gene%s: %s",
                            constant.count, grn_plural(constant.count), constant.text);
}

grn_status grn_pipeline_measure(const grn_plan *plan, const grn_lag_table *lags,
                                const grn_options *options, grn_matrix **matrix, grn_error **error)
{
    GRN_CHECK(grn_measure_matrix(plan->levels, lags, options, matrix, error));
    const grn_status status = leave_out_constant_genes(plan->levels, *matrix, error);
    *matrix = grn_keep_if_ok(*matrix, status);
    return status;
}

grn_status grn_pipeline_run(const grn_plan *plan, grn_step *cutoff, grn_step *pruning,
                            grn_matrix **matrix, grn_error **error)
{
    grn_lag_table *lags = nullptr;
    GRN_CHECK(grn_pipeline_lags(plan, plan->options, &lags, error));
    const grn_status status = grn_pipeline_measure(plan, lags, plan->options, matrix, error);
    grn_lag_table_free(lags);
    GRN_CHECK(status);
    GRN_CHECK(grn_pipeline_apply(plan, grn_pipeline_cutoff(plan, cutoff), matrix, error));
    return grn_pipeline_apply(plan, pruning, matrix, error);
}
