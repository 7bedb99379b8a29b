#include "support/fbx_binary.h"

#include "formats/allowance.h"
#include "formats/fbx/document.h"

#include <ctype.h>
#include <zlib.h>

typedef struct writer {
    sn_fbx_document *document;
    fbx_form form;
    uint8_t *bytes;
    size_t size, capacity;
} writer;

static void put(writer *w, const void *bytes, size_t size) {
    w->document->failed |= size > w->capacity - w->size;
    if (w->document->failed || size == 0) return;
    memcpy(w->bytes + w->size, bytes, size);
    w->size += size;
}

static void put_word(writer *w, uint64_t word, size_t size) {
    if (w->form.is_big_endian) word = __builtin_bswap64(word) >> (64 - 8 * size);
    put(w, &word, size);
}

// "Class::name" becomes "name\0\1Class".
static void put_text(writer *w, sn_fbx_text text) {
    const char *colon = memchr(text.at, ':', text.size);
    put(w, "S", 1);
    put_word(w, text.size, 4);
    if (!colon || colon[1] != ':') {
        put(w, text.at, text.size);
        return;
    }
    put(w, colon + 2, text.size - (size_t)(colon + 2 - text.at));
    put(w, "\0\1", 2);
    put(w, text.at, (size_t)(colon - text.at));
}

static bool is_whole(double number, double limit) {
    return fabs(number) < limit && number == (double)(int64_t)number;
}

// `type` is an array's letter.
static void put_number(writer *w, double number, char type) {
    uint64_t bits = 0;
    if (type == 'd') memcpy(&bits, &number, sizeof number);
    if (type == 'f') memcpy(&bits, &(float){(float)number}, sizeof(float));
    if (type == 'i' || type == 'l') bits = is_whole(number, 0x1p63) ? (uint64_t)(int64_t)number : 0;
    put_word(w, bits, type == 'd' || type == 'l' ? 8 : 4);
}

static char type_for(const writer *w, const double *numbers, size_t count) {
    bool are_whole = true, are_small = true;
    for (size_t i = 0; i < count; i++) {
        are_whole &= is_whole(numbers[i], 0x1p63);
        are_small &= fabs(numbers[i]) < 0x1p31;
    }
    return (char)(!w->form.is_narrow ? 'd' : !are_whole ? 'f' : are_small ? 'i' : 'l');
}

// Key data is written as the bits of floats.
static void put_array(writer *w, const sn_fbx_record *record) {
    const sn_fbx_array array = sn_fbx_numbers(w->document, record, SN_FBX_STRICT);
    const bool is_bits = sn_fbx_is(record->name, "KeyAttrDataFloat");
    const char type = (char)(is_bits ? 'i' : type_for(w, array.items, array.count));
    uLongf size = compressBound(8 * array.count);
    uint8_t *packed = SN_FBX_PASSING(w->document, uint8_t, size);
    writer raw = {w->document, w->form, SN_FBX_PASSING(w->document, uint8_t, size), 0, size};
    if (!packed || !raw.bytes) return;
    for (size_t i = 0; i < array.count; i++) put_number(&raw, array.items[i], type);
    if (w->form.is_uncompressed) {
        packed = raw.bytes;
        size = raw.size;
    } else {
        compress2(packed, &size, raw.bytes, raw.size, 1);
    }
    put(w, is_bits ? "f" : &type, 1);
    put_word(w, array.count, 4);
    put_word(w, !w->form.is_uncompressed, 4);
    put_word(w, size, 4);
    put(w, packed, size);
}

static void put_value(writer *w, const sn_fbx_record *record, sn_fbx_value value) {
    const char type = type_for(w, &value.number, 1);
    if (value.kind == SN_FBX_TEXT) {
        put_text(w, value.text);
    } else if (value.kind == SN_FBX_ARRAY) {
        put_array(w, record);
    } else if (value.kind == SN_FBX_WORD) {
        put(w, "C", 1);
        put(w, value.text.at, 1);
    } else if ((double)(int64_t)value.id == value.number && type != 'i') {
        put(w, "L", 1);
        put_word(w, value.id, 8);
    } else {
        put_word(w, (uint8_t)toupper(type), 1);
        put_number(w, value.number, type);
    }
}

static void put_records(writer *w, const sn_fbx_record *record) {
    const size_t word = w->form.version >= 7500 ? 8 : 4;
    static const uint8_t zeros[3 * 8 + 1];
    for (; record; record = record->next) {
        writer header = *w;
        put(w, zeros, 3 * word);
        put_word(w, record->name.size, 1);
        put(w, record->name.at, record->name.size);
        uint64_t words[3] = {0, 0, w->size};
        const sn_fbx_record *child = record->child;
        sn_fbx_text values = record->values;
        for (sn_fbx_value v; (v = sn_fbx_next(w->document, &values)).kind; words[1]++) {
            put_value(w, record, v);
            if (v.kind == SN_FBX_ARRAY) child = NULL;
        }
        words[2] = w->size - words[2];
        if (child) put_records(w, child);
        words[0] = w->size;
        for (size_t i = 0; i < 3; i++) put_word(&header, words[i], word);
    }
    put(w, zeros, 3 * word + 1);
}

sn_file binary_fbx_as(sn_context *context, const char *path, const char *text, fbx_form form) {
    const size_t length = strlen(text), capacity = 16 * length + 256;
    sn_fbx_document document = {.context = context,
                                .text = {path, text, text + length},
                                .budget = SN_MAX_ALLOWANCE,
                                .budget_note = ""};
    writer w = {&document, form, sn_alloc(context, capacity, 1), 0, capacity};
    if (w.bytes && sn_fbx_open(&document)) {
        put(&w, "Kaydara FBX Binary  \0\x1a", 22);
        put_word(&w, form.is_big_endian, 1);
        put_word(&w, form.version, 4);
        put_records(&w, document.root.child);
    }
    const size_t size = document.failed ? 0 : w.size;
    sn_fbx_close(&document);
    return (sn_file){path, w.bytes, size};
}
