#include "prepare/layout.h"
#include "support/draws.h"
#include "support/experiment.h"

typedef struct disturbing {
    grn_dataset *dataset;
    grn_random random;
    bool is_signed;
} disturbing;

static double normal(disturbing *run)
{
    return grn_random_normal(&run->random);
}

static double uniform(disturbing *run, double low, double high)
{
    return low + (high - low) * grn_random_uniform(&run->random);
}

static void shift(disturbing *run, size_t gene, size_t sample, double deviations)
{
    double *value = grn_gene_values(run->dataset, gene) + sample;
    *value = run->is_signed ? *value + deviations : *value * exp(0.3 * deviations);
}

static void leave_alone(disturbing *run)
{
}

static void repeat_first_series(disturbing *run)
{
    const size_t length = grn_series_length(run->dataset, 0);
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++) {
        double *values = grn_gene_values(run->dataset, gene);
        for (size_t sample = run->dataset->sample_count; sample-- > 0;) {
            values[sample] = values[sample % length];
            shift(run, gene, sample, 0.3 * normal(run));
        }
    }
}

static void repeat_and_label(disturbing *run)
{
    repeat_first_series(run);
    for (size_t series = 0; series < run->dataset->series_count; series++)
        assert_ok(grn_dataset_set_series_labels(run->dataset, series, nullptr, "control",
                                                (char[]){(char)('A' + series), '\0'}, &error));
}

static void add_impulses(disturbing *run)
{
    const size_t length = grn_series_length(run->dataset, 0);
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++) {
        const double height = draw_sign(&run->random) * uniform(run, 4, 10);
        const double peak = uniform(run, 0.1, 0.7) * (double)length;
        for (size_t sample = 0; sample < run->dataset->sample_count; sample++)
            shift(run, gene, sample, height * impulse((double)(sample % length), peak));
    }
}

static void add_sinusoids(disturbing *run)
{
    const size_t length = grn_series_length(run->dataset, 0);
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++) {
        const double phase = uniform(run, 0, 1), period = uniform(run, 8, 12);
        for (size_t sample = 0; sample < run->dataset->sample_count; sample++)
            shift(run, gene, sample,
                  3 * sin(2 * M_PI * (phase + (double)(sample % length) / period)));
    }
}

static void spoil_a_sample(disturbing *run)
{
    const size_t sample = grn_random_below(&run->random, run->dataset->sample_count);
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++)
        shift(run, gene, sample, 6 * normal(run));
}

static void spoil_values(disturbing *run)
{
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++)
        for (size_t sample = 0; sample < run->dataset->sample_count; sample++)
            if (uniform(run, 0, 50) < 1)
                shift(run, gene, sample, draw_sign(&run->random) * uniform(run, 4, 8));
}

static void offset_arrays(disturbing *run)
{
    for (size_t sample = 0; sample < run->dataset->sample_count; sample++) {
        const double offset = normal(run);
        for (size_t gene = 0; gene < run->dataset->gene_count; gene++)
            shift(run, gene, sample, offset);
    }
}

static void duplicate_genes(disturbing *run)
{
    const size_t genes = run->dataset->gene_count;
    for (size_t gene = 0; gene < genes / 5; gene++) {
        for (size_t sample = 0; sample < run->dataset->sample_count; sample++) {
            grn_gene_values(run->dataset, genes - 1 - gene)[sample] =
                grn_gene_values(run->dataset, gene)[sample];
            shift(run, genes - 1 - gene, sample, 0.05 * normal(run));
        }
    }
}

/* Genes differ in abundance, about a typical count of some hundreds. */
static void sequence(disturbing *run, double depth_variation)
{
    grn_random depths = grn_random_stream(grn_random_bits(&run->random), 0);
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++) {
        const double abundance = 500 * exp(0.7 * normal(run));
        double *values = grn_gene_values(run->dataset, gene);
        grn_random same_depths = depths;
        for (size_t sample = 0; sample < run->dataset->sample_count; sample++) {
            const double depth = exp(depth_variation * grn_random_normal(&same_depths));
            const double level = run->is_signed ? exp(0.3 * values[sample]) : values[sample];
            values[sample] = draw_count(&run->random, abundance * depth * level);
        }
    }
}

