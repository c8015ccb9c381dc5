#include "io/frame.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "io/number.h"
#include "io/timeline.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

static bool has_number(const grn_grid *grid, size_t row)
{
    for (size_t column = grid->rows[row].width; column-- > 0;)
        if (grn_grid_cell_kind(grid, row, column) == GRN_CELL_NUMBER)
            return true;
    return false;
}

size_t grn_grid_usual_width(const grn_grid *grid)
{
    enum { SAMPLED_ROWS = 255 };
    double widths[SAMPLED_ROWS];
    size_t count = 0;
    for (size_t row = 0; row < grid->row_count && count < SAMPLED_ROWS; row++)
        if (!grid->rows[row].is_comment && grid->rows[row].width > 1)
            widths[count++] = grid->rows[row].width;
    if (count == 0)
        return 1;
    /* A title block may be longer than a small table, which then comes last. */
    const size_t skipped = count > 2 ? count / 3 : 0;
    return (size_t)grn_select_real(widths + skipped, count - skipped, (count - skipped) / 2);
}

/* As in R's write.table, which gives the names of rows no heading. */
static bool is_short_header(const grn_grid *grid, size_t row, size_t width)
{
    const size_t next = grn_grid_next_row(grid, row + 1);
    const grn_row *at = &grid->rows[row];
    return at->width + 1 == width && next < grid->row_count && at->count < grid->rows[next].count &&
           (at->width > 2 || !grid->rows[next].follows_blank) && grid->rows[next].count >= width &&
           has_number(grid, next) &&
           grn_heading_role(grn_grid_cell(grid, next, 0)) != GRN_ROLE_GENE &&
           *grn_grid_cell(grid, next, 0) != '\0';
}

/* True if the next row is plainly the header, whatever this one's width. */
static bool is_outranked(const grn_grid *grid, size_t row, size_t next, size_t width)
{
    const char *start = grn_grid_cell(grid, row, 0), *corner = grn_grid_cell(grid, next, 0);
    const grn_role role = grn_heading_role(corner), own_role = grn_heading_role(start);
    if (grid->rows[next].width != width || grn_grid_next_row(grid, next + 1) == grid->row_count ||
        own_role == GRN_ROLE_GENE)
        return false;
    if (grn_heading_is_plainly_of_genes(corner))
        return !has_number(grid, row) || *start == '\0' || strchr(start, ' ') != nullptr ||
               own_role == GRN_ROLE_TIME;
    const bool names_axis =
        (role == GRN_ROLE_SAMPLE || role == GRN_ROLE_TIME) && !grn_heading_is_doubtful(corner);
    return own_role == GRN_ROLE_NONE && strchr(start, ' ') != nullptr && !has_number(grid, row) &&
           ((names_axis && !has_number(grid, next)) ||
            ((names_axis || *corner == '\0') && grid->rows[next].follows_blank));
}

static bool is_title(const grn_grid *grid, size_t row, size_t width)
{
    const grn_row *at = &grid->rows[row];
    const size_t next = grn_grid_next_row(grid, row + 1);
    if (is_short_header(grid, row, width))
        return false;
    const char *start = grn_grid_cell(grid, row, 0);
    if (next < grid->row_count && is_outranked(grid, row, next, width))
        return true;
    /* The last column may be one of names, which needs no heading, or part of a merged cell. */
    if (at->count >= width && at->width < width &&
        ((at->width + 1 == width && grn_word_in(start, "time|pseudotime*")) ||
         (at->width > 2 &&
          (grn_heading_is_plainly_of_genes(start) ||
           (grn_heading_role(start) == GRN_ROLE_TIME && !has_number(grid, row) &&
            next < grid->row_count && grn_grid_cell_kind(grid, next, 0) == GRN_CELL_NUMBER)))))
        return false;
    if (at->width < width)
        return at->width < 3 || at->count < width || !has_number(grid, row);
    if (next == grid->row_count)
        return false;
    /* A title may be as wide as the table by chance; then the real header comes after it. */
    const char *corner = grn_grid_cell(grid, next, 0);
    const grn_role role = grn_heading_role(corner);
    const bool is_prose = grid->separator == GRN_SEPARATOR_BLANKS || width == 2;
    return (is_prose && at->width > grid->rows[next].count && width > 2) ||
           (is_prose && !grn_heading_is_doubtful(corner) &&
            (role == GRN_ROLE_GENE || role == GRN_ROLE_SAMPLE || role == GRN_ROLE_TIME) &&
            grn_heading_role(grn_grid_cell(grid, row, 0)) == GRN_ROLE_NONE);
}

