#include "search/problem.h"

#include "core/memory.h"
#include "core/text.h"
#include "data/alignment.h"
#include "data/gene_list.h"
#include "data/parent.h"
#include "score/table.h"
#include "search/exact/effort.h"

const grn_option grn_max_parents_option = {
    .name = "max-parents",
    .type = GRN_OPTION_INTEGER,
    .fallback = "4",
    .maximum = GRN_MAX_PARENTS,
    .help = "most regulators of one target",
};

const grn_option grn_self_arcs_option = {
    .name = "self-arcs",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .help = "let a gene regulate itself with a delay",
};

const grn_component grn_problem_call = {
    .kind = "call",
    .name = "problem",
    .help = "what a search may choose from",
    .options = GRN_OPTIONS(&grn_min_lag_option, &grn_max_parents_option, &grn_self_arcs_option,
                           &grn_regulators_option, &grn_targets_option, &grn_required_arcs_option,
                           &grn_forbidden_arcs_option, &grn_start_network_option,
                           &grn_prior_arcs_option, &grn_prior_strength_option, &grn_arc_cost_option,
                           &grn_name_cost_option, &grn_exact_limit_option),
};

static void clear_problem(void *self)
{
    grn_problem *problem = self;
    grn_release(problem->table);
    grn_release(problem->lags);
    grn_free(problem->is_regulator);
    grn_free(problem->is_target);
    grn_free(problem->targets);
    grn_free(problem->regulator_ranks);
    grn_free(problem->candidates);
    grn_free(problem->input_priors);
    grn_free(problem->priors.arcs);
    grn_free(problem->required_arcs.arcs);
    grn_free(problem->start_arcs.arcs);
    grn_graph_clear(&problem->required);
    grn_graph_clear(&problem->start);
    grn_notes_clear(&problem->notes);
}

static grn_status choose_genes(grn_problem *problem, const grn_options *options, grn_error **error)
{
    const grn_dataset *dataset = problem->table->dataset;
    GRN_CHECK(GRN_ALLOCATE(problem->is_regulator, dataset->gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(problem->is_target, dataset->gene_count, error));
    GRN_CHECK(grn_dataset_choose_genes(dataset, options, &grn_regulators_option,
                                       problem->is_regulator, &problem->notes, error));
    GRN_CHECK(grn_dataset_choose_genes(dataset, options, &grn_targets_option, problem->is_target,
                                       &problem->notes, error));
    grn_mention constant = {};
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const bool is_used = problem->is_regulator[gene] || problem->is_target[gene];
        if (is_used && grn_gene_is_constant(dataset, gene)) {
            problem->is_regulator[gene] = problem->is_target[gene] = false;
            grn_mention_add(&constant, dataset->genes->texts[gene]);
        }
    }
    if (constant.count == 0)
        return GRN_OK;
    return grn_notes_format(&problem->notes, error, "no arcs for %zu constant gene%s: %s",
                            constant.count, grn_plural(constant.count), constant.text);
}

static grn_status list_genes(grn_problem *problem, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(problem->targets, problem->gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(problem->regulator_ranks, problem->gene_count, error));
    for (size_t gene = 0; gene < problem->gene_count; gene++) {
        if (problem->is_target[gene])
            problem->targets[problem->target_count++] = gene;
        if (problem->is_regulator[gene])
            problem->regulator_ranks[gene] = problem->regulator_count++;
    }
    size_t both = 0;
    for (size_t gene = 0; gene < problem->gene_count; gene++)
        both += problem->is_target[gene] && problem->is_regulator[gene];
    problem->is_separable = problem->min_lag > 0 || both < 2;
    return GRN_OK;
}

static grn_status list_candidates(grn_problem *problem, grn_error **error)
{
    const grn_score_table *table = problem->table;
    const size_t lag_count = problem->max_lag - problem->min_lag + 1;
    GRN_CHECK(GRN_ALLOCATE(problem->candidates,
                           lag_count * problem->regulator_count + table->input_count, error));
    GRN_CHECK(GRN_ALLOCATE(problem->input_priors, table->input_count, error));
    for (size_t lag = problem->min_lag; lag <= problem->max_lag; lag++)
        for (size_t gene = 0; gene < problem->gene_count; gene++)
            if (problem->is_regulator[gene])
                problem->candidates[problem->candidate_count++] = grn_parent_at(gene, lag);
    for (size_t i = 0; i < table->input_count; i++) {
        problem->candidates[problem->candidate_count++] = grn_parent_at(problem->gene_count + i, 0);
        problem->input_priors[i] =
            grn_score_table_units(table, grn_score_table_input_log_odds(table, i));
    }
    return GRN_OK;
}

