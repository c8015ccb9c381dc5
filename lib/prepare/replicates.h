#ifndef GRN_PREPARE_REPLICATES_H
#define GRN_PREPARE_REPLICATES_H

#include "data/dataset.h"

bool grn_series_has_replicate_labels(const grn_dataset *dataset, size_t series);

/* A new array with, for each series, the first series that it replicates, which may be itself. Time
 * courses are replicates if their labels say so, or if most genes run alike in them. */
grn_status grn_dataset_group_replicates(const grn_dataset *dataset, size_t **leaders,
                                        grn_error **error);

#endif
