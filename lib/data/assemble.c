/* New datasets made of the genes and series of others. */
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "data/dataset.h"

#include <math.h>
#include <string.h>

/* One series of a source, with that source's index for each gene of the result. */
typedef struct piece {
    const grn_dataset *source;
    size_t series;
    const size_t *genes; /* NULL if they are the same */
} piece;

static void copy_samples(grn_dataset *dataset, size_t start, const piece *from, const char **names)
{
    const grn_dataset *source = from->source;
    const size_t offset = source->series_starts[from->series];
    const size_t length = grn_series_length(source, from->series);
    memcpy(dataset->times + start, source->times + offset, length * sizeof(double));
    for (size_t i = 0; i < length; i++)
        names[start + i] = grn_dataset_sample_name(source, offset + i);
}

static void copy_gene(grn_dataset *dataset, size_t gene, const piece *pieces)
{
    for (size_t series = 0; series < dataset->series_count; series++) {
        const piece *from = &pieces[series];
        const double *values =
            grn_gene_values(from->source, from->genes ? from->genes[gene] : gene);
        memcpy(grn_gene_values(dataset, gene) + dataset->series_starts[series],
               values + from->source->series_starts[from->series],
               grn_series_length(dataset, series) * sizeof(double));
    }
}

static grn_status fill(grn_dataset *dataset, const piece *pieces, grn_job *job, grn_error **error)
{
    grn_status status = GRN_OK;
    const char **names = nullptr;
    bool has_times = true, has_names = false;
    GRN_TRY(GRN_ALLOCATE(names, dataset->sample_count, error));
    for (size_t i = 0; i < dataset->series_count; i++) {
        const grn_dataset *source = pieces[i].source;
        GRN_TRY(grn_dataset_copy_series(dataset, i, source, pieces[i].series, error));
        if (i == 0 || source != pieces[i - 1].source)
            GRN_TRY(grn_notes_append(&dataset->notes, &source->notes, error));
        copy_samples(dataset, dataset->series_starts[i], &pieces[i], names);
        has_times &= source->has_times || dataset->series[i].kind == GRN_SERIES_STEADY_STATES;
        has_names |= source->sample_names != nullptr;
        GRN_TRY(grn_job_step(job, i, error));
    }
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        copy_gene(dataset, gene, pieces);
        GRN_TRY(grn_job_check(job, error));
    }
    if (has_names)
        GRN_TRY(grn_dataset_set_sample_names(dataset, names, error));
    GRN_TRY(grn_job_check(job, error));
    if (has_times) {
        GRN_TRY(grn_dataset_set_times(dataset, dataset->times, error));
    } else {
        for (size_t series = 0; series < dataset->series_count; series++)
            for (size_t step = 0; step < grn_series_length(dataset, series); step++)
                dataset->times[dataset->series_starts[series] + step] = (double)step;
    }
cleanup:
    grn_free(names);
    return status;
}

static grn_status assemble(const grn_names *genes, const piece *pieces, size_t count, grn_job *job,
                           grn_dataset **dataset, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *made = nullptr;
    size_t *lengths = nullptr, sample_count = 0;
    GRN_TRY(GRN_ALLOCATE(lengths, count, error));
    for (size_t i = 0; i < count; i++) {
        lengths[i] = grn_series_length(pieces[i].source, pieces[i].series);
        sample_count += lengths[i];
    }
    GRN_TRY(grn_dataset_create(genes, sample_count, &made, error));
    GRN_TRY(grn_dataset_set_series(made, lengths, count, error));
    status = fill(made, pieces, job, error);
cleanup:
    grn_free(lengths);
    *dataset = grn_keep_if_ok(made, status);
    return status;
}

static grn_status select_names(const grn_dataset *dataset, const size_t *genes, size_t count,
                               grn_names **names, grn_error **error)
{
    if (genes == nullptr) {
        *names = grn_retain(dataset->genes);
        return GRN_OK;
    }
    const char **texts = nullptr;
    GRN_CHECK(GRN_ALLOCATE(texts, count, error));
    for (size_t i = 0; i < count; i++)
        texts[i] = dataset->genes->texts[genes[i]];
    const grn_status status = grn_names_from_genes(texts, count, names, error);
    grn_free(texts);
    return status;
}

