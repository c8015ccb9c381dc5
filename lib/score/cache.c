#include "score/cache.h"

#include "core/memory.h"
#include "core/platform.h"
#include "core/random.h"

#include <stdatomic.h>
#include <string.h>

/* Targets are dealt out to shards, so threads that work on different targets seldom meet. */
enum { SHARD_COUNT = 64, FIRST_SLOT_COUNT = 64 };

/* An entry is a run of 32-bit words. */
enum { TARGET_WORD = 0, COUNT_WORD = 1, SCORE_WORDS = 2, PARENT_WORDS = 4 };

typedef struct slot {
    uint32_t hash;
    uint32_t end; /* of the entry's header among the words, so 0 means empty */
} slot;

typedef struct shard {
    grn_mutex lock;
    slot *slots; /* open addressing, at most half full */
    size_t slot_count, entry_count;
    uint32_t *words;
    size_t word_count, word_capacity;
    uint64_t hits, misses;
    char keeps_locks_off_one_cache_line[32];
} shard;

struct grn_cache {
    size_t budget;
    atomic_size_t bytes;
    shard shards[SHARD_COUNT];
};

typedef struct key {
    uint32_t target, count, hash;
    const grn_parent *parents;
} key;

grn_status grn_cache_new(size_t budget, grn_cache **cache, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*cache, 1, error));
    (*cache)->budget = budget;
    for (size_t i = 0; i < SHARD_COUNT; i++)
        grn_mutex_init(&(*cache)->shards[i].lock);
    return GRN_OK;
}

void grn_cache_free(grn_cache *cache)
{
    for (size_t i = 0; cache != nullptr && i < SHARD_COUNT; i++) {
        grn_mutex_destroy(&cache->shards[i].lock);
        grn_free(cache->shards[i].slots);
        grn_free(cache->shards[i].words);
    }
    grn_free(cache);
}

static key make_key(size_t target, const grn_parent *parents, size_t count)
{
    uint64_t hash = target;
    for (size_t i = 0; i < count; i++)
        hash = (hash + 1) * 0x9e3779b97f4a7c15U + parents[i];
    return (key){(uint32_t)target, (uint32_t)count, (uint32_t)grn_mix(hash), parents};
}

static uint32_t *entry_of(const shard *part, const slot *at)
{
    return part->words + at->end - PARENT_WORDS;
}

/* The key's slot, or the empty one where it belongs. */
static slot *find_slot(const shard *part, const key *wanted)
{
    for (size_t i = wanted->hash;; i++) {
        slot *at = &part->slots[i & (part->slot_count - 1)];
        if (at->end == 0)
            return at;
        if (at->hash != wanted->hash)
            continue;
        const uint32_t *entry = entry_of(part, at);
        bool same = entry[TARGET_WORD] == wanted->target && entry[COUNT_WORD] == wanted->count;
        for (size_t j = 0; same && j < wanted->count; j++)
            same = entry[PARENT_WORDS + j] == wanted->parents[j];
        if (same)
            return at;
    }
}

bool grn_cache_get(grn_cache *cache, size_t target, const grn_parent *parents, size_t count,
                   double *score)
{
    const key wanted = make_key(target, parents, count);
    shard *part = &cache->shards[target % SHARD_COUNT];
    grn_mutex_lock(&part->lock);
    const slot *at = part->entry_count > 0 ? find_slot(part, &wanted) : nullptr;
    const bool found = at != nullptr && at->end != 0;
    if (found)
        memcpy(score, entry_of(part, at) + SCORE_WORDS, sizeof *score);
    part->hits += found;
    part->misses += !found;
    grn_mutex_unlock(&part->lock);
    return found;
}

static size_t footprint(size_t slot_count, size_t word_capacity)
{
    return slot_count * sizeof(slot) + word_capacity * sizeof(uint32_t);
}

static grn_status resize(shard *part, size_t slot_count, size_t word_capacity, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(part->words, part->word_capacity, word_capacity, error));
    if (slot_count == part->slot_count)
        return GRN_OK;
    slot *slots = nullptr;
    GRN_CHECK(GRN_ALLOCATE(slots, slot_count, error));
    for (size_t old = 0; old < part->slot_count; old++) {
        size_t i = part->slots[old].hash;
        if (part->slots[old].end == 0)
            continue;
        while (slots[i & (slot_count - 1)].end != 0)
            i++;
        slots[i & (slot_count - 1)] = part->slots[old];
    }
    grn_free(part->slots);
    part->slots = slots;
    part->slot_count = slot_count;
    return GRN_OK;
}

static bool has_room(const shard *part, size_t words)
{
    return 2 * part->entry_count < part->slot_count &&
           part->word_count + words <= part->word_capacity;
}

/* Grows the shard if the budget allows, and else empties it. */
static grn_status make_room(grn_cache *cache, shard *part, size_t words, grn_error **error)
{
    size_t slot_count = part->slot_count, word_capacity = part->word_capacity;
    if (2 * part->entry_count >= slot_count)
        slot_count = grn_max(2 * slot_count, FIRST_SLOT_COUNT);
    if (part->word_count + words > word_capacity)
        word_capacity = 2 * word_capacity + words + 4 * (size_t)FIRST_SLOT_COUNT;

    const size_t before = footprint(part->slot_count, part->word_capacity);
    const size_t growth = footprint(slot_count, word_capacity) - before;
    grn_status status = GRN_OK;
    if (atomic_fetch_add(&cache->bytes, growth) + growth <= cache->budget) {
        status = resize(part, slot_count, word_capacity, error);
    } else if (part->entry_count > 0) {
        memset(part->slots, 0, part->slot_count * sizeof(slot));
        part->entry_count = part->word_count = 0;
    }
    const size_t after = footprint(part->slot_count, part->word_capacity);
    atomic_fetch_sub(&cache->bytes, before + growth - after);
    return status;
}

static void store(shard *part, const key *added, double score)
{
    slot *at = find_slot(part, added);
    if (at->end == 0) {
        uint32_t *entry = part->words + part->word_count;
        entry[TARGET_WORD] = added->target;
        entry[COUNT_WORD] = added->count;
        for (size_t i = 0; i < added->count; i++)
            entry[PARENT_WORDS + i] = added->parents[i];
        *at = (slot){added->hash, (uint32_t)part->word_count + PARENT_WORDS};
        part->word_count += PARENT_WORDS + added->count;
        part->entry_count++;
    }
    memcpy(entry_of(part, at) + SCORE_WORDS, &score, sizeof score);
}

grn_status grn_cache_put(grn_cache *cache, size_t target, const grn_parent *parents, size_t count,
                         double score, grn_error **error)
{
    const key added = make_key(target, parents, count);
    const size_t words = PARENT_WORDS + count;
    shard *part = &cache->shards[target % SHARD_COUNT];
    grn_mutex_lock(&part->lock);
    const grn_status status = has_room(part, words) ? GRN_OK : make_room(cache, part, words, error);
    if (has_room(part, words))
        store(part, &added, score);
    grn_mutex_unlock(&part->lock);
    return status;
}

grn_cache_statistics grn_cache_measure(grn_cache *cache)
{
    grn_cache_statistics total = {};
    for (size_t i = 0; i < SHARD_COUNT; i++) {
        shard *part = &cache->shards[i];
        grn_mutex_lock(&part->lock);
        total.entries += part->entry_count;
        total.bytes += footprint(part->slot_count, part->word_capacity);
        total.hits += part->hits;
        total.misses += part->misses;
        grn_mutex_unlock(&part->lock);
    }
    return total;
}
