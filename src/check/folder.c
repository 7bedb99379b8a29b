// Finds what a folder holds to be checked.
#include "check/check.h"
#include "check/list.h"
#include "formats/plain_text.h"
#include "scene/file_list.h"
#include "scene/text/paths.h"
#include "system/files.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

enum { MAX_DEPTH = 200, MAX_BASES = 16, MAX_PROBED_SIZE = 64 << 20 };

static bool skip(sn_checkup *c, const char *path, const char *why) {
    sn_context *context = c->reader->context;
    return SN_APPEND(
        context, c->skips, c->skip_count,
        (sn_aside){sn_in_file(SN_TEXT(context, "%s", path)), SN_TEXT(context, "%s", why)});
}

static bool is_new(sn_checkup *c, const char *path) {
    const int32_t count = c->seen.count;
    return sn_note_file(c->reader->context, &c->seen, path) == count;
}

static bool is_yaml(const char *name) {
    return sn_has_extension(name, ".yaml") || sn_has_extension(name, ".yml");
}

// What follows `key:` where that begins a line, or the file's outermost braces; or NULL.
static const char *top_value(const sn_plain_text *text, const char *key) {
    const bool is_braced = *sn_skip_blanks(text->begin, text->end) == '{';
    const size_t length = strlen(key);
    for (const char *at = text->begin; at + length < text->end; at++) {
        if (at > text->begin && !sn_is_line_end(at[-1]) && !(is_braced && strchr("{, ", at[-1])))
            continue;
        const char *word = at + (*at == '"' || *at == '\'');
        if (strncmp(word, key, length) != 0) continue;
        word += length;
        word += strspn(word, "\"' ");
        if (*word == ':') return word + 1 + strspn(word + 1, " \t\"'");
    }
    return NULL;
}

// Other programs' files have `extends` too, so it counts only if it leads to a graph.
static bool is_graph(sn_context *scratch, const char *path, int depth) {
    sn_reader reader = {.context = scratch};
    sn_file file;
    sn_plain_text text;
    if (!sn_read_file(&reader, path, (sn_place){0}, &file) || !sn_open_text(scratch, &file, &text))
        return false;
    const char *version = top_value(&text, "sinew");
    if (version && *version >= '0' && *version <= '9') return true;
    const char *base = depth < MAX_BASES ? top_value(&text, "extends") : NULL;
    size_t length = base ? strcspn(base, "\"',#}\r\n") : 0;
    while (length > 0 && base[length - 1] == ' ') length--;
    const char *name = length ? sn_copy_text(scratch, base, length) : NULL;
    const char *base_path = name && is_yaml(name) ? sn_path_beside(scratch, path, name) : NULL;
    return base_path && is_graph(scratch, base_path, depth + 1);
}

static bool probe_yaml(sn_checkup *c, const char *path) {
    sn_context scratch = sn_scratch_of(c->reader->context);
    sn_reader reader = {.context = &scratch};
    sn_file file;
    const bool is_readable = sn_read_file(&reader, path, (sn_place){0}, &file);
    const bool is_ours = is_readable && is_graph(&scratch, path, 0);
    sn_context_free(&scratch);
    if (!is_readable) return skip(c, path, "it cannot be read");
    return !is_ours || sn_check_file(c, path);
}

static bool probe_package(sn_checkup *c, const char *path) {
    static const char *const lists[] = {"dependencies", "devDependencies", "peerDependencies",
                                        "optionalDependencies"};
    sn_context *context = c->reader->context, scratch = sn_scratch_of(context);
    sn_file file;
    sn_plain_text text;
    json_t *package = NULL;
    if (sn_read_file(&(sn_reader){.context = &scratch}, path, (sn_place){0}, &file) &&
        sn_open_text(&scratch, &file, &text))
        package =
            json_loadb(text.begin, (size_t)(text.end - text.begin), JSON_DECODE_INT_AS_REAL, NULL);
    sn_context_free(&scratch);
    bool done = package || skip(c, path, "it cannot be read as JSON");
    for (size_t i = 0; i < SN_COUNT_OF(lists); i++) {
        json_t *list = json_object_get(package, lists[i]);
        for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at)) {
            const char *name = json_object_iter_key(at);
            if (strncmp(name, "@rive-app/", 10) != 0 && strcmp(name, "rive-react") != 0) continue;
            done &= SN_APPEND(
                context, c->dependencies, c->dependency_count,
                (sn_dependency){SN_TEXT(context, "%s", path), SN_TEXT(context, "%s", name)});
        }
    }
    json_decref(package);
    return done;
}

