/* Each fault, at each point of a whole job, must give an error or the right result, and no leak. */
#include "faults/inject.h"
#include "faults/journey.h"

/* Beyond the methods as they stand. */
static const char *const VARIATIONS[] = {
    "method=ccit lag-estimator=upregulation",
    "method=ccit lag-estimator=max-mi discretize=kmeans restarts=2",
    "method=ccit search=tabu",
    "method=ccit search=exact",
    "method=ccit search=posterior rounds=2 sweeps=2",
    "method=ccit permutations=2 periodic=1",
    "method=ccit bootstrap=2 max-lag=1",
    "search=hill-climb",
    "max-lag=0 all=1 rounds=2 sweeps=2",
    "method=ccit discretize=kmeans normalize=counts min-expression=0 min-fold-change=2 periodic=1",
    "method=ccit bootstrap=2 permutations=1",
};

static void for_each_job(journey *trip, void (*sweep)(journey *, grn_options *))
{
    size_t index = 0, variation = 0;
    const char *method = nullptr;
    while ((method = next_method(&index)) != nullptr ||
           variation < sizeof VARIATIONS / sizeof *VARIATIONS) {
        if (method == nullptr)
            print_message("%s\n", VARIATIONS[variation]);
        grn_options *options = method != nullptr ? make_method_options(method, "")
                                                 : make_options(VARIATIONS[variation++]);
        reset_injection();
        rehearse(trip, options);
        sweep(trip, options);
        reset_injection();
        grn_options_free(options);
    }
}

/* A failed run leaves the rehearsal's file, so the file is right either way. */
static grn_status check_travel(const journey *trip, const grn_options *options, grn_status fault)
{
    grn_error *error = nullptr;
    const grn_status status = travel(trip, options, &error);
    check_status(status, error, status == GRN_OK ? GRN_OK : fault, "", __FILE__, __LINE__);
    assert_int_equal(injected.live_blocks, 0);
    assert_true(has_arrived(trip));
    return status;
}

static void sweep_allocations(journey *trip, grn_options *options)
{
    const long total = injected.allocations;
    long refused = 0;
    for (long failing = 1; failing <= total; failing++) {
        reset_injection();
        injected.failing_allocation = failing;
        refused += check_travel(trip, options, GRN_ERROR_MEMORY) != GRN_OK;
    }
    print_message("  %ld allocations failed in turn\n", total);
    assert_true(refused > total / 2);
}

static void every_allocation_may_fail(void **state)
{
    for_each_job(*state, sweep_allocations);
}

static void sweep_threads(journey *trip, grn_options *options)
{
    assert_ok(grn_options_set_integer(options, "threads", 3, &error));
    for (long failing = 1; failing <= 3; failing++) {
        reset_injection();
        injected.clock_races = true;
        injected.first_failing_thread = failing;
        assert_int_equal(check_travel(trip, options, GRN_OK), GRN_OK);
        assert_true(injected.thread_starts > 0);
    }
}

static void threads_may_fail_to_start(void **state)
{
    for_each_job(*state, sweep_threads);
}

static int32_t count_down(void *user_data, const char *stage, double done)
{
    assert_true(stage != nullptr && done >= 0 && done <= 1);
    return --*(long *)user_data == 0;
}

/* Past the first thousand, polls repeat the same few loops, so they are sampled. */
static void sweep_polls(journey *trip, grn_options *options)
{
    enum { EVERY_POLL_UP_TO = 1000 };
    long left = 0, cancelled = 0;
    grn_options_set_progress(options, count_down, &left);
    for (long poll = 1; left <= 0; poll += poll < EVERY_POLL_UP_TO ? 1 : poll / 16) {
        reset_injection();
        injected.clock_races = true;
        left = poll;
        const grn_status status = check_travel(trip, options, GRN_ERROR_CANCELLED);
        assert_int_equal(status, left > 0 ? GRN_OK : GRN_ERROR_CANCELLED);
        cancelled += status != GRN_OK;
    }
    print_message("  cancelled at %ld polls\n", cancelled);
    assert_true(cancelled > 0);
}

static void every_poll_may_cancel(void **state)
{
    for_each_job(*state, sweep_polls);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(threads_may_fail_to_start),
        cmocka_unit_test(every_poll_may_cancel),
    };
    return cmocka_run_group_tests(tests, open_journey, close_journey);
}
