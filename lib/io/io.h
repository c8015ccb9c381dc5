/* The options of reading and writing. */
#ifndef GRN_IO_IO_H
#define GRN_IO_IO_H

#include "core/options.h"

#include <grn/io.h>

extern const grn_option grn_encoding_option, grn_decimal_option, grn_genes_in_option,
    grn_duplicates_option, grn_samples_option, grn_series_option, grn_format_option;

extern const grn_component grn_read_call, grn_write_call;

#endif
