/* Finding the series that follow one trajectory, labelled or not, and merging those that differ
 * only by measurement noise. */
#include "score/kinetic/course.h"

#include "core/memory.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

/* Each run is compared with this many that follow it, which bounds the work on thousands. */
enum { MOST_COMPARISONS = 128, FEWEST_COMMON_TIMES = 3 };

/* Two runs are alike if their correlation is this many times what chance gives. A label settles
 * the doubtful cases. */
constexpr double ALIKE_OVER_CHANCE = 3.5;
constexpr double LABELLED_OVER_CHANCE = 2;
/* They are grouped if it also comes this near the best match of each. */
constexpr double NEAR_BEST = 0.6;
/* Deviations from a group's mean with more memory than this are dynamics, and not mere noise. */
constexpr double MOST_MEMORY = 0.15;
/* Noise is as large in the first sample as in any other. Series that were perturbed differently
 * may jump apart, or together, within one step, which leaves no memory but marks that sample. */
constexpr double MOST_FIRST_SHARE = 1.8;

/* Technical causes also make genes deviate together, so a deviation counts as this share of an
 * observation, and only so many count. */
constexpr double DEVIATION_WORTH = 0.1;
constexpr double MOST_DEVIATIONS = 60;

static bool may_be_replicates(const grn_course *course, const grn_run *a, const grn_run *b)
{
    const grn_series *x = &course->dataset->series[a->series];
    const grn_series *y = &course->dataset->series[b->series];
    if (x->kind != y->kind || !grn_run_is_ordered(course, a) ||
        x->clamped_count != y->clamped_count)
        return false;
    for (size_t i = 0; i < x->clamped_count; i++)
        if (!grn_dataset_is_clamped(course->dataset, b->series, x->clamped[i]))
            return false;
    return x->condition == nullptr || y->condition == nullptr ||
           strcmp(x->condition, y->condition) == 0;
}

/* For runs that may be replicates. */
static bool are_labelled_alike(const grn_course *course, const grn_run *a, const grn_run *b)
{
    const grn_series *series = course->dataset->series;
    return series[a->series].condition != nullptr && series[b->series].condition != nullptr;
}

/* Two runs' samples at the times that they share. */
typedef struct pairing {
    size_t *left, *right, count;
} pairing;

static void pair_times(const grn_course *course, const grn_run *a, const grn_run *b, pairing *pairs)
{
    pairs->count = 0;
    for (size_t sample = a->samples.first; sample < a->samples.end; sample++) {
        pairs->left[pairs->count] = sample;
        pairs->right[pairs->count] = grn_course_find_time(course, b, course->times[sample]);
        pairs->count += pairs->right[pairs->count] != SIZE_MAX;
    }
}

/* Sums of products of one gene in two runs, each about its own mean. */
typedef struct agreement {
    double product, squares;
    double difference_squares, difference_memory; /* of left less right, at lags 0 and 1 */
    double first_difference;
} agreement;

static agreement compare_gene(const double *values, const pairing *pairs)
{
    double left_mean = 0, right_mean = 0, previous = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        left_mean += values[pairs->left[i]];
        right_mean += values[pairs->right[i]];
    }
    left_mean /= (double)pairs->count;
    right_mean /= (double)pairs->count;
    agreement sums = {.first_difference = (values[pairs->left[0]] - left_mean) -
                                          (values[pairs->right[0]] - right_mean)};
    for (size_t i = 0; i < pairs->count; i++) {
        const double x = values[pairs->left[i]] - left_mean;
        const double y = values[pairs->right[i]] - right_mean;
        sums.product += x * y;
        sums.squares += 0.5 * (x * x + y * y);
        sums.difference_memory += (x - y) * previous;
        previous = x - y;
    }
    sums.difference_squares = 2 * (sums.squares - sums.product);
    return sums;
}

/* The mean over the panel of Fisher's z between two runs, or 0 if chance could give it. */
static double likeness(const grn_course *course, const grn_run *a, const grn_run *b, pairing *pairs)
{
    if (!may_be_replicates(course, a, b))
        return 0;
    pair_times(course, a, b, pairs);
    if (pairs->count < FEWEST_COMMON_TIMES ||
        2 * pairs->count <= grn_max(grn_span_length(a->samples), grn_span_length(b->samples)))
        return 0;
    double sum = 0, spread = 0;
    for (size_t i = 0; i < course->panel_size; i++) {
        const agreement sums = compare_gene(grn_course_values(course, course->panel[i]), pairs);
        const double value = sums.squares > 0 ? atanh(0.99 * sums.product / sums.squares) : 0;
        sum += value;
        spread += value < 0 ? 2 * value * value : 0;
    }
    /* Chance is as often negative as positive, and does at least what it does to white noise. */
    const double genes = (double)course->panel_size;
    spread = fmax(spread, genes / (double)(pairs->count - 1));
    return sum > (are_labelled_alike(course, a, b) ? LABELLED_OVER_CHANCE : ALIKE_OVER_CHANCE) *
                       sqrt(spread)
               ? sum / genes
               : 0;
}

