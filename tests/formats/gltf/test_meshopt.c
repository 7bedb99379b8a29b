// The streams are made by meshoptimizer's own encoder.
#include "support/gltf_builder.h"
#include "support/models.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#define PLACEHOLDER "'buffers': [{'byteLength': 4096}], "

typedef struct stream {
    uint8_t bytes[1024];
    size_t size;
} stream;

static const float corners[] = {0, 0, 0, 1.5f, 0, 0, 0, -2, 0.25f};

static stream vertex_stream(const void *elements, size_t count, size_t stride, int version) {
    stream s;
    meshopt_encodeVertexVersion(version);
    s.size = meshopt_encodeVertexBuffer(s.bytes, sizeof s.bytes, elements, count, stride);
    assert_true(s.size > 0);
    return s;
}

// The stream is the first thing in the file's data, and the view's own place is in buffer 1.
static sn_file compressed(sn_context *context, const stream *s, size_t count, size_t stride,
                          const char *how, const char *members) {
    return build_glb(
        context,
        sn_format(context,
                  "'extras': [{'data': [%s], " AS_UNSIGNED_BYTES "}, {'data': [], 'buffer': 1,"
                  "  'byteOffset': 0, 'byteLength': %zu, 'byteStride': %zu, 'extensions': {"
                  "  '%s_meshopt_compression': {'buffer': 0, 'byteLength': %zu, 'count': %zu,"
                  "  'byteStride': %zu, %s}}}], %s",
                  list_bytes(context, s->bytes, s->size), count * stride, stride,
                  s->bytes[0] == 0xa1 ? "KHR" : "EXT", s->size, count, stride, how, members));
}

#define ATTRIBUTES "'mode': 'ATTRIBUTES'"
#define IN_VIEW(type, count) "{'" type "': [], 'bufferView': 1, 'count': " #count
#define CORNERS MESH_OF("{'attributes': {'POSITION': " IN_VIEW("VEC3", 3) "}}}")

TEST(vertices_are_decoded_with_and_without_the_exponential_filter) {
    stream plain = vertex_stream(corners, 3, 12, 0);
    const sn_scene *scene =
        imported(context, compressed(context, &plain, 3, 12, ATTRIBUTES, PLACEHOLDER CORNERS));
    assert_memory_equal(scene->geometries[0].positions, corners, sizeof corners);

    // An exponent in the top byte, and a signed mantissa below it.
    const uint32_t packed[] = {0, 0, 0, 0xff000003, 0, 0, 0, 0x01ffffff, 0xfe000001};
    stream filtered = vertex_stream(packed, 3, 12, 0);
    scene =
        imported(context, compressed(context, &filtered, 3, 12,
                                     ATTRIBUTES ", 'filter': 'EXPONENTIAL'", PLACEHOLDER CORNERS));
    assert_memory_equal(scene->geometries[0].positions, corners, sizeof corners);
}

TEST(normals_and_rotations_come_through_their_filters) {
    const float unit[] = {0.6f, 0, -0.8f, 0};
    int16_t packed[4];
    meshopt_encodeFilterOct(packed, 1, 8, 16, unit);
    stream s = vertex_stream(packed, 1, 8, 0);
    // clang-format off
    const sn_scene *scene = imported(context, compressed(context, &s, 1, 8,
        ATTRIBUTES ", 'filter': 'OCTAHEDRAL'",
        PLACEHOLDER MESH_OF("{'mode': 0, 'attributes': {'POSITION': {'VEC3': [0,0,0]},"
                            "'NORMAL': " IN_VIEW("VEC3", 1) ", 'normalized': true, " AS_SHORTS "}}}")));
    assert_point(sn_dvec3_of(scene->geometries[0].normals[0]), 0.6, 0, -0.8, 1e-4);

    meshopt_encodeFilterQuat(packed, 1, 8, 16, unit);
    s = vertex_stream(packed, 1, 8, 0);
    scene = imported(context, compressed(context, &s, 1, 8, ATTRIBUTES ", 'filter': 'QUATERNION'",
        PLACEHOLDER "'nodes': [{}]," CLIP_OF("'node': 0, 'path': 'rotation'", "'input': {'SCALAR': [0]},"
            "'output': " IN_VIEW("VEC4", 1) ", 'normalized': true, " AS_SHORTS "}")));
    // clang-format on
    // Half a turn about (0.6, 0, -0.8).
    assert_point(exact_pose(context, scene, 0, 0, NULL).joints[0].axis[0], -0.28, 0, -0.96, 1e-4);
}

