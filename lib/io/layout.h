/* Where a table keeps its genes, its samples and the facts about them.
 *
 * A table is read in stages: grid.h splits the text, frame.h finds the table in it, this finds the
 * genes and samples, facts.h sorts the samples into series, and values.h parses the numbers. */
#ifndef GRN_IO_LAYOUT_H
#define GRN_IO_LAYOUT_H

#include "io/facts.h"
#include "io/frame.h"
#include "io/timeline.h"

/* A row or a column. Two that cross meet in the cell at the sum of their bases. */
typedef struct grn_line {
    size_t base;
    const char *label; /* NULL if its axis has none */
    grn_role role;
    bool is_text, follows_blank;
} grn_line;

/* Valid when zeroed. */
typedef struct grn_axis {
    grn_line *lines;
    size_t count;
} grn_axis;

/* Clearing a zeroed one is harmless. */
typedef struct grn_table_layout {
    const grn_grid *grid;
    uint32_t *pivoted; /* for a long table, the grid's cell at each sum of bases; else NULL */
    grn_axis genes, samples;
    bool genes_in_columns;
    grn_facts facts;
} grn_table_layout;

typedef enum grn_orientation {
    GRN_GENES_IN_EITHER,
    GRN_GENES_IN_ROWS,
    GRN_GENES_IN_COLUMNS
} grn_orientation;

/* Both axes of a table, before it is known which holds the genes. Clearing a zeroed one is
 * harmless. */
typedef struct grn_axes {
    const grn_frame *frame;
    grn_axis rows, columns; /* the latter without the column that labels the rows */
    grn_axis fact_rows;     /* comments such as "#time", with a cell for each column */
    bool has_row_labels;
    grn_line label_column;
} grn_axes;

grn_status grn_axes_find(const grn_frame *frame, grn_axes *axes, grn_error **error);
/* Tells the orientation by which axis holds times. */
grn_status grn_axes_orient(const grn_axes *axes, grn_orientation *orientation, grn_error **error);
void grn_axes_clear(grn_axes *axes);

/* For a table with a gene in each row or in each column. */
grn_status grn_lay_out_wide(const grn_axes *axes, grn_orientation orientation,
                            grn_table_layout *layout, grn_notes *notes, grn_error **error);
/* For a table with a value in each row. For any other, this leaves layout->grid NULL. Values that
 * are given twice are replicates if most are, unless the option "duplicates" merges them. */
grn_status grn_lay_out_long(const grn_frame *frame, const grn_options *options,
                            grn_table_layout *layout, grn_notes *notes, grn_error **error);
void grn_table_layout_clear(grn_table_layout *layout);

/* BNFinder's comment "#perturbed EXP1 G1 G2" clamps genes in a series. */
grn_status grn_read_perturbations(const grn_frame *frame, grn_facts *facts, grn_error **error);

grn_status grn_axis_allocate(grn_axis *axis, size_t most_lines, grn_error **error);

static inline void grn_axis_append(grn_axis *axis, grn_line line)
{
    axis->lines[axis->count++] = line;
}

/* Judges the labels of the lines that may hold measurements. */
grn_status grn_axis_judge(const grn_axis *axis, grn_time_likeness *likeness, grn_error **error);
/* True if the first line's label comes up again. The axis must have labels. */
bool grn_axis_repeats_first(const grn_axis *axis);

static inline uint32_t grn_cell_index(const grn_table_layout *layout, size_t bases)
{
    return layout->pivoted != nullptr ? layout->pivoted[bases] : (uint32_t)bases;
}

static inline const char *grn_cell_at(const grn_table_layout *layout, const grn_line *a,
                                      const grn_line *b)
{
    return layout->grid->text + layout->grid->cells[grn_cell_index(layout, a->base + b->base)];
}

#endif
