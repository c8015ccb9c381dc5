#include "search/local/menus.h"

#include "core/memory.h"
#include "core/platform.h"

#include <math.h>

/* Additions to list at first, where cycles or a tabu may rule out the best. */
enum { SPARE_BREADTH = 6, WIDENING = 4 };

/* Seconds of work that repay starting threads. */
constexpr double WORTH_THREADS = 2e-3;

static void forget(grn_shelf *shelf, size_t gene)
{
    shelf->sets.values[gene - shelf->sets.first] = NAN;
}

static grn_status init_shelf(grn_shelf *shelf, const grn_problem *problem, grn_error **error)
{
    const size_t size = grn_problem_part_size(problem);
    GRN_CHECK(grn_graph_init(&shelf->sets, problem, size, error));
    for (size_t gene = 0; gene < size; gene++)
        forget(shelf, gene);
    return GRN_ALLOCATE(shelf->menus, size, error);
}

static void clear_shelf(grn_shelf *shelf)
{
    for (size_t row = 0; shelf->menus != nullptr && row < grn_graph_size(&shelf->sets); row++)
        grn_free(shelf->menus[row].moves);
    grn_free(shelf->menus);
    grn_graph_clear(&shelf->sets);
}

grn_status grn_menus_init(grn_menus *menus, const grn_mover *movers, bool is_parallel,
                          bool downhill, grn_error **error)
{
    const grn_problem *problem = movers->problem;
    const bool is_separable = grn_problem_is_separable(problem);
    *menus = (grn_menus){
        .movers = movers,
        .is_parallel = is_parallel && movers->job->threads > 1,
        .downhill = downhill,
        .breadth = is_separable && !downhill ? 1 : SPARE_BREADTH,
    };
    GRN_CHECK(init_shelf(&menus->current, problem, error));
    if (!menus->is_parallel)
        return GRN_OK;
    for (size_t ahead = 0; ahead < GRN_MOVES_AHEAD; ahead++)
        GRN_CHECK(init_shelf(&menus->expected[ahead], problem, error));
    GRN_CHECK(GRN_ALLOCATE(menus->wanted, problem->gene_count, error));
    return GRN_ALLOCATE(menus->is_wanted, problem->gene_count, error);
}

void grn_menus_clear(grn_menus *menus)
{
    clear_shelf(&menus->current);
    grn_archive_clear(&menus->archive);
    for (size_t ahead = 0; ahead < GRN_MOVES_AHEAD; ahead++)
        clear_shelf(&menus->expected[ahead]);
    grn_free(menus->wanted);
    grn_free(menus->is_wanted);
}

static grn_status fill(const grn_menus *menus, const grn_shelf *shelf, const grn_mover *mover,
                       size_t target, size_t breadth, grn_error **error)
{
    const grn_menu_request request = {target, grn_graph_set(&shelf->sets, target),
                                      grn_graph_value(&shelf->sets, target), breadth,
                                      menus->downhill};
    return grn_menu_fill(&shelf->menus[target - shelf->sets.first], mover, &request, error);
}

static bool is_for(const grn_shelf *shelf, size_t target, grn_set set)
{
    return !isnan(grn_graph_value(&shelf->sets, target)) &&
           grn_sets_are_equal(grn_graph_set(&shelf->sets, target), set);
}

/* The shelf that has the menu of this set, or NULL. */
static grn_shelf *find_expected(grn_menus *menus, size_t target, grn_set set)
{
    for (size_t ahead = 0; !menus->is_wanted[target] && ahead < GRN_MOVES_AHEAD; ahead++)
        if (is_for(&menus->expected[ahead], target, set))
            return &menus->expected[ahead];
    return nullptr;
}

static void want(grn_menus *menus, size_t target, grn_set set, double value)
{
    if (find_expected(menus, target, set) != nullptr)
        return;
    grn_graph_assign(&menus->expected[0].sets, target, set, value);
    if (!menus->is_wanted[target])
        menus->wanted[menus->wanted_count++] = target;
    menus->is_wanted[target] = true;
}

void grn_menus_expect(grn_menus *menus, const grn_move *move)
{
    if (menus->is_parallel && !move->is_estimate)
        want(menus, move->target,
             grn_move_result(move, grn_graph_set(&menus->current.sets, move->target),
                             menus->movers->trial),
             move->value);
}