/* Judged by the next row: text above a number, or a corner that is empty or names its axis. */
static bool is_plainly_header(const grn_grid *grid, size_t row)
{
    const size_t next = grn_grid_next_row(grid, row + 1);
    const char *corner = grn_grid_cell(grid, row, 0);
    if (!has_number(grid, row) &&
        grn_grid_cell_kind(grid, row, grid->rows[row].width - 1) == GRN_CELL_TEXT)
        return true;
    const char *last = grn_grid_cell(grid, row, grid->rows[row].width - 1);
    if (*corner == '\0' || grn_heading_is_plainly_of_genes(last) ||
        grn_heading_is_plainly_of_genes(grn_grid_cell(grid, row, 1)) ||
        (grn_heading_role(corner) != GRN_ROLE_NONE &&
         (!grn_heading_is_doubtful(corner) || grn_word_in(corner, "id|uid|orf|t"))))
        return true;
    size_t above_numbers = 0;
    for (size_t column = 0; next < grid->row_count && column < grid->rows[row].width; column++)
        above_numbers += grn_grid_cell_kind(grid, row, column) == GRN_CELL_TEXT &&
                         grn_grid_cell_kind(grid, next, column) == GRN_CELL_NUMBER;
    /* One such cell may be a slip in a row of numbers. */
    return above_numbers > 1 || (above_numbers == 1 && grid->rows[row].width <= 3);
}

/* Whether a row of numbers holds times, and not the values of a first gene or sample. */
static grn_status holds_times(const grn_grid *grid, size_t row, bool *are_times, grn_error **error)
{
    enum { LEAST_UNLABELLED = 5 };
    const char *cells[GRN_LABELS_TO_JUDGE] = {nullptr};
    const size_t next = grn_grid_next_row(grid, row + 1);
    size_t first = 0, count = 0;
    while (first < grid->rows[row].width && grn_grid_cell_kind(grid, row, first) == GRN_CELL_TEXT)
        first++;
    bool are_whole = true, are_round = true, next_are_whole = true, exceed_levels = false;
    for (size_t column = first; column < grid->rows[row].width && count < GRN_LENGTH(cells);
         column++) {
        double value = 0, below = 0;
        cells[count++] = grn_grid_cell(grid, row, column);
        grn_classify_cell(cells[count - 1], &value);
        if (next < grid->row_count)
            grn_classify_cell(grn_grid_cell(grid, next, column), &below);
        are_whole &= value == floor(value);
        are_round &= !(fabs(4 * value - round(4 * value)) > 0);
        next_are_whole &= !(fabs(below - floor(below)) > 0);
        exceed_levels |= value > 2;
    }
    grn_time_likeness likeness = GRN_UNLIKE_TIMES;
    GRN_CHECK(grn_time_likeness_of(cells, count, &likeness, error));
    if (first == 0)
        *are_times = count >= LEAST_UNLABELLED && likeness > GRN_LIKE_INDICES && are_round &&
                     exceed_levels && !next_are_whole;
    else if (are_whole && next_are_whole)
        *are_times = exceed_levels && likeness > GRN_UNLIKE_TIMES;
    else
        *are_times = likeness > GRN_LIKE_INDICES || (likeness == GRN_LIKE_INDICES && are_round) ||
                     (are_whole && exceed_levels);
    return GRN_OK;
}

/* True if the row starts like a later one that goes on differently, as in a long table. */
static bool has_recurring_label(const grn_grid *grid, size_t first)
{
    for (size_t row = first + 1; row < grid->row_count; row++)
        if (strcmp(grn_grid_cell(grid, row, 0), grn_grid_cell(grid, first, 0)) == 0)
            return strcmp(grn_grid_cell(grid, row, 1), grn_grid_cell(grid, first, 1)) != 0;
    return false;
}

