#include "support/searching.h"

#include "core/random.h"
#include "data/parent.h"
#include "network/network.h"

const char *const SEARCHES[] = {"hill-climb", "evolve", "tabu", "anneal", "exact"};

constexpr double MOST_PER_PARENT = 2;
constexpr double MOST_JOINTLY = 3;

static double hashed(uint64_t seed, uint64_t key)
{
    grn_random random = grn_random_stream(seed, key);
    return grn_random_uniform(&random);
}

static uint64_t key_of(size_t target, const grn_parent *parents, size_t count)
{
    uint64_t key = target;
    for (size_t i = 0; i < count; i++)
        key = grn_mix(key + 1) + parents[i];
    return key;
}

static double size_cost(const landscape *land, size_t count)
{
    return land->cost * (double)(count * count);
}

double landscape_score(const landscape *land, size_t target, const grn_parent *parents,
                       size_t count)
{
    const uint64_t key = key_of(target, parents, count);
    if (land->has_holes && count > 0 && hashed(land->seed + 1, key) < 0.2)
        return -INFINITY;
    double score = MOST_JOINTLY * hashed(land->seed, key) - size_cost(land, count);
    for (size_t i = 0; i < count; i++)
        score += MOST_PER_PARENT * hashed(land->seed + 2, key_of(target, parents + i, 1));
    return land->grain > 0 ? land->grain * floor(score / land->grain) : score;
}

static grn_status score_set(void *model, void *scratch, size_t target, const grn_parent *parents,
                            size_t count, double *score, grn_error **error)
{
    landscape *land = model;
    land->calls++;
    *score = landscape_score(land, target, parents, count);
    return GRN_OK;
}

static grn_status score_batch(void *model, void *scratch, size_t target, int32_t variant,
                              const grn_parent *base, size_t base_count,
                              const grn_parent *candidates, size_t count, double *scores,
                              double *tolerance, grn_error **error)
{
    const landscape *land = model;
    *tolerance = land->tolerance;
    for (size_t i = 0; i < count; i++) {
        grn_parent set[MOST_PARENTS + 1];
        const size_t size = grn_set_with(base, base_count, candidates[i], set);
        scores[i] = *tolerance * round(landscape_score(land, target, set, size) / *tolerance);
        if (candidates[i] == grn_parent_at(target, 0))
            scores[i] = 1e9;
    }
    return GRN_OK;
}

static grn_status bound_supersets(void *model, void *scratch, size_t target,
                                  const grn_parent *parents, size_t count, size_t further,
                                  double *bound, grn_error **error)
{
    *bound = -INFINITY;
    for (size_t size = count + further; size <= MOST_PARENTS; size++)
        *bound =
            fmax(*bound, MOST_JOINTLY + MOST_PER_PARENT * (double)size - size_cost(model, size));
    return GRN_OK;
}

static size_t count_inputs(void *model)
{
    return ((const landscape *)model)->input_count;
}

static double input_odds(void *model, size_t input)
{
    return input == 0 ? 0.25 : -0.5;
}

grn_scorer *make_landscape_scorer(landscape *land)
{
    const grn_scorer_vtable vtable = {
        .struct_size = sizeof vtable,
        .flags = GRN_THREAD_SAFE,
        .score = score_set,
        .score_additions = land->tolerance > 0 ? score_batch : nullptr,
        .bound = land->has_bound ? bound_supersets : nullptr,
        .input_count = land->input_count > 0 ? count_inputs : nullptr,
        .input_log_odds = land->input_count > 0 ? input_odds : nullptr,
    };
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_new(&vtable, land, &scorer, &error));
    return scorer;
}

grn_problem *make_landscape_problem(landscape *land, size_t gene_count, const grn_options *options)
{
    grn_dataset *dataset = make_regulated_dataset(gene_count, 1, 40, 3, 1, 1);
    grn_scorer *scorer = make_landscape_scorer(land);
    grn_score_table *table = nullptr;
    grn_problem *problem = nullptr;
    assert_ok(grn_score_table_new(scorer, dataset, options, &table, &error));
    assert_ok(grn_problem_new(table, options, &problem, &error));
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_dataset_free(dataset);
    return problem;
}

grn_network *solve(const char *name, const grn_problem *problem, const grn_options *options)
{
    grn_search *search = nullptr;
    grn_network *network = nullptr;
    assert_ok(grn_search_builtin(name, options, &search, &error));
    assert_ok(grn_search_run(search, problem, &network, &error));
    grn_search_free(search);
    return network;
}

solution solution_of(const grn_network *network)
{
    solution graph = {.gene_count = grn_network_gene_count(network)};
    for (const grn_arc *arc = network->arcs; arc < network->arcs + network->arc_count; arc++)
        toggle_parent(&graph, arc->target, grn_parent_at(arc->regulator, arc->lag));
    return graph;
}

bool has_parent(const solution *graph, size_t target, grn_parent parent)
{
    return grn_set_contains(graph->parents[target], graph->counts[target], parent);
}

void toggle_parent(solution *graph, size_t target, grn_parent parent)
{
    grn_parent *set = graph->parents[target];
    size_t *count = &graph->counts[target];
    *count = has_parent(graph, target, parent) ? grn_set_without(set, *count, parent, set)
                                               : grn_set_with(set, *count, parent, set);
}

bool set_is_legal(const grn_problem *problem, const solution *graph, size_t target)
{
    const grn_parent *set = graph->parents[target];
    size_t genes = 0, required_count = 0;
    for (size_t i = 0; i < graph->counts[target]; i++) {
        genes += grn_source_of(set[i]) < graph->gene_count;
        if (grn_problem_prior(problem, target, set[i]) == -INFINITY ||
            (i > 0 && grn_source_of(set[i - 1]) == grn_source_of(set[i]) &&
             grn_lag_of(set[i - 1]) > 0))
            return false;
    }
    const grn_parent *required = grn_problem_required(problem, target, &required_count);
    for (size_t i = 0; i < required_count; i++)
        if (!has_parent(graph, target, required[i]))
            return false;
    return genes <= grn_problem_max_parents(problem);
}

bool is_acyclic(const solution *graph)
{
    uint64_t placed = 0, before = 0;
    do {
        before = placed;
        for (size_t gene = 0; gene < graph->gene_count; gene++) {
            uint64_t needs = 0;
            for (size_t i = 0; i < graph->counts[gene]; i++)
                if (grn_lag_of(graph->parents[gene][i]) == 0)
                    needs |= 1ULL << grn_source_of(graph->parents[gene][i]);
            needs &= (1ULL << graph->gene_count) - 1;
            placed |= (uint64_t)((needs & ~placed) == 0) << gene;
        }
    } while (placed != before);
    return placed == (1ULL << graph->gene_count) - 1;
}

void assert_legal(const grn_problem *problem, const solution *graph)
{
    assert_true(is_acyclic(graph));
    for (size_t gene = 0; gene < graph->gene_count; gene++)
        assert_true(set_is_legal(problem, graph, gene));
}

double target_value(const landscape *land, const grn_problem *problem, const solution *graph,
                    size_t target)
{
    double priors = 0;
    for (size_t i = 0; i < graph->counts[target]; i++)
        priors += grn_problem_prior(problem, target, graph->parents[target][i]);
    return landscape_score(land, target, graph->parents[target], graph->counts[target]) + priors;
}

double total_value(const landscape *land, const grn_problem *problem, const solution *graph)
{
    double total = 0;
    for (size_t i = 0; i < grn_problem_target_count(problem); i++)
        total += target_value(land, problem, graph, grn_problem_targets(problem)[i]);
    return total;
}
