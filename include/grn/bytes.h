/* Datasets and networks as bytes, exactly and with their notes, to pass between processes. The
 * bytes suit one version of the library and one byte order: to keep data, write a file (io.h). */
#ifndef GRN_BYTES_H
#define GRN_BYTES_H

#include <grn/base.h>

GRN_BEGIN_DECLS

typedef struct grn_bytes grn_bytes;

GRN_API const void *grn_bytes_data(const grn_bytes *bytes);
GRN_API size_t grn_bytes_size(const grn_bytes *bytes);
GRN_API void grn_bytes_free(grn_bytes *bytes);

GRN_API grn_status grn_dataset_to_bytes(const grn_dataset *dataset, grn_bytes **bytes,
                                        grn_error **error);
GRN_API grn_status grn_network_to_bytes(const grn_network *network, grn_bytes **bytes,
                                        grn_error **error);

/* Both fail on bytes that are damaged, or of another kind or version. */
GRN_API grn_status grn_dataset_from_bytes(const void *data, size_t size, grn_dataset **dataset,
                                          grn_error **error);
GRN_API grn_status grn_network_from_bytes(const void *data, size_t size, grn_network **network,
                                          grn_error **error);

GRN_END_DECLS

#endif
