#include "score/kinetic/course.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

/* In steps: times this close are the same time. */
constexpr double SAME_TIME = 1e-6;

/* Within its limits, the panel has this many values, or one gene in ten if that is more. */
enum { SMALLEST_PANEL = 64, LARGEST_PANEL = 512, PANEL_VALUES = 12000 };

typedef struct placed_sample {
    size_t place, sample, run;
    double time;
    size_t merged; /* its index afterwards */
} placed_sample;

static int compare_placed(const void *left, const void *right, void *)
{
    const placed_sample *a = left, *b = right;
    if (a->place != b->place)
        return GRN_COMPARE(a->place, b->place);
    return a->time != b->time ? GRN_COMPARE(a->time, b->time) : GRN_COMPARE(a->sample, b->sample);
}

static size_t first_not_before(const double *times, grn_span range, double time)
{
    while (range.first < range.end) {
        const size_t middle = range.first + grn_span_length(range) / 2;
        if (times[middle] < time - SAME_TIME)
            range.first = middle + 1;
        else
            range.end = middle;
    }
    return range.first;
}

static double earliest_start(const grn_course *course)
{
    double earliest = INFINITY;
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        if (grn_run_kind(course, run) == GRN_SERIES_TIME_COURSE)
            earliest = fmin(earliest, course->times[run->samples.first]);
    return earliest;
}

/* A series that starts a little after the others has only lost its first samples. */
static double start_of(const grn_course *course, const grn_run *run, double earliest)
{
    const double first = course->times[run->samples.first];
    const double duration = course->times[run->samples.end - 1] - first;
    return earliest < first && first - earliest < duration / 2 ? earliest : first;
}

static void list_rows(grn_course *course)
{
    const double earliest = earliest_start(course);
    course->row_count = 0;
    for (grn_run *run = course->runs; run < course->runs + course->run_count; run++) {
        const grn_series_kind kind = grn_run_kind(course, run);
        const double start = start_of(course, run, earliest);
        run->rows.first = course->row_count;
        for (size_t now = run->samples.first; now < run->samples.end; now++) {
            grn_row *row = &course->rows[course->row_count++];
            if (kind == GRN_SERIES_STEADY_STATES)
                *row = (grn_row){now, now, INFINITY, .elapsed = INFINITY};
            else if (now > run->samples.first)
                *row = (grn_row){now, now - 1, course->times[now] - course->times[now - 1],
                                 .elapsed = course->times[now - 1] - start};
            else if (kind == GRN_SERIES_PERIODIC && grn_span_length(run->samples) > 1)
                *row = (grn_row){now, run->samples.end - 1, 1, .elapsed = 0};
            else
                course->row_count--;
        }
        run->rows.end = course->row_count;
    }
}

/* Experimenters sample densely where things change fast, so a response is smoother by the count of
 * sampled times than by the clock. `spare` has room for the rows. */
static void count_beats(const grn_course *course, double *spare)
{
    size_t count = 0, distinct = 0, longest = 0;
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t i = run->rows.first; grn_run_is_ordered(course, run) && i < run->rows.end;
             i++) {
            spare[count++] = course->times[course->rows[i].now];
            longest = grn_max(longest, grn_span_length(run->rows));
        }
    grn_sort_reals(spare, count);
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || spare[i] > spare[distinct - 1] + SAME_TIME)
            spare[distinct++] = spare[i];
    for (grn_row *row = course->rows; distinct > 0 && row < course->rows + course->row_count; row++)
        row->beat =
            (double)(first_not_before(spare, (grn_span){0, distinct}, course->times[row->now]) *
                     longest) /
            (double)distinct;
}

/* `spare` has room for two values per sample. */
static void merge_values(const grn_course *course, const placed_sample *placed, size_t count,
                         double *spare)
{
    double *sums = spare, *sizes = spare + count;
    for (size_t i = 0; i < count; i++)
        sizes[placed[i].merged]++;
    for (size_t gene = 0; gene < course->gene_count; gene++) {
        double *values = grn_course_values(course, gene);
        memset(sums, 0, course->sample_count * sizeof *sums);
        for (size_t i = 0; i < count; i++)
            sums[placed[i].merged] += values[placed[i].sample];
        for (size_t sample = 0; sample < course->sample_count; sample++)
            values[sample] = sums[sample] / sizes[sample];
    }
}

