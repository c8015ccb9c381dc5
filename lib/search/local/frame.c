#include "search/local/frame.h"

#include "core/memory.h"
#include "score/table.h"
#include "search/local/ordering.h"
#include "search/local/sidestep.h"
#include "search/searches.h"

/* Solves parts: the whole on all threads, or one target after another on one thread. */
typedef struct solver {
    const grn_strategy *strategy;
    const grn_mover *movers;
    bool is_whole;
    uint64_t seed; /* of the part in hand */
    grn_graph best;
    grn_climber climber;

    /* Only if there are trials. */
    grn_ordering ordering;
    grn_explorer *explorers;
    size_t explorer_count;
    grn_graph *graphs;  /* for the trials of two rounds */
    size_t first_trial; /* of the round in hand */
} solver;

typedef struct local_run {
    const grn_problem *problem;
    solver *solvers;
    grn_graph solution;
} local_run;

static grn_status init_trials(solver *part, grn_error **error)
{
    const grn_problem *problem = part->movers->problem;
    const size_t round_size = part->strategy->round_size;
    if (part->is_whole)
        GRN_CHECK(grn_ordering_init(&part->ordering, part->movers, error));
    part->explorer_count = part->is_whole ? grn_min(problem->job.threads, round_size) : 1;
    GRN_CHECK(GRN_ALLOCATE(part->explorers, part->explorer_count, error));
    for (size_t i = 0; i < part->explorer_count; i++)
        GRN_CHECK(grn_explorer_init(&part->explorers[i], &part->movers[i], error));
    GRN_CHECK(GRN_ALLOCATE(part->graphs, 2 * round_size, error));
    for (size_t i = 0; i < 2 * round_size; i++)
        GRN_CHECK(grn_graph_init(&part->graphs[i], problem, grn_graph_size(&part->best), error));
    return GRN_OK;
}

static grn_status init_solver(solver *part, const grn_strategy *strategy, const grn_mover *movers,
                              grn_error **error)
{
    const grn_problem *problem = movers->problem;
    *part = (solver){strategy, movers, .is_whole = !problem->is_separable, .seed = problem->seed};
    GRN_CHECK(grn_graph_init(&part->best, problem, grn_problem_part_size(problem), error));
    GRN_CHECK(grn_climber_init(&part->climber, movers, part->is_whole, false, error));
    return strategy->trial_count > 0 ? init_trials(part, error) : GRN_OK;
}

static void clear_solver(solver *part)
{
    grn_graph_clear(&part->best);
    grn_climber_clear(&part->climber);
    grn_ordering_clear(&part->ordering);
    for (size_t i = 0; part->explorers != nullptr && i < part->explorer_count; i++)
        grn_explorer_clear(&part->explorers[i]);
    grn_free(part->explorers);
    for (size_t i = 0; part->graphs != nullptr && i < 2 * part->strategy->round_size; i++)
        grn_graph_clear(&part->graphs[i]);
    grn_free(part->graphs);
}

static grn_graph *graph_of_trial(const solver *part, size_t trial)
{
    return &part->graphs[trial % (2 * part->strategy->round_size)];
}

static grn_status run_trial(void *context, size_t item, size_t worker, grn_error **error)
{
    const solver *part = context;
    const size_t first = part->first_trial, round_size = part->strategy->round_size;
    const grn_round round = {part->strategy, &part->best,
                             first > 0 ? graph_of_trial(part, first - round_size) : nullptr};
    grn_explorer *explorer = &part->explorers[worker];
    grn_graph *graph = graph_of_trial(part, first + item);
    explorer->random = grn_random_stream(part->seed, first + item);
    grn_graph_copy(graph, &part->best);
    grn_explorer_enter(explorer, graph);
    GRN_CHECK(part->strategy->explore(explorer, &round, graph, error));
    return grn_climb(&explorer->climber, graph, error);
}

