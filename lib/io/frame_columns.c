/* Looking into a table that has been found. */
#include "core/memory.h"
#include "io/frame.h"
#include "io/number.h"
#include "io/timeline.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

void grn_frame_disown_header(grn_frame *frame)
{
    if (!frame->has_header || frame->grid->is_from_table || frame->header_shift != 0 ||
        frame->grid->rows[frame->header].count < frame->width)
        return;
    memmove(frame->rows + 1, frame->rows, frame->row_count++ * sizeof *frame->rows);
    frame->rows[0] = frame->header;
    frame->has_header = false;
}

void grn_frame_lower_header(grn_frame *frame)
{
    frame->has_header = true;
    frame->header = frame->rows[0];
    frame->header_shift = 0;
    grn_free(frame->headings);
    frame->headings = nullptr;
    memmove(frame->rows, frame->rows + 1, --frame->row_count * sizeof *frame->rows);
}

const char *grn_frame_heading(const grn_frame *frame, size_t column)
{
    if (!frame->has_header || (column == 0 && frame->header_shift > 0))
        return "";
    if (frame->headings != nullptr)
        return column < frame->width ? frame->headings[column] : "";
    const size_t own = (size_t)((ptrdiff_t)column - frame->header_shift);
    const char *heading = grn_grid_cell(frame->grid, frame->header, own);
    return own == 0 && frame->grid->rows[frame->header].is_comment ? grn_skip_comment_mark(heading)
                                                                   : heading;
}

bool grn_frame_column_is_text(const grn_frame *frame, size_t column)
{
    enum { DECISIVE_LEAD = 4 };
    size_t numbers = 0, texts = 0;
    for (size_t row = 0; row < frame->row_count; row++) {
        double value = 0;
        const grn_cell_kind kind = grn_classify_cell(grn_frame_cell(frame, row, column), &value);
        texts += kind == GRN_CELL_TEXT;
        numbers += kind == GRN_CELL_NUMBER || kind == GRN_CELL_INFINITE;
        if (numbers >= texts + DECISIVE_LEAD || texts >= numbers + 16 * DECISIVE_LEAD)
            break;
    }
    return texts > numbers;
}

bool grn_frame_column_has_measurements(const grn_frame *frame, size_t column)
{
    const bool is_timed = grn_label_states_time(grn_frame_heading(frame, column));
    for (size_t row = 0; row < grn_min(frame->row_count, GRN_LABELS_TO_JUDGE); row++) {
        double value = 0;
        if (grn_parse_number(grn_frame_cell(frame, row, column), &value) &&
            (is_timed || value != floor(value)))
            return true;
    }
    return false;
}

size_t grn_frame_count_first(const grn_frame *frame, size_t column, size_t enough)
{
    size_t count = 1;
    for (size_t row = 1; row < frame->row_count && count < enough; row++)
        count += strcmp(grn_frame_cell(frame, row, column), grn_frame_cell(frame, 0, column)) == 0;
    return count;
}

bool grn_frame_column_is_index(const grn_frame *frame, size_t column)
{
    const char *heading = grn_frame_heading(frame, column);
    if (*heading != '\0' && strcmp(heading, "X") != 0 && strcmp(heading, "#") != 0 &&
        strcmp(heading, "No.") != 0 && strcmp(heading, "No") != 0 && strcmp(heading, "...1") != 0 &&
        strcmp(heading, "X.1") != 0 &&
        !grn_word_in(heading, "index|unnamed0*|nr|number|row|rank|sno"))
        return false;
    for (size_t row = 0; row < frame->row_count; row++) {
        const char *cell = grn_frame_cell(frame, row, column);
        if (*cell == '\0' || cell[strspn(cell, "0123456789")] != '\0')
            return false;
    }
    return frame->has_header;
}

size_t grn_frame_column(const grn_frame *frame, size_t column, const char **cells, size_t room)
{
    const size_t count = grn_min(frame->row_count, room);
    for (size_t row = 0; row < count; row++)
        cells[row] = grn_frame_cell(frame, row, column);
    return count;
}
