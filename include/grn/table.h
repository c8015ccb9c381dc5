/* A table in memory, such as a host's data frame. It is understood as the same table in a file
 * would be (see io.h), except that the headings are always its header and every row is data. Names
 * of rows come as a first column of text, whose heading may be "". A table whose headings are all
 * NULL has no header. Messages count the header as line 1. */
#ifndef GRN_TABLE_H
#define GRN_TABLE_H

#include <grn/base.h>

GRN_BEGIN_DECLS

typedef struct grn_table grn_table;

/* A table without columns. Its name, which may be NULL, serves as a file's does. Columns may be
 * added until a set of options takes hold of it. */
GRN_API grn_status grn_table_new(const char *name, size_t row_count, grn_table **table,
                                 grn_error **error);
GRN_API void grn_table_free(grn_table *table);

/* Appends a column with one text per row. A NULL text is missing. */
GRN_API grn_status grn_table_add_texts(grn_table *table, const char *heading,
                                       const char *const *texts, grn_error **error);
/* Appends columns from values[row * row_stride + column * column_stride]. NaN is missing. */
GRN_API grn_status grn_table_add_numbers(grn_table *table, const char *const *headings,
                                         size_t column_count, const double *values,
                                         int64_t row_stride, int64_t column_stride,
                                         grn_error **error);

/* As grn_dataset_read_files, grn_network_read and grn_options_read. */
GRN_API grn_status grn_dataset_from_tables(const grn_table *const *tables, size_t table_count,
                                           const grn_options *options, grn_dataset **dataset,
                                           grn_error **error);
GRN_API grn_status grn_network_from_table(const grn_table *table, const grn_options *options,
                                          grn_network **network, grn_error **error);
GRN_API grn_status grn_options_set_table(grn_options *options, const char *name,
                                         const grn_table *table, grn_error **error);

GRN_END_DECLS

#endif