static void merge_layout(grn_course *course, placed_sample *placed, size_t count,
                         const grn_run *runs, const size_t *origins)
{
    course->run_count = course->sample_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bool starts = i == 0 || placed[i].place != placed[i - 1].place;
        if (starts) {
            course->runs[course->run_count] = runs[placed[i].run];
            course->runs[course->run_count++].samples.first = course->sample_count;
        }
        grn_run *run = &course->runs[course->run_count - 1];
        if (starts || !grn_run_is_ordered(course, run) ||
            placed[i].time > course->times[course->sample_count - 1] + SAME_TIME) {
            course->times[course->sample_count] = placed[i].time;
            course->origins[course->sample_count++] = origins[placed[i].sample];
        }
        placed[i].merged = course->sample_count - 1;
        run->samples.end = course->sample_count;
    }
}

grn_status grn_course_rearrange(grn_course *course, const size_t *places, const bool *dropped,
                                grn_error **error)
{
    grn_status status = GRN_OK;
    placed_sample *placed = nullptr;
    double *spare = nullptr;
    grn_run *runs = grn_duplicate(course->runs, course->run_count, sizeof *runs);
    size_t *origins = grn_duplicate(course->origins, course->sample_count, sizeof *origins);
    GRN_TRY(runs != nullptr && origins != nullptr ? GRN_OK : GRN_NO_MEMORY(error));
    GRN_TRY(GRN_ALLOCATE(placed, course->sample_count, error));
    GRN_TRY(GRN_ALLOCATE(spare, 2 * course->sample_count, error));

    size_t count = 0;
    for (size_t run = 0; run < course->run_count; run++)
        for (size_t sample = runs[run].samples.first; sample < runs[run].samples.end; sample++)
            if (dropped == nullptr || !dropped[sample])
                placed[count++] = (placed_sample){places != nullptr ? places[run] : run, sample,
                                                  run, course->times[sample], 0};
    grn_sort(placed, count, sizeof *placed, compare_placed, nullptr);
    merge_layout(course, placed, count, runs, origins);
    merge_values(course, placed, count, spare);
    list_rows(course);
    count_beats(course, spare);
cleanup:
    grn_free(placed);
    grn_free(spare);
    grn_free(runs);
    grn_free(origins);
    return status;
}

/* Returns how many genes vary, and lists them. */
static size_t list_varying(const grn_dataset *dataset, size_t *genes)
{
    size_t count = 0;
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        if (!grn_gene_is_constant(dataset, gene))
            genes[count++] = gene;
    return count;
}

static void thin_panel(grn_course *course)
{
    const size_t varying = course->panel_size;
    const size_t wanted = grn_max(
        SMALLEST_PANEL, grn_max(varying / 10, PANEL_VALUES / grn_max(course->sample_count, 1)));
    course->panel_size = grn_min(varying, grn_min(wanted, LARGEST_PANEL));
    for (size_t i = 0; i < course->panel_size; i++)
        course->panel[i] = course->panel[i * varying / course->panel_size];
}

/* A series that opens with zero for every gene opens with its reference, not a measurement. */
static grn_status drop_baselines(grn_course *course, grn_notes *notes, grn_error **error)
{
    enum { FEWEST_GENES = 4, FEWEST_SAMPLES = 4 };
    bool *dropped = nullptr;
    GRN_CHECK(GRN_ALLOCATE(dropped, course->sample_count, error));
    grn_mention blank = {};
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++) {
        const size_t sample = run->samples.first;
        dropped[sample] = course->panel_size >= FEWEST_GENES &&
                          grn_span_length(run->samples) >= FEWEST_SAMPLES &&
                          grn_run_kind(course, run) == GRN_SERIES_TIME_COURSE;
        for (size_t i = 0; dropped[sample] && i < course->panel_size; i++)
            dropped[sample] = grn_course_values(course, course->panel[i])[sample] == 0;
        if (dropped[sample])
            grn_course_mention(course, run, sample, &blank);
    }
    const grn_status status = grn_course_rearrange(course, nullptr, dropped, error);
    grn_free(dropped);
    if (status != GRN_OK || blank.count == 0)
        return status;
    return grn_notes_format(notes, error, "left out %zu first sample%s with every gene at zero: %s",
                            blank.count, grn_plural(blank.count), blank.text);
}

