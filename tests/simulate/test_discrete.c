#include "simulate/simulations.h"

enum { LENGTH = 20000 };
#define LONG_SERIES "series-count=1 time-points=20000 "

static size_t level(simulated result, char gene, size_t time)
{
    return (size_t)grn_dataset_values(result.data, gene - 'A')[time];
}

static void test_binary_genes_follow_their_rules_at_their_lags(void **state)
{
    simulated result = simulate(with_signs(make_network("ABCDE", "EA0 EB2 AD1 CD3"), "+-00"),
                                "model=binary " LONG_SERIES);
    double root_on = 0, copies = 0, opposes = 0, exclusive = 0;
    for (size_t t = 3; t < LENGTH; t++) {
        root_on += level(result, 'E', t) == 1;
        copies += level(result, 'A', t) == level(result, 'E', t);
        opposes += level(result, 'B', t) != level(result, 'E', t - 2);
        exclusive +=
            level(result, 'D', t) == (level(result, 'A', t - 1) ^ level(result, 'C', t - 3));
    }
    assert_near(root_on / LENGTH, 0.5, 0.015);
    assert_near(copies / LENGTH, 0.9, 0.01);
    assert_near(opposes / LENGTH, 0.9, 0.01);
    assert_near(exclusive / LENGTH, 0.9, 0.01);
    free_simulated(result);
}

/* Without noise, the data must obey the lags and signs that the truth reports. */
static void test_the_truth_explains_noiseless_data(void **state)
{
    simulated result = simulate(nullptr, "model=binary flip-chance=0 gene-count=80 arc-count=79 "
                                         "series-count=1 unconnected=3");
    assert_int_equal(result.data->gene_count, 83);
    unsigned lags_seen = 0;
    for (size_t i = 0; i < result.truth->arc_count; i++) {
        const grn_arc arc = result.truth->arcs[i];
        lags_seen |= 1U << arc.lag;
        for (size_t t = arc.lag; t < 21; t++)
            assert_int_equal(grn_dataset_values(result.data, arc.target)[t] ==
                                 grn_dataset_values(result.data, arc.regulator)[t - arc.lag],
                             arc.sign > 0);
    }
    assert_int_equal(lags_seen, 15);
    free_simulated(result);
}

static void test_a_large_sample_size_gives_the_rotated_basis(void **state)
{
    simulated result = simulate(make_network("AB", "AB2"), "model=dirichlet ess=1e6 " LONG_SERIES);
    double counts[3][3] = {{0}}, totals[3] = {};
    for (size_t t = 2; t < LENGTH; t++) {
        counts[level(result, 'A', t - 2)][level(result, 'B', t)]++;
        totals[level(result, 'A', t - 2)]++;
    }
    for (size_t row = 0; row < 3; row++)
        for (size_t rank = 0; rank < 3; rank++)
            assert_near(counts[row][(row + rank) % 3] / totals[row], 6.0 / 11 / (rank + 1), 0.03);
    free_simulated(result);
}

/* Level 0 of a two-level root has the chance Beta(2s/3, s/3), of variance (2/9) / (s + 1). */
static void test_rows_vary_as_a_dirichlet_does(void **state)
{
    simulated result = simulate(nullptr, "model=dirichlet levels=2 ess=1.5 gene-count=2000 "
                                         "arc-count=0 series-count=1 time-points=100");
    double mean = 0, square = 0;
    for (size_t gene = 0; gene < 2000; gene++) {
        double zeros = 0;
        for (size_t t = 0; t < 100; t++)
            zeros += grn_dataset_values(result.data, gene)[t] == 0;
        mean += zeros / 100 / 2000;
        square += zeros * (zeros - 1) / (100 * 99) / 2000;
    }
    assert_near(mean, 2.0 / 3, 0.02);
    assert_near(square - mean * mean, 2.0 / 9 / 2.5, 0.008);
    free_simulated(result);
}

static void test_no_cycle_is_instantaneous(void **state)
{
    free_simulated(simulate(nullptr, "model=binary gene-count=30 arc-count=400 max-lag=0"));
    simulated result = simulate(make_network("ABC", "AB0 BC0 CA1 AA"), "model=binary max-lag=1");
    assert_int_equal(result.truth->arcs[0].lag, 1);
    free_simulated(result);
    result = simulate(make_network("ABC", "AB BC0 CA0"), "model=binary max-lag=1");
    assert_int_equal(result.truth->arcs[0].lag, 1);
    free_simulated(result);
    assert_refused(make_network("AB", "AB0 BA0"), "model=binary", GRN_ERROR_DATA, "closes a cycle");
    assert_refused(make_network("AB", "AB BA"), "model=binary max-lag=0", GRN_ERROR_DATA, "cycle");
    assert_refused(nullptr, "model=binary min-lag=4", GRN_ERROR_OPTION, "above max-lag");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_binary_genes_follow_their_rules_at_their_lags),
        cmocka_unit_test(test_the_truth_explains_noiseless_data),
        cmocka_unit_test(test_a_large_sample_size_gives_the_rotated_basis),
        cmocka_unit_test(test_rows_vary_as_a_dirichlet_does),
        cmocka_unit_test(test_no_cycle_is_instantaneous),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
