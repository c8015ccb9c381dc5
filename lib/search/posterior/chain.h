/* A Markov chain over one target's parents and variant.
 *
 * The parents sit in a fixed number of slots. A step empties one slot and draws its next occupant
 * from all candidates at once, which adds, removes, swaps or changes a lag for the price of one
 * batch of scores. With K slots, a set of n fills them in K! / (K - n)! ways, so leaving a slot
 * empty beside n parents weighs K - n. A candidate's probability is the sum over the slots of its
 * chance to be drawn, which is far less noisy than counting how often it was. */
#ifndef GRN_SEARCH_POSTERIOR_CHAIN_H
#define GRN_SEARCH_POSTERIOR_CHAIN_H

#include "core/random.h"
#include "search/posterior/posterior.h"
#include "search/posterior/weights.h"

/* Some regulators at every lag, and then all inputs, laid out as the problem's candidates are. */
typedef struct grn_roster {
    size_t width, count;  /* regulators, and candidates */
    uint32_t *regulators; /* their ranks in the problem */
    uint32_t *places;     /* the inverse, by rank */
    grn_parent *parents;
    double *log_odds;
    float *sums; /* of each candidate's probability, over the sweeps */
} grn_roster;

typedef struct grn_chain {
    const grn_posterior *posterior;
    const grn_weight_kernels *kernels;
    grn_score_worker *worker;
    grn_random random;

    size_t target, slot_count;
    grn_set required;
    uint32_t *slots;
    int32_t variant;
    double score;     /* of the parents in the slots */
    double *variants; /* the sum of each one's probability, over the draws */

    /* Room. */
    grn_parent *set;
    double *scores, *variant_scores, *empty_scores;
    bool knows_empty_scores;
    float *weights;
} grn_chain;

grn_status grn_chain_draw_variant(grn_chain *chain, grn_error **error);

/* Draws every slot in turn. The roster holds the slots' occupants. */
grn_status grn_chain_sweep(grn_chain *chain, grn_roster *roster, grn_error **error);

/* Adds to the sums what a sweep would, but leaves the slots as they are. A scorer that keeps
 * something per parent then passes over its data only once. */
grn_status grn_chain_look(grn_chain *chain, grn_roster *roster, grn_error **error);

/* Draws two slots together, which finds parents that act only as a pair. For one of the two it
 * considers a random `share` of the candidates. */
grn_status grn_chain_draw_pair(grn_chain *chain, grn_roster *roster, double share,
                               grn_error **error);

#endif
