#include "support/loopback.h"

#include "core/error.h"

grn_status run_on_loopback(void *task_count, grn_batch *batch, grn_error **error)
{
    const grn_bytes *job = grn_batch_job(batch);
    grn_status status = GRN_OK;
    grn_agent *agent = nullptr;
    grn_bytes *answer = nullptr;
    for (size_t index = grn_batch_task_count(batch); index-- > 0; ++*(size_t *)task_count) {
        const grn_bytes *task = grn_batch_task(batch, index);
        if (agent == nullptr || index % 2 == 0) {
            grn_agent_free(agent);
            GRN_TRY(
                grn_agent_new(grn_bytes_data(job), grn_bytes_size(job), nullptr, &agent, error));
        }
        grn_bytes_free(answer);
        GRN_TRY(grn_agent_run(agent, grn_bytes_data(task), grn_bytes_size(task), &answer, error));
        GRN_TRY(
            grn_batch_answer(batch, index, grn_bytes_data(answer), grn_bytes_size(answer), error));
    }
cleanup:
    grn_bytes_free(answer);
    grn_agent_free(agent);
    return status;
}
