#include "io/source.h"

#include "core/job.h"
#include "core/memory.h"
#include "core/text.h"
#include "io/file.h"
#include "io/io.h"
#include "io/number.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { CHUNK = 1 << 20, MOST_EXPANSION = 250, FREE_EXPANSION = 64 << 20 };

/* So that an offset into the text fits in 32 bits. */
constexpr size_t MOST_BYTES = 4000000000U;

typedef struct buffer {
    char *bytes;
    size_t size, capacity;
    size_t line_start;
    bool exceeds_ascii;
} buffer;

/* Each stage turns one buffer into the next. */
static void replace(buffer *current, buffer *next)
{
    grn_free(current->bytes);
    *current = *next;
}

static grn_status check_size(size_t size, grn_error **error)
{
    if (size > MOST_BYTES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "the text is longer than the limit of %zu GB",
                        MOST_BYTES / 1000000000);
    return GRN_OK;
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Takes in `count` new bytes, at most a chunk. Checking here stops an endless stream early. */
static grn_status extend(buffer *text, size_t count, grn_job *job, grn_error **error)
{
    size_t first = text->size, last = text->size + count;
    unsigned char bits = 0;
    for (const char *at = text->bytes + first, *end = at + count; at < end; at++)
        bits |= (unsigned char)*at;
    text->exceeds_ascii |= bits >= 0x80;
    text->size += count;
    while (first < last && !is_line_end(text->bytes[first]))
        first++;
    if (first - text->line_start > GRN_MAX_LINE_BYTES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "a line is longer than the limit of %d MiB",
                        GRN_MAX_LINE_BYTES >> 20);
    while (last > first && !is_line_end(text->bytes[last - 1]))
        last--;
    if (last > first)
        text->line_start = last;
    GRN_CHECK(check_size(text->size, error));
    return grn_job_poll(job, 0, error);
}

/* Makes room for at least one more character, and says for how many bytes. */
static grn_status make_room(buffer *text, size_t *room, grn_error **error)
{
    enum { LONGEST_CHARACTER = 8, LEAST_ROOM = 4096 };
    if (text->size + LONGEST_CHARACTER >= text->capacity)
        GRN_CHECK(GRN_RESERVE(text->bytes, text->capacity, text->size + LEAST_ROOM, error));
    *room = grn_min(text->capacity - text->size - 1, CHUNK);
    return GRN_OK;
}

static grn_status read_bytes(const char *path, buffer *text, grn_job *job, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_file file = {};
    GRN_TRY(grn_file_open(&file, path, error));
    GRN_TRY(check_size(file.size, error));
    text->capacity = file.size + 2 + GRN_CELL_PADDING;
    GRN_TRY(GRN_ALLOCATE(text->bytes, text->capacity, error));
    for (size_t count = 1, room = 0; count > 0;) {
        GRN_TRY(make_room(text, &room, error));
        GRN_TRY(grn_file_read(&file, text->bytes + text->size, room, &count, error));
        GRN_TRY(extend(text, count, job, error));
    }
cleanup:
    grn_file_close(&file);
    return status;
}

static void *zlib_allocate(void *, unsigned count, unsigned size)
{
    return grn_allocate(count, size);
}

static void zlib_free(void *, void *memory)
{
    grn_free(memory);
}

z_stream grn_zlib_stream()
{
    return (z_stream){.zalloc = zlib_allocate, .zfree = zlib_free};
}

static bool starts_with(const char *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static bool is_gzip(const void *bytes, size_t size)
{
    return starts_with(bytes, size, "\x1f\x8b");
}

static grn_status check_inflation(int result, size_t taken, size_t given, grn_error **error)
{
    if (result == Z_MEM_ERROR)
        return GRN_NO_MEMORY(error);
    if (result != Z_OK && result != Z_STREAM_END)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the gzip data is %s",
                        result == Z_BUF_ERROR ? "truncated" : "damaged");
    if (given > FREE_EXPANSION && given / MOST_EXPANSION > taken)
        return GRN_FAIL(error, GRN_ERROR_LIMIT,
                        "the gzip data expands more than the limit of %d times; if it is sound, "
                        "decompress it first",
                        MOST_EXPANSION);
    return GRN_OK;
}

static grn_status decompress(buffer *text, grn_job *job, grn_error **error)
{
    grn_status status = GRN_OK;
    buffer plain = {};
    z_stream stream = grn_zlib_stream();
    stream.next_in = (Bytef *)text->bytes;
    stream.avail_in = (uInt)text->size;
    int result = inflateInit2(&stream, GRN_GZIP_WINDOW);
    GRN_TRY(check_inflation(result, 0, 0, error));
    while (result != Z_STREAM_END) {
        size_t room = 0;
        GRN_TRY(make_room(&plain, &room, error));
        stream.next_out = (Bytef *)plain.bytes + plain.size;
        stream.avail_out = (uInt)room;
        result = inflate(&stream, Z_NO_FLUSH);
        GRN_TRY(check_inflation(result, text->size - stream.avail_in, plain.size, error));
        GRN_TRY(extend(&plain, room - stream.avail_out, job, error));
        /* Anything but padding after a member is another, as bgzip and cat make them. */
        if (result == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in != 0)
            result = inflateReset(&stream);
    }
cleanup:
    inflateEnd(&stream);
    replace(text, &plain);
    return status;
}

static grn_status refuse_other_formats(const buffer *text, grn_error **error)
{
    static const char *const FORMATS[][2] = {
        {"PK\3\4", "a workbook or a zip archive"},
        {"\xd0\xcf\x11\xe0", "an Excel workbook"},
        {"\x89HDF", "an HDF5 file"},
        {"\xfd\x37zXZ", "an xz archive"},
        {"\x28\xb5\x2f\xfd", "a zstd archive"},
        {"BZh91AY", "a bzip2 archive"},
        {"RDX2\n", "an R workspace"},
        {"RDX3\n", "an R workspace"},
        {"%PDF-", "a PDF"},
        {"{\\rtf", "rich text"},
        {"<html", "a web page"},
        {"<!DOCTYPE", "a web page"},
        {"%%MatrixMarket", "a sparse matrix"},
    };
    for (size_t i = 0; i < GRN_LENGTH(FORMATS); i++)
        if (starts_with(text->bytes, text->size, FORMATS[i][0]))
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "this is %s; save the table as CSV or tab-separated text",
                            FORMATS[i][1]);
    return GRN_OK;
}

