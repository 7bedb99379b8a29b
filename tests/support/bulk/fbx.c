#include "base/hash.h"
#include "base/scalar.h"
#include "support/bulk/bulk.h"
#include "support/fbx_binary.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

sn_file as_binary_fbx(sn_context *context, sn_file written, int64_t n) {
    (void)n;
    return binary_fbx(context, written.path, (const char *)written.bytes, 7400);
}

sn_file with_one_more_model(sn_context *context, sn_file written, int64_t n) {
    const sn_file file = as_binary_fbx(context, written, n);
    for (size_t i = 0; i + 5 <= file.size; i++) {
        if (memcmp(file.bytes + i, "Modem", 5) == 0) ((uint8_t *)file.bytes)[i + 4] = 'l';
    }
    return file;
}

// `written` has a "*" where the points go.
sn_file fbx_star(sn_context *context, sn_file written, int64_t n) {
    enum { POINT_SIZE = 32 };
    const char *text = (const char *)written.bytes, *gap = strstr(text, "a: *") + 3;
    char *points = sn_alloc(context, (size_t)n + 1, POINT_SIZE), *at = points;
    uint64_t seed = 1;
    for (int64_t i = 0; points && i < n; i++) {
        const double radius = 10 + 90 * sn_random_unit(&seed),
                     angle = 2 * SN_PI * (double)i / (double)n;
        at += snprintf(at, POINT_SIZE, "%.6f,%.6f,0,", radius * cos(angle), radius * sin(angle));
    }
    text = points ? sn_format(context, "%.*s%s%s", (int)(gap - text), text, points, gap + 1) : NULL;
    return text ? binary_fbx(context, written.path, text, 7400) : (sn_file){0};
}

enum { HEADER_SIZE = 27, RECORD_HEADER_SIZE = 13, ARRAY_HEADER_SIZE = 13, ZEROS = 1000000 };

static uint8_t *put(uint8_t *at, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(at, bytes, size) + size;
}

// One record, named "a", whose values are the arrays.
sn_file fbx_of_zeros(sn_context *context, sn_file written, int64_t n) {
    const uLong size = ZEROS * sizeof(double);
    uLongf packed_size = compressBound(size);
    uint8_t *zeros = sn_alloc(context, size, 1), *packed = sn_alloc(context, packed_size, 1);
    if (!zeros || !packed || compress(packed, &packed_size, zeros, size) != Z_OK)
        return (sn_file){0};
    const uint32_t values_size = (uint32_t)((size_t)n * (ARRAY_HEADER_SIZE + packed_size)),
                   end = HEADER_SIZE + RECORD_HEADER_SIZE + 1 + values_size;
    uint8_t *bytes = sn_alloc(context, end + RECORD_HEADER_SIZE, 1);
    if (!bytes) return (sn_file){0};
    uint8_t *at = put(bytes, "Kaydara FBX Binary  \0\x1a", HEADER_SIZE - 4);
    at = put(at, (uint32_t[]){7400, end, (uint32_t)n, values_size}, 16);
    at = put(at, "\1a", 2);
    for (int64_t i = 0; i < n; i++) {
        at = put(put(at, "d", 1), (uint32_t[]){ZEROS, 1, (uint32_t)packed_size}, 12);
        at = put(at, packed, packed_size);
    }
    return (sn_file){written.path, bytes, end + RECORD_HEADER_SIZE};
}

static uint32_t word_at(const uint8_t *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static const uint8_t *children_of(const uint8_t *record) {
    return record + RECORD_HEADER_SIZE + record[RECORD_HEADER_SIZE - 1] + word_at(record + 8);
}

// Copies the records that lie from `from` up to `end` in `file` to `shift` bytes further on in
// `out`.
static void move_records(const uint8_t *file, uint32_t from, uint32_t end, uint32_t shift,
                         uint8_t *out) {
    memcpy(out + from + shift, file + from, end - from);
    for (uint32_t stop; from < end && (stop = word_at(file + from)) != 0; from = stop) {
        put(out + from + shift, &(uint32_t){stop + shift}, 4);
        move_records(file, (uint32_t)(children_of(file + from) - file), stop, shift, out);
    }
}

// Writing the text of them all first would take several times as long.
sn_file fbx_of_copies(sn_context *context, sn_file written, int64_t n) {
    const sn_file one = as_binary_fbx(context, written, n);
    if (!one.bytes) return one;
    const uint32_t objects = word_at(one.bytes + HEADER_SIZE), rest = word_at(one.bytes + objects),
                   first = (uint32_t)(children_of(one.bytes + objects) - one.bytes),
                   end = word_at(one.bytes + first), added = (end - first) * (uint32_t)(n - 1);
    uint8_t *out = sn_alloc(context, one.size + added, 1);
    if (!out) return (sn_file){0};
    memcpy(out, one.bytes, first);
    put(out + objects, &(uint32_t){rest + added}, 4);
    for (uint32_t shift = 0; shift <= added; shift += end - first)
        move_records(one.bytes, first, end, shift, out);
    move_records(one.bytes, rest, (uint32_t)one.size, added, out);
    return (sn_file){written.path, out, one.size + added};
}