TEST(both_kinds_of_index_stream_are_decoded) {
    const unsigned indices[] = {0, 1, 2, 2, 1, 3};
    const char *members =
        PLACEHOLDER MESH_OF("{'attributes': {'POSITION': {'VEC3': [], 'count': 4}},"
                            "'indices': " IN_VIEW("SCALAR", 6) ", " AS_UNSIGNED_SHORTS "}}");
    meshopt_encodeIndexVersion(1);
    for (int sequence = 0; sequence < 2; sequence++) {
        stream s;
        s.size = (sequence ? meshopt_encodeIndexSequence
                           : meshopt_encodeIndexBuffer)(s.bytes, sizeof s.bytes, indices, 6);
        const char *how = sequence ? "'mode': 'INDICES'" : "'mode': 'TRIANGLES'";
        const sn_scene *scene = imported(context, compressed(context, &s, 6, 2, how, members));
        assert_memory_equal(scene->geometries[0].indices, indices, sizeof indices);
    }
}

#if MESHOPTIMIZER_VERSION >= 1000
TEST(newer_streams_are_decoded_or_explained) {
    const float color[] = {1, 0.2f, 0.6f, 1};
    uint16_t packed[4];
    meshopt_encodeFilterColor(packed, 1, 8, 16, color);
    stream s = vertex_stream(packed, 1, 8, 1);
    // clang-format off
    const sn_scene *scene = imported(context, compressed(context, &s, 1, 8,
        ATTRIBUTES ", 'filter': 'COLOR'",
        PLACEHOLDER MESH_OF("{'mode': 0, 'attributes': {'POSITION': {'VEC3': [0,0,0]},"
                            "'COLOR_0': " IN_VIEW("VEC4", 1) ", " AS_UNSIGNED_SHORTS "}}}")));
    // clang-format on
    const uint8_t expected[] = {255, 51, 153, 255};
    assert_memory_equal(scene->geometries[0].colors, expected, sizeof expected);
}
#elif MESHOPTIMIZER_VERSION < 230
TEST(newer_streams_are_decoded_or_explained) {
    stream s = {{0xa1}, 64};
    assert_contains(
        refusal_of(context, compressed(context, &s, 3, 12, ATTRIBUTES, PLACEHOLDER CORNERS)),
        "docs/building.md");
    const char *with_fallback = "'buffers': [{'byteLength': 36, 'uri': 'data:;base64,"
                                "AAAAAAAAAAAAAAAAAADAPwAAAAAAAAAAAAAAAAAAAMAAAIA+'}]," CORNERS;
    const sn_scene *scene =
        imported(context, compressed(context, &s, 3, 12, ATTRIBUTES, with_fallback));
    assert_memory_equal(scene->geometries[0].positions, corners, sizeof corners);
}
#else
TEST(newer_streams_are_decoded_or_explained) {
    skip(); // this version has the newer streams but not their filter
}
#endif

// Debian's library is built with its assertions on.
TEST(no_layout_or_damage_reaches_an_assertion) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                          "COLOR"};
    static const size_t strides[] = {0, 1, 2, 4, 6, 8, 12, 256, 260};
    const uint8_t zeros[4 * 256] = {0};
    unsigned seed = 3;
    int refused = 0, read = 0;
    for (int i = 0; i < 3000; i++) {
        sn_context own = {0};
        size_t count = (size_t)rand_r(&seed) % 5, stride = strides[rand_r(&seed) % 9];
        stream s = vertex_stream(zeros, count + !count, stride == 8 ? 8 : 4, 0);
        if (i % 2) s.bytes[(size_t)rand_r(&seed) % s.size] = (uint8_t)rand_r(&seed);
        if (i % 5 == 0) s.bytes[0] = i % 10 ? 0xe1 : 0xd1;
        const char *how = sn_format(&own, "'mode': '%s', 'filter': '%s'", modes[i % 3],
                                    filters[rand_r(&seed) % 5]),
                   *refusal;
        sn_file file = compressed(&own, &s, count, stride, how,
                                  PLACEHOLDER MESH_OF("{'attributes': {'POSITION': " IN_VIEW(
                                      "VEC3", 0) ", " AS_BYTES "}}}"));
        read += try_import(&(sn_reader){.context = &own}, file, &refusal) != NULL;
        refused += strstr(refusal, "meshopt_compression") != NULL;
        sn_context_free(&own);
    }
    assert_true(read > 10 && refused > 1000);
}

int main(void) {
    RUN_TESTS(CASE(vertices_are_decoded_with_and_without_the_exponential_filter),
              CASE(normals_and_rotations_come_through_their_filters),
              CASE(both_kinds_of_index_stream_are_decoded),
              CASE(newer_streams_are_decoded_or_explained),
              CASE(no_layout_or_damage_reaches_an_assertion));
}
