/* The rows and columns of a wide table, and which column labels the rows. */
#include "core/memory.h"
#include "io/layout.h"
#include "io/number.h"
#include "io/timeline.h"

#include <math.h>
#include <string.h>

grn_status grn_axis_allocate(grn_axis *axis, size_t most_lines, grn_error **error)
{
    return GRN_ALLOCATE(axis->lines, most_lines, error);
}

bool grn_axis_repeats_first(const grn_axis *axis)
{
    for (size_t i = 1; i < axis->count; i++)
        if (strcmp(axis->lines[i].label, axis->lines[0].label) == 0)
            return true;
    return false;
}

void grn_axes_clear(grn_axes *axes)
{
    grn_free(axes->rows.lines);
    grn_free(axes->columns.lines);
    grn_free(axes->fact_rows.lines);
    *axes = (grn_axes){};
}

static bool column_behaves_as_times(const grn_frame *frame, size_t column)
{
    const char *cells[GRN_LABELS_TO_JUDGE] = {nullptr};
    return grn_behave_as_times(cells, grn_frame_column(frame, column, cells, GRN_LENGTH(cells)));
}

grn_status grn_axis_judge(const grn_axis *axis, grn_time_likeness *likeness, grn_error **error)
{
    const char *labels[GRN_LABELS_TO_JUDGE] = {nullptr};
    size_t count = 0;
    for (size_t i = 0; i < axis->count && count < GRN_LENGTH(labels); i++) {
        const grn_line *line = &axis->lines[i];
        if (line->label != nullptr && !line->is_text && line->role == GRN_ROLE_NONE)
            labels[count++] = line->label;
    }
    return grn_time_likeness_of(labels, count, likeness, error);
}

/* True if the numbers rise by one step, except where they start over, as measurements never do. */
static bool is_evenly_spaced(const grn_frame *frame, size_t column)
{
    enum { LEAST_POINTS = 5, ENOUGH_POINTS = 100000 };
    double first = 0, previous = 0, step = 0;
    size_t run = 0, longest = 0;
    for (size_t row = 0; row < grn_min(frame->row_count, ENOUGH_POINTS); row++) {
        double time = 0;
        if (!grn_parse_number(grn_frame_cell(frame, row, column), &time))
            return false;
        first = row == 0 ? time : first;
        step = row == 1 ? time - first : step;
        const bool starts_over = time == first && row != 1;
        if (!starts_over && !(fabs(time - previous - step) < 1e-3 * step))
            return false;
        run = starts_over ? 1 : run + 1;
        longest = grn_max(longest, run);
        previous = time;
    }
    return longest >= LEAST_POINTS;
}

/* True for round numbers that rise, beside measurements that are never round. */
static bool stands_out_as_times(const grn_frame *frame, size_t column)
{
    enum { LEAST_POINTS = 3 };
    const size_t count = grn_min(frame->row_count, GRN_LABELS_TO_JUDGE);
    size_t round = 0, fractional = 0;
    for (size_t row = 0; row < count; row++) {
        double time = 0, value = 0;
        round += grn_parse_number(grn_frame_cell(frame, row, column), &time) && time == floor(time);
        fractional += grn_parse_number(grn_frame_cell(frame, row, column + 1), &value) &&
                      4 * value != floor(4 * value);
    }
    return count >= LEAST_POINTS && round == count && 3 * fractional > 2 * count &&
           column_behaves_as_times(frame, column);
}

static grn_line describe_column(const grn_frame *frame, size_t column)
{
    const char *heading = grn_frame_heading(frame, column);
    grn_line line = {column, frame->has_header ? heading : nullptr, grn_heading_role(heading),
                     .is_text = grn_frame_column_is_text(frame, column)};
    if (column > 0 && column < frame->annotation_columns)
        line.role = GRN_ROLE_ANNOTATION;
    return line;
}

