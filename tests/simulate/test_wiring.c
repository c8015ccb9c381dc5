#include "core/memory.h"
#include "simulate/simulations.h"

#include <stdio.h>

#define QUICK "model=binary series-count=1 time-points=2 "

static void test_a_random_network_has_distinct_arcs_and_hubs(void **state)
{
    enum { GENES = 2000 };
    simulated result = simulate(nullptr, QUICK "gene-count=2000");
    assert_int_equal(result.truth->arc_count, 2 * GENES);
    size_t targets[GENES] = {}, regulators[GENES] = {}, most_targets = 0, most_regulators = 0;
    for (size_t i = 0; i < result.truth->arc_count; i++) {
        const grn_arc arc = result.truth->arcs[i];
        assert_int_not_equal(arc.regulator, arc.target);
        most_targets = grn_max(most_targets, ++targets[arc.regulator]);
        most_regulators = grn_max(most_regulators, ++regulators[arc.target]);
    }
    assert_true(most_targets > 40 && most_regulators < 12);
    for (size_t gene = 0; gene < GENES; gene++)
        assert_true(targets[gene] + regulators[gene] > 0);
    free_simulated(result);
}

/* Two cliques of four, joined by one arc. */
static void test_a_module_is_a_dense_part_with_all_its_arcs(void **state)
{
    size_t cliques = 0;
    for (size_t seed = 0; seed < 40; seed++) {
        char settings[100];
        snprintf(settings, sizeof settings, QUICK "gene-count=4 seed=%zu", seed);
        simulated result =
            simulate(make_network("ABCDEFGH", "AB AC AD BC BD CD DE EF EG EH FG FH GH"), settings);
        assert_int_equal(result.data->gene_count, 4);
        assert_int_equal(result.truth->arc_count, 6);
        cliques += grn_network_find_gene(result.truth, "A") >= 0;
        free_simulated(result);
    }
    assert_in_range(cliques, 10, 30);
}

static void test_a_module_grows_on_past_a_small_component(void **state)
{
    simulated result = simulate(make_network("ABCDEF", "AB CD EF"), QUICK "gene-count=4");
    assert_int_equal(result.truth->arc_count, 2);
    free_simulated(result);
}

static void test_refusals(void **state)
{
    assert_refused(nullptr, "gene-count=4 arc-count=7", GRN_ERROR_OPTION, "at most 6");
    assert_refused(make_network("AB", "AB"), "gene-count=3", GRN_ERROR_OPTION, "has 2 genes");
    assert_refused(make_network("AB", "AB"), "arc-count=1", GRN_ERROR_OPTION, "topology");
    assert_refused(make_network("", ""), "", GRN_ERROR_DATA, "no genes");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_random_network_has_distinct_arcs_and_hubs),
        cmocka_unit_test(test_a_module_is_a_dense_part_with_all_its_arcs),
        cmocka_unit_test(test_a_module_grows_on_past_a_small_component),
        cmocka_unit_test(test_refusals),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
