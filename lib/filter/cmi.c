/* Pruning by conditional mutual information. */
#include "core/memory.h"
#include "filter/filter.h"
#include "info/measures.h"
#include "info/meter.h"

#include <math.h>
#include <string.h>

const grn_option grn_cmi_threshold_option = {
    .name = "cmi-threshold",
    .type = GRN_OPTION_REAL,
    .fallback = "0.1",
    .maximum = 8,
    .help = "an arc goes if some third gene leaves it fewer bits than this",
};

const grn_option grn_cmi_weights_option = {
    .name = "cmi-weights",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .help = "multiply each arc's weight by the least that a third gene leaves it",
};

const grn_component grn_cmi_call = {
    .kind = "call",
    .name = "cmi",
    .help = "dropping the arcs that a third gene explains",
    .options =
        GRN_OPTIONS(&grn_cmi_threshold_option, &grn_cmi_weights_option, &grn_third_lag_option),
};

typedef struct pruning {
    const grn_matrix *from;
    grn_matrix *to;
    grn_third_search search;
    bool reads_thirds_at_own_lags;
    double *copies; /* a column per worker, since `to` may be `from` */
    grn_meter meter;
} pruning;

static grn_status prune_column(void *context, size_t target, size_t worker, grn_error **error)
{
    const pruning *work = context;
    const grn_matrix_layout *layout = work->from->layout;
    const size_t count = grn_matrix_ranks_to_fill(work->to, target);
    double *values = work->copies + worker * layout->regulator_count;
    memcpy(values, grn_matrix_column(work->from, target), count * sizeof *values);
    double *kept = grn_matrix_column(work->to, target);
    grn_gauge *gauge = work->meter.gauges[worker];

    grn_lag_groups_clear(&gauge->wanted);
    for (size_t rank = 0; rank < count; rank++) {
        const int32_t lag = grn_matrix_lag_at(work->from, target, rank);
        if (values[rank] > 0 && lag >= (rank == layout->ranks[target]))
            grn_lag_groups_add(&gauge->wanted, rank, (size_t)lag);
    }
    grn_third_search search = work->search;
    if (work->reads_thirds_at_own_lags && layout->lags != nullptr)
        search.lags = layout->lags + target * layout->regulator_count;
    grn_cut_column(work->from, target, INFINITY, work->to);
    GRN_CHECK(grn_gauge_least_information(gauge, target, &search, kept, error));
    for (size_t rank = 0; rank < count; rank++)
        if (values[rank] > 0) {
            const double factor = search.needs_value ? kept[rank] : 1;
            kept[rank] = kept[rank] >= search.low_enough ? values[rank] * factor : 0;
        }
    return GRN_OK;
}

grn_status grn_filter_cmi(const grn_matrix *matrix, const grn_dataset *dataset,
                          const grn_options *options, grn_matrix **filtered, grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != nullptr && dataset != nullptr);
    GRN_CHECK(grn_check_levels(dataset, error));
    GRN_CHECK(grn_names_check_same(matrix->layout->genes, dataset->genes, "the matrix",
                                   "the dataset", error));
    GRN_CHECK(grn_matrix_check_lags(matrix, error));
    grn_status status = GRN_OK;
    pruning work = {
        .from = matrix,
        .search.low_enough = grn_options_real(options, &grn_cmi_threshold_option),
        .search.needs_value = grn_options_flag(options, &grn_cmi_weights_option),
        .reads_thirds_at_own_lags = grn_options_text_is(options, &grn_third_lag_option, "own"),
    };
    grn_job_init(&work.meter.job, options, "pruning by third genes");
    GRN_TRY(grn_meter_open(&work.meter, dataset, matrix->layout, false, error));
    GRN_TRY(
        GRN_ALLOCATE(work.copies, work.meter.job.threads * matrix->layout->regulator_count, error));
    GRN_TRY(grn_matrix_reuse(matrix, &work.to, error));
    GRN_TRY(grn_parallel_for(&work.meter.job, dataset->gene_count, prune_column, &work, error));
    status = grn_matrix_mirror(work.to, &work.meter.job, error);
cleanup:
    grn_free(work.copies);
    grn_meter_close(&work.meter);
    *filtered = grn_keep_if_ok(work.to, status);
    return status;
}
