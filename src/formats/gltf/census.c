#include "formats/gltf/census.h"

#include "formats/gltf/tree.h"
#include "formats/marks.h"
#include "scene/scene.h"

// A list that lies `depth` brackets deep, in the top-level member `section`.
typedef struct limited_list {
    const char *section, *key;
    int32_t depth, most;
} limited_list;

static const limited_list limited_lists[] = {{"nodes", "nodes", 2, SN_MAX_JOINTS},
                                             {"animations", "animations", 2, SN_MAX_CLIPS},
                                             {"skins", "joints", 4, SN_MAX_BINDINGS},
                                             {"meshes", "targets", 6, SN_MAX_MORPHS}};

typedef struct census {
    const char *section; // of the last top-level list, if it has a limited one
    const limited_list *open;
    int32_t values, entries, depth;
    bool is_quoted, is_escaped; // where the next block begins
} census;

static bool is_list_of(const char *bracket, const char *key) {
    const char *at = bracket - 1;
    const size_t length = strlen(key);
    while (bracket - at < SN_WINDOW_MARGIN / 2 && (*at == ':' || (uint8_t)*at <= ' ')) at--;
    return *at == '"' && memcmp(at - length, key, length) == 0 && *(at - length - 1) == '"';
}

static void enter(census *c, const char *bracket) {
    if (++c->depth == 2) c->section = NULL;
    for (size_t i = 0; *bracket == '[' && !c->open && i < SN_COUNT_OF(limited_lists); i++) {
        const limited_list *l = &limited_lists[i];
        if (c->depth == 2 && is_list_of(bracket, l->section)) c->section = l->section;
        if (c->depth == l->depth && c->section == l->section && is_list_of(bracket, l->key))
            c->open = l, c->entries = 1;
    }
}

// Returns false at a limit. Each value but the first follows a comma or an opening bracket.
static bool take_mark(census *c, const char *at) {
    const bool is_in_open = c->open && c->depth == c->open->depth;
    if (*at == ']' || *at == '}') {
        if (is_in_open) c->open = NULL;
        c->depth--;
        return true;
    }
    if (*at != ',') enter(c, at);
    return ++c->values <= SN_MAX_JSON_VALUES &&
           (*at != ',' || !is_in_open || ++c->entries <= c->open->most);
}

// A bit for each character of the block that is inside a text.
static uint64_t quoted_in_block(census *c, const char *at, size_t size) {
    uint64_t escaped = c->is_escaped;
    c->is_escaped = false;
    for (uint64_t left = sn_marks_in_block(at, size, "\\"); left; left &= left - 1) {
        const uint64_t escape = left & (0 - left) & ~escaped;
        escaped |= escape << 1;
        c->is_escaped = escape >> 63;
    }
    uint64_t quoted = (sn_marks_in_block(at, size, "\"") & ~escaped) ^ c->is_quoted;
    for (int shift = 1; shift < SN_MARK_BLOCK; shift *= 2) quoted ^= quoted << shift;
    c->is_quoted = quoted >> 63;
    return quoted;
}

static bool refuse(sn_context *context, sn_place place, int32_t values, const limited_list *list) {
    if (values > SN_MAX_JSON_VALUES) {
        return SN_FAIL(context, place, "the JSON has over %d values, the limit; split the file",
                       SN_MAX_JSON_VALUES);
    }
    return SN_FAIL(context, place,
                   "\"%s\" has too many entries, and the limit is %d; split the file", list->key,
                   list->most);
}

static bool count(sn_context *context, sn_file_window *window, size_t offset, size_t end) {
    census c = {.values = 1};
    for (; offset < end; offset += SN_MARK_BLOCK) {
        const char *at = sn_window_at(window, offset);
        const uint64_t quoted = quoted_in_block(&c, at, end - offset);
        uint64_t left = ~quoted ? sn_marks_in_block(at, end - offset, ",[]{}") & ~quoted : 0;
        for (; left; left &= left - 1) {
            const size_t i = (size_t)sn_lowest_bit(left);
            if (!take_mark(&c, at + i))
                return refuse(context, sn_at_byte(window->path, offset + i), c.values, c.open);
        }
    }
    return true;
}

bool sn_gltf_census(sn_context *context, sn_file_window *window) {
    return count(context, window, 0, window->file_size);
}

// The specification puts the JSON first.
bool sn_glb_census(sn_context *context, sn_file_window *window) {
    enum { LENGTH_AT = 12, KIND_AT = 16, JSON_AT = 20 };
    const char *header = sn_window_at(window, 0);
    uint32_t length;
    memcpy(&length, header + LENGTH_AT, sizeof length);
    return memcmp(header + KIND_AT, "JSON", 4) != 0 ||
           (uint64_t)JSON_AT + length > window->file_size ||
           count(context, window, JSON_AT, JSON_AT + (size_t)length);
}
