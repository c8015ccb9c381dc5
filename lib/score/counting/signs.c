#include "score/counting/formula.h"

/* How much of a parent's effect must point one way for it to count as monotone. */
constexpr double MONOTONE_SHARE = 0.75;

typedef struct trend {
    double rise, fall;
} trend;

/* Steps the last parent up through its levels within each setting of the others. A step counts by
 * the variance of the target that it explains, so steps between few samples count little. */
static trend measure_trend(grn_tally *tally, size_t target, size_t window,
                           const grn_parent *parents, size_t parent_count)
{
    grn_tally_split(tally, target, window, parents, parent_count, false);
    const grn_cells *cells = &tally->cells;
    trend found = {0, 0};
    double last_mean = 0, last_size = 0;
    for (size_t group = 0, cell = 0, row = 0; group < cells->group_count; group++) {
        size_t total = 0;
        for (; cell < cells->group_ends[group]; cell++)
            total += (size_t)cells->cell_sizes[cell] * cells->cell_levels[cell];
        const double size = cells->group_sizes[group], mean = (double)total / size;
        if (group > 0 &&
            grn_tally_shares_context(tally, target, parents, parent_count, group, row)) {
            const double step = mean - last_mean;
            const double explained = step * step * size * last_size / (size + last_size);
            found.rise += step > 0 ? explained : 0;
            found.fall += step > 0 ? 0 : explained;
        }
        last_mean = mean;
        last_size = size;
        row += cells->group_sizes[group];
    }
    return found;
}

void grn_tally_signs(grn_tally *tally, size_t target, size_t window, const grn_parent *parents,
                     size_t parent_count, grn_parent *spare, int32_t *signs)
{
    for (size_t i = 0; i < parent_count; i++) {
        spare[grn_set_without(parents, parent_count, parents[i], spare)] = parents[i];
        trend found = measure_trend(tally, target, window, spare, parent_count);
        /* With few samples the other parents may leave nothing to compare. */
        if (found.rise + found.fall == 0)
            found = measure_trend(tally, target, window, &parents[i], 1);
        const double needed = MONOTONE_SHARE * (found.rise + found.fall);
        signs[i] = (found.rise > needed) - (found.fall > needed);
    }
}
