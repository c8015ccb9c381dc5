#include "support/fixtures.h"

/* Scores a set by the sum of its sources' numbers, and counts what happens to it. */
typedef struct host {
    int calls, destroyed;
    double forced;
    bool fails;
} host;

static grn_status host_score(void *model, void *scratch, size_t target, const grn_parent *parents,
                             size_t count, double *score, grn_error **error)
{
    host *self = model;
    self->calls++;
    if (self->fails)
        return grn_error_set(error, GRN_ERROR_CALLBACK, "the host's own words");
    *score = self->forced;
    for (size_t i = 0; i < count; i++)
        *score += (double)grn_parent_source(parents[i]) + 1;
    return GRN_OK;
}

static void host_destroy(void *user_data)
{
    ((host *)user_data)->destroyed++;
}

typedef struct bench {
    host host;
    grn_dataset *data;
    grn_score_table *table;
    grn_score_worker *worker;
} bench;

static void open_bench(bench *on, const char *settings)
{
    /* As a host built against a header that ended at `score` would pass it. */
    const size_t size = offsetof(grn_scorer_vtable, bind);
    const grn_scorer_vtable whole = {size, .destroy = host_destroy, .score = host_score};
    void *vtable = memcpy(malloc(size), &whole, size);

    *on = (bench){.data = make_regulated_dataset(40, 1, 12, 3, 1, 1)};
    grn_options *options = make_options(settings);
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_new(vtable, &on->host, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, on->data, options, &on->table, &error));
    assert_ok(grn_score_worker_new(on->table, &on->worker, &error));
    grn_scorer_free(scorer);
    grn_options_free(options);
    free(vtable);
}

static void close_bench(bench *on)
{
    grn_dataset_free(on->data);
    grn_score_table_free(on->table);
    assert_int_equal(on->host.destroyed, 0);
    grn_score_worker_free(on->worker);
    assert_int_equal(on->host.destroyed, 1);
}

static void score_all_pairs(bench *on)
{
    grn_parent candidates[40];
    double scores[40], tolerance = 1;
    for (size_t gene = 0; gene < 40; gene++)
        candidates[gene] = grn_parent_make(gene, 1);
    for (size_t target = 0; target < 3; target++)
        for (size_t first = 0; first < 40; first++) {
            assert_ok(grn_score_worker_score_additions(on->worker, target, GRN_ALL_VARIANTS,
                                                       &candidates[first], 1, candidates, 40,
                                                       scores, &tolerance, &error));
            for (size_t second = 0; second < 40; second++)
                assert_near(scores[second], first == second ? -INFINITY : first + second + 2.0, 0);
        }
    assert_near(tolerance, 0, 0);
}

static void a_host_is_asked_once_for_each_set(void **state)
{
    enum { SETS = 3 * 40 * 39 / 2 };
    bench on;
    open_bench(&on, "");
    score_all_pairs(&on);
    uint64_t entries = 0, hits = 0, misses = 0;
    grn_score_table_statistics(on.table, &entries, nullptr, &hits, &misses);
    assert_int_equal(on.host.calls, SETS);
    assert_true(entries == SETS && hits == SETS && misses == SETS);
    close_bench(&on);
}

static void a_small_budget_holds_and_changes_no_score(void **state)
{
    bench on;
    open_bench(&on, "cache-size=0.01");
    score_all_pairs(&on);
    uint64_t bytes = 0;
    grn_score_table_statistics(on.table, nullptr, &bytes, nullptr, nullptr);
    assert_in_range(bytes, 1, 10486);
    close_bench(&on);
}

static void a_host_can_read_and_fill_the_cache(void **state)
{
    bench on;
    open_bench(&on, "");
    const grn_parent parent = grn_parent_make(3, 2);
    double score = 0;
    assert_false(grn_score_table_lookup(on.table, 0, &parent, 1, &score));
    assert_ok(grn_score_table_insert(on.table, 0, &parent, 1, -7.5, &error));
    assert_true(grn_score_table_lookup(on.table, 0, &parent, 1, &score));
    assert_ok(grn_score_worker_score(on.worker, 0, &parent, 1, &score, &error));
    assert_true(score == -7.5 && on.host.calls == 0);
    close_bench(&on);
}

