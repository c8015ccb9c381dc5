/* From bytes to text: gzip, encodings, other formats and limits. */
#include "io/files.h"

#include <zlib.h>

#define TABLE "gene,0,1\nA,1,2\nB,3,4\n"

static void write_gzip(const char *mode, const char *text, size_t repeats)
{
    gzFile file = gzopen("table", mode);
    assert_non_null(file);
    while (repeats-- > 0)
        assert_int_equal(gzputs(file, text), strlen(text));
    assert_int_equal(gzclose(file), Z_OK);
}

static void assert_reads(const char *settings, const char *values)
{
    grn_options *options = make_options(settings);
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_read("table", options, &dataset, &error));
    assert_string_equal(describe_values(dataset), values);
    grn_dataset_free(dataset);
    grn_options_free(options);
}

static void assert_refused(const char *settings, grn_status status, const char *words)
{
    grn_options *options = make_options(settings);
    grn_dataset *dataset = nullptr;
    assert_fails(grn_dataset_read("table", options, &dataset, &error), status, words);
    assert_null(dataset);
    grn_options_free(options);
}

static void gzip_is_read_whatever_the_name(void **state)
{
    write_gzip("w", TABLE, 1);
    assert_reads("", "A=1,2 B=3,4");
    write_gzip("a", "C,5,6\n", 1);
    assert_reads("", "A=1,2 B=3,4 C=5,6");
}

static void gzip_cut_anywhere_is_refused(void **state)
{
    write_gzip("w", TABLE, 1);
    FILE *file = fopen("table", "rb");
    char bytes[256];
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (size_t kept = 2; kept < size; kept++) {
        write_bytes("table", bytes, kept);
        assert_refused("", GRN_ERROR_DATA, "the gzip data is truncated");
    }
    bytes[size - 6] ^= 1;
    write_bytes("table", bytes, size);
    assert_refused("", GRN_ERROR_DATA, "the gzip data is damaged");
}

static void endless_lines_and_exploding_gzip_hit_limits(void **state)
{
    grn_dataset *dataset = nullptr;
    assert_fails(grn_dataset_read("/dev/zero", nullptr, &dataset, &error), GRN_ERROR_LIMIT,
                 "a line is longer than the limit of 64 MiB");
    char lines[TEXT_SIZE] = "";
    write_gzip("w", memset(lines, '\n', sizeof lines - 1), 17000);
    assert_refused("", GRN_ERROR_LIMIT, "expands more than the limit of 250 times");
}

static void other_encodings_need_the_option(void **state)
{
    write_file("table", "gene,0,1\r\nA,1,2\r\n\xb5,3,4\r\n");
    assert_refused("", GRN_ERROR_DATA, "line 3 is not UTF-8 text; set the option 'encoding'");
    assert_reads("encoding=windows-1252", "A=1,2 µ=3,4");
    assert_refused("encoding=runes", GRN_ERROR_OPTION, "does not know 'runes'");

    char wide[2 * sizeof TABLE] = "\xff\xfe";
    for (size_t i = 0; i < strlen(TABLE); i++)
        wide[2 + 2 * i] = TABLE[i];
    write_bytes("table", wide, sizeof wide);
    assert_refused("", GRN_ERROR_DATA, "line 1 is not UTF-8");
    assert_reads("encoding=UTF-16", "A=1,2 B=3,4");
    write_bytes("table", wide + 2, sizeof wide - 2);
    assert_refused("", GRN_ERROR_DATA, "line 1 holds a NUL byte");
}

static void workbooks_and_folders_are_refused_as_such(void **state)
{
    write_file("table", "PK\3\4\x14");
    assert_refused("", GRN_ERROR_DATA, "this is a workbook");
    write_file("table", "\xd0\xcf\x11\xe0\xa1");
    assert_refused("", GRN_ERROR_DATA, "this is an Excel workbook");
    grn_dataset *dataset = nullptr;
    assert_fails(grn_dataset_read(".", nullptr, &dataset, &error), GRN_ERROR_IO, ".: cannot read");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gzip_is_read_whatever_the_name),
        cmocka_unit_test(gzip_cut_anywhere_is_refused),
        cmocka_unit_test(endless_lines_and_exploding_gzip_hit_limits),
        cmocka_unit_test(other_encodings_need_the_option),
        cmocka_unit_test(workbooks_and_folders_are_refused_as_such),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
