#include "search/local.h"

#include "core/memory.h"
#include "search/searches.h"

typedef struct local_run {
    const grn_strategy *strategy;
    const grn_problem *problem;
    grn_part *parts; /* one for each thread that solves parts */
    grn_graph solution;
} local_run;

static grn_status load_start(grn_part *part, grn_error **error)
{
    const grn_problem *problem = part->mover->problem;
    for (size_t gene = part->graph.first; gene < part->graph.end; gene++) {
        const grn_set set = grn_problem_start_set(problem, gene);
        double value = 0;
        if (problem->is_target[gene])
            GRN_CHECK(grn_mover_value(part->mover, gene, set, &value, error));
        grn_graph_assign(&part->graph, gene, set, value);
    }
    return GRN_OK;
}

static grn_status solve(local_run *run, grn_part *part, grn_error **error)
{
    const grn_graph *graph = &part->graph;
    GRN_CHECK(load_start(part, error));
    GRN_CHECK(grn_climb(&part->climber, &part->graph, error));
    if (run->strategy->improve != NULL)
        GRN_CHECK(run->strategy->improve(run->strategy, part, error));
    for (size_t gene = graph->first; gene < graph->end; gene++)
        grn_graph_assign(&run->solution, gene, grn_graph_set(graph, gene),
                         grn_graph_value(graph, gene));
    return GRN_OK;
}

static grn_status solve_target(void *context, size_t item, size_t worker, grn_error **error)
{
    local_run *run = context;
    grn_part *part = &run->parts[worker];
    part->graph.first = run->problem->targets[item];
    part->graph.end = part->graph.first + 1;
    return solve(run, part, error);
}

static grn_status init_part(grn_part *part, const grn_mover *mover, grn_error **error)
{
    const grn_problem *problem = mover->problem;
    part->mover = mover;
    part->is_parallel = !grn_problem_is_separable(problem);
    GRN_CHECK(grn_graph_init(&part->graph, problem, grn_problem_part_size(problem), error));
    return grn_climber_init(&part->climber, mover, part->is_parallel, false, error);
}

static grn_status run_local_search(void *user_data, const grn_problem *problem,
                                   grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    local_run run = {.strategy = user_data, .problem = problem};
    grn_mover *movers = NULL;
    grn_job job;
    grn_problem_start_job(problem, &job);
    const bool is_separable = grn_problem_is_separable(problem);
    const size_t part_count = is_separable ? job.threads : 1;
    GRN_TRY(grn_movers_new(problem, &job, &movers, error));
    GRN_TRY(grn_graph_init(&run.solution, problem, problem->gene_count, error));
    GRN_TRY(GRN_ALLOCATE(run.parts, part_count, error));
    for (size_t i = 0; i < part_count; i++)
        GRN_TRY(init_part(&run.parts[i], &movers[i], error));
    GRN_TRY(is_separable ? grn_parallel_for(&job, problem->target_count, solve_target, &run, error)
                         : solve(&run, run.parts, error));
    status = grn_graph_make_network(&run.solution, problem, network, error);
cleanup:
    for (size_t i = 0; run.parts != NULL && i < part_count; i++) {
        grn_graph_clear(&run.parts[i].graph);
        grn_climber_clear(&run.parts[i].climber);
    }
    grn_free(run.parts);
    grn_graph_clear(&run.solution);
    grn_movers_free(movers);
    return status;
}

grn_status grn_local_search_new(const grn_strategy *strategy, void **search, grn_error **error)
{
    return grn_search_create(run_local_search, strategy, sizeof *strategy, search, error);
}
