/* The inside of a dataset, for the layers that build or scan one. */
#ifndef GRN_DATA_DATASET_H
#define GRN_DATA_DATASET_H

#include "core/job.h"
#include "core/names.h"
#include "core/notes.h"

#include <grn/dataset.h>

typedef struct grn_series {
    grn_series_kind kind;
    char *name, *condition, *replicate; /* the last two may be NULL */
    size_t *clamped;                    /* genes */
    size_t clamped_count, clamped_capacity;
} grn_series;

struct grn_dataset {
    grn_object object;
    size_t gene_count, sample_count, series_count;
    grn_names *genes;
    double *values; /* [gene][sample] */

    double *times;
    bool has_times;
    double time_step;
    char **sample_names; /* or NULL */
    grn_text_pool sample_name_pool;

    size_t *series_starts;
    grn_series *series;

    /* All NULL unless discretized. Gene g has the cuts from cut_starts[g] to cut_starts[g + 1]. */
    uint8_t *levels; /* [gene][sample] */
    double *cuts;
    size_t *cut_starts;

    grn_notes notes;
};

/* A dataset of zeros in one series, for the caller to fill. Checks the limits on size. */
grn_status grn_dataset_create(const grn_names *genes, size_t sample_count, grn_dataset **dataset,
                              grn_error **error);

/* A copy with its notes but without levels, whose values the caller may change. */
grn_status grn_dataset_derive(const grn_dataset *source, grn_dataset **copy, grn_error **error);

/* The public calls of these names, polling a job that may be NULL. */
grn_status grn_dataset_select_in_job(const grn_dataset *dataset, const size_t *genes,
                                     size_t gene_count, const size_t *series, size_t series_count,
                                     grn_job *job, grn_dataset **selection, grn_error **error);
grn_status grn_dataset_join_in_job(const grn_dataset *const *parts, size_t part_count, grn_job *job,
                                   grn_dataset **joined, grn_error **error);

/* Gives a series the kind, labels and clamps of one in another dataset. Genes are matched by name.
 */
grn_status grn_dataset_copy_series(grn_dataset *dataset, size_t series, const grn_dataset *source,
                                   size_t source_series, grn_error **error);

void grn_dataset_clear_series(grn_dataset *dataset);
void grn_dataset_clear_levels(grn_dataset *dataset);

static inline double *grn_gene_values(const grn_dataset *dataset, size_t gene)
{
    return dataset->values + gene * dataset->sample_count;
}

static inline size_t grn_series_length(const grn_dataset *dataset, size_t series)
{
    return dataset->series_starts[series + 1] - dataset->series_starts[series];
}

bool grn_gene_is_constant(const grn_dataset *dataset, size_t gene);

/* Fails, naming the gene and sample, on the first missing value. */
grn_status grn_dataset_check_complete(const grn_dataset *dataset, grn_error **error);

#endif
