#include "search/local/trails.h"

#include "core/memory.h"

/* A target early in the order misses additions past this many; the climb that follows finds them.
 */
enum { BREADTH = 24 };

constexpr uint32_t DEAD_END = UINT32_MAX;

grn_status grn_trails_init(grn_trails *trails, const grn_mover *mover, grn_error **error)
{
    *trails = (grn_trails){.mover = mover};
    return GRN_ALLOCATE(trails->roots, mover->problem->gene_count, error);
}

void grn_trails_clear(grn_trails *trails)
{
    grn_free(trails->menu.moves);
    grn_free(trails->roots);
    grn_free(trails->stops);
    grn_free(trails->steps);
    grn_free(trails->parents);
}

grn_set grn_trails_set(const grn_trails *trails, uint32_t stop)
{
    return (grn_set){trails->parents + trails->stops[stop].first_parent,
                     trails->stops[stop].parent_count};
}

/* A step that needs no gene is always taken, so none after it is kept. */
static grn_status add_steps(grn_trails *trails, grn_trail_stop *stop, grn_error **error)
{
    const grn_menu *menu = &trails->menu;
    GRN_CHECK(
        GRN_RESERVE(trails->steps, trails->step_capacity, trails->step_count + menu->count, error));
    stop->first_step = trails->step_count;
    for (bool is_open = true; is_open && stop->step_count < menu->count;) {
        const grn_move *move = &menu->moves[stop->step_count++];
        is_open = grn_problem_is_coupled(trails->mover->problem, move->added);
        trails->steps[trails->step_count++] = (grn_trail_step){
            move->removed, move->added,
            .needs = is_open ? (uint32_t)grn_source_of(move->added) : GRN_NO_PARENT};
    }
    return GRN_OK;
}

/* Makes a stop of the set that lies just past the stored parents. */
static grn_status add_stop(grn_trails *trails, size_t target, size_t count, double value,
                           uint32_t *number, grn_error **error)
{
    grn_trail_stop stop = {value, trails->parent_count, .parent_count = (uint32_t)count};
    const grn_menu_request request = {
        target, {trails->parents + trails->parent_count, count}, value, BREADTH, false};
    GRN_CHECK(grn_menu_fill(&trails->menu, trails->mover, &request, error));
    GRN_CHECK(add_steps(trails, &stop, error));
    GRN_CHECK(GRN_RESERVE(trails->stops, trails->stop_capacity, trails->stop_count + 2, error));
    trails->parent_count += count;
    *number = (uint32_t)++trails->stop_count;
    trails->stops[*number] = stop;
    return GRN_OK;
}

/* From a stop, or from the required parents if `from` is 0. */
static grn_status blaze(grn_trails *trails, size_t target, uint32_t from, grn_trail_step step,
                        uint32_t *to, grn_error **error)
{
    const grn_problem *problem = trails->mover->problem;
    GRN_CHECK(GRN_RESERVE(trails->parents, trails->parent_capacity,
                          trails->parent_count + grn_problem_set_room(problem) + 1, error));
    const grn_move move = {.removed = step.removed, .added = step.added};
    const grn_set set = grn_move_result(
        &move, from != 0 ? grn_trails_set(trails, from) : grn_problem_required_set(problem, target),
        trails->parents + trails->parent_count);
    double value = 0;
    GRN_CHECK(grn_mover_value(trails->mover, target, set, &value, error));
    *to = DEAD_END;
    if (from != 0 && !grn_is_better(value, trails->stops[from].value))
        return GRN_OK;
    return add_stop(trails, target, set.count, value, to, error);
}

grn_status grn_trails_follow(grn_trails *trails, size_t target, const size_t *places,
                             grn_trail_end *end, grn_error **error)
{
    if (trails->roots[target] == 0)
        GRN_CHECK(blaze(trails, target, 0, (grn_trail_step){GRN_NO_PARENT, GRN_NO_PARENT, 0, 0},
                        &trails->roots[target], error));
    uint32_t at = trails->roots[target];
    *end = (grn_trail_end){};
    for (size_t tried = 0; tried < trails->stops[at].step_count;) {
        const size_t index = trails->stops[at].first_step + tried++;
        grn_trail_step step = trails->steps[index];
        if (step.needs != GRN_NO_PARENT) {
            end->watched[step.needs / 64 % GRN_WATCH_WORDS] |= UINT64_C(1) << step.needs % 64;
            if (places[step.needs] > places[target])
                continue;
        }
        if (step.leads_to == 0) {
            GRN_CHECK(blaze(trails, target, at, step, &step.leads_to, error));
            trails->steps[index] = step;
        }
        if (step.leads_to != DEAD_END) {
            at = step.leads_to;
            tried = 0;
        }
    }
    end->value = trails->stops[at].value;
    end->stop = at;
    return GRN_OK;
}
