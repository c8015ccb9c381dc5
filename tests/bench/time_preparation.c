/* CPU nanoseconds per value that each discretizer and each kind of preparation takes, on one
 * thread, for many short genes and for a few long ones. */
#include "core/random.h"
#include "support/fixtures.h"

#include <stdio.h>
#include <time.h>

enum { SHAPES = 3, REPEATS = 3 };
static const size_t GENES[SHAPES] = {20000, 2000, 100}, SAMPLES[SHAPES] = {24, 200, 20000};

typedef enum value_kind { CONTINUOUS, DISCRETE, HOLED, COUNTS } value_kind;

static grn_dataset *make_values(size_t shape, value_kind kind)
{
    const size_t count = GENES[shape] * SAMPLES[shape];
    double *values = calloc(count, sizeof *values), level = 0;
    grn_random random = {1};
    for (size_t i = 0; i < count; i++) {
        level = 0.7 * level + grn_random_normal(&random);
        values[i] = kind == COUNTS                 ? round(200 * exp(level / 3))
                    : kind == DISCRETE             ? (level > -0.5) + (level > 0.5)
                    : kind == HOLED && i % 19 == 0 ? NAN
                                                   : level;
    }
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(values, GENES[shape], SAMPLES[shape], (int64_t)SAMPLES[shape], 1,
                              nullptr, &dataset, &error));
    free(values);
    return dataset;
}

/* Without a discretizer's name, times grn_dataset_prepare. */
static void time_row(const char *label, const char *name, value_kind kind)
{
    grn_discretizer *discretizer = nullptr;
    if (name != nullptr)
        assert_ok(grn_discretizer_builtin(name, nullptr, &discretizer, &error));
    printf("%-24s", label);
    for (size_t shape = 0; shape < SHAPES; shape++) {
        grn_dataset *dataset = make_values(shape, kind), *result = nullptr;
        double least = INFINITY;
        for (size_t i = 0; i < REPEATS; i++) {
            const clock_t start = clock();
            assert_ok(name != nullptr
                          ? grn_discretizer_apply(discretizer, dataset, nullptr, &result, &error)
                          : grn_dataset_prepare(dataset, 0, nullptr, &result, &error));
            least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
            grn_dataset_free(result);
        }
        printf("%14.1f", 1e9 * least / (double)(GENES[shape] * SAMPLES[shape]));
        grn_dataset_free(dataset);
    }
    printf("\n");
    grn_discretizer_free(discretizer);
}

int main()
{
    printf("%-24s", "genes x samples");
    for (size_t shape = 0; shape < SHAPES; shape++)
        printf("%8zux%-5zu", GENES[shape], SAMPLES[shape]);
    printf("\n");
    const char *names[] = {"persist", "quantile", "width",        "kmeans",
                           "mean",    "median",   "trimmed-range"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        time_row(names[i], names[i], CONTINUOUS);
    time_row("any, on discrete data", "persist", DISCRETE);
    time_row("preparing clean data", nullptr, CONTINUOUS);
    time_row("preparing discrete data", nullptr, DISCRETE);
    time_row("imputing 5%", nullptr, HOLED);
    time_row("normalizing counts", nullptr, COUNTS);
    return 0;
}
