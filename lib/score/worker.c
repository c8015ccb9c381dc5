/* The one place that calls a scorer: it checks what goes in and comes out, and stands in for the
 * callbacks that the scorer lacks. */
#include "score/worker.h"

#include "core/memory.h"
#include "core/order.h"
#include "data/parent.h"
#include "score/checks.h"
#include "score/table.h"

#include <math.h>
#include <string.h>

struct grn_score_worker {
    grn_score_table *table;
    const grn_scorer_vtable *vtable;
    const grn_check_kernels *checks;
    void *scratch;
    grn_job *job;
    size_t job_index;

    /* For the stand-ins. */
    grn_parent *grown;
    size_t grown_capacity;
    double *variant_scores;
};

grn_status grn_score_worker_new(const grn_score_table *table, grn_score_worker **worker,
                                grn_error **error)
{
    GRN_OUTPUT(worker);
    GRN_REQUIRE(table != nullptr);
    grn_status status = GRN_OK;
    grn_score_worker *made = nullptr;
    void *scratch = nullptr;
    grn_simd simd = GRN_SIMD_SCALAR;
    GRN_TRY(grn_simd_choose(&simd, error));
    GRN_TRY(GRN_ALLOCATE(made, 1, error));
    made->checks = GRN_PICK_KERNEL(grn_checks, simd);
    made->table = grn_retain(table);
    made->vtable = &table->scorer->vtable;
    GRN_TRY(GRN_ALLOCATE(made->variant_scores, table->variant_count, error));
    if (made->vtable->scratch_new != nullptr)
        GRN_TRY(grn_callback_status(made->vtable->scratch_new(table->model, &scratch, error),
                                    "the scorer's scratch_new", error));
    made->scratch = scratch;
    *worker = made;
    return GRN_OK;
cleanup:
    grn_score_worker_free(made);
    return status;
}

void grn_score_worker_free(grn_score_worker *worker)
{
    if (worker == nullptr)
        return;
    if (worker->scratch != nullptr && worker->vtable->scratch_free != nullptr)
        worker->vtable->scratch_free(worker->scratch);
    grn_release(worker->table);
    grn_free(worker->grown);
    grn_free(worker->variant_scores);
    grn_free(worker);
}

void grn_score_worker_attach(grn_score_worker *worker, grn_job *job, size_t index)
{
    worker->job = job;
    worker->job_index = index;
}

grn_status grn_score_workers_new(const grn_score_table *table, grn_job *job,
                                 grn_score_worker ***workers, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*workers, job->threads + 1, error));
    for (size_t i = 0; i < job->threads; i++) {
        GRN_CHECK(grn_score_worker_new(table, &(*workers)[i], error));
        grn_score_worker_attach((*workers)[i], job, i);
    }
    return GRN_OK;
}

void grn_score_workers_free(grn_score_worker **workers)
{
    for (size_t i = 0; workers != nullptr && workers[i] != nullptr; i++)
        grn_score_worker_free(workers[i]);
    grn_free(workers);
}

static grn_status begin_call(const grn_score_worker *worker, size_t target,
                             const grn_parent *parents, size_t count, grn_error **error)
{
    if (worker->job != nullptr)
        GRN_CHECK(grn_job_poll(worker->job, worker->job_index, error));
    return grn_score_table_check_set(worker->table, target, parents, count, error);
}

static grn_status check_score(const grn_score_worker *worker, size_t target, double score,
                              grn_error **error)
{
    if (score < INFINITY)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_CALLBACK, "the scorer gave %s for target '%s'",
                    isnan(score) ? "NaN" : "infinity",
                    worker->table->dataset->genes->texts[target]);
}

grn_status grn_score_worker_score(grn_score_worker *worker, size_t target,
                                  const grn_parent *parents, size_t parent_count, double *score,
                                  grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && score != nullptr && (parents != nullptr || parent_count == 0));
    const grn_score_table *table = worker->table;
    if (grn_cache_get(table->cache, target, parents, parent_count, score))
        return GRN_OK;
    GRN_CHECK(begin_call(worker, target, parents, parent_count, error));
    *score = NAN;
    GRN_CHECK(grn_callback_status(worker->vtable->score(table->model, worker->scratch, target,
                                                        parents, parent_count, score, error),
                                  "the scorer", error));
    GRN_CHECK(check_score(worker, target, *score, error));
    return grn_cache_put(table->cache, target, parents, parent_count, *score, error);
}

