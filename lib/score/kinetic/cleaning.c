/* What goes wrong with whole samples and with single values. All of it shows as roughness: a sample
 * that stands apart from both its neighbours in time. */
#include "score/kinetic/course.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"

#include <math.h>

/* With fewer genes, what most of them share may well be their regulation. */
enum { FEWEST_GENES = 12, FEWEST_SAMPLES = 6 };

/* The variance of the median of n standard normal values, times n. */
static const double MEDIAN_VARIANCE = 1.57;
/* Offsets are removed if they make this share of the roughness, and this many times chance. */
static const double OFFSET_SHARE = 0.08;
static const double OFFSET_OVER_CHANCE = 3;
/* A sample is outlying if the median gene's spike is this many of its typical changes, and this
 * many times that of the same time in other series. */
static const double OUTLYING_SAMPLE = 1.1;
static const double OUTLYING_OVER_PEERS = 2.5;
/* A value may stand this many typical changes apart from its neighbours. */
static const double OUTLYING_VALUE = 2;

/* Each inner sample's distance from the line through its neighbours. Returns how many there are. */
static size_t list_roughness(const grn_course *course, const double *values, double *roughness)
{
    size_t count = 0;
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t i = run->samples.first + 1;
             grn_run_is_ordered(course, run) && i + 1 < run->samples.end; i++) {
            const double *times = course->times;
            const double share = (times[i] - times[i - 1]) / (times[i + 1] - times[i - 1]);
            roughness[count++] = values[i] - (1 - share) * values[i - 1] - share * values[i + 1];
        }
    return count;
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* The share of the panel's roughness that is common to its genes. `table` has room for the samples
 * of the panel and one more row, and `column` for the panel. */
static double common_roughness(const grn_course *course, double *table, double *column)
{
    size_t count = 0;
    for (size_t i = 0; i < course->panel_size; i++) {
        double *roughness = table + i * course->sample_count;
        count = list_roughness(course, grn_course_values(course, course->panel[i]), roughness);
        grn_standardize(roughness, count);
    }
    double squares = 0;
    for (size_t sample = 0; sample < count; sample++) {
        for (size_t i = 0; i < course->panel_size; i++)
            column[i] = table[i * course->sample_count + sample];
        squares += pow(grn_median(column, course->panel_size), 2);
    }
    return count >= FEWEST_SAMPLES ? squares / (double)count : 0;
}

/* Each gene loses the samples' mean times its own slope. The slope is that of their roughness, so
 * that a slow trend of the gene's own does not pass for a share in the offsets. */
static void subtract_offsets(grn_course *course, double *spare)
{
    const size_t samples = course->sample_count;
    double *offsets = spare, *common = spare + samples, *own = spare + 2 * samples;
    for (size_t i = 0; i < samples; i++)
        offsets[i] = 0;
    for (size_t gene = 0; gene < course->gene_count; gene++)
        for (size_t i = 0; i < samples; i++)
            offsets[i] += grn_course_values(course, gene)[i];
    const size_t count = list_roughness(course, offsets, common);
    const double squares = dot(common, common, count);
    for (size_t gene = 0; squares > 0 && gene < course->gene_count; gene++) {
        double *values = grn_course_values(course, gene);
        list_roughness(course, values, own);
        const double slope = dot(own, common, count) / squares;
        for (size_t i = 0; i < samples; i++)
            values[i] -= slope * offsets[i];
        /* What is left of a gene that was nothing but the offsets is rounding. */
        if (grn_standardize(values, samples) < 1e-9)
            for (size_t i = 0; i < samples; i++)
                values[i] = 0;
    }
}

grn_status grn_remove_sample_offsets(grn_course *course, grn_notes *notes, grn_error **error)
{
    if (course->panel_size < FEWEST_GENES)
        return GRN_OK;
    double *spare = NULL;
    const size_t table_size = course->panel_size * course->sample_count;
    GRN_CHECK(GRN_ALLOCATE(spare, table_size + course->panel_size, error));
    const double share = common_roughness(course, spare, spare + table_size);
    const double chance = MEDIAN_VARIANCE / (double)course->panel_size;
    const bool has_offsets = share > fmax(OFFSET_SHARE, OFFSET_OVER_CHANCE * chance);
    if (has_offsets)
        subtract_offsets(course, spare);
    grn_free(spare);
    if (!has_offsets)
        return GRN_OK;
    return grn_notes_add(notes,
                         "most genes jump together from sample to sample, as with an offset per "
                         "array; the model removes that common part",
                         error);
}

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
                        const double *spikes)
{
    if (spikes[sample] < OUTLYING_SAMPLE)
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
    if (course->panel_size < FEWEST_GENES || course->row_count < FEWEST_SAMPLES)
        return GRN_OK;
    grn_status status = GRN_OK;
    double *spikes = NULL;
    bool *dropped = NULL;
    GRN_TRY(GRN_ALLOCATE(spikes, 2 * (course->sample_count + course->panel_size), error));
    GRN_TRY(GRN_ALLOCATE(dropped, course->sample_count, error));
    measure_spikes(course, spikes, spikes + course->sample_count);

    grn_mention outlying = {0};
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++)
        for (size_t sample = run->samples.first; sample < run->samples.end; sample++) {
            /* An end is judged by its neighbours, so it looks outlying beside one that is. */
            const size_t inner = sample == run->samples.first     ? sample + 1
                                 : sample + 1 == run->samples.end ? sample - 1
                                                                  : sample;
            dropped[sample] = is_outlying(course, run, sample, spikes) &&
                              (inner == sample || !is_outlying(course, run, inner, spikes));
            if (dropped[sample])
                grn_course_mention(course, run, sample, &outlying);
        }
    if (outlying.count == 0)
        goto cleanup;
    GRN_TRY(grn_course_rearrange(course, NULL, dropped, error));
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
    size_t *witnesses = NULL, moved = 0;
    double *spare = NULL;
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
