/* Headers as spreadsheets save them: over two rows, and with merged cells. */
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

/* The row above counts if the header needs it, since its last label comes twice. */
static bool has_upper_row(const grn_frame *frame)
{
    const grn_grid *grid = frame->grid;
    if (frame->header == 0 || frame->header_shift != 0)
        return false;
    const size_t row = frame->header - 1;
    const grn_row *upper = &grid->rows[row];
    if (upper->is_comment || upper[1].follows_blank || upper->width < 3 ||
        upper->width > frame->width)
        return false;
    const char *last = grn_frame_heading(frame, frame->width - 1);
    size_t copies = 0, filled = 0;
    for (size_t column = 1; column < frame->width; column++) {
        copies += strcmp(grn_frame_heading(frame, column), last) == 0;
        filled += *grn_grid_cell(grid, row, column) != '\0';
    }
    const char *corner = grn_grid_cell(grid, row, 0);
    return copies > 1 && filled > 1 &&
           (*corner == '\0' || grn_heading_role(corner) < GRN_FACT_COUNT) &&
           (grn_label_states_time(last) ||
            grn_label_states_time(grn_grid_cell(grid, row, upper->width - 1)));
}

/* "WT" over "0" gives "WT_0", and "0" over "1" under the heading of times gives "t0_1". */
static grn_status join(grn_frame *frame, const char *upper, const char *lower, bool upper_is_time,
                       const char **heading, grn_error **error)
{
    char both[GRN_LONGEST_LABEL], *copy = NULL;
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

grn_status grn_frame_complete_headings(grn_frame *frame, grn_error **error)
{
    if (!frame->has_header)
        return GRN_OK;
    frame->has_upper_header = has_upper_row(frame);
    const char **headings = NULL, *upper = "", *lower = "";
    const char *corner =
        frame->has_upper_header ? grn_grid_cell(frame->grid, frame->header - 1, 0) : "";
    grn_status status = GRN_OK;
    GRN_TRY(GRN_ALLOCATE(headings, frame->width, error));
    for (size_t column = 0; column < frame->width; column++) {
        if (!continues_time(frame, column, lower))
            lower = grn_frame_heading(frame, column);
        headings[column] = lower;
        GRN_TRY(grn_job_step(frame->grid->job, column, error));
        if (column == 0 || !frame->has_upper_header)
            continue;
        const char *above = grn_grid_cell(frame->grid, frame->header - 1, column);
        upper = *above != '\0' ? above : upper;
        const bool upper_is_time =
            grn_heading_role(corner) == GRN_ROLE_TIME || grn_label_states_time(upper);
        if (*upper != '\0' && *lower != '\0')
            GRN_TRY(join(frame, upper, lower, upper_is_time, &headings[column], error));
    }
cleanup:
    frame->headings = headings;
    return status;
}
