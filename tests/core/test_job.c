#include "core/job.h"
#include "support/fixtures.h"

#include <pthread.h>

enum { ITEMS = 20000, THREADS = 4 };

typedef struct work {
    int visits[ITEMS];
    size_t failing_item;
    grn_job job;
    pthread_t caller;
    bool reported_elsewhere;
} work;

static grn_status visit(void *context, size_t item, size_t worker, grn_error **error)
{
    work *all = context;
    all->visits[item] += worker < THREADS;
    return item == all->failing_item ? grn_error_set(error, GRN_ERROR_DATA, "bad item") : GRN_OK;
}

static void every_item_runs_once(void **state)
{
    static work all = {.failing_item = ITEMS, .job = {.threads = THREADS}};
    assert_ok(grn_parallel_for(&all.job, ITEMS, visit, &all, &error));
    assert_ok(grn_parallel_for(&all.job, 3, visit, &all, &error));
    assert_ok(grn_parallel_for(&all.job, 0, visit, &all, &error));
    for (size_t item = 0; item < ITEMS; item++)
        assert_int_equal(all.visits[item], item < 3 ? 2 : 1);
}

static grn_status fail_or_wait(void *context, size_t item, size_t worker, grn_error **error)
{
    work *all = context;
    grn_status status = visit(context, item, worker, error);
    while (status == GRN_OK)
        status = grn_job_poll(&all->job, worker, error);
    return status;
}

static void a_failure_stops_the_other_threads_and_keeps_its_message(void **state)
{
    static work all = {.failing_item = THREADS - 1, .job = {.threads = THREADS}};
    assert_fails(grn_parallel_for(&all.job, THREADS, fail_or_wait, &all, &error), GRN_ERROR_DATA,
                 "bad item");
}

static int32_t cancel_on_second_report(void *user_data, const char *stage, double done)
{
    work *all = user_data;
    all->reported_elsewhere |= !pthread_equal(pthread_self(), all->caller);
    return ++all->visits[ITEMS - 1] == 2;
}

static void progress_cancels_from_the_calling_thread(void **state)
{
    static work all = {.failing_item = ITEMS};
    all.caller = pthread_self();
    grn_options *options = make_options("threads=4");
    grn_options_set_progress(options, cancel_on_second_report, &all);
    grn_job_init(&all.job, options, "testing");
    grn_options_free(options);
    assert_fails(grn_parallel_for(&all.job, THREADS, fail_or_wait, &all, &error),
                 GRN_ERROR_CANCELLED, "cancelled");
    assert_int_equal(all.visits[ITEMS - 1], 2);
    assert_false(all.reported_elsewhere);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_runs_once),
        cmocka_unit_test(a_failure_stops_the_other_threads_and_keeps_its_message),
        cmocka_unit_test(progress_cancels_from_the_calling_thread),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