grn_status grn_problem_new(const grn_score_table *table, const grn_options *options,
                           grn_problem **problem, grn_error **error)
{
    GRN_OUTPUT(problem);
    GRN_REQUIRE(table != nullptr);
    const size_t min_lag = grn_options_size(options, &grn_min_lag_option);
    if (min_lag > table->max_lag)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "min-lag %zu is above max-lag %zu", min_lag,
                        table->max_lag);

    grn_status status = GRN_OK;
    grn_problem *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_problem, error));
    made->table = grn_retain(table);
    made->gene_count = table->dataset->gene_count;
    made->min_lag = min_lag;
    made->max_lag = table->max_lag;
    made->max_parents = grn_options_size(options, &grn_max_parents_option);
    made->self_arcs = grn_options_flag(options, &grn_self_arcs_option);
    made->seed = grn_options_size(options, &grn_seed_option);
    grn_job_init(&made->job, options, "searching");
    GRN_TRY(choose_genes(made, options, error));
    GRN_TRY(list_genes(made, error));
    GRN_TRY(list_candidates(made, error));
    if (!(grn_scorer_flags(table->scorer) & GRN_THREAD_SAFE))
        made->job.threads = 1;
    status = grn_problem_read_knowledge(made, options, error);
cleanup:
    *problem = grn_keep_if_ok(made, status);
    return status;
}

grn_problem *grn_problem_retain(const grn_problem *problem)
{
    return grn_retain(problem);
}

void grn_problem_free(grn_problem *problem)
{
    grn_release(problem);
}

grn_status grn_problem_take_share(grn_problem *problem, size_t share, size_t share_count,
                                  grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && share < share_count);
    size_t kept = 0;
    for (size_t i = 0; i < problem->target_count; i++) {
        const size_t target = problem->targets[i];
        problem->is_target[target] = i % share_count == share;
        if (problem->is_target[target])
            problem->targets[kept++] = target;
    }
    problem->target_count = kept;
    return GRN_OK;
}

const grn_score_table *grn_problem_table(const grn_problem *problem)
{
    return problem != nullptr ? problem->table : nullptr;
}

size_t grn_problem_max_parents(const grn_problem *problem)
{
    return problem != nullptr ? problem->max_parents : 0;
}

uint64_t grn_problem_seed(const grn_problem *problem)
{
    return problem != nullptr ? problem->seed : 0;
}

size_t grn_problem_threads(const grn_problem *problem)
{
    return problem != nullptr ? problem->job.threads : 0;
}

size_t grn_problem_target_count(const grn_problem *problem)
{
    return problem != nullptr ? problem->target_count : 0;
}

const size_t *grn_problem_targets(const grn_problem *problem)
{
    return problem != nullptr ? problem->targets : nullptr;
}

size_t grn_problem_candidate_count(const grn_problem *problem)
{
    return problem != nullptr ? problem->candidate_count : 0;
}

const grn_parent *grn_problem_candidates(const grn_problem *problem)
{
    return problem != nullptr ? problem->candidates : nullptr;
}

void grn_problem_start_job(const grn_problem *problem, grn_job *job)
{
    *job = problem->job;
}

grn_status grn_problem_poll(const grn_problem *problem, double done, grn_error **error)
{
    GRN_REQUIRE(problem != nullptr);
    grn_job job;
    grn_problem_start_job(problem, &job);
    job.next_report = problem->next_report;
    GRN_CHECK(grn_job_advance(&job, done, error));
    ((grn_problem *)problem)->next_report = job.next_report;
    return GRN_OK;
}

int32_t grn_problem_is_separable(const grn_problem *problem)
{
    return problem != nullptr && problem->is_separable;
}
