/* A host's matrices, and reading any matrix. */
#include "core/memory.h"
#include "info/matrix.h"

#include <math.h>

static bool values_are_symmetric(const double *values, size_t count)
{
    for (size_t high = 0; high < count; high++)
        for (size_t low = 0; low < high; low++) {
            const double one = values[high * count + low], other = values[low * count + high];
            if (isnan(one) != isnan(other) || fabs(one - other) > GRN_MEASURE_NOISE)
                return false;
        }
    return true;
}

static grn_status copy_values(grn_matrix *matrix, const double *values, int64_t regulator_stride,
                              int64_t target_stride, grn_error **error)
{
    const grn_names *genes = matrix->layout->genes;
    for (size_t target = 0; target < genes->count; target++)
        for (size_t gene = 0; gene < genes->count; gene++) {
            const double value =
                values[(int64_t)gene * regulator_stride + (int64_t)target * target_stride];
            if (isinf(value))
                return GRN_FAIL(error, GRN_ERROR_DATA, "the value from '%s' to '%s' is infinite",
                                genes->texts[gene], genes->texts[target]);
            grn_matrix_column(matrix, target)[gene] = value;
        }
    matrix->is_symmetric =
        matrix->layout->lag <= 0 && values_are_symmetric(matrix->values, genes->count);
    grn_job job;
    grn_job_init(&job, nullptr, "copying");
    return grn_matrix_mirror(matrix, &job, error);
}

grn_status grn_matrix_new(const double *values, size_t gene_count, int64_t regulator_stride,
                          int64_t target_stride, const char *const *gene_names, int32_t lag,
                          grn_matrix **matrix, grn_error **error)
{
    GRN_OUTPUT(matrix);
    GRN_REQUIRE(values != nullptr && gene_names != nullptr && gene_count > 0);
    GRN_REQUIRE(lag >= GRN_LAG_NONE && lag <= GRN_MAX_LAG);
    grn_status status = GRN_OK;
    grn_names *genes = nullptr;
    grn_matrix *made = nullptr;
    GRN_TRY(grn_names_from_genes(gene_names, gene_count, &genes, error));
    GRN_TRY(grn_matrix_create(genes, nullptr, lag, &made, error));
    status = copy_values(made, values, regulator_stride, target_stride, error);
cleanup:
    grn_release(genes);
    *matrix = grn_keep_if_ok(made, status);
    return status;
}

void grn_matrix_free(grn_matrix *matrix)
{
    grn_release(matrix);
}

size_t grn_matrix_gene_count(const grn_matrix *matrix)
{
    return matrix != nullptr ? matrix->layout->gene_count : 0;
}

const char *grn_matrix_gene_name(const grn_matrix *matrix, size_t gene)
{
    return gene < grn_matrix_gene_count(matrix) ? matrix->layout->genes->texts[gene] : nullptr;
}

const grn_notes *grn_matrix_notes(const grn_matrix *matrix)
{
    return matrix != nullptr ? &matrix->notes : nullptr;
}

int32_t grn_matrix_is_symmetric(const grn_matrix *matrix)
{
    return matrix != nullptr && matrix->is_symmetric;
}

size_t grn_matrix_regulator_count(const grn_matrix *matrix)
{
    return matrix != nullptr ? matrix->layout->regulator_count : 0;
}

const size_t *grn_matrix_regulators(const grn_matrix *matrix)
{
    return matrix != nullptr ? matrix->layout->regulators : nullptr;
}

const double *grn_matrix_values(const grn_matrix *matrix)
{
    return matrix != nullptr ? matrix->values : nullptr;
}

static bool has_pair(const grn_matrix *matrix, size_t regulator, size_t target)
{
    return grn_max(regulator, target) < grn_matrix_gene_count(matrix) &&
           matrix->layout->ranks[regulator] != GRN_NO_RANK;
}

double grn_matrix_value(const grn_matrix *matrix, size_t regulator, size_t target)
{
    return has_pair(matrix, regulator, target)
               ? grn_matrix_column(matrix, target)[matrix->layout->ranks[regulator]]
               : NAN;
}

int32_t grn_matrix_lag(const grn_matrix *matrix, size_t regulator, size_t target)
{
    return has_pair(matrix, regulator, target)
               ? grn_matrix_lag_at(matrix, target, matrix->layout->ranks[regulator])
               : GRN_LAG_NONE;
}

double grn_matrix_threshold(const grn_matrix *matrix)
{
    return matrix != nullptr ? matrix->threshold : NAN;
}

size_t grn_matrix_curve_size(const grn_matrix *matrix)
{
    return matrix != nullptr ? matrix->curve_size : 0;
}

void grn_matrix_copy_curve(const grn_matrix *matrix, double *thresholds, double *scores)
{
    for (size_t i = 0; i < grn_matrix_curve_size(matrix); i++) {
        if (thresholds != nullptr)
            thresholds[i] = matrix->curve[i].threshold;
        if (scores != nullptr)
            scores[i] = matrix->curve[i].score;
    }
}
