/* Spreading grn_infer over processes. The library says what there is to do, as bytes; the host only
 * carries them. Each process makes an agent from the job, and the agent answers tasks.
 *
 * What is spread: bootstrap and permutation draws, the rounds of the posterior search, and the
 * targets of a search that can solve each alone. An answer depends only on the job and its task, so
 * a lost task may be run again anywhere. */
#ifndef GRN_CLUSTER_H
#define GRN_CLUSTER_H

#include <grn/bytes.h>

GRN_BEGIN_DECLS

/* Tasks that may run at the same time. */
typedef struct grn_batch grn_batch;

/* Gets every task answered, or fails as a vtable's callback does (scorer.h). Runs on the calling
 * thread. The batch lives until it returns. */
typedef grn_status (*grn_batch_callback)(void *user_data, grn_batch *batch, grn_error **error);

/* Gives the network of grn_infer, with at most `share_count` tasks in a batch. Only a total score
 * may differ, by rounding. Work that cannot be split runs here, and a note says why. */
GRN_API grn_status grn_infer_on_cluster(const grn_dataset *dataset, size_t share_count,
                                        grn_batch_callback run_batch, void *user_data,
                                        const grn_options *options, grn_network **network,
                                        grn_error **error);

/* The data and the options. All batches of one call have the same job, so send it once. */
GRN_API const grn_bytes *grn_batch_job(const grn_batch *batch);
GRN_API size_t grn_batch_task_count(const grn_batch *batch);
GRN_API const grn_bytes *grn_batch_task(const grn_batch *batch, size_t index);
/* Takes the answers in any order, each once. Reports progress, and fails if the user cancels. */
GRN_API grn_status grn_batch_answer(grn_batch *batch, size_t index, const void *data, size_t size,
                                    grn_error **error);

typedef struct grn_agent grn_agent;

/* Prepares a job's data. A job leaves out "threads", the progress callback and parts that were set
 * as handles: `options` bring those. */
GRN_API grn_status grn_agent_new(const void *job, size_t size, const grn_options *options,
                                 grn_agent **agent, grn_error **error);
GRN_API void grn_agent_free(grn_agent *agent);

/* Threads may share an agent if its parts can be called from several. Fails on a task that is
 * damaged or of another job. */
GRN_API grn_status grn_agent_run(const grn_agent *agent, const void *task, size_t size,
                                 grn_bytes **answer, grn_error **error);

GRN_END_DECLS

#endif
