/* Telling what the columns of a network file hold. */
#ifndef GRN_IO_ARC_TABLE_H
#define GRN_IO_ARC_TABLE_H

#include "io/grid.h"

/* In the order of our own files, which end before GRN_ARC_PRESENCE. */
typedef enum grn_arc_field {
    GRN_ARC_REGULATOR,
    GRN_ARC_TARGET,
    GRN_ARC_LAG,
    GRN_ARC_SIGN,
    GRN_ARC_WEIGHT,
    GRN_ARC_DELAY,
    GRN_ARC_DIRECTED,
    GRN_ARC_PRESENCE, /* a gold standard's 1 or 0 */
    GRN_ARC_FIELD_COUNT
} grn_arc_field;

typedef enum grn_arc_form {
    GRN_ARCS_AS_LIST,
    GRN_ARCS_AS_SIF,   /* a regulator, a relation, and any number of targets */
    GRN_ARCS_AS_MATRIX /* each row regulates the columns where it is not 0 */
} grn_arc_form;

#define GRN_NO_COLUMN SIZE_MAX

typedef struct grn_arc_table {
    const grn_grid *grid;
    grn_arc_form form;
    size_t first; /* the first row of arcs */
    size_t titles;
    size_t columns[GRN_ARC_FIELD_COUNT];
} grn_arc_table;

grn_status grn_arc_table_find(const grn_grid *grid, bool is_sif, grn_arc_table *table,
                              grn_error **error);

/* Reads "+", "-1", "activates" and their like. False if the text is no sign. */
bool grn_parse_sign(const char *text, int8_t *sign);
/* Reads 1, 0, "true" and their like. */
bool grn_parse_truth(const char *text, bool *truth);

#endif
