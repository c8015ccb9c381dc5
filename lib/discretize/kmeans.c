/* Exact k-means in one dimension. The clusters are runs of the sorted values, and the best start of
 * the last run never moves left as values are added, so each further cluster costs n log n. */
#include "core/memory.h"
#include "core/order.h"
#include "discretize/rules.h"

#include <math.h>

/* Costs this close are equal, and the lower cut wins whatever the unit of measurement. */
constexpr double TIE = 1e-10;

typedef struct moments {
    double count, sum, squares;
} moments;

typedef struct clustering {
    const moments *before; /* running totals up to each distinct value */
    const double *earlier; /* the least cost of each prefix, with one cluster fewer */
    double *least;
    uint32_t *last_start; /* where the last cluster of each prefix starts */
} clustering;

/* Totals run outward from the median, so that an extreme value costs the others no precision. Also
 * drops repeats from `sorted`, and returns how many values remain. */
static size_t accumulate(double *sorted, size_t count, moments *before)
{
    const double median = sorted[count / 2], scale = fmax(-sorted[0], sorted[count - 1]);
    size_t distinct = 0, centre = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sorted[i] != sorted[distinct - 1])
            sorted[distinct++] = sorted[i];
        before[distinct].count = (double)(i + 1);
        centre = i == count / 2 ? distinct - 1 : centre;
    }
    for (size_t step = 0; step < distinct; step++) {
        const bool upward = centre + step < distinct;
        const size_t i = upward ? centre + step : distinct - 1 - step;
        const double value = sorted[i] / scale - median / scale;
        const double sum = (before[i + 1].count - before[i].count) * (upward ? value : -value);
        const moments *from = &before[upward ? i : i + 1];
        moments *to = &before[upward ? i + 1 : i];
        to->sum = from->sum + sum;
        to->squares = from->squares + sum * value;
    }
    return distinct;
}

/* The sum of squares about the mean of the distinct values from `start` up to `end`. */
static double scatter(const moments *before, size_t start, size_t end)
{
    const double sum = before[end].sum - before[start].sum;
    const double cost = before[end].squares - before[start].squares -
                        sum * sum / (before[end].count - before[start].count);
    return end - start > 1 && cost > 0 ? cost : 0;
}

/* Solves the prefixes that end at first..last, whose last clusters start at lowest..highest. The
 * recursion halves the ends, so it is at most 24 deep. */
// NOLINTNEXTLINE(misc-no-recursion)
static void solve(const clustering *state, size_t first, size_t last, size_t lowest, size_t highest)
{
    const size_t end = first + (last - first) / 2;
    size_t best = lowest;
    double least = INFINITY;
    for (size_t start = lowest; start <= grn_min(highest, end - 1); start++) {
        const double cost = state->earlier[start] + scatter(state->before, start, end);
        if (cost * (1 + TIE) < least) {
            least = cost;
            best = start;
        }
    }
    state->least[end] = least;
    state->last_start[end] = (uint32_t)best;
    if (end > first)
        solve(state, first, end - 1, lowest, best);
    if (end < last)
        solve(state, end + 1, last, best, highest);
}

grn_status grn_cut_by_kmeans(const grn_cut_request *request, double *cuts, size_t *cut_count,
                             grn_error **error)
{
    grn_status status = GRN_OK;
    const size_t wanted = request->level_count - 1, stride = request->count + 1;
    double *sorted = request->work, *costs = nullptr;
    moments *before = nullptr;
    uint32_t *starts = nullptr;
    GRN_TRY(GRN_ALLOCATE(before, stride, error));
    GRN_TRY(GRN_ALLOCATE(costs, 2 * stride, error));
    GRN_TRY(GRN_ALLOCATE(starts, grn_product(wanted, stride), error));

    grn_sort_reals(sorted, request->count);
    const size_t distinct = accumulate(sorted, request->count, before);
    for (size_t end = 1; end <= distinct; end++)
        costs[end] = scatter(before, 0, end);
    for (size_t made = 1; made <= wanted; made++) {
        const clustering state = {before, costs + (made - 1) % 2 * stride,
                                  costs + made % 2 * stride, starts + (made - 1) * stride};
        solve(&state, made == wanted ? distinct : made + 1, distinct, made, distinct - 1);
    }
    for (size_t cut = wanted, end = distinct; cut-- > 0;) {
        end = starts[cut * stride + end];
        cuts[cut] = grn_cut_between(sorted[end - 1], sorted[end]);
    }
    *cut_count = wanted;
cleanup:
    grn_free(before);
    grn_free(costs);
    grn_free(starts);
    return status;
}