static void join_groups(grn_course *course, size_t a, size_t b)
{
    const size_t kept = grn_min(course->runs[a].group, course->runs[b].group);
    const size_t lost = grn_max(course->runs[a].group, course->runs[b].group);
    for (size_t run = 0; kept != lost && run < course->run_count; run++)
        if (course->runs[run].group == lost)
            course->runs[run].group = kept;
}

/* `table` has room for MOST_COMPARISONS values per run, and `best` for one. */
static void link_runs(grn_course *course, pairing *pairs, float *table, float *best)
{
    const size_t count = course->run_count;
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < grn_min(count, a + 1 + MOST_COMPARISONS); b++) {
            const float value = (float)likeness(course, &course->runs[a], &course->runs[b], pairs);
            table[a * MOST_COMPARISONS + b - a - 1] = value;
            best[a] = fmaxf(best[a], value);
            best[b] = fmaxf(best[b], value);
        }
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < grn_min(count, a + 1 + MOST_COMPARISONS); b++)
            if (table[a * MOST_COMPARISONS + b - a - 1] >
                (are_labelled_alike(course, &course->runs[a], &course->runs[b])
                     ? 0
                     : NEAR_BEST * fmaxf(best[a], best[b])))
                join_groups(course, a, b);
}

grn_status grn_group_replicates(grn_course *course, grn_error **error)
{
    if (course->panel_size == 0)
        return GRN_OK;
    grn_status status = GRN_OK;
    const size_t count = course->run_count;
    size_t *indices = nullptr;
    float *table = nullptr;
    GRN_TRY(GRN_ALLOCATE(indices, 2 * course->sample_count, error));
    GRN_TRY(GRN_ALLOCATE(table, count * (MOST_COMPARISONS + 1), error));
    link_runs(course, &(pairing){indices, indices + course->sample_count, 0}, table + count, table);
    for (size_t run = 0; run < count; run++)
        indices[run] = course->runs[run].group * count + run;
    status = grn_course_rearrange(course, indices, nullptr, error);
cleanup:
    grn_free(indices);
    grn_free(table);
    return status;
}

/* Whether the differences between the successive runs of a group look like noise. For their memory,
 * genes count by how well the runs agree on them, since the silent ones are noise in any design. */
static bool differs_by_noise(const grn_course *course, size_t first, size_t end, pairing *pairs)
{
    double memory = 0, total = 0, first_share = 0, compared = 0;
    for (size_t run = first + 1; run < end; run++) {
        pair_times(course, &course->runs[run - 1], &course->runs[run], pairs);
        /* Series on different schedules are different experiments, however alike. */
        const size_t longer = grn_max(grn_span_length(course->runs[run - 1].samples),
                                      grn_span_length(course->runs[run].samples));
        if (pairs->count < FEWEST_COMMON_TIMES || 3 * pairs->count < 2 * longer)
            return false;
        const double count = (double)pairs->count;
        for (size_t i = 0; i < course->panel_size; i++) {
            const agreement sums = compare_gene(grn_course_values(course, course->panel[i]), pairs);
            if (sums.difference_squares <= 1e-12 * sums.squares)
                continue;
            first_share += count * pow(sums.first_difference, 2) / sums.difference_squares;
            compared++;
            const double weight = sums.product > 0 ? pow(sums.product / sums.squares, 2) : 0;
            const double bias = 1 / count; /* from taking the mean off */
            memory += weight * (sums.difference_memory / sums.difference_squares + bias);
            total += weight;
        }
    }
    return end > first + 1 && memory <= MOST_MEMORY * total &&
           (first_share <= MOST_FIRST_SHARE * compared ||
            are_labelled_alike(course, &course->runs[first], &course->runs[end - 1]));
}

