#include "support/gltf_builder.h"
#include "support/models.h"

#include <stdio.h>

#define A_MESH "{'name': 'Box', 'primitives': [{'attributes': {" TRIANGLE "}}]}"

static const sn_scene *scene_of(sn_context *context, const char *members) {
    return imported(context, build_gltf(context, members));
}

TEST(joints_are_depth_first_and_know_their_node) {
    const sn_scene *scene =
        scene_of(context, "'nodes': [{}, {'children': [3]}, {'children': [4, 1]}, {}, {}]");
    const int32_t nodes[] = {0, 2, 1, 3, 4}, parents[] = {SN_NONE, SN_NONE, 1, 2, 1};
    for (int32_t i = 0; i < 5; i++) {
        assert_int_equal(scene->joints[i].node, nodes[i]);
        assert_int_equal(scene->joints[i].parent, parents[i]);
    }
}

TEST(matrices_may_mirror_and_flatten) {
    static const double axes[][9] = {{0, 2, 0, -3, 0, 0, 0, 0, 4}, {1, 0, 0, 0, -2, 0, 0, 0, 1},
                                     {0, 1, 0, 1, 0, 0, 0, 0, 1},  {0, 0, 0, 0, 0, 2, 3, 0, 0},
                                     {0, 0, 0, 0, 0, 0, 0, 5, 0},  {0}};
    for (size_t i = 0; i < SN_COUNT_OF(axes); i++) {
        const double *m = axes[i];
        const sn_scene *scene = scene_of(
            context, sn_format(context,
                               "'nodes': [{'children': [1], 'matrix': [%g,%g,%g,0, %g,%g,%g,0, "
                               "%g,%g,%g,0, 7,8,9,1]}, {'translation': [1, 10, 100]}]",
                               m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]));
        assert_point(position_at(context, scene, 1, 0), 7 + m[0] + 10 * m[3] + 100 * m[6],
                     8 + m[1] + 10 * m[4] + 100 * m[7], 9 + m[2] + 10 * m[5] + 100 * m[8], 1e-4);
    }
    assert_string_equal(messages_of(context), "");
}

TEST(transforms_that_gltf_forbids_draw_warnings) {
    scene_of(context, "'nodes': [{'matrix': [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]},"
                      "  {'matrix': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}, {'rotation': [0,0,0,0]},"
                      "  {'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1], 'scale': [2, 2, 2]}]");
    assert_contains(messages_of(context), "nodes[0].matrix has shear");
    assert_contains(messages_of(context), "nodes[1].matrix has a last row");
    assert_contains(messages_of(context), "nodes[2].rotation has length 0");
    assert_contains(messages_of(context), "nodes[3] has both");
}

TEST(identity_matrix_yields_to_a_translation) {
    const sn_scene *scene = scene_of(
        context,
        "'nodes': [{'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], 'translation': [1,2,3]}]");
    assert_point(position_at(context, scene, 0, 0), 1, 2, 3, 0);
}

TEST(hierarchy_that_is_no_tree_is_refused) {
    static const char *const faults[][2] = {
        {"'nodes': [{'children': [0]}]", "nodes[0] is its own ancestor"},
        {"'nodes': [{}, {}, {'children': [1, 3]}, {'children': [2]}]", "is its own ancestor"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]",
         "nodes[1].children[0] is node 2, which is already a child of nodes[0]"},
        {"'nodes': [{'children': [1]}]", "nodes[0].children[0] is 1, but \"nodes\" has 1 entry"},
        {"'scenes': []", "has no nodes and no meshes"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(faults); i++) {
        assert_contains(refusal_of(context, build_gltf(context, faults[i][0])), faults[i][1]);
    }
}

TEST(meshes_outside_the_default_scene_or_switched_off_are_hidden) {
    const sn_scene *scene = scene_of(
        context,
        "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1, 3]}], 'meshes': [" A_MESH "],"
        "'nodes': [{'mesh': 0}, {'children': [2]}, {'mesh': 0, 'name': 'Lid'},"
        "  {'children': [4], 'extensions': {'KHR_node_visibility': {'visible': false}}},"
        "  {'mesh': 0}, {'mesh': 0}]");
    assert_int_equal(scene->mesh_count, 4);
    assert_int_equal(scene->geometry_count, 1);
    for (int32_t i = 0; i < 4; i++) {
        assert_int_equal(scene->meshes[i].hidden, i != 1);
        assert_string_equal(scene->meshes[i].name, i == 1 ? "Lid" : "Box");
    }
}

TEST(meshes_without_nodes_get_a_joint_each) {
    const sn_scene *scene = scene_of(context, "'meshes': [" A_MESH ", " A_MESH "]");
    assert_int_equal(scene->joint_count, 2);
    assert_int_equal(scene->meshes[1].joint, 1);
    assert_false(scene->meshes[1].hidden);
    assert_contains(messages_of(context), "has meshes but no nodes");
}

static sn_file chain_of(sn_context *context, int count) {
    char *nodes = SN_NEW(context, char, 32 * count), *out = nodes;
    for (int i = 1; i < count; i++) out += sprintf(out, "{'children': [%d]},", i);
    return build_gltf(context, sn_format(context, "'nodes': [%s {}]", nodes));
}

TEST(depth_is_limited_only_by_the_number_of_nodes) {
    const sn_scene *scene = imported(context, chain_of(context, SN_MAX_JOINTS));
    assert_int_equal(scene->joints[SN_MAX_JOINTS - 1].parent, SN_MAX_JOINTS - 2);
    assert_contains(refusal_of(context, chain_of(context, SN_MAX_JOINTS + 1)), "limit is 32768");
}

int main(void) {
    RUN_TESTS(
        CASE(joints_are_depth_first_and_know_their_node), CASE(matrices_may_mirror_and_flatten),
        CASE(transforms_that_gltf_forbids_draw_warnings),
        CASE(identity_matrix_yields_to_a_translation), CASE(hierarchy_that_is_no_tree_is_refused),
        CASE(meshes_outside_the_default_scene_or_switched_off_are_hidden),
        CASE(meshes_without_nodes_get_a_joint_each),
        CASE(depth_is_limited_only_by_the_number_of_nodes));
}
