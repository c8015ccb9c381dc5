/* Which series repeat one experiment. */
#include "prepare/replicates.h"

#include "core/memory.h"
#include "prepare/layout.h"

#include <math.h>

/* Two series run alike if their genes correlate this well on average. Different perturbations of
 * one system reach 0.3, but in a short course of a whole genome, where most genes are silent,
 * replicates do no better; there a weak correlation counts if it is many standard errors above 0.
 */
constexpr double ALIKE = 0.5;
constexpr double WEAKLY_ALIKE = 0.1;
constexpr double STANDARD_ERRORS = 3.5;
enum { SHORT_COURSE = 12 };
/* Among many independent series a few replicates hardly matter, and finding them is quadratic. */
enum { FEWEST_POINTS = 4, MOST_GENES = 500, MOST_GROUPS = 64 };

static double correlation(const double *a, const double *b, size_t count)
{
    double mean_a = 0, mean_b = 0, ab = 0, aa = 0, bb = 0;
    for (size_t i = 0; i < count; i++) {
        mean_a += (a[i] - a[0]) / (double)count;
        mean_b += (b[i] - b[0]) / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        const double x = a[i] - a[0] - mean_a, y = b[i] - b[0] - mean_b;
        ab += x * y;
        aa += x * x;
        bb += y * y;
    }
    return ab / (sqrt(aa) * sqrt(bb));
}

static bool run_alike(const grn_dataset *dataset, size_t a, size_t b)
{
    const size_t length = grn_series_length(dataset, a);
    if (length < FEWEST_POINTS || length != grn_series_length(dataset, b) ||
        !grn_series_is_time_course(dataset, b))
        return false;
    double genes = 0, sum = 0, squares = 0;
    for (size_t gene = 0; gene < dataset->gene_count;
         gene += 1 + dataset->gene_count / MOST_GENES) {
        const double *values = grn_gene_values(dataset, gene);
        const double found = correlation(values + dataset->series_starts[a],
                                         values + dataset->series_starts[b], length);
        if (isnan(found))
            continue;
        genes++;
        sum += found;
        squares += found * found;
    }
    return sum > ALIKE * genes || (length <= SHORT_COURSE && sum > WEAKLY_ALIKE * genes &&
                                   sum > STANDARD_ERRORS * sqrt(squares));
}

bool grn_series_has_replicate_labels(const grn_dataset *dataset, size_t series)
{
    return *grn_dataset_series_condition(dataset, series) != '\0' ||
           *grn_dataset_series_replicate(dataset, series) != '\0';
}

grn_status grn_dataset_group_replicates(const grn_dataset *dataset, size_t **leaders,
                                        grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *conditions = nullptr;
    size_t *condition_leaders = nullptr, groups[MOST_GROUPS], group_count = 0;
    GRN_TRY(GRN_ALLOCATE(*leaders, dataset->series_count, error));
    GRN_TRY(GRN_ALLOCATE(condition_leaders, dataset->series_count, error));
    GRN_TRY(grn_names_new(&conditions, error));
    for (size_t series = 0; series < dataset->series_count; series++) {
        size_t *leader = *leaders + series;
        *leader = series;
        if (!grn_series_is_time_course(dataset, series))
            continue;
        const size_t known = conditions->count;
        size_t condition = known;
        if (grn_series_has_replicate_labels(dataset, series))
            GRN_TRY(grn_names_intern(conditions, grn_dataset_series_condition(dataset, series),
                                     &condition, error));
        if (condition < known) {
            *leader = condition_leaders[condition];
            continue;
        }
        for (size_t i = 0; i < group_count && *leader == series; i++)
            if (run_alike(dataset, series, groups[i]))
                *leader = groups[i];
        condition_leaders[condition] = *leader;
        if (*leader == series && group_count < MOST_GROUPS)
            groups[group_count++] = series;
    }
cleanup:
    grn_release(conditions);
    grn_free(condition_leaders);
    return status;
}
