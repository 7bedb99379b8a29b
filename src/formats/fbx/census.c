#include "formats/fbx/census.h"

#include "formats/fbx/syntax.h"
#include "formats/marks.h"

typedef struct census {
    sn_context *context;
    const char *path;
    sn_fbx_counts counts;
    int32_t depth;
} census;

static bool count(census *c, sn_fbx_text name, size_t offset) {
    const sn_fbx_limit *passed = sn_fbx_count_record(&c->counts, name, c->depth);
    return !passed || SN_FAIL(c->context, sn_at_byte(c->path, offset), SN_FBX_TOO_MANY,
                              passed->most, passed->what);
}

// Only those near the top matter.
static sn_fbx_text name_before(const census *c, const char *colon) {
    const char *at = colon;
    while (c->depth < 2 && colon - at < SN_WINDOW_MARGIN && sn_fbx_is_in_word(at[-1])) at--;
    return (sn_fbx_text){at, (size_t)(colon - at)};
}

// Each record has a colon that is neither in a text nor in a comment.
bool sn_ascii_fbx_census(sn_context *context, sn_file_window *window) {
    census c = {.context = context, .path = window->path};
    bool is_quoted = false, is_in_comment = false;
    for (size_t offset = 0; offset < window->file_size; offset += SN_MARK_BLOCK) {
        const char *block = sn_window_at(window, offset);
        uint64_t left = sn_marks_in_block(block, window->file_size - offset, "\";:{}\r\n");
        for (; left; left &= left - 1) {
            const char *at = block + sn_lowest_bit(left);
            is_in_comment &= !sn_is_line_end(*at);
            if (is_in_comment || (is_quoted ^= *at == '"')) continue;
            is_in_comment = *at == ';';
            c.depth += (*at == '{') - (*at == '}');
            if (*at == ':' && !count(&c, name_before(&c, at), offset + (size_t)(at - block)))
                return false;
        }
    }
    return true;
}

bool sn_binary_fbx_census(sn_context *context, sn_file_window *window) {
    census c = {.context = context, .path = window->path};
    const sn_fbx_layout layout = sn_fbx_layout_of(sn_window_at(window, 0));
    uint64_t ends[SN_FBX_MAX_NESTING + 2] = {window->file_size};
    for (uint64_t at = layout.first_record; at <= ends[0] && c.depth <= SN_FBX_MAX_NESTING;) {
        sn_fbx_head head = {.is_last = true};
        if (ends[c.depth] - at >= layout.head_size)
            head = sn_fbx_head_at(layout, sn_window_at(window, at), at);
        if (head.is_last) {
            if (c.depth == 0) break;
            at = ends[c.depth--];
            continue;
        }
        if (!sn_fbx_head_fits(&head, ends[c.depth])) break;
        if (!count(&c, head.name, at)) return false;
        at = head.values + head.values_size;
        if (at < head.stop) ends[++c.depth] = head.stop;
    }
    return true;
}
