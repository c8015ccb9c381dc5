/* A lag estimator gives each ordered pair of genes one lag, or none. */
#ifndef GRN_LAG_H
#define GRN_LAG_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* The rules for vtables are in scorer.h. */
typedef struct grn_lag_estimator_vtable {
    size_t struct_size;
    uint64_t flags; /* GRN_THREAD_SAFE, GRN_NEEDS_LEVELS */
    void (*destroy)(void *user_data);

    /* Required. Gives a lag, or GRN_LAG_NONE for no arc. */
    grn_status (*estimate)(void *user_data, const grn_dataset *dataset, size_t regulator,
                           size_t target, int32_t *lag, grn_error **error);
} grn_lag_estimator_vtable;

GRN_API grn_status grn_lag_estimator_new(const grn_lag_estimator_vtable *vtable, void *user_data,
                                         grn_lag_estimator **estimator, grn_error **error);
GRN_API grn_status grn_lag_estimator_builtin(const char *name, const grn_options *options,
                                             grn_lag_estimator **estimator, grn_error **error);
GRN_API void grn_lag_estimator_free(grn_lag_estimator *estimator);

GRN_END_DECLS

#endif
