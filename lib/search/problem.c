#include "search/problem.h"

#include "core/memory.h"
#include "core/text.h"
#include "data/alignment.h"
#include "data/gene_list.h"
#include "data/parent.h"
#include "lag/table.h"
#include "score/table.h"

#include <math.h>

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
                           &grn_regulators_option, &grn_targets_option),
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
    grn_mention constant = {0};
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
    GRN_REQUIRE(table != NULL);
    const size_t min_lag = grn_options_size(options, &grn_min_lag_option);
    if (min_lag > table->max_lag)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "min-lag %zu is above max-lag %zu", min_lag,
                        table->max_lag);

    grn_status status = GRN_OK;
    grn_problem *made = NULL;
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
cleanup:
    *problem = grn_keep_if_ok(made, status);
    return status;
}

void grn_problem_free(grn_problem *problem)
{
    grn_release(problem);
}

grn_status grn_problem_narrow(grn_problem *problem, const grn_lag_table *lags, grn_error **error)
{
    GRN_REQUIRE(problem != NULL && lags != NULL);
    GRN_CHECK(grn_lag_table_check_genes(lags, problem->table->dataset, error));
    GRN_CHECK(grn_notes_append(&problem->notes, &lags->notes, error));
    grn_lag_table *earlier = problem->lags;
    problem->lags = grn_retain(lags);
    grn_release(earlier);
    return GRN_OK;
}

const grn_score_table *grn_problem_table(const grn_problem *problem)
{
    return problem != NULL ? problem->table : NULL;
}

size_t grn_problem_max_parents(const grn_problem *problem)
{
    return problem != NULL ? problem->max_parents : 0;
}

uint64_t grn_problem_seed(const grn_problem *problem)
{
    return problem != NULL ? problem->seed : 0;
}

size_t grn_problem_threads(const grn_problem *problem)
{
    return problem != NULL ? problem->job.threads : 0;
}

size_t grn_problem_target_count(const grn_problem *problem)
{
    return problem != NULL ? problem->target_count : 0;
}

const size_t *grn_problem_targets(const grn_problem *problem)
{
    return problem != NULL ? problem->targets : NULL;
}

size_t grn_problem_candidate_count(const grn_problem *problem)
{
    return problem != NULL ? problem->candidate_count : 0;
}

const grn_parent *grn_problem_candidates(const grn_problem *problem)
{
    return problem != NULL ? problem->candidates : NULL;
}

double grn_problem_prior(const grn_problem *problem, size_t target, grn_parent parent)
{
    if (problem == NULL || target >= problem->gene_count || !problem->is_target[target])
        return -INFINITY;
    const size_t source = grn_source_of(parent), lag = grn_lag_of(parent);
    if (source >= problem->gene_count) {
        const size_t input = source - problem->gene_count;
        return input < problem->table->input_count && lag == 0 ? problem->input_priors[input]
                                                               : -INFINITY;
    }
    const bool is_allowed =
        problem->is_regulator[source] && lag >= problem->min_lag && lag <= problem->max_lag &&
        (source != target || (problem->self_arcs && lag > 0)) &&
        (problem->lags == NULL || grn_lag_table_allows(problem->lags, target, parent));
    return is_allowed ? 0 : -INFINITY;
}

void grn_problem_add_priors(const grn_problem *problem, size_t target, double *scores)
{
    if (problem == NULL || target >= problem->gene_count || scores == NULL)
        return;
    for (size_t i = 0; !problem->is_target[target] && i < problem->candidate_count; i++)
        scores[i] = -INFINITY;

    if (problem->lags != NULL)
        grn_lag_table_forbid(problem->lags, target, problem->candidates, problem->candidate_count,
                             scores);

    /* Of the rest, only the target's own entries and the inputs can differ from 0. */
    const size_t first_input = problem->candidate_count - problem->table->input_count;
    if (problem->is_regulator[target])
        for (size_t i = problem->regulator_ranks[target]; i < first_input;
             i += problem->regulator_count)
            scores[i] += grn_problem_prior(problem, target, problem->candidates[i]);
    for (size_t i = first_input; i < problem->candidate_count; i++)
        scores[i] += problem->input_priors[i - first_input];
}

void grn_problem_start_job(const grn_problem *problem, grn_job *job)
{
    *job = problem->job;
}

grn_status grn_problem_poll(const grn_problem *problem, double done, grn_error **error)
{
    GRN_REQUIRE(problem != NULL);
    grn_job job;
    grn_problem_start_job(problem, &job);
    job.next_report = problem->next_report;
    GRN_CHECK(grn_job_advance(&job, done, error));
    ((grn_problem *)problem)->next_report = job.next_report;
    return GRN_OK;
}

int32_t grn_problem_is_separable(const grn_problem *problem)
{
    return problem != NULL && problem->is_separable;
}
