#include "support/naive_score.h"

#include "core/chi_square.h"
#include "support/check.h"

enum { MOST_PARENTS = 48 };

/* One row: the parents' levels, then the target's. */
typedef struct row {
    double levels[MOST_PARENTS + 1];
} row;

typedef struct table {
    row *rows;
    size_t row_count, parent_count;
    double r, q;
} table;

static long step_back(grn_series_kind kind, long step, long lag, long length)
{
    if (kind == GRN_SERIES_STEADY_STATES)
        return step;
    return kind == GRN_SERIES_PERIODIC ? ((step - lag) % length + length) % length : step - lag;
}

static table make_table(const grn_dataset *data, size_t window, size_t target,
                        const grn_parent *parents, size_t count)
{
    table made = {calloc(grn_dataset_sample_count(data), sizeof(row)), 0, count,
                  (double)grn_dataset_level_count(data, target), 1};
    for (size_t i = 0; i < count; i++)
        made.q *= (double)grn_dataset_level_count(data, grn_parent_source(parents[i]));
    const size_t *starts = grn_dataset_series_starts(data);
    for (size_t series = 0; series < grn_dataset_series_count(data); series++) {
        const grn_series_kind kind = grn_dataset_series_kind(data, series);
        const long length = (long)(starts[series + 1] - starts[series]);
        for (long step = 0; step < length; step++) {
            if (grn_dataset_is_clamped(data, series, target) ||
                step_back(kind, step, (long)window, length) < 0)
                continue;
            double *levels = made.rows[made.row_count++].levels;
            for (size_t i = 0; i < count; i++) {
                const long at = step_back(kind, step, (long)grn_parent_lag(parents[i]), length);
                levels[i] =
                    grn_dataset_values(data, grn_parent_source(parents[i]))[starts[series] + at];
            }
            levels[count] = grn_dataset_values(data, target)[starts[series] + step];
        }
    }
    return made;
}

/* How many of the first `end` rows agree with one row in some columns. */
static double matches(const table *of, size_t index, size_t first, size_t columns, size_t end)
{
    double count = 0;
    for (size_t other = 0; other < end; other++) {
        size_t column = first;
        while (column < first + columns &&
               of->rows[index].levels[column] == of->rows[other].levels[column])
            column++;
        count += column == first + columns;
    }
    return count;
}

static double log_likelihood(const table *of, bool with_parents)
{
    const size_t first = with_parents ? 0 : of->parent_count, given = of->parent_count - first;
    double sum = 0;
    for (size_t i = 0; i < of->row_count; i++)
        sum += log(matches(of, i, first, given + 1, of->row_count) /
                   matches(of, i, first, given, of->row_count));
    return sum;
}

/* The product of each row's predictive probability given the rows before it. */
static double log_marginal_likelihood(const table *of, double pseudocount)
{
    double sum = 0;
    for (size_t i = 0; i < of->row_count; i++)
        sum += log((matches(of, i, 0, of->parent_count + 1, i) + pseudocount) /
                   (matches(of, i, 0, of->parent_count, i) + pseudocount * of->r));
    return sum;
}

static double test_penalty(const grn_dataset *data, double alpha, double r,
                           const grn_parent *parents, size_t count, long only_lag)
{
    double penalty = 0, product = 1;
    for (size_t levels = GRN_MAX_LEVELS; levels > 0; levels--)
        for (size_t i = 0; i < count; i++)
            if (grn_dataset_level_count(data, grn_parent_source(parents[i])) == levels &&
                (only_lag < 0 || grn_parent_lag(parents[i]) == (size_t)only_lag)) {
                penalty += grn_chi_square_quantile(alpha, (r - 1) * (double)(levels - 1) * product);
                product *= (double)levels;
            }
    return penalty;
}

static double joint_score(const char *name, double parameter, const grn_dataset *levels,
                          size_t max_lag, size_t target, const grn_parent *parents, size_t count)
{
    const bool is_ccit = strcmp(name, "ccit") == 0;
    size_t window = is_ccit ? 0 : max_lag;
    for (size_t i = 0; i < count; i++)
        if (grn_parent_lag(parents[i]) > window)
            window = grn_parent_lag(parents[i]);
    const table of = make_table(levels, window, target, parents, count);

    double score = 0;
    if (strcmp(name, "bdeu") == 0) {
        score = log_marginal_likelihood(&of, parameter / (of.q * of.r));
    } else if (strcmp(name, "k2") == 0) {
        score = log_marginal_likelihood(&of, 1);
    } else if (strcmp(name, "bic") == 0) {
        score =
            log_likelihood(&of, true) - log(fmax((double)of.row_count, 1)) / 2 * of.q * (of.r - 1);
    } else {
        score = 2 * (log_likelihood(&of, true) - log_likelihood(&of, false));
        for (long lag = is_ccit ? (long)window : -1; lag >= (is_ccit ? 0 : -1); lag--)
            score -= test_penalty(levels, parameter, of.r, parents, count, lag);
    }
    free(of.rows);
    return score;
}

double naive_score(const char *name, double parameter, const grn_dataset *levels, size_t max_lag,
                   size_t target, const grn_parent *parents, size_t parent_count)
{
    assert_true(parent_count <= MOST_PARENTS);
    if (strcmp(name, "mit-split") != 0)
        return joint_score(name, parameter, levels, max_lag, target, parents, parent_count);
    grn_parent parts[2][MOST_PARENTS];
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < parent_count; i++) {
        const size_t part = grn_parent_lag(parents[i]) > 0;
        parts[part][counts[part]++] = parents[i];
    }
    return joint_score("mit", parameter, levels, max_lag, target, parts[0], counts[0]) +
           joint_score("mit", parameter, levels, max_lag, target, parts[1], counts[1]);
}
