/* Building a report. */
#ifndef GRN_ANALYSIS_REPORT_H
#define GRN_ANALYSIS_REPORT_H

#include "core/notes.h"
#include "core/object.h"

#include <grn/report.h>

/* A static list of these, which ends in {0}, gives a report its columns. */
typedef struct grn_heading {
    const char *name;
    grn_column_type type;
} grn_heading;

typedef union grn_report_cell {
    double number;
    const char *text;
} grn_report_cell;

/* One of the two arrays is in use. */
typedef struct grn_report_column {
    double *numbers;
    char **texts;
    size_t capacity;
} grn_report_column;

struct grn_report {
    grn_object object;
    const grn_heading *headings;
    grn_report_column *columns;
    size_t column_count, row_count;
    bool is_summary;
    grn_notes notes;
};

grn_status grn_report_create(const grn_heading *headings, grn_report **report, grn_error **error);

/* Copies one cell per column. After a failure the report is fit only to be freed. */
grn_status grn_report_add_row(grn_report *report, const grn_report_cell *cells, grn_error **error);

#endif
