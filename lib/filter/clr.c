/* CLR: a pair's weight is sqrt(a^2 + b^2), where a and b are its z-scores, or 0 if negative, among
 * the other pairs of its regulator and among those of its target. */
#include "core/memory.h"
#include "filter/filter.h"

#include <math.h>

typedef struct background {
    double count, mean, squares;
    double scale; /* 1 / the sample standard deviation, or 0 if the values do not differ */
} background;

typedef struct weighing {
    const grn_matrix *from;
    grn_matrix *to;
    background *of_regulators, *of_targets;
    grn_job job;
} weighing;

static inline void add_value(background *to, double value, bool has_mean)
{
    if (has_mean) {
        to->squares += (value - to->mean) * (value - to->mean);
    } else {
        to->count++;
        to->mean += value;
    }
}

static void end_pass(background *backgrounds, size_t count, bool has_mean)
{
    for (background *at = backgrounds; at < backgrounds + count; at++) {
        const double deviation = at->count > 1 ? sqrt(at->squares / (at->count - 1)) : 0;
        at->scale = deviation > GRN_MEASURE_NOISE ? 1 / deviation : 0;
        if (!has_mean && at->count > 0)
            at->mean /= at->count;
    }
}

/* The first pass finds the means and the second the spread. */
static grn_status describe(weighing *work, bool has_mean, grn_error **error)
{
    const grn_matrix_layout *layout = work->from->layout;
    for (size_t target = 0; target < layout->gene_count; target++) {
        const double *values = grn_matrix_column(work->from, target);
        const size_t own = layout->ranks[target];
        background of_target = work->of_targets[target];
        for (size_t rank = 0; rank < layout->regulator_count; rank++)
            if (rank != own && !isnan(values[rank])) {
                add_value(&of_target, values[rank], has_mean);
                add_value(&work->of_regulators[rank], values[rank], has_mean);
            }
        work->of_targets[target] = of_target;
        GRN_CHECK(grn_job_poll(&work->job, 0, error));
    }
    end_pass(work->of_targets, layout->gene_count, has_mean);
    end_pass(work->of_regulators, layout->regulator_count, has_mean);
    return GRN_OK;
}

/* Keeps NaN. */
static inline double positive_z(double value, const background *among)
{
    const double z = (value - among->mean) * among->scale;
    return (z + fabs(z)) / 2;
}

static grn_status weigh_column(void *context, size_t target, size_t, grn_error **)
{
    const weighing *work = context;
    const grn_matrix_layout *layout = work->from->layout;
    const double *values = grn_matrix_column(work->from, target);
    const background of_target = work->of_targets[target];
    double *weights = grn_matrix_column(work->to, target);
    for (size_t rank = 0; rank < layout->regulator_count; rank++) {
        const double a = positive_z(values[rank], &work->of_regulators[rank]);
        const double b = positive_z(values[rank], &of_target);
        weights[rank] = sqrt(a * a + b * b);
    }
    if (layout->ranks[target] != GRN_NO_RANK && !isnan(weights[layout->ranks[target]]))
        weights[layout->ranks[target]] = 0;
    return GRN_OK;
}

grn_status grn_filter_clr(const grn_matrix *matrix, const grn_options *options,
                          grn_matrix **filtered, grn_error **error)
{
    GRN_OUTPUT(filtered);
    GRN_REQUIRE(matrix != nullptr);
    const grn_matrix_layout *layout = matrix->layout;
    grn_status status = GRN_OK;
    weighing work = {.from = matrix};
    grn_job_init(&work.job, options, "weighing pairs");
    GRN_TRY(GRN_ALLOCATE(work.of_regulators, layout->regulator_count, error));
    GRN_TRY(GRN_ALLOCATE(work.of_targets, layout->gene_count, error));
    GRN_TRY(describe(&work, false, error));
    GRN_TRY(describe(&work, true, error));
    GRN_TRY(grn_matrix_reuse(matrix, &work.to, error));
    GRN_TRY(grn_parallel_for(&work.job, layout->gene_count, weigh_column, &work, error));
    /* A regulator has one background, unless only some genes are regulators. */
    if (matrix->is_symmetric && layout->regulator_count < layout->gene_count)
        status = grn_matrix_take_stronger(work.to, &work.job, error);
cleanup:
    grn_free(work.of_regulators);
    grn_free(work.of_targets);
    *filtered = grn_keep_if_ok(work.to, status);
    return status;
}
