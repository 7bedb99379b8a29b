#include "formats/gltf/meshopt.h"

#include <meshoptimizer.h>

#define HAS_VERTEX_VERSION_1 (MESHOPTIMIZER_VERSION >= 230)
#define HAS_COLOR_FILTER (MESHOPTIMIZER_VERSION >= 1000) // its format was not final before

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };
enum { VERTEX_VERSION_1_HEADER = 0xa1, LARGEST_STRIDE = 256 };

static const char *const mode_names[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filter_names[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                           "EXPONENTIAL", "COLOR",      NULL};

typedef struct layout {
    int mode, filter;
    size_t count, stride;
} layout;

static layout read_layout(sn_json compression) {
    layout l;
    l.mode = sn_json_choice(sn_json_required(sn_json_member(compression, "mode")), mode_names);
    l.filter = sn_json_choice(sn_json_member(compression, "filter"), filter_names);
    l.count =
        sn_json_size(sn_json_required(sn_json_member(compression, "count")), SN_GLTF_MAX_SIZE);
    l.stride =
        sn_json_size(sn_json_required(sn_json_member(compression, "byteStride")), LARGEST_STRIDE);
    return l;
}

// The library asserts these rules, so they are checked before it is called.
static const char *broken_rule(layout l, size_t size) {
    bool indices = l.mode != ATTRIBUTES;
    const struct {
        bool broken;
        const char *rule;
    } rules[] = {
        {(uint64_t)l.count * l.stride != size, "count times byteStride must be the view's length"},
        {l.count == 0, "count must not be 0"},
        {!indices && (l.stride == 0 || l.stride % 4), "byteStride must be a multiple of 4"},
        {indices && l.stride != 2 && l.stride != 4, "byteStride must be 2 or 4 for indices"},
        {indices && l.filter != NO_FILTER, "indices take no filter"},
        {l.mode == TRIANGLES && l.count % 3, "count must be a multiple of 3 for triangles"},
        {(l.filter == OCTAHEDRAL || l.filter == COLOR) && l.stride != 4 && l.stride != 8,
         "byteStride must be 4 or 8 for this filter"},
        {l.filter == QUATERNION && l.stride != 8, "byteStride must be 8 for this filter"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(rules); i++) {
        if (rules[i].broken) return rules[i].rule;
    }
    return NULL;
}

bool sn_meshopt_is_too_new(sn_json compression, sn_bytes stream) {
    layout l = read_layout(compression);
    bool version_1 =
        l.mode == ATTRIBUTES && stream.size > 0 && stream.data[0] == VERTEX_VERSION_1_HEADER;
    return (version_1 && !HAS_VERTEX_VERSION_1) || (l.filter == COLOR && !HAS_COLOR_FILTER);
}

static bool decode(layout l, sn_bytes stream, uint8_t *out) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[COLOR + 1])(void *, size_t, size_t) = {
        [OCTAHEDRAL] = meshopt_decodeFilterOct,
        [QUATERNION] = meshopt_decodeFilterQuat,
        [EXPONENTIAL] = meshopt_decodeFilterExp,
#if HAS_COLOR_FILTER
        [COLOR] = meshopt_decodeFilterColor,
#endif
    };
    if (decoders[l.mode](out, l.count, l.stride, stream.data, stream.size) != 0) return false;
    if (filters[l.filter]) filters[l.filter](out, l.count, l.stride);
    return true;
}

sn_bytes sn_meshopt_decode(sn_gltf *gltf, sn_json compression, sn_bytes stream, size_t size) {
    layout l = read_layout(compression);
    const char *rule = broken_rule(l, size);
    if (rule) sn_json_report(compression, "is not valid: %s; export the file again", rule);
    if (sn_meshopt_is_too_new(compression, stream)) {
        sn_json_report(compression,
                       "is a newer kind of stream than this build's meshoptimizer (0.%d) decodes; "
                       "build Sinew with meshoptimizer 1.0 or later (see docs/building.md), or "
                       "compress with EXT_meshopt_compression",
                       MESHOPTIMIZER_VERSION / 10);
    }
    uint8_t *out = SN_GLTF_NEW(gltf, compression, uint8_t, size);
    if (out && decode(l, stream, out)) return (sn_bytes){out, size};
    sn_json_report(compression, "has damaged data, which meshoptimizer cannot decode; copy or "
                                "export the file again");
    return (sn_bytes){0};
}
