/* What a reader reads: a file, or a host's table. Either comes down to a grid. */
#ifndef GRN_IO_INPUT_H
#define GRN_IO_INPUT_H

#include "io/grid.h"

#include <grn/table.h>

typedef struct grn_input {
    const char *name;       /* a file's path; for a table, its name or NULL */
    const grn_table *table; /* NULL for a file */
} grn_input;

grn_input grn_table_input(const grn_table *table);

/* Clear the grid whether or not this fails. With `borrows_numbers`, a table's measurements are not
 * turned into text: to all but grn_borrowed_number, each such cell is "0". */
grn_status grn_input_read(grn_input input, bool borrows_numbers, const grn_options *options,
                          grn_grid *grid, grn_error **error);

/* Ends a reader: if `status` is a failure, puts the input's name before its message. */
grn_status grn_input_blame(grn_input input, grn_status status, grn_error **error);

/* The readers, for either kind of input. */
grn_status grn_dataset_from_inputs(const grn_input *inputs, size_t count,
                                   const grn_options *options, grn_dataset **dataset,
                                   grn_error **error);
grn_status grn_network_from_input(grn_input input, const grn_options *options,
                                  grn_network **network, grn_error **error);
/* Steady states with a gene clamped in each, as series of one sample. */
grn_status grn_knockouts_from_input(grn_input input, const grn_options *options,
                                    grn_dataset **dataset, grn_error **error);

/* The offset of the text that stands for every such cell. */
enum { GRN_BORROWED_CELL = 0 };

static inline double grn_borrowed_number(const grn_grid *grid, uint32_t cell)
{
    const uint32_t width = grid->rows->count;
    return grid->numbers[cell % width][cell / width - 1];
}

#endif
