/* One table on its way through the stages that layout.h lists. */
#ifndef GRN_IO_TABLE_FILE_H
#define GRN_IO_TABLE_FILE_H

#include "io/input.h"
#include "io/layout.h"

/* Clearing a zeroed one is harmless. */
typedef struct grn_table_file {
    grn_grid grid;
    grn_frame frame;
    grn_axes axes;
    grn_table_layout layout;
    grn_facts facts; /* where they are not the layout's own */
    grn_notes notes;
} grn_table_file;

/* Runs the stages up to the frame. */
grn_status grn_table_file_open(grn_input input, const grn_options *options, grn_table_file *file,
                               grn_error **error);
/* Runs those after the layout, and gives the dataset the notes. */
grn_status grn_table_file_finish(grn_table_file *file, const char *stem, const grn_options *options,
                                 grn_design *design, grn_error **error);
void grn_table_file_clear(grn_table_file *file);

#endif
