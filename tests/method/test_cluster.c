#include "support/loopback.h"
#include "support/methods.h"

static void assert_same_notes(const grn_notes *a, const grn_notes *b)
{
    assert_int_equal(grn_notes_count(a), grn_notes_count(b));
    for (size_t i = 0; i < grn_notes_count(a); i++)
        assert_string_equal(grn_notes_text(a, i), grn_notes_text(b, i));
}

/* Frees the options, and returns the number of tasks. */
static size_t compare_with_one_process(const grn_dataset *data, grn_options *options, size_t shares)
{
    size_t tasks = 0;
    grn_network *expected = nullptr, *found = nullptr;
    assert_ok(grn_infer(data, options, &expected, &error));
    assert_ok(grn_infer_on_cluster(data, shares, run_on_loopback, &tasks, options, &found, &error));
    assert_same_network(found, expected);
    if (!isnan(grn_network_score(expected)))
        assert_near(grn_network_score(found), grn_network_score(expected), 1e-9);
    if (tasks > 0)
        assert_same_notes(grn_network_notes(found), grn_network_notes(expected));
    assert_int_equal(has_note(grn_network_notes(found), "cannot be split"), tasks == 0);
    grn_network_free(expected);
    grn_network_free(found);
    grn_options_free(options);
    return tasks;
}

static void test_every_method_gives_the_network_of_one_process(void **state)
{
    grn_dataset *data = make_noisy_dataset(8, 5, 14, 1);
    const char *method = nullptr;
    for (size_t index = 0; (method = next_method(&index)) != nullptr;) {
        compare_with_one_process(data, make_method_options(method, ""), 3);
        assert_int_equal(
            compare_with_one_process(data, make_method_options(method, "bootstrap=4"), 3), 3);
    }
    grn_dataset_free(data);
}

static void test_what_is_split(void **state)
{
    static const struct {
        const char *settings;
        size_t shares, tasks;
    } CASES[] = {
        {"rounds=3 all=1 seed=5", 4, 12},
        {"rounds=2 top=7", 100, 18},
        {"rounds=2 permutations=3", 2, 6},
        {"method=ccit score=bdeu search=posterior rounds=2", 1, 2},
        {"method=ccit", 4, 0},
        {"method=ccit min-lag=1 restarts=3 top=5", 4, 4},
        {"method=ccit min-lag=1 lag-estimator=max-mi", 100, 9},
        {"method=ccit min-lag=1 search=tabu", 4, 4},
        {"method=ccit-evolve min-lag=1", 4, 4},
        {"method=bde-anneal", 4, 4},
        {"method=mit-exact", 4, 4},
        {"method=zou permutations=2", 4, 6},
        {"method=clr", 4, 0},
        {"method=ccit bootstrap=3 permutations=2 all=1", 2, 6},
    };
    grn_dataset *data = make_noisy_dataset(9, 5, 16, 2);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        print_message("%s\n", CASES[i].settings);
        assert_int_equal(
            compare_with_one_process(data, make_options(CASES[i].settings), CASES[i].shares),
            CASES[i].tasks);
    }
    grn_dataset_free(data);
}

static void test_lists_and_networks_travel_with_the_job(void **state)
{
    grn_dataset *data = make_noisy_dataset(8, 3, 20, 3);
    grn_network *required = nullptr;
    assert_ok(grn_network_for_dataset(data, &required, &error));
    assert_ok(grn_network_add_arc(required, 4, 0, 1, 0, 1, 1, &error));
    assert_ok(grn_dataset_clamp(data, 1, 2, &error));
    static const char *const SETTINGS[] = {"rounds=2", "method=mdl-exact"};
    for (size_t i = 0; i < 2; i++) {
        grn_options *options = make_options(SETTINGS[i]);
        const char *const regulators[] = {"G1", "G2", "G5"};
        assert_ok(grn_options_set_names(options, "regulators", regulators, 3, &error));
        assert_ok(grn_options_set_network(options, "required-arcs", required, &error));
        assert_true(compare_with_one_process(data, options, 3) > 0);
    }
    grn_network_free(required);
    grn_dataset_free(data);
}

static grn_status answer_nothing(void *user_data, grn_batch *batch, grn_error **error)
{
    return GRN_OK;
}