grn_status grn_score_worker_score_variants(grn_score_worker *worker, size_t target,
                                           const grn_parent *parents, size_t parent_count,
                                           double *scores, grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && scores != nullptr);
    if (worker->vtable->score_variants == nullptr)
        return grn_score_worker_score(worker, target, parents, parent_count, scores, error);
    GRN_CHECK(begin_call(worker, target, parents, parent_count, error));
    GRN_CHECK(grn_callback_status(worker->vtable->score_variants(worker->table->model,
                                                                 worker->scratch, target, parents,
                                                                 parent_count, scores, error),
                                  "the scorer's score_variants", error));
    for (size_t variant = 0; variant < worker->table->variant_count; variant++)
        GRN_CHECK(check_score(worker, target, scores[variant], error));
    return GRN_OK;
}

static bool adds_nothing(size_t target, const grn_parent *base, size_t count, grn_parent candidate)
{
    return candidate == grn_parent_at(target, 0) || grn_set_contains(base, count, candidate);
}

static grn_status score_one_addition(grn_score_worker *worker, size_t target, int32_t variant,
                                     const grn_parent *base, size_t base_count,
                                     grn_parent candidate, double *score, grn_error **error)
{
    *score = -INFINITY;
    if (adds_nothing(target, base, base_count, candidate))
        return GRN_OK;
    GRN_CHECK(GRN_RESERVE(worker->grown, worker->grown_capacity, base_count + 1, error));
    const size_t count = grn_set_with(base, base_count, candidate, worker->grown);
    if (variant == GRN_ALL_VARIANTS)
        return grn_score_worker_score(worker, target, worker->grown, count, score, error);
    GRN_CHECK(grn_score_worker_score_variants(worker, target, worker->grown, count,
                                              worker->variant_scores, error));
    *score = worker->variant_scores[variant];
    return GRN_OK;
}

grn_status grn_score_worker_score_additions(grn_score_worker *worker, size_t target,
                                            int32_t variant, const grn_parent *base,
                                            size_t base_count, const grn_parent *candidates,
                                            size_t candidate_count, double *scores,
                                            double *tolerance, grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && tolerance != nullptr);
    GRN_REQUIRE((candidates != nullptr && scores != nullptr) || candidate_count == 0);
    const grn_score_table *table = worker->table;
    GRN_REQUIRE(variant == GRN_ALL_VARIANTS || (size_t)variant < table->variant_count);
    GRN_REQUIRE(worker->checks->candidates_exist(table, candidates, candidate_count));
    GRN_CHECK(begin_call(worker, target, base, base_count, error));
    *tolerance = 0;

    if (worker->vtable->score_additions == nullptr) {
        for (size_t i = 0; i < candidate_count; i++)
            GRN_CHECK(score_one_addition(worker, target, variant, base, base_count, candidates[i],
                                         &scores[i], error));
        return GRN_OK;
    }
    GRN_CHECK(grn_callback_status(worker->vtable->score_additions(table->model, worker->scratch,
                                                                  target, variant, base, base_count,
                                                                  candidates, candidate_count,
                                                                  scores, tolerance, error),
                                  "the scorer's score_additions", error));
    if (worker->checks->all_below_infinity(scores, candidate_count))
        return GRN_OK;
    for (size_t i = 0; i < candidate_count; i++) {
        if (adds_nothing(target, base, base_count, candidates[i]))
            scores[i] = -INFINITY;
        GRN_CHECK(check_score(worker, target, scores[i], error));
    }
    return GRN_OK;
}

grn_status grn_score_worker_bound(grn_score_worker *worker, size_t target,
                                  const grn_parent *parents, size_t parent_count, size_t further,
                                  double *bound, grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && further > 0 && bound != nullptr);
    *bound = INFINITY;
    if (worker->vtable->bound == nullptr)
        return GRN_OK;
    GRN_CHECK(begin_call(worker, target, parents, parent_count, error));
    GRN_CHECK(
        grn_callback_status(worker->vtable->bound(worker->table->model, worker->scratch, target,
                                                  parents, parent_count, further, bound, error),
                            "the scorer's bound", error));
    return isnan(*bound) ? check_score(worker, target, *bound, error) : GRN_OK;
}

