/* A dataset's life and values. Its series are in series.c. */
#include "data/dataset.h"

#include "core/memory.h"
#include "core/text.h"

#include <math.h>

static void clear_sample_names(grn_dataset *dataset)
{
    grn_text_pool_clear(&dataset->sample_name_pool);
    grn_free(dataset->sample_names);
    dataset->sample_names = nullptr;
}

void grn_dataset_clear_levels(grn_dataset *dataset)
{
    grn_free(dataset->levels);
    grn_free(dataset->cuts);
    grn_free(dataset->cut_starts);
    dataset->levels = nullptr;
    dataset->cuts = nullptr;
    dataset->cut_starts = nullptr;
}

static void clear_dataset(void *self)
{
    grn_dataset *dataset = self;
    grn_release(dataset->genes);
    grn_free(dataset->values);
    grn_free(dataset->times);
    clear_sample_names(dataset);
    grn_dataset_clear_series(dataset);
    grn_dataset_clear_levels(dataset);
    grn_notes_clear(&dataset->notes);
}

static grn_status check_size(size_t gene_count, size_t sample_count, grn_error **error)
{
    if (gene_count == 0 || sample_count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the data has no %s",
                        gene_count == 0 ? "genes" : "samples");
    if (gene_count > GRN_MAX_GENES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "%zu genes are more than the limit of %d",
                        gene_count, GRN_MAX_GENES);
    if (sample_count > GRN_MAX_SAMPLES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "%zu samples are more than the limit of %d",
                        sample_count, GRN_MAX_SAMPLES);
    return GRN_OK;
}

grn_status grn_dataset_create(const grn_names *genes, size_t sample_count, grn_dataset **dataset,
                              grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *made = nullptr;
    GRN_TRY(check_size(genes->count, sample_count, error));
    GRN_TRY(GRN_OBJECT_NEW(made, clear_dataset, error));
    made->genes = grn_retain(genes);
    made->gene_count = genes->count;
    made->sample_count = sample_count;
    GRN_TRY(GRN_ALLOCATE(made->values, grn_product(genes->count, sample_count), error));
    GRN_TRY(GRN_ALLOCATE(made->times, sample_count, error));
    status = grn_dataset_set_series(made, &sample_count, 1, error);
cleanup:
    *dataset = grn_keep_if_ok(made, status);
    return status;
}

static grn_status number_genes(size_t count, grn_names **genes, grn_error **error)
{
    GRN_CHECK(grn_names_new(genes, error));
    for (size_t gene = 0; gene < count; gene++) {
        char name[32];
        grn_text_print(name, sizeof name, "G%zu", gene + 1);
        GRN_CHECK(grn_names_intern(*genes, name, nullptr, error));
    }
    return GRN_OK;
}

static grn_status copy_values(grn_dataset *dataset, const double *values, int64_t gene_stride,
                              int64_t sample_stride, grn_error **error)
{
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const double *source = values + (int64_t)gene * gene_stride;
        double *row = grn_gene_values(dataset, gene);
        for (size_t sample = 0; sample < dataset->sample_count; sample++) {
            row[sample] = source[(int64_t)sample * sample_stride];
            if (isinf(row[sample]))
                return GRN_FAIL(error, GRN_ERROR_DATA, "gene '%s' is infinite in sample %zu",
                                dataset->genes->texts[gene], sample + 1);
        }
    }
    return GRN_OK;
}

grn_status grn_dataset_new(const double *values, size_t gene_count, size_t sample_count,
                           int64_t gene_stride, int64_t sample_stride,
                           const char *const *gene_names, grn_dataset **dataset, grn_error **error)
{
    GRN_OUTPUT(dataset);
    GRN_CHECK(check_size(gene_count, sample_count, error));
    GRN_REQUIRE(values != nullptr);
    grn_status status = GRN_OK;
    grn_names *genes = nullptr;
    grn_dataset *made = nullptr;
    GRN_TRY(gene_names != nullptr ? grn_names_from_genes(gene_names, gene_count, &genes, error)
                                  : number_genes(gene_count, &genes, error));
    GRN_TRY(grn_dataset_create(genes, sample_count, &made, error));
    status = copy_values(made, values, gene_stride, sample_stride, error);
cleanup:
    grn_release(genes);
    *dataset = grn_keep_if_ok(made, status);
    return status;
}

