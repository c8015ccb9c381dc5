#include "core/names.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/random.h"
#include "core/text.h"

#include <string.h>

static void clear_names(void *self)
{
    grn_names *names = self;
    grn_text_pool_clear(&names->pool);
    grn_free(names->texts);
    grn_free(names->slots);
}

grn_status grn_names_new(grn_names **names, grn_error **error)
{
    return GRN_OBJECT_NEW(*names, clear_names, error);
}

static uint32_t hash_of(const char *text)
{
    enum { CASE_BIT = 0x20 };
    uint64_t hash = 0;
    for (; *text != '\0'; text++)
        hash = hash * 131 + ((unsigned char)*text | CASE_BIT);
    return (uint32_t)grn_mix(hash);
}

static void place(grn_name_slot *slots, size_t slot_count, grn_name_slot entry)
{
    size_t slot = entry.hash & (slot_count - 1);
    while (slots[slot].number != 0)
        slot = (slot + 1) & (slot_count - 1);
    slots[slot] = entry;
}

grn_status grn_names_reserve(grn_names *names, size_t count, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(names->texts, names->capacity, count, error));
    if (2 * count <= names->slot_count)
        return GRN_OK;
    size_t slot_count = 64;
    while (slot_count < 2 * count)
        slot_count *= 2;
    grn_name_slot *slots = nullptr;
    GRN_CHECK(GRN_ALLOCATE(slots, slot_count, error));
    for (size_t i = 0; i < names->slot_count; i++)
        if (names->slots[i].number != 0)
            place(slots, slot_count, names->slots[i]);
    grn_free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    return GRN_OK;
}

static int64_t search(const grn_names *names, const char *text, uint32_t hash, bool any_case)
{
    if (names->count == 0)
        return -1;
    const size_t mask = names->slot_count - 1;
    int64_t similar = -1;
    size_t similar_count = 0;
    for (size_t slot = hash & mask; names->slots[slot].number != 0; slot = (slot + 1) & mask) {
        const int64_t index = names->slots[slot].number - 1;
        if (names->slots[slot].hash != hash)
            continue;
        if (strcmp(names->texts[index], text) == 0)
            return index;
        if (any_case && grn_text_compare_folded(names->texts[index], text) == 0) {
            similar = index;
            similar_count++;
        }
    }
    return similar_count == 1 ? similar : -1;
}

int64_t grn_names_find(const grn_names *names, const char *text)
{
    return text != nullptr ? search(names, text, hash_of(text), false) : -1;
}

int64_t grn_names_match(const grn_names *names, const char *text)
{
    return text != nullptr ? search(names, text, hash_of(text), true) : -1;
}

grn_status grn_names_intern(grn_names *names, const char *text, size_t *index, grn_error **error)
{
    const uint32_t hash = hash_of(text);
    int64_t found = search(names, text, hash, false);
    if (found < 0) {
        GRN_CHECK(grn_names_reserve(names, names->count + 1, error));
        GRN_CHECK(grn_text_pool_copy(&names->pool, text, &names->texts[names->count], error));
        found = (int64_t)names->count++;
        place(names->slots, names->slot_count, (grn_name_slot){hash, (uint32_t)names->count});
    }
    if (index != nullptr)
        *index = (size_t)found;
    return GRN_OK;
}

static grn_status append_gene(grn_names *names, const char *text, grn_error **error)
{
    const size_t position = names->count;
    if (text == nullptr || *text == '\0')
        return GRN_FAIL(error, GRN_ERROR_DATA, "gene %zu has no name", position + 1);
    size_t index = 0;
    GRN_CHECK(grn_names_intern(names, text, &index, error));
    if (index != position)
        return GRN_FAIL(error, GRN_ERROR_DATA, "genes %zu and %zu are both named '%s'", index + 1,
                        position + 1, text);
    return GRN_OK;
}

grn_status grn_names_from_genes(const char *const *texts, size_t count, grn_names **names,
                                grn_error **error)
{
    grn_status status = grn_names_new(names, error);
    if (status == GRN_OK)
        status = grn_names_reserve(*names, count, error);
    for (size_t i = 0; i < count && status == GRN_OK; i++)
        status = append_gene(*names, texts[i], error);
    *names = grn_keep_if_ok(*names, status);
    return status;
}

static int compare_names(const void *a, const void *b, void *context)
{
    char **texts = context;
    return strcmp(texts[*(const size_t *)a], texts[*(const size_t *)b]);
}

grn_status grn_names_order(const grn_names *names, grn_job *job, size_t **order, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*order, names->count, error));
    for (size_t i = 0; i < names->count; i++)
        (*order)[i] = i;
    return grn_sort_in_job(*order, names->count, sizeof **order, compare_names, names->texts, job,
                           error);
}

grn_status grn_names_check_same(const grn_names *names, const grn_names *others, const char *owner,
                                const char *other_owner, grn_error **error)
{
    bool agree = names->count == others->count;
    for (size_t i = 0; agree && names != others && i < names->count; i++)
        agree = strcmp(names->texts[i], others->texts[i]) == 0;
    if (agree)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                    "%s and %s must have the same genes in the same order", owner, other_owner);
}