grn_status grn_score_worker_screen_pairs(grn_score_worker *worker, size_t target,
                                         const grn_parent *base, size_t base_count,
                                         const grn_parent *candidates, const double *bonuses,
                                         size_t candidate_count, double hopeless, uint8_t *in_play,
                                         grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && candidates != nullptr && bonuses != nullptr &&
                in_play != nullptr);
    memset(in_play, 1, candidate_count);
    if (worker->vtable->screen_pairs == nullptr)
        return GRN_OK;
    GRN_REQUIRE(worker->checks->candidates_exist(worker->table, candidates, candidate_count));
    GRN_CHECK(begin_call(worker, target, base, base_count, error));
    return grn_callback_status(worker->vtable->screen_pairs(
                                   worker->table->model, worker->scratch, target, base, base_count,
                                   candidates, bonuses, candidate_count, hopeless, in_play, error),
                               "the scorer's screen_pairs", error);
}

static grn_status score_each_prefix(grn_score_worker *worker, size_t target,
                                    const grn_parent *parents, size_t count, double hopeless,
                                    double *scores, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(worker->grown, worker->grown_capacity, count, error));
    double bound = INFINITY;
    for (size_t size = 0; size <= count; size++) {
        scores[size] = -INFINITY;
        if (bound < hopeless)
            continue;
        if (size > 0)
            grn_set_with(worker->grown, size - 1, parents[size - 1], worker->grown);
        GRN_CHECK(
            grn_score_worker_score(worker, target, worker->grown, size, &scores[size], error));
        if (scores[size] < hopeless)
            GRN_CHECK(
                grn_score_worker_bound(worker, target, worker->grown, size, 1, &bound, error));
    }
    return GRN_OK;
}

grn_status grn_score_worker_score_prefixes(grn_score_worker *worker, size_t target,
                                           const grn_parent *parents, size_t parent_count,
                                           double hopeless, double *scores, grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && scores != nullptr &&
                (parents != nullptr || parent_count == 0));
    GRN_REQUIRE(worker->checks->candidates_exist(worker->table, parents, parent_count));
    GRN_REQUIRE(!grn_set_contains(parents, parent_count, grn_parent_at(target, 0)));
    GRN_CHECK(begin_call(worker, target, nullptr, 0, error));
    if (worker->vtable->score_prefixes == nullptr)
        return score_each_prefix(worker, target, parents, parent_count, hopeless, scores, error);
    GRN_CHECK(grn_callback_status(
        worker->vtable->score_prefixes(worker->table->model, worker->scratch, target, parents,
                                       parent_count, hopeless, scores, error),
        "the scorer's score_prefixes", error));
    for (size_t size = 0; size <= parent_count; size++)
        GRN_CHECK(check_score(worker, target, scores[size], error));
    return GRN_OK;
}

/* `rows` has room for the samples of both genes. */
static int32_t covariance_sign(const grn_dataset *dataset, size_t target, grn_parent parent,
                               size_t *rows)
{
    const size_t lag = grn_lag_of(parent);
    size_t *earlier = rows + dataset->sample_count;
    const size_t count = grn_dataset_align(dataset, target, lag, 0, rows);
    grn_dataset_align(dataset, target, lag, lag, earlier);
    const double *effect = grn_gene_values(dataset, target);
    const double *cause = grn_gene_values(dataset, grn_source_of(parent));
    double cause_sum = 0, effect_sum = 0, product_sum = 0;
    for (size_t i = 0; i < count; i++) {
        const double x = cause[earlier[i]] - cause[earlier[0]];
        const double y = effect[rows[i]] - effect[rows[0]];
        cause_sum += x;
        effect_sum += y;
        product_sum += x * y;
    }
    return GRN_COMPARE((double)count * product_sum, cause_sum * effect_sum);
}

grn_status grn_score_worker_signs(grn_score_worker *worker, size_t target,
                                  const grn_parent *parents, size_t parent_count, int32_t *signs,
                                  grn_error **error)
{
    GRN_REQUIRE(worker != nullptr && (signs != nullptr || parent_count == 0));
    GRN_CHECK(begin_call(worker, target, parents, parent_count, error));
    const grn_dataset *dataset = worker->table->dataset;
    if (worker->vtable->signs != nullptr) {
        GRN_CHECK(
            grn_callback_status(worker->vtable->signs(worker->table->model, worker->scratch, target,
                                                      parents, parent_count, signs, error),
                                "the scorer's signs", error));
        for (size_t i = 0; i < parent_count; i++)
            signs[i] = GRN_COMPARE(signs[i], 0);
        return GRN_OK;
    }
    size_t *rows = nullptr;
    GRN_CHECK(GRN_ALLOCATE(rows, 2 * dataset->sample_count, error));
    for (size_t i = 0; i < parent_count; i++)
        signs[i] = grn_source_of(parents[i]) < dataset->gene_count
                       ? covariance_sign(dataset, target, parents[i], rows)
                       : 0;
    grn_free(rows);
    return GRN_OK;
}
