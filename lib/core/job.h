/* A job is one stage of a call: its threads, its progress, and whether it has been stopped. */
#ifndef GRN_CORE_JOB_H
#define GRN_CORE_JOB_H

#include "core/options.h"

typedef struct grn_job {
    size_t threads;
    grn_progress_callback progress;
    void *progress_data;
    const char *stage;
    double done;              /* the share last reported */
    double span_start, span;  /* the part of the stage that the next parallel loop covers */
    double next_report;       /* in seconds */
    _Atomic grn_status stops; /* set by a cancel, or by a failure on any thread */
} grn_job;

/* Reads "threads" and the progress callback. Set `threads` to 1 afterwards if the work calls back
 * into a host that is not thread safe. */
void grn_job_init(grn_job *job, const grn_options *options, const char *stage);

/* Fails once the job has been stopped. Worker 0 is the calling thread, so its polls also report
 * progress. Costs a few nanoseconds. */
grn_status grn_job_poll(grn_job *job, size_t worker, grn_error **error);

/* A poll on the calling thread, of a job that may be NULL. */
static inline grn_status grn_job_check(grn_job *job, grn_error **error)
{
    return job != nullptr ? grn_job_poll(job, 0, error) : GRN_OK;
}

/* The same for a loop of cheap steps, once in a thousand of them. */
static inline grn_status grn_job_step(grn_job *job, size_t step, grn_error **error)
{
    return step % 1024 == 1023 ? grn_job_check(job, error) : GRN_OK;
}

/* For serial work: records the share that is done, and polls. */
grn_status grn_job_advance(grn_job *job, double done, grn_error **error);

/* `worker` is below job->threads, and no two threads share one. */
typedef grn_status (*grn_task)(void *context, size_t item, size_t worker, grn_error **error);

/* Runs `task` for each item below `count`, polling between items. Threads start only once the work
 * has proved long enough to pay for them. On failure, the error is that of the lowest failing item
 * that ran. */
grn_status grn_parallel_for(grn_job *job, size_t count, grn_task task, void *context,
                            grn_error **error);

#endif
