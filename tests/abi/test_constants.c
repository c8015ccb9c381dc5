/* What compiled hosts have baked in. A change here breaks them. */
#include "support/fixtures.h"

/* test_installed.py checks that every constant of the headers is here. */
#define PIN(name, value) assert_int_equal(name, value)
#define PIN_FIELD(type, field, index)                                                              \
    assert_int_equal(offsetof(type, field), (index) * sizeof(void *))

static void constants_keep_their_values(void **state)
{
    PIN(GRN_OK, 0);
    PIN(GRN_ERROR_ARGUMENT, 1);
    PIN(GRN_ERROR_OPTION, 2);
    PIN(GRN_ERROR_DATA, 3);
    PIN(GRN_ERROR_IO, 4);
    PIN(GRN_ERROR_MEMORY, 5);
    PIN(GRN_ERROR_LIMIT, 6);
    PIN(GRN_ERROR_CANCELLED, 7);
    PIN(GRN_ERROR_CALLBACK, 8);
    PIN(GRN_THREAD_SAFE, 1);
    PIN(GRN_NEEDS_LEVELS, 2);
    PIN(GRN_USES_TIMES, 4);
    PIN(GRN_SOLVES_TARGETS_ALONE, 8);
    PIN(GRN_OPTION_FLAG, 1);
    PIN(GRN_OPTION_INTEGER, 2);
    PIN(GRN_OPTION_REAL, 3);
    PIN(GRN_OPTION_TEXT, 4);
    PIN(GRN_OPTION_NAMES, 5);
    PIN(GRN_OPTION_GENES, 6);
    PIN(GRN_OPTION_DATASET, 7);
    PIN(GRN_OPTION_NETWORK, 8);
    PIN(GRN_OPTION_PART, 9);
    PIN(GRN_OPTION_TABLE, 10);
    PIN(GRN_MAX_GENES, 1000000);
    PIN(GRN_MAX_SAMPLES, 10000000);
    PIN(GRN_MAX_LEVELS, 255);
    PIN(GRN_SERIES_TIME_COURSE, 0);
    PIN(GRN_SERIES_PERIODIC, 1);
    PIN(GRN_SERIES_STEADY_STATES, 2);
    PIN(GRN_SERIES_CELLS, 3);
    PIN(GRN_MAX_LINE_BYTES, 64 << 20);
    PIN(GRN_MAX_LAG, 1000);
    PIN(GRN_LAG_NONE, -1);
    PIN(GRN_MAX_PARENTS, 64);
    PIN(GRN_COLUMN_TEXT, 1);
    PIN(GRN_COLUMN_INTEGER, 2);
    PIN(GRN_COLUMN_REAL, 3);
    PIN(GRN_ALL_VARIANTS, -1);
    PIN(grn_parent_make(3, 2), 3074);
}

static void vtable_fields_keep_their_places(void **state)
{
    PIN_FIELD(grn_discretizer_vtable, struct_size, 0);
    PIN_FIELD(grn_discretizer_vtable, flags, 1);
    PIN_FIELD(grn_discretizer_vtable, destroy, 2);
    PIN_FIELD(grn_discretizer_vtable, cut, 3);
    PIN_FIELD(grn_lag_estimator_vtable, struct_size, 0);
    PIN_FIELD(grn_lag_estimator_vtable, flags, 1);
    PIN_FIELD(grn_lag_estimator_vtable, destroy, 2);
    PIN_FIELD(grn_lag_estimator_vtable, estimate, 3);
    PIN_FIELD(grn_lag_estimator_vtable, estimate_all, 4);
    PIN_FIELD(grn_lag_estimator_vtable, bind, 5);
    PIN_FIELD(grn_lag_estimator_vtable, unbind, 6);
    PIN_FIELD(grn_scorer_vtable, struct_size, 0);
    PIN_FIELD(grn_scorer_vtable, flags, 1);
    PIN_FIELD(grn_scorer_vtable, destroy, 2);
    PIN_FIELD(grn_scorer_vtable, score, 3);
    PIN_FIELD(grn_scorer_vtable, bind, 4);
    PIN_FIELD(grn_scorer_vtable, unbind, 5);
    PIN_FIELD(grn_scorer_vtable, scratch_new, 6);
    PIN_FIELD(grn_scorer_vtable, scratch_free, 7);
    PIN_FIELD(grn_scorer_vtable, score_additions, 8);
    PIN_FIELD(grn_scorer_vtable, bound, 9);
    PIN_FIELD(grn_scorer_vtable, signs, 10);
    PIN_FIELD(grn_scorer_vtable, log_probability_factor, 11);
    PIN_FIELD(grn_scorer_vtable, input_count, 12);
    PIN_FIELD(grn_scorer_vtable, input_log_odds, 13);
    PIN_FIELD(grn_scorer_vtable, variant_count, 14);
    PIN_FIELD(grn_scorer_vtable, score_variants, 15);
    PIN_FIELD(grn_scorer_vtable, score_prefixes, 16);
    PIN_FIELD(grn_scorer_vtable, screen_pairs, 17);
    PIN_FIELD(grn_search_vtable, struct_size, 0);
    PIN_FIELD(grn_search_vtable, flags, 1);
    PIN_FIELD(grn_search_vtable, destroy, 2);
    PIN_FIELD(grn_search_vtable, run, 3);
}

