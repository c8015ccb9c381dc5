#include "core/order.h"

#include "core/memory.h"
#include "core/platform.h"
#include "core/random.h"

#include <math.h>
#include <string.h>

enum { INSERTION_LIMIT = 16, UNPOLLED_ITEMS = 4096 };

typedef struct merger {
    size_t size;
    grn_item_order *compare;
    void *context;
    grn_job *job;
    char *spare; /* room for half the items */
} merger;

/* Joins the sorted runs before and from `middle`. */
static grn_status merge(const merger *work, char *to, const char *middle, const char *end,
                        grn_error **error)
{
    const size_t size = work->size, bytes = (size_t)(middle - to);
    if (work->compare(middle - size, middle, work->context) <= 0)
        return GRN_OK;
    const char *left = memcpy(work->spare, to, bytes), *left_end = left + bytes, *right = middle;
    grn_status status = GRN_OK;
    for (size_t step = 0; left < left_end && right < end && status == GRN_OK; step++, to += size) {
        const bool takes_left = work->compare(left, right, work->context) <= 0;
        memcpy(to, takes_left ? left : right, size);
        left += takes_left ? size : 0;
        right += takes_left ? 0 : size;
        status = grn_job_step(work->job, step, error);
    }
    memcpy(to, left, (size_t)(left_end - left));
    return status;
}

// NOLINTNEXTLINE(misc-no-recursion)
static grn_status merge_sort(const merger *work, char *items, size_t count, grn_error **error)
{
    if (count <= UNPOLLED_ITEMS) {
        grn_sort(items, count, work->size, work->compare, work->context);
        return grn_job_check(work->job, error);
    }
    char *middle = items + count / 2 * work->size;
    GRN_CHECK(merge_sort(work, items, count / 2, error));
    GRN_CHECK(merge_sort(work, middle, count - count / 2, error));
    return merge(work, items, middle, items + count * work->size, error);
}

grn_status grn_sort_in_job(void *items, size_t count, size_t size, grn_item_order *compare,
                           void *context, grn_job *job, grn_error **error)
{
    merger work = {size, compare, context, .job = count > UNPOLLED_ITEMS ? job : nullptr};
    if (count > UNPOLLED_ITEMS)
        GRN_CHECK(GRN_ALLOCATE(work.spare, count / 2 * size, error));
    const grn_status status = merge_sort(&work, items, count, error);
    grn_free(work.spare);
    return status;
}

static void insertion_sort(double *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const double value = values[i];
        size_t at = i;
        for (; at > 0 && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
}

/* Moves the values below the pivot (or not above it) to the front, without a branch to mispredict.
 */
static inline size_t move_to_front(double *values, size_t count, double pivot, bool or_equal)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = values[front];
        values[front] = value;
        front += or_equal ? value <= pivot : value < pivot;
    }
    return front;
}

/* Splits into a low part, a settled middle that may be empty, and a high part. */
static void partition(double *values, size_t count, grn_random *random, size_t *low_end,
                      size_t *high_start)
{
    double picks[3];
    for (size_t i = 0; i < 3; i++)
        picks[i] = values[grn_random_below(random, count)];
    insertion_sort(picks, 3);
    *low_end = move_to_front(values, count, picks[1], false);
    *high_start = *low_end > 0 ? *low_end : move_to_front(values, count, picks[1], true);
}

/* Recurses into the smaller part only, which bounds the depth by log2(count). */
static void quicksort(double *values, size_t count, grn_random *random) // NOLINT(misc-no-recursion)
{
    while (count > INSERTION_LIMIT) {
        size_t low_end = 0, high_start = 0;
        partition(values, count, random, &low_end, &high_start);
        if (low_end < count - high_start) {
            quicksort(values, low_end, random);
            values += high_start;
            count -= high_start;
        } else {
            quicksort(values + high_start, count - high_start, random);
            count = low_end;
        }
    }
    insertion_sort(values, count);
}

void grn_sort_reals(double *values, size_t count)
{
    grn_random random = {count};
    quicksort(values, count, &random);
}

double grn_select_real(double *values, size_t count, size_t rank)
{
    grn_random random = {count};
    while (count > INSERTION_LIMIT) {
        size_t low_end = 0, high_start = 0;
        partition(values, count, &random, &low_end, &high_start);
        if (rank < low_end) {
            count = low_end;
        } else if (rank < high_start) {
            return values[rank];
        } else {
            values += high_start;
            count -= high_start;
            rank -= high_start;
        }
    }
    insertion_sort(values, count);
    return values[rank];
}

double grn_median(double *values, size_t count)
{
    if (count == 0)
        return NAN;
    const size_t half = count / 2;
    const double upper = grn_select_real(values, count, half);
    return count % 2 == 1 ? upper : grn_select_real(values, half, half - 1) / 2 + upper / 2;
}
