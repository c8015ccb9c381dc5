#include "method/confidence.h"

#include "core/job.h"
#include "core/memory.h"
#include "core/random.h"
#include "data/dataset.h"
#include "discretize/discretizer.h"
#include "method/cluster/cluster.h"
#include "network/network.h"
#include "prepare/prepare.h"

#include <grn/lag.h>
#include <grn/scorer.h>
#include <grn/search.h>

enum { MOST_DRAWS = 100000 };
/* Past this many values one run keeps all threads busy, and several at once only take memory. */
enum { LARGE_DATASET = 200000 };

const grn_option grn_bootstrap_option = {
    .name = "bootstrap",
    .type = GRN_OPTION_INTEGER,
    .fallback = "0",
    .maximum = MOST_DRAWS,
    .help = "rerun on this many draws of the data, and weigh each arc by the share that has it",
};

const grn_option grn_permutations_option = {
    .name = "permutations",
    .type = GRN_OPTION_INTEGER,
    .fallback = "0",
    .maximum = MOST_DRAWS,
    .help = "rerun on this many permutations of the data, to tell how many arcs arise by chance",
};

const grn_component grn_confidence_call = {
    .kind = "call",
    .name = "confidence",
    .help = "how far to trust the network",
    .options = GRN_OPTIONS(&grn_bootstrap_option, &grn_permutations_option, &grn_permute_option),
};

/* One way to alter the data, and what then runs on it. */
typedef struct draw_kind {
    const char *stage;
    grn_status (*alter)(const grn_dataset *dataset, size_t index, const grn_options *options,
                        grn_dataset **result, grn_error **error);
    grn_status (*run)(const grn_plan *plan, grn_network **network, grn_error **error);
} draw_kind;

static grn_status run_or_bootstrap(const grn_plan *plan, grn_network **network, grn_error **error);

static const draw_kind BOOTSTRAP = {"bootstrap", grn_dataset_resample, grn_plan_run};
static const draw_kind PERMUTATION = {"permutations", grn_dataset_permute, run_or_bootstrap};

/* Borrows all of the plan but its options, which are a copy that asks for the called network. */
static grn_status borrow_plan(const grn_plan *plan, grn_plan *borrowed, grn_error **error)
{
    *borrowed = *plan;
    GRN_CHECK(grn_options_copy(plan->options, &borrowed->options, error));
    grn_options_unset(borrowed->options, "all");
    grn_options_unset(borrowed->options, "top");
    return GRN_OK;
}

/* Changes the seed and the data of a borrowed plan. */
static grn_status run_draw(grn_plan *draw, const draw_kind *kind, size_t index,
                           grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *values = nullptr, *levels = nullptr;
    grn_network *found = nullptr;
    grn_random seeds = grn_random_stream(grn_options_size(draw->options, &grn_seed_option), index);
    GRN_TRY(kind->alter(draw->values, index, draw->options, &values, error));
    GRN_TRY(grn_options_set_integer(draw->options, grn_seed_option.name,
                                    (int64_t)(grn_random_bits(&seeds) >> 33), error));
    if (draw->discretizer != nullptr)
        GRN_TRY(grn_discretizer_apply(draw->discretizer, values, draw->options, &levels, error));
    const double time_step = draw->values->time_step;
    draw->values = values;
    draw->levels = levels;
    GRN_TRY(kind->run(draw, &found, error));
    found->time_step = time_step;
    status = grn_notes_prepend(&found->notes, &values->notes, error);
cleanup:
    grn_release(values);
    grn_release(levels);
    *network = grn_keep_if_ok(found, status);
    return status;
}

typedef struct repetition {
    const grn_plan *plan;
    const draw_kind *kind;
    grn_job job;
    size_t threads_per_draw;
    grn_network **networks;
} repetition;

typedef struct draw_progress {
    grn_job *job;
    size_t worker;
} draw_progress;

/* A draw's own progress is not shown, but it is where a cancel gets through. */
static int32_t poll_repetition(void *user_data, const char *, double)
{
    const draw_progress *progress = user_data;
    return grn_job_poll(progress->job, progress->worker, nullptr) != GRN_OK;
}

static grn_status repeat_once(void *context, size_t index, size_t worker, grn_error **error)
{
    repetition *all = context;
    grn_status status = GRN_OK;
    draw_progress progress = {&all->job, worker};
    grn_plan draw;
    GRN_TRY(borrow_plan(all->plan, &draw, error));
    grn_options_set_progress(draw.options, poll_repetition, &progress);
    GRN_TRY(grn_options_set_integer(draw.options, grn_threads_option.name,
                                    (int64_t)all->threads_per_draw, error));
    status = run_draw(&draw, all->kind, index, &all->networks[index], error);
cleanup:
    grn_options_free(draw.options);
    return status;
}

