#include "simulate/promoter.h"
#include "simulate/simulations.h"

#define NOISELESS "intrinsic-noise=0 array-noise=0 "

static void test_promoter_rate_matches_the_formula(void **state)
{
    grn_binding_site sites[] = {{0, true, 0.5, 2}, {1, false, 0.25, 1}, {2, true, 1, 1}};
    grn_promoter promoter = {sites, {{2, true, 0.8}, {1, false, -0.6}}, 2, 0.4};
    const double proteins[] = {1, 0.5, 1};
    /* The sites give v = 4, 2 and 1. The four patterns have rates 0.4, 1, 0 and 0.6. */
    for (int is_complex = 0; is_complex <= 1; is_complex++) {
        promoter.modules[0].is_complex = is_complex;
        const double on = is_complex ? 4.0 / (1 + 4 + 8) : 4.0 / (5 * 3);
        assert_near(grn_promoter_rate(&promoter, proteins, 0),
                    ((1 - on) * (0.4 + 0) + on * (1 + 0.6)) / 2, 1e-15);
        assert_near(grn_promoter_rate(&promoter, proteins, 0.5),
                    ((1 - on) * (0.9 + 0.5) + on * (1 + 1)) / 2, 1e-15);
    }
}

static void test_every_arc_pushes_the_way_of_its_sign(void **state)
{
    enum { MOST = 12 };
    for (uint64_t seed = 0; seed < 300; seed++) {
        grn_random random = grn_random_stream(seed, 0);
        const size_t count = 1 + seed % MOST;
        grn_arc arcs[MOST];
        grn_binding_site sites[MOST];
        double proteins[MOST];
        for (size_t i = 0; i < count; i++) {
            arcs[i] = (grn_arc){.regulator = i, .sign = grn_random_below(&random, 2) ? 1 : -1};
            proteins[i] = grn_random_uniform(&random);
        }
        const grn_promoter promoter = grn_promoter_draw(arcs, count, sites, &random);
        for (size_t i = 0; i < count; i++) {
            const double before = grn_promoter_rate(&promoter, proteins, 0);
            proteins[i] += 0.5;
            const double change = (grn_promoter_rate(&promoter, proteins, 0) - before);
            assert_true(change * arcs[i].sign > (count == 1 ? 0 : -1e-15));
        }
    }
}

static void test_a_perturbation_acts_only_in_its_window(void **state)
{
    simulated result = simulate(make_network("AB", "AB"),
                                NOISELESS "perturbed-share=1 series-count=1 sampling-interval=10 "
                                          "perturb-from=50 perturb-until=100");
    const double *root = grn_dataset_values(result.data, 0);
    assert_near(grn_dataset_time_step(result.data), 10, 0);
    for (size_t i = 1; i <= 20; i++)
        assert_int_equal((root[i] > root[i - 1]) - (root[i] < root[i - 1]),
                         (i > 10) - (i > 5 && i <= 10));
    /* Afterwards the gap to the wild type shrinks by a constant share, at a half-life of 5 to 50.
     */
    const double survives = (root[0] - root[11]) / (root[0] - root[10]);
    assert_near((root[0] - root[13]) / (root[0] - root[12]), survives, 1e-3);
    assert_true(survives > pow(0.5, 10.0 / 5) && survives < pow(0.5, 10.0 / 50));
    free_simulated(result);
}

/* Each noise alone, on a gene that rests at 1. At rest, the variance of the SDE is noise^2. */
static void test_noises_have_their_stated_sizes(void **state)
{
#define RESTING "gene-count=2 arc-count=0 perturbed-share=0 time-points=400 "
    const char *settings[] = {RESTING "array-noise=0", RESTING "intrinsic-noise=0",
                              RESTING NOISELESS "added-noise=0.01"};
    const double deviations[] = {0.05, sqrt(0.001 + 0.689 / 101), 0.1};
    for (size_t i = 0; i < 3; i++) {
        simulated result = simulate(nullptr, settings[i]);
        double mean = 0, square = 0;
        for (size_t at = 0; at < 8000; at++) {
            mean += result.data->values[at] / 8000;
            square += pow(result.data->values[at], 2) / 8000;
        }
        assert_near(sqrt(square - mean * mean) / mean / deviations[i], 1, 0.04);
        free_simulated(result);
    }
}

static void test_knockouts_move_only_what_lies_downstream(void **state)
{
    grn_options *options = simulation_options(with_signs(make_network("ABC", "AB AC"), "+-"),
                                              NOISELESS "series-count=1");
    grn_dataset *data = nullptr, *knockouts = nullptr;
    assert_ok(grn_simulate(options, &data, nullptr, &knockouts, &error));
    for (size_t gene = 0; gene < 3; gene++) {
        const double wild_type = grn_dataset_values(data, gene)[0];
        const double *without = grn_dataset_values(knockouts, gene);
        assert_near(without[gene], 0, 0);
        for (size_t leaf = 1; leaf < 3; leaf++)
            assert_near(without[leaf], leaf == gene ? 0 : wild_type, 1e-5);
        assert_true(gene == 2 ? without[0] > wild_type + 0.1 : without[0] < wild_type - 0.1);
    }
    grn_dataset_free(data);
    grn_dataset_free(knockouts);
    grn_options_free(options);
}

static void test_only_the_seed_changes_the_result(void **state)
{
    assert_true(same_values(simulate(nullptr, "gene-count=30"),
                            simulate(nullptr, "gene-count=30 threads=3")));
    assert_true(same_values(simulate(make_network("ABC", "AB CB"), ""),
                            simulate(make_network("CBA", "CB AB CB"), "")));
    assert_false(same_values(simulate(nullptr, ""), simulate(nullptr, "seed=2")));
}

static void test_refusals(void **state)
{
    assert_refused(nullptr, "perturb-from=1000", GRN_ERROR_OPTION, "before the last sample");
    assert_refused(nullptr, "flip-chance=0.2", GRN_ERROR_OPTION, "only to the binary model");
    assert_refused(nullptr, "sampling-interval=1000000 time-points=2000", GRN_ERROR_LIMIT, "limit");
    assert_refused(nullptr, "series-count=100000 time-points=100000", GRN_ERROR_LIMIT, "limit");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_promoter_rate_matches_the_formula),
        cmocka_unit_test(test_every_arc_pushes_the_way_of_its_sign),
        cmocka_unit_test(test_a_perturbation_acts_only_in_its_window),
        cmocka_unit_test(test_noises_have_their_stated_sizes),
        cmocka_unit_test(test_knockouts_move_only_what_lies_downstream),
        cmocka_unit_test(test_only_the_seed_changes_the_result),
        cmocka_unit_test(test_refusals),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
