/* The posterior search, step by step, for hosts that spread it over processes. To run it whole, use
 * grn_infer or grn_search_builtin("posterior").
 *
 * The search runs in rounds. Within one, every target is sampled on its own; merging then learns
 * the priors of the next from all of them:
 *
 *     while (grn_posterior_rounds_left(posterior) > 0) {
 *         grn_posterior_sample(posterior, 0, grn_problem_target_count(problem), &error);
 *         grn_posterior_merge(posterior, &error);
 *     }
 *     grn_posterior_network(posterior, &network, &error);
 *
 * A share is `count` of the problem's targets, from number `first` in their list. To have another
 * process sample one, save it and send the bytes; there, load them into a posterior of the same
 * problem and options, sample, and save; then load the answer. The network is the same to the last
 * bit, however the targets are shared out. */
#ifndef GRN_POSTERIOR_H
#define GRN_POSTERIOR_H

#include <grn/base.h>

GRN_BEGIN_DECLS

typedef struct grn_posterior grn_posterior;

/* Reads the options "rounds", "sweeps", "all" and "top". Holds the problem, which must not be
 * edited from then on. One thread at a time may use a posterior. */
GRN_API grn_status grn_posterior_new(const grn_problem *problem, const grn_options *options,
                                     grn_posterior **posterior, grn_error **error);
GRN_API void grn_posterior_free(grn_posterior *posterior);

GRN_API size_t grn_posterior_rounds_left(const grn_posterior *posterior);

/* Runs the current round for those targets of a share that have not had it, on the problem's
 * threads. After a failure or a cancel it may be called again. */
GRN_API grn_status grn_posterior_sample(grn_posterior *posterior, size_t first, size_t count,
                                        grn_error **error);
/* Ends the round. Fails unless every target has been sampled, here or elsewhere. */
GRN_API grn_status grn_posterior_merge(grn_posterior *posterior, grn_error **error);
/* Fails while rounds are left. An arc's weight is its probability. */
GRN_API grn_status grn_posterior_network(const grn_posterior *posterior, grn_network **network,
                                         grn_error **error);

/* How many bytes a share of this many targets takes. */
GRN_API size_t grn_posterior_share_size(const grn_posterior *posterior, size_t count);
/* Writes all that sampling a share needs or has found, for the same build of the library. */
GRN_API grn_status grn_posterior_save(const grn_posterior *posterior, size_t first, size_t count,
                                      void *bytes, grn_error **error);
/* A share that is yet to be sampled brings the posterior to its round; one that has been must be of
 * the current round. Fails, changing nothing, on bytes that are damaged or of another problem. */
GRN_API grn_status grn_posterior_load(grn_posterior *posterior, const void *bytes, size_t size,
                                      grn_error **error);

GRN_END_DECLS

#endif
