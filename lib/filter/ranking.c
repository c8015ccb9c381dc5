/* A stable radix sort on the bits of positive doubles, which rise with their values. It starts with
 * the highest bits that differ, so that ties and small buckets need no further pass. */
#include "core/memory.h"
#include "filter/filter.h"

#include <string.h>

enum { FEW = 24, MOST_DIGIT_BITS = 10 };

static uint64_t bits_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static size_t length_in_bits(uint64_t number)
{
    return 64 - (size_t)__builtin_clzll(number);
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

/* Each level of the recursion uses up at least five of the 64 bits. */
// NOLINTNEXTLINE(misc-no-recursion)
static void sort_entries(grn_ranked *ranked, size_t count, grn_ranked *spare)
{
    if (count <= FEW) {
        sort_few(ranked, count);
        return;
    }
    uint64_t least = UINT64_MAX, greatest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = bits_of(ranked[i].value);
        least = bits < least ? bits : least;
        greatest = bits > greatest ? bits : greatest;
    }
    if (least == greatest)
        return;
    const size_t digit_bits = grn_min(length_in_bits(count), MOST_DIGIT_BITS);
    const size_t shift = grn_max(length_in_bits(greatest - least), digit_bits) - digit_bits;
    const size_t bucket_count = (size_t)((greatest - least) >> shift) + 1;

    size_t places[(1 << MOST_DIGIT_BITS) + 1];
    memset(places, 0, (bucket_count + 1) * sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[((greatest - bits_of(ranked[i].value)) >> shift) + 1]++;
    for (size_t bucket = 1; bucket < bucket_count; bucket++)
        places[bucket] += places[bucket - 1];
    for (size_t i = 0; i < count; i++)
        spare[places[(greatest - bits_of(ranked[i].value)) >> shift]++] = ranked[i];
    memcpy(ranked, spare, count * sizeof *ranked);
    for (size_t bucket = 0, start = 0; bucket < bucket_count; start = places[bucket++])
        if (places[bucket] - start > 1)
            sort_entries(ranked + start, places[bucket] - start, spare);
}

void grn_rank_entries(grn_ranked *ranked, size_t count)
{
    sort_entries(ranked, count, ranked + count);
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
