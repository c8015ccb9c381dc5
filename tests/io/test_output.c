/* Output that is whole or absent, and the formats. */
#include "io/files.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const char *const NAMES[] = {"nan",    "NA",   "007",        "1e3", "a,b",   "=SUM(1)",
                                    "<b>&\"", "Δlac", "#x",         "'=y", "\"q\"", "-1",
                                    "a\tb",   "x;y",  "two\nlines", "@z",  "time",  "Total"};

static grn_status write_text(const char *path, const char *text, grn_error **error)
{
    grn_output *output = nullptr;
    grn_status status = grn_output_open(path, &output, error);
    if (status == GRN_OK) {
        grn_output_write(output, text, strlen(text), nullptr);
        status = grn_output_commit(output, error);
    }
    grn_output_free(output);
    return status;
}

static mode_t mode_of(const char *path)
{
    struct stat about;
    assert_int_equal(lstat(path, &about), 0);
    return about.st_mode;
}

static void the_earlier_file_stays_until_commit(void **state)
{
    sweep_folder(true);
    grn_output *output = nullptr;
    assert_ok(grn_output_open(write_file("out", "old"), &output, &error));
    for (size_t i = 0; i < 100000; i++)
        assert_ok(grn_output_write(output, "new", 3, &error));
    assert_string_equal(read_file("out"), "old");
    grn_output_free(output);
    assert_string_equal(read_file("out"), "old");
    assert_int_equal(sweep_folder(false), 1);
    assert_ok(write_text("out", "new", &error));
    assert_string_equal(read_file("out"), "new");
}

static void a_failed_write_leaves_the_earlier_file_whole(void **state)
{
    sweep_folder(true);
    write_file("out", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    const grn_status status = write_text("out", "longer than the limit", nullptr);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(status, GRN_ERROR_IO);
    assert_string_equal(read_file("out"), "old");
    assert_int_equal(sweep_folder(false), 1);
    assert_fails(write_text("absent/out", "", &error), GRN_ERROR_IO, "absent/out: cannot create");
    assert_fails(write_text(".", "", &error), GRN_ERROR_IO, "cannot write");
}

static void permissions_are_kept_or_follow_the_mask(void **state)
{
    const mode_t mask = umask(027);
    assert_ok(write_text("fresh", "", &error));
    umask(mask);
    assert_int_equal(mode_of("fresh") & 0777, 0640);
    assert_int_equal(chmod("fresh", 0604), 0);
    assert_ok(write_text("fresh", "again", &error));
    assert_int_equal(mode_of("fresh") & 0777, 0604);
}

static void links_are_followed(void **state)
{
    assert_int_equal(symlink("target", "link"), 0);
    assert_ok(write_text("link", "first", &error));
    assert_ok(write_text("./link", "second", &error));
    assert_true(S_ISLNK(mode_of("link")));
    assert_string_equal(read_file("target"), "second");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_fails(write_text("loop", "", &error), GRN_ERROR_IO, "loop: cannot write");
}

static void pipes_and_open_descriptors_are_written_in_place(void **state)
{
    char path[32], received[8] = "";
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(write_text("pipe", "piped", &error));
    assert_int_equal(read(reader, received, sizeof received - 1), 5);
    assert_string_equal(received, "piped");
    close(reader);

    const int log = open(write_file("log", "old "), O_WRONLY | O_APPEND);
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    assert_ok(write_text(path, "new", &error));
    close(log);
    assert_string_equal(read_file("log"), "old new");

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_fails(write_text(path, "lost", &error), GRN_ERROR_IO, "cannot write");
    close(ends[1]);
}

static grn_network *read_network(const char *text)
{
    grn_network *network = nullptr;
    assert_ok(grn_network_read(write_file("given", text), nullptr, &network, &error));
    return network;
}

static void networks_are_written_by_extension(void **state)
{
    static const char TSV[] = "regulator\ttarget\tlag\tsign\tweight\tdelay\tdirected\n"
                              "=A\t<b>&\"\t3\t-1\t0.30000000000000004\t0.3\t1\n"
                              "a,b\t=A\t\t0\t0.25\t\t0\n";
    grn_network *network = read_network(TSV);
    assert_ok(grn_network_write(network, "net.txt", nullptr, &error));
    assert_string_equal(read_file("net.txt"), TSV);
    assert_ok(grn_network_write(network, "net.CSV", nullptr, &error));
    assert_string_equal(read_file("net.CSV"), "regulator,target,lag,sign,weight,delay,directed\n"
                                              "'=A,\"<b>&\"\"\",3,-1,0.30000000000000004,0.3,1\n"
                                              "\"a,b\",'=A,,0,0.25,,0\n");
    assert_ok(grn_network_write(network, "net.graphml", nullptr, &error));
    assert_non_null(
        strstr(read_file("net.graphml"), "<edge source=\"=A\" target=\"&lt;b&gt;&amp;&quot;\">"));
    grn_options *options = make_options("format=sif");
    assert_ok(grn_network_write(network, "net.txt", options, &error));
    assert_string_equal(read_file("net.txt"), "=A\trepresses\t<b>&\"\na,b\tinteracts\t=A\n");
    grn_options_free(options);
    grn_network_free(network);
}

static void names_survive_a_round_trip_of_a_network(void **state)
{
    static const char *const PATHS[] = {"net.tsv", "net.csv", "net.sif", "net.csv.gz"};
    grn_network *network = nullptr, *copy = nullptr;
    assert_ok(grn_network_new(NAMES, COUNT(NAMES), &network, &error));
    for (size_t gene = 0; gene < COUNT(NAMES); gene++)
        assert_ok(grn_network_add_arc(network, gene, (gene + 1) % COUNT(NAMES), GRN_LAG_NONE,
                                      (int32_t)gene % 3 - 1, 1, 1, &error));
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        assert_ok(grn_network_write(network, PATHS[i], nullptr, &error));
        assert_ok(grn_network_read(PATHS[i], nullptr, &copy, &error));
        assert_same_network(network, copy);
        grn_network_free(copy);
    }
    grn_network_free(network);
}

