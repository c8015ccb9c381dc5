/* A dataset holds genes by samples. The samples fall into series, each in time order. NaN marks a
 * missing value. Setters work until another handle takes hold of the dataset; from then on it is
 * read-only and they fail. */
#ifndef GRN_DATASET_H
#define GRN_DATASET_H

#include <grn/base.h>

GRN_BEGIN_DECLS

enum { GRN_MAX_GENES = 1000000, GRN_MAX_SAMPLES = 10000000, GRN_MAX_LEVELS = 255 };

typedef int32_t grn_series_kind;
enum {
    GRN_SERIES_TIME_COURSE = 0,
    GRN_SERIES_PERIODIC = 1,      /* the first sample follows the last */
    GRN_SERIES_STEADY_STATES = 2, /* unordered samples, each its own past */
    GRN_SERIES_CELLS = 3          /* single cells by pseudotime, which may repeat */
};

/* Copies values[gene * gene_stride + sample * sample_stride] into a dataset of one series without
 * times. Strides count doubles and may be negative. Names must be distinct; NULL gives G1, G2, ...
 * Fails on an infinite value. */
GRN_API grn_status grn_dataset_new(const double *values, size_t gene_count, size_t sample_count,
                                   int64_t gene_stride, int64_t sample_stride,
                                   const char *const *gene_names, grn_dataset **dataset,
                                   grn_error **error);
GRN_API void grn_dataset_free(grn_dataset *dataset);
/* Makes a borrowed dataset yours to free, so that it may outlive what lent it. */
GRN_API grn_dataset *grn_dataset_retain(const grn_dataset *dataset);

/* Splits the samples into consecutive time courses named 1, 2, ... Call it before the setters
 * below: it clears times, kinds, labels and clamps. */
GRN_API grn_status grn_dataset_set_series(grn_dataset *dataset, const size_t *lengths,
                                          size_t series_count, grn_error **error);
GRN_API grn_status grn_dataset_set_series_kind(grn_dataset *dataset, size_t series,
                                               grn_series_kind kind, grn_error **error);
/* Series that share a condition are replicates. A NULL label stays as it is. */
GRN_API grn_status grn_dataset_set_series_labels(grn_dataset *dataset, size_t series,
                                                 const char *name, const char *condition,
                                                 const char *replicate, grn_error **error);
/* One time per sample. They must rise within each time course. */
GRN_API grn_status grn_dataset_set_times(grn_dataset *dataset, const double *times,
                                         grn_error **error);
/* One name per sample, for notes and errors to use. */
GRN_API grn_status grn_dataset_set_sample_names(grn_dataset *dataset, const char *const *names,
                                                grn_error **error);
/* Marks a gene as set by the experimenter in one series, as in a knockout. There it may regulate,
 * but gives no evidence on its own regulators. */
GRN_API grn_status grn_dataset_clamp(grn_dataset *dataset, size_t series, size_t gene,
                                     grn_error **error);

GRN_API size_t grn_dataset_gene_count(const grn_dataset *dataset);
GRN_API size_t grn_dataset_sample_count(const grn_dataset *dataset);
GRN_API size_t grn_dataset_series_count(const grn_dataset *dataset);
GRN_API size_t grn_dataset_missing_count(const grn_dataset *dataset);
GRN_API const grn_notes *grn_dataset_notes(const grn_dataset *dataset);

GRN_API const char *grn_dataset_gene_name(const grn_dataset *dataset, size_t gene);
/* The index of the gene with exactly this name, or -1. */
GRN_API int64_t grn_dataset_find_gene(const grn_dataset *dataset, const char *name);
/* The gene's value in every sample. The genes follow each other in one block. */
GRN_API const double *grn_dataset_values(const grn_dataset *dataset, size_t gene);

/* NULL if the samples have no names. */
GRN_API const char *grn_dataset_sample_name(const grn_dataset *dataset, size_t sample);
/* One time per sample. Without real times, each series counts 0, 1, 2, ... */
GRN_API const double *grn_dataset_times(const grn_dataset *dataset);
/* The median gap within time courses, or NaN without real times. */
GRN_API double grn_dataset_time_step(const grn_dataset *dataset);

/* Series s holds the samples from starts[s] up to starts[s + 1]. */
GRN_API const size_t *grn_dataset_series_starts(const grn_dataset *dataset);
GRN_API grn_series_kind grn_dataset_series_kind(const grn_dataset *dataset, size_t series);
GRN_API const char *grn_dataset_series_name(const grn_dataset *dataset, size_t series);
/* Each is "" where unknown. */
GRN_API const char *grn_dataset_series_condition(const grn_dataset *dataset, size_t series);
GRN_API const char *grn_dataset_series_replicate(const grn_dataset *dataset, size_t series);
GRN_API int32_t grn_dataset_is_clamped(const grn_dataset *dataset, size_t series, size_t gene);

/* In a discretized dataset a gene's values are the levels 0, 1, ..., each of which occurs, and a
 * level is the number of cut points at or below the original value. In any other dataset these
 * return 0 or NULL. */
GRN_API size_t grn_dataset_level_count(const grn_dataset *dataset, size_t gene);
GRN_API const uint8_t *grn_dataset_levels(const grn_dataset *dataset, size_t gene);
/* One fewer than the levels, ascending. */
GRN_API const double *grn_dataset_cuts(const grn_dataset *dataset, size_t gene);

/* The aligned view of a target and a parent. The rows of `target` are its samples with at least
 * `window` predecessors, outside series where it is clamped; periodic series wrap. For each row,
 * `samples` receives the sample `lag` steps earlier (lag <= window), so lag 0 gives the target's
 * own. Returns the number of rows, at most the sample count. `samples` may be NULL. */
GRN_API size_t grn_dataset_align(const grn_dataset *dataset, size_t target, size_t window,
                                 size_t lag, size_t *samples);

/* A new dataset of the listed genes and series, in that order. A NULL list takes all. A series may
 * be listed more than once. */
GRN_API grn_status grn_dataset_select(const grn_dataset *dataset, const size_t *genes,
                                      size_t gene_count, const size_t *series, size_t series_count,
                                      grn_dataset **selection, grn_error **error);

/* A new dataset with the series of all parts. Their genes are matched by name and must agree. */
GRN_API grn_status grn_dataset_join(const grn_dataset *const *parts, size_t part_count,
                                    grn_dataset **joined, grn_error **error);

/* A new dataset with genes ordered by name and series by content. grn_infer starts with this, so
 * that ties and random streams do not depend on the order of the input. `options` may be NULL, and
 * only gives the progress callback. */
GRN_API grn_status grn_dataset_sort(const grn_dataset *dataset, const grn_options *options,
                                    grn_dataset **sorted, grn_error **error);

GRN_END_DECLS

#endif
