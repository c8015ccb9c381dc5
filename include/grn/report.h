/* A report is a table of results with named columns of text or numbers, such as an evaluation or a
 * list of enriched terms. A report that sums something up has one row. */
#ifndef GRN_REPORT_H
#define GRN_REPORT_H

#include <grn/base.h>

GRN_BEGIN_DECLS

typedef struct grn_report grn_report;

typedef int32_t grn_column_type;
enum {
    GRN_COLUMN_TEXT = 1,
    GRN_COLUMN_INTEGER = 2, /* whole numbers, held as doubles */
    GRN_COLUMN_REAL = 3     /* NaN where a value is undefined */
};

GRN_API void grn_report_free(grn_report *report);

GRN_API size_t grn_report_row_count(const grn_report *report);
GRN_API size_t grn_report_column_count(const grn_report *report);
GRN_API const char *grn_report_column_name(const grn_report *report, size_t column);
GRN_API grn_column_type grn_report_column_type(const grn_report *report, size_t column);
/* 1 if the report always has one row, so that it reads best as names and values. */
GRN_API int32_t grn_report_is_summary(const grn_report *report);
GRN_API const grn_notes *grn_report_notes(const grn_report *report);

/* The column of this name, one entry per row. NULL if there is none of that type, or no row. */
GRN_API const double *grn_report_numbers(const grn_report *report, const char *name);
GRN_API const char *const *grn_report_texts(const grn_report *report, const char *name);

/* Writes a table with a header, or a summary as rows of name and value. The path works as it does
 * for grn_output_open: CSV if it ends in ".csv", else TSV. */
GRN_API grn_status grn_report_write(const grn_report *report, const char *path, grn_error **error);

GRN_END_DECLS

#endif
