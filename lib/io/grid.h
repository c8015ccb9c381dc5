/* The tokenizer: delimited text as rows of cells. It knows quotes, and nothing of what cells mean.
 *
 * Cells lose their quotes and the blanks around them. Rows without text are dropped. A row
 * that starts with an unquoted '#', '!' or '^' is kept, but marked as a comment. */
#ifndef GRN_IO_GRID_H
#define GRN_IO_GRID_H

#include "core/job.h"
#include "io/number.h"

typedef struct grn_row {
    uint32_t first; /* its first cell's index in the grid */
    uint32_t count; /* at least 1 */
    uint32_t width; /* the count without the empty cells at its end */
    uint32_t line;  /* from 1 */
    bool is_comment, follows_blank;
} grn_row;

/* Clearing a zeroed one is harmless. */
typedef struct grn_grid {
    char *text; /* followed by GRN_CELL_PADDING zeros */
    size_t size;
    char separator;
    bool is_from_table;
    bool is_literal;        /* a host's table, or one of ours: a header, then nothing but data */
    uint32_t *cells;        /* offsets into the text, and after the last that of an empty cell */
    const double **numbers; /* for a host's table, by column and row; see input.h */
    size_t cell_count;
    grn_row *rows;
    size_t row_count;
    bool has_comma; /* false if no cell has one */
    grn_job *job;   /* for all the stages of its reading to poll */
} grn_grid;

/* Besides '\t', ',' and ';', a separator may be one of these. */
enum {
    GRN_SEPARATOR_DETECT = 0,
    GRN_SEPARATOR_BLANKS = ' ', /* any run of spaces and tabs */
    GRN_SEPARATOR_NONE = '\n'   /* each line is one cell */
};

/* Reads a file as grn_source_read does, and splits it. Clear the grid whether or not this fails. */
grn_status grn_grid_read(const char *path, const grn_options *options, char separator,
                         grn_grid *grid, grn_error **error);
/* Splits the text that the grid already holds, in place. */
grn_status grn_grid_split(grn_grid *grid, char separator, const grn_options *options,
                          grn_error **error);
/* Gives the grid its job, for a caller that fills it. */
grn_status grn_grid_start(grn_grid *grid, const grn_options *options, grn_error **error);
void grn_grid_clear(grn_grid *grid);

/* How our own tables start, if their header alone could be misread. */
#define GRN_LITERAL_TABLE "#series"

/* The separator that splits the text's first lines most evenly. */
char grn_detect_separator(const char *text);

/* True for a file that we wrote with the rows that describe its samples. */
static inline bool grn_grid_is_ours(const grn_grid *grid)
{
    return grid->is_literal && !grid->is_from_table;
}

static inline bool grn_starts_comment(char first)
{
    return first == '#' || first == '!' || first == '^';
}

/* What follows the '#' and the blanks at the start of a cell. */
const char *grn_skip_comment_mark(const char *cell);

/* True if a spreadsheet would run the text, or if it starts with the apostrophes that stop that.
 * In CSV such text is written with one more apostrophe, which the tokenizer takes off again. */
bool grn_needs_formula_guard(const char *text);

/* The first row from `row` on that is no comment, or the number of rows. */
static inline size_t grn_grid_next_row(const grn_grid *grid, size_t row)
{
    while (row < grid->row_count && grid->rows[row].is_comment)
        row++;
    return row;
}

/* "" past the row's end. */
static inline const char *grn_grid_cell(const grn_grid *grid, size_t row, size_t column)
{
    const grn_row *at = &grid->rows[row];
    return column < at->count ? grid->text + grid->cells[at->first + column] : "";
}

grn_cell_kind grn_grid_cell_kind(const grn_grid *grid, size_t row, size_t column);

/* A new string of the row's cells with spaces between them, or NULL if memory ran out. */
char *grn_grid_join_row(const grn_grid *grid, size_t row);

/* Where a cell of this grid stands in the file. Both count from 1. */
typedef struct grn_place {
    size_t line, column;
} grn_place;

grn_place grn_grid_locate(const grn_grid *grid, const char *cell);

#endif
