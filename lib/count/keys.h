/* Numbering the cell of each position, and counting the rows of each number. */
#ifndef GRN_COUNT_KEYS_H
#define GRN_COUNT_KEYS_H

#include "core/simd.h"

/* Keys have 16 bits, so no more genes than this can vary within one. */
enum { GRN_MOST_KEY_GENES = 16 };

typedef struct grn_keying {
    size_t gene_count;
    const uint8_t *levels[GRN_MOST_KEY_GENES]; /* from the first position on, at the gene's lag */
    uint16_t level_counts[GRN_MOST_KEY_GENES];
    size_t key_count; /* their product */

    size_t position_count;
    const uint8_t *is_row; /* 0 or 1 */
} grn_keying;

/* The genes' levels are the digits of a key. The histogram has key_count entries. */
typedef void grn_keying_kernel(const grn_keying *of, uint16_t *keys, uint32_t *histogram);

GRN_DECLARE_KERNEL(grn_keying_kernel, grn_count_keys);

#endif