static void assert_round_trip(const grn_dataset *dataset)
{
    static const char *const PATHS[] = {"copy.tsv", "copy.csv", "copy.tsv.gz"};
    char expected[TEXT_SIZE] = "", actual[TEXT_SIZE];
    APPEND(expected, "%s %s", describe_values(dataset), describe_series(dataset));
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        grn_dataset *copy = nullptr;
        assert_ok(grn_dataset_write(dataset, PATHS[i], nullptr, &error));
        assert_ok(grn_dataset_read(PATHS[i], nullptr, &copy, &error));
        snprintf(actual, sizeof actual, "%s %s", describe_values(copy), describe_series(copy));
        assert_string_equal(actual, expected);
        grn_dataset_free(copy);
    }
}

static void names_survive_a_round_trip_of_a_table(void **state)
{
    const double values[] = {0, 10, 20};
    for (size_t first = 0; first < COUNT(NAMES); first++) {
        for (size_t count = 1; count <= 3 && first + count <= COUNT(NAMES); count++) {
            grn_dataset *dataset = nullptr;
            assert_ok(grn_dataset_new(values, count, 3, 0, 1, NAMES + first, &dataset, &error));
            assert_round_trip(dataset);
            assert_ok(grn_dataset_set_times(dataset, (double[]){-1, 0.1, 7}, &error));
            assert_round_trip(dataset);
            grn_dataset_free(dataset);
        }
    }
}

static void a_table_keeps_its_series_and_labels(void **state)
{
    grn_dataset *dataset = make_dataset((double[]){1, 2, NAN, 4, 5, 6, 7, 8, 9, 10, 11, 12}, 2, 6);
    assert_ok(grn_dataset_set_series(dataset, (size_t[]){2, 2, 2}, 3, &error));
    assert_round_trip(dataset);
    assert_ok(grn_dataset_set_times(dataset, (double[]){0, 5, 0, 5, 0, 5}, &error));
    assert_round_trip(dataset);
    assert_string_equal(read_file("copy.tsv"), "gene\t1:0\t1:5\t2:0\t2:5\t3:0\t3:5\n"
                                               "A\t1\t2\tNA\t4\t5\t6\nB\t7\t8\t9\t10\t11\t12\n");

    assert_ok(grn_dataset_set_series(dataset, (size_t[]){2, 2, 2}, 3, &error));
    assert_ok(grn_dataset_set_series_kind(dataset, 0, GRN_SERIES_PERIODIC, &error));
    assert_ok(grn_dataset_set_series_kind(dataset, 1, GRN_SERIES_CELLS, &error));
    assert_ok(grn_dataset_set_series_kind(dataset, 2, GRN_SERIES_STEADY_STATES, &error));
    assert_ok(grn_dataset_set_series_labels(dataset, 1, "late, hot", "=heat", "b", &error));
    assert_ok(grn_dataset_set_times(dataset, (double[]){0, 5, 0.5, 0.5, 0, 0}, &error));
    assert_ok(grn_dataset_clamp(dataset, 2, 0, &error));
    assert_ok(grn_dataset_clamp(dataset, 2, 1, &error));
    assert_round_trip(dataset);
    assert_fails(grn_dataset_write(dataset, "copy.sif", nullptr, &error), GRN_ERROR_OPTION,
                 "as tsv or csv");
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_earlier_file_stays_until_commit),
        cmocka_unit_test(a_failed_write_leaves_the_earlier_file_whole),
        cmocka_unit_test(permissions_are_kept_or_follow_the_mask),
        cmocka_unit_test(links_are_followed),
        cmocka_unit_test(pipes_and_open_descriptors_are_written_in_place),
        cmocka_unit_test(networks_are_written_by_extension),
        cmocka_unit_test(names_survive_a_round_trip_of_a_network),
        cmocka_unit_test(names_survive_a_round_trip_of_a_table),
        cmocka_unit_test(a_table_keeps_its_series_and_labels),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
