/* Parts: a table, options, a sample sheet. Whatever is read must survive being written. */
#include "fuzz.h"

#include "io/input.h"

#include <math.h>
#include <string.h>

static void check_same(const grn_dataset *a, const grn_dataset *b)
{
    const size_t genes = grn_dataset_gene_count(a), samples = grn_dataset_sample_count(a);
    FUZZ_ASSERT(grn_dataset_gene_count(b) == genes && grn_dataset_sample_count(b) == samples);
    FUZZ_ASSERT(grn_dataset_series_count(a) == grn_dataset_series_count(b));
    for (size_t gene = 0; gene < genes; gene++)
        FUZZ_ASSERT(grn_dataset_find_gene(b, grn_dataset_gene_name(a, gene)) == (int64_t)gene);
    for (size_t i = 0; i < genes * samples; i++) {
        const double x = grn_dataset_values(a, 0)[i], y = grn_dataset_values(b, 0)[i];
        FUZZ_ASSERT(!isinf(x) && (x == y || (isnan(x) && isnan(y))));
    }
    for (size_t i = 0; i < samples; i++)
        FUZZ_ASSERT(grn_dataset_times(a)[i] == grn_dataset_times(b)[i]);
    for (size_t i = 0; i < grn_dataset_series_count(a); i++) {
        FUZZ_ASSERT(grn_dataset_series_starts(a)[i] == grn_dataset_series_starts(b)[i]);
        FUZZ_ASSERT(grn_dataset_series_kind(a, i) == grn_dataset_series_kind(b, i));
        /* A name that was cut out of a label may end in a blank, which no cell keeps. */
        const char *name = grn_dataset_series_name(a, i);
        FUZZ_ASSERT(strcmp(name, grn_dataset_series_name(b, i)) == 0 ||
                    strpbrk(name, " \xe2\xef") != nullptr);
    }
}

static void check_round_trip(const grn_dataset *dataset, const char *name)
{
    const char *path = fuzz_path(name);
    grn_dataset *copy = nullptr;
    grn_error *error = nullptr;
    FUZZ_ASSERT(grn_dataset_write(dataset, path, nullptr, nullptr) == GRN_OK);
    const grn_status status = grn_dataset_read(path, nullptr, &copy, &error);
    fuzz_assert(status == GRN_OK, grn_error_message(error));
    check_same(dataset, copy);
    grn_dataset_free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_input input = {bytes, size};
    const char *path = fuzz_take_file(&input, "table");
    grn_options *options = fuzz_take_options(&input);
    const char *sheet = fuzz_take_file(&input, "sheet");
    grn_dataset *dataset = nullptr, *knockouts = nullptr;
    grn_error *error = nullptr;
    if (sheet != nullptr)
        fuzz_ok(grn_options_read(options, "samples", sheet, &error), &error);
    if (path != nullptr) {
        const grn_input file = {path, nullptr};
        fuzz_ok(grn_knockouts_from_input(file, options, &knockouts, &error), &error);
        if (fuzz_ok(grn_dataset_read(path, options, &dataset, &error), &error))
            check_round_trip(dataset, size % 2 == 0 ? "copy.tsv" : "copy.csv");
    }
    grn_dataset_free(dataset);
    grn_dataset_free(knockouts);
    grn_options_free(options);
    return 0;
}
