/* The posterior handle, its rounds, and the search that runs them all. */
#include "search/posterior/posterior.h"

#include "core/memory.h"
#include "network/ranking.h"
#include "score/table.h"
#include "score/worker.h"
#include "search/posterior/sampler.h"

#include <grn/search.h>

#include <math.h>

/* Records keep this many beliefs between them, but at least so many each. */
enum { BELIEF_BUDGET = 1 << 21, FEWEST_BELIEFS = 96 };
/* Few regulators make a sweep cheap, and each arc's rank matter more. Very many samples make it
 * dear again, and leave little doubt. */
enum {
    FEWEST_SWEEPS = 2,
    MOST_SWEEPS = 100,
    SWEEPS_TIMES_REGULATORS = 100,
    SWEEPS_TIMES_PAIRS = 2000,
    SWEEPS_TIMES_SAMPLES = 50000
};

static const grn_option ROUNDS = {
    .name = "rounds",
    .type = GRN_OPTION_INTEGER,
    .fallback = "24",
    .minimum = 1,
    .maximum = 100000,
    .help = "rounds of sampling, between which priors are learned; the first third is dropped",
};

static const grn_option SWEEPS = {
    .name = "sweeps",
    .type = GRN_OPTION_INTEGER,
    .minimum = 1,
    .maximum = 1e7,
    .help = "sweeps over a target's parents in each round; 2 to 100 if not given",
};

static const grn_option MAX_PARENTS = {
    .name = "max-parents",
    .type = GRN_OPTION_INTEGER,
    .fallback = "6",
    .maximum = GRN_MAX_PARENTS,
    .help = "most regulators of one target",
};

static void clear_posterior(void *self)
{
    grn_posterior *posterior = self;
    grn_release(posterior->problem);
    grn_free(posterior->prior_block);
    grn_free(posterior->record_block);
    grn_free(posterior->target_indices);
}

static size_t affordable_sweeps(const grn_problem *problem)
{
    const size_t regulators = grn_max(problem->regulator_count, 1);
    const size_t sweeps =
        grn_min(grn_max(SWEEPS_TIMES_REGULATORS, SWEEPS_TIMES_PAIRS / regulators) / regulators,
                SWEEPS_TIMES_SAMPLES / grn_dataset_sample_count(problem->table->dataset));
    return grn_min(grn_max(sweeps, FEWEST_SWEEPS), MOST_SWEEPS);
}

static void measure(grn_posterior *made, const grn_options *options)
{
    const grn_problem *problem = made->problem;
    const double factor = grn_score_table_log_probability_factor(problem->table);
    made->factor = factor > 0 ? factor : 1;
    made->ranking_length = grn_ranking_length(options);
    made->round_count = grn_options_size(options, &ROUNDS);
    made->burn_in = made->round_count / 3;
    made->sweeps = grn_options_size(options, &SWEEPS);
    if (made->sweeps == 0)
        made->sweeps = affordable_sweeps(problem);

    made->lag_count = problem->max_lag - problem->min_lag + 1;
    made->input_count = problem->table->input_count;
    made->variant_count = problem->table->variant_count;
    made->gene_candidates = problem->candidate_count - made->input_count;
    made->slot_count = grn_problem_set_room(problem);
    const size_t affordable = BELIEF_BUDGET / grn_max(problem->target_count, 1);
    made->belief_room = grn_min(made->gene_candidates, grn_max(affordable, FEWEST_BELIEFS));

    const size_t shares = made->lag_count + made->variant_count + made->input_count;
    made->prior_count = 2 + problem->regulator_count + shares;
    made->record_words =
        made->slot_count + shares +
        (sizeof(grn_record_head) + made->belief_room * sizeof(grn_belief)) / sizeof(uint32_t);
}

grn_record grn_posterior_record(const grn_posterior *posterior, size_t index)
{
    grn_record record = {.head =
                             (void *)(posterior->record_block + index * posterior->record_words)};
    record.slots = (void *)(record.head + 1);
    record.variants = (void *)(record.slots + posterior->slot_count);
    record.inputs = record.variants + posterior->variant_count;
    record.lags = record.inputs + posterior->input_count;
    record.beliefs = (void *)(record.lags + posterior->lag_count);
    return record;
}

