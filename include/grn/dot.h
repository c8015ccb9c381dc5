/* A network as text for Graphviz to draw. grn_network_write saves the same text. */
#ifndef GRN_DOT_H
#define GRN_DOT_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* Sets *length to the text's length in bytes and, as snprintf does, writes as much of it as fits in
 * `size` bytes with a closing NUL. Call it with a size of 0 to learn how large a buffer to bring.
 */
GRN_API grn_status grn_network_to_dot(const grn_network *network, char *buffer, size_t size,
                                      size_t *length, grn_error **error);

GRN_END_DECLS

#endif
