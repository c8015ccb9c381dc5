#include "search/local/queue.h"

#include "core/memory.h"

#include <string.h>

grn_status grn_queue_init(grn_queue *queue, size_t arc_room, grn_error **error)
{
    *queue = (grn_queue){.arc_room = arc_room};
    return GRN_ALLOCATE(queue->first_watches, arc_room, error);
}

void grn_queue_clear(grn_queue *queue)
{
    grn_free(queue->heap);
    grn_free(queue->blocked);
    grn_free(queue->watches);
    grn_free(queue->first_watches);
}

void grn_queue_remove_all(grn_queue *queue)
{
    queue->count = queue->blocked_count = queue->watch_count = 0;
    memset(queue->first_watches, 0, queue->arc_room * sizeof *queue->first_watches);
}

grn_status grn_queue_push(grn_queue *queue, const grn_offer *offer, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(queue->heap, queue->capacity, queue->count + 1, error));
    size_t at = queue->count++;
    for (; at > 0 && grn_move_precedes(&offer->move, &queue->heap[(at - 1) / 2].move);
         at = (at - 1) / 2)
        queue->heap[at] = queue->heap[(at - 1) / 2];
    queue->heap[at] = *offer;
    return GRN_OK;
}

bool grn_queue_pop(grn_queue *queue, grn_offer *offer)
{
    if (queue->count == 0)
        return false;
    grn_offer *heap = queue->heap;
    *offer = heap[0];
    const grn_offer last = heap[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; at = child, child = 2 * child + 1) {
        if (child + 1 < queue->count && grn_move_precedes(&heap[child + 1].move, &heap[child].move))
            child++;
        if (!grn_move_precedes(&heap[child].move, &last.move))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return true;
}

grn_status grn_queue_block(grn_queue *queue, const grn_offer *offer, const grn_dag *dag,
                           grn_error **error)
{
    GRN_CHECK(
        GRN_RESERVE(queue->blocked, queue->blocked_capacity, queue->blocked_count + 1, error));
    GRN_CHECK(GRN_RESERVE(queue->watches, queue->watch_capacity,
                          queue->watch_count + dag->path_length + 1, error));
    for (size_t i = 0; i < dag->path_length; i++) {
        size_t *first = &queue->first_watches[dag->path[i]];
        queue->watches[++queue->watch_count] = (grn_watch){queue->blocked_count, *first};
        *first = queue->watch_count;
    }
    queue->blocked[queue->blocked_count++] = (grn_blocked_offer){*offer, false};
    return GRN_OK;
}

grn_status grn_queue_release(grn_queue *queue, uint32_t arc, grn_error **error)
{
    for (size_t link = queue->first_watches[arc]; link != 0; link = queue->watches[link].next) {
        grn_blocked_offer *blocked = &queue->blocked[queue->watches[link].blocked];
        if (!blocked->is_released)
            GRN_CHECK(grn_queue_push(queue, &blocked->offer, error));
        blocked->is_released = true;
    }
    queue->first_watches[arc] = 0;
    return GRN_OK;
}
