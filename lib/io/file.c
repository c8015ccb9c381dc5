#include "io/file.h"

#include "core/memory.h"
#include "core/platform.h"
#include "core/random.h"
#include "core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_ATTEMPTS = 100 };

static grn_status fail(const char *action, int code, grn_error **error)
{
    return GRN_FAIL(error, GRN_ERROR_IO, "cannot %s: %s", action, strerror(code));
}

static grn_status adopt(grn_file *file, int descriptor, const char *action, grn_error **error)
{
    if (descriptor < 0)
        return fail(action, errno, error);
    file->descriptor = descriptor;
    file->is_open = true;
    return GRN_OK;
}

static int duplicate(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

const char *grn_path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != nullptr ? slash + 1 : path;
}

grn_status grn_file_open(grn_file *file, const char *path, grn_error **error)
{
    const bool is_standard = strcmp(path, "-") == 0;
    GRN_CHECK(adopt(file, is_standard ? duplicate(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC),
                    "open", error));
    struct stat about;
    if (fstat(file->descriptor, &about) == 0 && S_ISREG(about.st_mode))
        file->size = (size_t)about.st_size;
    return GRN_OK;
}

grn_status grn_file_read(grn_file *file, void *bytes, size_t room, size_t *count, grn_error **error)
{
    ssize_t result = 0;
    do
        result = read(file->descriptor, bytes, room);
    while (result < 0 && errno == EINTR);
    if (result < 0)
        return fail("read", errno, error);
    *count = (size_t)result;
    return GRN_OK;
}

/* The open descriptor that a path stands for, or -1. Replacing the file behind it would cut it
 * off from whoever opened it, as in "-o /dev/stdout >> log". */
static int named_descriptor(const char *path)
{
    static const char *const FOLDERS[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < GRN_LENGTH(FOLDERS); i++) {
        if (strncmp(path, FOLDERS[i], strlen(FOLDERS[i])) != 0)
            continue;
        const char *digits = path + strlen(FOLDERS[i]);
        char *end = nullptr;
        const long number = strtol(digits, &end, 10);
        if (end != digits && *end == '\0' && number >= 0 && number <= INT_MAX)
            return (int)number;
    }
    return strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
}

/* A name in the same folder as `path`. */
static char *beside(const char *path, const char *name)
{
    return grn_text_format("%.*s%s", (int)(grn_path_base(path) - path), path, name);
}

/* Unlike realpath, this reaches a file that does not exist yet. */
static grn_status follow_links(char **path, grn_error **error)
{
    for (size_t links = 0; *path != nullptr; links++) {
        char target[PATH_MAX] = {};
        if (named_descriptor(*path) >= 0 || readlink(*path, target, sizeof target - 1) < 0)
            return GRN_OK;
        if (links == MOST_LINKS)
            return fail("write", ELOOP, error);
        char *next = target[0] == '/' ? grn_text_copy(target) : beside(*path, target);
        grn_free(*path);
        *path = next;
    }
    return GRN_NO_MEMORY(error);
}

static grn_status create_temporary(grn_file *file, mode_t mode, grn_error **error)
{
    grn_random random =
        grn_random_stream((uint64_t)(grn_platform_seconds() * 1e9), (uintptr_t)file);
    int code = EEXIST;
    for (size_t attempt = 0; attempt < MOST_ATTEMPTS && code == EEXIST; attempt++) {
        char name[32];
        grn_text_print(name, sizeof name, ".grn-%08x.tmp", (unsigned)grn_random_bits(&random));
        char *path = beside(file->destination, name);
        if (path == nullptr)
            return GRN_NO_MEMORY(error);
        const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0) {
            file->temporary = path;
            return adopt(file, descriptor, "write", error);
        }
        code = errno;
        grn_free(path);
    }
    return fail("create a file in its folder", code, error);
}

/* Only root may give a file away. Where the group cannot be kept either, its rights are dropped
 * rather than handed to another group. */
static grn_status inherit_permissions(grn_file *file, const struct stat *earlier, grn_error **error)
{
    const bool keeps_group = fchown(file->descriptor, earlier->st_uid, earlier->st_gid) == 0 ||
                             fchown(file->descriptor, (uid_t)-1, earlier->st_gid) == 0;
    const mode_t kept = S_IRWXU | S_IRWXO | (keeps_group ? S_IRWXG : 0);
    if (fchmod(file->descriptor, earlier->st_mode & kept) != 0 && errno != EPERM &&
        errno != ENOTSUP)
        return fail("keep its permissions", errno, error);
    return GRN_OK;
}

grn_status grn_file_create(grn_file *file, const char *path, grn_error **error)
{
    if (*path == '\0')
        return fail("write", ENOENT, error);
    file->destination = grn_text_copy(path);
    GRN_CHECK(follow_links(&file->destination, error));
    const int descriptor = named_descriptor(file->destination);
    if (descriptor >= 0)
        return adopt(file, duplicate(descriptor), "write", error);

    struct stat earlier;
    if (stat(path, &earlier) != 0)
        return errno == ENOENT ? create_temporary(file, DEFFILEMODE, error)
                               : fail("write", errno, error);
    if (!S_ISREG(earlier.st_mode))
        return adopt(file, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), "write", error);
    if (access(path, W_OK) != 0)
        return fail("write", errno, error);
    GRN_CHECK(create_temporary(file, S_IRUSR | S_IWUSR, error));
    return inherit_permissions(file, &earlier, error);
}

static int write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t count = write(descriptor, bytes, size);
        if (count < 0 && errno != EINTR)
            return errno;
        bytes += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
    }
    return 0;
}

grn_status grn_file_write(grn_file *file, const void *bytes, size_t size, grn_error **error)
{
    /* By default, each of these signals would end the host. */
    sigset_t fatal, previous;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &previous);
    const int code = write_all(file->descriptor, bytes, size);
    if (code == EPIPE || code == EFBIG)
        sigtimedwait(&fatal, nullptr, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    return code == 0 ? GRN_OK : fail("write", code, error);
}

grn_status grn_file_commit(grn_file *file, grn_error **error)
{
    file->is_open = false;
    if (close(file->descriptor) != 0 && errno != EINTR)
        return fail("write", errno, error);
    if (file->temporary != nullptr && rename(file->temporary, file->destination) != 0)
        return fail("replace the file", errno, error);
    grn_free(file->temporary);
    file->temporary = nullptr;
    return GRN_OK;
}

void grn_file_close(grn_file *file)
{
    if (file->is_open)
        close(file->descriptor);
    if (file->temporary != nullptr)
        unlink(file->temporary);
    grn_free(file->temporary);
    grn_free(file->destination);
    *file = (grn_file){};
}
