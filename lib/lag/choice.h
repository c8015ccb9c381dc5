/* The genes that an option lists, or all if it is not set, in the dataset's order. */
#ifndef GRN_LAG_CHOICE_H
#define GRN_LAG_CHOICE_H

#include "data/gene_list.h"

typedef struct grn_gene_choice {
    size_t count;
    size_t *genes;
    bool *is_chosen; /* per gene */
    size_t *ranks;   /* per gene: how many chosen ones come before it */
    grn_notes notes;
} grn_gene_choice;

/* Clear it even on failure. */
grn_status grn_gene_choice_init(grn_gene_choice *choice, const grn_dataset *dataset,
                                const grn_options *options, const grn_option *option,
                                grn_error **error);
void grn_gene_choice_clear(grn_gene_choice *choice);

#endif
