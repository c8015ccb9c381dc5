/* Handing tasks to the host, and taking their answers. */
#include "method/cluster/cluster.h"

#include "core/memory.h"

struct grn_batch {
    const grn_cluster *cluster;
    grn_work work;
    grn_bytes **tasks;
    bool *is_answered;
    size_t answer_count;
    grn_job *progress;
    grn_collect *collect;
    void *context;
};

const grn_bytes *grn_batch_job(const grn_batch *batch)
{
    return batch != nullptr ? batch->cluster->job : nullptr;
}

size_t grn_batch_task_count(const grn_batch *batch)
{
    return batch != nullptr ? batch->work.share_count : 0;
}

const grn_bytes *grn_batch_task(const grn_batch *batch, size_t index)
{
    return index < grn_batch_task_count(batch) ? batch->tasks[index] : nullptr;
}

static uint64_t checksum_of(const grn_bytes *message)
{
    return grn_message_checksum(message->data, message->size);
}

grn_status grn_batch_answer(grn_batch *batch, size_t index, const void *data, size_t size,
                            grn_error **error)
{
    GRN_REQUIRE(index < grn_batch_task_count(batch) && !batch->is_answered[index]);
    grn_unpacker from;
    GRN_CHECK(grn_unpacker_open(&from, "answer", data, size, error));
    const bool is_for_task = grn_unpack_size(&from) == checksum_of(batch->tasks[index]);
    GRN_CHECK(grn_unpacker_check(&from, is_for_task, error));
    batch->work.share = index;
    GRN_CHECK(batch->collect(batch->context, batch->work, &from, error));
    batch->is_answered[index] = true;

    grn_job *progress = batch->progress;
    const double done = (double)++batch->answer_count / (double)batch->work.share_count;
    return grn_job_advance(progress, progress->span_start + progress->span * done, error);
}

void grn_pack_share(grn_bytes *message, const grn_posterior *posterior, grn_work work)
{
    const size_t first = grn_work_bound(work, 0), count = grn_work_bound(work, 1) - first;
    void *room = grn_pack_room(message, grn_posterior_share_size(posterior, count));
    if (room != nullptr)
        message->has_failed = grn_posterior_save(posterior, first, count, room, nullptr) != GRN_OK;
}

static grn_status make_tasks(grn_batch *batch, const grn_posterior *posterior, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(batch->tasks, batch->work.share_count, error));
    GRN_CHECK(GRN_ALLOCATE(batch->is_answered, batch->work.share_count, error));
    for (grn_work work = batch->work; work.share < work.share_count; work.share++) {
        grn_bytes *message = grn_message_start("task");
        grn_pack_size(message, checksum_of(batch->cluster->job));
        grn_pack(message, &work, sizeof work);
        if (posterior != nullptr)
            grn_pack_share(message, posterior, work);
        GRN_CHECK(grn_message_end(message, GRN_OK, &batch->tasks[work.share], error));
    }
    return GRN_OK;
}

grn_status grn_cluster_run(grn_cluster *cluster, grn_work work, const grn_posterior *posterior,
                           grn_job *progress, grn_collect *collect, void *context,
                           grn_error **error)
{
    grn_status status = GRN_OK;
    work.share_count = grn_max(grn_min(cluster->share_count, work.item_count), 1);
    grn_batch batch = {cluster, work, .progress = progress, .collect = collect, .context = context};
    cluster->was_used = true;
    GRN_TRY(make_tasks(&batch, posterior, error));
    GRN_TRY(grn_callback_status(cluster->run_batch(cluster->user_data, &batch, error),
                                "the cluster", error));
    if (batch.answer_count < work.share_count)
        status = GRN_FAIL(error, GRN_ERROR_CALLBACK, "the cluster answered %zu of %zu tasks",
                          batch.answer_count, (size_t)work.share_count);
cleanup:
    for (size_t i = 0; batch.tasks != nullptr && i < work.share_count; i++)
        grn_bytes_free(batch.tasks[i]);
    grn_free(batch.tasks);
    grn_free(batch.is_answered);
    return status;
}
