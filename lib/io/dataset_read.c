/* Reading expression tables. */
#include "core/memory.h"
#include "core/text.h"
#include "data/dataset.h"
#include "io/file.h"
#include "io/io.h"
#include "io/sheet.h"
#include "io/source.h"
#include "io/table_file.h"
#include "io/values.h"

#include <string.h>

grn_status grn_table_file_open(grn_input input, const grn_options *options, grn_table_file *file,
                               grn_error **error)
{
    GRN_CHECK(grn_input_read(input, true, options, &file->grid, error));
    return grn_frame_find(&file->grid, &file->frame, &file->notes, error);
}

grn_status grn_table_file_finish(grn_table_file *file, const char *stem, const grn_options *options,
                                 grn_design *design, grn_error **error)
{
    const grn_facts *facts = file->facts.count > 0 ? &file->facts : &file->layout.facts;
    GRN_CHECK(grn_read_values(&file->layout, facts, stem, options, design, &file->notes, error));
    return grn_notes_append(&design->dataset->notes, &file->notes, error);
}

void grn_table_file_clear(grn_table_file *file)
{
    grn_notes_clear(&file->notes);
    grn_facts_clear(&file->facts);
    grn_table_layout_clear(&file->layout);
    grn_axes_clear(&file->axes);
    grn_frame_clear(&file->frame);
    grn_grid_clear(&file->grid);
}

static grn_status orient(grn_table_file *file, const grn_sheet *sheet, const grn_options *options,
                         grn_orientation *orientation, grn_error **error)
{
    const char *given = grn_options_text(options, &grn_genes_in_option);
    if (given != nullptr) {
        *orientation = strcmp(given, "rows") == 0 ? GRN_GENES_IN_ROWS : GRN_GENES_IN_COLUMNS;
        return GRN_OK;
    }
    if (sheet->facts.count > 0)
        GRN_CHECK(grn_sheet_orient(sheet, &file->axes, orientation, error));
    if (*orientation == GRN_GENES_IN_EITHER)
        GRN_CHECK(grn_axes_orient(&file->axes, orientation, error));
    return grn_notes_format(&file->notes, error, "read with genes in %s%s",
                            *orientation == GRN_GENES_IN_ROWS ? "rows" : "columns",
                            file->frame.has_header ? "" : " and no header");
}

static grn_status find_layout(grn_table_file *file, const grn_sheet *sheet,
                              const grn_options *options, grn_error **error)
{
    if (!grn_grid_is_ours(&file->grid))
        GRN_CHECK(grn_lay_out_long(&file->frame, options, &file->layout, &file->notes, error));
    if (file->layout.grid != nullptr)
        return GRN_OK;
    grn_orientation orientation = GRN_GENES_IN_EITHER;
    GRN_CHECK(grn_axes_find(&file->frame, &file->axes, error));
    GRN_CHECK(orient(file, sheet, options, &orientation, error));
    return grn_lay_out_wide(&file->axes, orientation, &file->layout, &file->notes, error);
}

/* "data/heat.tsv.gz" gives "heat". */
static char *make_stem(const char *path)
{
    const char *base = grn_path_base(path);
    char *stem =
        grn_text_format("%.*s", (int)(strlen(base) - (grn_path_is_gzip(base) ? 3 : 0)), base);
    char *extension = stem != nullptr ? strrchr(stem, '.') : nullptr;
    if (extension != nullptr)
        *extension = '\0';
    return stem;
}

static grn_status read_table(grn_input input, bool is_one_of_several, const grn_sheet *sheet,
                             const grn_options *options, grn_design *design, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_table_file file = {};
    char *stem = make_stem(is_one_of_several && input.name != nullptr ? input.name : "");
    GRN_TRY(stem != nullptr ? GRN_OK : GRN_NO_MEMORY(error));
    GRN_TRY(grn_table_file_open(input, options, &file, error));
    GRN_TRY(find_layout(&file, sheet, options, error));
    if (sheet->facts.count > 0)
        GRN_TRY(grn_sheet_match(sheet, &file.layout, &file.facts, &file.notes, error));
    status = grn_table_file_finish(&file, stem, options, design, error);
cleanup:
    grn_table_file_clear(&file);
    grn_free(stem);
    return grn_input_blame(input, status, error);
}

static grn_status unify_units(grn_design *designs, size_t count, grn_error **error)
{
    double smallest = 0;
    for (size_t i = 0; i < count; i++)
        if (designs[i].time_unit > 0 && (smallest == 0 || designs[i].time_unit < smallest))
            smallest = designs[i].time_unit;
    for (size_t i = 0; i < count; i++) {
        grn_dataset *dataset = designs[i].dataset;
        if (designs[i].time_unit == 0)
            continue;
        for (size_t sample = 0; sample < dataset->sample_count; sample++)
            dataset->times[sample] *= designs[i].time_unit / smallest;
        if (designs[i].time_unit > smallest)
            GRN_CHECK(grn_dataset_set_times(dataset, dataset->times, error));
        GRN_CHECK(
            grn_notes_format(&dataset->notes, error, "times are in %s", grn_unit_name(smallest)));
    }
    return GRN_OK;
}