/* A header may be written as a comment, as NumPy does. */
static bool take_comment_header(grn_frame *frame, size_t first)
{
    if (first == 0)
        return false;
    const grn_grid *grid = frame->grid;
    const grn_row *above = &grid->rows[first - 1];
    const char *start = grn_grid_cell(grid, first - 1, 0);
    const bool has_own_cell = grid->separator == GRN_SEPARATOR_BLANKS && strcmp(start, "#") == 0;
    if (*start != '#' || frame->width < 2 || above->width != frame->width + has_own_cell)
        return false;
    frame->header = first - 1;
    frame->header_shift = -(int)has_own_cell;
    return true;
}

/* Sets the header, and gives the first row after it. */
static grn_status find_header(grn_frame *frame, size_t *first, grn_error **error)
{
    const grn_grid *grid = frame->grid;
    frame->header = *first;
    frame->header_shift = is_short_header(grid, *first, frame->width);
    frame->has_header = true;
    if (frame->header_shift == 0 && !is_plainly_header(grid, *first)) {
        if (take_comment_header(frame, *first))
            return GRN_OK;
        frame->has_header = !has_recurring_label(grid, *first);
        if (frame->has_header)
            GRN_CHECK(holds_times(grid, *first, &frame->has_header, error));
    }
    if (frame->header_shift == 0)
        frame->width = grn_max(frame->width, grid->rows[*first].width);
    *first += frame->has_header;
    return GRN_OK;
}

/* Files that were joined end to end repeat it. */
static bool repeats_header(const grn_frame *frame, size_t row)
{
    for (size_t column = 0; column < frame->width && frame->has_header; column++)
        if (strcmp(grn_grid_cell(frame->grid, row, column),
                   grn_grid_cell(frame->grid, frame->header, column)) != 0)
            return false;
    return frame->has_header;
}

/* The end of the table, before any lines of prose. */
static size_t find_end(const grn_frame *frame, size_t first)
{
    const grn_grid *grid = frame->grid;
    size_t end = grid->row_count;
    for (size_t row = end; row-- > first + 1;) {
        const grn_row *at = &grid->rows[row];
        const bool is_prose = at->width == 1 ? grn_grid_cell_kind(grid, row, 0) == GRN_CELL_TEXT
                                             : at->width != frame->width && !has_number(grid, row);
        if (!at->is_comment && (!is_prose || frame->width == 1))
            break;
        if (at->count != frame->width || at->follows_blank)
            end = row;
    }
    return end;
}

static grn_status check_width(grn_frame *frame, size_t row, grn_error **error)
{
    const grn_row *at = &frame->grid->rows[row];
    if (at->count >= frame->width && at->width <= frame->width)
        return GRN_OK;
    const size_t cells = at->count < frame->width ? at->count : at->width;
    return GRN_FAIL(error, GRN_ERROR_DATA, "line %zu has %zu cell%s, but the table has %zu columns",
                    (size_t)at->line, cells, grn_plural(cells), frame->width);
}

static grn_status note_skipped(const grn_grid *grid, size_t first, size_t end, const char *where,
                               grn_notes *notes, grn_error **error)
{
    size_t count = 0;
    for (size_t row = first; row < end; row++)
        count += !grid->rows[row].is_comment;
    if (count == 0)
        return GRN_OK;
    return grn_notes_format(notes, error, "skipped %zu line%s %s the table, from line %zu", count,
                            grn_plural(count), where,
                            (size_t)grid->rows[grn_grid_next_row(grid, first)].line);
}

/* A row that is commented out looks just like a gene whose name starts with '#'. */
static grn_status note_commented(const grn_frame *frame, size_t first, grn_notes *notes,
                                 grn_error **error)
{
    const grn_grid *grid = frame->grid;
    grn_mention skipped = {};
    for (size_t row = first; row < grid->row_count; row++)
        if (grid->rows[row].is_comment && grid->rows[row].width == frame->width &&
            has_number(grid, row))
            grn_mention_add(&skipped, grn_grid_cell(grid, row, 0));
    if (skipped.count == 0)
        return GRN_OK;
    return grn_notes_format(notes, error,
                            "skipped these rows as comments; quote their names to keep them: %s",
                            skipped.text);
}

