// A record is its end, the count and size of its values, its name, the values, then its children
// and a record of zeros. Each value begins with a letter that gives its type.
#include "formats/fbx/fbx.h"
#include "formats/fbx/syntax.h"

#define ZLIB_CONST
#include <zlib.h>

#define MAGIC "Kaydara FBX Binary  \0\x1a"

enum { ORDER_AT = 22, VERSION_AT = 23, HEADER_SIZE = 27, FIRST_WIDE_VERSION = 7500 };
enum { TEXT_HEADER_SIZE = 5, ARRAY_HEADER_SIZE = 13 };
enum { BEST_DEFLATE_RATIO = 1032 };

bool sn_is_binary_fbx(const sn_file *file) {
    return file->size >= 11 && memcmp(file->bytes, MAGIC, 11) == 0;
}

static inline uint64_t load(const char *at, size_t size, bool is_big_endian) {
    uint64_t bits = 0;
    if (!is_big_endian) {
        memcpy(&bits, at, size);
        return bits;
    }
    for (size_t i = 0; i < size; i++) bits = bits << 8 | (uint8_t)at[i];
    return bits;
}

static size_t word_at(const sn_fbx_document *document, const char *at) {
    return (size_t)load(at, 4, document->is_big_endian);
}

// Of a number, or of an item of the array whose letter is the same in lower case; otherwise 0.
static size_t number_size(char type) {
    switch (type | 0x20) {
    case 'b':
    case 'c':
    case 'z': return 1;
    case 'y': return 2;
    case 'i':
    case 'f': return 4;
    case 'l':
    case 'd': return 8;
    default: return 0;
    }
}

static inline double number_at(const char *at, char type, bool is_big_endian) {
    union {
        uint64_t bits;
        float single;
        double wide;
    } number;
    switch (type | 0x20) {
    case 'y': return (int16_t)load(at, 2, is_big_endian);
    case 'i': return (int32_t)load(at, 4, is_big_endian);
    case 'l': return (double)(int64_t)load(at, 8, is_big_endian);
    case 'f': number.bits = load(at, 4, is_big_endian); return number.single;
    case 'd': number.bits = load(at, 8, is_big_endian); return number.wide;
    default: return (uint8_t)*at;
    }
}

static sn_fbx_kind kind_of(char type) {
    if (type == 'S' || type == 'R') return SN_FBX_TEXT;
    if (number_size(type) == 0) return SN_FBX_ABSENT;
    return type & 0x20 ? SN_FBX_ARRAY : SN_FBX_NUMBER;
}

// With its letter. 0 if it is of no known type, or does not fit in `room`.
static size_t value_size(const sn_fbx_document *document, const char *at, size_t room) {
    sn_fbx_kind kind = kind_of(*at);
    if (kind == SN_FBX_ABSENT) return 0;
    if (kind == SN_FBX_NUMBER) return number_size(*at) < room ? 1 + number_size(*at) : 0;
    size_t header = kind == SN_FBX_TEXT ? TEXT_HEADER_SIZE : ARRAY_HEADER_SIZE;
    if (header > room) return 0;
    size_t size = word_at(document, at + header - 4);
    return size <= room - header ? header + size : 0;
}

sn_fbx_value sn_fbx_next_binary(const sn_fbx_document *document, sn_fbx_text *values) {
    const char *at = values->at;
    size_t size = value_size(document, at, values->size);
    *values = (sn_fbx_text){at + size, values->size - size};
    sn_fbx_value value = {.kind = kind_of(*at), .text = {at, size}};
    if (value.kind == SN_FBX_TEXT) {
        value.text = (sn_fbx_text){at + TEXT_HEADER_SIZE, size - TEXT_HEADER_SIZE};
    } else if (value.kind == SN_FBX_ARRAY) {
        value.number = (double)word_at(document, at + 1);
    } else {
        value.number = number_at(at + 1, *at, document->is_big_endian);
        value.id = *at == 'L'   ? load(at + 1, 8, document->is_big_endian)
                   : *at == 'I' ? (uint64_t)(int64_t)value.number
                                : 0;
    }
    return value;
}

