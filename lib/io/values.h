/* The last stage of reading a table: the names of its genes, and its numbers. */
#ifndef GRN_IO_VALUES_H
#define GRN_IO_VALUES_H

#include "io/layout.h"

/* Makes the dataset that a layout and the facts about its samples describe. Reads the options
 * "duplicates" and "decimal". See grn_design_make for `stem`. */
grn_status grn_read_values(const grn_table_layout *layout, const grn_facts *facts, const char *stem,
                           const grn_options *options, grn_design *design, grn_notes *notes,
                           grn_error **error);

#endif
