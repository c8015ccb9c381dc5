/* The threshold sweep. Lowering the threshold gives one target one more parent, so each target's
 * nested parent sets are scored apart, and only the changes in score are merged. */
#include "core/memory.h"
#include "data/parent.h"
#include "filter/filter.h"
#include "score/table.h"
#include "score/worker.h"

#include <math.h>

/* A denser network must score more than this above a sparser one. */
constexpr double LEAST_GAIN = 1e-9;

typedef struct score_change {
    double threshold, before, after;
} score_change;

typedef struct target_sweep {
    double empty_score, bound;
    score_change *changes;
    size_t change_count;
} target_sweep;

typedef struct sweep {
    const grn_matrix *matrix;
    grn_arc_rule rule;
    target_sweep *targets;
    double slack; /* the most that all targets together can gain on the empty network */

    grn_job job;
    grn_score_worker **workers;
    /* Each holds `room` entries per worker, and `ranked` twice that. */
    size_t room;
    grn_ranked *ranked;
    grn_parent *parents;
    double *scores;
} sweep;

static grn_status score_empty_sets(sweep *work, grn_error **error)
{
    for (size_t target = 0; target < work->matrix->layout->gene_count; target++) {
        target_sweep *of = &work->targets[target];
        if (!work->rule.is_target[target])
            continue;
        GRN_CHECK(
            grn_score_worker_score(work->workers[0], target, nullptr, 0, &of->empty_score, error));
        GRN_CHECK(
            grn_score_worker_bound(work->workers[0], target, nullptr, 0, 1, &of->bound, error));
        of->bound = fmax(of->bound, of->empty_score);
        work->slack += of->bound - of->empty_score;
    }
    return GRN_OK;
}

static grn_status sweep_target(void *context, size_t target, size_t worker, grn_error **error)
{
    const sweep *work = context;
    if (!work->rule.is_target[target])
        return GRN_OK;
    const grn_matrix *matrix = work->matrix;
    target_sweep *of = &work->targets[target];
    grn_ranked *ranked = work->ranked + worker * 2 * work->room;
    grn_parent *parents = work->parents + worker * work->room;
    double *scores = work->scores + worker * work->room;

    const size_t count =
        grn_rank_values(grn_matrix_column(matrix, target), matrix->layout->regulator_count,
                        grn_arc_rule_excluded(&work->rule, matrix, target), ranked);
    for (size_t i = 0; i < count; i++)
        parents[i] = grn_parent_at(matrix->layout->regulators[ranked[i].rank],
                                   (size_t)grn_matrix_lag_at(matrix, target, ranked[i].rank));
    /* Below this, the network loses to the empty one even if all other targets reach their bounds.
     */
    const double hopeless =
        isfinite(work->slack) ? of->bound - work->slack - LEAST_GAIN : -INFINITY;
    GRN_CHECK(grn_score_worker_score_prefixes(work->workers[worker], target, parents, count,
                                              hopeless, scores, error));

    size_t change_count = 0;
    for (size_t i = 0; i < count; i++)
        change_count += scores[i + 1] != scores[i];
    GRN_CHECK(GRN_ALLOCATE(of->changes, change_count, error));
    for (size_t i = 0; i < count; i++)
        if (scores[i + 1] != scores[i])
            of->changes[of->change_count++] =
                (score_change){ranked[i].value, scores[i], scores[i + 1]};
    return GRN_OK;
}

/* A sum of scores that come and go, which keeps what rounding loses (Neumaier). */
typedef struct running_total {
    double sum, lost, forbidden_count;
} running_total;

static void add_score(running_total *total, double score, double sign)
{
    if (score == -INFINITY) {
        total->forbidden_count += sign;
        return;
    }
    const double term = sign * score, sum = total->sum + term;
    total->lost +=
        fabs(total->sum) >= fabs(term) ? total->sum - sum + term : term - sum + total->sum;
    total->sum = sum;
}

static void add_point(grn_matrix *result, double threshold, const running_total *total)
{
    if (total->forbidden_count == 0)
        result->curve[result->curve_size++] =
            (grn_curve_point){threshold, total->sum + total->lost};
}

/* `ranked` lists the changes by falling threshold. */
static void trace_curve(const sweep *work, const score_change *changes, const grn_ranked *ranked,
                        size_t count, grn_matrix *result)
{
    running_total total = {};
    for (size_t target = 0; target < work->matrix->layout->gene_count; target++)
        add_score(&total, work->targets[target].empty_score, 1);
    add_point(result, INFINITY, &total);
    for (size_t i = 0; i < count; i++) {
        add_score(&total, changes[ranked[i].rank].before, -1);
        add_score(&total, changes[ranked[i].rank].after, 1);
        if (i + 1 == count || ranked[i + 1].value < ranked[i].value - GRN_MEASURE_NOISE)
            add_point(result, ranked[i].value, &total);
    }
}

