/* A stable radix sort on the bits of positive doubles, which rise with their values. */
#include "filter/filter.h"

#include <string.h>

enum { FEW = 48, DIGIT_BITS = 8, DIGITS = 64 / DIGIT_BITS, BASE = 1 << DIGIT_BITS };

static size_t falling_digit(double value, size_t place)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return ~bits >> place * DIGIT_BITS & (BASE - 1);
}

static void sort_few(grn_ranked *ranked, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const grn_ranked entry = ranked[i];
        size_t at = i;
        for (; at > 0 && ranked[at - 1].value < entry.value; at--)
            ranked[at] = ranked[at - 1];
        ranked[at] = entry;
    }
}

void grn_rank_entries(grn_ranked *ranked, size_t count)
{
    if (count <= FEW) {
        sort_few(ranked, count);
        return;
    }
    size_t starts[DIGITS][BASE] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (size_t place = 0; place < DIGITS; place++)
            starts[place][falling_digit(ranked[i].value, place)]++;

    /* An even number of passes ends where it began. */
    for (size_t place = 0; place < DIGITS; place++) {
        const grn_ranked *from = ranked + place % 2 * count;
        grn_ranked *to = ranked + (place + 1) % 2 * count;
        for (size_t digit = 0, start = 0; digit < BASE; digit++) {
            const size_t size = starts[place][digit];
            starts[place][digit] = start;
            start += size;
        }
        for (size_t i = 0; i < count; i++)
            to[starts[place][falling_digit(from[i].value, place)]++] = from[i];
    }
}

size_t grn_rank_values(const double *values, size_t count, size_t excluded, grn_ranked *ranked)
{
    size_t listed = 0;
    for (size_t rank = 0; rank < count; rank++) {
        ranked[listed] = (grn_ranked){values[rank], rank};
        listed += (values[rank] > 0) & (rank != excluded);
    }
    grn_rank_entries(ranked, listed);
    return listed;
}
