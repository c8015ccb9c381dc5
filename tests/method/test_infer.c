/* What every method in the catalog owes its callers. */
#include "core/random.h"
#include "support/methods.h"

enum { GENES = 9, SERIES = 3, LENGTH = 16 };

static grn_dataset *shuffled(const grn_dataset *data)
{
    size_t genes[GENES], series[SERIES] = {2, 0, 1};
    for (size_t gene = 0; gene < GENES; gene++)
        genes[gene] = gene;
    grn_random random = grn_random_stream(4, 0);
    grn_random_shuffle(&random, genes, GENES);
    grn_dataset *copy = nullptr;
    assert_ok(grn_dataset_select(data, genes, GENES, series, SERIES, &copy, &error));
    return copy;
}

static void assert_infers(const grn_dataset *data, const char *method, const char *settings,
                          const grn_network *expected)
{
    grn_network *network = infer_with(data, method, settings);
    assert_same_network(network, expected);
    for (size_t gene = 0; gene < GENES; gene++)
        assert_string_equal(grn_network_gene_name(network, gene),
                            grn_dataset_gene_name(data, gene));
    grn_network_free(network);
}

static void the_network_depends_on_the_data_and_seed_alone(void **state)
{
    static const char *const PATHS[] = {"scalar", "avx2", "avx512", "neon"};
    grn_dataset *data = make_noisy_dataset(GENES, SERIES, LENGTH, 1), *reordered = shuffled(data);
    const char *method = nullptr;
    for (size_t index = 0; (method = next_method(&index)) != nullptr;) {
        grn_network *expected = infer_with(data, method, "");
        assert_infers(reordered, method, "threads=3 cache-size=0", expected);
        for (size_t path = 0; path < 4; path++) {
            setenv("GRN_SIMD", PATHS[path], 1);
            if (grn_simd_name() != nullptr)
                assert_infers(data, method, "", expected);
        }
        unsetenv("GRN_SIMD");
        grn_network_free(expected);
    }
    grn_dataset_free(data);
    grn_dataset_free(reordered);
}

static void a_constant_gene_changes_no_arc(void **state)
{
    grn_dataset *data = make_noisy_dataset(GENES, SERIES, LENGTH, 2), *with = nullptr,
                *without = nullptr;
    double values[GENES][SERIES * LENGTH];
    memcpy(values, grn_dataset_values(data, 0), sizeof values);
    grn_dataset_free(data);
    for (size_t i = 0; i < SERIES * LENGTH; i++)
        values[4][i] = 1.5;
    with = make_dataset(values[0], GENES, SERIES * LENGTH);
    assert_ok(grn_dataset_select(with, (size_t[]){0, 1, 2, 3, 5, 6, 7, 8}, GENES - 1, nullptr, 0,
                                 &without, &error));
    const char *method = nullptr;
    for (size_t index = 0; (method = next_method(&index)) != nullptr;) {
        grn_network *expected = infer_with(without, method, "");
        assert_infers(with, method, "", expected);
        grn_network_free(expected);
    }
    grn_dataset_free(with);
    grn_dataset_free(without);
}

static void a_replaced_part_starts_from_its_own_defaults(void **state)
{
    grn_dataset *data = make_noisy_dataset(GENES, SERIES, LENGTH, 3), *prepared = nullptr;
    grn_network *expected = infer_with(data, "ccit", "score=mit alpha=0.999");
    assert_infers(data, "ccit", "score=mit", expected);

    grn_options *options = make_options("method=ccit discretize=median");
    assert_ok(grn_infer_dataset(data, options, &prepared, &error));
    assert_int_equal(grn_dataset_level_count(prepared, 0), 2);
    grn_options_free(options);
    grn_dataset_free(prepared);
    grn_network_free(expected);
    grn_dataset_free(data);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_network_depends_on_the_data_and_seed_alone),
        cmocka_unit_test(a_constant_gene_changes_no_arc),
        cmocka_unit_test(a_replaced_part_starts_from_its_own_defaults),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
