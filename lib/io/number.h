/* Numbers in tables, read and written exactly. Both directions have a fast path in 128-bit
 * integers for ordinary magnitudes, and leave the rest to the C library. */
#ifndef GRN_IO_NUMBER_H
#define GRN_IO_NUMBER_H

#include <stddef.h>

typedef enum grn_cell_kind {
    GRN_CELL_NUMBER,
    GRN_CELL_MISSING,
    GRN_CELL_INFINITE,
    GRN_CELL_TEXT
} grn_cell_kind;

/* `decimal` is '.' or ','. The other mark, a space or an apostrophe may group thousands. *value is
 * NaN unless the cell is a number. */
grn_cell_kind grn_parse_cell(const char *cell, char decimal, double *value);
/* The same but faster, for cells that may be read this far past their ends. Returns the index of
 * the first that is neither a number nor missing, or `count`. */
enum { GRN_CELL_PADDING = 8 };
size_t grn_parse_padded_cells(const char *const *cells, size_t count, char decimal, double *values);
/* As grn_parse_cell, with whichever decimal mark makes the cell a number; the point is tried first.
 */
grn_cell_kind grn_classify_cell(const char *cell, double *value);
/* For a lone number, such as a time, in which a comma is a decimal mark if it can be one. */
bool grn_parse_number(const char *cell, double *value);

/* True for "0,5", which shows that its neighbours "1,500" and "1.500" mean 1.5 and 1500. */
bool grn_needs_decimal_comma(const char *cell);

enum { GRN_REAL_TEXT_SIZE = 32 };

/* Writes the value with the fewest digits that read back as it, and returns their length. */
size_t grn_format_real(double value, char text[GRN_REAL_TEXT_SIZE]);

#endif