static bool probe_folder(sn_checkup *c, const char *path, int depth);

static bool probe_entry(sn_checkup *c, const char *path, const char *name, int depth) {
    sn_disk_entry entry;
    if (strcmp(name, "node_modules") == 0 || strcmp(name, ".git") == 0) return true;
    if (!sn_look_up_link(path, &entry)) return skip(c, path, strerror(errno));
    const bool is_link = entry.kind == SN_ENTRY_LINK,
               leads_nowhere = is_link && !sn_look_up(path, &entry);
    if (entry.kind == SN_ENTRY_FOLDER) {
        // Such a link may lead round in a circle, or out over the whole disk.
        if (is_link) return skip(c, path, "it is a link to a folder; name it to have it checked");
        return !is_new(c, path) || probe_folder(c, path, depth + 1);
    }
    const bool is_package = strcmp(name, "package.json") == 0;
    if (sn_has_extension(name, ".riv")) return !is_new(c, path) || sn_check_file(c, path);
    if (!is_package && !is_yaml(name)) return true;
    if (leads_nowhere) return skip(c, path, "it is a link that leads nowhere");
    if (entry.size > MAX_PROBED_SIZE) return skip(c, path, "it is larger than 64 MiB");
    return !is_new(c, path) || (is_package ? probe_package : probe_yaml)(c, path);
}

// Not by the locale, so that a report is the same everywhere.
static int by_name(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// Closes the folder, so that only one is open however deep they lie.
static bool take_names(sn_context *scratch, sn_folder *folder, sn_file_list *list) {
    bool done = true;
    for (const char *name; done && (name = sn_next_in_folder(folder));) {
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) continue;
        name = sn_copy_text(scratch, name, strlen(name));
        done = name && SN_APPEND(scratch, list->names, list->count, name);
    }
    sn_close_folder(folder);
    if (done && list->count > 0) qsort(list->names, (size_t)list->count, sizeof(char *), by_name);
    return done;
}

static bool probe_folder(sn_checkup *c, const char *path, int depth) {
    if (depth > MAX_DEPTH) return skip(c, path, "it lies more than 200 folders deep");
    sn_folder *folder = sn_open_folder(path);
    if (!folder && errno == ENOMEM) return sn_out_of_memory(c->reader->context);
    if (!folder) return skip(c, path, strerror(errno));
    sn_context scratch = sn_scratch_of(c->reader->context);
    const bool is_here = strcmp(path, ".") == 0;
    const char *last = strrchr(path, '/'), *slash = is_here || (last && !last[1]) ? "" : "/";
    sn_file_list list = {0};
    bool done = take_names(&scratch, folder, &list) || sn_out_of_memory(c->reader->context);
    for (int32_t i = 0; done && i < list.count; i++) {
        const char *name = list.names[i];
        done = probe_entry(c, SN_TEXT(&scratch, "%s%s%s", is_here ? "" : path, slash, name), name,
                           depth);
    }
    sn_context_free(&scratch);
    return done;
}

// A base may leave its character to the graphs that extend it, and has then been checked in them.
static bool leave_out_bases(sn_checkup *c, int32_t first) {
    const int32_t base_count = c->bases.count, end = c->file_count;
    c->file_count = first;
    for (const sn_file_report *r = c->files + first; r < c->files + end; r++) {
        const int32_t base = r->was_walked ? SN_NONE : sn_note_file(r->context, &c->bases, r->path);
        if (base == SN_NONE || base >= base_count) {
            c->files[c->file_count++] = *r;
        } else if (!skip(c, r->path, "it is whole only in the graphs that extend it")) {
            return false;
        }
    }
    return true;
}

bool sn_check_path(sn_checkup *checkup, const char *path) {
    if (!sn_exists(path)) {
        return SN_FAIL(checkup->reader->context, sn_in_file(path), "cannot be read: %s",
                       strerror(errno));
    }
    if (!is_new(checkup, path)) return true;
    if (!sn_is_folder(path)) return sn_check_file(checkup, path);
    const int32_t first = checkup->file_count;
    return probe_folder(checkup, path, 0) &&
           (first == checkup->file_count || leave_out_bases(checkup, first));
}