grn_status grn_dataset_select_in_job(const grn_dataset *dataset, const size_t *genes,
                                     size_t gene_count, const size_t *series, size_t series_count,
                                     grn_job *job, grn_dataset **selection, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *names = nullptr;
    piece *pieces = nullptr;
    const size_t count = series != nullptr ? series_count : dataset->series_count;
    GRN_TRY(select_names(dataset, genes, gene_count, &names, error));
    GRN_TRY(GRN_ALLOCATE(pieces, count, error));
    for (size_t i = 0; i < count; i++)
        pieces[i] = (piece){dataset, series != nullptr ? series[i] : i, genes};
    status = assemble(names, pieces, count, job, selection, error);
cleanup:
    grn_release(names);
    grn_free(pieces);
    return status;
}

grn_status grn_dataset_select(const grn_dataset *dataset, const size_t *genes, size_t gene_count,
                              const size_t *series, size_t series_count, grn_dataset **selection,
                              grn_error **error)
{
    GRN_OUTPUT(selection);
    GRN_REQUIRE(dataset != nullptr);
    for (size_t i = 0; genes != nullptr && i < gene_count; i++)
        GRN_REQUIRE(genes[i] < dataset->gene_count);
    for (size_t i = 0; series != nullptr && i < series_count; i++)
        GRN_REQUIRE(series[i] < dataset->series_count);
    return grn_dataset_select_in_job(dataset, genes, gene_count, series, series_count, nullptr,
                                     selection, error);
}

grn_status grn_dataset_derive(const grn_dataset *source, grn_dataset **copy, grn_error **error)
{
    return grn_dataset_select(source, nullptr, 0, nullptr, 0, copy, error);
}

/* Finds each gene of the first part in a later one, which must have no others. */
static grn_status match_genes(const grn_dataset *first, const grn_dataset *part, size_t number,
                              size_t *genes, grn_error **error)
{
    for (size_t gene = 0; gene < first->gene_count; gene++) {
        const char *name = first->genes->texts[gene];
        const int64_t found = grn_names_find(part->genes, name);
        if (found < 0)
            return GRN_FAIL(error, GRN_ERROR_DATA, "gene '%s' is in table 1 but not in table %zu",
                            name, number);
        genes[gene] = (size_t)found;
    }
    for (size_t gene = 0; gene < part->gene_count; gene++)
        if (grn_names_find(first->genes, part->genes->texts[gene]) < 0)
            return GRN_FAIL(error, GRN_ERROR_DATA, "gene '%s' is in table %zu but not in table 1",
                            part->genes->texts[gene], number);
    return GRN_OK;
}

/* Keeps series apart by name: one whose name is taken gets a number. */
static grn_status rename_repeated_series(grn_dataset *dataset, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *seen = nullptr;
    GRN_TRY(grn_names_new(&seen, error));
    for (size_t i = 0; i < dataset->series_count; i++) {
        char **name = &dataset->series[i].name;
        const bool is_number = (*name)[strspn(*name, "0123456789")] == '\0';
        for (size_t number = i + 1; grn_names_find(seen, *name) >= 0; number++) {
            char *renamed = is_number ? grn_text_format("%zu", number)
                                      : grn_text_format("%s.%zu", *name, number);
            GRN_TRY(renamed != nullptr ? GRN_OK : GRN_NO_MEMORY(error));
            grn_free(*name);
            *name = renamed;
        }
        GRN_TRY(grn_names_intern(seen, *name, nullptr, error));
    }
cleanup:
    grn_release(seen);
    return status;
}

