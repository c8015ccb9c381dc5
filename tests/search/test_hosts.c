/* Every search in the catalog, over a host's scorer that has nothing but `score`. */
#include "support/searching.h"

#include <pthread.h>
#include <time.h>

enum { GENES = 7 };

static const char *const SETTINGS[] = {
    "max-lag=1 max-parents=2 restarts=4 threads=3",
    "min-lag=1 max-lag=2 max-parents=2 restarts=4 threads=3",
};

static void for_each_search(void (*check)(const char *name, const char *settings))
{
    size_t count = 0;
    for (size_t i = 0; i < grn_catalog_size(); i++) {
        const grn_component *component = grn_catalog_component(i);
        if (strcmp(grn_component_kind(component), "search") != 0)
            continue;
        count++;
        for (size_t j = 0; j < sizeof SETTINGS / sizeof *SETTINGS; j++)
            check(grn_component_name(component), SETTINGS[j]);
    }
    assert_true(count >= SEARCH_COUNT);
}

typedef struct host {
    landscape land;
    pthread_t thread;
    bool strays;
    size_t calls, last_call; /* after which it fails, cancels or gives NaN */
    enum { WORKS, FAILS, CANCELS, GIVES_NAN } fate;
} host;

static grn_status score(void *model, void *scratch, size_t target, const grn_parent *parents,
                        size_t count, double *result, grn_error **error)
{
    host *self = model;
    self->strays |= !pthread_equal(self->thread, pthread_self());
    const bool is_past = ++self->calls > self->last_call;
    if (is_past && self->fate == FAILS)
        return grn_error_set(error, GRN_ERROR_IO, "the host's disk is gone");
    /* Slow enough for the next report of progress to come soon. */
    if (is_past && self->fate == CANCELS)
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, nullptr);
    *result = is_past && self->fate == GIVES_NAN
                  ? NAN
                  : 5 * landscape_score(&self->land, target, parents, count);
    return GRN_OK;
}

static int32_t report(void *user_data, const char *stage, double done)
{
    const host *self = user_data;
    assert_true(done >= 0 && done <= 1);
    return self->fate == CANCELS && self->calls > self->last_call;
}

static grn_status run(host *self, const char *name, const char *settings, grn_network **network,
                      grn_error **failure)
{
    self->land.cost = 0.5;
    self->thread = pthread_self();
    grn_dataset *dataset = make_regulated_dataset(GENES, 1, 40, 3, 1, 1);
    grn_options *options = make_options(settings);
    grn_scorer *scorer = nullptr;
    const grn_scorer_vtable vtable = {.struct_size = sizeof vtable, .score = score};
    assert_ok(grn_scorer_new(&vtable, self, &scorer, &error));
    assert_ok(grn_options_set_scorer(options, scorer, &error));
    assert_ok(grn_options_set_text(options, "search", name, &error));
    grn_options_set_progress(options, report, self);
    const grn_status status = grn_infer(dataset, options, network, failure);
    assert_false(self->strays);
    grn_scorer_free(scorer);
    grn_options_free(options);
    grn_dataset_free(dataset);
    return status;
}

static void check_search(const char *name, const char *settings)
{
    host whole = {.fate = WORKS};
    grn_network *network = nullptr;
    assert_ok(run(&whole, name, settings, &network, &error));
    assert_true(grn_network_arc_count(network) > 0);
    grn_network_free(network);

    for (size_t eighth = 0; eighth <= 8; eighth++) {
        const size_t last_call = (whole.calls - 1) * eighth / 8;
        assert_fails(
            run(&(host){.fate = FAILS, .last_call = last_call}, name, settings, &network, &error),
            GRN_ERROR_IO, "the host's disk is gone");
        assert_null(network);
        assert_fails(run(&(host){.fate = GIVES_NAN, .last_call = last_call}, name, settings,
                         &network, &error),
                     GRN_ERROR_CALLBACK, "NaN");
    }
    host cancelling = {.fate = CANCELS, .last_call = whole.calls / 2};
    assert_fails(run(&cancelling, name, settings, &network, &error), GRN_ERROR_CANCELLED, "");
    assert_null(network);
    assert_in_range(cancelling.calls - cancelling.last_call, 1, 10);
}

static void runs_fails_and_cancels_cleanly_under_every_search(void **state)
{
    for_each_search(check_search);
}

static void check_no_repeats(const char *name, const char *settings)
{
    landscape land = {.cost = 0.3};
    grn_options *options = make_options(settings);
    grn_problem *problem = make_landscape_problem(&land, GENES, options);
    grn_network_free(solve(name, problem, options));
    uint64_t entries = 0;
    grn_score_table_statistics(grn_problem_table(problem), &entries, nullptr, nullptr, nullptr);
    assert_int_equal(land.calls, entries);
    grn_problem_free(problem);
    grn_options_free(options);
}

static void no_search_asks_twice_for_one_set(void **state)
{
    for (size_t i = 0; i < SEARCH_COUNT; i++)
        check_no_repeats(SEARCHES[i], "max-lag=1 max-parents=3 restarts=8");
}

static void a_problem_without_candidates_has_an_empty_network(void **state)
{
    for (size_t i = 0; i < 2 * SEARCH_COUNT; i++) {
        landscape land = {.cost = 0.1};
        grn_options *options = make_options(i % 2 ? "restarts=2" : "restarts=2 max-parents=0");
        grn_problem *problem = make_landscape_problem(&land, i % 2 ? 1 : GENES, options);
        grn_network *network = solve(SEARCHES[i / 2], problem, options);
        assert_int_equal(grn_network_arc_count(network), 0);
        grn_network_free(network);
        grn_problem_free(problem);
        grn_options_free(options);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_fails_and_cancels_cleanly_under_every_search),
        cmocka_unit_test(no_search_asks_twice_for_one_set),
        cmocka_unit_test(a_problem_without_candidates_has_an_empty_network),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
