#include "formats/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_reading(sn_context *context, const char *path, sn_place named_at,
                           const char *cause) {
    if (named_at.file) return SN_FAIL(context, named_at, "cannot read \"%s\": %s", path, cause);
    return SN_FAIL(context, sn_in_file(path), "cannot be read: %s", cause);
}

static bool remember(sn_reader *reader, const char *path) {
    for (int32_t i = 0; i < reader->path_count; i++) {
        if (strcmp(reader->paths[i], path) == 0) return true;
    }
    const char **paths =
        sn_grow(reader->context, reader->paths, (size_t)reader->path_count, sizeof *paths);
    if (!paths) return false;
    reader->paths = paths;
    paths[reader->path_count++] = path;
    return true;
}

static bool read_opened(sn_context *context, int descriptor, sn_place named_at, sn_file *file) {
    struct stat status;
    const char *cause = NULL;
    if (fstat(descriptor, &status) != 0) {
        cause = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        cause = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    } else if (status.st_size > SN_MAX_FILE_SIZE) {
        cause = "it is larger than the limit of 2 GiB";
    }
    if (cause) return refuse_reading(context, file->path, named_at, cause);

    uint8_t *bytes = sn_alloc(context, (size_t)status.st_size + 1, 1);
    if (!bytes) return false;
    file->bytes = bytes;
    while (file->size < (size_t)status.st_size) {
        ssize_t got = read(descriptor, bytes + file->size, (size_t)status.st_size - file->size);
        if (got < 0) return refuse_reading(context, file->path, named_at, strerror(errno));
        if (got == 0) break;
        file->size += (size_t)got;
    }
    return true;
}

bool sn_read_file(sn_reader *reader, const char *path, sn_place named_at, sn_file *file) {
    *file = (sn_file){.path = sn_copy_text(reader->context, path, strlen(path))};
    if (!file->path) return false;
    // Without O_NONBLOCK, opening a pipe that nobody writes to would wait for ever.
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0) return refuse_reading(reader->context, path, named_at, strerror(errno));
    bool done = read_opened(reader->context, descriptor, named_at, file);
    close(descriptor);
    return done && remember(reader, file->path);
}

const char *sn_path_beside(sn_context *context, const char *file, const char *relative) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && relative[0] != '/' ? (int)(slash - file) + 1 : 0;
    return sn_format(context, "%.*s%s", folder_length, file, relative);
}

// Writes and closes. Returns 0, or the error's number.
static int write_all(int descriptor, const uint8_t *bytes, size_t size) {
    int failure = 0;
    while (size > 0 && !failure) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0) {
            failure = errno;
        } else {
            bytes += written;
            size -= (size_t)written;
        }
    }
    if (close(descriptor) != 0 && !failure) failure = errno;
    return failure;
}

static int replace_file(const char *path, const char *temporary, const void *bytes, size_t size) {
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0) return errno;
    int failure = write_all(descriptor, bytes, size);
    if (!failure && rename(temporary, path) != 0) failure = errno;
    if (failure) unlink(temporary);
    return failure;
}

bool sn_write_file(sn_context *context, const char *path, const void *bytes, size_t size) {
    struct stat status;
    int failure;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        // A device, such as /dev/null, is written to and never replaced.
        int descriptor = open(path, O_WRONLY);
        failure = descriptor < 0 ? errno : write_all(descriptor, bytes, size);
    } else {
        char *resolved = realpath(path, NULL); // so that a link stays a link
        const char *target = resolved ? resolved : path;
        const char *temporary = sn_format(context, "%s.%ld.tmp", target, (long)getpid());
        failure = temporary ? replace_file(target, temporary, bytes, size) : ENOMEM;
        free(resolved);
    }
    if (failure) {
        return SN_FAIL(context, sn_in_file(path), "cannot be written: %s", strerror(failure));
    }
    return true;
}
