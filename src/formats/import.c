#include "formats/import.h"

#include "formats/bvh/bvh.h"
#include "formats/fbx/census.h"
#include "formats/fbx/fbx.h"
#include "formats/foreign.h"
#include "formats/gltf/census.h"
#include "formats/gltf/gltf.h"
#include "formats/rive/read.h"
#include "formats/rive/rig.h"
#include "formats/typed_text.h"
#include "formats/yaml/graph_file.h"
#include "scene/mesh/measure.h"
#include "scene/text/paths.h"
#include "system/files.h"

#include <string.h>

#define WHAT_IS_READ                                                                               \
    "Sinew reads glTF 2.0 (.gltf, .glb, .vrm), FBX, BVH, Rive, graphs (.yaml) and packs (.snp)"

typedef enum format { UNKNOWN, GLTF, FBX, BVH, GRAPH } format;

static format format_by_name(const char *path) {
    static const struct {
        const char *extension;
        format format;
    } names[] = {{".gltf", GLTF}, {".fbx", FBX}, {".bvh", BVH}, {".yaml", GRAPH}, {".yml", GRAPH}};
    for (size_t i = 0; i < SN_COUNT_OF(names); i++) {
        if (sn_has_extension(path, names[i].extension)) return names[i].format;
    }
    return UNKNOWN;
}

static bool is_graph_key(const char *at, const char *end) {
    at = sn_skip_blanks(at, end);
    at += *at == '"' || *at == '\'';
    return sn_begins_with(at, end, "sinew") || sn_begins_with(at, end, "extends");
}

// Whether it opens as a YAML document does, or with a line such as "name: Hero".
static bool looks_like_yaml(const char *at, const char *end) {
    if (sn_begins_with(at, end, "---") || sn_begins_with(at, end, "%YAML")) return true;
    for (; at < end && (*at == '\t' || (unsigned char)*at >= ' '); at++) {
        if (*at == ':' && (at + 1 == end || sn_space_length(at + 1) || sn_is_line_end(at[1]))) {
            return true;
        }
    }
    return false;
}

// The name decides only where the content does not, so that the right reader explains the fault.
static format format_of_text(const sn_plain_text *text) {
    const char *at = sn_skip_blanks(text->begin, text->end);
    format named = format_by_name(text->file);
    if (sn_is_ascii_fbx(text)) return FBX;
    if (sn_is_bvh(text)) return BVH;
    if (is_graph_key(at + (*at == '{'), text->end)) return GRAPH;
    if (*at == '{') return named == GRAPH ? GRAPH : GLTF;
    if (sn_describe_foreign(text)) return UNKNOWN;
    return named == UNKNOWN && looks_like_yaml(at, text->end) ? GRAPH : named;
}

static bool refuse(sn_context *context, const sn_file *file, sn_place named_at, const char *why) {
    if (named_at.file) return SN_FAIL(context, named_at, "\"%s\" %s", file->path, why);
    return SN_FAIL(context, sn_in_file(file->path), "%s", why);
}

static bool read_first_artboard(sn_context *context, const sn_file *file, sn_scene *scene) {
    sn_rive *rive = SN_NEW(context, sn_rive, 1);
    if (!rive || !sn_read_rive(context, file, rive)) return false;
    if (rive->artboard_count == 0) {
        return SN_FAIL(context, sn_at_byte(file->path, file->size),
                       "the file ends before its first artboard");
    }
    return sn_rive_rig(context, rive, 0, scene) && sn_rive_add_clips(context, rive, 0, scene);
}

// `named_at` is in the graph that names the file; its `file` is NULL if the user did.
static bool read_scene(sn_reader *reader, const sn_file *file, sn_place named_at, sn_scene *scene) {
    sn_context *context = reader->context;
    if (sn_is_glb(file)) return sn_read_glb(reader, file, scene);
    if (sn_is_binary_fbx(file)) return sn_read_binary_fbx(reader, file, scene);
    if (sn_is_rive(file)) return read_first_artboard(context, file, scene);
    if (sn_is_pack(file)) {
        return refuse(context, file, named_at,
                      "is a baked pack, which has lost its source curves; give the file that it "
                      "was baked from");
    }
    sn_plain_text text;
    if (!sn_open_text(context, file, &text)) return false;
    switch (format_of_text(&text)) {
    case GLTF: return sn_read_gltf(reader, &text, scene);
    case FBX: return sn_read_ascii_fbx(reader, &text, scene);
    case BVH: return sn_read_bvh(context, &text, scene);
    case GRAPH:
        if (!named_at.file) return sn_read_graph_file(reader, file, sn_import_model, scene);
        return refuse(context, file, named_at, "is a graph; name a glTF, FBX or BVH file here");
    case UNKNOWN: break;
    }
    const char *foreign = sn_describe_foreign(&text);
    return refuse(context, file, named_at,
                  foreign ? foreign : "is of no known kind; " WHAT_IS_READ);
}

