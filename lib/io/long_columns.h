/* Telling a long table from a wide one, and what its columns hold. */
#ifndef GRN_IO_LONG_COLUMNS_H
#define GRN_IO_LONG_COLUMNS_H

#include "io/frame.h"
#include "io/words.h"

enum { GRN_MOST_LONG_COLUMNS = 32 };

typedef struct grn_long_columns {
    grn_role roles[GRN_MOST_LONG_COLUMNS];
    size_t gene;
    size_t values[GRN_MOST_LONG_COLUMNS], value_count; /* several are series of their own */
    bool is_stacked; /* the headings of the values tell the times */
} grn_long_columns;

/* Finds no column of values unless the table is long. */
grn_status grn_long_columns_find(const grn_frame *frame, grn_long_columns *columns,
                                 grn_error **error);

#endif
