/* Making matrices. Their public calls are in matrix_access.c. */
#include "info/matrix.h"

#include "core/memory.h"
#include "core/platform.h"

#include <math.h>

/* So many columns can be read across at once without leaving the cache. */
enum { STRIP = 32 };
enum { AHEAD = 8 /* columns */, LINE = 8 /* values in a cache line */ };

const grn_option grn_max_matrix_size_option = {
    .name = "max-matrix-size",
    .type = GRN_OPTION_REAL,
    .fallback = "4096",
    .maximum = 1e7,
    .help = "most memory for one matrix of regulators by genes, in MiB",
};

grn_status grn_matrix_check_size(size_t gene_count, size_t regulator_count,
                                 const grn_options *options, grn_error **error)
{
    const double size = (double)(gene_count * regulator_count * sizeof(double)) * 0x1p-20;
    const double limit = grn_options_real(options, &grn_max_matrix_size_option);
    if (size <= limit)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_LIMIT,
                    "a matrix of %zu regulators by %zu genes takes %.0f MiB, past the "
                    "max-matrix-size of %g; list fewer regulators, or raise it",
                    regulator_count, gene_count, ceil(size), limit);
}

static void clear_layout(void *self)
{
    grn_matrix_layout *layout = self;
    grn_release(layout->genes);
    grn_free(layout->regulators);
    grn_free(layout->ranks);
    grn_free(layout->lags);
}

static void clear_matrix(void *self)
{
    grn_matrix *matrix = self;
    grn_release(matrix->layout);
    grn_free(matrix->values);
    grn_free(matrix->curve);
    grn_notes_clear(&matrix->notes);
}

static grn_status allocate_values(grn_matrix *matrix, grn_error **error)
{
    const size_t size = matrix->layout->gene_count * matrix->layout->regulator_count;
    GRN_CHECK(GRN_ALLOCATE(matrix->values, size, error));
    grn_platform_expect_dense(matrix->values, size * sizeof *matrix->values);
    return GRN_OK;
}

grn_status grn_matrix_layout_new(const grn_names *genes, const bool *is_regulator, int32_t lag,
                                 grn_matrix_layout **layout, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_matrix_layout *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_layout, error));
    made->genes = grn_retain(genes);
    made->gene_count = genes->count;
    made->lag = lag;
    GRN_TRY(GRN_ALLOCATE(made->regulators, genes->count, error));
    GRN_TRY(GRN_ALLOCATE(made->ranks, genes->count, error));
    for (size_t gene = 0; gene < genes->count; gene++) {
        const bool regulates = is_regulator == nullptr || is_regulator[gene];
        made->ranks[gene] = regulates ? made->regulator_count : GRN_NO_RANK;
        if (regulates)
            made->regulators[made->regulator_count++] = gene;
    }
cleanup:
    *layout = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_matrix_create(const grn_names *genes, const bool *is_regulator, int32_t lag,
                             grn_matrix **matrix, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_matrix *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_matrix, error));
    made->threshold = NAN;
    GRN_TRY(grn_matrix_layout_new(genes, is_regulator, lag, &made->layout, error));
    status = allocate_values(made, error);
cleanup:
    *matrix = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_matrix_add_lags(grn_matrix *matrix, int32_t longest, grn_error **error)
{
    grn_matrix_layout *layout = matrix->layout;
    layout->lag = longest;
    return GRN_ALLOCATE(layout->lags, layout->gene_count * layout->regulator_count, error);
}

grn_status grn_matrix_check_lags(const grn_matrix *matrix, grn_error **error)
{
    if (matrix->layout->lag != GRN_LAG_NONE)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "this filter needs a matrix whose lag is known");
}

grn_status grn_matrix_derive(const grn_matrix *source, grn_matrix **matrix, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_matrix *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_matrix, error));
    made->layout = grn_retain(source->layout);
    made->is_symmetric = source->is_symmetric;
    made->threshold = source->threshold;
    GRN_TRY(allocate_values(made, error));
    GRN_TRY(grn_notes_append(&made->notes, &source->notes, error));
    made->curve_size = source->curve_size;
    made->curve = grn_duplicate(source->curve, source->curve_size, sizeof *source->curve);
    if (made->curve == nullptr)
        status = GRN_NO_MEMORY(error);
cleanup:
    *matrix = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_matrix_reuse(const grn_matrix *source, grn_matrix **matrix, grn_error **error)
{
    if (!source->is_spent)
        return grn_matrix_derive(source, matrix, error);
    *matrix = grn_retain(source);
    (*matrix)->is_spent = false;
    return GRN_OK;
}

static bool is_mirrored(const grn_matrix *matrix)
{
    return matrix->is_symmetric && matrix->layout->regulator_count == matrix->layout->gene_count;
}

size_t grn_matrix_ranks_to_fill(const grn_matrix *matrix, size_t target)
{
    return is_mirrored(matrix) ? target + 1 : matrix->layout->regulator_count;
}

/* The hardware does not foresee writes that lie a column apart. */
static void prefetch(const double *column, size_t first, size_t end)
{
    for (size_t rank = first; rank < end + LINE - 1; rank += LINE)
        __builtin_prefetch(column + grn_min(rank, end - 1), 1);
}

static grn_status mirror_strip(void *context, size_t strip, size_t, grn_error **)
{
    const grn_matrix *matrix = context;
    const size_t count = matrix->layout->gene_count;
    const size_t first = strip * STRIP, end = grn_min(first + STRIP, count);
    double *values = matrix->values;
    for (size_t low = 0; low < end; low++) {
        if (low + AHEAD < end)
            prefetch(values + (low + AHEAD) * count, first, end);
        for (size_t high = grn_max(first, low + 1); high < end; high++)
            values[low * count + high] = values[high * count + low];
    }
    return GRN_OK;
}

static grn_status strengthen_strip(void *context, size_t strip, size_t, grn_error **)
{
    const grn_matrix *matrix = context;
    const size_t *genes = matrix->layout->regulators;
    const size_t first = strip * STRIP,
                 end = grn_min(first + STRIP, matrix->layout->regulator_count);
    for (size_t low = 0; low < end; low++) {
        if (low + AHEAD < end)
            prefetch(grn_matrix_column(matrix, genes[low + AHEAD]), first, end);
        for (size_t high = grn_max(first, low + 1); high < end; high++) {
            double *one = grn_matrix_column(matrix, genes[low]) + high;
            double *other = grn_matrix_column(matrix, genes[high]) + low;
            const double greater = *one > *other ? *one : *other;
            *one = *other = isnan(greater) ? *one : greater;
        }
    }
    return GRN_OK;
}

static grn_status visit_strips(grn_matrix *matrix, grn_task task, grn_job *job, grn_error **error)
{
    const char *stage = job->stage;
    job->stage = "matching directions";
    const size_t strip_count = (matrix->layout->regulator_count + STRIP - 1) / STRIP;
    GRN_CHECK(grn_parallel_for(job, strip_count, task, matrix, error));
    job->stage = stage;
    return GRN_OK;
}

grn_status grn_matrix_mirror(grn_matrix *matrix, grn_job *job, grn_error **error)
{
    return is_mirrored(matrix) ? visit_strips(matrix, mirror_strip, job, error) : GRN_OK;
}

grn_status grn_matrix_take_stronger(grn_matrix *matrix, grn_job *job, grn_error **error)
{
    return visit_strips(matrix, strengthen_strip, job, error);
}
