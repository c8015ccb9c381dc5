/* Scratch files for the tests of reading and writing, and datasets and networks as text. */
#ifndef GRN_TESTS_IO_FILES_H
#define GRN_TESTS_IO_FILES_H

#include "support/fixtures.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

enum { TEXT_SIZE = 4096 };

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Counts the files in the working folder, and removes them if asked. */
static inline size_t sweep_folder(bool removes)
{
    size_t count = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder != nullptr && (entry = readdir(folder)) != nullptr;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count += !removes || remove(entry->d_name) == 0;
    if (folder != nullptr)
        closedir(folder);
    return count;
}

/* A group's setup and teardown: its tests run in a folder of their own. */
static inline int enter_scratch(void **state)
{
    static char folder[] = "/tmp/grn-test-XXXXXX";
    *state = mkdtemp(folder);
    return *state != nullptr ? chdir(folder) : -1;
}

static inline int leave_scratch(void **state)
{
    sweep_folder(true);
    return rmdir(*state);
}

static inline const char *write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

static inline const char *write_file(const char *path, const char *text)
{
    return write_bytes(path, text, strlen(text));
}

/* The texts that these return last until the next call. */
static inline const char *read_file(const char *path)
{
    static char text[TEXT_SIZE];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT_SIZE - strlen(text), __VA_ARGS__)

/* "A=1,2,3 B=4,5,nan" */
static inline const char *describe_values(const grn_dataset *dataset)
{
    static char text[TEXT_SIZE];
    *text = '\0';
    for (size_t gene = 0; gene < grn_dataset_gene_count(dataset); gene++) {
        APPEND(text, "%s%s", gene > 0 ? " " : "", grn_dataset_gene_name(dataset, gene));
        for (size_t i = 0; i < grn_dataset_sample_count(dataset); i++)
            APPEND(text, "%c%.10g", i > 0 ? ',' : '=', grn_dataset_values(dataset, gene)[i]);
    }
    return text;
}

/* "name[condition/replicate]{kind}!clamped@0,10,20", with "#3" for three samples without times. */
static inline const char *describe_series(const grn_dataset *dataset)
{
    static const char *const KINDS[] = {"", "{periodic}", "{steady}", "{cells}"};
    static char text[TEXT_SIZE];
    const size_t *starts = grn_dataset_series_starts(dataset);
    *text = '\0';
    for (size_t series = 0; series < grn_dataset_series_count(dataset); series++) {
        const grn_series_kind kind = grn_dataset_series_kind(dataset, series);
        const char *condition = grn_dataset_series_condition(dataset, series);
        const char *replicate = grn_dataset_series_replicate(dataset, series);
        APPEND(text, "%s%s", series > 0 ? " " : "", grn_dataset_series_name(dataset, series));
        if (*condition != '\0' || *replicate != '\0')
            APPEND(text, "[%s/%s]", condition, replicate);
        APPEND(text, "%s", KINDS[kind]);
        for (size_t gene = 0; gene < grn_dataset_gene_count(dataset); gene++)
            if (grn_dataset_is_clamped(dataset, series, gene))
                APPEND(text, "!%s", grn_dataset_gene_name(dataset, gene));
        if (kind == GRN_SERIES_STEADY_STATES ||
            (kind != GRN_SERIES_CELLS && isnan(grn_dataset_time_step(dataset))))
            APPEND(text, "#%zu", starts[series + 1] - starts[series]);
        else
            for (size_t i = starts[series]; i < starts[series + 1]; i++)
                APPEND(text, "%c%g", i > starts[series] ? ',' : '@', grn_dataset_times(dataset)[i]);
    }
    return text;
}

/* "A>B B>C", with "+" or "-" for a sign, "@" a lag, "*" a weight other than 1, "~" no direction. */
static inline const char *describe_arcs(const grn_network *network)
{
    enum { MOST = 32 };
    static char text[TEXT_SIZE];
    size_t from[MOST], to[MOST];
    int32_t lags[MOST], signs[MOST], directed[MOST];
    double weights[MOST];
    assert_true(grn_network_arc_count(network) <= MOST);
    grn_network_copy_arcs(network, from, to, lags, signs, weights, nullptr, directed);
    *text = '\0';
    for (size_t i = 0; i < grn_network_arc_count(network); i++) {
        APPEND(text, "%s%s%c%s%s", i > 0 ? " " : "", grn_network_gene_name(network, from[i]),
               directed[i] ? '>' : '~', grn_network_gene_name(network, to[i]),
               (const char *[]){"-", "", "+"}[signs[i] + 1]);
        if (lags[i] != GRN_LAG_NONE)
            APPEND(text, "@%d", (int)lags[i]);
        if (weights[i] != 1)
            APPEND(text, "*%g", weights[i]);
    }
    return text;
}

/* A table and what it must give. Where `values` or `series` is NULL, it is not checked. */
typedef struct table_case {
    const char *text, *values, *series;
    const char *settings; /* for make_options, or NULL */
    const char *sheet;    /* or NULL */
} table_case;

static inline grn_status read_case(const table_case *given, grn_dataset **dataset,
                                   grn_error **failure)
{
    grn_options *options = make_options(given->settings != nullptr ? given->settings : "");
    if (given->sheet != nullptr)
        assert_ok(grn_options_read(options, "samples", write_file("sheet", given->sheet), &error));
    const grn_status status =
        grn_dataset_read(write_file("table", given->text), options, dataset, failure);
    grn_options_free(options);
    return status;
}

/* Reports every case that differs before it fails. */
static inline void check_tables(const table_case *cases, size_t count)
{
    size_t failures = 0;
    for (const table_case *given = cases; given < cases + count; given++) {
        grn_dataset *dataset = nullptr;
        grn_error *error = nullptr;
        if (read_case(given, &dataset, &error) != GRN_OK ||
            (given->values != nullptr && strcmp(describe_values(dataset), given->values) != 0) ||
            (given->series != nullptr && strcmp(describe_series(dataset), given->series) != 0)) {
            print_error("%s\n%s\ngave: %s | %s | %s\n\n", given->text,
                        given->sheet ? given->sheet : "", describe_values(dataset),
                        describe_series(dataset), grn_error_message(error));
            failures++;
        }
        grn_error_free(error);
        grn_dataset_free(dataset);
    }
    assert_int_equal(failures, 0);
}

/* The same for bad tables, whose `values` are words of the message. */
static inline void check_refusals(const table_case *cases, size_t count)
{
    size_t failures = 0;
    for (const table_case *given = cases; given < cases + count; given++) {
        grn_dataset *dataset = nullptr;
        grn_error *error = nullptr;
        if (read_case(given, &dataset, &error) != GRN_ERROR_DATA || dataset != nullptr ||
            strstr(grn_error_message(error), given->values) == nullptr) {
            print_error("%s\ngave: %s %s\n\n", given->text, describe_values(dataset),
                        grn_error_message(error));
            failures++;
        }
        grn_error_free(error);
        grn_dataset_free(dataset);
    }
    assert_int_equal(failures, 0);
}

#endif
