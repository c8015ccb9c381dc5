#include "io/output.h"

#include "core/memory.h"
#include "core/text.h"
#include "io/file.h"
#include "io/grid.h"
#include "io/io.h"
#include "io/number.h"
#include "io/source.h"

#include <string.h>

enum { BUFFER_SIZE = 1 << 16, DEFLATE_MEMORY = 8 };

struct grn_output {
    grn_file file;
    char *name;
    bool is_csv, is_compressed, is_committed;
    z_stream stream;
    grn_status status; /* the first failure, and its message */
    grn_error *failure;
    size_t size;
    char buffer[BUFFER_SIZE];
};

grn_format grn_format_choose(const char *path, const grn_options *options)
{
    static const char *const NAMES[] = {"tsv", "csv", "sif", "graphml", "dot"};
    const char *chosen = grn_options_text(options, &grn_format_option);
    for (size_t i = 0; i < GRN_LENGTH(NAMES); i++)
        if (chosen != nullptr ? strcmp(chosen, NAMES[i]) == 0
                              : grn_path_has_extension(path, NAMES[i]))
            return (grn_format)i;
    return grn_path_has_extension(path, "gv") ? GRN_FORMAT_DOT : GRN_FORMAT_TSV;
}

static grn_status start(grn_output *output, const char *path, grn_error **error)
{
    output->name = grn_text_copy(strcmp(path, "-") == 0 ? "standard output" : path);
    if (output->name == nullptr)
        return GRN_NO_MEMORY(error);
    if (grn_path_is_gzip(path)) {
        output->stream = grn_zlib_stream();
        if (deflateInit2(&output->stream, Z_BEST_SPEED, Z_DEFLATED, GRN_GZIP_WINDOW, DEFLATE_MEMORY,
                         Z_DEFAULT_STRATEGY) != Z_OK)
            return GRN_NO_MEMORY(error);
        output->is_compressed = true;
    }
    const grn_status status = grn_file_create(&output->file, path, error);
    if (status != GRN_OK)
        grn_error_add_context(error, output->name);
    return status;
}

grn_status grn_output_open_as(const char *path, grn_format format, grn_output **output,
                              grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*output, 1, error));
    (*output)->is_csv = format == GRN_FORMAT_CSV;
    const grn_status status = start(*output, path, error);
    if (status != GRN_OK) {
        grn_output_free(*output);
        *output = nullptr;
    }
    return status;
}

grn_status grn_output_open(const char *path, grn_output **output, grn_error **error)
{
    GRN_OUTPUT(output);
    GRN_REQUIRE(path != nullptr);
    return grn_output_open_as(path, grn_format_choose(path, nullptr), output, error);
}

void grn_output_free(grn_output *output)
{
    if (output == nullptr)
        return;
    if (output->is_compressed)
        deflateEnd(&output->stream);
    grn_file_close(&output->file);
    grn_error_free(output->failure);
    grn_free(output->name);
    grn_free(output);
}

static grn_status write_compressed(grn_output *output, bool is_last)
{
    z_stream *stream = &output->stream;
    stream->next_in = (Bytef *)output->buffer;
    stream->avail_in = (uInt)output->size;
    do {
        Bytef packed[BUFFER_SIZE / 4];
        stream->next_out = packed;
        stream->avail_out = sizeof packed;
        deflate(stream, is_last ? Z_FINISH : Z_NO_FLUSH);
        stream->next_out = nullptr;
        GRN_CHECK(grn_file_write(&output->file, packed, sizeof packed - stream->avail_out,
                                 &output->failure));
    } while (stream->avail_out == 0);
    return GRN_OK;
}

static void flush(grn_output *output, bool is_last)
{
    if (output->status == GRN_OK)
        output->status = output->is_compressed ? write_compressed(output, is_last)
                                               : grn_file_write(&output->file, output->buffer,
                                                                output->size, &output->failure);
    output->size = 0;
}

void grn_put_bytes(grn_output *output, const void *bytes, size_t size)
{
    for (const char *from = bytes; size > 0;) {
        if (output->size == BUFFER_SIZE)
            flush(output, false);
        const size_t count = grn_min(size, BUFFER_SIZE - output->size);
        memcpy(output->buffer + output->size, from, count);
        output->size += count;
        from += count;
        size -= count;
    }
}

static void put_character(grn_output *output, char character)
{
    if (output->size == BUFFER_SIZE)
        flush(output, false);
    output->buffer[output->size++] = character;
}

void grn_put(grn_output *output, const char *text)
{
    grn_put_bytes(output, text, strlen(text));
}

void grn_put_format(grn_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = grn_text_vformat(format, arguments);
    va_end(arguments);
    if (text != nullptr)
        grn_put(output, text);
    else if (output->status == GRN_OK)
        output->status = GRN_NO_MEMORY(&output->failure);
    grn_free(text);
}

void grn_put_real(grn_output *output, double value)
{
    if (output->size + GRN_REAL_TEXT_SIZE > BUFFER_SIZE)
        flush(output, false);
    output->size += grn_format_real(value, output->buffer + output->size);
}

static void end_cell(grn_output *output, char end)
{
    put_character(output, (char)(end == '\t' && output->is_csv ? ',' : end));
}

static bool needs_quotes(const char *text, bool is_csv)
{
    return strpbrk(text, is_csv ? "\t\r\n,;\"" : "\t\r\n") != nullptr || *text == '"' ||
           grn_starts_comment(*text);
}

void grn_put_text_cell(grn_output *output, const char *text, char end)
{
    const bool is_quoted = needs_quotes(text, output->is_csv);
    double number = 0;
    if (is_quoted)
        put_character(output, '"');
    if (output->is_csv && grn_needs_formula_guard(text) &&
        grn_parse_cell(text, '.', &number) != GRN_CELL_NUMBER)
        put_character(output, '\'');
    for (; *text != '\0'; text++) {
        if (is_quoted && *text == '"')
            put_character(output, '"');
        put_character(output, *text);
    }
    if (is_quoted)
        put_character(output, '"');
    end_cell(output, end);
}

void grn_put_real_cell(grn_output *output, double value, char end)
{
    grn_put_real(output, value);
    end_cell(output, end);
}

static grn_status report(const grn_output *output, grn_error **error)
{
    if (output->status == GRN_OK)
        return GRN_OK;
    return GRN_FAIL(error, output->status, "%s: %s", output->name,
                    grn_error_message(output->failure));
}

grn_status grn_output_write(grn_output *output, const void *bytes, size_t size, grn_error **error)
{
    GRN_REQUIRE(output != nullptr && !output->is_committed && (bytes != nullptr || size == 0));
    grn_put_bytes(output, bytes, size);
    return report(output, error);
}

grn_status grn_output_write_text(grn_output *output, const char *text, int32_t end,
                                 grn_error **error)
{
    GRN_REQUIRE(output != nullptr && !output->is_committed && text != nullptr);
    grn_put_text_cell(output, text, (char)end);
    return report(output, error);
}

grn_status grn_output_write_real(grn_output *output, double value, int32_t end, grn_error **error)
{
    GRN_REQUIRE(output != nullptr && !output->is_committed);
    grn_put_real_cell(output, value, (char)end);
    return report(output, error);
}

grn_status grn_output_commit(grn_output *output, grn_error **error)
{
    GRN_REQUIRE(output != nullptr && !output->is_committed);
    flush(output, true);
    if (output->status == GRN_OK)
        output->status = grn_file_commit(&output->file, &output->failure);
    output->is_committed = true;
    return report(output, error);
}
