#include "support/fixtures.h"

#include <pthread.h>

typedef struct host {
    pthread_t thread;
    size_t calls, calls_until_failure, binds, destroys;
} host;

/* Each gene is behind those before it by the difference of their indices. */
static grn_status estimate(void *model, const grn_dataset *dataset, size_t regulator, size_t target,
                           int32_t *lag, grn_error **error)
{
    host *self = model;
    if (!pthread_equal(self->thread, pthread_self()) || ++self->calls == self->calls_until_failure)
        return grn_error_set(error, GRN_ERROR_CALLBACK, "the host gave up");
    *lag = regulator < target ? (int32_t)(target - regulator) : GRN_LAG_NONE;
    return GRN_OK;
}

static grn_status bind(void *user_data, const grn_dataset *dataset, const grn_options *options,
                       grn_notes *notes, void **model, grn_error **error)
{
    ((host *)user_data)->binds++;
    *model = user_data;
    return grn_notes_add(notes, "the host was here", error);
}

static void unbind(void *model)
{
    ((host *)model)->binds--;
}

static void destroy(void *user_data)
{
    ((host *)user_data)->destroys++;
}

static grn_options *options_with(host *self, uint64_t flags, const char *settings)
{
    const grn_lag_estimator_vtable vtable = {sizeof vtable, flags, destroy, estimate,
                                             nullptr,       bind,  unbind};
    grn_lag_estimator *estimator = nullptr;
    grn_options *options = make_options(settings);
    self->thread = pthread_self();
    assert_ok(grn_lag_estimator_new(&vtable, self, &estimator, &error));
    assert_ok(grn_options_set_lag_estimator(options, estimator, &error));
    grn_lag_estimator_free(estimator);
    return options;
}

static void a_hosts_estimator_narrows_a_problem(void **state)
{
    grn_dataset *dataset = make_regulated_dataset(6, 1, 40, 3, 2, 1);
    for (uint64_t flags = 0; flags <= GRN_THREAD_SAFE; flags++) {
        host self = {};
        grn_options *options = options_with(&self, flags,
                                            flags ? "method=ccit lag-cache-size=0"
                                                  : "method=ccit lag-cache-size=0 threads=2");
        grn_problem *problem = nullptr;
        grn_search *search = nullptr;
        assert_ok(grn_infer_problem(dataset, options, &problem, &search, &error));
        grn_options_free(options);
        for (size_t target = 0; target < 6; target++) {
            double priors[24] = {};
            assert_int_equal(grn_problem_candidate_count(problem), 24);
            grn_problem_add_priors(problem, target, priors);
            for (size_t i = 0; i < 24; i++) {
                const grn_parent parent = grn_problem_candidates(problem)[i];
                const size_t lag = grn_parent_lag(parent);
                const double expected =
                    lag > 0 && grn_parent_source(parent) + lag == target ? 0 : -INFINITY;
                assert_near(priors[i], expected, 0);
                assert_near(grn_problem_prior(problem, target, parent), expected, 0);
            }
        }
        /* Only a thread-safe estimator may be asked again. */
        assert_int_equal(self.calls == 36, flags == 0);
        grn_problem_free(problem);
        grn_search_free(search);
        assert_true(self.binds == 0 && self.destroys == 1);
    }
    grn_dataset_free(dataset);
}

static void a_hosts_notes_and_failures_reach_the_caller(void **state)
{
    grn_dataset *dataset = make_regulated_dataset(6, 1, 40, 3, 2, 1);
    host self = {};
    grn_options *options = options_with(&self, GRN_THREAD_SAFE, "method=ccit lag-cache-size=0");
    grn_network *network = nullptr;
    assert_ok(grn_infer(dataset, options, &network, &error));
    assert_true(has_note(grn_network_notes(network), "the host was here"));
    grn_network_free(network);

    self.calls_until_failure = self.calls + 5;
    assert_fails(grn_infer(dataset, options, &network, &error), GRN_ERROR_CALLBACK,
                 "the host gave up");
    self.calls_until_failure = self.calls + 40;
    assert_fails(grn_infer(dataset, options, &network, &error), GRN_ERROR_CALLBACK,
                 "estimating a lag again");
    assert_int_equal(self.binds, 0);
    grn_options_free(options);
    grn_dataset_free(dataset);
}

static void unfit_data_is_refused(void **state)
{
    const double values[] = {0, 1, NAN, 1, 0, 1, 0, 1};
    grn_dataset *dataset = make_dataset(values, 2, 4);
    grn_lag_estimator *on_levels = nullptr, *on_values = nullptr;
    grn_lag_table *table = nullptr;
    assert_ok(grn_lag_estimator_builtin("upregulation", nullptr, &on_levels, &error));
    assert_ok(grn_lag_estimator_builtin("first-change", nullptr, &on_values, &error));
    assert_fails(grn_lag_table_new(on_levels, dataset, nullptr, &table, &error), GRN_ERROR_DATA,
                 "discretize");
    assert_fails(grn_lag_table_new(on_values, dataset, nullptr, &table, &error), GRN_ERROR_DATA,
                 "'A'");
    grn_lag_estimator_free(on_levels);
    grn_lag_estimator_free(on_values);
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_estimator_narrows_a_problem),
        cmocka_unit_test(a_hosts_notes_and_failures_reach_the_caller),
        cmocka_unit_test(unfit_data_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
