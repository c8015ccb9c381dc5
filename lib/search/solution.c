/* From sets of parents to a network with weights, signs and directions. */
#include "core/memory.h"
#include "data/parent.h"
#include "network/network.h"
#include "score/table.h"
#include "score/worker.h"
#include "search/direction.h"
#include "search/problem.h"

#include <math.h>

typedef struct description {
    const grn_problem *problem;
    grn_parent_sets sets;
    grn_score_worker **workers;
    double *scores; /* per gene */

    /* Per parent. */
    grn_parent *spare;
    double *weights;
    int32_t *signs;
    bool *is_fixed, *directed;
} description;

static grn_status describe_target(void *context, size_t target, size_t worker_index,
                                  grn_error **error)
{
    const description *about = context;
    grn_score_worker *worker = about->workers[worker_index];
    const size_t start = about->sets.starts[target];
    const size_t count = about->sets.starts[target + 1] - start;
    const grn_parent *parents = about->sets.parents + start;
    if (count == 0 && !about->problem->is_target[target])
        return GRN_OK;

    double score = 0;
    GRN_CHECK(grn_score_worker_score(worker, target, parents, count, &score, error));
    about->scores[target] = score;
    for (size_t i = 0; i < count; i++) {
        double without = 0;
        grn_set_without(parents, count, parents[i], about->spare + start);
        GRN_CHECK(grn_score_worker_score(worker, target, about->spare + start, count - 1, &without,
                                         error));
        about->weights[start + i] = score == without ? 0 : score - without;
    }
    if (count == 0)
        return GRN_OK;
    return grn_score_worker_signs(worker, target, parents, count, about->signs + start, error);
}

/* Time, an intervention or the user's constraints settle an arc's direction. */
static bool has_known_direction(const grn_problem *problem, size_t target, grn_parent parent)
{
    const grn_dataset *dataset = problem->table->dataset;
    const size_t source = grn_source_of(parent);
    if (grn_lag_of(parent) > 0 || source >= problem->gene_count ||
        grn_problem_requires(problem, target, parent) ||
        grn_problem_prior(problem, source, grn_parent_at(target, 0)) == -INFINITY)
        return true;
    for (size_t series = 0; series < dataset->series_count; series++)
        if (grn_dataset_is_clamped(dataset, series, source) !=
            grn_dataset_is_clamped(dataset, series, target))
            return true;
    return false;
}

static void find_directions(const description *about)
{
    const grn_parent_sets *sets = &about->sets;
    for (size_t target = 0; target < sets->gene_count; target++)
        for (size_t i = sets->starts[target]; i < sets->starts[target + 1]; i++) {
            about->is_fixed[i] = has_known_direction(about->problem, target, sets->parents[i]);
            about->directed[i] = true;
        }
    grn_find_reversible_arcs(sets, about->is_fixed, about->directed);
}

static grn_status add_arcs(const description *about, grn_network *network, grn_error **error)
{
    const grn_parent_sets *sets = &about->sets;
    network->score = 0;
    for (size_t target = 0; target < sets->gene_count; target++) {
        network->score += about->scores[target];
        for (size_t i = sets->starts[target]; i < sets->starts[target + 1]; i++) {
            const size_t source = grn_source_of(sets->parents[i]);
            if (source < sets->gene_count)
                GRN_CHECK(grn_network_add_arc(
                    network, source, target, (int32_t)grn_lag_of(sets->parents[i]), about->signs[i],
                    about->weights[i], about->directed[i], error));
        }
    }
    return GRN_OK;
}

grn_status grn_problem_make_network(const grn_problem *problem, const size_t *starts,
                                    const grn_parent *parents, grn_network **network,
                                    grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(problem != nullptr && starts != nullptr);
    const size_t gene_count = problem->gene_count, total = starts[gene_count];
    GRN_REQUIRE(parents != nullptr || total == 0);
    for (size_t gene = 0; gene < gene_count; gene++)
        GRN_REQUIRE(starts[gene] <= starts[gene + 1]);

    static const grn_parent NO_PARENTS[1];
    grn_status status = GRN_OK;
    grn_network *made = nullptr;
    description about = {problem, .sets = {gene_count, starts, total > 0 ? parents : NO_PARENTS}};
    grn_job job;
    grn_problem_start_job(problem, &job);
    job.stage = "weighing arcs";
    GRN_TRY(grn_problem_check_solution(problem, starts, about.sets.parents, error));
    GRN_TRY(grn_score_workers_new(problem->table, &job, &about.workers, error));
    GRN_TRY(GRN_ALLOCATE(about.scores, gene_count, error));
    GRN_TRY(GRN_ALLOCATE(about.spare, total, error));
    GRN_TRY(GRN_ALLOCATE(about.weights, total, error));
    GRN_TRY(GRN_ALLOCATE(about.signs, total, error));
    GRN_TRY(GRN_ALLOCATE(about.is_fixed, total, error));
    GRN_TRY(GRN_ALLOCATE(about.directed, total, error));
    GRN_TRY(grn_parallel_for(&job, gene_count, describe_target, &about, error));
    find_directions(&about);
    GRN_TRY(grn_network_for_dataset(problem->table->dataset, &made, error));
    status = add_arcs(&about, made, error);
cleanup:
    grn_score_workers_free(about.workers);
    grn_free(about.scores);
    grn_free(about.spare);
    grn_free(about.weights);
    grn_free(about.signs);
    grn_free(about.is_fixed);
    grn_free(about.directed);
    *network = grn_keep_if_ok(made, status);
    return status;
}