static bool inflate_into(sn_fbx_document *document, sn_fbx_text packed, char *out, size_t size) {
    z_stream *stream = document->inflater;
    if (stream) {
        inflateReset(stream);
    } else {
        stream = SN_FBX_SCRATCH(document, z_stream, 1);
        if (!stream) return false;
        if (inflateInit(stream) != Z_OK) {
            document->failed = true;
            return sn_out_of_memory(document->context);
        }
        document->inflater = stream;
    }
    stream->next_in = (const Bytef *)packed.at;
    stream->avail_in = (uInt)packed.size;
    stream->next_out = (Bytef *)out;
    stream->avail_out = (uInt)size;
    return inflate(stream, Z_FINISH) == Z_STREAM_END && stream->avail_out == 0;
}

void sn_fbx_close_inflater(sn_fbx_document *document) {
    if (document->inflater) inflateEnd(document->inflater);
}

// `bytes` may be the last of `items`' own memory, since each is read before it is overwritten.
static void widen(const char *bytes, char type, bool is_big_endian, sn_fbx_array array) {
    const size_t size = number_size(type);
    for (size_t i = 0; i < array.count; i++) {
        array.items[i] = number_at(bytes + i * size, type, is_big_endian);
    }
}

sn_fbx_array sn_fbx_unpack_array(sn_fbx_document *document, sn_fbx_value value) {
    const char *at = value.text.at;
    const size_t count = word_at(document, at + 1), encoding = word_at(document, at + 5);
    const uint64_t size = (uint64_t)count * number_size(*at);
    sn_fbx_text data = {at + ARRAY_HEADER_SIZE, value.text.size - ARRAY_HEADER_SIZE};
    if (count == 0) return (sn_fbx_array){0};
    bool fits = encoding == 0 ? size == data.size
                              : encoding == 1 && size <= (uint64_t)data.size * BEST_DEFLATE_RATIO &&
                                    size <= SN_MAX_FILE_SIZE;
    if (!fits) {
        sn_fbx_report(
            document, at,
            "an array states %zu values, which its %zu bytes cannot hold; " SN_FBX_DAMAGED, count,
            data.size);
        return (sn_fbx_array){0};
    }
    if (!sn_fbx_spend(document, at, count, 1)) return (sn_fbx_array){0};
    sn_fbx_array array = {SN_FBX_PASSING(document, double, count), count};
    if (!array.items) return (sn_fbx_array){0};
    if (encoding == 1) {
        char *tail = (char *)(array.items + count) - size;
        if (!inflate_into(document, data, tail, (size_t)size)) {
            sn_fbx_report(document, at,
                          "a compressed array does not unpack to its %zu values; " SN_FBX_DAMAGED,
                          count);
            return (sn_fbx_array){0};
        }
        data.at = tail;
    }
    widen(data.at, *at, document->is_big_endian, array);
    return array;
}

// So that too much is refused before any of it is inflated. A count that the array's bytes cannot
// hold has a message of its own.
static bool count_array(sn_fbx_document *document, const char *at, size_t size) {
    const uint64_t count = word_at(document, at + 1);
    if (count * number_size(*at) > (uint64_t)size * BEST_DEFLATE_RATIO) return true;
    document->array_bytes += count * sizeof(double);
    return document->array_bytes <= document->budget ||
           sn_fbx_spend(document, at, document->array_bytes, 1);
}

static bool check_values(sn_fbx_document *document, const sn_fbx_record *record, uint64_t count) {
    const char *at = record->values.at, *end = at + record->values.size;
    for (size_t size; at < end && count > 0; at += size, count--) {
        size = value_size(document, at, (size_t)(end - at));
        if (size == 0) break;
        if (kind_of(*at) == SN_FBX_ARRAY && !count_array(document, at, size)) return false;
    }
    return (at == end && count == 0) ||
           SN_FBX_FAIL(document, at,
                       "the values of %.*s are not as its header states; " SN_FBX_DAMAGED,
                       SN_FBX_QUOTE(record->name));
}

