/* The first stage of every reader: a file's bytes, through zlib and iconv, as UTF-8 text. */
#ifndef GRN_IO_SOURCE_H
#define GRN_IO_SOURCE_H

#include "core/options.h"

#include <zlib.h>

/* A new string without a byte order mark. It is valid UTF-8, has no NUL before its end, and its
 * lines end in '\n', whatever they did in the file. Reads the option "encoding". */
grn_status grn_source_read(const char *path, const grn_options *options, char **text, size_t *size,
                           grn_error **error);

/* Ends a reader: if `status` is a failure, puts the file's name before its message. */
grn_status grn_source_blame(const char *path, grn_status status, grn_error **error);

/* True if the path ends in "." and `extension`, in any case, before an optional ".gz". */
bool grn_path_has_extension(const char *path, const char *extension);
bool grn_path_is_gzip(const char *path);

/* A stream that takes its memory from the library. */
z_stream grn_zlib_stream();
enum { GRN_GZIP_WINDOW = MAX_WBITS + 16 };

#endif