grn_belief *grn_record_find(grn_record record, size_t candidate)
{
    size_t low = 0, high = grn_min(record.head->belief_count, candidate + 1);
    /* In a full record, a candidate's number is its place. */
    if (high > 0 && record.beliefs[high - 1].candidate == candidate)
        return &record.beliefs[high - 1];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (record.beliefs[middle].candidate == candidate)
            return &record.beliefs[middle];
        if (record.beliefs[middle].candidate < candidate)
            low = middle + 1;
        else
            high = middle;
    }
    return nullptr;
}

grn_belief *grn_posterior_reverse(const grn_posterior *posterior, size_t regulator, size_t target)
{
    const grn_problem *problem = posterior->problem;
    const size_t index = posterior->target_indices[regulator];
    if (index == SIZE_MAX || problem->min_lag > 0 || !problem->is_regulator[target])
        return nullptr;
    return grn_record_find(grn_posterior_record(posterior, index),
                           problem->regulator_ranks[target]);
}

/* Required parents stand outside the slots, which start with the rest of the start network. */
static void start_record(const grn_posterior *posterior, size_t index)
{
    const grn_problem *problem = posterior->problem;
    const size_t target = problem->targets[index];
    const grn_set start = grn_problem_start_set(problem, target);
    uint32_t *slots = grn_posterior_record(posterior, index).slots;
    for (size_t i = 0; i < posterior->slot_count; i++)
        slots[i] = GRN_EMPTY_SLOT;
    for (size_t i = 0; i < start.count; i++) {
        const size_t source = grn_source_of(start.parents[i]);
        const bool is_doubled =
            (i > 0 && grn_source_of(start.parents[i - 1]) == source) ||
            (i + 1 < start.count && grn_source_of(start.parents[i + 1]) == source);
        if (!is_doubled && !grn_problem_requires(problem, target, start.parents[i]))
            *slots++ = (uint32_t)grn_problem_rank(problem, start.parents[i]);
    }
}

grn_status grn_posterior_new(const grn_problem *problem, const grn_options *options,
                             grn_posterior **posterior, grn_error **error)
{
    GRN_OUTPUT(posterior);
    GRN_REQUIRE(problem != nullptr);
    grn_status status = GRN_OK;
    grn_posterior *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_posterior, error));
    made->problem = grn_retain(problem);
    measure(made, options);
    GRN_TRY(GRN_ALLOCATE(made->prior_block, made->prior_count, error));
    GRN_TRY(GRN_ALLOCATE(made->record_block, grn_product(problem->target_count, made->record_words),
                         error));
    GRN_TRY(GRN_ALLOCATE(made->target_indices, problem->gene_count, error));
    for (size_t gene = 0; gene < problem->gene_count; gene++)
        made->target_indices[gene] = SIZE_MAX;
    for (size_t index = 0; index < problem->target_count; index++) {
        made->target_indices[problem->targets[index]] = index;
        start_record(made, index);
    }
    grn_posterior_start_priors(made);
cleanup:
    *posterior = grn_keep_if_ok(made, status);
    return status;
}

void grn_posterior_free(grn_posterior *posterior)
{
    grn_release(posterior);
}

size_t grn_posterior_rounds_left(const grn_posterior *posterior)
{
    return posterior != nullptr ? posterior->round_count - posterior->round : 0;
}

/* The threads' samplers, which last over the rounds of a whole search. */
typedef struct crew {
    grn_job job;
    grn_score_worker **workers;
    grn_sampler **samplers;
    size_t first;
} crew;

static void start_job(const grn_posterior *posterior, grn_job *job)
{
    grn_problem_start_job(posterior->problem, job);
    job->stage = "sampling";
}

static grn_status hire(crew *team, const grn_posterior *posterior, grn_error **error)
{
    start_job(posterior, &team->job);
    GRN_CHECK(grn_score_workers_new(posterior->problem->table, &team->job, &team->workers, error));
    GRN_CHECK(GRN_ALLOCATE(team->samplers, team->job.threads, error));
    for (size_t i = 0; i < team->job.threads; i++)
        GRN_CHECK(grn_sampler_new(posterior, team->workers[i], &team->samplers[i], error));
    return GRN_OK;
}

static void dismiss(crew *team)
{
    for (size_t i = 0; team->samplers != nullptr && i < team->job.threads; i++)
        grn_sampler_free(team->samplers[i]);
    grn_free(team->samplers);
    grn_score_workers_free(team->workers);
}

static grn_status sample_target(void *context, size_t item, size_t worker, grn_error **error)
{
    const crew *team = context;
    return grn_sampler_run(team->samplers[worker], team->first + item, error);
}

