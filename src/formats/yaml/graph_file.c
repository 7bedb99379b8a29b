#include "formats/yaml/graph_file.h"

#include "document/document.h"
#include "document/fields.h"
#include "formats/bvh/bvh.h"
#include "formats/gltf/gltf.h"
#include "formats/listing.h"
#include "formats/typed_text.h"
#include "formats/yaml/tree.h"
#include "scene/text/paths.h"
#include "system/files.h"

#include <inttypes.h>
#include <string.h>

// A graph file and those that it extends, the first base last.
typedef struct chain {
    sn_reader *reader;
    sn_model_importer *import_model;
    int32_t count;
    sn_file files[SN_MAX_GENERATIONS + 1];
    const sn_value *roots[SN_MAX_GENERATIONS];
    int64_t value_count;
} chain;

static const char *locate(void *user, sn_word file) {
    const chain *c = user;
    return sn_path_beside(c->reader->context, file.place.file, file.text);
}

// Its folder and its name, since a link elsewhere has other side files, and a name can name a clip.
static const char *identify(void *user, const char *path) {
    sn_reader *reader = ((const chain *)user)->reader;
    sn_context *context = reader->context;
    const char *folder = sn_path_beside(context, path, ".");
    sn_disk_entry entry;
    if (!folder) return NULL;
    if (!sn_exists(path) || !sn_look_up(folder, &entry)) return path;
    if (!sn_remember_path(reader, path)) return NULL; // a link on the way to it may change
    const uint64_t *id = entry.identity;
    return sn_format(context, "%" PRIx64 " %" PRIx64 " %" PRIx64 "/%s", id[0], id[1], id[2],
                     sn_file_name(path));
}

static bool load_model(void *user, sn_word file, sn_scene *scene) {
    const chain *c = user;
    return c->import_model(c->reader, file.text, file.place, (sn_conversion){.scale = 1}, scene);
}

static bool list_files(void *user, sn_word pattern, sn_file_list *list) {
    const chain *c = user;
    return sn_list_files(c->reader, pattern.text, pattern.place, list);
}

// The file after the chain's last may be one of them, by whatever path.
static bool check_no_cycle(const chain *c, sn_place place) {
    sn_context *context = c->reader->context;
    const sn_file *next = &c->files[c->count];
    int32_t first = 0;
    while (first < c->count && !sn_is_one_file(c->files[first].path, next->path)) first++;
    if (first == c->count) return true;
    const char *start = c->files[first].path, *cycle = start;
    for (int32_t i = first + 1; cycle && i <= c->count; i++) {
        cycle = sn_format(context, "%s%s extends %s", cycle, i > first + 1 ? ", which" : "",
                          c->files[i].path);
    }
    if (!cycle) return false;
    bool is_renamed = strcmp(start, next->path) != 0;
    return SN_FAIL(context, place, "`extends` forms a cycle: %s%s%s; remove one link", cycle,
                   is_renamed ? ", which is " : "", is_renamed ? start : "");
}

static bool open_named(chain *c, sn_word name, sn_file *file) {
    const char *path = locate(c, name);
    return path && sn_check_typed_file(c->reader->context, path, SN_MAX_GRAPH_SIZE) &&
           sn_read_file(c->reader, path, name.place, file);
}

// Of a base or a profile, which `key` names at `place`.
static const sn_value *parse_named(chain *c, const sn_file *file, const char *key, sn_place place) {
    sn_context *context = c->reader->context;
    bool is_model = sn_is_glb(file) || sn_is_pack(file);
    sn_plain_text text;
    if (!is_model && !sn_open_text(context, file, &text)) return NULL;
    is_model = is_model || sn_is_bvh(&text);
    const sn_value *root = is_model ? NULL : sn_yaml_parse(context, file);
    if (!is_model && !root) return NULL;
    if (is_model || root->kind != SN_VALUE_MAP || sn_value_get(root, "asset").node) {
        sn_report_error(context, place,
                        "\"%s\" is not a graph file; `%s` names a .yaml, and `character` a model",
                        file->path, key);
        return NULL;
    }
    c->value_count += root->size;
    if (c->value_count <= SN_MAX_VALUES) return root;
    sn_report_error(context, place, "with this %s, the files hold more than the limit of %d values",
                    strcmp(key, "extends") == 0 ? "base" : key, SN_MAX_VALUES);
    return NULL;
}

static const sn_value *load_tree(void *user, sn_word name) {
    sn_file file;
    return open_named(user, name, &file) ? parse_named(user, &file, "profile", name.place) : NULL;
}

static bool read_base(chain *c, sn_field extends) {
    sn_context *context = c->reader->context;
    sn_file *file = &c->files[c->count];
    sn_word name;
    if (!sn_field_word(context, extends, "the path of one graph file", &name) ||
        !open_named(c, name, file) || !check_no_cycle(c, name.place)) {
        return false;
    }
    if (c->count == SN_MAX_GENERATIONS) {
        return SN_FAIL(context, name.place,
                       "a chain of `extends` can have %d files, and this is one more",
                       SN_MAX_GENERATIONS);
    }
    c->roots[c->count] = parse_named(c, file, "extends", name.place);
    return c->roots[c->count++] != NULL;
}

bool sn_read_graph_file(sn_reader *reader, const sn_file *file, sn_model_importer *import_model,
                        sn_scene *scene) {
    chain c = {reader, import_model, .count = 1, .files = {*file}};
    sn_document document = {.path = file->path,
                            .locate = locate,
                            .identify = identify,
                            .load_model = load_model,
                            .list_files = list_files,
                            .load_tree = load_tree,
                            .user = &c,
                            .filter = reader->filter,
                            .errors_before = reader->context->error_count};
    c.roots[0] = sn_yaml_parse(reader->context, file);
    if (!c.roots[0]) return false;
    c.value_count = c.roots[0]->size;
    for (sn_field extends; (extends = sn_value_get(c.roots[c.count - 1], "extends")).node;) {
        if (!read_base(&c, extends)) return false;
    }
    while (c.count > 0) document.roots[document.root_count++] = c.roots[--c.count];
    return sn_read_document(reader->context, &document, scene);
}
