/* Headers as spreadsheets save them: over several rows, and with merged cells. */
#include "core/memory.h"
#include "io/frame.h"
#include "io/label.h"
#include "io/words.h"

#include <string.h>

static bool has_values(const grn_frame *frame, size_t column)
{
    return grn_grid_cell_kind(frame->grid, frame->rows[0], column) == GRN_CELL_NUMBER ||
           grn_grid_cell_kind(frame->grid, frame->rows[frame->row_count - 1], column) ==
               GRN_CELL_NUMBER;
}

/* As in "0h,,2h,,", where each time heads the columns of its replicates. */
static bool continues_time(const grn_frame *frame, size_t column, const char *previous)
{
    return column > 1 && *grn_frame_heading(frame, column) == '\0' &&
           grn_label_states_time(previous) && has_values(frame, column);
}

/* How many of a row's cells past the first are the same as its last. */
static size_t count_last(const grn_frame *frame, size_t row)
{
    const char *last = grn_grid_cell(frame->grid, row, frame->width - 1);
    size_t copies = 0;
    for (size_t column = 1; column < frame->width; column++)
        copies += strcmp(grn_grid_cell(frame->grid, row, column), last) == 0;
    return copies;
}

static bool is_corner(const char *cell)
{
    return *cell == '\0' || grn_heading_role(cell) <= GRN_ROLE_GENE;
}

/* True if the row can head groups of columns, given the last heading below it. */
static bool heads_groups(const grn_frame *frame, size_t row, const char *last)
{
    const grn_grid *grid = frame->grid;
    const grn_row *upper = &grid->rows[row];
    if (upper->is_comment || upper[1].follows_blank || upper->width < 3 ||
        upper->width > frame->width)
        return false;
    size_t filled = 0;
    for (size_t column = 1; column < frame->width; column++)
        filled += *grn_grid_cell(grid, row, column) != '\0';
    return filled > 1 && is_corner(grn_grid_cell(grid, row, 0)) &&
           (grn_label_states_time(last) ||
            grn_label_states_time(grn_grid_cell(grid, row, upper->width - 1)));
}

/* Rows without a label go on with the header, if it and the last of them repeat their cells. */
static size_t count_lower_rows(const grn_frame *frame, size_t most)
{
    size_t count = 0;
    while (count < most && count + 1 < frame->row_count &&
           frame->rows[count] == frame->header + count + 1 &&
           *grn_frame_cell(frame, count, 0) == '\0')
        count++;
    if (count == 0 || *grn_frame_cell(frame, count, 0) == '\0')
        return 0;
    const size_t row = frame->header + count, copies = count_last(frame, row);
    const char *last = grn_grid_cell(frame->grid, row, frame->width - 1);
    const bool go_on = *last != '\0' && copies > 1 && copies + 1 < frame->width &&
                       count_last(frame, frame->header) > 1 && heads_groups(frame, row - 1, last);
    return go_on ? count : 0;
}

/* The row above counts if the header needs it, since its last label comes twice. */
static bool needs_upper_row(const grn_frame *frame)
{
    const char *last = frame->headings[frame->width - 1];
    size_t copies = 0;
    for (size_t column = 1; column < frame->width && frame->header > frame->upper_rows; column++)
        copies += strcmp(frame->headings[column], last) == 0;
    return copies > 1 && heads_groups(frame, frame->header - frame->upper_rows - 1, last);
}

/* "WT" over "0" gives "WT_0", and "0" over "1" under the heading of times gives "t0_1". */
static grn_status join(grn_frame *frame, const char *upper, const char *lower, bool upper_is_time,
                       const char **heading, grn_error **error)
{
    char both[GRN_LONGEST_LABEL], *copy = nullptr;
    double number = 0;
    const bool upper_is_bare = grn_parse_number(upper, &number);
    const bool lower_is_bare = grn_parse_number(lower, &number);
    grn_text_print(both, sizeof both, "%s%.100s_%s%.100s",
                   upper_is_bare && upper_is_time ? "t" : "", upper,
                   lower_is_bare && !upper_is_time ? "t" : "", lower);
    GRN_CHECK(grn_text_pool_copy(&frame->joined, both, &copy, error));
    *heading = copy;
    return GRN_OK;
}

static grn_status join_upper_row(grn_frame *frame, grn_error **error)
{
    const size_t row = frame->header - ++frame->upper_rows;
    const char *corner = grn_grid_cell(frame->grid, row, 0), *upper = "";
    if (*frame->headings[0] == '\0' && grn_heading_role(corner) == GRN_ROLE_GENE)
        frame->headings[0] = corner;
    for (size_t column = 1; column < frame->width; column++) {
        const char *above = grn_grid_cell(frame->grid, row, column);
        const char **heading = &frame->headings[column];
        upper = *above != '\0' ? above : upper;
        const bool upper_is_time =
            grn_heading_role(corner) == GRN_ROLE_TIME || grn_label_states_time(upper);
        if (*upper != '\0' && **heading != '\0')
            GRN_CHECK(join(frame, upper, *heading, upper_is_time, heading, error));
        GRN_CHECK(grn_job_step(frame->grid->job, column, error));
    }
    return GRN_OK;
}

grn_status grn_frame_complete_headings(grn_frame *frame, grn_error **error)
{
    enum { MOST_UPPER_ROWS = 3 };
    if (!frame->has_header)
        return GRN_OK;
    const size_t most_upper_rows = frame->header_shift == 0 ? MOST_UPPER_ROWS : 0;
    for (size_t left = count_lower_rows(frame, most_upper_rows); left > 0; left--)
        grn_frame_lower_header(frame);
    const char **headings = nullptr, *lower = "";
    grn_status status = GRN_ALLOCATE(headings, frame->width, error);
    for (size_t column = 0; column < frame->width && status == GRN_OK; column++) {
        if (!continues_time(frame, column, lower))
            lower = grn_frame_heading(frame, column);
        headings[column] = lower;
        status = grn_job_step(frame->grid->job, column, error);
    }
    frame->headings = headings;
    while (status == GRN_OK && frame->upper_rows < most_upper_rows && needs_upper_row(frame))
        status = join_upper_row(frame, error);
    return status;
}
