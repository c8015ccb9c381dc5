/* Reading all the labels of an axis together, since only together do they show whether "alpha7"
 * holds a time, as it does among "alpha0" and "alpha14", or does not, like "G7". */
#ifndef GRN_IO_TIMELINE_H
#define GRN_IO_TIMELINE_H

#include "core/job.h"
#include "core/names.h"
#include "io/label.h"

typedef struct grn_moment {
    double time; /* NaN if the label has none */
    double unit;
    uint32_t group, replicate; /* in the timeline's names, where 0 is "" */
    grn_time_evidence evidence;
} grn_moment;

/* Clearing a zeroed one is harmless. */
typedef struct grn_timeline {
    size_t count;
    grn_moment *moments;
    grn_names *names;
    grn_time_evidence evidence; /* the weakest of any label */
    double unit;                /* of all times, in seconds; 0 if unknown */
    bool has_replicates;
    bool may_be_replicates; /* as the "times" of "WT1 WT2 KO1 KO2" may */
    const char *exception;  /* a label that keeps the others from being times, or NULL */
    grn_job *job;           /* polled while the labels are read; may be NULL */
} grn_timeline;

/* For the labels of samples. If they hold no times, the evidence is GRN_TIME_ABSENT. `unit` is that
 * of times that state none, or 0. */
grn_status grn_timeline_from_labels(const char *const *labels, size_t count, double unit,
                                    grn_job *job, grn_timeline *timeline, grn_error **error);
/* For cells that are known to be times. Those that are not get NaN. */
grn_status grn_timeline_from_times(const char *const *cells, size_t count, double unit,
                                   grn_job *job, grn_timeline *timeline, grn_error **error);
void grn_timeline_clear(grn_timeline *timeline);

bool grn_timeline_has_zero(const grn_timeline *timeline);
/* True if each label's number is one more than the last one's, in a single group. */
bool grn_timeline_is_count(const grn_timeline *timeline);
/* True if no time falls within a group. */
bool grn_timeline_rises(const grn_timeline *timeline);

/* True for round or evenly spaced numbers that rise, and fall only to start over. */
bool grn_behave_as_times(const char *const *cells, size_t count);

typedef enum grn_time_likeness {
    GRN_UNLIKE_TIMES,
    GRN_LIKE_INDICES, /* 1, 2, 3, or numbers that merely rise, as sorted identifiers do */
    GRN_LIKE_TIMES_BY_NUMBERS,
    GRN_LIKE_TIMES,
    GRN_LIKE_TIMES_FROM_ZERO
} grn_time_likeness;

/* How much the first labels of an axis look like those of samples in time. */
enum { GRN_LABELS_TO_JUDGE = 500 };
grn_status grn_time_likeness_of(const char *const *labels, size_t count,
                                grn_time_likeness *likeness, grn_error **error);

#endif
