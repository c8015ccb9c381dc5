/* The search that proves its network the best. Each target first takes its own best parents; only
 * if those close a cycle are the targets solved together. */
#include "search/exact/choices.h"
#include "search/exact/effort.h"
#include "search/searches.h"

/* Seconds worth spending on a search that will probably end in a refusal. */
constexpr double QUICK = 1;

/* Solving targets together prunes less, and takes about this many times as long as apart. */
constexpr double COUPLED_PASSES = 6;

typedef struct exact_run {
    const grn_problem *problem;
    grn_job job;
    grn_mover *movers;
    grn_enumerator *enumerators;
    grn_graph graph;
    size_t coupled_count;
    grn_coupled_genes coupled; /* if they are few enough */
    grn_choices choices[GRN_MOST_COUPLED];
} exact_run;

static void find_coupled(exact_run *run)
{
    const grn_problem *problem = run->problem;
    for (size_t i = 0; i < problem->target_count; i++)
        if (grn_problem_is_coupled(problem, grn_parent_at(problem->targets[i], 0)) &&
            ++run->coupled_count <= GRN_MOST_COUPLED)
            run->coupled.genes[run->coupled.count++] = problem->targets[i];
}

static void keep_best(exact_run *run, const grn_enumerator *enumerator)
{
    grn_graph_assign(&run->graph, enumerator->target, grn_enumerator_best(enumerator),
                     enumerator->best_value);
}

static grn_status guess_target(void *context, size_t item, size_t worker, grn_error **error)
{
    exact_run *run = context;
    GRN_CHECK(grn_enumerator_guess(&run->enumerators[worker], run->problem->targets[item], error));
    keep_best(run, &run->enumerators[worker]);
    return GRN_OK;
}

static grn_status solve_target(void *context, size_t item, size_t worker, grn_error **error)
{
    exact_run *run = context;
    grn_enumerator *enumerator = &run->enumerators[worker];
    GRN_CHECK(grn_enumerator_start(enumerator, run->problem->targets[item], true, error));
    GRN_CHECK(grn_enumerator_try_supersets(enumerator, error));
    keep_best(run, enumerator);
    return GRN_OK;
}

static grn_status list_choices(void *context, size_t item, size_t worker, grn_error **error)
{
    exact_run *run = context;
    return grn_choices_list(&run->choices[item], &run->enumerators[worker],
                            run->coupled.genes[item], &run->coupled, error);
}

/* Runs a task for each target, and fails if the parents that they take cannot be untangled. */
static grn_status choose_apart(exact_run *run, grn_task task, bool *has_cycle, grn_error **error)
{
    GRN_CHECK(grn_parallel_for(&run->job, run->problem->target_count, task, run, error));
    *has_cycle = false;
    if (run->coupled_count > 0)
        GRN_CHECK(grn_graph_has_cycle(&run->graph, run->problem, has_cycle, error));
    if (!*has_cycle || run->coupled_count <= GRN_MOST_COUPLED)
        return GRN_OK;
    return GRN_FAIL(
        error, GRN_ERROR_LIMIT,
        "with lag-0 arcs an exact search takes up to %d genes, but these %zu would need "
        "2^%zu subsets; set min-lag to 1, list fewer regulators, or use the search "
        "evolve",
        GRN_MOST_COUPLED, run->coupled_count, run->coupled_count);
}

static grn_status solve(exact_run *run, double limit, grn_error **error)
{
    double seconds = 0;
    const bool may_couple = run->coupled_count > 0 && run->coupled_count <= GRN_MOST_COUPLED;
    GRN_CHECK(grn_effort_check(run->enumerators, may_couple ? COUPLED_PASSES : 1, limit, &seconds,
                               error));
    bool has_cycle = false;
    if (run->coupled_count > GRN_MOST_COUPLED && seconds > QUICK)
        GRN_CHECK(choose_apart(run, guess_target, &has_cycle, error));
    GRN_CHECK(choose_apart(run, solve_target, &has_cycle, error));
    if (!has_cycle)
        return GRN_OK;
    run->job.stage = "avoiding cycles";
    GRN_CHECK(grn_parallel_for(&run->job, run->coupled.count, list_choices, run, error));
    run->job.stage = "ordering genes";
    return grn_choices_combine(run->choices, &run->coupled, &run->job, &run->graph, error);
}

static grn_status run_exact(void *limit, const grn_problem *problem, grn_network **network,
                            grn_error **error)
{
    grn_status status = GRN_OK;
    exact_run run = {.problem = problem};
    grn_problem_start_job(problem, &run.job);
    find_coupled(&run);
    GRN_TRY(grn_movers_new(problem, &run.job, &run.movers, error));
    GRN_TRY(grn_graph_init(&run.graph, problem, problem->gene_count, error));
    GRN_TRY(grn_enumerators_new(run.movers, &run.enumerators, error));
    GRN_TRY(solve(&run, *(const double *)limit, error));
    status = grn_graph_make_network(&run.graph, problem, network, error);
cleanup:
    for (size_t i = 0; i < GRN_MOST_COUPLED; i++)
        grn_choices_clear(&run.choices[i]);
    grn_enumerators_free(run.enumerators);
    grn_graph_clear(&run.graph);
    grn_movers_free(run.movers);
    return status;
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    const double limit = grn_options_real(options, &grn_exact_limit_option);
    return grn_search_create(run_exact, &limit, sizeof limit, handle, error);
}

const grn_component grn_exact_search = {
    .kind = "search",
    .name = "exact",
    .help = "the provably best network; with lag-0 arcs, for up to 25 genes",
    .options = GRN_OPTIONS(&grn_exact_limit_option),
    .create = create,
};
