#include "core/job.h"

#include "core/memory.h"
#include "core/platform.h"

constexpr double REPORT_INTERVAL = 0.1;
/* Starting and joining a thread takes about this long. */
constexpr double THREAD_COST = 1e-4;

typedef struct parallel_loop {
    grn_job *job;
    size_t count;
    grn_task task;
    void *context;
    atomic_size_t next_item;
} parallel_loop;

typedef struct loop_worker {
    parallel_loop *loop;
    size_t index;
    grn_thread thread;
    size_t item; /* the last one taken */
    grn_status status;
    grn_error *error;
} loop_worker;

void grn_job_init(grn_job *job, const grn_options *options, const char *stage)
{
    *job = (grn_job){
        .threads = grn_options_size(options, &grn_threads_option),
        .progress = options != nullptr ? options->progress : nullptr,
        .progress_data = options != nullptr ? options->progress_data : nullptr,
        .stage = stage,
        .span = 1,
    };
}

static void report_if_due(grn_job *job)
{
    const double now = grn_platform_coarse_seconds();
    if (now < job->next_report || job->stops != GRN_OK)
        return;
    job->next_report = now + REPORT_INTERVAL;
    if (job->progress(job->progress_data, job->stage, job->done) != 0)
        job->stops = GRN_ERROR_CANCELLED;
}

grn_status grn_job_poll(grn_job *job, size_t worker, grn_error **error)
{
    if (worker == 0 && job->progress != nullptr)
        report_if_due(job);
    if (atomic_load_explicit(&job->stops, memory_order_relaxed) != GRN_OK)
        return GRN_FAIL(error, GRN_ERROR_CANCELLED, "cancelled");
    return GRN_OK;
}

grn_status grn_job_advance(grn_job *job, double done, grn_error **error)
{
    job->done = done;
    return grn_job_poll(job, 0, error);
}

/* False when there is nothing more to do. */
static bool run_next_item(loop_worker *worker)
{
    parallel_loop *loop = worker->loop;
    grn_job *job = loop->job;
    const size_t item = atomic_fetch_add_explicit(&loop->next_item, 1, memory_order_relaxed);
    if (item >= loop->count || worker->status != GRN_OK)
        return false;
    worker->item = item;
    if (worker->index == 0)
        job->done = job->span_start + job->span * (double)item / (double)loop->count;
    worker->status = grn_job_poll(job, worker->index, &worker->error);
    if (worker->status == GRN_OK)
        worker->status = loop->task(loop->context, item, worker->index, &worker->error);
    if (worker->status != GRN_OK)
        job->stops = worker->status;
    return worker->status == GRN_OK;
}

static void *run_items(void *worker)
{
    while (run_next_item(worker)) {
    }
    return nullptr;
}

/* A real failure outranks the cancellations that it caused on other threads. */
static bool explains_better(const loop_worker *a, const loop_worker *b)
{
    if (a->status == GRN_OK || b->status == GRN_OK)
        return a->status != GRN_OK;
    if ((a->status == GRN_ERROR_CANCELLED) != (b->status == GRN_ERROR_CANCELLED))
        return b->status == GRN_ERROR_CANCELLED;
    return a->item < b->item;
}

/* A thread that cannot start is no failure: the others take its share. */
static void run_with_helpers(loop_worker *caller, size_t wanted)
{
    grn_job *job = caller->loop->job;
    loop_worker *helpers = grn_allocate(wanted, sizeof *helpers);
    size_t started = 0;
    for (; helpers != nullptr && started < wanted; started++) {
        helpers[started] = (loop_worker){.loop = caller->loop, .index = started + 1};
        if (!grn_thread_start(&helpers[started].thread, run_items, &helpers[started]))
            break;
    }
    run_items(caller);
    for (size_t i = 0; i < started; i++) {
        while (!grn_thread_join_within(helpers[i].thread, REPORT_INTERVAL / 2))
            grn_job_poll(job, 0, nullptr);
        if (explains_better(&helpers[i], caller)) {
            const loop_worker replaced = *caller;
            *caller = helpers[i];
            helpers[i] = replaced;
        }
        grn_error_free(helpers[i].error);
    }
    grn_free(helpers);
}

grn_status grn_parallel_for(grn_job *job, size_t count, grn_task task, void *context,
                            grn_error **error)
{
    parallel_loop loop = {.job = job, .count = count, .task = task, .context = context};
    loop_worker caller = {.loop = &loop};
    const size_t threads = grn_min(job->threads, count);

    /* With few items, one of them may be a large share of the work, so none can run alone. */
    enum { MANY_ITEMS_PER_THREAD = 16 };
    const double solo = count >= MANY_ITEMS_PER_THREAD * threads ? THREAD_COST : 0;
    const double solo_end = grn_platform_seconds() + solo;
    bool more = true;
    while (more && (threads < 2 || grn_platform_seconds() < solo_end))
        more = run_next_item(&caller);
    if (more)
        run_with_helpers(&caller, threads - 1);

    if (caller.status == GRN_OK)
        return job->stops == GRN_OK ? GRN_OK : grn_job_poll(job, 0, error);
    if (error != nullptr && *error == nullptr)
        *error = caller.error;
    else
        grn_error_free(caller.error);
    return caller.status;
}