static grn_status run_rounds(solver *part, grn_error **error)
{
    const size_t total = part->strategy->trial_count, round_size = part->strategy->round_size;
    for (part->first_trial = 0; part->first_trial < total; part->first_trial += round_size) {
        const size_t count = grn_min(round_size, total - part->first_trial);
        if (part->is_whole) {
            grn_job *job = part->movers->job;
            job->stage = "trying for better";
            job->span_start = (double)part->first_trial / (double)total;
            job->span = (double)count / (double)total;
            GRN_CHECK(grn_parallel_for(job, count, run_trial, part, error));
        }
        for (size_t i = 0; !part->is_whole && i < count; i++)
            GRN_CHECK(run_trial(part, i, 0, error));
        for (size_t i = 0; i < count; i++)
            grn_splice(&part->explorers->splicer, &part->best,
                       graph_of_trial(part, part->first_trial + i));
    }
    return GRN_OK;
}

static grn_status try_other_orders(solver *part, grn_error **error)
{
    if (!part->is_whole)
        return GRN_OK;
    grn_graph_copy(part->graphs, &part->best);
    GRN_CHECK(grn_reorder(&part->ordering, part->graphs, error));
    GRN_CHECK(grn_climb(&part->climber, part->graphs, error));
    grn_splice(&part->explorers->splicer, &part->best, part->graphs);
    return grn_climb(&part->climber, &part->best, error);
}

static grn_status load_start(solver *part, grn_error **error)
{
    const grn_problem *problem = part->movers->problem;
    for (size_t gene = part->best.first; gene < part->best.end; gene++) {
        const grn_set set = grn_problem_start_set(problem, gene);
        double value = 0;
        if (problem->is_target[gene])
            GRN_CHECK(grn_mover_value(part->movers, gene, set, &value, error));
        grn_graph_assign(&part->best, gene, set, value);
    }
    return GRN_OK;
}

static grn_status solve(solver *part, grn_graph *solution, grn_error **error)
{
    grn_graph *best = &part->best;
    GRN_CHECK(load_start(part, error));
    GRN_CHECK(grn_climb(&part->climber, best, error));
    if (!part->strategy->stops_at_ties)
        GRN_CHECK(grn_climb_sideways(&part->climber, error));
    if (part->strategy->trial_count > 0) {
        GRN_CHECK(try_other_orders(part, error));
        GRN_CHECK(run_rounds(part, error));
        GRN_CHECK(try_other_orders(part, error));
    }
    for (size_t gene = best->first; gene < best->end; gene++)
        grn_graph_assign(solution, gene, grn_graph_set(best, gene), grn_graph_value(best, gene));
    return GRN_OK;
}

static grn_status solve_target(void *context, size_t item, size_t worker, grn_error **error)
{
    local_run *run = context;
    solver *part = &run->solvers[worker];
    part->best.first = run->problem->targets[item];
    part->best.end = part->best.first + 1;
    /* By name, so that no other gene's presence changes this one's result. */
    part->seed = run->problem->seed;
    for (const char *at = run->problem->table->dataset->genes->texts[part->best.first]; *at != '\0';
         at++)
        part->seed = grn_mix(part->seed) + (unsigned char)*at;
    return solve(part, &run->solution, error);
}

static grn_status run_local_search(void *strategy, const grn_problem *problem,
                                   grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    local_run run = {.problem = problem};
    grn_mover *movers = nullptr;
    grn_job job;
    grn_problem_start_job(problem, &job);
    const size_t solver_count = problem->is_separable ? job.threads : 1;
    GRN_TRY(grn_movers_new(problem, &job, &movers, error));
    GRN_TRY(grn_graph_init(&run.solution, problem, problem->gene_count, error));
    GRN_TRY(GRN_ALLOCATE(run.solvers, solver_count, error));
    for (size_t i = 0; i < solver_count; i++)
        GRN_TRY(init_solver(&run.solvers[i], strategy, &movers[i], error));
    GRN_TRY(problem->is_separable
                ? grn_parallel_for(&job, problem->target_count, solve_target, &run, error)
                : solve(run.solvers, &run.solution, error));
    status = grn_graph_make_network(&run.solution, problem, network, error);
cleanup:
    for (size_t i = 0; run.solvers != nullptr && i < solver_count; i++)
        clear_solver(&run.solvers[i]);
    grn_free(run.solvers);
    grn_graph_clear(&run.solution);
    grn_movers_free(movers);
    return status;
}

grn_status grn_local_search_new(const grn_strategy *strategy, void **search, grn_error **error)
{
    return grn_search_create(run_local_search, strategy, sizeof *strategy, search, error);
}
