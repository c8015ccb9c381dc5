/* A lag estimator gives each ordered pair of genes one lag, or none. To use one, bind it to a
 * dataset in a lag table. */
#ifndef GRN_LAG_H
#define GRN_LAG_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* The rules for vtables are in scorer.h. A lag is a pure function of the dataset and the pair: a
 * number of samples, or GRN_LAG_NONE for no arc. `model` is what `bind` made, or user_data if there
 * is no `bind`. */
typedef struct grn_lag_estimator_vtable {
    size_t struct_size;
    uint64_t flags; /* GRN_THREAD_SAFE, GRN_NEEDS_LEVELS */
    void (*destroy)(void *user_data);

    /* Required. */
    grn_status (*estimate)(void *model, const grn_dataset *dataset, size_t regulator, size_t target,
                           int32_t *lag, grn_error **error);

    /* The lag from each gene to one target, into lags[gene]. It may skip the genes that are not
     * among the "regulators" of the options that `bind` got. */
    grn_status (*estimate_all)(void *model, const grn_dataset *dataset, size_t target,
                               int32_t *lags, grn_error **error);

    /* Prepares for one dataset, which outlives the model. */
    grn_status (*bind)(void *user_data, const grn_dataset *dataset, const grn_options *options,
                       grn_notes *notes, void **model, grn_error **error);
    void (*unbind)(void *model);
} grn_lag_estimator_vtable;

GRN_API grn_status grn_lag_estimator_new(const grn_lag_estimator_vtable *vtable, void *user_data,
                                         grn_lag_estimator **estimator, grn_error **error);
GRN_API grn_status grn_lag_estimator_builtin(const char *name, const grn_options *options,
                                             grn_lag_estimator **estimator, grn_error **error);
GRN_API void grn_lag_estimator_free(grn_lag_estimator *estimator);

GRN_API uint64_t grn_lag_estimator_flags(const grn_lag_estimator *estimator);

/* Estimates the lag of every pair. A pair has none if either gene is constant, if the lag leaves
 * fewer than "min-overlap" samples, or if it lies outside a "min-lag" or "max-lag" that was set.
 * If "regulators" is set, no other gene has a lag to any target. The lags are kept if they fit
 * "lag-cache-size" or the estimator is not thread safe; else they are estimated again when needed.
 * Fails if the dataset has missing values, or lacks levels that the estimator needs. */
GRN_API grn_status grn_lag_table_new(const grn_lag_estimator *estimator, const grn_dataset *dataset,
                                     const grn_options *options, grn_lag_table **table,
                                     grn_error **error);
GRN_API void grn_lag_table_free(grn_lag_table *table);

GRN_API const grn_notes *grn_lag_table_notes(const grn_lag_table *table);
/* The longest lag of any pair, or 0. */
GRN_API size_t grn_lag_table_longest(const grn_lag_table *table);

GRN_API grn_status grn_lag_table_get(const grn_lag_table *table, size_t regulator, size_t target,
                                     int32_t *lag, grn_error **error);
/* `lags` receives the lag from each gene to the target. */
GRN_API grn_status grn_lag_table_get_all(const grn_lag_table *table, size_t target, int32_t *lags,
                                         grn_error **error);

GRN_END_DECLS

#endif
