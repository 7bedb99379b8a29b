#include "formats/files.h"

#include "pack/format.h"
#include "system/files.h"

#include <errno.h>
#include <string.h>

bool sn_is_one_file(const char *a, const char *b) {
    sn_disk_entry first, second;
    return sn_look_up(a, &first) && sn_look_up(b, &second) &&
           memcmp(first.identity, second.identity, sizeof first.identity) == 0;
}

// Half of the magic is enough, so that the loader gets to say what happened to a damaged pack.
bool sn_is_pack(const sn_file *file) {
    return file->size >= 4 && memcmp(file->bytes, SN_PACK_MAGIC, 4) == 0;
}

static bool refuse_reading(sn_context *context, const char *path, sn_place named_at,
                           const char *cause) {
    if (named_at.file) return SN_FAIL(context, named_at, "cannot read \"%s\": %s", path, cause);
    return SN_FAIL(context, sn_in_file(path), "cannot be read: %s", cause);
}

bool sn_remember_path(sn_reader *reader, const char *path) {
    if (sn_name_find(&reader->remembered, path) != SN_NONE) return true;
    const char **paths =
        sn_grow(reader->context, reader->paths, (size_t)reader->path_count, sizeof *paths);
    if (!paths || !sn_name_set(reader->context, &reader->remembered, path, 0)) return false;
    reader->paths = paths;
    paths[reader->path_count++] = path;
    return true;
}

static bool read_opened(sn_context *context, int descriptor, sn_place named_at, sn_file *file) {
    sn_disk_entry entry;
    const char *cause = NULL;
    if (!sn_look_up_opened(descriptor, &entry)) {
        cause = strerror(errno);
    } else if (entry.kind != SN_ENTRY_FILE) {
        cause = entry.kind == SN_ENTRY_FOLDER ? "it is a folder" : "it is not a regular file";
    } else if (entry.size > SN_MAX_FILE_SIZE) {
        cause = "it is larger than the limit of 2 GiB";
    }
    if (cause) return refuse_reading(context, file->path, named_at, cause);

    uint8_t *bytes = sn_alloc(context, (size_t)entry.size + 1, 1);
    if (!bytes) return false;
    file->bytes = bytes;
    while (file->size < (size_t)entry.size) {
        ptrdiff_t got =
            sn_read_some(descriptor, bytes + file->size, (size_t)entry.size - file->size);
        if (got < 0) return refuse_reading(context, file->path, named_at, strerror(errno));
        if (got == 0) break;
        file->size += (size_t)got;
    }
    return true;
}

bool sn_read_file(sn_reader *reader, const char *path, sn_place named_at, sn_file *file) {
    *file = (sn_file){.path = sn_copy_text(reader->context, path, strlen(path))};
    if (!file->path) return false;
    int descriptor = sn_open_to_read(path);
    if (descriptor < 0) {
        reader->missing = file->path;
        return refuse_reading(reader->context, path, named_at, strerror(errno));
    }
    bool done = read_opened(reader->context, descriptor, named_at, file);
    sn_close_file(descriptor);
    return done && sn_remember_path(reader, file->path);
}

const char *sn_path_beside(sn_context *context, const char *file, const char *relative) {
    const char *slash = strrchr(file, '/');
    const size_t folder_length = slash ? (size_t)(slash - file) + 1 : sn_root_length(file);
    char *path = sn_format(context, "%.*s%s", sn_root_length(relative) ? 0 : (int)folder_length,
                           file, relative);
    if (path) sn_use_slashes(path);
    return path;
}
