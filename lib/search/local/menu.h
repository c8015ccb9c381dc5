/* A menu lists the best moves of one target from one set of parents, whatever the rest of the
 * graph. It leaves out reversals, which depend on two sets. */
#ifndef GRN_SEARCH_LOCAL_MENU_H
#define GRN_SEARCH_LOCAL_MENU_H

#include "search/move.h"

/* Valid when zeroed. */
typedef struct grn_menu {
    grn_move *moves; /* best first */
    size_t count, capacity;
    size_t breadth; /* that it was filled with */
} grn_menu;

typedef struct grn_menu_request {
    size_t target;
    grn_set set;
    double value;   /* of the set */
    size_t breadth; /* the most additions to list */
    bool downhill;  /* whether to list moves that gain nothing */
} grn_menu_request;

/* The first move is exact; later additions may be estimates. */
grn_status grn_menu_fill(grn_menu *menu, const grn_mover *mover, const grn_menu_request *request,
                         grn_error **error);

static inline void grn_menu_swap(grn_menu *a, grn_menu *b)
{
    const grn_menu spare = *a;
    *a = *b;
    *b = spare;
}

#endif
