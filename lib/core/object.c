#include "core/object.h"

#include "core/memory.h"

#include <string.h>

void *grn_object_new(size_t size, void (*clear)(void *self))
{
    grn_object *object = grn_allocate(1, size);
    if (object != nullptr) {
        atomic_init(&object->references, 1);
        object->clear = clear;
    }
    return object;
}

void *grn_retain(const void *object)
{
    grn_object *counted = (grn_object *)object;
    if (counted != nullptr)
        atomic_fetch_add_explicit(&counted->references, 1, memory_order_relaxed);
    return counted;
}

void grn_release(const void *object)
{
    grn_object *counted = (grn_object *)object;
    if (counted == nullptr ||
        atomic_fetch_sub_explicit(&counted->references, 1, memory_order_acq_rel) > 1)
        return;
    counted->clear(counted);
    grn_free(counted);
}

void *grn_keep_if_ok(void *object, grn_status status)
{
    if (status == GRN_OK)
        return object;
    grn_release(object);
    return nullptr;
}

grn_status grn_object_check_unshared(const void *object, const char *noun, grn_error **error)
{
    if (object == nullptr)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "the %s is NULL", noun);
    if (atomic_load(&((grn_object *)object)->references) > 1)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                        "the %s is in use by another handle, so it can no longer be changed", noun);
    return GRN_OK;
}

grn_status grn_vtable_copy(void *ours, size_t our_size, const void *theirs, grn_error **error)
{
    const size_t their_size = theirs != nullptr ? *(const size_t *)theirs : 0;
    if (their_size == 0 || their_size % sizeof(void *) != 0)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "a vtable needs struct_size set to its sizeof");
    memset(ours, 0, our_size);
    memcpy(ours, theirs, grn_min(our_size, their_size));
    return GRN_OK;
}