/* Skips row numbers and the like, if the next column makes better labels. */
static size_t first_telling_column(const grn_frame *frame)
{
    if (frame->width < 3 || frame->annotation_columns > 0)
        return 0;
    const grn_line first = describe_column(frame, 0), second = describe_column(frame, 1);
    if (first.role == GRN_ROLE_ANNOTATION && second.is_text)
        return 1;
    const bool may_name_rows =
        first.role == GRN_ROLE_GENE || first.role <= GRN_ROLE_TIME ||
        (first.role != GRN_ROLE_ANNOTATION &&
         (first.is_text ? grn_frame_count_first(frame, 0, 2) == 1 : first.role != GRN_ROLE_NONE));
    for (size_t column = 1; column < frame->width && !may_name_rows; column++)
        if (grn_word_in(grn_frame_heading(frame, column), "gene*|symbol|probe*|orf") &&
            grn_frame_column_is_text(frame, column))
            return column;
    const bool second_labels =
        second.role == GRN_ROLE_NONE
            ? second.is_text
            : second.role <= GRN_ROLE_GENE &&
                  (second.is_text || !grn_heading_is_doubtful(second.label) ||
                   column_behaves_as_times(frame, 1));
    return second_labels && grn_frame_column_is_index(frame, 0);
}

static grn_status labels_rows(const grn_axes *axes, bool *is_label, grn_error **error)
{
    const grn_frame *frame = axes->frame;
    const grn_line *column = &axes->label_column;
    *is_label = column->is_text || axes->fact_rows.count > 0 || frame->annotation_columns > 0 ||
                (column->label != nullptr && *column->label == '\0') ||
                is_evenly_spaced(frame, column->base) || stands_out_as_times(frame, column->base);
    if (*is_label || column->label == nullptr)
        return GRN_OK;
    grn_time_likeness likeness = GRN_UNLIKE_TIMES;
    if (column->role == GRN_ROLE_NONE) {
        /* Numbers that name genes, under a heading that is no time though the others are. */
        grn_label label;
        grn_label_parse(column->label, GRN_ENDS_AS_IT_SEEMS, &label);
        GRN_CHECK(grn_axis_judge(&axes->columns, &likeness, error));
        *is_label = likeness > GRN_UNLIKE_TIMES &&
                    label.evidence < (likeness == GRN_LIKE_TIMES_BY_NUMBERS ? GRN_TIME_POSSIBLE
                                                                            : GRN_TIME_STATED);
    } else if (column->role < GRN_FACT_COUNT && grn_heading_is_doubtful(column->label)) {
        *is_label = column->role == GRN_ROLE_TIME && column_behaves_as_times(frame, column->base);
    } else {
        *is_label = column->role <= GRN_ROLE_GENE;
    }
    return GRN_OK;
}

static bool is_empty_column(const grn_frame *frame, size_t column)
{
    for (size_t row = 0; row < frame->row_count; row++)
        if (*grn_frame_cell(frame, row, column) != '\0')
            return false;
    const char *heading = grn_frame_heading(frame, column);
    return *heading == '\0' || strncmp(heading, "Unnamed: ", strlen("Unnamed: ")) == 0;
}

static void append_column(grn_axes *axes, grn_line line)
{
    const grn_axis *columns = &axes->columns;
    const grn_line *previous = columns->count > 0 ? &columns->lines[columns->count - 1] : nullptr;
    /* Text among measurements is a fault to report, which needs the column read. */
    if (line.is_text && line.role == GRN_ROLE_NONE && previous != nullptr && !previous->is_text)
        line.is_text = !grn_frame_column_has_measurements(axes->frame, line.base);
    /* Among a test's results, these letters are its statistics. */
    if (previous != nullptr && previous->role == GRN_ROLE_ANNOTATION &&
        previous->label != nullptr && grn_word_in(previous->label, "aveexpr|adjpval|logcpm") &&
        grn_word_in(line.label, "t|b|f|lr"))
        line.role = GRN_ROLE_ANNOTATION;
    grn_axis_append(&axes->columns, line);
}

static grn_status find_columns(grn_axes *axes, grn_error **error)
{
    const grn_frame *frame = axes->frame;
    size_t first = 0;
    while (first + 1 < frame->width && is_empty_column(frame, first))
        first++;
    if (first == 0 && axes->fact_rows.count == 0)
        first = first_telling_column(frame);
    axes->label_column = describe_column(frame, first);
    size_t start = 0;
    while (start < first && grn_frame_column_is_index(frame, start))
        start++;
    GRN_CHECK(grn_axis_allocate(&axes->columns, frame->width, error));
    for (size_t column = start; column < frame->width; column++) {
        if (column != first && !is_empty_column(frame, column))
            append_column(axes, describe_column(frame, column));
        GRN_CHECK(grn_job_check(frame->grid->job, error));
    }
    GRN_CHECK(labels_rows(axes, &axes->has_row_labels, error));
    if (axes->has_row_labels)
        return GRN_OK;
    grn_axis_append(&axes->columns, axes->label_column);
    grn_line *lines = axes->columns.lines;
    memmove(lines + 1, lines, (axes->columns.count - 1) * sizeof *lines);
    lines[0] = axes->label_column;
    return GRN_OK;
}

