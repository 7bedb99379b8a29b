// Accessors, primitives, skins and morph targets.
#include "support/gltf_builder.h"
#include "support/models.h"

#define POINTS_AT(accessor) MESH_OF("{'mode': 0, 'attributes': {'POSITION': " accessor "}}")
#define JOINTS(set, numbers) "'JOINTS_" #set "': {'VEC4': [" numbers "], " AS_UNSIGNED_SHORTS "}"
#define WEIGHTS(set, numbers) "'WEIGHTS_" #set "': {'VEC4': [" numbers "]}"
#define ORIGIN "'mode': 0, 'attributes': {'POSITION': {'VEC3': [0, 0, 0]}"
// Joints 0, 1 and 2 lie a unit along X, Y and Z, so a vertex at the origin goes to its weights.
#define SKINNED(primitives)                                                                        \
    "'nodes': [{'translation': [1,0,0]}, {'translation': [0,1,0]}, {'translation': [0,0,1]},"      \
    "{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0, 1, 2]}],"                                   \
    "'meshes': [{'primitives': [" primitives "]}]"
#define SPARSE(indices, values)                                                                    \
    "'sparse': {'count': 2, 'values': {'bufferView': {'data': [" values "]}}, 'indices': {"        \
    "'bufferView': {'data': [" indices "], " AS_UNSIGNED_SHORTS "}, " AS_UNSIGNED_SHORTS "}}"

static const sn_scene *scene_of(sn_context *context, const char *members) {
    return imported(context, build_glb(context, members));
}

static const sn_dvec3 *vertices_of(sn_context *context, const char *members) {
    return exact_pose(context, scene_of(context, members), SN_NONE, 0, NULL).vertices[0];
}

TEST(quantised_components_scale_as_the_specification_says) {
    static const struct {
        const char *accessor;
        sn_dvec3 point;
    } cases[] = {
        {"[-128, -127, 127], 'normalized': true, " AS_BYTES, {-1, -1, 1}},
        {"[0, 51, 255], 'normalized': true, " AS_UNSIGNED_BYTES, {0, 0.2, 1}},
        {"[-32768, 4681, 32767], 'normalized': true, " AS_SHORTS, {-1, 1.0 / 7, 1}},
        {"[0, 13107, 65535], 'normalized': true, " AS_UNSIGNED_SHORTS, {0, 0.2, 1}},
        {"[-128, 5, 127], " AS_BYTES, {-128, 5, 127}},
        {"[0, 5, 65535], " AS_UNSIGNED_SHORTS, {0, 5, 65535}},
    };
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        sn_dvec3 p = cases[i].point;
        const char *members = sn_format(context, POINTS_AT("{'VEC3': %s}"), cases[i].accessor);
        assert_point(vertices_of(context, members)[0], p.x, p.y, p.z, 1e-7);
    }
}

TEST(strided_view_need_not_pad_its_last_element) {
    const sn_dvec3 *vertices = vertices_of(
        context, POINTS_AT("{'VEC3': [], 'count': 2, 'byteOffset': 4,"
                           " 'bufferView': {'data': [9, 1,2,3, 9,9, 4,5,6], 'byteStride': 20}}"));
    assert_point(vertices[0], 1, 2, 3, 0);
    assert_point(vertices[1], 4, 5, 6, 0);
}

TEST(sparse_elements_replace_a_view_or_zeros) {
    const char *const bases[] = {"[], 'count': 3", "[1,1,1, 1,1,1, 1,1,1]"};
    for (int i = 0; i < 2; i++) {
        const sn_dvec3 *vertices = vertices_of(
            context,
            sn_format(context, POINTS_AT("{'VEC3': %s, " SPARSE("0, 2", "2,3,4, 5,6,7") "}"),
                      bases[i]));
        assert_point(vertices[0], 2, 3, 4, 0);
        assert_point(vertices[1], i, i, i, 0);
        assert_point(vertices[2], 5, 6, 7, 0);
    }
}

TEST(strips_and_fans_become_triangles_and_lines_none) {
#define FOUR "'attributes': {'POSITION': {'VEC3': [], 'count': 4}}"
    const sn_scene_geometry *geometry =
        scene_of(context,
                 MESH_OF("{'mode': 5, " FOUR "}, {'mode': 1, " FOUR "}, {'attributes': {}},"
                         "{'mode': 6, " FOUR
                         ", 'indices': {'SCALAR': [3, 2, 1, 0], " AS_UNSIGNED_INTS "}}, {" FOUR
                         "}"))
            ->geometries;
    const uint32_t indices[] = {0, 1, 2, 1, 3, 2, 10, 9, 11, 9, 8, 11, 12, 13, 14};
    assert_int_equal(geometry->part_count, 5);
    assert_int_equal(geometry->vertex_count, 16);
    assert_int_equal(geometry->index_count, SN_COUNT_OF(indices));
    assert_memory_equal(geometry->indices, indices, sizeof indices);
    assert_contains(messages_of(context), "primitives[4] ends with part of a triangle");
}

