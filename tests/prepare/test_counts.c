/* Depth, variance and the expression filter, on counts whose truth is known. */
#include "core/random.h"
#include "prepared.h"

enum { GENES = 200, SAMPLES = 40 };
static double counts[GENES][SAMPLES];

static double depth_of(size_t sample)
{
    return exp2((double)(sample % 3) - 1);
}

/* Gene g has a mean of scale * (g + 20), with counting noise and 20% more. */
static void draw_counts(double scale)
{
    grn_random random = {7};
    for (size_t gene = 0; gene < GENES; gene++) {
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            const double mean = scale * (double)(gene + 20) * depth_of(sample);
            const double noise = sqrt(mean + 0.04 * mean * mean) * grn_random_normal(&random);
            counts[gene][sample] = fmax(round(mean + noise), 0);
        }
    }
}

static grn_dataset *make_counts(size_t gene_count)
{
    grn_dataset *dataset = nullptr;
    assert_ok(
        grn_dataset_new(counts[0], gene_count, SAMPLES, SAMPLES, 1, nullptr, &dataset, &error));
    return dataset;
}

static void assert_depths_found(double tolerance)
{
    grn_dataset *dataset = prepare(make_counts(GENES), 0, "normalize=depth min-expression=0");
    double found[SAMPLES] = {};
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        for (size_t gene = 0; gene < GENES; gene++)
            if (counts[gene][sample] > 0)
                found[sample] = counts[gene][sample] / grn_dataset_values(dataset, gene)[sample];
        assert_near(log(found[sample] / depth_of(sample)), 0, tolerance);
    }
    grn_dataset_free(dataset);
}

static void depth_is_not_misled_by_induced_genes(void **state)
{
    draw_counts(5);
    for (size_t gene = 0; gene < GENES / 5; gene++)
        for (size_t sample = 0; sample < SAMPLES / 2; sample++)
            counts[gene][sample] *= 100;
    assert_depths_found(0.07);
}

static void sparse_counts_use_their_totals(void **state)
{
    draw_counts(0.02);
    assert_depths_found(0.25);
}

static double spread(const grn_dataset *dataset, size_t first_gene)
{
    double squares = 0;
    for (size_t i = 0; i < 20 * SAMPLES; i++)
        squares += pow(grn_dataset_values(dataset, first_gene)[i], 2);
    return sqrt(squares / (20 * SAMPLES));
}

static void low_and_high_counts_end_with_the_same_noise(void **state)
{
    draw_counts(2);
    grn_dataset *dataset = prepare(make_counts(GENES), 0, "");
    assert_noted(dataset, "normalized the counts");
    assert_near(spread(dataset, 0), 0.2 / log(2), 0.03);
    assert_near(spread(dataset, GENES - 20), 0.2 / log(2), 0.03);
    grn_dataset_free(dataset);
}

static void few_genes_or_a_refusal_leave_counts_alone(void **state)
{
    draw_counts(2);
    grn_dataset *few = prepare(make_counts(99), 0, "");
    grn_dataset *refused = prepare(make_counts(GENES), 0, "normalize=none");
    assert_memory_equal(grn_dataset_values(few, 0), counts, 99 * sizeof counts[0]);
    assert_memory_equal(grn_dataset_values(refused, 0), counts, sizeof counts);
    refused = prepare(refused, 0, "discretize=none");
    assert_memory_equal(grn_dataset_values(refused, 0), counts, sizeof counts);
    few = prepare(few, 0, "normalize=counts");
    assert_noted(few, "stabilized");
    assert_refused(few, "normalize=counts", GRN_ERROR_DATA, "cannot be normalized");
    grn_dataset_free(refused);
}

static void silent_genes_and_empty_samples_are_named(void **state)
{
    draw_counts(2);
    for (size_t sample = 0; sample < SAMPLES; sample++)
        counts[1][sample] = sample == 9 ? 50 : (double)(sample % 2);
    for (size_t gene = 0; gene < GENES; gene++)
        counts[gene][4] = 0;
    grn_dataset *dataset = prepare(make_counts(GENES), 0, "");
    assert_int_equal(grn_dataset_gene_count(dataset), GENES - 1);
    assert_noted(dataset, "(min-expression): G2");
    assert_noted(dataset, "as missing: sample 5");
    const double *values = grn_dataset_values(dataset, 0);
    assert_true((values[4] - values[3]) * (values[5] - values[4]) > 0);
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_is_not_misled_by_induced_genes),
        cmocka_unit_test(sparse_counts_use_their_totals),
        cmocka_unit_test(low_and_high_counts_end_with_the_same_noise),
        cmocka_unit_test(few_genes_or_a_refusal_leave_counts_alone),
        cmocka_unit_test(silent_genes_and_empty_samples_are_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
