/* The inside of an output, for the writers of formats. As a failure sticks until the commit, these
 * calls return nothing. */
#ifndef GRN_IO_OUTPUT_H
#define GRN_IO_OUTPUT_H

#include "core/options.h"

#include <grn/io.h>

typedef enum grn_format {
    GRN_FORMAT_TSV,
    GRN_FORMAT_CSV,
    GRN_FORMAT_SIF,
    GRN_FORMAT_GRAPHML,
    GRN_FORMAT_DOT
} grn_format;

/* By the option "format", or else by the path's extension. */
grn_format grn_format_choose(const char *path, const grn_options *options);
grn_status grn_output_open_as(const char *path, grn_format format, grn_output **output,
                              grn_error **error);

void grn_put(grn_output *output, const char *text);
void grn_put_bytes(grn_output *output, const void *bytes, size_t size);
void grn_put_format(grn_output *output, const char *format, ...) GRN_PRINTF(2);
/* With the digits needed to read it back exactly. */
void grn_put_real(grn_output *output, double value);

/* grn_output_write_text and grn_output_write_real. */
void grn_put_text_cell(grn_output *output, const char *text, char end);
void grn_put_real_cell(grn_output *output, double value, char end);

#endif
