/* Each filter against its definition, written out plainly. */
#include "support/matrices.h"
#include "support/naive_information.h"

#include "core/random.h"

#include <stdio.h>

enum { GENES = 75 };

typedef grn_status filter(const grn_matrix *, const grn_options *, grn_matrix **, grn_error **);
typedef double definition(const grn_matrix *, size_t regulator, size_t target);

/* Random values, some of them undefined. With few steps, many are equal. */
static grn_matrix *random_matrix(bool is_symmetric, double steps)
{
    static double values[GENES][GENES];
    char texts[GENES][8];
    const char *names[GENES];
    grn_random random = grn_random_stream((uint64_t)steps, is_symmetric);
    for (size_t i = 0; i < GENES; i++) {
        snprintf(texts[i], sizeof texts[i], "G%zu", i);
        names[i] = texts[i];
        for (size_t j = 0; j < GENES; j++) {
            const double draw = floor(pow(grn_random_uniform(&random), 8) * steps) / steps;
            values[i][j] = is_symmetric && j < i           ? values[j][i]
                           : grn_random_below(&random, 40) ? draw
                                                           : NAN;
        }
    }
    grn_matrix *matrix = nullptr;
    assert_ok(grn_matrix_new(values[0], GENES, GENES, 1, names, GRN_LAG_NONE, &matrix, &error));
    assert_int_equal(grn_matrix_is_symmetric(matrix), is_symmetric);
    return matrix;
}

/* Information between some regulators and all genes. */
static grn_matrix *narrow_matrix()
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(30, 1, 400, 4, 0, 1));
    grn_matrix *matrix = measure_matrix(
        dataset, nullptr, "", (const char *[]){"G1", "G2", "G4", "G5", "G9", "G17", nullptr});
    grn_dataset_free(dataset);
    return matrix;
}

/* Frees the matrix. */
static void check_filter(filter *run, const char *settings, grn_matrix *matrix,
                         definition *expected)
{
    grn_options *options = make_options(settings);
    grn_matrix *filtered = nullptr;
    assert_ok(run(matrix, options, &filtered, &error));
    size_t arc_count = 0;
    for (size_t i = 0; i < grn_matrix_gene_count(matrix); i++)
        for (size_t j = 0; j < grn_matrix_gene_count(matrix); j++) {
            const double weight = grn_matrix_value(filtered, i, j);
            const bool is_defined = !isnan(grn_matrix_value(matrix, i, j));
            assert_same_value(weight, !is_defined ? NAN : i == j ? 0 : expected(matrix, i, j));
            arc_count += weight > 0;
        }
    assert_true(arc_count > 10);
    grn_matrix_free(filtered);
    grn_matrix_free(matrix);
    grn_options_free(options);
}

static double tie(const grn_matrix *matrix, size_t third, size_t gene)
{
    return fmax(grn_matrix_value(matrix, third, gene), grn_matrix_value(matrix, gene, third));
}

static double dpi_with(const grn_matrix *matrix, size_t i, size_t j, double margin, double share)
{
    const double value = grn_matrix_value(matrix, i, j);
    for (size_t place = 0; place < grn_matrix_regulator_count(matrix); place++) {
        const size_t k = grn_matrix_regulators(matrix)[place];
        if (k != i && k != j && share * tie(matrix, k, i) > value + margin &&
            share * tie(matrix, k, j) > value + margin)
            return 0;
    }
    return value < grn_matrix_value(matrix, j, i) ? 0 : value;
}

static double strict_dpi(const grn_matrix *matrix, size_t i, size_t j)
{
    return dpi_with(matrix, i, j, 0, 1);
}

static double tolerant_dpi(const grn_matrix *matrix, size_t i, size_t j)
{
    return dpi_with(matrix, i, j, 0.125, 0.75);
}

static void dpi_drops_the_weakest_of_each_triangle(void **state)
{
    for (int is_symmetric = 0; is_symmetric < 2; is_symmetric++) {
        check_filter(grn_filter_dpi, "", random_matrix(is_symmetric, 8), strict_dpi);
        check_filter(grn_filter_dpi, "threads=2", random_matrix(is_symmetric, 1e9), strict_dpi);
        check_filter(grn_filter_dpi, "dpi-margin=0.125 dpi-tolerance=0.25",
                     random_matrix(is_symmetric, 16), tolerant_dpi);
    }
    check_filter(grn_filter_dpi, "", narrow_matrix(), strict_dpi);
}

static double z_score(const grn_matrix *matrix, double value, size_t gene, bool as_regulator)
{
    double count = 0, sum = 0, squares = 0;
    for (size_t k = 0; k < grn_matrix_gene_count(matrix); k++) {
        const double other =
            as_regulator ? grn_matrix_value(matrix, gene, k) : grn_matrix_value(matrix, k, gene);
        if (k != gene && !isnan(other))
            count++, sum += other, squares += other * other;
    }
    return fmax(0, (value - sum / count) / sqrt((squares - sum * sum / count) / (count - 1)));
}

static double clr(const grn_matrix *matrix, size_t i, size_t j)
{
    const double value = grn_matrix_value(matrix, i, j);
    return hypot(z_score(matrix, value, i, true), z_score(matrix, value, j, false));
}

static double clr_of_either_way(const grn_matrix *matrix, size_t i, size_t j)
{
    return fmax(clr(matrix, i, j), isnan(grn_matrix_value(matrix, j, i)) ? 0 : clr(matrix, j, i));
}

