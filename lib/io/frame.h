/* Finding the table in a file: its header and its rows, among titles, comments and footnotes. */
#ifndef GRN_IO_FRAME_H
#define GRN_IO_FRAME_H

#include "core/notes.h"
#include "core/text.h"
#include "io/grid.h"

/* Clearing a zeroed one is harmless. Rows are indices into the grid's. */
typedef struct grn_frame {
    const grn_grid *grid;
    size_t width;
    bool has_header;
    size_t header;
    int header_shift; /* 1 if the header lacks a cell for the first column, -1 if it has one more */
    size_t upper_rows;     /* of the header, above its last */
    const char **headings; /* once they are completed, or NULL */
    grn_text_pool joined;
    size_t *rows;
    size_t row_count;

    /* Where the format says so: how many columns and rows come before the numbers. */
    size_t annotation_columns, annotation_rows;
} grn_frame;

/* Fails unless there is a row, and all rows are as wide as the table. */
grn_status grn_frame_find(const grn_grid *grid, grn_frame *frame, grn_notes *notes,
                          grn_error **error);
void grn_frame_clear(grn_frame *frame);

/* Joins a header of several rows, and repeats the times in merged cells. */
grn_status grn_frame_complete_headings(grn_frame *frame, grn_error **error);
/* Makes the header the first row, for a reader that knows it to be one. */
void grn_frame_disown_header(grn_frame *frame);
/* Makes the first row the header. There must be another. */
void grn_frame_lower_header(grn_frame *frame);

/* "" if there is none. */
const char *grn_frame_heading(const grn_frame *frame, size_t column);

static inline const char *grn_frame_cell(const grn_frame *frame, size_t row, size_t column)
{
    return grn_grid_cell(frame->grid, frame->rows[row], column);
}

/* True if most of the column's values are not numbers. */
bool grn_frame_column_is_text(const grn_frame *frame, size_t column);
/* True for a column that holds measurements, though it is mostly text. */
bool grn_frame_column_has_measurements(const grn_frame *frame, size_t column);
/* How often the column's first cell comes up in it, counted no further than `enough`. */
size_t grn_frame_count_first(const grn_frame *frame, size_t column, size_t enough);
/* True if the column only numbers the rows, as R and pandas do. */
bool grn_frame_column_is_index(const grn_frame *frame, size_t column);
/* The first cells of a column, as many as there are or as fit. Returns their number. */
size_t grn_frame_column(const grn_frame *frame, size_t column, const char **cells, size_t room);

/* The number of cells that the middle row fills, of those that fill two or more; else 1. */
size_t grn_grid_usual_width(const grn_grid *grid);

#endif
