/* The seam to the file system. A port rewrites this file's source, and no other in this layer. */
#ifndef GRN_IO_FILE_H
#define GRN_IO_FILE_H

#include "core/error.h"

/* Closing a zeroed one is harmless. */
typedef struct grn_file {
    bool is_open;
    int descriptor;
    size_t size;                   /* of a regular file that is being read; else 0 */
    char *temporary, *destination; /* NULL unless the file replaces another on commit */
} grn_file;

/* "-" is standard input or output. Messages leave naming the file to the caller. */
grn_status grn_file_open(grn_file *file, const char *path, grn_error **error);
grn_status grn_file_create(grn_file *file, const char *path, grn_error **error);

/* *count is 0 only at the end of the file. */
grn_status grn_file_read(grn_file *file, void *bytes, size_t room, size_t *count,
                         grn_error **error);
/* A closed pipe is an error and not a signal. */
grn_status grn_file_write(grn_file *file, const void *bytes, size_t size, grn_error **error);

/* Puts a created file in its place. */
grn_status grn_file_commit(grn_file *file, grn_error **error);
/* Also removes a file that was created but not committed. */
void grn_file_close(grn_file *file);

/* What follows the last separator of folders. */
const char *grn_path_base(const char *path);

#endif