static void sequence_evenly(disturbing *run)
{
    sequence(run, 0);
}

static void sequence_unevenly(disturbing *run)
{
    sequence(run, 0.3);
}

static void offset_batches(disturbing *run)
{
    const size_t *starts = run->dataset->series_starts;
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++) {
        for (size_t series = 0; series < run->dataset->series_count; series++) {
            const double offset = (run->is_signed ? 2 : 1) * normal(run);
            for (size_t sample = starts[series]; sample < starts[series + 1]; sample++)
                shift(run, gene, sample, offset);
        }
    }
}

static void lose_time_points(disturbing *run)
{
    grn_dataset *whole = run->dataset;
    grn_layout layout = {};
    for (size_t series = 0; series < whole->series_count; series++) {
        const size_t end = whole->series_starts[series + 1];
        size_t to_lose = grn_series_length(whole, series) / 3;
        assert_ok(grn_layout_start_series(&layout, series, GRN_SERIES_TIME_COURSE, &error));
        for (size_t sample = whole->series_starts[series]; sample < end; sample++) {
            if (grn_random_below(&run->random, end - sample) < to_lose)
                to_lose--;
            else
                assert_ok(grn_layout_add_samples(&layout, whole, sample, sample + 1, &error));
        }
    }
    assert_ok(grn_layout_apply(&layout, whole, &run->dataset, &error));
    grn_layout_clear(&layout);
    grn_dataset_free(whole);
}

static void shuffle_times(disturbing *run)
{
    for (size_t gene = 0; gene < run->dataset->gene_count; gene++) {
        double *values = grn_gene_values(run->dataset, gene);
        for (size_t i = 1; i < run->dataset->sample_count; i++) {
            const size_t other = grn_random_below(&run->random, i + 1);
            const double value = values[i];
            values[i] = values[other];
            values[other] = value;
        }
    }
}

static const struct {
    const char *name;
    void (*apply)(disturbing *run);
} DISTURBANCES[DISTURBANCE_COUNT] = {
    [UNDISTURBED] = {"undisturbed", leave_alone},
    [LABELLED_REPLICATES] = {"labelled-replicates", repeat_and_label},
    [UNLABELLED_REPLICATES] = {"unlabelled-replicates", repeat_first_series},
    [IMPULSES] = {"impulses", add_impulses},
    [SINUSOIDS] = {"sinusoids", add_sinusoids},
    [OUTLYING_SAMPLE] = {"outlying-sample", spoil_a_sample},
    [OUTLYING_VALUES] = {"outlying-values", spoil_values},
    [ARRAY_OFFSETS] = {"array-offsets", offset_arrays},
    [NEAR_DUPLICATES] = {"near-duplicates", duplicate_genes},
    [COUNTS] = {"counts", sequence_evenly},
    [UNEQUAL_DEPTH] = {"unequal-depth", sequence_unevenly},
    [BATCH_OFFSETS] = {"batch-offsets", offset_batches},
    [LOST_TIME_POINTS] = {"lost-time-points", lose_time_points},
    [SHUFFLED_TIMES] = {"shuffled-times", shuffle_times},
};

const char *disturbance_name(disturbance kind)
{
    return DISTURBANCES[kind].name;
}

grn_dataset *disturb(const grn_dataset *dataset, disturbance kind, uint64_t seed)
{
    disturbing run = {.random = grn_random_stream(seed, 1)};
    assert_ok(grn_dataset_derive(dataset, &run.dataset, &error));
    for (size_t i = 0; i < dataset->gene_count * dataset->sample_count; i++)
        run.is_signed |= dataset->values[i] < 0;
    DISTURBANCES[kind].apply(&run);
    return run.dataset;
}
