#include "lag/estimator.h"

#include "core/memory.h"

grn_family grn_lag_estimators = {
    &grn_upregulation_lag, &grn_first_change_lag, &grn_max_mi_lag, &grn_fixed_lag, nullptr,
};

static void clear_estimator(void *self)
{
    const grn_lag_estimator *estimator = self;
    if (estimator->vtable.destroy != nullptr)
        estimator->vtable.destroy(estimator->user_data);
}

grn_status grn_lag_estimator_new(const grn_lag_estimator_vtable *vtable, void *user_data,
                                 grn_lag_estimator **estimator, grn_error **error)
{
    GRN_OUTPUT(estimator);
    grn_lag_estimator_vtable callbacks;
    GRN_CHECK(grn_vtable_copy(&callbacks, sizeof callbacks, vtable, error));
    GRN_REQUIRE(callbacks.estimate != nullptr);
    GRN_CHECK(GRN_OBJECT_NEW(*estimator, clear_estimator, error));
    (*estimator)->vtable = callbacks;
    (*estimator)->user_data = user_data;
    return GRN_OK;
}

grn_status grn_lag_estimator_create(grn_lag_estimator_vtable vtable, const void *settings,
                                    size_t size, void **handle, grn_error **error)
{
    void *copy = grn_duplicate(settings, size, 1);
    if (copy == nullptr)
        return GRN_NO_MEMORY(error);
    vtable.struct_size = sizeof vtable;
    vtable.flags |= GRN_THREAD_SAFE;
    vtable.destroy = grn_free;
    grn_lag_estimator *estimator = nullptr;
    const grn_status status = grn_lag_estimator_new(&vtable, copy, &estimator, error);
    if (status != GRN_OK)
        grn_free(copy);
    *handle = estimator;
    return status;
}

void grn_lag_estimator_free(grn_lag_estimator *estimator)
{
    grn_release(estimator);
}

uint64_t grn_lag_estimator_flags(const grn_lag_estimator *estimator)
{
    return estimator != nullptr ? estimator->vtable.flags : 0;
}
