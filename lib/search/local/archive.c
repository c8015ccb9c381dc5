#include "search/local/archive.h"

#include "core/memory.h"
#include "core/random.h"

/* A menu takes up to about a kilobyte. */
enum { FEWEST_SLOTS = 256, SLOTS_PER_GENE = 16, MOST_SLOTS = 1 << 15 };

grn_status grn_archive_init(grn_archive *archive, const grn_problem *problem, grn_error **error)
{
    size_t count = FEWEST_SLOTS;
    while (count < MOST_SLOTS && count < SLOTS_PER_GENE * grn_problem_part_size(problem))
        count *= 2;
    GRN_CHECK(grn_graph_init(&archive->sets, problem, count, error));
    GRN_CHECK(GRN_ALLOCATE(archive->owners, count, error));
    GRN_CHECK(GRN_ALLOCATE(archive->menus, count, error));
    archive->slot_count = count;
    return GRN_OK;
}

void grn_archive_clear(grn_archive *archive)
{
    for (size_t slot = 0; slot < archive->slot_count; slot++)
        grn_free(archive->menus[slot].moves);
    grn_free(archive->menus);
    grn_free(archive->owners);
    grn_graph_clear(&archive->sets);
}

static size_t slot_of(const grn_archive *archive, size_t target, grn_set set)
{
    uint64_t hash = grn_mix(target);
    for (size_t i = 0; i < set.count; i++)
        hash = grn_mix(hash + set.parents[i] + 1);
    return hash & (archive->slot_count - 1);
}

void grn_archive_put(grn_archive *archive, size_t target, grn_set set, grn_menu *menu)
{
    if (archive->slot_count == 0)
        return;
    const size_t slot = slot_of(archive, target, set);
    archive->owners[slot] = target + 1;
    grn_graph_assign(&archive->sets, slot, set, 0);
    grn_menu_swap(menu, &archive->menus[slot]);
}

bool grn_archive_take(grn_archive *archive, size_t target, grn_set set, grn_menu *menu)
{
    if (archive->slot_count == 0)
        return false;
    const size_t slot = slot_of(archive, target, set);
    if (archive->owners[slot] != target + 1 ||
        !grn_sets_are_equal(grn_graph_set(&archive->sets, slot), set))
        return false;
    archive->owners[slot] = 0;
    grn_menu_swap(menu, &archive->menus[slot]);
    return true;
}
