#include "analysis/relation.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"

grn_status grn_relation_add(grn_relation *relation, size_t from, size_t to, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(relation->pairs, relation->capacity, relation->count + 1, error));
    relation->pairs[relation->count++] = (grn_index_pair){(uint32_t)from, (uint32_t)to};
    return GRN_OK;
}

static int compare_pairs(const void *left, const void *right, void *)
{
    const grn_index_pair *a = left, *b = right;
    return a->from != b->from ? GRN_COMPARE(a->from, b->from) : GRN_COMPARE(a->to, b->to);
}

void grn_relation_sort(grn_relation *relation)
{
    grn_index_pair *pairs = relation->pairs;
    grn_sort(pairs, relation->count, sizeof *pairs, compare_pairs, nullptr);
    size_t kept = 0;
    for (size_t i = 0; i < relation->count; i++)
        if (kept == 0 || compare_pairs(&pairs[kept - 1], &pairs[i], nullptr) != 0)
            pairs[kept++] = pairs[i];
    relation->count = kept;
}

/* How many pairs start below `from`. */
static size_t count_below(const grn_relation *relation, size_t from)
{
    size_t low = 0, high = relation->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (relation->pairs[middle].from < from)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

grn_related grn_relation_find(const grn_relation *relation, size_t from)
{
    const size_t first = count_below(relation, from), end = count_below(relation, from + 1);
    return (grn_related){first < end ? &relation->pairs[first] : nullptr, end - first};
}
