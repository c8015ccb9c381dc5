/* Reference counts, which let hosts free handles in any order. */
#ifndef GRN_CORE_OBJECT_H
#define GRN_CORE_OBJECT_H

#include "core/error.h"

#include <stdatomic.h>

/* The first member of every counted struct. */
typedef struct grn_object {
    atomic_size_t references;
    void (*clear)(void *self);
} grn_object;

/* Points `pointer` at a zeroed struct with one reference, and evaluates to a status. When the last
 * reference goes, `clear` frees what the struct holds. */
#define GRN_OBJECT_NEW(pointer, clear, error)                                                      \
    (((pointer) = grn_object_new(sizeof *(pointer), clear)) != nullptr ? GRN_OK                    \
                                                                       : GRN_NO_MEMORY(error))

void *grn_object_new(size_t size, void (*clear)(void *self));

/* Both accept NULL. Holding a reference is no change to an object, so they take it as const. */
void *grn_retain(const void *object);
void grn_release(const void *object);

/* Ends a constructor: passes the reference on if status is GRN_OK, else drops it and gives NULL. */
void *grn_keep_if_ok(void *object, grn_status status);

/* Fails if another handle holds the object, and so relies on it not to change. */
grn_status grn_object_check_unshared(const void *object, const char *noun, grn_error **error);

/* Copies a host's vtable, which may be shorter or longer than ours, leaving absent fields zero. */
grn_status grn_vtable_copy(void *ours, size_t our_size, const void *theirs, grn_error **error);

#endif