TEST(attribute_that_one_primitive_lacks_is_neutral_there) {
    const sn_scene_geometry *geometry =
        scene_of(context,
                 MESH_OF("{'attributes': {" TRIANGLE "}},"
                         "{" ORIGIN ", 'NORMAL': {'VEC3': [1, 0, 0]},"
                         "'TEXCOORD_0': {'VEC2': [0.5, 0.25]}, 'COLOR_0': {'VEC3': [0.2, 0, 7]}}},"
                         "{" ORIGIN
                         ", 'COLOR_0': {'VEC4': [257, 514, 771, 1028], " AS_UNSIGNED_SHORTS "}}}"))
            ->geometries;
    const uint8_t colors[] = {255, 255, 255, 255, 51, 0, 255, 255, 1, 2, 3, 4};
    const float uvs[] = {0, 0, 0.5f, 0.25f};
    assert_memory_equal(geometry->colors + 8, colors, sizeof colors);
    assert_memory_equal(geometry->uvs + 4, uvs, sizeof uvs);
    assert_point(sn_dvec3_of(geometry->normals[2]), 0, 0, 1, 0);
    assert_point(sn_dvec3_of(geometry->normals[3]), 1, 0, 0, 0);
}

TEST(normal_that_is_nan_draws_only_a_warning) {
    scene_of(context, MESH_OF("{" ORIGIN ", 'NORMAL': {'VEC3': ['nan', 0, 0]}}}"));
    assert_contains(messages_of(context), "accessors[1] has NaN or infinity, which is read as 0");
}

TEST(mesh_without_vertices_bakes) {
    sn_baked baked;
    const sn_pack *pack =
        bake_pack(context, scene_of(context, MESH_OF("{'attributes': {}}")), &baked);
    assert_int_equal(sn_get_mesh(pack, 0).part_count, 1);
    assert_int_equal(sn_get_mesh(pack, 0).vertex_count, 0);
}

TEST(weights_of_every_set_are_normalised_together) {
    // clang-format off
    const sn_dvec3 *vertices = vertices_of(context, SKINNED(
        "{" ORIGIN "," JOINTS(0, "0,0,0,0") "," WEIGHTS(0, "1,0,0,0") "," JOINTS(1, "0,0,0,1") ","
            WEIGHTS(1, "0,0,0,2") "," JOINTS(2, "2,0,0,0") "," WEIGHTS(2, "5,0,0,0") "}},"
        "{" ORIGIN "," JOINTS(0, "1,65535,9,2") "," WEIGHTS(0, "0.1,0,-0.00001,0.1") "}}"));
    // clang-format on
    assert_point(vertices[0], 0.125, 0.25, 0.625, 1e-7);
    assert_point(vertices[1], 0, 0.5, 0.5, 1e-7);
    assert_string_equal(messages_of(context), "");
}

TEST(vertex_without_weights_follows_its_first_joint) {
    const sn_dvec3 *vertices = vertices_of(
        context,
        SKINNED("{" ORIGIN "," JOINTS(0, "2,1,0,0") "," WEIGHTS(0, "0,0,0,0") "}}, {" ORIGIN "}}"));
    assert_point(vertices[0], 0, 0, 1, 0);
    assert_point(vertices[1], 1, 0, 0, 0);
    assert_contains(messages_of(context), "primitives[0] has no skin weights on 1 of its vertices");
}

TEST(skin_on_a_mesh_without_joints_is_dropped) {
    assert_int_equal(scene_of(context, SKINNED("{" ORIGIN "}}"))->meshes[0].skin, SN_NONE);
    assert_contains(messages_of(context), "nodes[3] has a skin, but its mesh has no JOINTS_0");
}

TEST(each_instance_has_its_own_morph_weights) {
    const sn_scene *scene = scene_of(
        context,
        "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [1, 2]}], 'meshes': [{"
        "'weights': [0.5, 0], 'extras': 'note', 'primitives': [{" ORIGIN "}}, {" ORIGIN "},"
        "'extras': {'targetNames': ['smile', 7]}, 'targets': ["
        "  {'POSITION': {'VEC3': [1, 0, 0]}}, {'POSITION': {'VEC3': [0, 1, 0]}}]}]}]");
    assert_int_equal(scene->morph_count, 4);
    assert_string_equal(scene->morphs[2].name, "smile");
    assert_string_equal(scene->morphs[3].name, "");
    assert_int_equal(scene->morphs[2].joint, 1);
    model_pose pose = exact_pose(context, scene, SN_NONE, 0, NULL);
    assert_point(pose.vertices[0][1], 0.5, 0, 0, 0);
    assert_point(pose.vertices[1][0], 0, 0, 0, 0);
    assert_point(pose.vertices[1][1], 1, 2, 0, 0);
}

