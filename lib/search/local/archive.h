/* Menus that targets have left. Walks and trials come back to the same sets again and again, and a
 * menu is a pure function of its target and set, so this changes only how long they take. */
#ifndef GRN_SEARCH_LOCAL_ARCHIVE_H
#define GRN_SEARCH_LOCAL_ARCHIVE_H

#include "search/local/menu.h"

/* A hash table in which a newcomer takes the slot. Zeroed, it keeps nothing. */
typedef struct grn_archive {
    size_t slot_count; /* a power of two */
    grn_graph sets;
    size_t *owners; /* a slot's target plus one, or 0 */
    grn_menu *menus;
} grn_archive;

/* Clear it even on failure. */
grn_status grn_archive_init(grn_archive *archive, const grn_problem *problem, grn_error **error);
void grn_archive_clear(grn_archive *archive);

/* Both exchange the menu with a slot's, so that no moves are copied. */
void grn_archive_put(grn_archive *archive, size_t target, grn_set set, grn_menu *menu);
bool grn_archive_take(grn_archive *archive, size_t target, grn_set set, grn_menu *menu);

#endif
