/* Each rule against worked values, and Persist and k-means against naive versions. */
#include "core/order.h"
#include "core/random.h"
#include "levels.h"

#include <stdio.h>

enum { LONGEST = 260 };

static void assert_rule(const char *name, const char *settings, const double *values,
                        const char *expected)
{
    grn_dataset *dataset = make_dataset(values, 1, strlen(expected));
    grn_dataset *result = discretize(dataset, name, settings);
    assert_levels(result, 0, expected);
    grn_dataset_free(result);
    grn_dataset_free(dataset);
}

static void worked_values(void **state)
{
    const double values[] = {1, 2, 3, 4, 5, 6, 11, 12, 40};
    assert_rule("quantile", "", values, "000111222");
    assert_rule("width", "levels=4", values, "000000112");
    assert_rule("kmeans", "", values, "000000112");
    assert_rule("mean", "", values, "000000111");
    assert_rule("median", "", values, "000001111");
    assert_rule("trimmed-range", "", values, "000000111");
    assert_rule("none", "", values, "012345678");
}

static void values_on_a_threshold(void **state)
{
    const double tenths[] = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
    assert_rule("mean", "", tenths, "0000111");
    assert_rule("trimmed-range", "", tenths, "0000111");
    assert_rule("width", "", tenths, "0011222");
    assert_rule("median", "", (double[]){1, 2, 5, 5, 5}, "00111");
}

static void ties_share_a_level(void **state)
{
    assert_rule("quantile", "", (double[]){0, 0, 0, 0, 0, 0, 0, 0, 1, 5}, "0000000012");
    assert_rule("quantile", "", (double[]){0, 0, 0, 0, 0, 0, 0, 0, 1, 5, 7}, "00000000111");
    assert_rule("quantile", "", (double[]){1, 2, 3, 9, 9, 9, 9, 9, 9, 9, 9}, "00011111111");
}

static void an_outlier_costs_kmeans_no_precision(void **state)
{
    assert_rule("kmeans", "levels=4", (double[]){-1e12, 1, 2, 3, 7, 8, 1e12}, "0111223");
}

static void persist_finds_plateaus_of_unequal_length(void **state)
{
    const double values[] = {1.1, 1.0, 1.2, 0.9, 1.15, 0.95, 1.05, 1.1, 5.1, 5.2, 5.0};
    assert_rule("persist", "levels=2", values, "00000000111");
}

static double naive_persistence(const double *values, size_t count, size_t split, bool periodic,
                                const double *cuts, size_t cut_count, size_t min_count)
{
    size_t levels[LONGEST] = {};
    for (size_t i = 0; i < count; i++)
        for (size_t cut = 0; cut < cut_count; cut++)
            levels[i] += cuts[cut] <= values[i];
    double total = 0;
    for (size_t level = 0; level <= cut_count; level++) {
        double samples = 0, departures = 0, stays = 0;
        for (size_t i = 0; i < count; i++) {
            const bool is_last = i + 1 == split || i + 1 == count;
            const size_t next = !is_last ? i + 1 : i < split ? 0 : split;
            const bool departs = levels[i] == level && (periodic || !is_last);
            samples += levels[i] == level;
            departures += departs;
            stays += departs && levels[next] == level;
        }
        if (samples < (double)min_count)
            return -INFINITY;
        const double p = samples / (double)count;
        const double a = fmin(fmax(departures > 0 ? stays / departures : 0, 1e-6), 1 - 1e-6);
        const double divergence = a * log(a / p) + (1 - a) * log((1 - a) / (1 - p)) +
                                  p * log(p / a) + (1 - p) * log((1 - p) / (1 - a));
        total += copysign(divergence / 2, a - p);
    }
    return total / (double)(cut_count + 1);
}

static size_t naive_persist(const double *values, size_t count, size_t split, bool periodic,
                            size_t level_count, size_t min_count, double *cuts)
{
    double sorted[LONGEST];
    memcpy(sorted, values, count * sizeof *values);
    grn_sort_reals(sorted, count);
    bool barred[100] = {false};
    size_t cut_count = 0;
    for (; cut_count + 1 < level_count; cut_count++) {
        double best_score = -INFINITY, best_cut = 0;
        int best = 0;
        for (int percent = 5; percent <= 95; percent++) {
            const size_t whole = (count - 1) * percent / 100, rest = (count - 1) * percent % 100;
            cuts[cut_count] =
                sorted[whole] + (sorted[whole + 1] - sorted[whole]) * (double)rest / 100;
            const double score =
                naive_persistence(values, count, split, periodic, cuts, cut_count + 1, min_count);
            if (!barred[percent] && score > best_score + 1e-9) {
                best_score = score;
                best_cut = cuts[cut_count];
                best = percent;
            }
        }
        if (best == 0)
            break;
        cuts[cut_count] = best_cut;
        memset(barred + best - 4, true, 9 * sizeof *barred);
    }
    return cut_count;
}

/* A wandering series; with `grain`, rounded so that it has many ties. */
static void wander(grn_random *random, size_t count, double grain, double *values)
{
    double position = 0;
    for (size_t i = 0; i < count; i++) {
        position = 0.8 * position + grn_random_normal(random);
        values[i] = grain > 0 ? round(position / grain) : position;
    }
}

