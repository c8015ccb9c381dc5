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

const grn_component grn_dpi_call = {
    .kind = "call",
    .name = "dpi",
    .help = "dropping the weakest arc of each triangle",
    .options = GRN_OPTIONS(&grn_dpi_margin_option, &grn_dpi_tolerance_option),
};

typedef struct pruning {
    const grn_matrix *from;
    const grn_matrix *ties; /* the stronger direction of each pair */
    grn_matrix *to;
    double margin, share;
    grn_ranked *scratch; /* three columns per worker */
    double *copies;      /* one more, since `to` may be `from` */
    grn_job job;
} pruning;

/* Lists the arcs to test, each with the tie that a third gene must exceed. */
static size_t list_arcs(const pruning *work, size_t target, const double *values, grn_ranked *arcs)
{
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

/* One target's arcs whose fate is still open. */
typedef struct open_arcs {
    size_t target, worker, count;
    grn_ranked *arcs, *thirds;
    const double *values;
} open_arcs;

/* A tie that a few dozen of a column's exceed, found in one pass. */
static double strong_tie(const double *ties, size_t count)
{
    enum { CLASSES = 16 };
    double greatest[CLASSES] = {}, least = INFINITY;
    for (size_t start = 0; start + CLASSES <= count; start += CLASSES)
        for (size_t i = 0; i < CLASSES; i++)
            greatest[i] = ties[start + i] > greatest[i] ? ties[start + i] : greatest[i];
    for (size_t i = 0; i < CLASSES; i++)
        least = greatest[i] < least ? greatest[i] : least;
    return least;
}

/* Tries the third genes whose tie to the target is above `low` and at most `high`. */
static grn_status try_thirds(pruning *work, open_arcs *open, double low, double high,
                             grn_error **error)
{
    const grn_matrix_layout *layout = work->from->layout;
    const double *own_ties = grn_matrix_column(work->ties, open->target);
    const size_t own = layout->ranks[open->target], count = layout->regulator_count;
    double *kept = grn_matrix_column(work->to, open->target);
    size_t third_count = 0;
    for (size_t rank = 0; rank < count; rank++) {
        open->thirds[third_count] = (grn_ranked){own_ties[rank], rank};
        third_count += (own_ties[rank] > low) & (own_ties[rank] <= high) & (rank != own);
    }
    grn_rank_entries(open->thirds, third_count);

    grn_ranked *arcs = open->arcs;
    /* Nearly every read misses the cache, so those of the next thirds are started early. */
    enum { READS_AHEAD = 64 };
    for (size_t i = 0, fetched = 0; i < third_count && open->count > 0; i++) {
        const grn_ranked third = open->thirds[i];
        const double *ties = grn_matrix_column(work->ties, layout->regulators[third.rank]);
        const size_t end = open->count;
        for (; fetched < third_count && (fetched - i) * end < READS_AHEAD + 2 * end; fetched++) {
            const double *later =
                grn_matrix_column(work->ties, layout->regulators[open->thirds[fetched].rank]);
            for (size_t j = 0; j < end; j++)
                __builtin_prefetch(&later[arcs[j].rank]);
        }
        size_t still_open = 0;
        for (size_t j = 0; j < end; j++) {
            const grn_ranked arc = arcs[j];
            arcs[still_open] = arc;
            if (third.value > arc.value)
                still_open += !(ties[arc.rank] > arc.value);
            else
                kept[arc.rank] = open->values[arc.rank];
        }
        open->count = still_open;
        GRN_CHECK(grn_job_poll(&work->job, open->worker, error));
    }
    return GRN_OK;
}

static grn_status prune_column(void *context, size_t target, size_t worker, grn_error **error)
{
    pruning *work = context;
    const size_t count = work->from->layout->regulator_count,
                 own = work->from->layout->ranks[target];
    double *values = work->copies + worker * count;
    memcpy(values, grn_matrix_column(work->from, target), count * sizeof *values);
    double *kept = grn_matrix_column(work->to, target);
    grn_cut_column(work->from, target, INFINITY, work->to);
    if (own != GRN_NO_RANK && grn_matrix_lag_at(work->from, target, own) > 0)
        kept[own] = values[own];

    grn_ranked *arcs = work->scratch + worker * 3 * count;
    open_arcs open = {target, worker,       list_arcs(work, target, values, arcs),
                      arcs,   arcs + count, values};
    /* Two rounds spare sorting the many ties that are weaker than every arc left by the first. */
    const double strong = strong_tie(grn_matrix_column(work->ties, target), count);
    GRN_CHECK(try_thirds(work, &open, strong, INFINITY, error));
    double weakest = INFINITY;
    for (size_t i = 0; i < open.count; i++)
        weakest = arcs[i].value < weakest ? arcs[i].value : weakest;
    GRN_CHECK(try_thirds(work, &open, weakest, strong, error));
    for (size_t i = 0; i < open.count; i++)
        kept[arcs[i].rank] = values[arcs[i].rank];
    return GRN_OK;
}

grn_status grn_filter_dpi(const grn_matrix *matrix, const grn_options *options,
                          grn_matrix **filtered, grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != nullptr);
    const grn_matrix_layout *layout = matrix->layout;
    grn_status status = GRN_OK;
    grn_matrix *stronger = nullptr;
    pruning work = {
        .from = matrix,
        .ties = matrix,
        .margin = grn_options_real(options, &grn_dpi_margin_option),
        .share = 1 - grn_options_real(options, &grn_dpi_tolerance_option),
    };
    grn_job_init(&work.job, options, "pruning triangles");
    if (matrix->is_symmetric) {
        GRN_TRY(grn_matrix_derive(matrix, &work.to, error));
    } else {
        GRN_TRY(grn_matrix_reuse(matrix, &work.to, error));
        GRN_TRY(grn_filter_threshold(matrix, -INFINITY, options, &stronger, error));
        GRN_TRY(grn_matrix_take_stronger(stronger, &work.job, error));
        work.ties = stronger;
    }
    GRN_TRY(GRN_ALLOCATE(work.copies, work.job.threads * layout->regulator_count, error));
    GRN_TRY(GRN_ALLOCATE(work.scratch, work.job.threads * 3 * layout->regulator_count, error));
    GRN_TRY(grn_parallel_for(&work.job, layout->gene_count, prune_column, &work, error));
    status = grn_matrix_mirror(work.to, &work.job, error);
cleanup:
    grn_matrix_free(stronger);
    grn_free(work.scratch);
    grn_free(work.copies);
    *filtered = grn_keep_if_ok(work.to, status);
    return status;
}