static grn_status merge_changes(const sweep *work, grn_matrix *result, grn_error **error)
{
    const size_t gene_count = work->matrix->layout->gene_count;
    grn_status status = GRN_OK;
    score_change *changes = nullptr;
    grn_ranked *ranked = nullptr;
    size_t count = 0;
    for (size_t target = 0; target < gene_count; target++)
        count += work->targets[target].change_count;
    grn_free(result->curve);
    result->curve_size = 0;
    GRN_TRY(GRN_ALLOCATE(result->curve, count + 1, error));
    GRN_TRY(GRN_ALLOCATE(changes, count, error));
    GRN_TRY(GRN_ALLOCATE(ranked, 2 * count, error));
    for (size_t target = 0, at = 0; target < gene_count; target++)
        for (size_t i = 0; i < work->targets[target].change_count; i++, at++) {
            changes[at] = work->targets[target].changes[i];
            ranked[at] = (grn_ranked){changes[at].threshold, at};
        }
    grn_rank_entries(ranked, count);
    trace_curve(work, changes, ranked, count, result);
cleanup:
    grn_free(changes);
    grn_free(ranked);
    return status;
}

static double best_threshold(const grn_matrix *result)
{
    double best = -INFINITY;
    for (size_t i = 0; i < result->curve_size; i++)
        best = fmax(best, result->curve[i].score);
    for (size_t i = 0; i < result->curve_size; i++)
        if (result->curve[i].score >= best - LEAST_GAIN)
            return result->curve[i].threshold;
    return INFINITY;
}

static grn_status keep_arcs(sweep *work, grn_matrix *result, grn_error **error)
{
    for (size_t target = 0; target < result->layout->gene_count; target++) {
        const bool is_target = work->rule.is_target[target];
        const size_t excluded = grn_arc_rule_excluded(&work->rule, result, target);
        double *kept = grn_matrix_column(result, target);
        grn_cut_column(work->matrix, target, is_target ? result->threshold : INFINITY, result);
        if (excluded != GRN_NO_RANK && kept[excluded] > 0)
            kept[excluded] = 0;
        result->is_symmetric = result->is_symmetric && is_target;
        GRN_CHECK(grn_job_poll(&work->job, 0, error));
    }
    return GRN_OK;
}

static grn_status run_sweep(sweep *work, const grn_score_table *table, grn_matrix *result,
                            grn_error **error)
{
    const size_t gene_count = work->matrix->layout->gene_count;
    if (!(grn_scorer_flags(table->scorer) & GRN_THREAD_SAFE))
        work->job.threads = 1;
    GRN_CHECK(GRN_ALLOCATE(work->targets, gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(work->ranked, work->job.threads * 2 * work->room, error));
    GRN_CHECK(GRN_ALLOCATE(work->parents, work->job.threads * work->room, error));
    GRN_CHECK(GRN_ALLOCATE(work->scores, work->job.threads * work->room, error));
    GRN_CHECK(grn_score_workers_new(table, &work->job, &work->workers, error));
    GRN_CHECK(score_empty_sets(work, error));
    GRN_CHECK(grn_parallel_for(&work->job, gene_count, sweep_target, work, error));
    GRN_CHECK(merge_changes(work, result, error));
    result->threshold = best_threshold(result);
    return keep_arcs(work, result, error);
}

grn_status grn_filter_sweep(const grn_matrix *matrix, const grn_score_table *table,
                            const grn_options *options, grn_matrix **filtered, grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != nullptr && table != nullptr);
    const grn_matrix_layout *layout = matrix->layout;
    GRN_CHECK(grn_names_check_same(layout->genes, table->dataset->genes, "the matrix",
                                   "the score table", error));
    GRN_CHECK(grn_matrix_check_lags(matrix, error));
    if (layout->lag > (int32_t)table->max_lag)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                        "the matrix has lags up to %d, but the score table's max-lag is %zu",
                        layout->lag, table->max_lag);

    grn_status status = GRN_OK;
    grn_matrix *made = nullptr;
    sweep work = {.matrix = matrix, .room = layout->regulator_count + 1};
    grn_job_init(&work.job, options, "sweeping thresholds");
    GRN_TRY(grn_matrix_reuse(matrix, &made, error));
    GRN_TRY(grn_arc_rule_init(&work.rule, matrix, options, &made->notes, error));
    status = run_sweep(&work, table, made, error);
cleanup:
    for (size_t target = 0; work.targets != nullptr && target < layout->gene_count; target++)
        grn_free(work.targets[target].changes);
    grn_free(work.targets);
    grn_free(work.rule.is_target);
    grn_free(work.ranked);
    grn_free(work.parents);
    grn_free(work.scores);
    grn_score_workers_free(work.workers);
    *filtered = grn_keep_if_ok(made, status);
    return status;
}
