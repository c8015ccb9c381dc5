/* Ruling out pairs of further parents without scoring them.
 *
 * Every sum of terms is minus a cost that each row can only raise. So leaving rows out, capping
 * counts and rounding down all give a cost that is too low, and a pair whose low cost is already
 * over its budget is out. The low cost takes one byte shuffle per count, and usually passes the
 * budget after about half of the groups. */
#ifndef GRN_COUNT_SCREEN_H
#define GRN_COUNT_SCREEN_H

#include "count/screening.h"
#include "count/tally.h"

enum { GRN_SCREEN_LEVELS = 3, GRN_SCREEN_KINDS = 16 };

typedef struct grn_screen {
    /* The candidates last seen, which the next call's usually start with. */
    grn_parent *candidates;
    uint8_t *kinds;
    size_t count, capacity;
    uint8_t *columns;
    /* Candidates of one kind have the same lag and level count. This is the first of each. */
    grn_parent examples[GRN_SCREEN_KINDS];
    size_t kind_count;

    grn_weights weights; /* that the costs are for, with this many levels of the target */
    size_t level_count;
    double units; /* of cost per nat */
    grn_screening work;
    uint8_t *memory;
    size_t memory_size;
} grn_screen;

/* Valid when zeroed. */
void grn_screen_clear(grn_screen *screen);

/* Lays out the candidates. *fits is false if they have too many levels or kinds. */
grn_status grn_screen_load(grn_screen *screen, const grn_counter *counter,
                           const grn_parent *candidates, size_t count, bool *fits,
                           grn_error **error);

/* The pair of candidates j < i matters if its sum of terms may exceed
 * needed[kind of i][kind of j] - bonus_scale * (bonuses[i] + bonuses[j]). */
typedef struct grn_screen_question {
    grn_weights weights;
    size_t level_count; /* of the target */
    double needed[GRN_SCREEN_KINDS][GRN_SCREEN_KINDS];
    const double *bonuses;
    double bonus_scale;
    size_t count;
} grn_screen_question;

/* Clears in_play[i] if no pair of i matters. The tally's cells have their rows. */
grn_status grn_screen_pairs(grn_screen *screen, grn_tally *tally,
                            const grn_screen_question *question, uint8_t *in_play,
                            grn_error **error);

#endif
