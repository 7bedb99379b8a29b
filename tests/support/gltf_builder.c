#include "support/gltf_builder.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DATA = 1 << 14, FLOAT = 5126 };

typedef struct builder {
    json_t *views, *accessors;
    uint8_t *data;
    size_t size;
} builder;

static void put_number(builder *b, int component, double number) {
    static const size_t sizes[] = {1, 1, 2, 2, 4, 4, 4};
    float real = (float)number;
    int64_t whole = component == FLOAT ? 0 : (int64_t)number;
    assert_true(b->size + 8 <= MOST_DATA);
    memcpy(b->data + b->size, component == FLOAT ? (void *)&real : &whole, sizes[component - 5120]);
    b->size += sizes[component - 5120];
}

static json_t *append(json_t *list, json_t *entry, json_t *overrides) {
    json_object_update(entry, overrides);
    json_array_append_new(list, entry);
    return json_integer((json_int_t)json_array_size(list) - 1);
}

static int component_of(json_t *object) {
    json_t *component = json_object_get(object, "componentType");
    return component ? (int)json_integer_value(component) : FLOAT;
}

static json_t *add_view(builder *b, json_t *numbers, int component, json_t *overrides) {
    size_t start = b->size;
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        json_t *number = json_array_get(numbers, i);
        put_number(b, component, json_is_string(number) ? NAN : json_number_value(number));
    }
    json_t *view = json_pack("{si si si}", "buffer", 0, "byteOffset", (int)start, "byteLength",
                             (int)(b->size - start));
    b->size = (b->size + 3) / 4 * 4;
    return append(b->views, view, overrides);
}

