#include "filter/filter.h"

#include "core/memory.h"
#include "data/gene_list.h"

#include <math.h>

bool grn_ranks_all_pairs(const grn_options *options)
{
    return grn_options_number(options, "all", 0) > 0 || grn_options_number(options, "top", 0) > 0;
}

void grn_blank_column(const grn_matrix *from, size_t target, grn_matrix *to)
{
    const double *values = grn_matrix_column(from, target);
    double *blank = grn_matrix_column(to, target);
    for (size_t rank = 0; rank < from->layout->regulator_count; rank++)
        blank[rank] = isnan(values[rank]) ? NAN : 0;
}

grn_status grn_arc_rule_init(grn_arc_rule *rule, const grn_matrix *matrix,
                             const grn_options *options, grn_notes *notes, grn_error **error)
{
    const grn_dataset genes_only = {.gene_count = matrix->layout->gene_count,
                                    .genes = matrix->layout->genes};
    rule->self_arcs = grn_options_number(options, "self-arcs", 0) > 0;
    GRN_CHECK(GRN_ALLOCATE(rule->is_target, genes_only.gene_count, error));
    return grn_dataset_choose_genes(&genes_only, options, &grn_targets_option, rule->is_target,
                                    notes, error);
}

size_t grn_arc_rule_excluded(const grn_arc_rule *rule, const grn_matrix *matrix, size_t target)
{
    const size_t rank = matrix->layout->ranks[target];
    const bool is_allowed =
        rule->self_arcs && rank != GRN_NO_RANK && grn_matrix_lag_at(matrix, target, rank) > 0;
    return is_allowed ? GRN_NO_RANK : rank;
}

grn_status grn_filter_threshold(const grn_matrix *matrix, double threshold, grn_matrix **filtered,
                                grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != NULL && !isnan(threshold));
    GRN_CHECK(grn_matrix_derive(matrix, filtered, error));
    const size_t size = matrix->layout->gene_count * matrix->layout->regulator_count;
    double *kept = (*filtered)->values;
    for (size_t i = 0; i < size; i++)
        kept[i] = matrix->values[i] < threshold - GRN_MEASURE_NOISE ? 0 : matrix->values[i];
    (*filtered)->threshold = threshold;
    return GRN_OK;
}