static grn_status sample_share(crew *team, const grn_posterior *posterior, size_t count,
                               grn_error **error)
{
    team->job.span = 1 / (double)posterior->round_count;
    team->job.span_start = (double)posterior->round * team->job.span;
    return grn_parallel_for(&team->job, count, sample_target, team, error);
}

static grn_status check_running(const grn_posterior *posterior, grn_error **error)
{
    if (grn_posterior_rounds_left(posterior) > 0)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "all %zu rounds of the posterior are done",
                    posterior->round_count);
}

grn_status grn_posterior_sample(grn_posterior *posterior, size_t first, size_t count,
                                grn_error **error)
{
    GRN_REQUIRE(posterior != nullptr && grn_posterior_has_share(posterior, first, count));
    GRN_CHECK(check_running(posterior, error));
    crew team = {.first = first};
    grn_status status = hire(&team, posterior, error);
    if (status == GRN_OK)
        status = sample_share(&team, posterior, count, error);
    dismiss(&team);
    return status;
}

static grn_status end_round(grn_posterior *posterior, grn_job *job, grn_error **error)
{
    job->span = 0;
    job->span_start = (double)(posterior->round + 1) / (double)posterior->round_count;
    if (!posterior->problem->is_separable)
        GRN_CHECK(grn_posterior_make_room(posterior, job, error));
    grn_posterior_learn_priors(posterior);
    posterior->round++;
    return GRN_OK;
}

grn_status grn_posterior_merge(grn_posterior *posterior, grn_error **error)
{
    GRN_REQUIRE(posterior != nullptr);
    GRN_CHECK(check_running(posterior, error));
    for (size_t index = 0; index < posterior->problem->target_count; index++)
        if (grn_posterior_record(posterior, index).head->rounds_done != posterior->round + 1)
            return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                            "target number %zu has not been sampled in round %zu", index,
                            posterior->round + 1);
    grn_job job;
    start_job(posterior, &job);
    return end_round(posterior, &job, error);
}

static grn_status call_network(void *posterior, const grn_problem *, grn_network **network,
                               grn_error **error)
{
    return grn_posterior_call(posterior, network, error);
}

grn_status grn_posterior_network(const grn_posterior *posterior, grn_network **network,
                                 grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(posterior != nullptr && grn_posterior_rounds_left(posterior) == 0);
    /* As a search, so that the network gets the same notes. */
    const grn_search_vtable vtable = {sizeof vtable, .run = call_network};
    grn_search *search = nullptr;
    GRN_CHECK(grn_search_new(&vtable, (void *)posterior, &search, error));
    const grn_status status = grn_search_run(search, posterior->problem, network, error);
    grn_search_free(search);
    return status;
}

static grn_status run_search(void *settings, const grn_problem *problem, grn_network **network,
                             grn_error **error)
{
    grn_status status = GRN_OK;
    grn_posterior *posterior = nullptr;
    crew team = {.first = 0};
    GRN_TRY(grn_posterior_new(problem, settings, &posterior, error));
    GRN_TRY(hire(&team, posterior, error));
    while (grn_posterior_rounds_left(posterior) > 0) {
        GRN_TRY(sample_share(&team, posterior, problem->target_count, error));
        GRN_TRY(end_round(posterior, &team.job, error));
    }
    status = grn_posterior_call(posterior, network, error);
cleanup:
    dismiss(&team);
    grn_posterior_free(posterior);
    return status;
}

static void destroy(void *settings)
{
    grn_options_free(settings);
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    static const grn_search_vtable VTABLE = {sizeof VTABLE, GRN_THREAD_SAFE, destroy, run_search};
    grn_options *settings = nullptr;
    grn_search *search = nullptr;
    GRN_CHECK(grn_options_copy(options, &settings, error));
    const grn_status status = grn_search_new(&VTABLE, settings, &search, error);
    if (status != GRN_OK)
        grn_options_free(settings);
    *handle = search;
    return status;
}

static const grn_component POSTERIOR = {
    .kind = "search",
    .name = "posterior",
    .help = "the probability of each arc, by Gibbs sampling with learned priors on hubs and lags",
    .options = GRN_OPTIONS(&ROUNDS, &SWEEPS, &MAX_PARENTS),
    .create = create,
};

grn_family grn_posterior_searches = {&POSTERIOR, nullptr};
