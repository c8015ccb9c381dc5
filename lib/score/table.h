#ifndef GRN_SCORE_TABLE_INTERNAL_H
#define GRN_SCORE_TABLE_INTERNAL_H

#include "core/component.h"
#include "data/dataset.h"
#include "score/cache.h"
#include "score/scorer.h"

#include <grn/score_table.h>

struct grn_score_table {
    grn_object object;
    grn_scorer *scorer;
    grn_dataset *dataset;
    void *model;
    bool is_bound;
    size_t max_lag, input_count, variant_count;
    grn_cache *cache;
    grn_notes notes;
};

extern const grn_component grn_table_call;

/* Fails unless the target exists and the parents are an ascending set that it could have. */
grn_status grn_score_table_check_set(const grn_score_table *table, size_t target,
                                     const grn_parent *parents, size_t count, grn_error **error);

/* Converts a log probability to the score's units. */
double grn_score_table_units(const grn_score_table *table, double log_probability);

#endif