static grn_status cut_at_two(void *user_data, const grn_dataset *dataset, size_t gene,
                             size_t level_count, double *cuts, size_t *cut_count, grn_error **error)
{
    cuts[0] = 2;
    *cut_count = 1;
    return GRN_OK;
}

static grn_status lag_two(void *model, const grn_dataset *dataset, size_t regulator, size_t target,
                          int32_t *lag, grn_error **error)
{
    *lag = 2;
    return GRN_OK;
}

static grn_status count_parents(void *model, void *scratch, size_t target,
                                const grn_parent *parents, size_t parent_count, double *score,
                                grn_error **error)
{
    *score = (double)parent_count;
    return GRN_OK;
}

static grn_status one_arc(void *user_data, const grn_problem *problem, grn_network **network,
                          grn_error **error)
{
    const grn_parent parent = grn_parent_make(1, 2);
    return grn_problem_make_network(problem, (size_t[]){0, 1, 1}, &parent, network, error);
}

/* On the heap and no longer than it claims, so that a sanitizer sees any read past its end. */
static void *cut_short(const void *vtable)
{
    const size_t size = *(const size_t *)vtable;
    return memcpy(malloc(size), vtable, size);
}

static void the_shortest_vtables_work(void **state)
{
    const size_t size = 4 * sizeof(void *);
    void *vtables[] = {
        cut_short(&(grn_discretizer_vtable){size, .cut = cut_at_two}),
        cut_short(&(grn_lag_estimator_vtable){size, .estimate = lag_two}),
        cut_short(&(grn_scorer_vtable){size, GRN_NEEDS_LEVELS, .score = count_parents}),
        cut_short(&(grn_search_vtable){size, .run = one_arc}),
    };
    grn_discretizer *discretizer = nullptr;
    grn_lag_estimator *estimator = nullptr;
    grn_scorer *scorer = nullptr;
    grn_search *search = nullptr;
    assert_ok(grn_discretizer_new(vtables[0], nullptr, 2, &discretizer, &error));
    assert_ok(grn_lag_estimator_new(vtables[1], nullptr, &estimator, &error));
    assert_ok(grn_scorer_new(vtables[2], nullptr, &scorer, &error));
    assert_ok(grn_search_new(vtables[3], nullptr, &search, &error));
    for (size_t i = 0; i < 4; i++)
        free(vtables[i]);

    grn_options *options = make_options("");
    assert_ok(grn_options_set_discretizer(options, discretizer, &error));
    assert_ok(grn_options_set_lag_estimator(options, estimator, &error));
    assert_ok(grn_options_set_scorer(options, scorer, &error));
    assert_ok(grn_options_set_search(options, search, &error));
    grn_dataset *data = make_regulated_dataset(2, 1, 20, 5, 1, 1);
    grn_network *network = nullptr;
    assert_ok(grn_infer(data, options, &network, &error));
    assert_int_equal(grn_network_arc_count(network), 1);
    assert_near(grn_network_score(network), 1, 0);

    grn_network_free(network);
    grn_dataset_free(data);
    grn_options_free(options);
    grn_discretizer_free(discretizer);
    grn_lag_estimator_free(estimator);
    grn_scorer_free(scorer);
    grn_search_free(search);
}

static void a_vtable_from_a_later_header_works_and_one_without_a_size_fails(void **state)
{
    const struct {
        grn_scorer_vtable known;
        void *later;
    } longer = {{sizeof longer, .score = count_parents}, state};
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_new(&longer.known, nullptr, &scorer, &error));
    grn_scorer_free(scorer);
    assert_fails(
        grn_scorer_new(&(grn_scorer_vtable){.score = count_parents}, nullptr, &scorer, &error),
        GRN_ERROR_ARGUMENT, "struct_size");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_keep_their_values),
        cmocka_unit_test(vtable_fields_keep_their_places),
        cmocka_unit_test(the_shortest_vtables_work),
        cmocka_unit_test(a_vtable_from_a_later_header_works_and_one_without_a_size_fails),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