// Below these sizes, reading a file and parsing it up to a limit is quick enough.
enum { SMALL_FILE = 1 << 22, SMALL_FBX = 1 << 24, SMALL_BVH = 1 << 26 };

// Empty if it cannot be read.
static sn_file read_start(sn_context *scratch, const sn_file_window *window, size_t size) {
    uint8_t *bytes = sn_alloc(scratch, size + 1, 1);
    return (sn_file){window->path, bytes, bytes ? sn_copy_from_file(window, 0, bytes, size) : 0};
}

static bool check_bvh_start(sn_context *context, sn_context *scratch,
                            const sn_file_window *window) {
    enum { SIZE = 1 << 23 }; // room for the hierarchy of the most joints, unless it is oddly padded
    const sn_file start = read_start(scratch, window, SIZE);
    sn_plain_text text;
    return start.size == 0 || !sn_open_text(scratch, &start, &text) ||
           sn_check_bvh_start(context, &text, window->file_size - start.size);
}

// Whatever else is wrong is left for the reading of the whole to report.
static bool take_census(sn_context *context, sn_context *scratch, sn_file_window *window) {
    const size_t size = window->file_size;
    const sn_file start = read_start(scratch, window, SN_WINDOW_SIZE);
    sn_plain_text text;
    if (start.size == 0 || sn_is_rive(&start) || sn_is_pack(&start)) return true;
    if (sn_is_glb(&start)) return sn_glb_census(context, window);
    if (sn_is_binary_fbx(&start)) return size < SMALL_FBX || sn_binary_fbx_census(context, window);
    if (!sn_open_text(scratch, &start, &text)) return true;
    const bool is_utf16 = start.bytes[0] >= 0xfe; // in which a mark's byte may be half of anything
    switch (format_of_text(&text)) {
    case GLTF: return is_utf16 || sn_gltf_census(context, window);
    case FBX: return is_utf16 || size < SMALL_FBX || sn_ascii_fbx_census(context, window);
    case BVH: return size < SMALL_BVH || check_bvh_start(context, scratch, window);
    case GRAPH: return sn_check_text_size(context, window->path, size, SN_MAX_GRAPH_SIZE);
    case UNKNOWN: break;
    }
    return true;
}

static bool check_large_file(sn_context *context, const char *path, size_t size) {
    sn_context scratch = sn_scratch_of(context);
    sn_file_window *window = SN_NEW(&scratch, sn_file_window, 1);
    bool passes = true;
    if (window && (window->descriptor = sn_open_to_read(path)) >= 0) {
        window->path = path;
        window->file_size = size;
        passes = take_census(context, &scratch, window);
        sn_close_file(window->descriptor);
    }
    sn_context_free(&scratch);
    return passes && !context->is_out_of_memory;
}

bool sn_read_source(sn_reader *reader, const char *path, sn_place named_at, sn_file *file) {
    sn_disk_entry entry;
    const bool is_large = sn_look_up(path, &entry) && entry.kind == SN_ENTRY_FILE &&
                          entry.size >= SMALL_FILE && entry.size <= SN_MAX_FILE_SIZE;
    return (!is_large || check_large_file(reader->context, path, (size_t)entry.size)) &&
           sn_read_file(reader, path, named_at, file);
}

bool sn_import(sn_reader *reader, const sn_file *file, sn_conversion conversion, sn_scene *scene) {
    reader->overdraft = 0;
    return read_scene(reader, file, (sn_place){0}, scene) &&
           sn_check_shown_vertices(reader->context, scene) &&
           sn_scene_convert(reader->context, scene, conversion);
}

bool sn_import_model(sn_reader *reader, const char *path, sn_place named_at,
                     sn_conversion conversion, sn_scene *scene) {
    sn_file file;
    return sn_read_source(reader, path, named_at, &file) &&
           read_scene(reader, &file, named_at, scene) &&
           sn_check_shown_vertices(reader->context, scene) &&
           sn_scene_convert(reader->context, scene, conversion);
}
