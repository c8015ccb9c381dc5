/* The data processing inequality. An arc falls if some third gene is tied more strongly to both its
 * ends. Each target tries third genes from its strongest tie down: the first few fell nearly all
 * arcs, and an arc is safe once the ties left are no stronger than itself. */
#include "core/memory.h"
#include "filter/filter.h"

#include <math.h>
#include <string.h>

const grn_option grn_dpi_margin_option = {
    .name = "dpi-margin",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .maximum = 1e6,
    .help = "the weakest arc of a triangle stays if within this many bits of the next",
};

const grn_option grn_dpi_tolerance_option = {
    .name = "dpi-tolerance",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .maximum = 1,
    .help = "the weakest arc of a triangle stays if within this share of the next",
};

typedef struct pruning {
    const grn_matrix *from;
    const grn_matrix *ties; /* the stronger direction of each pair */
    grn_matrix *to;
    double margin, share;
    grn_ranked *scratch; /* three columns per worker */
    grn_job job;
} pruning;

/* Lists the arcs to test, each with the tie that a third gene must exceed. */
static size_t list_arcs(const pruning *work, size_t target, grn_ranked *arcs)
{
    const double *values = grn_matrix_column(work->from, target);
    const double *ties = grn_matrix_column(work->ties, target);
    const size_t own = work->from->layout->ranks[target];
    const size_t end = grn_matrix_ranks_to_fill(work->to, target);
    size_t count = 0;
    for (size_t rank = 0; rank < end; rank++) {
        const double value = values[rank] + GRN_MEASURE_NOISE;
        arcs[count] = (grn_ranked){(value + work->margin) / work->share, rank};
        count += (values[rank] > 0) & (value >= ties[rank]) & (rank != own);
    }
    return count;
}

static grn_status prune_column(void *context, size_t target, size_t worker, grn_error **error)
{
    pruning *work = context;
    const grn_matrix_layout *layout = work->from->layout;
    const double *values = grn_matrix_column(work->from, target);
    double *kept = grn_matrix_column(work->to, target);
    grn_ranked *arcs = work->scratch + worker * 3 * layout->regulator_count;
    grn_ranked *thirds = arcs + layout->regulator_count;
    const size_t own = layout->ranks[target];

    grn_blank_column(work->from, target, work->to);
    if (own != GRN_NO_RANK && grn_matrix_lag_at(work->from, target, own) > 0)
        kept[own] = values[own];
    size_t open = list_arcs(work, target, arcs);
    const size_t third_count = grn_rank_values(grn_matrix_column(work->ties, target),
                                               layout->regulator_count, own, thirds);
    for (size_t i = 0; i < third_count && open > 0; i++) {
        const grn_ranked third = thirds[i];
        const double *ties = grn_matrix_column(work->ties, layout->regulators[third.rank]);
        size_t still_open = 0;
        for (size_t j = 0; j < open; j++) {
            const grn_ranked arc = arcs[j];
            arcs[still_open] = arc;
            if (third.value > arc.value)
                still_open += !(ties[arc.rank] > arc.value);
            else
                kept[arc.rank] = values[arc.rank];
        }
        open = still_open;
        GRN_CHECK(grn_job_poll(&work->job, worker, error));
    }
    for (size_t j = 0; j < open; j++)
        kept[arcs[j].rank] = values[arcs[j].rank];
    return GRN_OK;
}

grn_status grn_filter_dpi(const grn_matrix *matrix, const grn_options *options,
                          grn_matrix **filtered, grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != NULL);
    const grn_matrix_layout *layout = matrix->layout;
    grn_status status = GRN_OK;
    grn_matrix *stronger = NULL;
    pruning work = {
        .from = matrix,
        .ties = matrix,
        .margin = grn_options_real(options, &grn_dpi_margin_option),
        .share = 1 - grn_options_real(options, &grn_dpi_tolerance_option),
    };
    grn_job_init(&work.job, options, "pruning triangles");
    if (!matrix->is_symmetric) {
        GRN_TRY(grn_matrix_derive(matrix, &stronger, error));
        memcpy(stronger->values, matrix->values,
               layout->gene_count * layout->regulator_count * sizeof *matrix->values);
        grn_matrix_take_stronger(stronger);
        work.ties = stronger;
    }
    GRN_TRY(grn_matrix_derive(matrix, &work.to, error));
    GRN_TRY(GRN_ALLOCATE(work.scratch, work.job.threads * 3 * layout->regulator_count, error));
    GRN_TRY(grn_parallel_for(&work.job, layout->gene_count, prune_column, &work, error));
    grn_matrix_mirror(work.to);
cleanup:
    grn_matrix_free(stronger);
    grn_free(work.scratch);
    *filtered = grn_keep_if_ok(work.to, status);
    return status;
}