grn_dataset *grn_dataset_retain(const grn_dataset *dataset)
{
    return grn_retain(dataset);
}

void grn_dataset_free(grn_dataset *dataset)
{
    grn_release(dataset);
}

grn_status grn_dataset_set_sample_names(grn_dataset *dataset, const char *const *names,
                                        grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(dataset, "dataset", error));
    GRN_REQUIRE(names != nullptr);
    grn_dataset staged = {.sample_count = dataset->sample_count};
    grn_status status = GRN_ALLOCATE(staged.sample_names, staged.sample_count, error);
    for (size_t i = 0; i < staged.sample_count && status == GRN_OK; i++)
        status = grn_text_pool_copy(&staged.sample_name_pool, names[i] != nullptr ? names[i] : "",
                                    &staged.sample_names[i], error);
    clear_sample_names(status == GRN_OK ? dataset : &staged);
    GRN_CHECK(status);
    dataset->sample_names = staged.sample_names;
    dataset->sample_name_pool = staged.sample_name_pool;
    return GRN_OK;
}

size_t grn_dataset_gene_count(const grn_dataset *dataset)
{
    return dataset != nullptr ? dataset->gene_count : 0;
}

size_t grn_dataset_sample_count(const grn_dataset *dataset)
{
    return dataset != nullptr ? dataset->sample_count : 0;
}

size_t grn_dataset_missing_count(const grn_dataset *dataset)
{
    const size_t cells = grn_dataset_gene_count(dataset) * grn_dataset_sample_count(dataset);
    size_t missing = 0;
    for (size_t i = 0; i < cells; i++)
        missing += isnan(dataset->values[i]) != 0;
    return missing;
}

grn_status grn_dataset_check_complete(const grn_dataset *dataset, grn_error **error)
{
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        for (size_t sample = 0; sample < dataset->sample_count; sample++)
            if (isnan(grn_gene_values(dataset, gene)[sample]))
                return GRN_FAIL(error, GRN_ERROR_DATA,
                                "gene '%s' is missing in sample %zu; impute the dataset first",
                                dataset->genes->texts[gene], sample + 1);
    return GRN_OK;
}

bool grn_gene_is_constant(const grn_dataset *dataset, size_t gene)
{
    const double *values = grn_gene_values(dataset, gene);
    double seen = NAN;
    for (size_t sample = 0; sample < dataset->sample_count; sample++) {
        if (islessgreater(values[sample], seen))
            return false;
        if (isnan(seen))
            seen = values[sample];
    }
    return true;
}

const grn_notes *grn_dataset_notes(const grn_dataset *dataset)
{
    return dataset != nullptr ? &dataset->notes : nullptr;
}

const char *grn_dataset_gene_name(const grn_dataset *dataset, size_t gene)
{
    return gene < grn_dataset_gene_count(dataset) ? dataset->genes->texts[gene] : nullptr;
}

int64_t grn_dataset_find_gene(const grn_dataset *dataset, const char *name)
{
    return dataset != nullptr ? grn_names_find(dataset->genes, name) : -1;
}

const double *grn_dataset_values(const grn_dataset *dataset, size_t gene)
{
    return gene < grn_dataset_gene_count(dataset) ? grn_gene_values(dataset, gene) : nullptr;
}

const char *grn_dataset_sample_name(const grn_dataset *dataset, size_t sample)
{
    return sample < grn_dataset_sample_count(dataset) && dataset->sample_names != nullptr
               ? dataset->sample_names[sample]
               : nullptr;
}

static bool has_levels(const grn_dataset *dataset, size_t gene)
{
    return gene < grn_dataset_gene_count(dataset) && dataset->levels != nullptr;
}

size_t grn_dataset_level_count(const grn_dataset *dataset, size_t gene)
{
    return has_levels(dataset, gene) ? dataset->cut_starts[gene + 1] - dataset->cut_starts[gene] + 1
                                     : 0;
}

const uint8_t *grn_dataset_levels(const grn_dataset *dataset, size_t gene)
{
    return has_levels(dataset, gene) ? dataset->levels + gene * dataset->sample_count : nullptr;
}

const double *grn_dataset_cuts(const grn_dataset *dataset, size_t gene)
{
    return has_levels(dataset, gene) ? dataset->cuts + dataset->cut_starts[gene] : nullptr;
}
