/* A failed write fails the commit too, so only the commit is checked. */
#include "analysis/report.h"

#include <grn/io.h>

static void write_cell(grn_output *output, const grn_report *report, size_t row, size_t column,
                       int32_t end)
{
    const grn_report_column *cells = &report->columns[column];
    if (report->headings[column].type == GRN_COLUMN_TEXT)
        grn_output_write_text(output, cells->texts[row], end, nullptr);
    else
        grn_output_write_real(output, cells->numbers[row], end, nullptr);
}

static void write_summary(grn_output *output, const grn_report *report)
{
    for (size_t column = 0; column < report->column_count; column++) {
        grn_output_write_text(output, report->headings[column].name, '\t', nullptr);
        write_cell(output, report, 0, column, '\n');
    }
}

static void write_table(grn_output *output, const grn_report *report)
{
    const size_t last = report->column_count - 1;
    for (size_t column = 0; column <= last; column++)
        grn_output_write_text(output, report->headings[column].name, column < last ? '\t' : '\n',
                              nullptr);
    for (size_t row = 0; row < report->row_count; row++)
        for (size_t column = 0; column <= last; column++)
            write_cell(output, report, row, column, column < last ? '\t' : '\n');
}

grn_status grn_report_write(const grn_report *report, const char *path, grn_error **error)
{
    GRN_REQUIRE(report != nullptr);
    grn_output *output = nullptr;
    GRN_CHECK(grn_output_open(path, &output, error));
    if (report->is_summary)
        write_summary(output, report);
    else
        write_table(output, report);
    const grn_status status = grn_output_commit(output, error);
    grn_output_free(output);
    return status;
}
