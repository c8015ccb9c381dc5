/* Preparing a dataset for inference. Each step makes a new dataset, which keeps the notes of the
 * old one and adds one on what the step changed. The options are those of the call "prepare". */
#ifndef GRN_PREPARE_H
#define GRN_PREPARE_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* Both ignore missing values. Discrete data has only integers, and at most 10 distinct ones. */
GRN_API int32_t grn_dataset_is_discrete(const grn_dataset *dataset);
/* Counts are non-negative integers that are not discrete, of at least 100 genes. */
GRN_API int32_t grn_dataset_is_counts(const grn_dataset *dataset);

/* Runs those of the steps below that the data and the options call for, in their order here.
 * `scorer_flags` are those of the scorer that will see the result, or 0 for a method without one:
 * with GRN_USES_TIMES, uneven times stay as they are unless the option "uneven" is set. */
GRN_API grn_status grn_dataset_prepare(const grn_dataset *dataset, uint64_t scorer_flags,
                                       const grn_options *options, grn_dataset **prepared,
                                       grn_error **error);

/* Divides each sample by its sequencing depth, told from how most genes rise and fall together. A
 * sample without any counts becomes missing. Fails on a negative value. */
GRN_API grn_status grn_dataset_normalize_depth(const grn_dataset *dataset,
                                               const grn_options *options, grn_dataset **result,
                                               grn_error **error);

/* Leaves out genes that are more than half missing or that fall short of the options
 * "min-expression" or "min-fold-change". Fails if none is left. */
GRN_API grn_status grn_dataset_filter_genes(const grn_dataset *dataset, const grn_options *options,
                                            grn_dataset **result, grn_error **error);

/* Turns each series of cells into a time course of their means in bins of equal size. */
GRN_API grn_status grn_dataset_bin_cells(const grn_dataset *dataset, const grn_options *options,
                                         grn_dataset **result, grn_error **error);

/* Fills each missing value from its neighbours in time: linearly, or in discrete data with the
 * nearest. Without a neighbour, it takes the gene's median. Fails on a gene without any value. */
GRN_API grn_status grn_dataset_impute(const grn_dataset *dataset, const grn_options *options,
                                      grn_dataset **result, grn_error **error);

/* Puts counts on a scale where their noise does not grow with their size, centred on each gene's
 * mean. For high counts the result is a log2 ratio. Fails on a negative value. */
GRN_API grn_status grn_dataset_stabilize_variance(const grn_dataset *dataset,
                                                  const grn_options *options, grn_dataset **result,
                                                  grn_error **error);

/* Makes all gaps in time one step, as the option "uneven" says. By default it fills the holes of a
 * nearly even grid, and otherwise drops the times. */
GRN_API grn_status grn_dataset_even_out_times(const grn_dataset *dataset,
                                              const grn_options *options, grn_dataset **result,
                                              grn_error **error);

/* Makes every time course periodic. With the option "period", drops a last sample that repeats the
 * phase of the first, and fails on a series that does not span whole periods. */
GRN_API grn_status grn_dataset_close_cycles(const grn_dataset *dataset, const grn_options *options,
                                            grn_dataset **result, grn_error **error);

/* Resampling, for datasets that are prepared. Both calls depend only on the option "seed" and on
 * `index`, and treat the replicates of one condition alike, labelled or not. */

/* About two thirds of the data, with nothing repeated and no false transition: whole series if
 * there are at least five independent ones, else stretches of each, which become series of their
 * own and leave room for the option "max-lag". Fails if the data is too small to leave any out. */
GRN_API grn_status grn_dataset_resample(const grn_dataset *dataset, size_t index,
                                        const grn_options *options, grn_dataset **result,
                                        grn_error **error);

/* Cuts the ties between genes: each gene's series are shifted in a circle, or shuffled if the
 * option "permute" says so, independently of all other genes. */
GRN_API grn_status grn_dataset_permute(const grn_dataset *dataset, size_t index,
                                       const grn_options *options, grn_dataset **result,
                                       grn_error **error);

GRN_END_DECLS

#endif