grn_status grn_dataset_join_in_job(const grn_dataset *const *parts, size_t part_count, grn_job *job,
                                   grn_dataset **joined, grn_error **error)
{
    size_t series_count = 0;
    bool some_have_times = false;
    for (size_t i = 0; i < part_count; i++) {
        series_count += parts[i]->series_count;
        some_have_times |= !isnan(parts[i]->time_step);
    }

    grn_status status = GRN_OK;
    grn_dataset *made = nullptr;
    piece *pieces = nullptr;
    size_t *genes = nullptr, count = 0;
    GRN_TRY(GRN_ALLOCATE(pieces, series_count, error));
    GRN_TRY(GRN_ALLOCATE(genes, grn_product(part_count, parts[0]->gene_count), error));
    for (size_t i = 0; i < part_count; i++) {
        size_t *matched = genes + i * parts[0]->gene_count;
        GRN_TRY(match_genes(parts[0], parts[i], i + 1, matched, error));
        GRN_TRY(grn_job_check(job, error));
        for (size_t series = 0; series < parts[i]->series_count; series++)
            pieces[count++] = (piece){parts[i], series, matched};
    }
    GRN_TRY(assemble(parts[0]->genes, pieces, count, job, &made, error));
    GRN_TRY(rename_repeated_series(made, error));
    if (some_have_times && !made->has_times)
        status = grn_notes_add(
            &made->notes, "only some tables have times, so each sample counts as one step", error);
cleanup:
    grn_free(pieces);
    grn_free(genes);
    *joined = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_dataset_join(const grn_dataset *const *parts, size_t part_count,
                            grn_dataset **joined, grn_error **error)
{
    GRN_OUTPUT(joined);
    GRN_REQUIRE(parts != nullptr && part_count > 0);
    for (size_t i = 0; i < part_count; i++)
        GRN_REQUIRE(parts[i] != nullptr);
    return grn_dataset_join_in_job(parts, part_count, nullptr, joined, error);
}

typedef struct series_order {
    const grn_dataset *dataset;
    const size_t *genes; /* by name */
} series_order;

/* Missing values sort last. */
static int compare_runs(const double *a, const double *b, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const int order = isunordered(a[i], b[i]) ? GRN_COMPARE(!isnan(b[i]), !isnan(a[i]))
                                                  : GRN_COMPARE(a[i], b[i]);
        if (order != 0)
            return order;
    }
    return 0;
}

static int compare_series(const void *left, const void *right, void *context)
{
    const series_order *by = context;
    const grn_dataset *dataset = by->dataset;
    const size_t a = *(const size_t *)left, b = *(const size_t *)right;
    const size_t length = grn_series_length(dataset, a);
    const size_t start_a = dataset->series_starts[a], start_b = dataset->series_starts[b];

    int order = GRN_COMPARE(dataset->series[a].kind, dataset->series[b].kind);
    if (order == 0)
        order = GRN_COMPARE(grn_series_length(dataset, b), length);
    for (size_t i = 0; order == 0 && i < dataset->gene_count; i++) {
        const double *values = grn_gene_values(dataset, by->genes[i]);
        order = compare_runs(values + start_a, values + start_b, length);
        if (order == 0)
            order = grn_dataset_is_clamped(dataset, a, by->genes[i]) -
                    grn_dataset_is_clamped(dataset, b, by->genes[i]);
    }
    if (order == 0)
        order = compare_runs(dataset->times + start_a, dataset->times + start_b, length);
    return order != 0 ? order : strcmp(dataset->series[a].name, dataset->series[b].name);
}

grn_status grn_dataset_sort(const grn_dataset *dataset, const grn_options *options,
                            grn_dataset **sorted, grn_error **error)
{
    GRN_OUTPUT(sorted);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    size_t *genes = nullptr, *series = nullptr;
    grn_job job;
    grn_job_init(&job, options, "sorting");
    GRN_TRY(grn_names_order(dataset->genes, &job, &genes, error));
    GRN_TRY(GRN_ALLOCATE(series, dataset->series_count, error));
    for (size_t i = 0; i < dataset->series_count; i++)
        series[i] = i;
    series_order by = {dataset, genes};
    GRN_TRY(grn_sort_in_job(series, dataset->series_count, sizeof *series, compare_series, &by,
                            &job, error));
    status = grn_dataset_select_in_job(dataset, genes, dataset->gene_count, series,
                                       dataset->series_count, &job, sorted, error);
cleanup:
    grn_free(genes);
    grn_free(series);
    return status;
}
