/* One thread's means of running a round for one target at a time. */
#ifndef GRN_SEARCH_POSTERIOR_SAMPLER_H
#define GRN_SEARCH_POSTERIOR_SAMPLER_H

#include "search/posterior/posterior.h"

typedef struct grn_sampler grn_sampler;

/* Free the sampler even on failure. The posterior and the worker must outlive it. */
grn_status grn_sampler_new(const grn_posterior *posterior, grn_score_worker *worker,
                           grn_sampler **result, grn_error **error);
void grn_sampler_free(grn_sampler *sampler);

/* Changes the target's record only on success, and only if it is due. */
grn_status grn_sampler_run(grn_sampler *sampler, size_t index, grn_error **error);

#endif
