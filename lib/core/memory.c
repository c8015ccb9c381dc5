#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

void *grn_allocate(size_t count, size_t size)
{
    if (grn_product(count, size) > PTRDIFF_MAX)
        return nullptr;
    return calloc(grn_max(count, 1), size);
}

void *grn_duplicate(const void *source, size_t count, size_t size)
{
    void *copy = grn_allocate(count, size);
    if (copy != nullptr && count > 0)
        memcpy(copy, source, count * size);
    return copy;
}

void *grn_grow(void *array, size_t *capacity, size_t needed, size_t size)
{
    const size_t count = grn_max(grn_max(needed, 8), *capacity + *capacity / 2);
    const size_t bytes = grn_product(count, size);
    void *grown = bytes <= PTRDIFF_MAX ? realloc(array, bytes) : nullptr;
    if (grown == nullptr)
        return array;
    *capacity = count;
    return grown;
}

void grn_free(void *memory)
{
    free(memory);
}