static void faults_of_scorer_and_caller_are_reported(void **state)
{
    bench on;
    open_bench(&on, "max-lag=2");
    double score = 0;
    const grn_parent unsorted[] = {grn_parent_make(2, 0), grn_parent_make(1, 0)};
    const grn_parent too_late = grn_parent_make(1, 3), unknown = grn_parent_make(40, 0);
    assert_fails(grn_score_worker_score(on.worker, 0, unsorted, 2, &score, &error),
                 GRN_ERROR_ARGUMENT, "out of order");
    assert_fails(grn_score_worker_score(on.worker, 2, unsorted, 1, &score, &error),
                 GRN_ERROR_ARGUMENT, "the target itself");
    assert_fails(grn_score_worker_score(on.worker, 0, &too_late, 1, &score, &error),
                 GRN_ERROR_ARGUMENT, "too long a lag");
    assert_fails(grn_score_worker_score_additions(on.worker, 0, GRN_ALL_VARIANTS, nullptr, 0,
                                                  &unknown, 1, &score, &score, &error),
                 GRN_ERROR_ARGUMENT, "candidates_exist");
    assert_fails(grn_dataset_clamp(on.data, 0, 0, &error), GRN_ERROR_ARGUMENT, "in use");

    on.host.forced = NAN;
    assert_fails(grn_score_worker_score(on.worker, 4, nullptr, 0, &score, &error),
                 GRN_ERROR_CALLBACK, "NaN for target 'G5'");
    on.host.fails = true;
    assert_fails(grn_score_worker_score(on.worker, 4, nullptr, 0, &score, &error),
                 GRN_ERROR_CALLBACK, "the host's own words");
    close_bench(&on);
}

static void the_default_lag_shrinks_but_a_given_one_must_fit(void **state)
{
    grn_dataset *data = take_as_levels(make_regulated_dataset(3, 4, 3, 2, 1, 1));
    grn_options *options = make_options("max-lag=3");
    grn_scorer *scorer = nullptr;
    grn_score_table *table = nullptr;
    assert_ok(grn_scorer_builtin("bic", nullptr, &scorer, &error));
    assert_fails(grn_score_table_new(scorer, data, options, &table, &error), GRN_ERROR_DATA,
                 "at least 4 time points, but the longest has 3");
    assert_ok(grn_score_table_new(scorer, data, nullptr, &table, &error));
    assert_int_equal(grn_score_table_max_lag(table), 2);
    assert_true(has_note(grn_score_table_notes(table), "max-lag is 2"));
    grn_score_table_free(table);
    grn_scorer_free(scorer);
    grn_options_free(options);
    grn_dataset_free(data);
}

static void a_network_is_scored_by_gene_name(void **state)
{
    bench on;
    open_bench(&on, "max-lag=2");
    grn_network *network = nullptr;
    double scores[40];
    assert_ok(grn_network_new((const char *[]){"G7", "G2", "G3"}, 3, &network, &error));
    assert_ok(grn_network_add_arc(network, 0, 1, GRN_LAG_NONE, 0, 1, 1, &error));
    assert_ok(grn_network_add_arc(network, 2, 1, 0, 0, 1, 1, &error));
    assert_ok(grn_network_add_arc(network, 0, 1, 1, 0, 1, 1, &error));
    assert_ok(grn_score_table_score_network(on.table, network, scores, &error));
    assert_true(scores[0] == 0 && scores[1] == 7 + 3);

    assert_ok(grn_network_add_arc(network, 0, 2, 3, 0, 1, 1, &error));
    assert_fails(grn_score_table_score_network(on.table, network, scores, &error), GRN_ERROR_DATA,
                 "from 'G7' to 'G3' has lag 3");
    grn_network_free(network);
    close_bench(&on);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_is_asked_once_for_each_set),
        cmocka_unit_test(a_small_budget_holds_and_changes_no_score),
        cmocka_unit_test(a_host_can_read_and_fill_the_cache),
        cmocka_unit_test(faults_of_scorer_and_caller_are_reported),
        cmocka_unit_test(the_default_lag_shrinks_but_a_given_one_must_fit),
        cmocka_unit_test(a_network_is_scored_by_gene_name),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