static grn_status join(const grn_design *designs, size_t count, grn_job *job, grn_dataset **dataset,
                       grn_error **error)
{
    if (count == 1) {
        *dataset = grn_retain(designs->dataset);
        return GRN_OK;
    }
    const grn_dataset **parts = nullptr;
    GRN_CHECK(GRN_ALLOCATE(parts, count, error));
    for (size_t i = 0; i < count; i++)
        parts[i] = designs[i].dataset;
    const grn_status status = grn_dataset_join_in_job(parts, count, job, dataset, error);
    grn_free(parts);
    return status;
}

static grn_status refuse_series(const grn_dataset *dataset, const char *name, grn_error **error)
{
    grn_mention known = {};
    for (size_t series = 0; series < dataset->series_count; series++)
        grn_mention_add(&known, dataset->series[series].name);
    return GRN_FAIL(error, GRN_ERROR_DATA, "there is no series '%s'; the data has %s", name,
                    known.text);
}

/* Keeps the series that are listed by name or by condition. */
static grn_status select_series(const grn_names *wanted, grn_job *job, grn_dataset **dataset,
                                grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *all = *dataset;
    size_t *kept = nullptr, count = 0;
    bool *is_found = nullptr;
    *dataset = nullptr;
    GRN_TRY(GRN_ALLOCATE(kept, all->series_count, error));
    GRN_TRY(GRN_ALLOCATE(is_found, wanted->count + 1, error));
    for (size_t series = 0; series < all->series_count; series++) {
        const int64_t by_name = grn_names_match(wanted, all->series[series].name);
        const int64_t by_condition = grn_names_match(wanted, all->series[series].condition);
        is_found[by_name + 1] = is_found[by_condition + 1] = true;
        if (by_name >= 0 || by_condition >= 0)
            kept[count++] = series;
    }
    for (size_t i = 0; i < wanted->count; i++)
        if (!is_found[i + 1])
            GRN_TRY(refuse_series(all, wanted->texts[i], error));
    status = grn_dataset_select_in_job(all, nullptr, 0, kept, count, job, dataset, error);
cleanup:
    grn_dataset_free(all);
    grn_free(kept);
    grn_free(is_found);
    return status;
}

static grn_status read_sheet(const grn_options *options, grn_sheet *sheet, grn_error **error)
{
    const char *path = grn_options_text(options, &grn_samples_option);
    const grn_table *table = grn_options_object(options, &grn_samples_option);
    if (path == nullptr && table == nullptr)
        return GRN_OK;
    return grn_sheet_read(table != nullptr ? grn_table_input(table) : (grn_input){path, nullptr},
                          options, sheet, error);
}

grn_status grn_dataset_from_inputs(const grn_input *inputs, size_t count,
                                   const grn_options *options, grn_dataset **dataset,
                                   grn_error **error)
{
    const grn_names *wanted = grn_options_object(options, &grn_series_option);
    grn_status status = GRN_OK;
    grn_sheet sheet = {};
    grn_design *designs = nullptr;
    GRN_TRY(GRN_ALLOCATE(designs, count, error));
    GRN_TRY(read_sheet(options, &sheet, error));
    for (size_t i = 0; i < count; i++)
        GRN_TRY(read_table(inputs[i], count > 1, &sheet, options, &designs[i], error));
    GRN_TRY(unify_units(designs, count, error));
    grn_job job;
    grn_job_init(&job, options, "reading");
    GRN_TRY(join(designs, count, &job, dataset, error));
    if (wanted != nullptr)
        status = select_series(wanted, &job, dataset, error);
cleanup:
    for (size_t i = 0; designs != nullptr && i < count; i++)
        grn_design_clear(&designs[i]);
    grn_free(designs);
    grn_sheet_clear(&sheet);
    return status;
}

/* One of `paths` and `tables` is NULL. */
static grn_status read_all(const char *const *paths, const grn_table *const *tables, size_t count,
                           const grn_options *options, grn_dataset **dataset, grn_error **error)
{
    grn_input *inputs = nullptr;
    GRN_CHECK(GRN_ALLOCATE(inputs, count, error));
    for (size_t i = 0; i < count; i++)
        inputs[i] = paths != nullptr ? (grn_input){paths[i], nullptr} : grn_table_input(tables[i]);
    const grn_status status = grn_dataset_from_inputs(inputs, count, options, dataset, error);
    grn_free(inputs);
    return status;
}

grn_status grn_dataset_read_files(const char *const *paths, size_t path_count,
                                  const grn_options *options, grn_dataset **dataset,
                                  grn_error **error)
{
    GRN_OUTPUT(dataset);
    GRN_REQUIRE(paths != nullptr && path_count > 0);
    for (size_t i = 0; i < path_count; i++)
        GRN_REQUIRE(paths[i] != nullptr);
    return read_all(paths, nullptr, path_count, options, dataset, error);
}

grn_status grn_dataset_from_tables(const grn_table *const *tables, size_t table_count,
                                   const grn_options *options, grn_dataset **dataset,
                                   grn_error **error)
{
    GRN_OUTPUT(dataset);
    GRN_REQUIRE(tables != nullptr && table_count > 0);
    for (size_t i = 0; i < table_count; i++)
        GRN_REQUIRE(tables[i] != nullptr);
    return read_all(nullptr, tables, table_count, options, dataset, error);
}

grn_status grn_dataset_read(const char *path, const grn_options *options, grn_dataset **dataset,
                            grn_error **error)
{
    return grn_dataset_read_files(&path, 1, options, dataset, error);
}
