#ifndef GRN_LAG_TABLE_H
#define GRN_LAG_TABLE_H

#include "data/dataset.h"
#include "lag/choice.h"
#include "lag/estimator.h"

#include <grn/network.h>
#include <grn/scorer.h>

struct grn_lag_table {
    grn_object object;
    grn_lag_estimator *estimator;
    grn_dataset *dataset;
    void *model;
    bool is_bound;

    int32_t min_lag;
    int32_t *max_lags; /* per target; GRN_LAG_NONE for a constant gene */
    grn_gene_choice regulators;
    bool *is_constant; /* by a regulator's rank */
    int16_t *kept;     /* [target][rank], or NULL */
    size_t longest;
    _Atomic grn_status failure; /* of a call that could not report it */
    grn_notes notes;
};

extern const grn_component grn_lag_table_call;
extern const grn_option grn_min_overlap_option;

/* One thread's means to read all of a target's lags. Starts as {table}. */
typedef struct grn_lag_reader {
    const grn_lag_table *table;
    const int16_t *column; /* by rank, of the last target read */
    int32_t *estimates;    /* by gene */
    int16_t *room;
} grn_lag_reader;

grn_status grn_lag_reader_read(grn_lag_reader *reader, size_t target, grn_error **error);
void grn_lag_reader_clear(grn_lag_reader *reader);

static inline int16_t grn_lag_reader_get(const grn_lag_reader *reader, size_t gene)
{
    const grn_gene_choice *regulators = &reader->table->regulators;
    return regulators->is_chosen[gene] ? reader->column[regulators->ranks[gene]] : GRN_LAG_NONE;
}

/* For problems, whose calls cannot fail. If the estimator does, these two allow nothing, and
 * grn_lag_table_check fails from then on. Candidates that are not genes are left alone. */
bool grn_lag_table_allows(const grn_lag_table *table, size_t target, grn_parent parent);
/* Sets the score of each candidate at another lag than its pair's to minus infinity. */
void grn_lag_table_forbid(const grn_lag_table *table, size_t target, const grn_parent *candidates,
                          size_t count, double *scores);
/* Accepts NULL. */
grn_status grn_lag_table_check(const grn_lag_table *table, grn_error **error);

#endif
