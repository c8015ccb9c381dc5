/* The third genes Z of one target Y, gathered into blocks by how much each tells about it, most
 * first. S(Z) is -N H(Y | Z). */
#ifndef GRN_INFO_THIRDS_H
#define GRN_INFO_THIRDS_H

#include "info/gauge.h"

typedef struct grn_third_block {
    size_t lag, count;
    uint32_t genes[GRN_LANES];
    double sums[GRN_LANES]; /* S(Z) */
    double greatest_sum;    /* here and in the later blocks of this lag */

    grn_block packed; /* has no lanes until it is first needed */
    uint8_t *memory;
} grn_third_block;

struct grn_thirds {
    grn_third_block *blocks; /* by lag */
    size_t block_count, block_capacity;
    uint32_t *places; /* per lane of the gauge: block * GRN_LANES + lane there, or UINT32_MAX */

    grn_lag_groups groups;
    double *sums;
    uint32_t *lanes;
};

/* Fills gauge->thirds for regulators at `lag`. Each third gene is read at its entry of
 * `third_lags`, or if that is NULL, at `lag` too. */
grn_status grn_thirds_gather(grn_gauge *gauge, size_t target, size_t lag, const int16_t *third_lags,
                             grn_error **error);
void grn_thirds_free(grn_thirds *thirds);

/* Makes the block ready to sweep. */
grn_status grn_third_block_pack(grn_third_block *block, const grn_counter *counter,
                                grn_error **error);

#endif
