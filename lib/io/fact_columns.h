/* The columns, or rows, that describe samples: gathered first, and then weighed together. */
#ifndef GRN_IO_FACT_COLUMNS_H
#define GRN_IO_FACT_COLUMNS_H

#include "io/facts.h"

typedef struct grn_fact_column {
    grn_role role; /* a fact, or GRN_ROLE_NONE for text under a heading that says nothing */
    const char *heading;
    const char **texts; /* by sample */
    bool is_used;
} grn_fact_column;

/* Valid when zeroed. */
typedef struct grn_fact_columns {
    grn_fact_column *at;
    size_t count, capacity;
    bool has[GRN_FACT_COUNT];
} grn_fact_columns;

/* Adds a column, whose texts the caller then fills. */
grn_status grn_fact_columns_add(grn_fact_columns *columns, grn_role role, const char *heading,
                                size_t sample_count, const char ***texts, grn_error **error);
/* False if there is a column of this fact, and a second would add nothing. */
bool grn_fact_columns_accept(const grn_fact_columns *columns, grn_role role);
void grn_fact_columns_clear(grn_fact_columns *columns);

/* Fills facts that have only their count, and mentions the columns that were of no use. */
grn_status grn_facts_from_columns(grn_fact_columns *columns, grn_job *job, grn_facts *facts,
                                  grn_mention *unused, grn_notes *notes, grn_error **error);
/* Its first step: takes the times from the columns that tell them best. */
grn_status grn_take_times(grn_fact_columns *columns, grn_job *job, grn_facts *facts,
                          grn_notes *notes, grn_error **error);

/* Gives the column's texts to facts that lack its role. */
void grn_fact_column_move(grn_fact_column *column, grn_facts *facts);

#endif
