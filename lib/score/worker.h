#ifndef GRN_SCORE_WORKER_H
#define GRN_SCORE_WORKER_H

#include "core/job.h"

#include <grn/score_table.h>

/* Has the worker poll a job before each call to the scorer, so that a batch of slow scores can be
 * cancelled. `index` is the worker's number in that job, which must outlive it. */
void grn_score_worker_attach(grn_score_worker *worker, grn_job *job, size_t index);

/* One attached worker for each thread of the job. On failure, free the array all the same. */
grn_status grn_score_workers_new(const grn_score_table *table, grn_job *job,
                                 grn_score_worker ***workers, grn_error **error);
void grn_score_workers_free(grn_score_worker **workers);

#endif