/* Gives each run of a group the group's level, so that a sample missing from one makes no step. */
static void level_runs(grn_course *course, size_t first, size_t end, pairing *pairs)
{
    for (size_t run = first + 1; run < end; run++) {
        const grn_span samples = course->runs[run].samples;
        const grn_span earlier = {course->runs[first].samples.first, samples.first};
        pair_times(course, &course->runs[run - 1], &course->runs[run], pairs);
        for (size_t gene = 0; gene < course->gene_count; gene++) {
            double *values = grn_course_values(course, gene), step = 0;
            for (size_t i = 0; i < pairs->count; i++)
                step += (values[pairs->right[i]] - values[pairs->left[i]]) / (double)pairs->count;
            const double share = 1 / (double)(run - first + 1);
            for (size_t i = earlier.first; i < samples.end; i++)
                values[i] += i < earlier.end ? share * step : (share - 1) * step;
        }
    }
}

static grn_status keep_deviations(grn_course *course, size_t first, size_t end, pairing *pairs,
                                  grn_error **error)
{
    const size_t stride = course->dataset->sample_count;
    if (course->deviations == nullptr)
        GRN_CHECK(GRN_ALLOCATE(course->deviations, course->gene_count * stride, error));
    for (size_t run = first + 1; run < end; run++) {
        pair_times(course, &course->runs[run - 1], &course->runs[run], pairs);
        for (size_t gene = 0; gene < course->gene_count; gene++) {
            const double *values = grn_course_values(course, gene);
            double *deviations = course->deviations + gene * stride + course->deviation_count;
            for (size_t i = 0; i < pairs->count; i++)
                deviations[i] = values[pairs->right[i]] - values[pairs->left[i]];
        }
        course->deviation_count += pairs->count;
    }
    return GRN_OK;
}

/* Cultures differ a little, and a difference in a regulator passes to its targets, often faster
 * than the sampling. This is a tempered likelihood ratio, less its mean without a link. */
double grn_replicate_odds(const grn_course *course, size_t a, size_t b)
{
    if (course->deviations == nullptr || a == b)
        return 0;
    const size_t stride = course->dataset->sample_count;
    const double count = (double)course->deviation_count;
    const double correlation = grn_dot(course->deviations + a * stride,
                                       course->deviations + b * stride, course->deviation_count) /
                               count;
    return 0.5 * DEVIATION_WORTH * fmin(count, MOST_DEVIATIONS) *
           (-log(1.02 - correlation * correlation) - 1 / count);
}

/* Designs are replicated throughout or not at all: two alike among many are alike by chance. */
static bool is_replicated(const grn_course *course, pairing *pairs)
{
    size_t replicates = 0, ordered = 0;
    for (size_t first = 0, end = 0; first < course->run_count; first = end) {
        end = grn_course_group_end(course, first);
        replicates += differs_by_noise(course, first, end, pairs) ? end - first : 0;
        ordered += grn_run_is_ordered(course, &course->runs[first]) ? end - first : 0;
    }
    return 2 * replicates > ordered;
}

grn_status grn_average_replicates(grn_course *course, grn_notes *notes, grn_error **error)
{
    size_t *places = nullptr;
    GRN_CHECK(GRN_ALLOCATE(places, course->run_count + 2 * course->sample_count, error));
    size_t *indices = places + course->run_count, merged_groups = 0;
    pairing pairs = {indices, indices + course->sample_count, 0};
    const bool needs_no_labels = is_replicated(course, &pairs);
    grn_mention merged = {};
    grn_status status = GRN_OK;
    for (size_t first = 0, end = 0; first < course->run_count; first = end) {
        end = grn_course_group_end(course, first);
        const bool merges = differs_by_noise(course, first, end, &pairs) &&
                            (needs_no_labels || are_labelled_alike(course, &course->runs[first],
                                                                   &course->runs[end - 1]));
        if (merges) {
            level_runs(course, first, end, &pairs);
            GRN_TRY(keep_deviations(course, first, end, &pairs, error));
        }
        merged_groups += merges;
        for (size_t run = first; run < end; run++) {
            places[run] = merges ? first : run;
            if (merges)
                grn_mention_add(&merged, course->dataset->series[course->runs[run].series].name);
        }
    }
    if (merged_groups > 0)
        status = grn_course_rearrange(course, places, nullptr, error);
cleanup:
    grn_free(places);
    if (status != GRN_OK || merged_groups == 0)
        return status;
    grn_course_standardize(course);
    GRN_CHECK(grn_clean_deviations(course, error));
    return grn_notes_format(notes, error,
                            "%zu series are replicates that differ only by noise, so the model "
                            "averages them into %zu: %s",
                            merged.count, merged_groups, merged.text);
}
