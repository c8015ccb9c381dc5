/* The inside of the posterior search. All that it knows lies in two flat blocks, so that a share
 * can travel as bytes: the priors that the last merge learned, and a record per target.
 *
 * Candidates go by their index in the problem's list: lag * regulators + regulator, then inputs. */
#ifndef GRN_SEARCH_POSTERIOR_POSTERIOR_H
#define GRN_SEARCH_POSTERIOR_POSTERIOR_H

#include "search/problem.h"

#include <grn/posterior.h>

#define GRN_EMPTY_SLOT UINT32_MAX

/* One of a target's likeliest candidates. */
typedef struct grn_belief {
    uint32_t candidate;
    float latest; /* its probability in the last round */
    float total;  /* the mean of that over the rounds that count, as far as they have run */
    float room;   /* at lag 0: what other targets leave of its odds */
} grn_belief;

typedef struct grn_record_head {
    uint32_t rounds_done, belief_count;
    float unlisted; /* the expected parents among candidates that have no belief */
} grn_record_head;

/* A view of one target's record. */
typedef struct grn_record {
    grn_record_head *head;
    uint32_t *slots;                 /* the chain's state: a candidate in each, or none */
    float *variants, *inputs, *lags; /* their probabilities in the last round */
    grn_belief *beliefs;             /* by ascending candidate */
} grn_record;

/* A view of the priors. */
typedef struct grn_priors {
    double *density;     /* the share of pairs that are arcs */
    double *hub_worth;   /* the lower, the more a regulator's arcs raise the odds of its others */
    double *out_degrees; /* per regulator: its expected targets in the last round */
    double *lags, *variants, *inputs; /* logs of shares; for inputs, a shift of the log odds */
} grn_priors;

struct grn_posterior {
    grn_object object;
    grn_problem *problem;
    size_t round, round_count, burn_in, sweeps, ranking_length;
    double factor; /* from scores to log probabilities */

    size_t lag_count, gene_candidates, input_count, variant_count, slot_count, belief_room;
    size_t prior_count, record_words;
    double *prior_block;
    uint32_t *record_block;
    grn_priors priors;
    size_t *target_indices; /* per gene: its place among the problem's targets, or SIZE_MAX */
};

extern grn_family grn_posterior_searches;

grn_record grn_posterior_record(const grn_posterior *posterior, size_t index);
/* NULL if the record has none. */
grn_belief *grn_record_find(grn_record record, size_t candidate);
/* The belief in the lag-0 arc that runs against one from `regulator` to `target`, or NULL. */
grn_belief *grn_posterior_reverse(const grn_posterior *posterior, size_t regulator, size_t target);

/* priors.c */
void grn_posterior_start_priors(grn_posterior *posterior);
void grn_posterior_learn_priors(grn_posterior *posterior);
/* The log prior odds of every candidate of a target. `spare` has room for the regulators. */
void grn_posterior_log_odds(const grn_posterior *posterior, size_t index, double *log_odds,
                            double *spare);

/* room.c */
grn_status grn_posterior_make_room(const grn_posterior *posterior, grn_job *job, grn_error **error);

/* shares.c */
bool grn_posterior_has_share(const grn_posterior *posterior, size_t first, size_t count);

/* calling.c: the network without the notes of the problem. */
grn_status grn_posterior_call(const grn_posterior *posterior, grn_network **network,
                              grn_error **error);

#endif
