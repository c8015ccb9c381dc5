/* Answering tasks. An agent never changes, so no answer depends on the tasks before it. */
#include "method/cluster/cluster.h"

#include "core/memory.h"
#include "method/confidence.h"
#include "search/problem.h"

#include <grn/search.h>

struct grn_agent {
    uint64_t job_checksum;
    grn_plan plan;
    grn_problem *problem; /* NULL if the job can only have draws to share */
};

grn_status grn_agent_new(const void *job, size_t size, const grn_options *options,
                         grn_agent **agent, grn_error **error)
{
    GRN_OUTPUT(agent);
    grn_status status = GRN_OK;
    grn_unpacker from;
    grn_options *settings = nullptr;
    grn_dataset *dataset = nullptr;
    grn_agent *made = nullptr;
    GRN_TRY(grn_unpacker_open(&from, "job", job, size, error));
    GRN_TRY(grn_options_copy(options, &settings, error));
    GRN_TRY(grn_unpack_options(&from, settings, error));
    GRN_TRY(grn_unpack_dataset(&from, &dataset, error));
    GRN_TRY(GRN_ALLOCATE(made, 1, error));
    made->job_checksum = grn_message_checksum(job, size);
    GRN_TRY(grn_plan_init(&made->plan, dataset, settings, error));
    if (made->plan.search != nullptr && grn_options_size(settings, &grn_bootstrap_option) == 0)
        GRN_TRY(grn_plan_problem(&made->plan, &made->problem, error));
    *agent = made;
    made = nullptr;
cleanup:
    grn_agent_free(made);
    grn_release(dataset);
    grn_options_free(settings);
    return status;
}

void grn_agent_free(grn_agent *agent)
{
    if (agent == nullptr)
        return;
    grn_release(agent->problem);
    grn_plan_clear(&agent->plan);
    grn_free(agent);
}

static grn_status run_draws(const grn_agent *agent, grn_work work, grn_bytes *answer,
                            grn_error **error)
{
    for (size_t draw = grn_work_bound(work, 0); draw < grn_work_bound(work, 1); draw++) {
        grn_network *network = nullptr;
        GRN_CHECK(
            grn_plan_draw(&agent->plan, work.kind == GRN_WORK_PERMUTATIONS, draw, &network, error));
        grn_pack_network(answer, network);
        grn_release(network);
    }
    return GRN_OK;
}

static grn_status run_round(const grn_agent *agent, grn_work work, const grn_unpacker *share,
                            grn_bytes *answer, grn_error **error)
{
    const size_t first = grn_work_bound(work, 0);
    grn_status status = GRN_OK;
    grn_posterior *posterior = nullptr;
    GRN_TRY(grn_posterior_new(agent->problem, agent->plan.options, &posterior, error));
    GRN_TRY(grn_posterior_load(posterior, share->at, share->left, error));
    GRN_TRY(grn_posterior_sample(posterior, first, grn_work_bound(work, 1) - first, error));
    grn_pack_share(answer, posterior, work);
cleanup:
    grn_posterior_free(posterior);
    return status;
}

static grn_status run_targets(const grn_agent *agent, grn_work work, grn_bytes *answer,
                              grn_error **error)
{
    const grn_problem *whole = agent->problem;
    GRN_REQUIRE(whole != nullptr);
    grn_status status = GRN_OK;
    grn_problem *share = nullptr;
    grn_network *network = nullptr;
    GRN_TRY(grn_problem_new(grn_problem_table(whole), agent->plan.options, &share, error));
    if (whole->lags != nullptr)
        GRN_TRY(grn_problem_narrow(share, whole->lags, error));
    GRN_TRY(grn_problem_take_share(share, work.share, work.share_count, error));
    GRN_TRY(grn_search_run(agent->plan.search, share, &network, error));
    grn_pack_network(answer, network);
cleanup:
    grn_release(network);
    grn_release(share);
    return status;
}

grn_status grn_agent_run(const grn_agent *agent, const void *task, size_t size, grn_bytes **answer,
                         grn_error **error)
{
    GRN_OUTPUT(answer);
    GRN_REQUIRE(agent != nullptr);
    grn_unpacker from;
    grn_work work = {};
    GRN_CHECK(grn_unpacker_open(&from, "task", task, size, error));
    const bool is_of_job = grn_unpack_size(&from) == agent->job_checksum;
    grn_unpack(&from, &work, sizeof work);
    const bool is_draw = work.kind == GRN_WORK_BOOTSTRAP || work.kind == GRN_WORK_PERMUTATIONS;
    const bool is_doable = work.share < work.share_count && (is_draw || agent->problem != nullptr);
    GRN_CHECK(grn_unpacker_check(&from, is_of_job && is_doable, error));

    grn_bytes *message = grn_message_start("answer");
    grn_pack_size(message, grn_message_checksum(task, size));
    const grn_status status = is_draw ? run_draws(agent, work, message, error)
                              : work.kind == GRN_WORK_ROUND
                                  ? run_round(agent, work, &from, message, error)
                                  : run_targets(agent, work, message, error);
    return grn_message_end(message, status, answer, error);
}
