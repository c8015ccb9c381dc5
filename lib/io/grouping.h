/* Sorting samples into series. */
#ifndef GRN_IO_GROUPING_H
#define GRN_IO_GROUPING_H

#include "io/facts.h"

/* What the samples of one series share. The texts are indices into a set of names, with 0 for "".
 */
typedef struct grn_series_key {
    uint32_t series, condition, replicate, clamped;
    grn_series_kind kind;
    uint32_t part; /* from 1, where samples with all the above in common make several series */
    bool part_is_replicate;
} grn_series_key;

typedef struct grn_member {
    grn_series_key key;
    uint32_t sample;
    uint32_t leader; /* the first sample of its series in the file */
    double time;     /* NaN if the samples have none */
    bool follows_blank;
} grn_member;

/* Sets each member's part and leader, and sorts them by series, in the file's order, and by time.
 * *lone is how many series have a single sample, though they are meant to run in time. */
grn_status grn_group_members(grn_member *members, size_t count, grn_job *job, size_t *lone,
                             grn_error **error);

/* A new array with, for each text, the first one that grn_fold_typing makes the same. */
grn_status grn_first_spellings(const grn_names *texts, grn_job *job, uint32_t **firsts,
                               bool *have_variants, grn_error **error);

/* Gives each series of the dataset the kind, name, labels and clamps of its grouped members. */
grn_status grn_label_series(grn_dataset *dataset, const grn_member *members, const grn_names *texts,
                            const char *stem, grn_job *job, grn_notes *notes, grn_error **error);

#endif
