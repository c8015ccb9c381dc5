/* Sample sheets and pseudotime tables: facts about samples, from a file of their own. */
#ifndef GRN_IO_SHEET_H
#define GRN_IO_SHEET_H

#include "io/input.h"
#include "io/layout.h"

/* Clearing a zeroed one is harmless. */
typedef struct grn_sheet {
    grn_grid grid;
    grn_frame frame;
    grn_facts facts; /* a cell on several branches has an entry for each */
    size_t *rows;    /* of the frame, by entry */
    grn_notes notes;
} grn_sheet;

grn_status grn_sheet_read(grn_input input, const grn_options *options, grn_sheet *sheet,
                          grn_error **error);
void grn_sheet_clear(grn_sheet *sheet);

/* The orientation in which more labels are the sheet's samples, or GRN_GENES_IN_EITHER. */
grn_status grn_sheet_orient(const grn_sheet *sheet, const grn_axes *axes,
                            grn_orientation *orientation, grn_error **error);

/* The sheet's facts about the samples of a table. The others are left out, with a note. */
grn_status grn_sheet_match(const grn_sheet *sheet, const grn_table_layout *layout, grn_facts *facts,
                           grn_notes *notes, grn_error **error);

#endif
