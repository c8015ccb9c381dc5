#include "core/order.h"

#include "core/random.h"

#include <math.h>
#include <stdbool.h>

enum { INSERTION_LIMIT = 16 };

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
