#include "core/names.h"

#include "core/memory.h"
#include "core/platform.h"
#include "core/random.h"
#include "core/text.h"

#include <string.h>

static void clear_names(void *self)
{
    grn_names *names = self;
    for (size_t i = 0; i < names->count; i++)
        grn_free(names->texts[i]);
    grn_free(names->texts);
    grn_free(names->slots);
}

grn_status grn_names_new(grn_names **names, grn_error **error)
{
    return GRN_OBJECT_NEW(*names, clear_names, error);
}

static size_t first_slot(const grn_names *names, const char *text)
{
    enum { CASE_BIT = 0x20 };
    uint64_t hash = 0;
    for (; *text != '\0'; text++)
        hash = hash * 131 + ((unsigned char)*text | CASE_BIT);
    return grn_mix(hash) & (names->slot_count - 1);
}

static size_t next_slot(const grn_names *names, size_t slot)
{
    return (slot + 1) & (names->slot_count - 1);
}

static void place(grn_names *names, size_t index)
{
    size_t slot = first_slot(names, names->texts[index]);
    while (names->slots[slot] != 0)
        slot = next_slot(names, slot);
    names->slots[slot] = (uint32_t)index + 1;
}

static grn_status make_room(grn_names *names, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(names->texts, names->capacity, names->count + 1, error));
    if (2 * names->count < names->slot_count)
        return GRN_OK;
    const size_t slot_count = grn_max(4 * names->slot_count, 64);
    uint32_t *slots = NULL;
    GRN_CHECK(GRN_ALLOCATE(slots, slot_count, error));
    grn_free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    for (size_t i = 0; i < names->count; i++)
        place(names, i);
    return GRN_OK;
}

static int64_t search(const grn_names *names, const char *text, bool any_case)
{
    if (names->count == 0 || text == NULL)
        return -1;
    int64_t similar = -1;
    size_t similar_count = 0;
    for (size_t slot = first_slot(names, text); names->slots[slot] != 0;
         slot = next_slot(names, slot)) {
        const int64_t index = names->slots[slot] - 1;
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
    return search(names, text, false);
}

int64_t grn_names_match(const grn_names *names, const char *text)
{
    return search(names, text, true);
}

grn_status grn_names_intern(grn_names *names, const char *text, size_t *index, grn_error **error)
{
    int64_t found = grn_names_find(names, text);
    if (found < 0) {
        GRN_CHECK(make_room(names, error));
        names->texts[names->count] = grn_text_copy(text);
        if (names->texts[names->count] == NULL)
            return GRN_NO_MEMORY(error);
        place(names, names->count);
        found = (int64_t)names->count++;
    }
    if (index != NULL)
        *index = (size_t)found;
    return GRN_OK;
}

static grn_status append_gene(grn_names *names, const char *text, grn_error **error)
{
    const size_t position = names->count;
    if (text == NULL || *text == '\0')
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

grn_status grn_names_order(const grn_names *names, size_t **order, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*order, names->count, error));
    for (size_t i = 0; i < names->count; i++)
        (*order)[i] = i;
    grn_sort(*order, names->count, sizeof **order, compare_names, names->texts);
    return GRN_OK;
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
