/* Writing and reading messages. Each is a tag, the library's version, its fields, and a checksum.
 * A failure sticks until the message ends, so the calls between return no status. */
#ifndef GRN_METHOD_CLUSTER_BYTES_H
#define GRN_METHOD_CLUSTER_BYTES_H

#include "core/options.h"

#include <grn/bytes.h>

struct grn_bytes {
    unsigned char *data;
    size_t size, capacity;
    bool has_failed;
};

/* NULL if memory ran out, which the calls that write accept. */
grn_bytes *grn_message_start(const char *tag);
/* Hands the message over if `status` and all writes were good, and else frees it. */
grn_status grn_message_end(grn_bytes *message, grn_status status, grn_bytes **bytes,
                           grn_error **error);
uint64_t grn_message_checksum(const void *data, size_t size);

/* Room for the caller to fill before the next write, or NULL. */
void *grn_pack_room(grn_bytes *message, size_t size);
void grn_pack(grn_bytes *message, const void *data, size_t size);
void grn_pack_size(grn_bytes *message, size_t value);
void grn_pack_real(grn_bytes *message, double value);
/* NULL is written as "". */
void grn_pack_text(grn_bytes *message, const char *text);

typedef struct grn_unpacker {
    const char *tag;
    const unsigned char *at;
    size_t left;
    bool has_failed;
} grn_unpacker;

grn_status grn_unpacker_open(grn_unpacker *from, const char *tag, const void *data, size_t size,
                             grn_error **error);
/* Fails if a read ran past the end, or if `is_valid` is false. */
grn_status grn_unpacker_check(const grn_unpacker *from, bool is_valid, grn_error **error);

/* Past the end, these leave `data` alone, or give 0 or "". */
void grn_unpack(grn_unpacker *from, void *data, size_t size);
size_t grn_unpack_size(grn_unpacker *from);
/* A number of items that are yet to be read, which the rest of the message can hold. */
size_t grn_unpack_count(grn_unpacker *from, size_t least_item_size);
double grn_unpack_real(grn_unpacker *from);
const char *grn_unpack_text(grn_unpacker *from);

/* objects.c */
void grn_pack_dataset(grn_bytes *message, const grn_dataset *dataset);
void grn_pack_network(grn_bytes *message, const grn_network *network);
/* Leaves out "threads", tables, and parts that are handles. */
void grn_pack_options(grn_bytes *message, const grn_options *options);
grn_status grn_unpack_dataset(grn_unpacker *from, grn_dataset **dataset, grn_error **error);
grn_status grn_unpack_network(grn_unpacker *from, grn_network **network, grn_error **error);
grn_status grn_unpack_options(grn_unpacker *from, grn_options *options, grn_error **error);

#endif