static void clr_combines_two_z_scores(void **state)
{
    check_filter(grn_filter_clr, "", random_matrix(true, 1e9), clr);
    check_filter(grn_filter_clr, "threads=2", random_matrix(false, 1e9), clr);
    check_filter(grn_filter_clr, "", narrow_matrix(), clr_of_either_way);
}

static void clr_gives_equal_values_no_weight(void **state)
{
    const double values[] = {1, 0.1, 0.1, 0.1, 1, 0.1, 0.1, 0.1, 1};
    grn_matrix *matrix = nullptr, *filtered = nullptr;
    assert_ok(grn_matrix_new(values, 3, 3, 1, (const char *[]){"A", "B", "C"}, 0, &matrix, &error));
    assert_ok(grn_filter_clr(matrix, nullptr, &filtered, &error));
    for (size_t i = 0; i < 9; i++)
        assert_near(grn_matrix_values(filtered)[i], 0, 0);
    grn_matrix_free(filtered);
    grn_matrix_free(matrix);
}

static double merit_when_picked(const grn_matrix *matrix, size_t regulator, size_t target,
                                size_t most)
{
    double redundancies[GENES] = {};
    bool is_picked[GENES] = {false};
    for (size_t picks = 0; picks < most; picks++) {
        double best = -1;
        size_t pick = 0;
        for (size_t k = 0; k < grn_matrix_gene_count(matrix); k++) {
            const double merit =
                grn_matrix_value(matrix, k, target) - redundancies[k] / fmax((double)picks, 1);
            if (k != target && !is_picked[k] && merit > best)
                best = merit, pick = k;
        }
        if (best < 0 || pick == regulator)
            return fmax(best, 0);
        is_picked[pick] = true;
        for (size_t k = 0; k < grn_matrix_gene_count(matrix); k++)
            redundancies[k] += fmax(grn_matrix_value(matrix, k, pick), 0);
    }
    return 0;
}

static double mrnet(const grn_matrix *matrix, size_t i, size_t j)
{
    return fmax(merit_when_picked(matrix, i, j, GENES), merit_when_picked(matrix, j, i, GENES));
}

static double short_mrnet(const grn_matrix *matrix, size_t i, size_t j)
{
    return fmax(merit_when_picked(matrix, i, j, 3), merit_when_picked(matrix, j, i, 3));
}

static void mrnet_picks_by_relevance_less_redundancy(void **state)
{
    check_filter(grn_filter_mrnet, "threads=2", random_matrix(true, 1e12), mrnet);
    check_filter(grn_filter_mrnet, "", narrow_matrix(), mrnet);
    setenv("GRN_SIMD", "scalar", 1);
    check_filter(grn_filter_mrnet, "max-picks=3", random_matrix(true, 1e12), short_mrnet);
    unsetenv("GRN_SIMD");

    grn_matrix *directed = random_matrix(false, 8), *filtered = nullptr;
    assert_fails(grn_filter_mrnet(directed, nullptr, &filtered, &error), GRN_ERROR_DATA,
                 "symmetric");
    grn_matrix_free(directed);
}

static void check_cmi(const char *estimator, const char *settings, size_t gene_count, size_t stride)
{
    grn_dataset *dataset = take_as_levels(make_regulated_dataset(gene_count, 1, 40, 2, 1, 2));
    grn_matrix *matrix = measure_matrix(dataset, estimator, "", nullptr), *filtered = nullptr;
    grn_options *options = make_options(settings);
    assert_ok(grn_filter_cmi(matrix, dataset, options, &filtered, &error));
    size_t kept = 0, dropped = 0;
    for (size_t i = 0; i < gene_count * gene_count; i++) {
        const size_t regulator = i / gene_count, target = i % gene_count;
        const double value = grn_matrix_value(matrix, regulator, target);
        const double weight = grn_matrix_value(filtered, regulator, target);
        if (regulator == target || isnan(value) || (i % stride != 0 && value < 0.25))
            continue;
        int32_t lags[GENES];
        for (size_t third = 0; third < gene_count; third++)
            lags[third] = grn_matrix_lag(matrix, third, target);
        const double least = naive_least_information(dataset, regulator, target, lags[regulator],
                                                     strstr(settings, "own") ? lags : nullptr);
        const double factor = strstr(settings, "weights") ? least : 1;
        assert_same_value(weight, least < 0.1 ? 0 : value * factor);
        kept += weight > 0;
        dropped += weight == 0 && value > 0.1;
    }
    assert_true(kept > 0 && dropped > 0);
    grn_options_free(options);
    grn_matrix_free(filtered);
    grn_matrix_free(matrix);
    grn_dataset_free(dataset);
}

static void cmi_drops_what_a_third_gene_explains(void **state)
{
    check_cmi("fixed", "threads=2", GENES, 97);
    check_cmi(nullptr, "cmi-weights=1", GENES, 97);
    check_cmi("upregulation", "", 24, 1);
    check_cmi("max-mi", "third-lag=own cmi-weights=1", 24, 1);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dpi_drops_the_weakest_of_each_triangle),
        cmocka_unit_test(clr_combines_two_z_scores),
        cmocka_unit_test(clr_gives_equal_values_no_weight),
        cmocka_unit_test(mrnet_picks_by_relevance_less_redundancy),
        cmocka_unit_test(cmi_drops_what_a_third_gene_explains),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
