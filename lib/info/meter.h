/* A dataset made ready to fill the columns of a matrix on several threads. */
#ifndef GRN_INFO_METER_H
#define GRN_INFO_METER_H

#include "info/gauge.h"
#include "info/matrix.h"

/* Valid when zeroed. It must not move once it is open. */
typedef struct grn_meter {
    grn_job job;
    grn_gauge **gauges; /* lanes are the ranks of the matrix */
    grn_counter *counter;

    /* What is counted: the dataset's struct, with some arrays replaced by those below. */
    grn_dataset view;
    grn_series *unclamped_series;
    uint8_t *levels;
    size_t *cut_starts;
} grn_meter;

/* The job must be set. With `joins_steps`, a lane holds its regulator's level together with that
 * one step later. Close the meter even on failure. */
grn_status grn_meter_open(grn_meter *meter, const grn_dataset *dataset,
                          const grn_matrix_layout *layout, bool joins_steps, grn_error **error);
void grn_meter_close(grn_meter *meter);

/* Fails unless the dataset is discretized. */
grn_status grn_check_levels(const grn_dataset *dataset, grn_error **error);

/* grn_dataset_select for some genes of a discretized dataset, which keep their levels. */
grn_status grn_select_levels(const grn_dataset *dataset, const size_t *genes, size_t count,
                             grn_dataset **selection, grn_error **error);

#endif
