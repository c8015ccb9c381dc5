/* A course is the kinetic model's own copy of the data: rescaled, cleaned, with replicates merged,
 * and cut into rows. A row is one sample to be explained, with the sample before it. */
#ifndef GRN_SCORE_KINETIC_COURSE_H
#define GRN_SCORE_KINETIC_COURSE_H

#include "core/job.h"
#include "data/dataset.h"

typedef struct grn_span {
    size_t first, end;
} grn_span;

/* One series, or the mean of several replicates. */
typedef struct grn_run {
    grn_span samples, rows;
    size_t series; /* in the dataset: gives the run its kind and clamps */
    size_t group;  /* runs that follow one trajectory share a group, and lie together */
} grn_run;

typedef struct grn_row {
    size_t now, before; /* samples */
    double gap;         /* in steps; infinite for a steady state */
    double beat;        /* where `now` lies among all sampled times, at about one a row */
    double elapsed;     /* from the start of the series to `before` */
} grn_row;

typedef struct grn_course {
    const grn_dataset *dataset;
    size_t gene_count, sample_count, run_count, row_count;
    double *values;  /* [gene][dataset->sample_count], of which sample_count are in use */
    double *times;   /* in steps: the dataset's median gap is 1 */
    size_t *origins; /* a sample of the dataset that each came from */
    grn_run *runs;
    grn_row *rows;

    /* What averaging took away: differences between replicates, standardised. NULL if nothing. */
    double *deviations; /* [gene][dataset->sample_count] */
    size_t deviation_count;

    /* The genes that make choices for the whole dataset: an even spread of those that vary. */
    size_t *panel, panel_size;
} grn_course;

/* Clear the course whether or not this succeeds. The dataset must outlive it. */
grn_status grn_course_init(grn_course *course, const grn_dataset *dataset, grn_notes *notes,
                           grn_error **error);
void grn_course_clear(grn_course *course);

/* Moves run r to place places[r], and leaves out the samples flagged in `dropped`. Runs with one
 * place become one, averaged time by time. Either array may be NULL. */
grn_status grn_course_rearrange(grn_course *course, const size_t *places, const bool *dropped,
                                grn_error **error);

void grn_course_standardize(grn_course *course);
/* Subtracts each gene's mean within each run that has an order. */
void grn_course_center_runs(grn_course *course);

double grn_dot(const double *a, const double *b, size_t count);
double grn_mean(const double *values, size_t count);
/* To mean 0 and variance 1, or to zeros if they are constant. Returns their standard deviation. */
double grn_standardize(double *values, size_t count);

/* The run's sample at a time, or SIZE_MAX. */
size_t grn_course_find_time(const grn_course *course, const grn_run *run, double time);
/* Adds a sample to a note's list, by name or else by series and time. */
void grn_course_mention(const grn_course *course, const grn_run *run, size_t sample,
                        grn_mention *mention);

/* With fewer genes than this, what most of them share may well be their regulation. */
enum { GRN_FEWEST_TO_CLEAN = 12 };

/* Takes square roots or logarithms of raw values, unless many are negative. */
grn_status grn_choose_scale(grn_course *course, grn_notes *notes, grn_error **error);

/* The steps that clean a course, in their order. Each expects standardised values and leaves them
 * so, and says in a note what it changed. */
grn_status grn_remove_hidden_factors(grn_course *course, grn_notes *notes, grn_error **error);
grn_status grn_drop_outlying_samples(grn_course *course, grn_notes *notes, grn_error **error);
grn_status grn_group_replicates(grn_course *course, grn_error **error);
grn_status grn_clip_outlying_values(grn_course *course, grn_notes *notes, grn_error **error);
grn_status grn_average_replicates(grn_course *course, grn_notes *notes, grn_error **error);

grn_status grn_clean_deviations(grn_course *course, grn_error **error);
/* Evidence for an arc, as log odds, from how two genes' replicates deviate together. */
double grn_replicate_odds(const grn_course *course, size_t a, size_t b);

static inline double *grn_course_values(const grn_course *course, size_t gene)
{
    return course->values + gene * course->dataset->sample_count;
}

static inline size_t grn_span_length(grn_span span)
{
    return span.end - span.first;
}

static inline grn_series_kind grn_run_kind(const grn_course *course, const grn_run *run)
{
    return course->dataset->series[run->series].kind;
}

static inline bool grn_run_is_ordered(const grn_course *course, const grn_run *run)
{
    return grn_run_kind(course, run) != GRN_SERIES_STEADY_STATES;
}

/* The end of the group that starts at a run. */
static inline size_t grn_course_group_end(const grn_course *course, size_t first)
{
    size_t end = first + 1;
    while (end < course->run_count && course->runs[end].group == course->runs[first].group)
        end++;
    return end;
}

#endif