static size_t line_at(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
    return line;
}

static grn_status refuse_bytes(const char *text, size_t offset, const char *encoding,
                               grn_error **error)
{
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "line %zu is not %s text; set the option 'encoding' to the file's, such as "
                    "windows-1252 or UTF-16",
                    line_at(text, offset), encoding);
}

static grn_status convert(buffer *text, const char *encoding, grn_job *job, grn_error **error)
{
    iconv_t converter = *encoding != '\0' ? iconv_open("UTF-8", encoding) : nullptr;
    if (converter == nullptr || (intptr_t)converter == -1)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "option 'encoding' does not know '%s'", encoding);
    grn_status status = GRN_OK;
    buffer converted = {.capacity = text->capacity};
    GRN_TRY(GRN_ALLOCATE(converted.bytes, converted.capacity, error));
    char *from = text->bytes;
    for (size_t left = text->size, room = 0; left > 0;) {
        GRN_TRY(make_room(&converted, &room, error));
        char *start = converted.bytes + converted.size, *to = start;
        const bool is_valid =
            iconv(converter, &from, &left, &to, &room) != (size_t)-1 || errno == E2BIG;
        GRN_TRY(extend(&converted, (size_t)(to - start), job, error));
        GRN_TRY(is_valid ? GRN_OK : refuse_bytes(converted.bytes, converted.size, encoding, error));
    }
cleanup:
    iconv_close(converter);
    replace(text, &converted);
    return status;
}

static grn_status refuse_nul(const char *text, size_t offset, grn_error **error)
{
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "line %zu holds a NUL byte; if the file is UTF-16, set the option 'encoding'",
                    line_at(text, offset));
}

/* Drops the byte order mark, and makes every line end in '\n'. */
static grn_status normalize(buffer *text, grn_job *job, grn_error **error)
{
    static const char MARK[] = "\xef\xbb\xbf";
    const char *from = text->bytes, *end = from + text->size;
    char *to = text->bytes;
    if (starts_with(from, text->size, MARK))
        from += strlen(MARK);
    while (from < end) {
        const size_t most = grn_min((size_t)(end - from), CHUNK);
        const char *carriage = memchr(from, '\r', most);
        const size_t span = carriage != nullptr ? (size_t)(carriage - from) : most;
        if (to != from)
            memmove(to, from, span);
        if (strnlen(to, span) < span)
            return refuse_nul(text->bytes, strlen(text->bytes), error);
        to += span;
        from += span + (carriage != nullptr);
        if (carriage != nullptr && (from == end || *from != '\n'))
            *to++ = '\n';
        GRN_CHECK(grn_job_poll(job, 0, error));
    }
    memset(to, 0, 1 + GRN_CELL_PADDING);
    text->size = (size_t)(to - text->bytes);
    return GRN_OK;
}

grn_status grn_source_read(const char *path, const grn_options *options, char **text, size_t *size,
                           grn_error **error)
{
    grn_status status = GRN_OK;
    const char *encoding = grn_options_text(options, &grn_encoding_option);
    buffer content = {};
    grn_job job;
    grn_job_init(&job, options, "reading");
    GRN_TRY(read_bytes(path, &content, &job, error));
    if (is_gzip(content.bytes, content.size))
        GRN_TRY(decompress(&content, &job, error));
    GRN_TRY(refuse_other_formats(&content, error));
    if (strcmp(encoding, "UTF-8") != 0 || content.exceeds_ascii)
        GRN_TRY(convert(&content, encoding, &job, error));
    GRN_TRY(
        GRN_RESERVE(content.bytes, content.capacity, content.size + 1 + GRN_CELL_PADDING, error));
    GRN_TRY(normalize(&content, &job, error));
    *text = content.bytes;
    *size = content.size;
    content.bytes = nullptr;
cleanup:
    grn_free(content.bytes);
    return status;
}

grn_status grn_source_blame(const char *path, grn_status status, grn_error **error)
{
    if (status != GRN_OK && status != GRN_ERROR_CANCELLED)
        grn_error_add_context(error, strcmp(path, "-") == 0 ? "standard input" : path);
    return status;
}

static bool ends_with(const char *path, const char *ending)
{
    const size_t length = strlen(path), span = strlen(ending);
    return length >= span && grn_text_compare_folded(path + length - span, ending) == 0;
}

bool grn_path_is_gzip(const char *path)
{
    return ends_with(path, ".gz");
}

bool grn_path_has_extension(const char *path, const char *extension)
{
    char ending[32];
    grn_text_print(ending, sizeof ending, ".%s%s", extension, grn_path_is_gzip(path) ? ".gz" : "");
    return ends_with(path, ending);
}