grn_status grn_course_init(grn_course *course, const grn_dataset *dataset, grn_notes *notes,
                           grn_error **error)
{
    const size_t samples = dataset->sample_count;
    *course =
        (grn_course){dataset, dataset->gene_count, samples, .run_count = dataset->series_count};
    course->values = grn_duplicate(dataset->values, dataset->gene_count * samples, sizeof(double));
    if (course->values == nullptr)
        return GRN_NO_MEMORY(error);
    GRN_CHECK(GRN_ALLOCATE(course->times, samples, error));
    GRN_CHECK(GRN_ALLOCATE(course->origins, samples, error));
    GRN_CHECK(GRN_ALLOCATE(course->rows, samples, error));
    GRN_CHECK(GRN_ALLOCATE(course->runs, dataset->series_count, error));
    GRN_CHECK(GRN_ALLOCATE(course->panel, dataset->gene_count, error));

    const double step = dataset->time_step > 0 ? dataset->time_step : 1;
    for (size_t sample = 0; sample < samples; sample++) {
        course->times[sample] = dataset->times[sample] / step;
        course->origins[sample] = sample;
    }
    const size_t *starts = dataset->series_starts;
    for (size_t series = 0; series < dataset->series_count; series++)
        course->runs[series] =
            (grn_run){{starts[series], starts[series + 1]}, .series = series, .group = series};
    course->panel_size = list_varying(dataset, course->panel);
    GRN_CHECK(drop_baselines(course, notes, error));
    thin_panel(course);
    return GRN_OK;
}

void grn_course_clear(grn_course *course)
{
    grn_free(course->values);
    grn_free(course->times);
    grn_free(course->origins);
    grn_free(course->runs);
    grn_free(course->rows);
    grn_free(course->panel);
    grn_free(course->deviations);
}

double grn_dot(const double *a, const double *b, size_t count)
{
    double parts[4] = {};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t part = 0; part < 4; part++)
            parts[part] += a[i + part] * b[i + part];
    for (; i < count; i++)
        parts[0] += a[i] * b[i];
    return (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

double grn_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

double grn_standardize(double *values, size_t count)
{
    /* Dividing by the largest first keeps the squares of any finite values in range. */
    double largest = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        largest = fabs(values[i]) > largest ? fabs(values[i]) : largest;
    if (largest == 0)
        return 0;
    for (size_t i = 0; i < count; i++)
        values[i] /= largest;
    const double mean = grn_mean(values, count);
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    const double deviation = sqrt(squares / (double)count);
    const double scale = deviation > 1e-13 ? 1 / deviation : 0;
    for (size_t i = 0; i < count; i++)
        values[i] = (values[i] - mean) * scale;
    return deviation * largest;
}

void grn_course_standardize(grn_course *course)
{
    for (size_t gene = 0; gene < course->gene_count; gene++)
        grn_standardize(grn_course_values(course, gene), course->sample_count);
}

void grn_course_center_runs(grn_course *course)
{
    for (size_t gene = 0; gene < course->gene_count; gene++)
        for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++) {
            double *values = grn_course_values(course, gene) + run->samples.first;
            const size_t count = grn_span_length(run->samples);
            const double mean = grn_run_is_ordered(course, run) ? grn_mean(values, count) : 0;
            for (size_t i = 0; i < count; i++)
                values[i] -= mean;
        }
}

size_t grn_course_find_time(const grn_course *course, const grn_run *run, double time)
{
    const size_t low = first_not_before(course->times, run->samples, time);
    return low < run->samples.end && course->times[low] <= time + SAME_TIME ? low : SIZE_MAX;
}

void grn_course_mention(const grn_course *course, const grn_run *run, size_t sample,
                        grn_mention *mention)
{
    const grn_dataset *dataset = course->dataset;
    const size_t origin = course->origins[sample];
    const char *series = dataset->series[run->series].name;
    char text[128];
    if (dataset->sample_names != nullptr)
        grn_text_print(text, sizeof text, "'%s' of series '%s'", dataset->sample_names[origin],
                       series);
    else
        grn_text_print(text, sizeof text, "time %g of series '%s'", dataset->times[origin], series);
    grn_mention_add(mention, text);
}
