#ifndef GRN_LAG_ESTIMATOR_H
#define GRN_LAG_ESTIMATOR_H

#include "core/component.h"
#include "core/object.h"

#include <grn/lag.h>

struct grn_lag_estimator {
    grn_object object;
    grn_lag_estimator_vtable vtable;
    void *user_data;
};

extern const grn_component grn_fixed_lag, grn_upregulation_lag, grn_first_change_lag,
    grn_max_mi_lag;
extern grn_family grn_lag_estimators;
extern const grn_option grn_lag_option;

/* Ends a component's `create`: makes an estimator whose user_data is a copy of `settings`. */
grn_status grn_lag_estimator_create(grn_lag_estimator_vtable vtable, const void *settings,
                                    size_t size, void **handle, grn_error **error);

#endif
