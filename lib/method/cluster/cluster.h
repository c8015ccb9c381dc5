/* The two ends of a cluster: batch.c and spread.c hand work out, and agent.c does it.
 *
 *   job      the options, the dataset
 *   task     the job's checksum, a grn_work, and for a round the posterior's share
 *   answer   the task's checksum, then a network for each draw or for the targets, or the share */
#ifndef GRN_METHOD_CLUSTER_CLUSTER_H
#define GRN_METHOD_CLUSTER_CLUSTER_H

#include "core/job.h"
#include "method/cluster/bytes.h"
#include "method/method.h"

#include <grn/cluster.h>
#include <grn/posterior.h>

struct grn_cluster {
    grn_bytes *job;
    size_t share_count;
    grn_batch_callback run_batch;
    void *user_data;
    bool was_used;
};

enum { GRN_WORK_BOOTSTRAP, GRN_WORK_PERMUTATIONS, GRN_WORK_ROUND, GRN_WORK_TARGETS };

/* Draws or targets, split into shares. */
typedef struct grn_work {
    uint64_t kind, item_count, share, share_count;
} grn_work;

/* The share's first item, and with `offset` 1 the one after its last. */
static inline size_t grn_work_bound(grn_work work, size_t offset)
{
    return (size_t)(work.item_count * (work.share + offset) / work.share_count);
}

void grn_pack_share(grn_bytes *message, const grn_posterior *posterior, grn_work work);

/* Reads one share's answer. */
typedef grn_status grn_collect(void *context, grn_work work, grn_unpacker *answer,
                               grn_error **error);

/* Has the host run all shares of the items. `posterior` is NULL unless the work is a round. */
grn_status grn_cluster_run(grn_cluster *cluster, grn_work work, const grn_posterior *posterior,
                           grn_job *progress, grn_collect *collect, void *context,
                           grn_error **error);

/* Stand in for running the draws, and for grn_search_run, where the plan has a cluster. */
grn_status grn_cluster_draw(const grn_plan *plan, bool permutes, size_t count, grn_job *progress,
                            grn_network **networks, grn_error **error);
grn_status grn_cluster_search(const grn_plan *plan, const grn_problem *problem,
                              grn_network **network, grn_error **error);

#endif
