/* Cancels large reads and sorts at each of their polls in turn. */
#include "core/order.h"
#include "core/random.h"
#include "faults/inject.h"
#include "io/files.h"

enum { ITEMS = 20000 };

typedef struct listener {
    long reports, cancelling_report;
} listener;

static int32_t count_report(void *user_data, const char *stage, double done)
{
    listener *heard = user_data;
    return ++heard->reports == heard->cancelling_report;
}

typedef grn_status call(const grn_options *options);

/* Cancels at some two hundred of the polls, and returns how many there are. */
static long sweep(call *run, const char *settings)
{
    listener heard = {};
    grn_options *options = make_options(settings);
    grn_options_set_progress(options, count_report, &heard);
    reset_injection();
    injected.clock_races = true;
    assert_int_equal(run(options), GRN_OK);
    const long total = heard.reports;
    for (long report = 1; report <= total; report += 1 + total / 200) {
        heard = (listener){.cancelling_report = report};
        assert_int_equal(run(options), GRN_ERROR_CANCELLED);
        assert_int_equal(heard.reports, report);
        assert_int_equal(injected.live_blocks, 0);
    }
    reset_injection();
    grn_options_free(options);
    return total;
}

static int compare_items(const void *a, const void *b, void *context)
{
    return GRN_COMPARE(*(const size_t *)a, *(const size_t *)b);
}

static grn_status sort_permutation(const grn_options *options)
{
    static size_t items[ITEMS], seen[ITEMS];
    grn_random random = grn_random_stream(1, 0);
    for (size_t i = 0; i < ITEMS; i++) {
        const size_t other = grn_random_below(&random, i + 1);
        items[i] = items[other];
        items[other] = i;
        seen[i] = 0;
    }
    grn_job job;
    grn_job_init(&job, options, "sorting");
    const grn_status status =
        grn_sort_in_job(items, ITEMS, sizeof *items, compare_items, nullptr, &job, nullptr);
    for (size_t i = 0; i < ITEMS; i++) {
        assert_int_equal(seen[items[i]]++, 0);
        assert_true(status != GRN_OK || items[i] == i);
    }
    return status;
}

static void a_cancelled_sort_loses_no_item(void **state)
{
    assert_true(sweep(sort_permutation, "") > ITEMS / 1000);
}

static grn_status read_and_sort(const grn_options *options)
{
    grn_dataset *dataset = nullptr, *sorted = nullptr;
    grn_status status = grn_dataset_read("table", options, &dataset, nullptr);
    if (status == GRN_OK)
        status = grn_dataset_sort(dataset, options, &sorted, nullptr);
    grn_dataset_free(dataset);
    grn_dataset_free(sorted);
    return status;
}

/* With one line of labels, nearly all the polls come after the text has been split. */
static void many_samples_out_of_order(void **state)
{
    FILE *file = fopen("table", "w");
    assert_non_null(file);
    fputs("gene", file);
    for (size_t i = 0; i < ITEMS / 4; i++)
        fprintf(file, ",c%zu_%zumin", i % 3, i * 7919 % ITEMS);
    fputs("\nA", file);
    for (size_t i = 0; i < ITEMS / 4; i++)
        fputs(",1.5", file);
    assert_int_equal(fclose(file), 0);
    assert_true(sweep(read_and_sort, "") > ITEMS / 1000);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cancelled_sort_loses_no_item),
        cmocka_unit_test(many_samples_out_of_order),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
