#include "formats/rive/stream.h"

#include "formats/rive/read.h"

#include <inttypes.h>
#include <string.h>

enum { KEY_COUNT = 1 << 16, CODES_TO_A_WORD = 4 };

#define CUT_SHORT "the file is cut short"

bool sn_is_rive(const sn_file *file) {
    return file->size >= 4 && memcmp(file->bytes, "RIVE", 4) == 0;
}

bool sn_rive_varuint(const uint8_t **at, const uint8_t *end, uint64_t *value) {
    *value = 0;
    for (int shift = 0; *at < end && shift < 64; shift += 7) {
        uint8_t byte = *(*at)++;
        *value |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) return true;
    }
    return false;
}

static sn_place place_of(const sn_rive_stream *stream, const uint8_t *at) {
    return sn_at_byte(stream->file->path, (size_t)(at - stream->file->bytes));
}

static bool take_varuint(sn_rive_stream *stream, uint64_t *value) {
    const uint8_t *start = stream->at;
    return sn_rive_varuint(&stream->at, stream->end, value) ||
           SN_FAIL(stream->context, place_of(stream, start), "%s",
                   stream->at == stream->end ? CUT_SHORT : "a number is longer than 64 bits");
}

static const uint8_t *take_bytes(sn_rive_stream *stream, uint64_t size) {
    const uint8_t *bytes = stream->at;
    if (size > (uint64_t)(stream->end - bytes)) {
        sn_report_error(stream->context, place_of(stream, bytes),
                        CUT_SHORT ": %" PRIu64 " bytes should follow, but %td do", size,
                        stream->end - bytes);
        return NULL;
    }
    stream->at += size;
    return bytes;
}

// The table of contents says how to skip properties that are newer than the reader.
static bool read_contents(sn_rive_stream *stream) {
    static const uint8_t wires[] = {SN_RIVE_WIRE_UINT, SN_RIVE_WIRE_BYTES, SN_RIVE_WIRE_FLOAT,
                                    SN_RIVE_WIRE_COLOR};
    const uint8_t *keys = stream->at;
    uint64_t key, count = 0;
    for (;; count++) {
        if (!take_varuint(stream, &key)) return false;
        if (key == 0) break;
    }
    if (count == 0) return true;
    const uint8_t *codes = take_bytes(stream, (count + CODES_TO_A_WORD - 1) / CODES_TO_A_WORD * 4);
    if (!codes) return false;
    stream->listed_wires = SN_NEW(stream->context, uint8_t, KEY_COUNT);
    if (!stream->listed_wires) return false;
    for (uint64_t i = 0; i < count && sn_rive_varuint(&keys, codes, &key); i++) {
        int code = codes[i / CODES_TO_A_WORD * 4] >> (i % CODES_TO_A_WORD * 2) & 3;
        if (key < KEY_COUNT) stream->listed_wires[key] = wires[code];
    }
    return true;
}

bool sn_rive_open(sn_context *context, const sn_file *file, sn_rive_stream *stream) {
    if (!sn_is_rive(file)) {
        return SN_FAIL(context, sn_at_byte(file->path, 0),
                       "not a Rive file, which begins with \"RIVE\"");
    }
    *stream = (sn_rive_stream){
        .context = context, .file = file, .at = file->bytes + 4, .end = file->bytes + file->size};
    uint64_t major, minor, file_id;
    if (!take_varuint(stream, &major) || !take_varuint(stream, &minor)) return false;
    if (major != SN_RIVE_MAJOR_VERSION) {
        return SN_FAIL(context, sn_at_byte(file->path, 4),
                       "the format is version %" PRIu64 ".%" PRIu64 ", but Sinew, like Rive's "
                       "players, reads only version %d; export it again from Rive",
                       major, minor, SN_RIVE_MAJOR_VERSION);
    }
    stream->minor_version = (uint32_t)minor;
    return take_varuint(stream, &file_id) && read_contents(stream);
}

static bool read_word(sn_rive_stream *stream, sn_rive_wire wire, sn_rive_field *field) {
    const uint8_t *b = take_bytes(stream, 4);
    if (!b) return false;
    uint32_t word = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    float number;
    memcpy(&number, &word, sizeof number);
    field->value = wire == SN_RIVE_WIRE_FLOAT ? (double)number : (double)word;
    return true;
}

static bool read_value(sn_rive_stream *stream, sn_rive_wire wire, sn_rive_field *field) {
    if (wire == SN_RIVE_WIRE_FLOAT || wire == SN_RIVE_WIRE_COLOR) {
        return read_word(stream, wire, field);
    }
    if (wire == SN_RIVE_WIRE_BOOL) {
        const uint8_t *byte = take_bytes(stream, 1);
        field->value = byte && *byte == 1;
        return byte != NULL;
    }
    uint64_t number;
    if (!take_varuint(stream, &number)) return false;
    if (wire == SN_RIVE_WIRE_BYTES) {
        if (!(field->bytes = take_bytes(stream, number))) return false;
        field->size = (uint32_t)number;
        field->value = sn_rive_text_value(field->bytes, field->size);
        return true;
    }
    uint32_t low = (uint32_t)number, half = low / 2;
    field->value = wire == SN_RIVE_WIRE_UINT ? (double)low : low % 2 ? -1.0 - half : (double)half;
    return true;
}

static sn_rive_wire wire_in_file(const sn_rive_stream *stream, uint64_t key) {
    sn_rive_wire wire = sn_rive_wire_of(key);
    if (wire != SN_RIVE_WIRE_UNKNOWN && wire != SN_RIVE_WIRE_CALLBACK) return wire;
    return stream->listed_wires && key < KEY_COUNT ? (sn_rive_wire)stream->listed_wires[key]
                                                   : SN_RIVE_WIRE_UNKNOWN;
}

// Of a property that is repeated, the last value counts.
static void add_field(sn_rive_stream *stream, sn_rive_object *object, sn_rive_field field) {
    if (field.key == SN_RIVE_P_OLD_X) field.key = SN_RIVE_P_X;
    if (field.key == SN_RIVE_P_OLD_Y) field.key = SN_RIVE_P_Y;
    int32_t i = 0;
    while (i < object->field_count && stream->fields[i].key != field.key) i++;
    if (i == SN_RIVE_MAX_FIELDS) return;
    stream->fields[i] = field;
    object->field_count += i == object->field_count;
}

bool sn_rive_next(sn_rive_stream *stream, sn_rive_object *object) {
    *object = (sn_rive_object){.fields = stream->fields,
                               .byte = (size_t)(stream->at - stream->file->bytes)};
    uint64_t type, key;
    if (!take_varuint(stream, &type)) return false;
    if (sn_rive_is_concrete(type)) object->type = (uint32_t)type;
    for (;;) {
        const uint8_t *start = stream->at;
        if (!take_varuint(stream, &key)) return false;
        if (key == 0) return true;
        sn_rive_wire wire = wire_in_file(stream, key);
        if (wire == SN_RIVE_WIRE_UNKNOWN) {
            return SN_FAIL(stream->context, place_of(stream, start),
                           "property %" PRIu64 " is not known, and the file's table of contents "
                           "does not say how to skip it; the file is damaged",
                           key);
        }
        sn_rive_field field = {.key = (uint32_t)key};
        if (!read_value(stream, wire, &field)) return false;
        if (wire == sn_rive_wire_of(key) && sn_rive_has(object->type, key)) {
            add_field(stream, object, field);
        }
    }
}