static grn_status mix_up(void *earlier_agent, grn_batch *batch, grn_error **failure)
{
    const grn_bytes *job = grn_batch_job(batch), *task = grn_batch_task(batch, 0);
    grn_agent **agent = earlier_agent;
    grn_bytes *answer = nullptr;
    if (*agent != nullptr)
        return grn_agent_run(*agent, grn_bytes_data(task), grn_bytes_size(task), &answer, failure);
    assert_ok(grn_agent_new(grn_bytes_data(job), grn_bytes_size(job), nullptr, agent, &error));
    assert_ok(grn_agent_run(*agent, grn_bytes_data(task), grn_bytes_size(task), &answer, &error));
    const grn_status status =
        grn_batch_answer(batch, 1, grn_bytes_data(answer), grn_bytes_size(answer), failure);
    grn_bytes_free(answer);
    return status;
}

static void test_a_confused_host_is_refused(void **state)
{
    grn_dataset *data = make_noisy_dataset(4, 2, 12, 1), *other = make_noisy_dataset(4, 2, 12, 2);
    grn_network *network = nullptr;
    grn_agent *agent = nullptr;
    assert_fails(grn_infer_on_cluster(data, 2, answer_nothing, nullptr, nullptr, &network, &error),
                 GRN_ERROR_CALLBACK, "answered 0 of 2");
    assert_fails(grn_infer_on_cluster(data, 2, mix_up, &agent, nullptr, &network, &error),
                 GRN_ERROR_DATA, "not the answer");
    assert_fails(grn_infer_on_cluster(other, 2, mix_up, &agent, nullptr, &network, &error),
                 GRN_ERROR_DATA, "not the task");
    grn_agent_free(agent);
    grn_dataset_free(data);
    grn_dataset_free(other);
}

static void test_a_dataset_survives_as_bytes_and_damage_is_seen(void **state)
{
    grn_dataset *data = make_regulated_dataset(3, 2, 3, 3, 1, 4), *copy = nullptr;
    const char *const samples[] = {"a", "b", "c", "d", "e", "f"};
    assert_ok(grn_dataset_set_series_kind(data, 1, GRN_SERIES_PERIODIC, &error));
    assert_ok(grn_dataset_set_series_labels(data, 1, "heat", "hot", "r2", &error));
    assert_ok(grn_dataset_set_times(data, (double[]){0, 5, 10, 0, 5, 15}, &error));
    assert_ok(grn_dataset_set_sample_names(data, samples, &error));
    assert_ok(grn_dataset_clamp(data, 1, 2, &error));
    data = take_as_levels(data);
    grn_bytes *bytes = nullptr;
    assert_ok(grn_dataset_to_bytes(data, &bytes, &error));
    const size_t size = grn_bytes_size(bytes);
    assert_ok(grn_dataset_from_bytes(grn_bytes_data(bytes), size, &copy, &error));

    assert_memory_equal(grn_dataset_values(copy, 0), grn_dataset_values(data, 0),
                        18 * sizeof(double));
    assert_memory_equal(grn_dataset_levels(copy, 2), grn_dataset_levels(data, 2), 6);
    assert_int_equal(grn_dataset_level_count(copy, 2), grn_dataset_level_count(data, 2));
    assert_true(grn_dataset_cuts(copy, 2)[0] == grn_dataset_cuts(data, 2)[0]);
    assert_true(grn_dataset_times(copy)[5] == 15 && grn_dataset_time_step(copy) == 5);
    assert_int_equal(grn_dataset_series_kind(copy, 1), GRN_SERIES_PERIODIC);
    assert_string_equal(grn_dataset_series_replicate(copy, 1), "r2");
    assert_string_equal(grn_dataset_sample_name(copy, 5), "f");
    assert_true(grn_dataset_is_clamped(copy, 1, 2) && !grn_dataset_is_clamped(copy, 0, 2));
    grn_dataset_free(copy);

    grn_network *network = nullptr;
    assert_fails(grn_network_from_bytes(grn_bytes_data(bytes), size, &network, &error),
                 GRN_ERROR_DATA, "not the network");
    unsigned char *damaged = (unsigned char *)grn_bytes_data(bytes);
    for (size_t at = 0; at < size; at++) {
        assert_fails(grn_dataset_from_bytes(damaged, at, &copy, &error), GRN_ERROR_DATA, "damaged");
        damaged[at] ^= 4;
        assert_fails(grn_dataset_from_bytes(damaged, size, &copy, &error), GRN_ERROR_DATA,
                     "damaged");
        damaged[at] ^= 4;
    }
    grn_bytes_free(bytes);
    grn_dataset_free(data);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_method_gives_the_network_of_one_process),
        cmocka_unit_test(test_what_is_split),
        cmocka_unit_test(test_lists_and_networks_travel_with_the_job),
        cmocka_unit_test(test_a_confused_host_is_refused),
        cmocka_unit_test(test_a_dataset_survives_as_bytes_and_damage_is_seen),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
