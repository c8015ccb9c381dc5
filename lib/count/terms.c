#include "count/terms.h"

#include "core/memory.h"

#include <float.h>
#include <math.h>

/* The finest grid on which a double holds every sum of terms over this many samples. */
static double grid_scale(size_t sample_count)
{
    const double samples = (double)sample_count;
    const int bits = DBL_MANT_DIG - 1 - ilogb(2 * samples * (log(samples) + 16));
    return ldexp(1, bits < GRN_FINE_BITS ? bits : GRN_FINE_BITS);
}

static double next_term(grn_term_table *table, double weight, size_t count)
{
    if (count == 0)
        return table->log_rising = 0;
    if (weight == 0)
        return (double)count * log((double)count);
    return table->log_rising += log(weight + (double)(count - 1));
}

static void store_term(grn_term_table *table, size_t count, double term, double scale)
{
    table->exact[count] = rint(term * scale) / scale;
    if (count >= GRN_BYTE_COUNTS)
        return;
    constexpr double COARSE_UNITS = 1 << GRN_COARSE_BITS;
    constexpr double FINE_UNITS = INT64_C(1) << GRN_FINE_BITS;
    const double exact = table->exact[count];
    table->coarse[count] = floor(exact * COARSE_UNITS + 0.5) / COARSE_UNITS;
    const uint64_t biased = (uint64_t)(int64_t)(exact * FINE_UNITS) + GRN_DIGIT_BIAS;
    for (size_t digit = 0; digit < GRN_DIGITS; digit++)
        table->digits[digit][count] = (uint8_t)(biased >> 8 * digit);
}

static grn_status fill(grn_terms *terms, size_t end, size_t sample_count, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(terms->cell.exact, terms->cell.capacity, end, error));
    GRN_CHECK(GRN_RESERVE(terms->group.exact, terms->group.capacity, end, error));
    const double scale = grid_scale(sample_count);
    for (size_t n = terms->filled; n < end; n++) {
        store_term(&terms->cell, n, next_term(&terms->cell, terms->weights.cell, n), scale);
        store_term(&terms->group, n, -next_term(&terms->group, terms->weights.group, n), scale);
    }
    terms->filled = end;
    return GRN_OK;
}

/* A term lies between the log of the weight, above -745, and count * ln(weight + count). */
static bool fits_digits(grn_weights weights)
{
    const double counts = GRN_BYTE_COUNTS, largest = counts * log(weights.group + counts);
    return largest < (double)(GRN_DIGIT_BIAS >> GRN_FINE_BITS);
}

static grn_status find_entry(grn_term_cache *cache, grn_weights weights, grn_terms **entry,
                             grn_error **error)
{
    for (size_t i = 0; i < GRN_CACHED_TERMS && cache->entries[i] != nullptr; i++) {
        *entry = cache->entries[i];
        if (grn_weights_are_equal((*entry)->weights, weights))
            return GRN_OK;
    }
    if (cache->entries[cache->next_to_go] == nullptr)
        GRN_CHECK(GRN_ALLOCATE(cache->entries[cache->next_to_go], 1, error));
    *entry = cache->entries[cache->next_to_go];
    cache->next_to_go = (cache->next_to_go + 1) % GRN_CACHED_TERMS;
    (*entry)->weights = weights;
    (*entry)->filled = 0;
    (*entry)->has_digits = fits_digits(weights);
    return GRN_OK;
}

grn_status grn_term_cache_load(grn_term_cache *cache, grn_weights weights, size_t largest,
                               const grn_terms **terms, grn_error **error)
{
    grn_terms *entry = nullptr;
    cache->last_used = nullptr;
    GRN_CHECK(find_entry(cache, weights, &entry, error));
    if (entry->filled <= largest)
        GRN_CHECK(fill(entry, largest + 1, cache->sample_count, error));
    *terms = cache->last_used = entry;
    return GRN_OK;
}

void grn_term_cache_clear(grn_term_cache *cache)
{
    for (size_t i = 0; i < GRN_CACHED_TERMS && cache->entries[i] != nullptr; i++) {
        grn_free(cache->entries[i]->cell.exact);
        grn_free(cache->entries[i]->group.exact);
        grn_free(cache->entries[i]);
    }
}
