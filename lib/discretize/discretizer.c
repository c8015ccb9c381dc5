/* The discretizer handle, and what is common to all: from cut points to compact levels. */
#include "discretize/discretizer.h"

#include "core/job.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "data/dataset.h"
#include "discretize/levels.h"
#include "prepare/distinct.h"

#include <math.h>
#include <string.h>

static void clear_discretizer(void *self)
{
    const grn_discretizer *discretizer = self;
    if (discretizer->vtable.destroy != nullptr)
        discretizer->vtable.destroy(discretizer->user_data);
}

grn_status grn_discretizer_new(const grn_discretizer_vtable *vtable, void *user_data,
                               size_t level_count, grn_discretizer **discretizer, grn_error **error)
{
    GRN_OUTPUT(discretizer);
    grn_discretizer_vtable callbacks;
    GRN_CHECK(grn_vtable_copy(&callbacks, sizeof callbacks, vtable, error));
    GRN_REQUIRE(callbacks.cut != nullptr);
    GRN_REQUIRE(level_count >= 2 && level_count <= GRN_MAX_LEVELS);
    GRN_CHECK(GRN_OBJECT_NEW(*discretizer, clear_discretizer, error));
    (*discretizer)->vtable = callbacks;
    (*discretizer)->user_data = user_data;
    (*discretizer)->level_count = level_count;
    return GRN_OK;
}

void grn_discretizer_free(grn_discretizer *discretizer)
{
    grn_release(discretizer);
}

typedef struct discretizing {
    const grn_discretizer *discretizer;
    const grn_dataset *source;
    grn_dataset *result; /* until pack_cuts, cut_starts[gene + 1] is the gene's count of cuts */
    double *cuts;        /* [gene][cut_stride] */
    size_t cut_stride;
    bool *lost_levels;
    grn_level_kernel *assign_levels;
} discretizing;

/* Cuts between all of a gene's distinct values. False if there are more than level_count. */
static bool cut_between_distinct(const double *values, size_t count, size_t level_count,
                                 double *cuts, size_t *cut_count)
{
    double distinct[GRN_MAX_LEVELS];
    const size_t found = grn_find_distinct(values, count, level_count, distinct);
    if (found > level_count)
        return false;
    grn_sort_reals(distinct, found);
    for (size_t i = 1; i < found; i++)
        cuts[(*cut_count)++] = grn_cut_between(distinct[i - 1], distinct[i]);
    return true;
}

static grn_status ask_for_cuts(const discretizing *run, size_t gene, double *cuts,
                               size_t *cut_count, grn_error **error)
{
    const grn_discretizer *discretizer = run->discretizer;
    GRN_CHECK(grn_callback_status(discretizer->vtable.cut(discretizer->user_data, run->source, gene,
                                                          discretizer->level_count, cuts, cut_count,
                                                          error),
                                  "the discretizer", error));
    bool valid = *cut_count < discretizer->level_count;
    for (size_t i = 0; valid && i < *cut_count; i++)
        valid = !isnan(cuts[i]) && (i == 0 || cuts[i - 1] <= cuts[i]);
    if (!valid)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                        "the discretizer must give gene '%s' at most %zu ascending cut points",
                        run->source->genes->texts[gene], discretizer->level_count - 1);
    return GRN_OK;
}

static grn_status discretize_gene(void *context, size_t gene, size_t, grn_error **error)
{
    const discretizing *run = context;
    const size_t count = run->source->sample_count, level_count = run->discretizer->level_count;
    const double *values = grn_gene_values(run->source, gene);
    double cuts[GRN_MAX_LEVELS];
    size_t cut_count = 0;
    const bool is_kept = !run->discretizer->cuts_every_gene &&
                         cut_between_distinct(values, count, level_count, cuts, &cut_count);
    if (!is_kept)
        GRN_CHECK(ask_for_cuts(run, gene, cuts, &cut_count, error));

    const size_t kept =
        run->assign_levels(values, count, cuts, cut_count, grn_gene_values(run->result, gene),
                           run->result->levels + gene * count);
    memcpy(run->cuts + gene * run->cut_stride, cuts, kept * sizeof *cuts);
    run->result->cut_starts[gene + 1] = kept;
    run->lost_levels[gene] =
        !is_kept && kept + 1 < (run->discretizer->cuts_every_gene ? cut_count + 1 : level_count);
    return GRN_OK;
}

static grn_status pack_cuts(const discretizing *run, grn_error **error)
{
    grn_dataset *result = run->result;
    size_t *starts = result->cut_starts;
    for (size_t gene = 0; gene < result->gene_count; gene++)
        starts[gene + 1] += starts[gene];
    GRN_CHECK(GRN_ALLOCATE(result->cuts, starts[result->gene_count], error));
    for (size_t gene = 0; gene < result->gene_count; gene++)
        memcpy(result->cuts + starts[gene], run->cuts + gene * run->cut_stride,
               (starts[gene + 1] - starts[gene]) * sizeof(double));
    return GRN_OK;
}

static grn_status note_lost_levels(const discretizing *run, grn_error **error)
{
    grn_mention genes = {};
    for (size_t gene = 0; gene < run->source->gene_count; gene++)
        if (run->lost_levels[gene])
            grn_mention_add(&genes, run->source->genes->texts[gene]);
    if (genes.count == 0)
        return GRN_OK;
    return grn_notes_format(&run->result->notes, error,
                            "%zu gene%s got fewer levels than asked for: %s", genes.count,
                            grn_plural(genes.count), genes.text);
}

grn_status grn_discretizer_apply(const grn_discretizer *discretizer, const grn_dataset *dataset,
                                 const grn_options *options, grn_dataset **discretized,
                                 grn_error **error)
{
    GRN_OUTPUT(discretized);
    GRN_REQUIRE(discretizer != nullptr && dataset != nullptr);
    GRN_CHECK(grn_dataset_check_complete(dataset, error));
    grn_simd simd = GRN_SIMD_SCALAR;
    GRN_CHECK(grn_simd_choose(&simd, error));

    grn_status status = GRN_OK;
    const size_t gene_count = dataset->gene_count;
    discretizing run = {
        .discretizer = discretizer,
        .source = dataset,
        .cut_stride = grn_min(discretizer->level_count, dataset->sample_count) - 1,
        .assign_levels = GRN_PICK_KERNEL(grn_assign_levels, simd),
    };
    grn_job job;
    grn_job_init(&job, options, "discretizing");
    if (!(discretizer->vtable.flags & GRN_THREAD_SAFE))
        job.threads = 1;
    GRN_TRY(grn_dataset_derive(dataset, &run.result, error));
    GRN_TRY(GRN_ALLOCATE(run.result->levels, gene_count * dataset->sample_count, error));
    GRN_TRY(GRN_ALLOCATE(run.result->cut_starts, gene_count + 1, error));
    GRN_TRY(GRN_ALLOCATE(run.cuts, gene_count * run.cut_stride, error));
    GRN_TRY(GRN_ALLOCATE(run.lost_levels, gene_count, error));
    GRN_TRY(grn_parallel_for(&job, gene_count, discretize_gene, &run, error));
    GRN_TRY(pack_cuts(&run, error));
    status = note_lost_levels(&run, error);
cleanup:
    grn_free(run.cuts);
    grn_free(run.lost_levels);
    *discretized = grn_keep_if_ok(run.result, status);
    return status;
}
