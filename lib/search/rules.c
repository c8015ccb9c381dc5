/* What a problem lets a set of parents be, and what it adds to their score. */
#include "search/problem.h"

#include "lag/table.h"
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

bool grn_problem_is_candidate(const grn_problem *problem, grn_parent parent)
{
    const size_t source = grn_source_of(parent), lag = grn_lag_of(parent);
    if (source >= problem->gene_count)
        return source - problem->gene_count < problem->table->input_count && lag == 0;
    return problem->is_regulator[source] && lag >= problem->min_lag && lag <= problem->max_lag;
}

bool grn_problem_is_coupled(const grn_problem *problem, grn_parent parent)
{
    const size_t source = grn_source_of(parent);
    return !problem->is_separable && grn_lag_of(parent) == 0 && source < problem->gene_count &&
           problem->is_regulator[source] && problem->is_target[source];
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
    const grn_set required = grn_problem_required_set(problem, target);
    return grn_set_contains(required.parents, required.count, parent);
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
    const grn_arc_list *priors = &problem->priors;
    double best = 0;
    for (size_t i = grn_arc_list_seek(priors, target, 0);
         i < priors->count && priors->arcs[i].target == target; i++)
        best = fmax(best, priors->arcs[i].weight);
    best -= problem->arc_cost;
    for (size_t i = 0; i < problem->table->input_count; i++)
        best = fmax(best, problem->input_priors[i]);
    return best;
}

static double listed_prior(const grn_arc_list *priors, size_t target, size_t source, size_t lag)
{
    for (size_t i = grn_arc_list_seek(priors, target, source); i < priors->count; i++) {
        const grn_arc *arc = &priors->arcs[i];
        if (arc->target != target || arc->regulator != source)
            break;
        if ((size_t)arc->lag == lag)
            return arc->weight;
    }
    return 0;
}

static bool is_barred_self_arc(const grn_problem *problem, size_t target, grn_parent parent)
{
    return grn_source_of(parent) == target && (!problem->self_arcs || grn_lag_of(parent) == 0);
}

double grn_problem_prior(const grn_problem *problem, size_t target, grn_parent parent)
{
    if (problem == nullptr || target >= problem->gene_count || !problem->is_target[target] ||
        !grn_problem_is_candidate(problem, parent))
        return -INFINITY;
    const size_t source = grn_source_of(parent);
    if (source >= problem->gene_count)
        return problem->input_priors[source - problem->gene_count];
    if (is_barred_self_arc(problem, target, parent) ||
        (problem->lags != nullptr && !grn_lag_table_allows(problem->lags, target, parent)))
        return -INFINITY;
    if (problem->priors.count == 0)
        return 0 - problem->arc_cost;
    return listed_prior(&problem->priors, target, source, grn_lag_of(parent)) - problem->arc_cost;
}

void grn_problem_add_priors(const grn_problem *problem, size_t target, double *scores)
{
    if (problem == nullptr || target >= problem->gene_count || scores == nullptr)
        return;
    const size_t count = problem->candidate_count, inputs = first_input(problem);
    const double cost = problem->is_target[target] ? problem->arc_cost : INFINITY;
    for (size_t i = 0; cost != 0 && i < inputs; i++)
        scores[i] -= cost;
    for (size_t i = inputs; i < count; i++)
        scores[i] += grn_problem_prior(problem, target, problem->candidates[i]);
    if (problem->lags != nullptr)
        grn_lag_table_forbid(problem->lags, target, problem->candidates, count, scores);

    if (problem->is_regulator[target])
        for (size_t i = problem->regulator_ranks[target]; i < inputs; i += problem->regulator_count)
            if (is_barred_self_arc(problem, target, problem->candidates[i]))
                scores[i] = -INFINITY;
    const grn_arc_list *priors = &problem->priors;
    for (size_t i = grn_arc_list_seek(priors, target, 0);
         i < priors->count && priors->arcs[i].target == target; i++) {
        const grn_arc *arc = &priors->arcs[i];
        scores[grn_problem_rank(problem, grn_parent_at(arc->regulator, (size_t)arc->lag))] +=
            arc->weight;
    }
}

static grn_set set_of(const grn_problem *problem, const grn_graph *graph, size_t target)
{
    static const grn_parent NO_PARENTS[1];
    return target < graph->end && problem->is_target[target] ? grn_graph_set(graph, target)
                                                             : (grn_set){NO_PARENTS, 0};
}

grn_set grn_problem_required_set(const grn_problem *problem, size_t target)
{
    return set_of(problem, &problem->required, target);
}

grn_set grn_problem_start_set(const grn_problem *problem, size_t target)
{
    return set_of(problem, &problem->start, target);
}

static const grn_parent *unpack(grn_set set, size_t *count)
{
    if (count != nullptr)
        *count = set.count;
    return set.parents;
}

const grn_parent *grn_problem_required(const grn_problem *problem, size_t target, size_t *count)
{
    return unpack(problem != nullptr ? grn_problem_required_set(problem, target) : (grn_set){},
                  count);
}

const grn_parent *grn_problem_start(const grn_problem *problem, size_t target, size_t *count)
{
    return unpack(problem != nullptr ? grn_problem_start_set(problem, target) : (grn_set){}, count);
}
