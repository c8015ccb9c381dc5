/* Reading and writing files. The path "-" is standard input or output, and gzip is read as it is.
 * A message about a file starts with its path. A write that fails leaves the earlier file whole. */
#ifndef GRN_IO_H
#define GRN_IO_H

#include <grn/base.h>

GRN_BEGIN_DECLS

enum { GRN_MAX_LINE_BYTES = 64 << 20 };

/* Reads an expression table, with the options of the call "read". The dataset's notes say how the
 * file was understood. */
GRN_API grn_status grn_dataset_read(const char *path, const grn_options *options,
                                    grn_dataset **dataset, grn_error **error);
/* Reads several tables as further series of the same genes, which are matched by name. */
GRN_API grn_status grn_dataset_read_files(const char *const *paths, size_t path_count,
                                          const grn_options *options, grn_dataset **dataset,
                                          grn_error **error);
/* Writes a table that reads back with the same values, series, times and labels. */
GRN_API grn_status grn_dataset_write(const grn_dataset *dataset, const char *path,
                                     const grn_options *options, grn_error **error);

/* Reads a list of arcs, which keep the file's order. Without a column for them, an arc's lag is
 * GRN_LAG_NONE, its sign 0 and its weight 1; evaluation then ranks by order. A row of a gold
 * standard that is marked 0 is no arc, but its genes belong to the network. */
GRN_API grn_status grn_network_read(const char *path, const grn_options *options,
                                    grn_network **network, grn_error **error);
/* Writes the arcs in their order. The option "format", or else the path's extension, picks the
 * format; the default is TSV. */
GRN_API grn_status grn_network_write(const grn_network *network, const char *path,
                                     const grn_options *options, grn_error **error);

/* Writes a problem's local scores, priors included, in the Jaakkola format that GOBNILP reads: for
 * each target, every allowed set of parents that beats all its subsets. This takes about as long as
 * an exact search, and is refused past the option "exact-limit". */
GRN_API grn_status grn_problem_write_jaakkola(const grn_problem *problem, const char *path,
                                              const grn_options *options, grn_error **error);

/* The text that a ".dot" file gets, for Graphviz to draw. Sets *length to its length in bytes and,
 * as snprintf does, writes as much as fits in `size` bytes with a closing NUL. A size of 0 measures
 * it. */
GRN_API grn_status grn_network_to_dot(const grn_network *network, char *buffer, size_t size,
                                      size_t *length, grn_error **error);

/* Sets an option whose value is a list of genes, a dataset, a network or a path, from a file. Set
 * the options that say how to read, such as "encoding", first. */
GRN_API grn_status grn_options_read(grn_options *options, const char *name, const char *path,
                                    grn_error **error);

/* A file that is written whole or not at all. Bytes go to a temporary file beside the path, which
 * takes its place and its permissions on commit; a symbolic link is followed. Pipes and devices
 * are written directly. A path that ends in ".gz" is compressed. One thread may use a handle at a
 * time. */
typedef struct grn_output grn_output;

GRN_API grn_status grn_output_open(const char *path, grn_output **output, grn_error **error);
/* Writes are buffered. After one fails, so do all later ones and the commit, which is therefore
 * the only status that needs a check. */
GRN_API grn_status grn_output_write(grn_output *output, const void *bytes, size_t size,
                                    grn_error **error);
/* Writes one cell of a table, then the character `end`, such as '\t' or '\n'. The table is CSV if
 * the path ends in ".csv", where a tab for `end` stands for a comma; else it is TSV. Text is quoted
 * where it must be, and never becomes a formula in a spreadsheet's CSV. */
GRN_API grn_status grn_output_write_text(grn_output *output, const char *text, int32_t end,
                                         grn_error **error);
/* The same for a number, with the digits needed to read it back exactly. NaN is written as NA. */
GRN_API grn_status grn_output_write_real(grn_output *output, double value, int32_t end,
                                         grn_error **error);
GRN_API grn_status grn_output_commit(grn_output *output, grn_error **error);
/* Discards what was not committed. */
GRN_API void grn_output_free(grn_output *output);

GRN_END_DECLS

#endif
