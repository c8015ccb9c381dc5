/* MRNET: a target picks regulators one at a time, each with the greatest merit: its information
 * with the target, less its mean information with those picked before. Picking ends at the first
 * negative merit, and a pair's weight is the greater of its two merits. */
#include "core/memory.h"
#include "core/text.h"
#include "filter/filter.h"
#include "filter/pick.h"

#include <grn/dataset.h>
#include <math.h>

const grn_option grn_max_picks_option = {
    .name = "max-picks",
    .type = GRN_OPTION_INTEGER,
    .fallback = "256",
    .minimum = 1,
    .maximum = GRN_MAX_GENES,
    .help = "most regulators that MRNET picks for one target",
};

const grn_component grn_mrnet_call = {
    .kind = "call",
    .name = "mrnet",
    .help = "picking regulators by relevance less redundancy",
    .options = GRN_OPTIONS(&grn_max_picks_option),
};

typedef struct picking {
    const grn_matrix *from;
    grn_matrix *to;
    size_t max_picks;
    grn_pick_kernel *pick;
    double *zeros;
    double *scratch; /* two columns per worker */
    atomic_size_t cut_short;
    grn_job job;
} picking;

static grn_status pick_for_target(void *context, size_t target, size_t worker, grn_error **error)
{
    picking *work = context;
    const grn_matrix_layout *layout = work->from->layout;
    const size_t count = layout->regulator_count;
    const double *values = grn_matrix_column(work->from, target);
    double *relevances = work->scratch + worker * 2 * count, *redundancies = relevances + count;
    for (size_t rank = 0; rank < count; rank++) {
        const bool is_candidate = !isnan(values[rank]) && rank != layout->ranks[target];
        relevances[rank] = is_candidate ? values[rank] : -INFINITY;
        redundancies[rank] = 0;
    }
    grn_cut_column(work->from, target, INFINITY, work->to);

    const double *ties = work->zeros;
    for (size_t picked = 0;; picked++) {
        const double divisor = (double)grn_max(picked, 1);
        const size_t rank = work->pick(relevances, redundancies, ties, count, divisor);
        const double merit = rank < count ? relevances[rank] - redundancies[rank] / divisor : -1;
        if (merit < -GRN_MEASURE_NOISE)
            return GRN_OK;
        if (picked == work->max_picks) {
            work->cut_short += merit > GRN_MEASURE_NOISE;
            return GRN_OK;
        }
        grn_matrix_column(work->to, target)[rank] = merit > GRN_MEASURE_NOISE ? merit : 0;
        relevances[rank] = -INFINITY;
        ties = grn_matrix_column(work->from, layout->regulators[rank]);
        GRN_CHECK(grn_job_poll(&work->job, worker, error));
    }
}

grn_status grn_filter_mrnet(const grn_matrix *matrix, const grn_options *options,
                            grn_matrix **filtered, grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != nullptr);
    if (!matrix->is_symmetric)
        return GRN_FAIL(error, GRN_ERROR_DATA, "MRNET needs a symmetric matrix, without lags");
    const grn_matrix_layout *layout = matrix->layout;
    grn_status status = GRN_OK;
    grn_simd simd = GRN_SIMD_SCALAR;
    picking work = {.from = matrix, .max_picks = grn_options_size(options, &grn_max_picks_option)};
    grn_job_init(&work.job, options, "picking regulators");
    GRN_TRY(grn_simd_choose(&simd, error));
    work.pick = GRN_PICK_KERNEL(grn_pick, simd);
    GRN_TRY(GRN_ALLOCATE(work.zeros, layout->regulator_count, error));
    GRN_TRY(GRN_ALLOCATE(work.scratch, work.job.threads * 2 * layout->regulator_count, error));
    GRN_TRY(grn_matrix_derive(matrix, &work.to, error));
    GRN_TRY(grn_parallel_for(&work.job, layout->gene_count, pick_for_target, &work, error));
    GRN_TRY(grn_matrix_take_stronger(work.to, &work.job, error));
    const size_t cut_short = work.cut_short;
    if (cut_short > 0)
        status = grn_notes_format(&work.to->notes, error,
                                  "%zu target%s stopped at max-picks (%zu), so the weakest arcs "
                                  "are missing",
                                  cut_short, grn_plural(cut_short), work.max_picks);
cleanup:
    grn_free(work.zeros);
    grn_free(work.scratch);
    *filtered = grn_keep_if_ok(work.to, status);
    return status;
}
