/* One way to read all the labels of an axis. timeline.c chooses among them. */
#ifndef GRN_IO_READING_H
#define GRN_IO_READING_H

#include "io/timeline.h"

typedef struct grn_reading {
    bool as_clock;
    grn_label_ending ending;
    bool hyphen_is_minus;     /* as in "day-1" beside "day0" */
    bool point_is_minus;      /* as in R's "X.10" beside "X0" */
    bool point_separates;     /* as in "cdc28.10" */
    bool underscore_is_point; /* as in "0_5h" beside "1h" */
    bool drops_serial;        /* such as the "_S12_L001" that a sequencer gives each sample */
    size_t suffix;     /* the length of an ending such as ".CEL" or "/quant.sf" that all share */
    bool drops_digits; /* of groups, as in "GSM123_WT_0h", where each sample has its own */
} grn_reading;

typedef struct grn_reading_tally {
    size_t stated, possible, colons, dates, clocks;
} grn_reading_tally;

/* The one that the labels' punctuation suggests. */
grn_reading grn_plain_reading(const char *const *labels, size_t count);
/* True if a name ends in what would be a fraction with a final zero, which no time has. */
bool grn_has_separating_point(const char *const *labels, size_t count);

/* Replaces what the timeline holds. */
grn_status grn_read_labels(const char *const *labels, size_t count, grn_reading how,
                           grn_timeline *timeline, grn_reading_tally *seen, grn_error **error);
/* Converts to the smallest unit. A time without one is ambiguous if the others have several. */
void grn_unify_units(const char *const *labels, double unit, const grn_reading_tally *seen,
                     grn_timeline *timeline);
/* Finds the replicates that a program made by renaming repeated labels. */
grn_status grn_number_replicates(grn_timeline *timeline, grn_error **error);

#endif
