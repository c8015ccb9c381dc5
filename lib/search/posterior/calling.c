/* From the targets' beliefs to a called network, or to a ranking. */
#include "search/posterior/posterior.h"

#include "core/memory.h"
#include "network/network.h"
#include "score/table.h"
#include "score/worker.h"
#include "search/dag.h"

#include <math.h>

constexpr double CALLED = 0.5;
/* A lag-0 arc is undirected if its reverse has this share of its probability. */
constexpr double RIVAL_SHARE = 0.25;
/* A less likely arc has no sign worth the time. */
constexpr double LEAST_SIGNED = 0.01;

/* What a target believes of one regulator, at any lag. */
typedef struct verdict {
    const grn_belief *best; /* its likeliest lag */
    double probability;
} verdict;

static verdict judge(const grn_posterior *posterior, size_t index, const grn_belief *belief)
{
    const size_t regulators = posterior->problem->regulator_count;
    const grn_record record = grn_posterior_record(posterior, index);
    verdict found = {nullptr, 0};
    for (size_t candidate = belief->candidate % regulators; candidate < posterior->gene_candidates;
         candidate += regulators) {
        const grn_belief *other = grn_record_find(record, candidate);
        if (other == nullptr)
            continue;
        found.probability += other->total;
        if (found.best == nullptr || other->total > found.best->total)
            found.best = other;
    }
    found.probability = fmin(found.probability, 1);
    return found;
}

/* Settles a lag-0 arc against its reverse. Returns whether it is the one of the two to be called.
 */
static bool settle_direction(const grn_posterior *posterior, grn_arc *arc)
{
    const grn_belief *reverse = grn_posterior_reverse(posterior, arc->regulator, arc->target);
    if (arc->lag > 0 || reverse == nullptr)
        return true;
    const verdict rival = judge(posterior, posterior->target_indices[arc->regulator], reverse);
    if (rival.best != reverse || rival.probability < RIVAL_SHARE * arc->weight)
        return true;
    arc->directed = false;
    const bool leads = arc->weight != rival.probability ? arc->weight > rival.probability
                                                        : arc->regulator < arc->target;
    if (posterior->ranking_length == 0)
        arc->weight = fmin(arc->weight + reverse->total, 1);
    return leads;
}

static bool is_required(const grn_problem *problem, const grn_arc *arc)
{
    return grn_problem_requires(problem, arc->target,
                                grn_parent_at(arc->regulator, (size_t)arc->lag));
}

static grn_status list_arcs(const grn_posterior *posterior, size_t index, grn_network *network,
                            grn_error **error)
{
    const grn_problem *problem = posterior->problem;
    const grn_record record = grn_posterior_record(posterior, index);
    const bool ranks = posterior->ranking_length > 0;
    const double least = ranks ? 0 : CALLED / 2 / (double)posterior->lag_count;
    for (const grn_belief *belief = record.beliefs;
         belief < record.beliefs + record.head->belief_count; belief++) {
        if (belief->total <= least)
            continue;
        const grn_parent parent = problem->candidates[belief->candidate];
        const verdict found = judge(posterior, index, belief);
        grn_arc arc = {(uint32_t)grn_source_of(parent), (uint32_t)problem->targets[index],
                       (int32_t)grn_lag_of(parent), .directed = true, .weight = found.probability};
        bool is_listed = is_required(problem, &arc);
        if (is_listed)
            arc.weight = 1;
        else if (found.best == belief)
            is_listed = (settle_direction(posterior, &arc) && arc.weight >= CALLED) || ranks;
        if (is_listed)
            GRN_CHECK(grn_network_append(network, arc, error));
    }
    return GRN_OK;
}

/* Takes the lag-0 arcs of a sorted network, required ones first, unless they would close a cycle.
 */
static grn_status break_cycles(const grn_problem *problem, grn_network *network, grn_error **error)
{
    grn_dag dag = {};
    const grn_status status = grn_dag_init(&dag, problem->gene_count,
                                           network->arc_count / problem->gene_count + 1, error);
    if (status == GRN_OK) {
        for (const grn_arc *arc = network->arcs; arc < network->arcs + network->arc_count; arc++)
            if (arc->lag == 0 && is_required(problem, arc))
                grn_dag_add(&dag, arc->regulator, arc->target);
        size_t kept = 0;
        for (size_t i = 0; i < network->arc_count; i++) {
            const grn_arc arc = network->arcs[i];
            const bool is_open = arc.lag == 0 && !is_required(problem, &arc);
            if (is_open && grn_dag_has_path(&dag, arc.target, arc.regulator, false))
                continue;
            if (is_open)
                grn_dag_add(&dag, arc.regulator, arc.target);
            network->arcs[kept++] = arc;
        }
        network->arc_count = kept;
    }
    grn_dag_clear(&dag);
    return status;
}

