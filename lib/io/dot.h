#ifndef GRN_IO_DOT_H
#define GRN_IO_DOT_H

#include <grn/base.h>

grn_status grn_dot_write(const grn_network *network, const char *path, grn_error **error);

/* True for the formats that take Graphviz to draw, which the library does not link to. */
bool grn_path_names_picture(const char *path);

#endif
