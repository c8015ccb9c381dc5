/* Outlying samples and values. Both show as spikes, which stand apart from their neighbours in
 * time. */
#include "score/kinetic/course.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

enum { FEWEST_SAMPLES = 6 };

/* A sample is outlying if the median gene's spike is this many of its typical changes, and this
 * many times both that of the same time in other series and that of nearly all other samples. */
constexpr double OUTLYING_SAMPLE = 1.1;
constexpr double OUTLYING_OVER_PEERS = 2.5;
/* A value may stand this many typical changes apart from its neighbours. */
constexpr double OUTLYING_VALUE = 2;

/* A robust standard deviation of a gene's changes between samples. The mean stands in for the
 * median of a gene that mostly rests. */
static double typical_change(const grn_course *course, const double *values, double *spare)
{
    size_t count = 0;
    double sum = 0;
    for (const grn_row *row = course->rows; row < course->rows + course->row_count; row++)
        if (row->now != row->before)
            sum += spare[count++] = fabs(values[row->now] - values[row->before]);
    if (count == 0)
        return 0;
    return fmax(1.4826 * grn_median(spare, count), 0.5 * sum / (double)count);
}

typedef struct interval {
    double low, high;
} interval;

static interval widen(interval range, double value)
{
    return (interval){value < range.low ? value : range.low,
                      value > range.high ? value : range.high};
}

/* Where a sample's neighbours put it: between them, or at an end of the run, between the nearest
 * and where the nearest two point. The run has at least three samples. */
static interval expected_range(const grn_run *run, const double *values, size_t sample)
{
    if (sample > run->samples.first && sample + 1 < run->samples.end)
        return widen((interval){values[sample - 1], values[sample - 1]}, values[sample + 1]);
    const bool is_first = sample == run->samples.first;
    const double near = values[is_first ? sample + 1 : sample - 1];
    const double far = values[is_first ? sample + 2 : sample - 2];
    return widen((interval){near, near}, near + 2 * (near - far));
}

static bool can_judge(const grn_course *course, const grn_run *run)
{
    return grn_run_is_ordered(course, run) && grn_span_length(run->samples) >= 3;
}

/* For each sample, the median over the panel of its spike, in typical changes. `spare` has room for
 * the samples and twice the panel. */
static void measure_spikes(const grn_course *course, double *spikes, double *spare)
{
    double *scales = spare, *column = spare + course->panel_size;
    for (size_t i = 0; i < course->panel_size; i++)
        scales[i] = typical_change(course, grn_course_values(course, course->panel[i]), column);
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t sample = run->samples.first;
             can_judge(course, run) && sample < run->samples.end; sample++) {
            for (size_t i = 0; i < course->panel_size; i++) {
                const double *values = grn_course_values(course, course->panel[i]);
                const interval range = expected_range(run, values, sample);
                const double spike = fmax(values[sample] - range.high, range.low - values[sample]);
                column[i] = spike > 0 && scales[i] > 0 ? spike / scales[i] : 0;
            }
            spikes[sample] = grn_median(column, course->panel_size);
        }
}

/* A jump that other series make at the same time is biology. So may be one at an end of a series,
 * unless other series show that it is not. */
static bool is_outlying(const grn_course *course, const grn_run *run, size_t sample,
                        const double *spikes, double least)
{
    if (spikes[sample] < least)
        return false;
    size_t peers = 0, alike = 0;
    for (const grn_run *other = course->runs; other < course->runs + course->run_count; other++) {
        const size_t peer = grn_course_find_time(course, other, course->times[sample]);
        if (other != run && can_judge(course, other) && peer != SIZE_MAX) {
            peers++;
            alike += OUTLYING_OVER_PEERS * spikes[peer] > spikes[sample];
        }
    }
    if (peers == 0)
        return sample > run->samples.first && sample + 1 < run->samples.end;
    return 3 * alike < peers;
}