static bool refuse_short(sn_fbx_document *document) {
    return SN_FBX_FAIL(document, document->text.end,
                       "the file is cut short; copy or export it again");
}

sn_fbx_layout sn_fbx_layout_of(const char *header) {
    const bool is_big_endian = header[ORDER_AT];
    const size_t word = load(header + VERSION_AT, 4, is_big_endian) >= FIRST_WIDE_VERSION ? 8 : 4;
    return (sn_fbx_layout){is_big_endian, word, 3 * word + 1, HEADER_SIZE};
}

sn_fbx_head sn_fbx_head_at(sn_fbx_layout layout, const char *at, uint64_t offset) {
    const size_t word = layout.word_size;
    const bool big = layout.is_big_endian;
    sn_fbx_head head = {.name = {at + layout.head_size, (uint8_t)at[3 * word]},
                        .stop = load(at, word, big),
                        .value_count = load(at + word, word, big),
                        .values_size = load(at + 2 * word, word, big)};
    head.is_last = head.stop == 0 && head.name.size == 0;
    head.values = offset + layout.head_size + head.name.size;
    // Maya has been seen to leave it 0 in a record without children.
    if (head.stop == 0) head.stop = head.values + head.values_size;
    return head;
}

static bool parse_children(sn_fbx_document *document, sn_fbx_record *parent, const char *at,
                           const char *end, int depth) {
    const char *begin = document->text.begin;
    const sn_fbx_layout layout = sn_fbx_layout_of(begin);
    if (depth > SN_FBX_MAX_NESTING) {
        return SN_FBX_FAIL(document, at, "records are nested more than %d deep, the limit",
                           SN_FBX_MAX_NESTING);
    }
    for (sn_fbx_record **link = &parent->child; (size_t)(end - at) >= layout.head_size;) {
        const sn_fbx_head head = sn_fbx_head_at(layout, at, (uint64_t)(at - begin));
        if (head.is_last) return true;
        if (depth == 0 && head.stop > (uint64_t)(end - begin)) return refuse_short(document);
        if (!sn_fbx_head_fits(&head, (uint64_t)(end - begin))) {
            return SN_FBX_FAIL(document, at,
                               "a record does not fit where it lies; " SN_FBX_DAMAGED);
        }
        sn_fbx_record *record = *link = sn_fbx_new_record(document, at, head.name, depth);
        if (!record) return false;
        record->values = (sn_fbx_text){begin + head.values, (size_t)head.values_size};
        const char *children = record->values.at + record->values.size;
        at = begin + head.stop;
        if (!check_values(document, record, head.value_count) ||
            (children < at && !parse_children(document, record, children, at, depth + 1))) {
            return false;
        }
        link = &record->next;
    }
    if (depth == 0) return refuse_short(document);
    return at == end || SN_FBX_FAIL(document, at, "stray bytes follow a record; " SN_FBX_DAMAGED);
}

bool sn_fbx_parse_binary(sn_fbx_document *document) {
    const char *begin = document->text.begin, *end = document->text.end;
    if (end - begin < HEADER_SIZE) return refuse_short(document);
    if (memcmp(begin, MAGIC, ORDER_AT) != 0 || (uint8_t)begin[ORDER_AT] > 1) {
        return SN_FBX_FAIL(document, begin,
                           "the header is not that of an FBX file; " SN_FBX_DAMAGED);
    }
    document->is_big_endian = begin[ORDER_AT];
    return sn_fbx_check_version(document, begin + VERSION_AT,
                                (double)word_at(document, begin + VERSION_AT)) &&

           parse_children(document, &document->root, begin + HEADER_SIZE, end, 0);
}
