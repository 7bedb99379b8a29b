#include "formats/gltf/accessors.h"

#include "base/scalar.h"
#include "formats/gltf/views.h"

#include <string.h>

// In the order of sn_gltf_type's bits.
static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
static const size_t type_widths[] = {1, 2, 3, 4, 4, 9, 16};

// From SN_GLTF_BYTE on. `one` is what stands for 1 in a normalised accessor.
static const struct {
    size_t size;
    double one;
} components[] = {{1, 127}, {1, 255}, {2, 32767}, {2, 65535}, {0, 0}, {4, 4294967295.0}, {4, 1}};

static size_t component_size(sn_gltf_component component) {
    return components[component - SN_GLTF_BYTE].size;
}

static sn_gltf_component read_component(sn_json owner) {
    sn_json json = sn_json_required(sn_json_member(owner, "componentType"));
    size_t code = sn_json_size(json, SN_GLTF_MAX_SIZE);
    bool in_range = code >= SN_GLTF_BYTE && code <= SN_GLTF_FLOAT;
    if (in_range && component_size((sn_gltf_component)code)) return (sn_gltf_component)code;
    sn_json_report(json, "is %zu, which glTF does not define", code);
    return SN_GLTF_FLOAT;
}

static size_t read_count(sn_json owner, size_t most) {
    return sn_json_size(sn_json_required(sn_json_member(owner, "count")), most);
}

// Completes a run whose elements are known with where `owner` says that they lie.
static void place_run(const sn_gltf *gltf, sn_json owner, sn_gltf_run *run) {
    sn_json reference = sn_json_member(owner, "bufferView");
    run->view = sn_gltf_index(gltf, reference, "bufferViews");
    if (run->view == SN_NONE) return;
    sn_json view = sn_gltf_follow(gltf, reference, "bufferViews");
    size_t size = run->width * component_size(run->component);
    run->offset = sn_json_size(sn_json_member(owner, "byteOffset"), SN_GLTF_MAX_SIZE);
    run->stride = sn_json_size(sn_json_member(view, "byteStride"), SN_GLTF_MAX_SIZE);
    if (run->stride == 0) run->stride = size;
    if (run->stride < size) {
        sn_json_report(owner, "has elements of %zu bytes, but bufferViews[%d] a byteStride of %zu",
                       size, run->view, run->stride);
    }
    uint64_t end = run->offset + (run->count ? (uint64_t)(run->count - 1) * run->stride + size : 0);
    size_t room = sn_gltf_view_size(gltf, run->view);
    if (end > room) {
        sn_json_report(owner,
                       "runs past the end of bufferViews[%d]: it needs %llu bytes, and that has "
                       "%zu; export the file again",
                       run->view, (unsigned long long)end, room);
    }
}

static void read_sparse(const sn_gltf *gltf, sn_json sparse, sn_gltf_accessor *accessor) {
    sn_json indices = sn_json_member(sparse, "indices"), values = sn_json_member(sparse, "values");
    size_t count = read_count(sparse, accessor->dense.count);
    sn_json_required(sn_json_member(indices, "bufferView"));
    sn_json_required(sn_json_member(values, "bufferView"));
    accessor->sparse_indices =
        (sn_gltf_run){.component = read_component(indices), .count = count, .width = 1};
    accessor->sparse_values = accessor->dense;
    accessor->sparse_values.count = count;
    place_run(gltf, indices, &accessor->sparse_indices);
    place_run(gltf, values, &accessor->sparse_values);
}

static void read_accessor(const sn_gltf *gltf, sn_json json, sn_gltf_accessor *accessor) {
    int type = sn_json_choice(sn_json_required(sn_json_member(json, "type")), type_names);
    accessor->json = json;
    accessor->type = (sn_gltf_type)(1 << type);
    accessor->normalized = sn_json_flag(sn_json_member(json, "normalized"), false);
    accessor->dense.component = read_component(json);
    accessor->dense.count = read_count(json, SN_GLTF_MAX_SIZE);
    accessor->dense.width = type_widths[type];
    place_run(gltf, json, &accessor->dense);
    sn_json sparse = sn_json_member(json, "sparse");
    if (sparse.value) read_sparse(gltf, sparse, accessor);
}

bool sn_gltf_read_accessors(sn_gltf *gltf) {
    sn_json list = sn_gltf_list(gltf, "accessors");
    gltf->accessors = SN_GLTF_NEW(gltf, list, sn_gltf_accessor, sn_json_count(list));
    for (int32_t i = 0; i < sn_json_count(list); i++) {
        read_accessor(gltf, sn_json_item(list, i), &gltf->accessors[i]);
    }
    return sn_json_ok(list);
}

static const char *first_type_name(int types) {
    int type = 0;
    while (!(types >> type & 1)) type++;
    return type_names[type];
}

sn_gltf_accessor *sn_gltf_find_accessor(sn_gltf *gltf, sn_json reference, int types) {
    int32_t index = sn_gltf_index(gltf, reference, "accessors");
    if (index == SN_NONE) return NULL;
    sn_gltf_accessor *accessor = &gltf->accessors[index];
    if (!((int)accessor->type & types)) {
        sn_json_report(reference, "must be %s, but accessors[%d] is %s", first_type_name(types),
                       index, first_type_name((int)accessor->type));
    }
    // Now, so that a count is borne out by data before any memory is set aside for it.
    if (accessor->dense.view != SN_NONE) sn_gltf_load_view(gltf, accessor->dense.view);
    return sn_json_ok(reference) ? accessor : NULL;
}