grn_status grn_drop_outlying_samples(grn_course *course, grn_notes *notes, grn_error **error)
{
    if (course->panel_size < GRN_FEWEST_TO_CLEAN || course->row_count < FEWEST_SAMPLES)
        return GRN_OK;
    grn_status status = GRN_OK;
    double *spikes = nullptr;
    bool *dropped = nullptr;
    GRN_TRY(GRN_ALLOCATE(spikes, 2 * (course->sample_count + course->panel_size), error));
    GRN_TRY(GRN_ALLOCATE(dropped, course->sample_count, error));
    double *spare = spikes + course->sample_count;
    measure_spikes(course, spikes, spare);
    memcpy(spare, spikes, course->sample_count * sizeof *spare);
    const double usual = grn_select_real(spare, course->sample_count, course->sample_count * 6 / 7);
    const double least = fmax(OUTLYING_SAMPLE, OUTLYING_OVER_PEERS * usual);

    grn_mention outlying = {};
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t sample = run->samples.first; sample < run->samples.end; sample++) {
            /* An end is judged by its neighbours, so it looks outlying beside one that is. */
            const size_t inner = sample == run->samples.first     ? sample + 1
                                 : sample + 1 == run->samples.end ? sample - 1
                                                                  : sample;
            dropped[sample] = is_outlying(course, run, sample, spikes, least) &&
                              (inner == sample || !is_outlying(course, run, inner, spikes, least));
            if (dropped[sample])
                grn_course_mention(course, run, sample, &outlying);
        }
    if (outlying.count == 0)
        goto cleanup;
    GRN_TRY(grn_course_rearrange(course, nullptr, dropped, error));
    grn_course_standardize(course);
    status = grn_notes_format(notes, error,
                              "left out %zu outlying sample%s, far from the neighbouring times in "
                              "most genes: %s",
                              outlying.count, grn_plural(outlying.count), outlying.text);
cleanup:
    grn_free(spikes);
    grn_free(dropped);
    return status;
}

/* Lists for each sample one at the same time in the next run of its group, or else itself. */
static void list_witnesses(const grn_course *course, size_t *witnesses)
{
    for (size_t first = 0, end = 0; first < course->run_count; first = end) {
        end = grn_course_group_end(course, first);
        for (size_t run = first; run < end; run++) {
            const grn_run *next = &course->runs[run + 1 < end ? run + 1 : first];
            for (size_t i = course->runs[run].samples.first; i < course->runs[run].samples.end;
                 i++) {
                const size_t found = grn_course_find_time(course, next, course->times[i]);
                witnesses[i] = found != SIZE_MAX ? found : i;
            }
        }
    }
}

/* Returns how many values it moved. */
static size_t clip_gene(const grn_course *course, double *values, const size_t *witnesses,
                        double *spare)
{
    const double allowance = OUTLYING_VALUE * typical_change(course, values, spare);
    size_t moved = 0;
    for (size_t sample = 0; sample < course->sample_count; sample++)
        spare[sample] = values[sample];
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t i = run->samples.first; can_judge(course, run) && i < run->samples.end; i++) {
            interval range = expected_range(run, spare, i);
            if (witnesses[i] != i)
                range = widen(range, spare[witnesses[i]]);
            values[i] = fmax(range.low - allowance, fmin(range.high + allowance, spare[i]));
            moved += values[i] != spare[i];
        }
    return moved;
}

grn_status grn_clip_outlying_values(grn_course *course, grn_notes *notes, grn_error **error)
{
    if (course->row_count < FEWEST_SAMPLES)
        return GRN_OK;
    grn_status status = GRN_OK;
    size_t *witnesses = nullptr, moved = 0;
    double *spare = nullptr;
    GRN_TRY(GRN_ALLOCATE(witnesses, course->sample_count, error));
    GRN_TRY(GRN_ALLOCATE(spare, course->sample_count, error));
    list_witnesses(course, witnesses);
    for (size_t gene = 0; gene < course->gene_count; gene++)
        moved += clip_gene(course, grn_course_values(course, gene), witnesses, spare);
    grn_course_standardize(course);

    /* Normal noise has some 0.5% of its values this far out, which is no news. */
    const size_t total = course->gene_count * course->sample_count;
    if (moved > grn_max(total / 50, 3))
        status = grn_notes_format(notes, error,
                                  "%zu of %zu values stand far from their neighbours in time; the "
                                  "model draws them in",
                                  moved, total);
cleanup:
    grn_free(witnesses);
    grn_free(spare);
    return status;
}