typedef struct signing {
    const grn_posterior *posterior;
    grn_network *network;
    grn_score_worker **workers;
    size_t room; /* for a set */
    grn_parent *sets;
    int32_t *signs;
} signing;

/* An arc's sign is that of its effect beside the target's likely parents and inputs. */
static grn_status sign_arc(void *context, size_t item, size_t worker, grn_error **error)
{
    const signing *work = context;
    const grn_posterior *posterior = work->posterior;
    const grn_parent *candidates = posterior->problem->candidates;
    grn_arc *arc = &work->network->arcs[item];
    const grn_record record =
        grn_posterior_record(posterior, posterior->target_indices[arc->target]);
    grn_parent *set = work->sets + worker * work->room;
    int32_t *signs = work->signs + worker * work->room;

    const grn_parent own = grn_parent_at(arc->regulator, (size_t)arc->lag);
    size_t count = grn_set_with(set, 0, own, set);
    for (size_t i = 0; i < record.head->belief_count && count < posterior->problem->max_parents;
         i++) {
        const grn_parent parent = candidates[record.beliefs[i].candidate];
        if (record.beliefs[i].total > CALLED && grn_source_of(parent) != arc->regulator)
            count = grn_set_with(set, count, parent, set);
    }
    for (size_t i = 0; i < posterior->input_count; i++)
        if (record.inputs[i] > CALLED)
            set[count++] = candidates[posterior->gene_candidates + i];
    GRN_CHECK(grn_score_worker_signs(work->workers[worker], arc->target, set, count, signs, error));
    for (size_t i = 0; i < count; i++)
        if (set[i] == own)
            arc->sign = (int8_t)signs[i];
    return GRN_OK;
}

static grn_status add_signs(const grn_posterior *posterior, grn_network *network, grn_error **error)
{
    grn_status status = GRN_OK;
    signing work = {posterior, network, .room = posterior->slot_count + 1};
    size_t count = 0;
    while (count < network->arc_count && network->arcs[count].weight >= LEAST_SIGNED)
        count++;
    grn_job job;
    grn_problem_start_job(posterior->problem, &job);
    job.stage = "finding signs";
    GRN_TRY(grn_score_workers_new(posterior->problem->table, &job, &work.workers, error));
    GRN_TRY(GRN_ALLOCATE(work.sets, job.threads * work.room, error));
    GRN_TRY(GRN_ALLOCATE(work.signs, job.threads * work.room, error));
    status = grn_parallel_for(&job, count, sign_arc, &work, error);
cleanup:
    grn_score_workers_free(work.workers);
    grn_free(work.sets);
    grn_free(work.signs);
    return status;
}

static grn_status explain(const grn_posterior *posterior, grn_network *network, grn_error **error)
{
    if (!(grn_score_table_log_probability_factor(posterior->problem->table) > 0))
        GRN_CHECK(grn_notes_add(&network->notes,
                                "the scorer does not say how its scores become log probabilities, "
                                "so the weights rank arcs but are not calibrated",
                                error));
    if (network->arc_count > 0 || posterior->ranking_length > 0)
        return GRN_OK;
    return grn_notes_add(
        &network->notes,
        "the network is empty: no arc reaches a probability of 0.5, which does not "
        "rule out regulation; option 'all' or 'top' ranks the likeliest arcs",
        error);
}

grn_status grn_posterior_call(const grn_posterior *posterior, grn_network **network,
                              grn_error **error)
{
    const grn_problem *problem = posterior->problem;
    grn_status status = GRN_OK;
    grn_network *made = nullptr;
    GRN_TRY(grn_network_for_dataset(problem->table->dataset, &made, error));
    for (size_t index = 0; index < problem->target_count; index++)
        GRN_TRY(list_arcs(posterior, index, made, error));
    grn_job job;
    grn_problem_start_job(problem, &job);
    GRN_TRY(grn_network_sort_in_job(made, &job, error));
    if (posterior->ranking_length > 0)
        made->arc_count = grn_min(made->arc_count, posterior->ranking_length);
    else
        GRN_TRY(break_cycles(problem, made, error));
    GRN_TRY(add_signs(posterior, made, error));
    status = explain(posterior, made, error);
cleanup:
    *network = grn_keep_if_ok(made, status);
    return status;
}