static double component_at(const uint8_t *at, sn_gltf_component component) {
    union {
        int16_t signed_short;
        uint16_t unsigned_short;
        uint32_t unsigned_int;
        float real;
    } as;
    switch (component) {
    case SN_GLTF_BYTE: return (int8_t)*at;
    case SN_GLTF_UNSIGNED_BYTE: return *at;
    case SN_GLTF_SHORT: memcpy(&as, at, 2); return as.signed_short;
    case SN_GLTF_UNSIGNED_SHORT: memcpy(&as, at, 2); return as.unsigned_short;
    case SN_GLTF_UNSIGNED_INT: memcpy(&as, at, 4); return as.unsigned_int;
    case SN_GLTF_FLOAT: break;
    }
    memcpy(&as, at, 4);
    return as.real;
}

// Where decoded components go: one of the two.
typedef struct output {
    float *floats;
    uint32_t *integers;
} output;

static void decode_element(const sn_gltf_accessor *accessor, const uint8_t *at, size_t element,
                           output out) {
    sn_gltf_component component = accessor->dense.component;
    size_t width = accessor->dense.width;
    bool scales = accessor->normalized && component != SN_GLTF_FLOAT;
    for (size_t i = element * width; i < (element + 1) * width; i++) {
        double value = component_at(at, component);
        at += component_size(component);
        if (out.integers) {
            out.integers[i] = (uint32_t)value;
        } else {
            double one = components[component - SN_GLTF_BYTE].one;
            out.floats[i] = (float)(scales ? sn_max(value / one, -1) : value);
        }
    }
}

static const uint8_t *load_run(sn_gltf *gltf, const sn_gltf_run *run) {
    const uint8_t *bytes = sn_gltf_load_view(gltf, run->view).data;
    return bytes ? bytes + run->offset : NULL;
}

static bool check_unsigned(sn_json owner, sn_gltf_component component) {
    return component == SN_GLTF_UNSIGNED_BYTE || component == SN_GLTF_UNSIGNED_SHORT ||
           component == SN_GLTF_UNSIGNED_INT ||
           SN_JSON_FAIL(owner, "holds indices, so its componentType must be an unsigned integer");
}

static bool apply_sparse(sn_gltf *gltf, const sn_gltf_accessor *accessor, output out) {
    const sn_gltf_run *indices = &accessor->sparse_indices, *values = &accessor->sparse_values;
    sn_json json = sn_json_member(sn_json_member(accessor->json, "sparse"), "indices");
    const uint8_t *index_bytes = load_run(gltf, indices), *value_bytes = load_run(gltf, values);
    if (!index_bytes || !value_bytes || !check_unsigned(json, indices->component)) return false;
    for (size_t i = 0; i < indices->count; i++) {
        size_t element =
            (size_t)component_at(index_bytes + i * indices->stride, indices->component);
        if (element >= accessor->dense.count) {
            return SN_JSON_FAIL(json, "names element %zu, but the accessor has %zu", element,
                                accessor->dense.count);
        }
        decode_element(accessor, value_bytes + i * values->stride, element, out);
    }
    return true;
}

static bool decode(sn_gltf *gltf, const sn_gltf_accessor *accessor, output out) {
    const sn_gltf_run *dense = &accessor->dense;
    if (dense->view != SN_NONE) {
        const uint8_t *bytes = load_run(gltf, dense);
        if (!bytes) return false;
        for (size_t i = 0; i < dense->count; i++) {
            decode_element(accessor, bytes + i * dense->stride, i, out);
        }
    }
    return accessor->sparse_indices.count == 0 || apply_sparse(gltf, accessor, out);
}

bool sn_gltf_decode(sn_gltf *gltf, const sn_gltf_accessor *accessor, float *out) {
    return decode(gltf, accessor, (output){.floats = out});
}

bool sn_gltf_decode_finite(sn_gltf *gltf, const sn_gltf_accessor *accessor, float *out) {
    if (!sn_gltf_decode(gltf, accessor, out)) return false;
    for (size_t i = 0; i < accessor->dense.count; i++) {
        if (sn_all_finite(out + i * accessor->dense.width, accessor->dense.width)) continue;
        return SN_JSON_FAIL(accessor->json,
                            "has NaN or infinity in element %zu; correct the source and export "
                            "it again",
                            i);
    }
    return true;
}

static void *make_room(sn_gltf *gltf, const sn_gltf_accessor *accessor, size_t size) {
    return sn_gltf_alloc(gltf, accessor->json, accessor->dense.count, accessor->dense.width * size);
}

float *sn_gltf_floats(sn_gltf *gltf, const sn_gltf_accessor *accessor) {
    float *out = make_room(gltf, accessor, sizeof *out);
    return out && sn_gltf_decode_finite(gltf, accessor, out) ? out : NULL;
}

uint32_t *sn_gltf_integers(sn_gltf *gltf, const sn_gltf_accessor *accessor) {
    if (!check_unsigned(accessor->json, accessor->dense.component)) return NULL;
    uint32_t *out = make_room(gltf, accessor, sizeof *out);
    return out && decode(gltf, accessor, (output){.integers = out}) ? out : NULL;
}
