#include "count/keys.h"
#include "count/vector.h"

#include <string.h>

#if HAS_SHUFFLE
/* With more, comparing a vector with each key takes longer than a step for each of its lanes. */
enum { MOST_KEYS_TO_COMPARE = 3 * GRN_SIMD_BYTES / 2, VECTORS_AT_ONCE = 4 };

typedef uint16_t wide_keys __attribute__((vector_size(2 * GRN_SIMD_BYTES), aligned(2), may_alias));

/* Stores the keys of one vector of positions, and returns them with 255 wherever there is no row.
 * The last vector reaches back, since the levels end with the last position. */
SPECIALIZED byte_vector make_keys(const grn_keying *of, size_t first, uint16_t *keys)
{
    static const uint64_t MASKS[16] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                       UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    if (first >= of->position_count)
        return ~(byte_vector){};
    const size_t last = of->position_count - GRN_SIMD_BYTES, start = first < last ? first : last;
    byte_vector found = {};
    for (size_t i = 0; i < of->gene_count; i++)
        found = (byte_vector)((pair_vector)found * of->level_counts[i]) +
                *(const unaligned_bytes *)(of->levels[i] + start);
    *(wide_keys *)(keys + start) = __builtin_convertvector(found, wide_keys);
    return found | (*(const unaligned_bytes *)(of->is_row + start) - 1) |
           *(const unaligned_bytes *)((const uint8_t *)MASKS + 64 - (first - start));
}

static void count_by_comparing(const grn_keying *of, uint16_t *keys, uint32_t *restrict histogram)
{
    for (size_t first = 0; first < of->position_count; first += VECTORS_AT_ONCE * GRN_SIMD_BYTES) {
        byte_vector found[VECTORS_AT_ONCE], wanted = {};
        UNROLLED
        for (size_t v = 0; v < VECTORS_AT_ONCE; v++)
            found[v] = make_keys(of, first + v * GRN_SIMD_BYTES, keys);
        for (size_t key = 0, end = of->key_count; key < end; key++, wanted += 1) {
            uint32_t count = first > 0 ? histogram[key] : 0;
            UNROLLED
            for (size_t v = 0; v < VECTORS_AT_ONCE; v++)
                count += count_equal(found[v], wanted);
            histogram[key] = count;
        }
    }
}
#endif

/* Once inlined, GCC merges it with the loop around it, and then fails to vectorize it. */
[[gnu::noinline]] static void extend_keys(uint16_t *restrict keys, const uint8_t *restrict levels,
                                          size_t count, uint16_t level_count)
{
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint16_t)(keys[i] * level_count + levels[i]);
}

void GRN_KERNEL(grn_count_keys)(const grn_keying *of, uint16_t *restrict keys,
                                uint32_t *restrict histogram)
{
    const size_t count = of->position_count;
#if HAS_SHUFFLE
    if (of->key_count <= MOST_KEYS_TO_COMPARE && count >= GRN_SIMD_BYTES) {
        count_by_comparing(of, keys, histogram);
        return;
    }
#endif
    memset(keys, 0, count * sizeof *keys);
    for (size_t gene = 0; gene < of->gene_count; gene++)
        extend_keys(keys, of->levels[gene], count, of->level_counts[gene]);
    const uint8_t *restrict is_row = of->is_row;
    memset(histogram, 0, of->key_count * sizeof *histogram);
    for (size_t i = 0; i < count; i++)
        if (is_row[i])
            histogram[keys[i]]++;
}