static bool draws_can_overlap(const grn_plan *plan)
{
    uint64_t flags = GRN_THREAD_SAFE;
    if (plan->discretizer != nullptr)
        flags &= plan->discretizer->vtable.flags;
    if (plan->lag_estimator != nullptr)
        flags &= grn_lag_estimator_flags(plan->lag_estimator);
    if (plan->scorer != nullptr)
        flags &= grn_scorer_flags(plan->scorer);
    if (plan->search != nullptr)
        flags &= grn_search_flags(plan->search);
    return flags != 0 && plan->values->gene_count * plan->values->sample_count <= LARGE_DATASET;
}

/* Free the networks with free_networks, even on failure. */
static grn_status repeat(const grn_plan *plan, const draw_kind *kind, size_t count,
                         grn_network ***networks, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*networks, count, error));
    repetition all = {.plan = plan, .kind = kind, .networks = *networks};
    grn_job_init(&all.job, plan->options, kind->stage);
    if (plan->cluster != nullptr)
        return grn_cluster_draw(plan, kind == &PERMUTATION, count, &all.job, *networks, error);
    const size_t threads = all.job.threads;
    all.job.threads = draws_can_overlap(plan) ? grn_min(threads, count) : 1;
    all.threads_per_draw = threads / all.job.threads;
    return grn_parallel_for(&all.job, count, repeat_once, &all, error);
}

static void free_networks(grn_network **networks, size_t count)
{
    for (size_t i = 0; networks != nullptr && i < count; i++)
        grn_release(networks[i]);
    grn_free(networks);
}

static grn_status run_or_bootstrap(const grn_plan *plan, grn_network **network, grn_error **error)
{
    const size_t count = grn_options_size(plan->options, &grn_bootstrap_option);
    if (count == 0)
        return grn_plan_run(plan, network, error);
    grn_network **draws = nullptr;
    grn_status status = repeat(plan, &BOOTSTRAP, count, &draws, error);
    if (status == GRN_OK)
        status = grn_bootstrap_merge((const grn_network *const *)draws, count, plan->options,
                                     network, error);
    free_networks(draws, count);
    return status;
}

static grn_status run_permutations(const grn_plan *plan, size_t count, grn_network *network,
                                   grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network **permuted = nullptr, *called = nullptr;
    grn_plan calling;
    GRN_TRY(borrow_plan(plan, &calling, error));
    /* A ranking does not say which of its arcs would be called. */
    if (calling.options->count != plan->options->count)
        GRN_TRY(run_or_bootstrap(&calling, &called, error));
    GRN_TRY(repeat(plan, &PERMUTATION, count, &permuted, error));
    status = grn_note_arcs_by_chance(called != nullptr ? called : network, permuted, count, network,
                                     error);
cleanup:
    grn_options_free(calling.options);
    grn_release(called);
    free_networks(permuted, count);
    return status;
}

grn_status grn_plan_run_with_confidence(const grn_plan *plan, grn_network **network,
                                        grn_error **error)
{
    GRN_CHECK(run_or_bootstrap(plan, network, error));
    const size_t count = grn_options_size(plan->options, &grn_permutations_option);
    const grn_status status = count > 0 ? run_permutations(plan, count, *network, error) : GRN_OK;
    *network = grn_keep_if_ok(*network, status);
    return status;
}

grn_status grn_plan_draw(const grn_plan *plan, bool permutes, size_t index, grn_network **network,
                         grn_error **error)
{
    grn_plan draw;
    grn_status status = borrow_plan(plan, &draw, error);
    if (status == GRN_OK)
        status = run_draw(&draw, permutes ? &PERMUTATION : &BOOTSTRAP, index, network, error);
    grn_options_free(draw.options);
    return status;
}

static grn_status draw_alone(bool permutes, const grn_dataset *dataset, const grn_options *options,
                             size_t index, grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *found = nullptr;
    grn_plan plan;
    GRN_TRY(grn_plan_init(&plan, dataset, options, error));
    GRN_TRY(grn_plan_draw(&plan, permutes, index, &found, error));
    GRN_TRY(grn_network_renumber(found, dataset->genes, error));
    status = grn_notes_prepend(&found->notes, &plan.notes, error);
cleanup:
    grn_plan_clear(&plan);
    *network = grn_keep_if_ok(found, status);
    return status;
}

grn_status grn_bootstrap_draw(const grn_dataset *dataset, size_t index, const grn_options *options,
                              grn_network **network, grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(dataset != nullptr);
    return draw_alone(false, dataset, options, index, network, error);
}

grn_status grn_permutation_draw(const grn_dataset *dataset, size_t index,
                                const grn_options *options, grn_network **network,
                                grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(dataset != nullptr);
    return draw_alone(true, dataset, options, index, network, error);
}
