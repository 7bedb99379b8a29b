#include "formats/typed_text.h"

#include "scene/text/text.h"
#include "system/files.h"

#include <iconv.h>
#include <string.h>

static bool begins_with(const sn_file *file, const char *mark) {
    return file->size >= strlen(mark) && memcmp(file->bytes, mark, strlen(mark)) == 0;
}

static char *from_utf16(sn_context *context, const sn_file *file, const char *encoding,
                        size_t *size) {
    size_t left = file->size - 2, room = left / 2 * 3;
    char *text = sn_alloc(context, room + 1, 1), *out = text, *in = (char *)file->bytes + 2;
    if (!text) return NULL;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        iconv(converter, &in, &left, &out, &room);
        iconv_close(converter);
    }
    if (left > 0) {
        sn_report_error(context, sn_at_byte(file->path, file->size - left),
                        "this cannot be read as UTF-16; save the file as UTF-8");
        return NULL;
    }
    *size = (size_t)(out - text);
    return text;
}

const char *sn_to_utf8(sn_context *context, const sn_file *file, size_t *size) {
    if (begins_with(file, "\xff\xfe")) return from_utf16(context, file, "UTF-16LE", size);
    if (begins_with(file, "\xfe\xff")) return from_utf16(context, file, "UTF-16BE", size);
    size_t mark = begins_with(file, "\xef\xbb\xbf") ? 3 : 0;
    *size = file->size - mark;
    return (const char *)file->bytes + mark;
}

static bool clean_lines(sn_context *context, sn_place place, const char *text, size_t size,
                        char *out) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        unsigned char first = (unsigned char)text[at];
        if (first >= ' ' && first < 0x80) {
            *out++ = (char)first;
            place.column++;
            length = 1;
            continue;
        }
        length = sn_utf8_length(text + at, size - at);
        if (length == 0)
            return SN_FAIL(context, place, "this is not UTF-8; save the file as UTF-8");
        if (first == '\r' || first == '\n') {
            length += first == '\r' && text[at + 1] == '\n';
            *out++ = '\n';
            place.line++;
            place.column = 1;
        } else if (first < ' ' && first != '\t') {
            return SN_FAIL(context, place,
                           "a control character (%d) has no place here; save the file as plain "
                           "text in UTF-8",
                           first);
        } else if (first == 0xc2 && text[at + 1] == '\xa0') {
            *out++ = ' '; // text copied from a web page has no-break spaces, which look the same
            place.column++;
        } else {
            memcpy(out, text + at, length);
            out += length;
            place.column++;
        }
    }
    *out = 0;
    return true;
}

bool sn_check_text_size(sn_context *context, const char *path, uint64_t size, uint32_t most) {
    return size <= most ||
           SN_FAIL(context, sn_in_file(path), "is larger than the limit of %u MiB", most >> 20);
}

bool sn_check_typed_file(sn_context *context, const char *path, uint32_t most) {
    sn_disk_entry entry;
    return !sn_look_up(path, &entry) || sn_check_text_size(context, path, entry.size, most);
}

bool sn_read_typed_file(sn_reader *reader, const char *path, sn_file *file) {
    return sn_check_typed_file(reader->context, path, SN_MAX_TYPED_SIZE) &&
           sn_read_file(reader, path, (sn_place){0}, file);
}

const char *sn_decode_text(sn_context *context, const sn_file *file) {
    if (!sn_check_text_size(context, file->path, file->size, SN_MAX_TYPED_SIZE)) return NULL;
    size_t size = 0;
    const char *text = sn_to_utf8(context, file, &size);
    char *clean = text ? sn_alloc(context, size + 1, 1) : NULL;
    sn_place start = {.file = file->path, .line = 1, .column = 1};
    return clean && clean_lines(context, start, text, size, clean) ? clean : NULL;
}
