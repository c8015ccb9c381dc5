#include "filter/filter.h"

#include "core/memory.h"
#include "data/gene_list.h"

#include <math.h>

bool grn_ranks_all_pairs(const grn_options *options)
{
    return grn_options_number(options, "all", 0) > 0 || grn_options_number(options, "top", 0) > 0;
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

void grn_cut_column(const grn_matrix *from, size_t target, double threshold, grn_matrix *to)
{
    const double *values = grn_matrix_column(from, target), least = threshold - GRN_MEASURE_NOISE;
    double *kept = grn_matrix_column(to, target);
    for (size_t rank = 0; rank < from->layout->regulator_count; rank++)
        kept[rank] = values[rank] < least ? 0 : values[rank];
}

typedef struct cutting {
    const grn_matrix *from;
    grn_matrix *to;
} cutting;

static grn_status cut_column(void *context, size_t target, size_t, grn_error **)
{
    const cutting *work = context;
    grn_cut_column(work->from, target, work->to->threshold, work->to);
    return GRN_OK;
}

grn_status grn_filter_threshold(const grn_matrix *matrix, double threshold,
                                const grn_options *options, grn_matrix **filtered,
                                grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != nullptr && !isnan(threshold));
    cutting work = {.from = matrix};
    grn_job job;
    grn_job_init(&job, options, "cutting off weak pairs");
    GRN_CHECK(grn_matrix_reuse(matrix, &work.to, error));
    work.to->threshold = threshold;
    const grn_status status =
        grn_parallel_for(&job, matrix->layout->gene_count, cut_column, &work, error);
    *filtered = grn_keep_if_ok(work.to, status);
    return status;
}
