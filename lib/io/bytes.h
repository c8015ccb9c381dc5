/* Looking at eight bytes of text at once, in one integer. */
#ifndef GRN_IO_BYTES_H
#define GRN_IO_BYTES_H

#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte must be the lowest");

/* Times a byte, this repeats it eight times. */
#define GRN_EACH_BYTE UINT64_C(0x0101010101010101)

static inline uint64_t grn_load_bytes(const char *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Sets the top bit of each byte that is `least` or more, up to 128, and clears all other bits. */
static inline uint64_t grn_mark_bytes(uint64_t word, unsigned least)
{
    const uint64_t low = word & 0x7f * GRN_EACH_BYTE;
    return (word | (low + (0x80 - least) * GRN_EACH_BYTE)) & 0x80 * GRN_EACH_BYTE;
}

/* The position of the first marked byte, or 8. */
static inline unsigned grn_first_mark(uint64_t marks)
{
    return ((unsigned)__builtin_ctzll(marks >> 1 | UINT64_C(1) << 63) + 1) / 8;
}

/* The marks as the lowest eight bits. */
static inline uint64_t grn_gather_marks(uint64_t marks)
{
    return (marks >> 7) * UINT64_C(0x0102040810204080) >> 56;
}

#endif
