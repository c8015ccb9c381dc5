/* What a problem lets a set of parents be. */
#include "search/problem.h"

#include "score/table.h"

#include <math.h>

size_t grn_problem_set_room(const grn_problem *problem)
{
    return problem->max_parents + problem->table->input_count;
}

size_t grn_problem_part_size(const grn_problem *problem)
{
    return problem->is_separable ? 1 : problem->gene_count;
}

static size_t first_input(const grn_problem *problem)
{
    return problem->candidate_count - problem->table->input_count;
}

size_t grn_problem_rank(const grn_problem *problem, grn_parent candidate)
{
    const size_t source = grn_source_of(candidate);
    if (source >= problem->gene_count)
        return first_input(problem) + source - problem->gene_count;
    return (grn_lag_of(candidate) - problem->min_lag) * problem->regulator_count +
           problem->regulator_ranks[source];
}

static bool is_full(const grn_problem *problem, grn_set set)
{
    while (set.count > 0 && grn_source_of(set.parents[set.count - 1]) >= problem->gene_count)
        set.count--;
    return set.count >= problem->max_parents;
}

size_t grn_problem_first_open(const grn_problem *problem, grn_set set)
{
    return is_full(problem, set) ? first_input(problem) : 0;
}

bool grn_problem_admits(const grn_problem *problem, size_t target, grn_set set, grn_parent parent)
{
    const size_t source = grn_source_of(parent);
    if (source < problem->gene_count && is_full(problem, set))
        return false;
    for (size_t i = 0; i < set.count; i++)
        if (grn_source_of(set.parents[i]) == source &&
            (grn_lag_of(set.parents[i]) > 0) == (grn_lag_of(parent) > 0))
            return false;
    return grn_problem_prior(problem, target, parent) > -INFINITY;
}

bool grn_problem_requires(const grn_problem *problem, size_t target, grn_parent parent)
{
    size_t count = 0;
    const grn_parent *required = grn_problem_required(problem, target, &count);
    return grn_set_contains(required, count, parent);
}

double grn_problem_set_prior(const grn_problem *problem, size_t target, grn_set set)
{
    double sum = 0;
    for (size_t i = 0; i < set.count; i++)
        sum += grn_problem_prior(problem, target, set.parents[i]);
    return sum;
}

double grn_problem_best_prior(const grn_problem *problem, size_t target)
{
    (void)target;
    double best = 0;
    for (size_t i = 0; i < problem->table->input_count; i++)
        best = fmax(best, problem->input_priors[i]);
    return best;
}

const grn_parent *grn_problem_required(const grn_problem *problem, size_t target, size_t *count)
{
    (void)problem;
    (void)target;
    *count = 0;
    return NULL;
}

const grn_parent *grn_problem_start(const grn_problem *problem, size_t target, size_t *count)
{
    return grn_problem_required(problem, target, count);
}
