/* From a matrix of weights to a network. */
#include "core/memory.h"
#include "filter/filter.h"
#include "info/meter.h"
#include "network/network.h"
#include "score/counting/formula.h"

#include <math.h>

const grn_option grn_min_weight_option = {
    .name = "min-weight",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .maximum = 1e300,
    .help = "least weight of an arc that comes from a matrix",
};

const grn_component grn_arcs_call = {
    .kind = "call",
    .name = "arcs",
    .help = "turning a matrix into a network",
    .options = GRN_OPTIONS(&grn_min_weight_option),
};

typedef struct listing {
    const grn_matrix *matrix;
    grn_arc_rule rule;
    double least;
    bool lists_both_ways;
    size_t top;
    grn_network *network;
    grn_meter meter;
} listing;

/* Sorts, drops all but the top arcs, and raises the least weight that could still join them. */
static grn_status keep_top(listing *work, grn_error **error)
{
    GRN_CHECK(grn_network_sort_in_job(work->network, &work->meter.job, error));
    if (work->top > 0 && work->network->arc_count >= work->top) {
        work->network->arc_count = work->top;
        work->least = work->network->arcs[work->top - 1].weight;
    }
    return GRN_OK;
}

/* Whether an arc of this weight has no delay, and its reverse is an arc just like it. */
static bool is_reversible(const listing *work, size_t rank, size_t target, double weight)
{
    const grn_matrix *matrix = work->matrix;
    const size_t regulator = matrix->layout->regulators[rank];
    const size_t reverse = matrix->layout->ranks[target];
    if (reverse == GRN_NO_RANK || !work->rule.is_target[regulator])
        return false;
    return matrix->is_symmetric ||
           (grn_matrix_lag_at(matrix, target, rank) == 0 &&
            grn_matrix_lag_at(matrix, regulator, reverse) == 0 &&
            fabs(grn_matrix_column(matrix, regulator)[reverse] - weight) <= GRN_MEASURE_NOISE);
}

static grn_status list_column(listing *work, size_t target, grn_error **error)
{
    const grn_matrix *matrix = work->matrix;
    const double *values = grn_matrix_column(matrix, target);
    const size_t excluded = grn_arc_rule_excluded(&work->rule, matrix, target);
    for (size_t rank = 0; rank < matrix->layout->regulator_count; rank++) {
        if (!(values[rank] > 0 && values[rank] >= work->least) || rank == excluded)
            continue;
        const size_t regulator = matrix->layout->regulators[rank];
        const bool is_directed = !is_reversible(work, rank, target, values[rank]);
        const grn_arc arc = {.regulator = (uint32_t)regulator,
                             .target = (uint32_t)target,
                             .lag = grn_matrix_lag_at(matrix, target, rank),
                             .directed = is_directed,
                             .weight = values[rank]};
        if (is_directed || work->lists_both_ways || regulator < target)
            GRN_CHECK(grn_network_append(work->network, arc, error));
    }
    return GRN_OK;
}

static grn_status list_arcs(listing *work, grn_error **error)
{
    const size_t gene_count = work->matrix->layout->gene_count;
    for (size_t target = 0; target < gene_count; target++) {
        GRN_CHECK(grn_job_poll(&work->meter.job, 0, error));
        if (work->rule.is_target[target])
            GRN_CHECK(list_column(work, target, error));
        if (work->top > 0 && work->network->arc_count > 2 * (work->top + gene_count))
            GRN_CHECK(keep_top(work, error));
    }
    return work->top > 0 ? keep_top(work, error) : GRN_OK;
}

enum { ARCS_PER_TASK = 256 };

static grn_status find_signs(void *context, size_t task, size_t worker, grn_error **)
{
    const listing *work = context;
    const size_t end = grn_min((task + 1) * ARCS_PER_TASK, work->network->arc_count);
    for (size_t i = task * ARCS_PER_TASK; i < end; i++) {
        grn_arc *arc = &work->network->arcs[i];
        if (arc->lag < 0)
            continue;
        grn_parent parent = grn_parent_at(arc->regulator, (size_t)arc->lag), spare = 0;
        int32_t sign = 0;
        grn_tally_signs(work->meter.gauges[worker]->tally, arc->target, (size_t)arc->lag, &parent,
                        1, &spare, &sign);
        arc->sign = (int8_t)sign;
    }
    return GRN_OK;
}

static grn_status add_signs(listing *work, const grn_dataset *dataset, grn_error **error)
{
    GRN_CHECK(grn_meter_open(&work->meter, dataset, work->matrix->layout, false, error));
    return grn_parallel_for(&work->meter.job, work->network->arc_count / ARCS_PER_TASK + 1,
                            find_signs, work, error);
}

grn_status grn_matrix_make_network(const grn_matrix *matrix, const grn_dataset *dataset,
                                   const grn_options *options, grn_network **network,
                                   grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(matrix != nullptr);
    if (dataset != nullptr) {
        GRN_CHECK(grn_check_levels(dataset, error));
        GRN_CHECK(grn_names_check_same(matrix->layout->genes, dataset->genes, "the matrix",
                                       "the dataset", error));
    }
    grn_status status = GRN_OK;
    listing work = {
        .matrix = matrix,
        .least = grn_options_real(options, &grn_min_weight_option),
        .top = (size_t)grn_options_number(options, "top", 0),
    };
    work.lists_both_ways = grn_ranks_all_pairs(options);
    grn_job_init(&work.meter.job, options, "listing arcs");
    GRN_TRY(dataset != nullptr ? grn_network_for_dataset(dataset, &work.network, error)
                               : grn_network_create(matrix->layout->genes, &work.network, error));
    GRN_TRY(grn_notes_append(&work.network->notes, &matrix->notes, error));
    GRN_TRY(grn_arc_rule_init(&work.rule, matrix, options, &work.network->notes, error));
    GRN_TRY(list_arcs(&work, error));
    if (dataset != nullptr)
        GRN_TRY(add_signs(&work, dataset, error));
    status = grn_network_sort_in_job(work.network, &work.meter.job, error);
cleanup:
    grn_free(work.rule.is_target);
    grn_meter_close(&work.meter);
    *network = grn_keep_if_ok(work.network, status);
    return status;
}