/* True if the row has text, and no number, in the columns of numbers. */
static bool is_text_row(const grn_axes *axes, size_t row)
{
    double value = 0;
    /* A row of units may leave most cells blank, its label among them. */
    const char *label = grn_frame_cell(axes->frame, row, axes->label_column.base);
    bool has_text = axes->has_row_labels && row == 0 && axes->fact_rows.count == 0 &&
                    label[strspn(label, "-")] == '\0';
    /* pandas names the axis in a row of its own, under a header of several rows. */
    has_text |= axes->fact_rows.count == 0 && grn_heading_is_plainly_of_genes(label);
    for (size_t i = 0; i < axes->columns.count; i++) {
        const grn_line *column = &axes->columns.lines[i];
        if (column->is_text || column->role != GRN_ROLE_NONE)
            continue;
        const grn_cell_kind kind =
            grn_classify_cell(grn_frame_cell(axes->frame, row, column->base), &value);
        if (kind == GRN_CELL_NUMBER || kind == GRN_CELL_INFINITE)
            return false;
        has_text |= kind == GRN_CELL_TEXT;
    }
    return has_text;
}

/* Rows of text count as annotation only before the first row of measurements. */
static grn_status find_rows(grn_axes *axes, grn_error **error)
{
    const grn_frame *frame = axes->frame;
    bool is_leading = frame->has_header;
    GRN_CHECK(grn_axis_allocate(&axes->rows, frame->row_count, error));
    for (size_t row = 0; row < frame->row_count; row++) {
        const grn_row *at = &frame->grid->rows[frame->rows[row]];
        grn_line line = {at->first, .role = GRN_ROLE_NONE, .follows_blank = at->follows_blank};
        if (axes->has_row_labels) {
            line.label = grn_frame_cell(frame, row, axes->label_column.base);
            /* CDT labels its rows of annotation in the first column, and its genes in the second.
             */
            if (*line.label == '\0' &&
                grn_heading_role(grn_frame_cell(frame, row, 0)) != GRN_ROLE_NONE)
                line.label = grn_frame_cell(frame, row, 0);
            line.role = grn_heading_role(line.label);
        }
        line.is_text = row < frame->annotation_rows || (is_leading && is_text_row(axes, row));
        is_leading &= line.is_text || line.role != GRN_ROLE_NONE;
        grn_axis_append(&axes->rows, line);
        GRN_CHECK(grn_job_step(frame->grid->job, row, error));
    }
    return GRN_OK;
}

static grn_status find_fact_rows(grn_axes *axes, grn_error **error)
{
    const grn_frame *frame = axes->frame;
    GRN_CHECK(grn_axis_allocate(&axes->fact_rows, frame->header, error));
    for (size_t row = 0; frame->has_header && row < frame->header; row++) {
        const grn_row *at = &frame->grid->rows[row];
        const char *label = grn_grid_cell(frame->grid, row, 0);
        const grn_line line = {at->first, label, grn_heading_role(label), .is_text = true};
        if (at->is_comment && *label == '#' && line.role < GRN_FACT_COUNT &&
            frame->grid->separator != GRN_SEPARATOR_BLANKS && at->count >= frame->width &&
            at->width <= frame->width && strchr(label, ' ') == nullptr)
            grn_axis_append(&axes->fact_rows, line);
    }
    return GRN_OK;
}

grn_status grn_axes_find(const grn_frame *frame, grn_axes *axes, grn_error **error)
{
    if (grn_max(frame->row_count, frame->width - 1) > GRN_MAX_SAMPLES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT,
                        "the table has more rows or columns than the limit of %d samples",
                        GRN_MAX_SAMPLES);
    axes->frame = frame;
    GRN_CHECK(find_fact_rows(axes, error));
    GRN_CHECK(find_columns(axes, error));
    return find_rows(axes, error);
}
