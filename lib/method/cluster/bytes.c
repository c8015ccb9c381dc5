#include "method/cluster/bytes.h"

#include "core/memory.h"

#include <string.h>
#include <zlib.h>

const void *grn_bytes_data(const grn_bytes *bytes)
{
    return bytes != nullptr ? bytes->data : nullptr;
}

size_t grn_bytes_size(const grn_bytes *bytes)
{
    return bytes != nullptr ? bytes->size : 0;
}

void grn_bytes_free(grn_bytes *bytes)
{
    if (bytes != nullptr)
        grn_free(bytes->data);
    grn_free(bytes);
}

grn_bytes *grn_message_start(const char *tag)
{
    grn_bytes *message = grn_allocate(1, sizeof *message);
    grn_pack_text(message, tag);
    grn_pack_text(message, grn_version());
    return message;
}

grn_status grn_message_end(grn_bytes *message, grn_status status, grn_bytes **bytes,
                           grn_error **error)
{
    if (message != nullptr)
        grn_pack_size(message, crc32_z(0, message->data, message->size));
    if (status == GRN_OK && (message == nullptr || message->has_failed))
        status = GRN_NO_MEMORY(error);
    if (status == GRN_OK)
        *bytes = message;
    else
        grn_bytes_free(message);
    return status;
}

uint64_t grn_message_checksum(const void *data, size_t size)
{
    uint64_t checksum = 0;
    memcpy(&checksum, (const char *)data + size - sizeof checksum, sizeof checksum);
    return checksum;
}

void *grn_pack_room(grn_bytes *message, size_t size)
{
    if (message == nullptr || message->has_failed)
        return nullptr;
    message->has_failed =
        GRN_RESERVE(message->data, message->capacity, message->size + size, nullptr) != GRN_OK;
    if (message->has_failed)
        return nullptr;
    message->size += size;
    return message->data + message->size - size;
}

void grn_pack(grn_bytes *message, const void *data, size_t size)
{
    void *room = size > 0 ? grn_pack_room(message, size) : nullptr;
    if (room != nullptr)
        memcpy(room, data, size);
}

void grn_pack_size(grn_bytes *message, size_t value)
{
    grn_pack(message, &(uint64_t){value}, sizeof(uint64_t));
}

void grn_pack_real(grn_bytes *message, double value)
{
    grn_pack(message, &value, sizeof value);
}

void grn_pack_text(grn_bytes *message, const char *text)
{
    const char *written = text != nullptr ? text : "";
    grn_pack(message, written, strlen(written) + 1);
}

grn_status grn_unpacker_open(grn_unpacker *from, const char *tag, const void *data, size_t size,
                             grn_error **error)
{
    *from = (grn_unpacker){.tag = tag, .at = data};
    GRN_CHECK(grn_unpacker_check(from, data != nullptr && size >= sizeof(uint64_t), error));
    from->left = size - sizeof(uint64_t);
    const bool is_whole = grn_message_checksum(data, size) == crc32_z(0, data, from->left);
    GRN_CHECK(grn_unpacker_check(from, is_whole && strcmp(grn_unpack_text(from), tag) == 0, error));
    const char *version = grn_unpack_text(from);
    if (strcmp(version, grn_version()) != 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the %s comes from libgrn %.20s, but this is %s",
                        tag, version, grn_version());
    return GRN_OK;
}

grn_status grn_unpacker_check(const grn_unpacker *from, bool is_valid, grn_error **error)
{
    if (is_valid && !from->has_failed)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_DATA, "the bytes are damaged, or not the %s that was expected",
                    from->tag);
}

static const void *take(grn_unpacker *from, size_t size)
{
    from->has_failed |= size > from->left;
    if (from->has_failed)
        return nullptr;
    from->at += size;
    from->left -= size;
    return from->at - size;
}

void grn_unpack(grn_unpacker *from, void *data, size_t size)
{
    const void *taken = take(from, size);
    if (taken != nullptr)
        memcpy(data, taken, size);
}

size_t grn_unpack_size(grn_unpacker *from)
{
    uint64_t value = 0;
    grn_unpack(from, &value, sizeof value);
    return (size_t)value;
}

size_t grn_unpack_count(grn_unpacker *from, size_t least_item_size)
{
    const size_t count = grn_unpack_size(from);
    from->has_failed |= grn_product(count, least_item_size) > from->left;
    return from->has_failed ? 0 : count;
}

double grn_unpack_real(grn_unpacker *from)
{
    double value = 0;
    grn_unpack(from, &value, sizeof value);
    return value;
}

const char *grn_unpack_text(grn_unpacker *from)
{
    const char *text = take(from, strnlen((const char *)from->at, from->left) + 1);
    return text != nullptr ? text : "";
}
