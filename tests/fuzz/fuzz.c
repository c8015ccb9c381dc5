#include "fuzz.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[1024];

void fuzz_assert(bool holds, const char *condition)
{
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", condition);
    abort();
}

bool fuzz_ok(grn_status status, grn_error **error)
{
    FUZZ_ASSERT(status == grn_error_status(*error) && *grn_error_message(*error) != '\0');
    FUZZ_ASSERT(status != GRN_ERROR_ARGUMENT && status != GRN_ERROR_MEMORY);
    grn_error_free(*error);
    *error = nullptr;
    return status == GRN_OK;
}

static void remove_folder()
{
    DIR *files = opendir(folder);
    for (const struct dirent *file; files != nullptr && (file = readdir(files)) != nullptr;)
        unlinkat(dirfd(files), file->d_name, 0);
    if (files != nullptr)
        closedir(files);
    rmdir(folder);
}

const char *fuzz_path(const char *name)
{
    enum { SLOTS = 8 };
    static char paths[SLOTS][sizeof folder + 32];
    static size_t used;
    if (used == 0) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/grn-fuzz-XXXXXX", parent != nullptr ? parent : "/tmp");
        FUZZ_ASSERT(mkdtemp(folder) != nullptr && atexit(remove_folder) == 0);
    }
    char *path = paths[used++ % SLOTS];
    snprintf(path, sizeof paths[0], "%s/%s", folder, name);
    /* Replacing a file makes some file systems flush it, which is slow. */
    unlink(path);
    return path;
}

static fuzz_input take(fuzz_input *input)
{
    const uint8_t *end = input->size > 0 ? memchr(input->bytes, '\f', input->size) : nullptr;
    const fuzz_input part = {input->bytes,
                             end != nullptr ? (size_t)(end - input->bytes) : input->size};
    input->bytes += part.size + (end != nullptr);
    input->size -= part.size + (end != nullptr);
    return part;
}

const char *fuzz_take_file(fuzz_input *input, const char *name)
{
    const fuzz_input part = take(input);
    if (part.size == 0)
        return nullptr;
    const char *path = fuzz_path(name);
    FILE *file = fopen(path, "wb");
    FUZZ_ASSERT(file != nullptr && fwrite(part.bytes, part.size, 1, file) == 1 &&
                fclose(file) == 0);
    return path;
}

grn_options *fuzz_take_options(fuzz_input *input)
{
    const fuzz_input part = take(input);
    char *text = strndup(part.size > 0 ? (const char *)part.bytes : "", part.size), *rest = nullptr;
    grn_options *options = nullptr;
    grn_error *error = nullptr;
    FUZZ_ASSERT(text != nullptr && grn_options_new(&options, nullptr) == GRN_OK);
    for (char *name = strtok_r(text, "\n", &rest); name != nullptr;
         name = strtok_r(nullptr, "\n", &rest)) {
        char *equals = strchr(name, '=');
        if (equals == nullptr)
            continue;
        *equals = '\0';
        const char *value = equals + 1;
        if (!fuzz_ok(grn_options_set_text(options, name, value, &error), &error))
            fuzz_ok(grn_options_set_names(options, name, &value, 1, &error), &error);
    }
    /* The input must not choose a path to open. */
    grn_options_unset(options, "samples");
    grn_options_unset(options, "format");
    free(text);
    return options;
}
