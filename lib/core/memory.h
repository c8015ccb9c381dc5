/* All of the library's memory comes from here: zeroed, and with sizes checked for overflow. */
#ifndef GRN_CORE_MEMORY_H
#define GRN_CORE_MEMORY_H

#include "core/error.h"

#include <stdckdint.h>

/* Points `pointer` at `count` zeroed elements, and evaluates to a status. */
#define GRN_ALLOCATE(pointer, count, error)                                                        \
    (((pointer) = grn_allocate(count, sizeof(typeof(*(pointer))))) != nullptr                      \
         ? GRN_OK                                                                                  \
         : GRN_NO_MEMORY(error))

/* Grows an array to hold at least `needed` elements, and evaluates to a status. New elements are
 * not zeroed. On failure the array is as it was. */
#define GRN_RESERVE(pointer, capacity, needed, error)                                              \
    ((needed) <= (capacity) ||                                                                     \
             ((pointer) = grn_grow(pointer, &(capacity), needed, sizeof(typeof(*(pointer)))),      \
              (needed) <= (capacity))                                                              \
         ? GRN_OK                                                                                  \
         : GRN_NO_MEMORY(error))

#define GRN_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* NULL only on failure, even for a count of 0. */
void *grn_allocate(size_t count, size_t size);
void *grn_duplicate(const void *source, size_t count, size_t size);
/* On failure returns `array` and leaves *capacity alone. */
void *grn_grow(void *array, size_t *capacity, size_t needed, size_t size);
void grn_free(void *memory);

/* Saturates, so that allocating a product that overflowed fails. */
static inline size_t grn_product(size_t a, size_t b)
{
    size_t product = 0;
    return ckd_mul(&product, a, b) ? SIZE_MAX : product;
}

static inline size_t grn_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t grn_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif
