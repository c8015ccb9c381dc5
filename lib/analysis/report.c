#include "analysis/report.h"

#include "core/memory.h"
#include "core/text.h"

#include <string.h>

static void clear_report(void *self)
{
    grn_report *report = self;
    for (size_t i = 0; i < report->column_count; i++) {
        const grn_report_column *column = &report->columns[i];
        for (size_t row = 0; column->texts != nullptr && row < report->row_count; row++)
            grn_free(column->texts[row]);
        grn_free(column->texts);
        grn_free(column->numbers);
    }
    grn_free(report->columns);
    grn_notes_clear(&report->notes);
}

grn_status grn_report_create(const grn_heading *headings, grn_report **report, grn_error **error)
{
    size_t count = 0;
    while (headings[count].name != nullptr)
        count++;
    grn_status status = GRN_OK;
    grn_report *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_report, error));
    GRN_TRY(GRN_ALLOCATE(made->columns, count, error));
    made->headings = headings;
    made->column_count = count;
cleanup:
    *report = grn_keep_if_ok(made, status);
    return status;
}

void grn_report_free(grn_report *report)
{
    grn_release(report);
}

grn_status grn_report_add_row(grn_report *report, const grn_report_cell *cells, grn_error **error)
{
    const size_t row = report->row_count;
    for (size_t i = 0; i < report->column_count; i++) {
        grn_report_column *column = &report->columns[i];
        if (report->headings[i].type == GRN_COLUMN_TEXT)
            GRN_CHECK(GRN_RESERVE(column->texts, column->capacity, row + 1, error));
        else
            GRN_CHECK(GRN_RESERVE(column->numbers, column->capacity, row + 1, error));
    }
    bool copied = true;
    for (size_t i = 0; i < report->column_count; i++) {
        const grn_report_column *column = &report->columns[i];
        if (report->headings[i].type != GRN_COLUMN_TEXT)
            column->numbers[row] = cells[i].number;
        else if ((column->texts[row] = grn_text_copy(cells[i].text)) == nullptr)
            copied = false;
    }
    report->row_count++;
    return copied ? GRN_OK : GRN_NO_MEMORY(error);
}

size_t grn_report_row_count(const grn_report *report)
{
    return report != nullptr ? report->row_count : 0;
}

size_t grn_report_column_count(const grn_report *report)
{
    return report != nullptr ? report->column_count : 0;
}

const char *grn_report_column_name(const grn_report *report, size_t column)
{
    return column < grn_report_column_count(report) ? report->headings[column].name : nullptr;
}

grn_column_type grn_report_column_type(const grn_report *report, size_t column)
{
    return column < grn_report_column_count(report) ? report->headings[column].type : 0;
}

int32_t grn_report_is_summary(const grn_report *report)
{
    return report != nullptr && report->is_summary;
}

const grn_notes *grn_report_notes(const grn_report *report)
{
    return report != nullptr ? &report->notes : nullptr;
}

static grn_report_column find_column(const grn_report *report, const char *name)
{
    for (size_t i = 0; name != nullptr && i < grn_report_column_count(report); i++)
        if (strcmp(report->headings[i].name, name) == 0)
            return report->columns[i];
    return (grn_report_column){};
}

const double *grn_report_numbers(const grn_report *report, const char *name)
{
    return find_column(report, name).numbers;
}

const char *const *grn_report_texts(const grn_report *report, const char *name)
{
    return (const char *const *)find_column(report, name).texts;
}
