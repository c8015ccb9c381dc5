/* The kinds of work that can be split, and how their answers come together. */
#include "method/cluster/cluster.h"

#include "core/memory.h"
#include "network/network.h"
#include "search/problem.h"

#include <grn/search.h>

#include <string.h>

static grn_status collect_draws(void *context, grn_work work, grn_unpacker *answer,
                                grn_error **error)
{
    grn_network **networks = context;
    for (size_t draw = grn_work_bound(work, 0); draw < grn_work_bound(work, 1); draw++) {
        grn_release(networks[draw]);
        GRN_CHECK(grn_unpack_network(answer, &networks[draw], error));
        /* One list of names serves all, so that memory does not grow with genes times draws. */
        if (draw > grn_work_bound(work, 0))
            GRN_CHECK(grn_network_renumber(networks[draw], networks[draw - 1]->genes, error));
    }
    return GRN_OK;
}

grn_status grn_cluster_draw(const grn_plan *plan, bool permutes, size_t count, grn_job *progress,
                            grn_network **networks, grn_error **error)
{
    const grn_work work = {permutes ? GRN_WORK_PERMUTATIONS : GRN_WORK_BOOTSTRAP,
                           .item_count = count};
    return grn_cluster_run(plan->cluster, work, nullptr, progress, collect_draws, networks, error);
}

static grn_status collect_share(void *posterior, grn_work, grn_unpacker *answer, grn_error **error)
{
    return grn_posterior_load(posterior, answer->at, answer->left, error);
}

static grn_status spread_rounds(const grn_plan *plan, const grn_problem *problem,
                                grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_posterior *posterior = nullptr;
    grn_job progress;
    grn_job_init(&progress, plan->options, "sampling");
    GRN_TRY(grn_posterior_new(problem, plan->options, &posterior, error));
    progress.span = 1 / (double)grn_posterior_rounds_left(posterior);
    for (; grn_posterior_rounds_left(posterior) > 0; progress.span_start += progress.span) {
        const grn_work work = {GRN_WORK_ROUND, .item_count = problem->target_count};
        GRN_TRY(grn_cluster_run(plan->cluster, work, posterior, &progress, collect_share, posterior,
                                error));
        GRN_TRY(grn_posterior_merge(posterior, error));
    }
    status = grn_posterior_network(posterior, network, error);
cleanup:
    grn_posterior_free(posterior);
    return status;
}

static grn_status collect_targets(void *context, grn_work work, grn_unpacker *answer,
                                  grn_error **error)
{
    grn_network **parts = context;
    return grn_unpack_network(answer, &parts[work.share], error);
}

/* In the order of the shares, so that the sum of scores does not depend on who answered first. */
static grn_status unite(grn_network *whole, const grn_network *part, grn_error **error)
{
    whole->score += part->score;
    for (size_t i = 0; i < part->arc_count; i++)
        GRN_CHECK(grn_network_append(whole, part->arcs[i], error));
    return grn_notes_append(&whole->notes, &part->notes, error);
}

static grn_status spread_targets(const grn_plan *plan, const grn_problem *problem,
                                 grn_network **network, grn_error **error)
{
    const grn_work work = {GRN_WORK_TARGETS, .item_count = problem->target_count};
    const size_t room = grn_min(plan->cluster->share_count, problem->target_count) + 1;
    grn_network **parts = nullptr;
    grn_job progress;
    grn_job_init(&progress, plan->options, "searching");
    GRN_CHECK(GRN_ALLOCATE(parts, room, error));
    grn_status status =
        grn_cluster_run(plan->cluster, work, nullptr, &progress, collect_targets, parts, error);
    for (size_t i = 1; i < room; i++) {
        if (status == GRN_OK && parts[i] != nullptr)
            status = unite(parts[0], parts[i], error);
        grn_release(parts[i]);
    }
    if (status == GRN_OK)
        status = grn_network_sort_in_job(parts[0], &progress, error);
    *network = grn_keep_if_ok(parts[0], status);
    grn_free(parts);
    return status;
}

static bool searches_posterior(const grn_plan *plan)
{
    if (grn_options_is_set(plan->options, grn_search_option.name))
        return grn_options_text_is(plan->options, &grn_search_option, "posterior");
    return strcmp(plan->row.search.name, "posterior") == 0;
}

static bool solves_targets_alone(const grn_plan *plan)
{
    return (grn_search_flags(plan->search) & GRN_SOLVES_TARGETS_ALONE) != 0;
}

grn_status grn_cluster_search(const grn_plan *plan, const grn_problem *problem,
                              grn_network **network, grn_error **error)
{
    if (searches_posterior(plan))
        return spread_rounds(plan, problem, network, error);
    if (solves_targets_alone(plan) && problem->is_separable)
        return spread_targets(plan, problem, network, error);
    return grn_search_run(plan->search, problem, network, error);
}

static const char *why_unsplit(const grn_plan *plan)
{
    if (plan->row.filter != nullptr)
        return "the method filters one matrix of all pairs";
    if (solves_targets_alone(plan))
        return "lag-0 arcs tie the targets together, which a min-lag of 1 would avoid";
    return "the search does not declare that it solves each target alone";
}

grn_status grn_infer_on_cluster(const grn_dataset *dataset, size_t share_count,
                                grn_batch_callback run_batch, void *user_data,
                                const grn_options *options, grn_network **network,
                                grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(dataset != nullptr && share_count > 0 && run_batch != nullptr);
    grn_status status = GRN_OK;
    grn_network *found = nullptr;
    grn_cluster cluster = {nullptr, share_count, run_batch, user_data, false};
    grn_plan plan;
    GRN_TRY(grn_plan_init(&plan, dataset, options, error));
    grn_bytes *job = grn_message_start("job");
    grn_pack_options(job, options);
    grn_pack_dataset(job, dataset);
    GRN_TRY(grn_message_end(job, GRN_OK, &cluster.job, error));
    plan.cluster = &cluster;
    GRN_TRY(grn_plan_infer(&plan, dataset, &found, error));
    if (!cluster.was_used)
        status = grn_notes_format(&found->notes, error,
                                  "this run cannot be split over the cluster, so it ran here: %s",
                                  why_unsplit(&plan));
cleanup:
    grn_bytes_free(cluster.job);
    grn_plan_clear(&plan);
    *network = grn_keep_if_ok(found, status);
    return status;
}
