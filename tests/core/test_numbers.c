#include "core/chi_square.h"
#include "core/order.h"
#include "core/random.h"
#include "support/check.h"

static void chi_square_quantiles_match_a_peer(void **state)
{
    /* Probability, degrees of freedom, and SciPy's chi2.ppf. */
    static const double CASES[][3] = {
        {0.9, 1, 2.705543454095404},
        {0.9, 2, 4.605170185988092},
        {0.9, 4, 7.779440339734858},
        {0.9, 12, 18.54934778670325},
        {0.9, 108, 127.21106177924611},
        {0.999, 1, 10.827566170662733},
        {0.999, 36, 67.98516762602424},
        {0.999, 972, 1113.9688001200154},
        {0.5, 3, 2.3659738843753377},
        {0.05, 1, 0.003932140000019522},
        {1e-06, 2, 2.0000010000006676e-06},
        {1e-12, 1, 1.5707963267948931e-24},
        {0.01, 50, 29.706682698841284},
        {0.999999, 4, 33.37684158165888},
        {0.9, 100000, 100573.55382698908},
        {0.9999, 100000, 101671.75506958258},
        {0.001, 100000, 98623.7038163696},
        {0.9, 999999, 1001811.8144088221},
        {0.999, 1000000.0, 1004375.9487461417},
        {0.9, 1000000000000.0, 1000001812388.0331},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_near(grn_chi_square_quantile(CASES[i][0], CASES[i][1]), CASES[i][2],
                    1e-11 * CASES[i][2]);
}

static void chi_square_quantiles_rise_with_the_degrees(void **state)
{
    static const double PROBABILITIES[] = {1e-12, 0.01, 0.5, 0.9, 1 - 1e-12};
    for (size_t i = 0; i < 5; i++) {
        double last = grn_chi_square_quantile(PROBABILITIES[i], 0);
        for (uint64_t degrees = 1; degrees < 100000000; degrees += 1 + degrees / 3) {
            const double quantile = grn_chi_square_quantile(PROBABILITIES[i], (double)degrees);
            assert_true(quantile > last && isfinite(quantile));
            last = quantile;
        }
    }
}

static int compare_reals(const void *a, const void *b)
{
    return GRN_COMPARE(*(const double *)a, *(const double *)b);
}

static void sorting_and_selection_match_qsort(void **state)
{
    enum { MOST = 300 };
    grn_random random = grn_random_stream(1, 0);
    for (size_t count = 1; count <= MOST; count++) {
        double expected[MOST], sorted[MOST], selected[MOST];
        const size_t distinct = count % 2 ? 1 + count % 5 : 1000;
        for (size_t i = 0; i < count; i++)
            expected[i] = sorted[i] = selected[i] = (double)grn_random_below(&random, distinct);
        qsort(expected, count, sizeof *expected, compare_reals);
        grn_sort_reals(sorted, count);
        assert_memory_equal(sorted, expected, count * sizeof *sorted);

        const size_t rank = grn_random_below(&random, count);
        assert_near(grn_select_real(selected, count, rank), expected[rank], 0);
        assert_near(grn_median(selected, count),
                    (expected[(count - 1) / 2] + expected[count / 2]) / 2, 0);
    }
}

static void normal_draws_have_the_right_moments(void **state)
{
    enum { DRAWS = 40000 };
    grn_random random = grn_random_stream(2, 0);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        const double draw = grn_random_normal(&random);
        sum += draw;
        squares += draw * draw;
    }
    assert_near(sum / DRAWS, 0, 0.02);
    assert_near(squares / DRAWS, 1, 0.03);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chi_square_quantiles_match_a_peer),
        cmocka_unit_test(chi_square_quantiles_rise_with_the_degrees),
        cmocka_unit_test(sorting_and_selection_match_qsort),
        cmocka_unit_test(normal_draws_have_the_right_moments),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