TEST(faults_name_the_thing) {
    // clang-format off
    static const char *const faults[][2] = {
        {POINTS_AT("{'VEC3': [1,2,3], 'byteOffset': 4}"), "accessors[0] runs past the end of bufferViews[0]"},
        {POINTS_AT("{'VEC3': [1,2,3], 'count': 2147483647}"), "accessors[0] runs past"},
        {POINTS_AT("{'VEC3': [1,2,3], 'count': 4294967297}"), "accessors[0].count must be a whole"},
        {POINTS_AT("{'VEC3': [], 'count': 1, 'bufferView': {'data': [1], 'byteLength': 12}}"),
         "bufferViews[0] runs past the end of buffers[0]"},
        {POINTS_AT("{'VEC3': [], 'count': 1, 'bufferView': {'data': [1,2,3], 'byteStride': 8}}"),
         "a byteStride of 8"},
        {POINTS_AT("{'VEC3': [], 'count': 1, 'bufferView': {'data': [1,2,3], 'buffer': 1}}")
         ", 'buffers': [{'byteLength': 12}]", "buffers[1] has no \"uri\""},
        {POINTS_AT("{'VEC3': [1,2,3], 'type': 'vec3'}"), "did you mean \"VEC3\"?"},
        {POINTS_AT("{'VEC3': [1,2,3], 'componentType': 5124}"), "componentType is 5124"},
        {POINTS_AT("{'VEC2': [1,2]}"), "POSITION must be VEC3, but accessors[0] is VEC2"},
        {POINTS_AT("{'VEC3': [1,2,3, 1,'nan',3]}"), "accessors[0] has NaN or infinity in element 1"},
        {POINTS_AT("{'VEC3': [], 'count': 2, " SPARSE("0, 2", "1,1,1, 1,1,1") "}"),
         "accessors[0].sparse.indices names element 2, but the accessor has 2"},
        {POINTS_AT("{'VEC3': [], 'count': 2, " SPARSE("0, 1", "1,1,1") "}"),
         "accessors[0].sparse.values runs past"},
        {POINTS_AT("{'VEC3': [], 'count': 16777217}"), "the limit of 16777216 vertices"},
        {POINTS_AT("{'VEC3': [], 'count': 16777216}"), "the limit for a file of this size"},
        {MESH_OF("{'attributes': {" TRIANGLE ", 'NORMAL': {'VEC3': [0,0,1]}}}"),
         "NORMAL has 1 elements, but the primitive has 3 vertices"},
        {MESH_OF("{'attributes': {" TRIANGLE "}, 'indices': {'SCALAR': [0,1,3], " AS_UNSIGNED_BYTES "}}"),
         "indices names vertex 3 in element 2"},
        {MESH_OF("{'attributes': {" TRIANGLE "}, 'indices': {'SCALAR': [0,1,2]}}"), "unsigned integer"},
        {MESH_OF("{'attributes': {" TRIANGLE "}, 'mode': 7}"), "mode must be a whole number from 0 to 6"},
        {SKINNED("{" ORIGIN "," JOINTS(0, "3,0,0,0") "," WEIGHTS(0, "1,0,0,0") "}}"),
         "JOINTS_0 binds vertex 0 to joint 3, but its skin has 3"},
        {SKINNED("{" ORIGIN "," JOINTS(0, "0,1,0,0") "," WEIGHTS(0, "2,-1,0,0") "}}"), "negative weight"},
        {SKINNED("{" ORIGIN "," JOINTS(0, "0,0,0,0") "}}"), "attributes.WEIGHTS_0 is missing"},
        {"'nodes': [{}], 'skins': [{'joints': []}]", "skins[0].joints must have from 1"},
        {"'nodes': [{}, {}], 'skins': [{'joints': [0, 1], 'inverseBindMatrices': {'MAT4': [], 'count': 1}}]",
         "inverseBindMatrices has 1 matrices for 2 joints"},
    };
    // clang-format on
    for (size_t i = 0; i < SN_COUNT_OF(faults); i++) {
        assert_contains(refusal_of(context, build_glb(context, faults[i][0])), faults[i][1]);
    }
}

int main(void) {
    RUN_TESTS(CASE(quantised_components_scale_as_the_specification_says),
              CASE(strided_view_need_not_pad_its_last_element),
              CASE(sparse_elements_replace_a_view_or_zeros),
              CASE(strips_and_fans_become_triangles_and_lines_none),
              CASE(attribute_that_one_primitive_lacks_is_neutral_there),
              CASE(normal_that_is_nan_draws_only_a_warning), CASE(mesh_without_vertices_bakes),
              CASE(weights_of_every_set_are_normalised_together),
              CASE(vertex_without_weights_follows_its_first_joint),
              CASE(skin_on_a_mesh_without_joints_is_dropped),
              CASE(each_instance_has_its_own_morph_weights), CASE(faults_name_the_thing));
}
