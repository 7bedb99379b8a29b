#include "formats/listing.h"

#include "system/files.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MODEL_KINDS ".bvh, .fbx, .glb, .gltf, .vrm or .vrma"

enum { LONG_PATH = 256 }; // bytes, for each of which an entry counts once more

static bool is_model(const char *path) {
    static const char *const extensions[] = {".bvh", ".fbx", ".glb", ".gltf", ".vrm", ".vrma"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < SN_COUNT_OF(extensions); i++) {
        if (strcasecmp(dot, extensions[i]) == 0) return true;
    }
    return false;
}

typedef struct search {
    sn_reader *reader;
    sn_place named_at;
    const char *pattern;
    size_t skipped; // of each path, for its name
    bool only_models;
    sn_file_list *list;
} search;

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool remember_folder(sn_reader *reader, const char *path) {
    const char *folder = sn_path_beside(reader->context, path, ".");
    return folder && sn_remember_path(reader, folder);
}

static bool keep_file(const search *s, const char *path) {
    sn_disk_entry entry;
    if (s->only_models && !is_model(path)) return true;
    if (sn_look_up(path, &entry) ? entry.kind == SN_ENTRY_FOLDER : !sn_look_up_link(path, &entry))
        return true;
    sn_file_list *list = s->list;
    list->names = sn_grow(s->reader->context, list->names, (size_t)list->count, sizeof(char *));
    if (!list->names || !remember_folder(s->reader, path)) return false;
    list->names[list->count++] = path + s->skipped;
    return true;
}

// Each `*` multiplies the paths, without end where `..` or a link leads back.
static bool count_entry(const search *s, const char *folder) {
    s->reader->listed_count += 1 + (int32_t)(strlen(folder) / LONG_PATH);
    return s->reader->listed_count <= SN_MAX_LISTED ||
           SN_FAIL(s->reader->context, s->named_at,
                   "with \"%s\", the patterns look at more than the limit of %d entries of "
                   "folders; name the folders more closely",
                   s->pattern, SN_MAX_LISTED);
}

// `folder` is empty or ends with a slash, and `rest` is what the pattern has after it.
static bool find_in(const search *s, const char *folder, const char *rest) {
    sn_context *context = s->reader->context;
    size_t plain = strcspn(rest, "*?[\\");
    if (!rest[plain]) {
        const char *path = sn_format(context, "%s%s", folder, rest);
        return path && keep_file(s, path);
    }
    while (plain > 0 && rest[plain - 1] != '/') plain--;
    const size_t length = strcspn(rest + plain, "/");
    const char *here = sn_format(context, "%s%.*s", folder, (int)plain, rest),
               *part = sn_copy_text(context, rest + plain, length), *after = rest + plain + length;
    if (!here || !part) return false;
    sn_folder *entries = sn_open_folder(*here ? here : ".");
    if (!entries) return errno != ENOMEM || sn_out_of_memory(context);
    bool done = true;
    for (const char *name; done && (name = sn_next_in_folder(entries));) {
        done = count_entry(s, here);
        if (!done || fnmatch(part, name, FNM_PERIOD) != 0) continue;
        const char *path = sn_format(context, "%s%s%s", here, name, *after ? "/" : "");
        done = path && (*after ? find_in(s, path, after + 1) : keep_file(s, path));
    }
    sn_close_folder(entries);
    return done;
}

static bool list_one(sn_context *context, const char *name, sn_file_list *list) {
    list->names = SN_NEW(context, const char *, 1);
    if (list->names) list->names[list->count++] = name;
    return list->names != NULL;
}

bool sn_list_files(sn_reader *reader, const char *pattern, sn_place named_at, sn_file_list *list) {
    sn_context *context = reader->context;
    *list = (sn_file_list){0};
    const char *path = named_at.file ? sn_path_beside(context, named_at.file, pattern) : pattern;
    if (!path) return false;
    const bool exists = sn_exists(path), is_folder = sn_is_folder(path);
    if (!is_folder && (exists || !strpbrk(pattern, "*?["))) return list_one(context, pattern, list);

    const size_t length = strlen(path), skipped = length - strlen(pattern);
    const search s = {reader, named_at, pattern, skipped, is_folder, list};
    const char *folder = sn_format(context, "%.*s%s", (int)(is_folder ? length : skipped), path,
                                   is_folder && path[length - 1] != '/' ? "/" : "");
    if (!folder || !find_in(&s, folder, is_folder ? "*" : path + skipped)) return false;
    if (list->count > 0) {
        qsort(list->names, (size_t)list->count, sizeof(char *), compare_names);
        return true;
    }
    return is_folder ? SN_FAIL(context, named_at,
                               "the folder \"%s\" has no file that ends in " MODEL_KINDS, path)
                     : SN_FAIL(context, named_at, "no file matches \"%s\"", path);
}
