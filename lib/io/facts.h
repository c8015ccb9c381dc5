/* What a file says about each sample, as text: its name, time, series and so on. Tables, sample
 * sheets and pseudotime tables all come down to this. */
#ifndef GRN_IO_FACTS_H
#define GRN_IO_FACTS_H

#include "core/job.h"
#include "core/names.h"
#include "core/notes.h"
#include "io/words.h"

#include <grn/dataset.h>

/* Valid when zeroed but for `count`. The texts belong to a grid, or to `kept`. */
typedef struct grn_facts {
    size_t count;
    const char **of[GRN_FACT_COUNT]; /* each is NULL, or has a text per sample */
    bool *follows_blank;             /* or NULL */
    size_t *sources; /* which of the table's samples each one is; NULL if they are the same */
    double time_unit;
    bool are_cells;    /* their times are pseudotimes */
    bool are_literal;  /* a program wrote them, so none is a slip of the hand */
    bool are_separate; /* each sample is a series of its own */
    grn_names *kept;
} grn_facts;

/* Records a fact. A second condition or replicate is joined to the first, as in "WT_heat". */
grn_status grn_facts_set(grn_facts *facts, grn_role role, size_t sample, const char *text,
                         grn_error **error);
/* Takes in what the heading of the times says about them. */
void grn_facts_head_times(grn_facts *facts, const char *heading);
/* Replaces the text by a copy that lasts as long as the facts. */
grn_status grn_facts_keep(grn_facts *facts, const char **text, grn_error **error);
void grn_facts_clear(grn_facts *facts);

/* The word for each grn_series_kind in a table. */
extern const char *const grn_series_kind_words[];

/* A dataset of zeros with the series that the facts describe. */
typedef struct grn_design {
    grn_dataset *dataset;
    size_t *sources; /* for each of its samples, the table's */
    double time_unit;
} grn_design;

/* `stem` names the series that the facts leave unnamed; if it is "", they are numbered. */
grn_status grn_design_make(const grn_facts *facts, const grn_names *genes, const char *stem,
                           grn_job *job, grn_design *design, grn_notes *notes, grn_error **error);
void grn_design_clear(grn_design *design);

#endif
