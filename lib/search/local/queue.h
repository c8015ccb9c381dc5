/* The moves that a climber may take next, best first. A move that would close a cycle is set aside
 * until an arc of that cycle goes. */
#ifndef GRN_SEARCH_LOCAL_QUEUE_H
#define GRN_SEARCH_LOCAL_QUEUE_H

#include "search/move.h"

typedef struct grn_offer {
    grn_move move;
    /* Which version of the target's set it is for, and of a reversal's other gene. */
    uint32_t version, source_version;
    bool leads_menu; /* the menu's later moves are not queued yet */
} grn_offer;

typedef struct grn_blocked_offer {
    grn_offer offer;
    bool is_released;
} grn_blocked_offer;

/* A link in the list of the offers that one arc helps to block. Links are numbered from 1. */
typedef struct grn_watch {
    size_t blocked, next;
} grn_watch;

typedef struct grn_queue {
    grn_offer *heap;
    size_t count, capacity;
    grn_blocked_offer *blocked;
    size_t blocked_count, blocked_capacity;
    grn_watch *watches;
    size_t watch_count, watch_capacity;
    size_t *first_watches, arc_room;
} grn_queue;

/* For a dag with this much room for arcs. Clear it even on failure. */
grn_status grn_queue_init(grn_queue *queue, size_t arc_room, grn_error **error);
void grn_queue_clear(grn_queue *queue);
void grn_queue_remove_all(grn_queue *queue);

grn_status grn_queue_push(grn_queue *queue, const grn_offer *offer, grn_error **error);
/* False if the queue is empty. */
bool grn_queue_pop(grn_queue *queue, grn_offer *offer);

/* Sets an offer aside for as long as the path that the dag last found stands. */
grn_status grn_queue_block(grn_queue *queue, const grn_offer *offer, const grn_dag *dag,
                           grn_error **error);
/* Takes back the offers that a removed arc helped to block. */
grn_status grn_queue_release(grn_queue *queue, uint32_t arc, grn_error **error);

#endif