/* Climbs on alone, since most targets will take their best moves, and threads are slow to start. */
static grn_status fill_expected(void *context, size_t item, size_t worker, grn_error **error)
{
    grn_menus *menus = context;
    const grn_mover *mover = &menus->movers[worker];
    const size_t target = menus->wanted[item];
    grn_shelf *shelf = menus->expected;
    while (!isnan(grn_graph_value(&shelf->sets, target))) {
        GRN_CHECK(fill(menus, shelf, mover, target, menus->breadth, error));
        const grn_menu *menu = &shelf->menus[target];
        const grn_set set = grn_graph_set(&shelf->sets, target);
        if (++shelf == menus->expected + GRN_MOVES_AHEAD || menu->count == 0 ||
            menu->moves->is_estimate)
            break;
        grn_graph_assign(&shelf->sets, target, grn_move_result(menu->moves, set, mover->trial),
                         menu->moves->value);
    }
    return GRN_OK;
}

static grn_status fill_wanted(grn_menus *menus, grn_error **error)
{
    grn_job *job = menus->movers->job;
    job->span_start = job->done;
    job->span = 0;
    const double start = grn_platform_seconds();
    GRN_CHECK(grn_parallel_for(job, menus->wanted_count, fill_expected, menus, error));
    if (menus->seconds_per_target == 0 && menus->wanted_count > 0)
        menus->seconds_per_target = (grn_platform_seconds() - start) *
                                    (double)grn_min(job->threads, menus->wanted_count) /
                                    (double)menus->wanted_count;
    while (menus->wanted_count > 0)
        menus->is_wanted[menus->wanted[--menus->wanted_count]] = false;
    return GRN_OK;
}

grn_status grn_menus_update(grn_menus *menus, const grn_graph *graph, size_t target,
                            grn_error **error)
{
    grn_graph *sets = &menus->current.sets;
    if (sets->first != graph->first) {
        sets->first = graph->first;
        sets->end = graph->end;
        forget(&menus->current, target);
    }
    if (is_for(&menus->current, target, grn_graph_set(graph, target)))
        return GRN_OK;
    const grn_set set = grn_graph_set(graph, target);
    grn_menu *menu = &menus->current.menus[target - sets->first];
    if (!isnan(grn_graph_value(sets, target)) && menu->breadth == menus->breadth)
        grn_archive_put(&menus->archive, target, grn_graph_set(sets, target), menu);
    grn_graph_assign(sets, target, set, grn_graph_value(graph, target));
    if (grn_archive_take(&menus->archive, target, set, menu))
        return GRN_OK;
    if (!menus->is_parallel)
        return fill(menus, &menus->current, menus->movers, target, menus->breadth, error);

    if (find_expected(menus, target, set) == nullptr &&
        (double)menus->wanted_count * menus->seconds_per_target > WORTH_THREADS) {
        want(menus, target, set, grn_graph_value(graph, target));
        GRN_CHECK(fill_wanted(menus, error));
    }
    grn_shelf *ready = find_expected(menus, target, set);
    forget(ready != nullptr ? ready : menus->expected, target);
    if (ready == nullptr)
        return fill(menus, &menus->current, menus->movers, target, menus->breadth, error);
    grn_menu_swap(menu, &ready->menus[target]);
    return GRN_OK;
}

grn_status grn_menus_update_all(grn_menus *menus, const grn_graph *graph, grn_error **error)
{
    const bool *is_target = menus->movers->problem->is_target;
    /* What a thread did before must not show, even in how much work the next climb takes. */
    for (size_t row = 0; row < grn_graph_size(graph); row++)
        if (menus->current.menus[row].breadth != menus->breadth)
            forget(&menus->current, menus->current.sets.first + row);
    if (menus->is_parallel) {
        for (size_t gene = graph->first; gene < graph->end; gene++)
            if (is_target[gene] && !is_for(&menus->current, gene, grn_graph_set(graph, gene)))
                want(menus, gene, grn_graph_set(graph, gene), grn_graph_value(graph, gene));
        GRN_CHECK(fill_wanted(menus, error));
    }
    for (size_t gene = graph->first; gene < graph->end; gene++)
        if (is_target[gene])
            GRN_CHECK(grn_menus_update(menus, graph, gene, error));
    return GRN_OK;
}

grn_status grn_menus_widen(grn_menus *menus, size_t target, grn_error **error)
{
    return fill(menus, &menus->current, menus->movers, target,
                WIDENING * grn_menus_of(menus, target)->count, error);
}
