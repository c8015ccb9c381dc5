/* The ways in which hosts surround the library: forks, locales, threads, collectors, full disks. */
#include "core/random.h"
#include "faults/journey.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_in_child(bool (*body)(journey *, const grn_options *), journey *trip)
{
    grn_options *options = make_options("threads=2");
    rehearse(trip, options);
    const pid_t child = fork();
    if (child == 0)
        _exit(!body(trip, options));
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    grn_options_free(options);
}

static bool travels_again(journey *trip, const grn_options *options)
{
    remove(trip->network);
    return travel(trip, options, nullptr) == GRN_OK && has_arrived(trip);
}

static void works_after_fork(void **state)
{
    assert_in_child(travels_again, *state);
}

static bool meets_a_full_disk(journey *trip, const grn_options *options)
{
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, 10});
    return travel(trip, options, nullptr) == GRN_ERROR_IO && has_arrived(trip);
}

static void a_full_disk_leaves_the_earlier_file_whole(void **state)
{
    assert_in_child(meets_a_full_disk, *state);
}

/* The host leaves SIGPIPE as it is, which by default would end it. */
static bool meets_a_closed_pipe(journey *trip, const grn_options *options)
{
    int ends[2];
    signal(SIGPIPE, SIG_DFL);
    if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDOUT_FILENO) < 0)
        return false;
    strcpy(trip->network, "-");
    return travel(trip, options, nullptr) == GRN_ERROR_IO;
}

static void a_closed_pipe_is_an_error(void **state)
{
    assert_in_child(meets_a_closed_pipe, *state);
}

static void decimal_commas_change_nothing(void **state)
{
    grn_options *options = make_options("method=ccit alpha=0.5");
    rehearse(*state, options);
    assert_non_null(strchr(((journey *)*state)->expected, '.'));
    grn_options_free(options);

    if (setlocale(LC_ALL, "de_DE.UTF-8") == nullptr)
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    options = make_options("method=ccit alpha=0.5");
    assert_fails(grn_options_set_real(options, "alpha", 1.5, &error), GRN_ERROR_OPTION, "not 1.5");
    const bool is_same = travels_again(*state, options);
    setlocale(LC_ALL, "C");
    assert_true(is_same);
    grn_options_free(options);
}

typedef struct sharer {
    const grn_dataset *data;
    const grn_options *options;
    const grn_problem *problem;
    const grn_search *search;
    grn_network *inferred, *searched;
} sharer;

static void *share(void *context)
{
    sharer *own = context;
    grn_infer(own->data, own->options, &own->inferred, nullptr);
    grn_search_run(own->search, own->problem, &own->searched, nullptr);
    return nullptr;
}

static void share_among_threads(const char *method, const char *scorer_name)
{
    enum { THREADS = 6 };
    grn_dataset *data = make_noisy_dataset(10, 2, 20, 1);
    grn_options *options = make_method_options(method, "threads=2");
    grn_scorer *scorer = nullptr;
    grn_problem *problem = nullptr;
    grn_search *search = nullptr;
    assert_ok(grn_scorer_builtin(scorer_name, nullptr, &scorer, &error));
    assert_ok(grn_options_set_scorer(options, scorer, &error));
    assert_ok(grn_infer_problem(data, options, &problem, &search, &error));
    grn_network *expected = infer_with(data, method, "");

    pthread_t threads[THREADS];
    sharer sharers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        sharers[i] = (sharer){data, options, problem, search, nullptr, nullptr};
        assert_int_equal(pthread_create(&threads[i], nullptr, share, &sharers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], nullptr);
        assert_true(sharers[i].inferred != nullptr && sharers[i].searched != nullptr);
        assert_same_network(sharers[i].inferred, expected);
        assert_same_network(sharers[i].searched, expected);
        grn_network_free(sharers[i].inferred);
        grn_network_free(sharers[i].searched);
    }
    grn_network_free(expected);
    grn_search_free(search);
    grn_problem_free(problem);
    grn_scorer_free(scorer);
    grn_options_free(options);
    grn_dataset_free(data);
}

static void threads_share_a_dataset_a_scorer_and_a_table(void **state)
{
    share_among_threads("ccit", "ccit");
}

typedef struct handles {
    grn_dataset *data;
    grn_options *options;
    grn_scorer *scorer;
    grn_score_table *table;
    grn_score_worker *worker;
    grn_problem *problem;
    grn_search *search;
    grn_network *network;
} handles;

#define DROP(function, handle) (function(handle), (handle) = nullptr)

static void drop(handles *all, size_t which)
{
    // clang-format off
    switch (which) {
    case 0: DROP(grn_dataset_free, all->data); break;
    case 1: DROP(grn_options_free, all->options); break;
    case 2: DROP(grn_scorer_free, all->scorer); break;
    case 3: DROP(grn_score_table_free, all->table); break;
    case 4: DROP(grn_score_worker_free, all->worker); break;
    case 5: DROP(grn_problem_free, all->problem); break;
    case 6: DROP(grn_search_free, all->search); break;
    default: DROP(grn_network_free, all->network);
    }
    // clang-format on
}

static void use_what_is_left(handles *all)
{
    double score = 0;
    const grn_parent parent = grn_parent_make(1, 1);
    if (all->worker != nullptr)
        assert_ok(grn_score_worker_score(all->worker, 0, &parent, 1, &score, &error));
    if (all->network != nullptr)
        assert_string_equal(grn_network_gene_name(all->network, 0), "G1");
    if (all->problem != nullptr && all->search != nullptr) {
        grn_network *again = nullptr;
        assert_ok(grn_search_run(all->search, all->problem, &again, &error));
        grn_network_free(again);
    }
}

static void handles_may_be_freed_in_any_order(void **state)
{
    grn_random random = grn_random_stream(1, 0);
    for (int trial = 0; trial < 200; trial++) {
        handles all = {take_as_levels(make_regulated_dataset(4, 1, 20, 2, 1, 1)),
                       .options = make_options("")};
        assert_ok(grn_scorer_builtin("bdeu", nullptr, &all.scorer, &error));
        assert_ok(grn_search_builtin("hill-climb", nullptr, &all.search, &error));
        assert_ok(grn_options_set_scorer(all.options, all.scorer, &error));
        assert_ok(grn_score_table_new(all.scorer, all.data, all.options, &all.table, &error));
        assert_ok(grn_score_worker_new(all.table, &all.worker, &error));
        assert_ok(grn_problem_new(all.table, all.options, &all.problem, &error));
        assert_ok(grn_search_run(all.search, all.problem, &all.network, &error));

        size_t order[] = {0, 1, 2, 3, 4, 5, 6, 7};
        grn_random_shuffle(&random, order, 8);
        for (size_t i = 0; i < 8; i++) {
            drop(&all, order[i]);
            use_what_is_left(&all);
        }
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(works_after_fork),
        cmocka_unit_test(a_full_disk_leaves_the_earlier_file_whole),
        cmocka_unit_test(a_closed_pipe_is_an_error),
        cmocka_unit_test(decimal_commas_change_nothing),
        cmocka_unit_test(threads_share_a_dataset_a_scorer_and_a_table),
        cmocka_unit_test(handles_may_be_freed_in_any_order),
    };
    return cmocka_run_group_tests(tests, open_journey, close_journey);
}
