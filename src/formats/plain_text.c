#include "formats/plain_text.h"

#include "formats/typed_text.h"
#include "scene/text/text.h"

#include <string.h>

void sn_trim_text(sn_plain_text *text) {
    static const char padding[] = " \t\r\n\x1a"; // and its NUL
    while (sn_begins_with(text->begin, text->end, "\xef\xbb\xbf")) text->begin += 3;
    while (text->end > text->begin && memchr(padding, text->end[-1], sizeof padding)) text->end--;
}

bool sn_open_text(sn_context *context, const sn_file *file, sn_plain_text *text) {
    size_t size = 0;
    const char *bytes = sn_to_utf8(context, file, &size);
    if (!bytes) return false;
    *text = (sn_plain_text){file->path, bytes, bytes + size};
    sn_trim_text(text);
    return true;
}

static bool ends_line(const char *at) {
    return (at[0] == '\n') | ((at[0] == '\r') & (at[1] != '\n'));
}

// These go by blocks, which a compiler takes in a few instructions each.
enum { BLOCK = 64 };

static uint8_t line_ends_in_block(const char *at) {
    uint8_t count = 0;
    for (int i = 0; i < BLOCK; i++) count += ends_line(at + i);
    return count;
}

static bool is_ascii_block(const char *at) {
    uint8_t bits = 0;
    for (int i = 0; i < BLOCK; i++) bits |= (uint8_t)at[i];
    return bits < 0x80;
}

static size_t character_length(const char *at, const char *end) {
    const size_t length = sn_utf8_length(at, (size_t)(end - at));
    return length ? length : 1;
}

sn_place sn_place_in_text(const sn_plain_text *text, const char *at) {
    sn_place place = {.file = text->file, .line = 1, .column = 1};
    const char *c = text->begin, *line = c;
    for (; at - c >= BLOCK; c += BLOCK) {
        const uint8_t count = line_ends_in_block(c);
        place.line += count;
        if (count > 0) line = c + BLOCK;
    }
    while (line > text->begin && !ends_line(line - 1)) line--;
    for (; c < at; c++) {
        if (ends_line(c)) place.line++, line = c + 1;
    }
    for (c = line; c < at;) {
        for (; at - c >= BLOCK && is_ascii_block(c); c += BLOCK) place.column += BLOCK;
        for (int i = 0; i < BLOCK && c < at; i++, place.column++)
            c += character_length(c, text->end);
    }
    return place;
}

bool sn_begins_with(const char *at, const char *end, const char *word) {
    for (; *word; at++, word++) {
        if (at >= end) return false;
        bool letter = (*word | 0x20) >= 'a' && (*word | 0x20) <= 'z';
        if (letter ? (*at | 0x20) != (*word | 0x20) : *at != *word) return false;
    }
    return true;
}

const char *sn_skip_blanks(const char *at, const char *end) {
    while (at < end) {
        if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
            while (at < end && !sn_is_line_end(*at)) at++;
            continue;
        }
        size_t length = sn_is_line_end(*at) ? 1 : sn_space_length(at);
        if (length == 0) break;
        at += length;
    }
    return at;
}

const char *sn_name_from_bytes(sn_context *context, const char *bytes, size_t size) {
    if (sn_is_utf8(bytes, size)) return sn_copy_text(context, bytes, size);
    char *name = sn_alloc(context, size + 1, 2), *out = name;
    for (size_t i = 0; name && i < size; i++) {
        uint8_t code = (uint8_t)bytes[i];
        if (code >= 0x80) *out++ = (char)(0xc0 | code >> 6);
        *out++ = (char)(code & (code >= 0x80 ? 0xbf : 0xff));
    }
    return name;
}