static void persist_agrees_with_a_naive_version(void **state)
{
    for (uint64_t seed = 0; seed < 120; seed++) {
        grn_random random = {seed};
        const size_t count = 16 + grn_random_below(&random, seed % 2 ? 20 : LONGEST - 16);
        const size_t split = 1 + grn_random_below(&random, count - 1);
        const size_t level_count = 2 + seed % 4, min_count = seed % 7 == 0 ? 4 : 1;
        const bool periodic = seed % 5 == 0;
        double values[LONGEST], cuts[8];
        wander(&random, count, seed % 3 == 0 ? 0.25 : 0, values);
        const size_t cut_count =
            naive_persist(values, count, split, periodic, level_count, min_count, cuts);

        grn_dataset *dataset = make_dataset(values, 1, count);
        assert_ok(grn_dataset_set_series(dataset, (size_t[]){split, count - split}, 2, &error));
        for (size_t series = 0; periodic && series < 2; series++)
            assert_ok(grn_dataset_set_series_kind(dataset, series, GRN_SERIES_PERIODIC, &error));
        char settings[64];
        snprintf(settings, sizeof settings, "levels=%zu persist-min-count=%zu", level_count,
                 min_count);
        grn_dataset *result = discretize(dataset, "persist", settings);
        for (size_t i = 0; i < count; i++) {
            size_t level = 0;
            for (size_t cut = 0; cut < cut_count; cut++)
                level += cuts[cut] <= values[i];
            assert_int_equal(grn_dataset_levels(result, 0)[i], level);
        }
        grn_dataset_free(result);
        grn_dataset_free(dataset);
    }
}

static void quantiles_agree_with_ranks(void **state)
{
    for (size_t count = 10; count < LONGEST; count += 7) {
        const size_t level_count = 2 + count % 8;
        double values[LONGEST];
        wander(&(grn_random){count}, count, 0, values);
        char settings[32];
        snprintf(settings, sizeof settings, "levels=%zu", level_count);
        grn_dataset *dataset = make_dataset(values, 1, count);
        grn_dataset *result = discretize(dataset, "quantile", settings);
        for (size_t i = 0; i < count; i++) {
            size_t rank = 0;
            for (size_t other = 0; other < count; other++)
                rank += values[other] < values[i];
            assert_int_equal(grn_dataset_levels(result, 0)[i],
                             rank * level_count / (count - 1) - (rank == count - 1));
        }
        grn_dataset_free(result);
        grn_dataset_free(dataset);
    }
}

static double scatter_within(const double *values, size_t count, const double *cuts)
{
    double counts[4] = {}, sums[4] = {}, total = 0;
    for (size_t i = 0; i < count; i++) {
        const int level = (values[i] >= cuts[0]) + (values[i] >= cuts[1]) + (values[i] >= cuts[2]);
        counts[level]++;
        sums[level] += values[i];
        total += values[i] * values[i];
    }
    for (size_t level = 0; level < 4; level++)
        total -= counts[level] > 0 ? sums[level] * sums[level] / counts[level] : 0;
    return total;
}

static void kmeans_agrees_with_brute_force(void **state)
{
    enum { COUNT = 30 };
    for (uint64_t seed = 0; seed < 40; seed++) {
        double values[COUNT], least = INFINITY;
        wander(&(grn_random){seed}, COUNT, seed % 2 ? 0.25 : 0, values);
        for (size_t a = 0; a < COUNT; a++)
            for (size_t b = 0; b < a; b++)
                for (size_t c = 0; c < b; c++)
                    least =
                        fmin(least, scatter_within(values, COUNT,
                                                   (double[]){values[a], values[b], values[c]}));
        grn_dataset *dataset = make_dataset(values, 1, COUNT);
        grn_dataset *result = discretize(dataset, "kmeans", "levels=4");
        assert_int_equal(grn_dataset_level_count(result, 0), 4);
        assert_near(scatter_within(values, COUNT, grn_dataset_cuts(result, 0)), least, 1e-9);
        grn_dataset_free(result);
        grn_dataset_free(dataset);
    }
}

static void the_unit_of_measurement_changes_no_level(void **state)
{
    enum { COUNT = 12, UNITS = 5 };
    const char *names[] = {"persist", "quantile", "width",        "kmeans",
                           "mean",    "median",   "trimmed-range"};
    const double units[UNITS] = {1, 0.1, 1e6 / 3, 1e300, 1e-300};
    for (uint64_t seed = 0; seed < 200; seed++) {
        double values[UNITS * COUNT];
        wander(&(grn_random){seed}, COUNT, 0.7, values);
        for (size_t i = COUNT; i < sizeof values / sizeof *values; i++)
            values[i] = values[i % COUNT] * units[i / COUNT];
        grn_dataset *dataset = make_dataset(values, UNITS, COUNT);
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            grn_dataset *result = discretize(dataset, names[i], "");
            for (size_t gene = 1; gene < UNITS; gene++)
                assert_memory_equal(grn_dataset_levels(result, gene), grn_dataset_levels(result, 0),
                                    COUNT);
            grn_dataset_free(result);
        }
        grn_dataset_free(dataset);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worked_values),
        cmocka_unit_test(values_on_a_threshold),
        cmocka_unit_test(ties_share_a_level),
        cmocka_unit_test(an_outlier_costs_kmeans_no_precision),
        cmocka_unit_test(persist_finds_plateaus_of_unequal_length),
        cmocka_unit_test(persist_agrees_with_a_naive_version),
        cmocka_unit_test(quantiles_agree_with_ranks),
        cmocka_unit_test(kmeans_agrees_with_brute_force),
        cmocka_unit_test(the_unit_of_measurement_changes_no_level),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