// The index that `object` stands for, or NULL if it is an ordinary one.
static json_t *index_for(builder *b, json_t *object) {
    static const struct {
        const char *name;
        size_t width;
    } types[] = {{"data", 0}, {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    size_t type = 0;
    while (type < SN_COUNT_OF(types) && !json_object_get(object, types[type].name)) type++;
    if (type == SN_COUNT_OF(types)) return NULL;

    json_t *numbers = json_incref(json_object_get(object, types[type].name)), *index;
    int component = component_of(object);
    json_object_del(object, types[type].name);
    if (types[type].width == 0) {
        json_object_del(object, "componentType");
        index = add_view(b, numbers, component, object);
    } else {
        size_t count = json_array_size(numbers) / types[type].width;
        json_t *view = count ? add_view(b, numbers, component, NULL) : NULL;
        index = append(b->accessors,
                       json_pack("{ss si si so*}", "type", types[type].name, "componentType",
                                 component, "count", (int)count, "bufferView", view),
                       object);
    }
    json_decref(numbers);
    return index;
}

static json_t *expand(builder *b, json_t *node) {
    for (size_t i = 0; i < json_array_size(node); i++) {
        json_t *index = expand(b, json_array_get(node, i));
        if (index) json_array_set_new(node, i, index);
    }
    for (void *i = json_object_iter(node); i; i = json_object_iter_next(node, i)) {
        json_t *index = expand(b, json_object_iter_value(i));
        if (index) json_object_iter_set_new(node, i, index);
    }
    return index_for(b, node);
}

static const char *data_uri(sn_context *context, const builder *b) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = SN_NEW(context, char, 2 * b->size + 8), *out = text;
    for (size_t at = 0; at < b->size; at += 3) {
        int bits = b->data[at] << 16 | b->data[at + 1] << 8 | b->data[at + 2];
        for (size_t i = 0; i < 4; i++) {
            *out++ = (char)(at + i <= b->size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    return sn_format(context, "data:application/octet-stream;base64,%s", text);
}

static const char *build_json(sn_context *context, const char *members, builder *b, bool embeds) {
    json_error_t error;
    json_t *root = json_loads(double_quoted(context, sn_format(context, "{%s}", members)),
                              JSON_REJECT_DUPLICATES, &error);
    if (!root) fail_msg("the test's JSON: %s, at %d of %s", error.text, error.position, members);
    *b = (builder){json_array(), json_array(), SN_NEW(context, uint8_t, MOST_DATA), 0};
    expand(b, root);
    json_t *defaults =
        json_pack("{s{ss} s[{si ss*}] so so}", "asset", "version", "2.0", "buffers", "byteLength",
                  (int)b->size, "uri", embeds ? data_uri(context, b) : NULL, "bufferViews",
                  b->views, "accessors", b->accessors);
    json_array_extend(json_object_get(defaults, "buffers"), json_object_get(root, "buffers"));
    json_object_del(root, "buffers");
    json_object_update_missing(root, defaults);

    size_t size = json_dumpb(root, NULL, 0, 0);
    char *text = SN_NEW(context, char, size + 1);
    json_dumpb(root, text, size, 0);
    json_decref(defaults);
    json_decref(root);
    return text;
}

sn_file build_gltf(sn_context *context, const char *members) {
    builder b;
    const char *text = build_json(context, members, &b, true);
    return (sn_file){"model.gltf", (const uint8_t *)text, strlen(text)};
}

sn_file build_glb(sn_context *context, const char *members) {
    builder b;
    const char *text = build_json(context, members, &b, false);
    uint32_t json_size = (uint32_t)(strlen(text) + 3) / 4 * 4;
    uint32_t size = 28 + json_size + (uint32_t)b.size;
    const uint32_t header[] = {0x46546c67, 2, size, json_size, 0x4e4f534a};
    const uint32_t binary_header[] = {(uint32_t)b.size, 0x004e4942};
    uint8_t *bytes = SN_NEW(context, uint8_t, size + 1);
    memcpy(bytes, header, sizeof header);
    snprintf((char *)bytes + 20, json_size + 1, "%-*s", (int)json_size, text);
    memcpy(bytes + 20 + json_size, binary_header, sizeof binary_header);
    memcpy(bytes + 28 + json_size, b.data, b.size);
    return (sn_file){"model.glb", bytes, size};
}

char *double_quoted(sn_context *context, const char *json) {
    char *text = sn_copy_text(context, json, strlen(json));
    for (char *c = text; (c = strchr(c, '\''));) *c = '"';
    return text;
}

const char *list_bytes(sn_context *context, const void *bytes, size_t size) {
    char *text = SN_NEW(context, char, 5 * size + 1), *out = text;
    for (size_t i = 0; i < size; i++) {
        out += snprintf(out, 6, "%s%d", i ? ", " : "", ((const uint8_t *)bytes)[i]);
    }
    return text;
}

// clang-format off
const char *const varied_gltf =
    "'scene': 0, 'scenes': [{'nodes': [0, 2]}], 'extensionsRequired': ['KHR_mesh_quantization'],"
    "'nodes': [{'name': 'a', 'children': [1], 'rotation': [0, 0, 0.6, 0.8], 'scale': [1, 2, 1]},"
    "          {'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1]},"
    "          {'mesh': 0, 'skin': 0, 'weights': [0.5]}, {'mesh': 0, 'translation': [1, 0, 0]}],"
    "'skins': [{'joints': [1, 0], 'inverseBindMatrices': {'MAT4': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1,"
    "                                                         1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-1,0,1]}}],"
    "'meshes': [{'extras': {'targetNames': ['smile']}, 'primitives': ["
    "  {'material': 0, 'mode': 5, 'indices': {'SCALAR': [0, 1, 2], " AS_UNSIGNED_BYTES "},"
    "   'attributes': {" TRIANGLE ", 'NORMAL': {'VEC3': [0,0,1, 0,0,1, 0,0,1]},"
    "     'TEXCOORD_0': {'VEC2': [0,0, 255,0, 0,255], " AS_UNSIGNED_BYTES ", 'normalized': true},"
    "     'COLOR_0': {'VEC3': [1,0,0, 0,1,0, 0,0,1]},"
    "     'JOINTS_0': {'VEC4': [0,1,0,0, 1,0,0,0, 0,0,0,0], " AS_UNSIGNED_BYTES "},"
    "     'WEIGHTS_0': {'VEC4': [0.5,0.5,0,0, 1,0,0,0, 1,0,0,0]}},"
    "   'targets': [{'POSITION': {'VEC3': [], 'count': 3, 'sparse': {'count': 1,"
    "     'indices': {'bufferView': {'data': [2], " AS_UNSIGNED_BYTES "}, " AS_UNSIGNED_BYTES "},"
    "     'values': {'bufferView': {'data': [0, 0, 1], 'byteStride': 12}}}}}]},"
    "  {'attributes': {" TRIANGLE "}}]}],"
    "'materials': [{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1],"
    "  'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {'rotation': 1}}}}}],"
    "'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'wrapS': 33071}],"
    "'images': [{'bufferView': {'data': [137, 80, 78, 71], " AS_UNSIGNED_BYTES "}}],"
    "'animations': [{'name': 'go', 'channels': ["
    "    {'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}},"
    "    {'sampler': 1, 'target': {'node': 2, 'path': 'weights'}},"
    "    {'sampler': 1, 'target': {'path': 'pointer',"
    "       'extensions': {'KHR_animation_pointer': {'pointer': '/nodes/3/weights/0'}}}}],"
    "  'samplers': [{'input': {'SCALAR': [0, 1]}, 'output': {'VEC4': [0,0,0,1, 0,0,0.6,0.8]}},"
    "    {'input': {'SCALAR': [0, 0.5]}, 'interpolation': 'CUBICSPLINE',"
    "     'output': {'SCALAR': [0,0,1, 1,1,0]}}]}]";
// clang-format on
