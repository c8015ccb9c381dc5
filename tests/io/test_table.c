/* A host's table gives what its file would. */
#include "io/files.h"

/* A column of text, unless `texts` is NULL, then numbers by row. */
static grn_table *make_table(const char *corner, const char *const *texts,
                             const char *const *headings, const double *values, size_t rows,
                             size_t columns)
{
    grn_table *table = nullptr;
    assert_ok(grn_table_new("frame", rows, &table, &error));
    if (texts != nullptr)
        assert_ok(grn_table_add_texts(table, corner, texts, &error));
    assert_ok(grn_table_add_numbers(table, headings, columns, values, columns, 1, &error));
    return table;
}

#define TEXTS(...) ((const char *const[]){__VA_ARGS__})

static void assert_gives(grn_table *table, const grn_options *options, const char *values,
                         const char *series)
{
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_from_tables((const grn_table *[]){table}, 1, options, &dataset, &error));
    grn_table_free(table);
    assert_string_equal(describe_values(dataset), values);
    assert_string_equal(describe_series(dataset), series);
    grn_dataset_free(dataset);
}

static void tables_are_oriented_as_files_are(void **state)
{
    const double values[] = {0, 1.5, -2, 10, NAN, -1e300};
    assert_gives(make_table("", TEXTS("#A", "B"), TEXTS("0h", "2h", "1h"), values, 2, 3), nullptr,
                 "#A=0,-2,1.5 B=10,-1e+300,nan", "1@0,1,2");
    assert_gives(make_table(nullptr, nullptr, TEXTS("time", "A", "B"), values, 2, 3), nullptr,
                 "A=1.5,nan B=-2,-1e+300", "1@0,10");
    assert_gives(
        make_table(nullptr, nullptr, TEXTS("A", "B", "time"), (double[]){1, 2, 7, 3, 4, 9}, 2, 3),
        nullptr, "A=1,3 B=2,4", "1@7,9");
    assert_gives(make_table(nullptr, nullptr, nullptr, values, 2, 3), nullptr,
                 "G1=0,10 G2=1.5,nan G3=-2,-1e+300", "1#2");
    assert_gives(make_table(nullptr, TEXTS("A", "B"), nullptr, values, 2, 3), nullptr,
                 "A=0,1.5,-2 B=10,nan,-1e+300", "1#3");
    assert_gives(make_table("gene", TEXTS("A", "A", "B"), TEXTS("time", "value"),
                            (double[]){0, 1, 5, 2, 5, 3}, 3, 2),
                 nullptr, "A=1,2 B=nan,3", "1@0,5");
}

static void an_infinite_value_is_refused_with_its_place(void **state)
{
    grn_table *table = make_table("", TEXTS("A"), TEXTS("0", "1"), (double[]){1, INFINITY}, 1, 2);
    grn_dataset *dataset = nullptr;
    assert_fails(
        grn_dataset_from_tables((const grn_table *[]){table}, 1, nullptr, &dataset, &error),
        GRN_ERROR_DATA, "frame: line 2, column 3: the value 'Inf' of gene 'A'");
    grn_table_free(table);
}

static void a_table_may_be_a_sample_sheet(void **state)
{
    grn_options *options = make_options("");
    grn_table *sheet = make_table("sample", TEXTS("a", "b"), TEXTS("time"), (double[]){9, 3}, 2, 1);
    assert_ok(grn_options_set_table(options, "samples", sheet, &error));
    assert_fails(grn_table_add_texts(sheet, "late", TEXTS("x", "y"), &error), GRN_ERROR_ARGUMENT,
                 "table");
    grn_table_free(sheet);
    assert_gives(make_table("", TEXTS("X"), TEXTS("a", "b"), (double[]){1, 2}, 1, 2), options,
                 "X=2,1", "1@3,9");
    grn_options_free(options);
}

static void a_table_may_be_a_network(void **state)
{
    const char *const headings[][3] = {{"target", "regulator", "weight"}, {"p", "q", "r"}};
    const char *const expected[] = {"B>A*0.5 C>B*0.25", "A>B*0.5 B>C*0.25"};
    for (size_t i = 0; i < COUNT(headings); i++) {
        grn_table *table = make_table(headings[i][0], TEXTS("A", "B"), nullptr, nullptr, 2, 0);
        grn_network *network = nullptr;
        assert_ok(grn_table_add_texts(table, headings[i][1], TEXTS("B", "C"), &error));
        assert_ok(
            grn_table_add_numbers(table, &headings[i][2], 1, (double[]){0.5, 0.25}, 1, 0, &error));
        assert_ok(grn_network_from_table(table, nullptr, &network, &error));
        assert_string_equal(describe_arcs(network), expected[i]);
        grn_network_free(network);
        grn_table_free(table);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_oriented_as_files_are),
        cmocka_unit_test(an_infinite_value_is_refused_with_its_place),
        cmocka_unit_test(a_table_may_be_a_sample_sheet),
        cmocka_unit_test(a_table_may_be_a_network),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