/* GCT starts with its version, then the numbers of genes, samples, and annotations of each. */
static bool read_gct_shape(const grn_grid *grid, size_t shape[4])
{
    const char *version = grn_grid_cell(grid, 0, 0);
    if (grid->row_count < 3 || (strcmp(version, "#1.2") != 0 && strcmp(version, "#1.3") != 0))
        return false;
    for (size_t i = 0; i < 4; i++) {
        double value = 0;
        if (grn_parse_number(grn_grid_cell(grid, 1, i), &value) && value >= 0 && value < UINT32_MAX)
            shape[i] = (size_t)value;
        else
            shape[i] = i == 2;
    }
    return true;
}

static grn_status collect_rows(grn_frame *frame, size_t first, size_t end, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(frame->rows, end - first + 1, error));
    for (size_t row = first; row < end; row++) {
        GRN_CHECK(grn_job_step(frame->grid->job, row, error));
        if (frame->grid->rows[row].is_comment ||
            (!frame->grid->is_literal && repeats_header(frame, row)))
            continue;
        GRN_CHECK(check_width(frame, row, error));
        frame->rows[frame->row_count++] = row;
    }
    if (frame->row_count > 0)
        return GRN_OK;
    if (*grn_grid_cell(frame->grid, 0, 0) == '!' || *grn_grid_cell(frame->grid, 0, 0) == '^')
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the table of this GEO file is empty; for sequencing studies, the values "
                        "are in the series' supplementary files");
    return GRN_FAIL(error, GRN_ERROR_DATA, "the table is empty%s",
                    frame->has_header ? ": it has a header but no rows" : "");
}

grn_status grn_frame_find(const grn_grid *grid, grn_frame *frame, grn_notes *notes,
                          grn_error **error)
{
    if (grid->row_count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the file is empty");
    *frame = (grn_frame){.grid = grid, .width = grn_grid_usual_width(grid)};
    if (grid->is_literal && grn_grid_next_row(grid, 0) < grid->row_count) {
        frame->header = grn_grid_next_row(grid, 0);
        frame->width = grid->rows[frame->header].width;
        for (size_t column = 0; column < frame->width; column++)
            frame->has_header |= *grn_grid_cell(grid, frame->header, column) != '\0';
        return collect_rows(frame, frame->header + 1, grid->row_count, error);
    }
    size_t shape[4] = {};
    const bool is_gct = read_gct_shape(grid, shape);
    const size_t start = is_gct ? 2 : 0;
    size_t first = grn_grid_next_row(grid, start);
    while (first < grid->row_count && !is_gct && is_title(grid, first, frame->width))
        first = grn_grid_next_row(grid, first + 1);
    const size_t titles_end = first;
    if (first < grid->row_count && is_gct)
        *frame = (grn_frame){grid, grid->rows[first].width, true, .header = first};
    else if (first < grid->row_count)
        GRN_CHECK(find_header(frame, &first, error));
    first += is_gct && frame->has_header;
    const size_t end = find_end(frame, first);
    GRN_CHECK(collect_rows(frame, first, end, error));
    if (!is_gct)
        GRN_CHECK(grn_frame_complete_headings(frame, error));
    GRN_CHECK(note_skipped(grid, start,
                           frame->upper_rows > 0 ? frame->header - frame->upper_rows : titles_end,
                           "above", notes, error));
    GRN_CHECK(note_skipped(grid, end, grid->row_count, "below", notes, error));
    GRN_CHECK(note_commented(frame, first, notes, error));
    if (!is_gct)
        return GRN_OK;
    frame->annotation_columns = 1 + shape[2];
    frame->annotation_rows = shape[3];
    if (frame->row_count != shape[0] + shape[3] || frame->width != 1 + shape[2] + shape[1])
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "line 2 promises %zu genes and %zu samples, which the table does not have",
                        shape[0], shape[1]);
    return GRN_OK;
}

void grn_frame_clear(grn_frame *frame)
{
    grn_free(frame->rows);
    grn_free(frame->headings);
    grn_text_pool_clear(&frame->joined);
    *frame = (grn_frame){};
}
