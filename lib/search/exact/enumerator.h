/* Finds one target's best parents by trying every set that the scorer's bound leaves in play. */
#ifndef GRN_SEARCH_EXACT_ENUMERATOR_H
#define GRN_SEARCH_EXACT_ENUMERATOR_H

#include "search/move.h"

typedef struct grn_enumerator {
    const grn_mover *mover;
    size_t target;

    /* The candidates in play, in the problem's order, and their priors. */
    grn_parent *candidates;
    double *priors;
    size_t count, gene_count; /* the first gene_count are not inputs */
    double best_prior;

    grn_parent *chosen; /* the set in hand */
    size_t chosen_count;
    grn_parent *best;
    size_t best_count;
    double best_value;
    uint8_t *in_play;                 /* for each candidate, after a screen */
    size_t idle_bounds, idle_screens; /* how many in a row have spared little */
} grn_enumerator;

/* One for each of a job's movers. On failure, free them all the same. */
grn_status grn_enumerators_new(const grn_mover *movers, grn_enumerator **enumerators,
                               grn_error **error);
void grn_enumerators_free(grn_enumerator *enumerators);

/* Turns to a target, with its required parents in hand as the best so far. Without `with_coupled`,
 * the candidates that could close a cycle are out of play. */
grn_status grn_enumerator_start(grn_enumerator *enumerator, size_t target, bool with_coupled,
                                grn_error **error);

/* False if the problem does not allow it. */
bool grn_enumerator_push(grn_enumerator *enumerator, grn_parent parent);
void grn_enumerator_pop(grn_enumerator *enumerator, grn_parent parent);

/* Whether the bound lets the set in hand beat the best with exactly `further` more parents. */
grn_status grn_enumerator_may_win(const grn_enumerator *enumerator, size_t further, bool *may,
                                  grn_error **error);

/* The same, with any number more. */
grn_status grn_enumerator_may_grow(const grn_enumerator *enumerator, bool *may, grn_error **error);

/* The first candidate that the set in hand has room for. */
size_t grn_enumerator_first_open(const grn_enumerator *enumerator);
/* Afterwards the set in hand with candidate i has a value of at most batch[i] + *slack. */
grn_status grn_enumerator_score_additions(const grn_enumerator *enumerator, size_t first,
                                          size_t limit, double *slack, grn_error **error);

/* Each keeps what beats the best. They try: the set in hand; that set with any one, or any
 * `further`, of the first `limit` candidates; that set with any candidates, fewest first. */
grn_status grn_enumerator_try_set(grn_enumerator *enumerator, grn_error **error);
grn_status grn_enumerator_try_additions(grn_enumerator *enumerator, size_t limit,
                                        grn_error **error);
grn_status grn_enumerator_try_further(grn_enumerator *enumerator, size_t further, size_t limit,
                                      grn_error **error);
grn_status grn_enumerator_try_supersets(grn_enumerator *enumerator, grn_error **error);

static inline grn_set grn_enumerator_chosen(const grn_enumerator *enumerator)
{
    return (grn_set){enumerator->chosen, enumerator->chosen_count};
}

static inline grn_set grn_enumerator_best(const grn_enumerator *enumerator)
{
    return (grn_set){enumerator->best, enumerator->best_count};
}

#endif
