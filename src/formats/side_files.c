#include "formats/side_files.h"

#include "formats/plain_text.h"
#include "system/files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// By the words of the path alone, so the answer does not depend on what exists out there.
static bool climbs_out(const char *path) {
    if (path[0] == '/' || ((path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z' && path[1] == ':'))
        return true;
    for (ptrdiff_t depth = 0; *path; path += *path == '/') {
        size_t length = strcspn(path, "/");
        bool only_dots = strspn(path, ".") == length;
        if (only_dots && length == 2) {
            if (--depth < 0) return true;
        } else if (!only_dots || length > 2) {
            depth++;
        }
        path += length;
    }
    return false;
}

// A missing file is reported as that. One that is there but cannot be traced, as when its links
// add up to too long a path, might be anywhere.
static bool links_out(sn_context *context, const char *model, const char *path) {
    if (!sn_exists(path)) return false;
    const char *here = sn_path_beside(context, model, ".");
    char folder[SN_PATH_ROOM], target[SN_PATH_ROOM];
    if (!here || !sn_trace_path(here, folder) || !sn_trace_path(path, target)) return true;
    const size_t length = strlen(folder);
    return strncmp(target, folder, length) != 0 ||
           (folder[length - 1] != '/' && target[length] != '/' && target[length] != 0);
}

static const char *why_unreadable(const char *path, sn_disk_entry *entry) {
    if (!sn_look_up(path, entry) || !sn_may_read(path)) return strerror(errno);
    if (entry->size > SN_MAX_FILE_SIZE) return "it is larger than the limit of 2 GiB";
    return entry->kind == SN_ENTRY_FILE ? NULL : "it is not a regular file";
}

static sn_file read_once(sn_reader *reader, sn_side_files *known, const char *path,
                         const uint64_t id[3]) {
    const char *identity =
        sn_format(reader->context, "%" PRIx64 " %" PRIx64 " %" PRIx64, id[0], id[1], id[2]);
    if (!identity) return (sn_file){0};
    const int32_t found = sn_name_find(&known->identities, identity),
                  count = known->identities.count;
    if (found != SN_NONE)
        return sn_remember_path(reader, path) ? known->files[found] : (sn_file){0};
    sn_file *files = sn_grow(reader->context, known->files, (size_t)count, sizeof *files);
    if (!files || !sn_read_file(reader, path, (sn_place){0}, &files[count]) ||
        !sn_name_set(reader->context, &known->identities, identity, count))
        return (sn_file){0};
    known->files = files;
    known->size += files[count].size;
    return files[count];
}

sn_file sn_read_side_file(sn_reader *reader, sn_side_files *known, const char *model,
                          const char *name, const char **fault) {
    sn_context *context = reader->context;
    const char *path = sn_path_beside(context, model, name), *cause;
    sn_disk_entry entry;
    *fault = NULL;
    if (!path) return (sn_file){0};
    if (!reader->allow_outside && (climbs_out(name) || links_out(context, model, path))) {
        *fault = sn_format(context,
                           "names \"%s\", which is outside the model's folder; move it there, or "
                           "give --allow-outside if you trust the model",
                           name);
    } else if ((cause = why_unreadable(path, &entry))) {
        *fault = sn_format(context,
                           "names \"%s\", which cannot be read: %s; keep a model's side files "
                           "with it",
                           path, cause);
    } else {
        return read_once(reader, known, path, entry.identity);
    }
    return (sn_file){0};
}

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

bool sn_decode_base64(char *text, size_t *length) {
    size_t out = 0;
    uint32_t bits = 0, bit_count = 0;
    bool padded = false;
    for (size_t i = 0; i < *length; i++) {
        padded |= text[i] == '=';
        if (text[i] == '=' || text[i] == ' ' || sn_is_line_end(text[i])) continue;
        int digit = base64_digit(text[i]);
        if (digit < 0 || padded) return false;
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        text[out++] = (char)(bits >> bit_count & 0xff);
    }
    *length = out;
    return true;
}

bool sn_is_png_or_jpeg(const uint8_t *bytes, size_t size) {
    return size >= 4 && (memcmp(bytes, "\x89PNG", 4) == 0 || memcmp(bytes, "\xff\xd8\xff", 3) == 0);
}
