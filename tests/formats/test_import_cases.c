// Faults that users have reported in other importers, each posed exactly and through a pack.
#include "support/gltf_builder.h"
#include "support/models.h"

#include <string.h>

// A scene with its pack. Every check is made on both.
typedef struct model {
    sn_context *context;
    const sn_scene *scene;
    const sn_pack *pack;
    sn_baked baked;
} model;

static model model_of(sn_context *context, sn_file file) {
    model m = {.context = context, .scene = imported(context, file)};
    m.pack = bake_pack(context, m.scene, &m.baked);
    return m;
}

static model gltf_model(sn_context *context, const char *members) {
    return model_of(context, build_glb(context, members));
}

enum { EXACT, BAKED };
enum { ON_FRAME = 1, BETWEEN_FRAMES = 10 }; // the error bound's multiples

static model_pose pose_of(const model *m, int path, double seconds) {
    int32_t clip = m->scene->clip_count ? 0 : SN_NONE;
    if (path == EXACT) return exact_pose(m->context, m->scene, clip, sn_seconds(seconds), NULL);
    return baked_pose(m->context, m->pack, clip, sn_seconds(seconds), NULL);
}

// The keys are floats, which alone makes an error in proportion to the distance.
static double allowed(const model *m, int path, int multiple, sn_dvec3 expected) {
    return 1e-6 * (1 + sn_length(expected)) + (path == BAKED ? multiple * m->baked.tolerance : 0);
}

static void expect_joint(const model *m, const char *name, double seconds, int multiple,
                         sn_dvec3 expected) {
    int32_t joint = sn_scene_find_joint(m->scene, name);
    assert_int_not_equal(joint, SN_NONE);
    for (int path = EXACT; path <= BAKED; path++) {
        assert_point(pose_of(m, path, seconds).joints[joint].position, expected.x, expected.y,
                     expected.z, allowed(m, path, multiple, expected));
    }
}

static void expect_vertex(const model *m, int32_t mesh, int32_t vertex, sn_dvec3 expected) {
    for (int path = EXACT; path <= BAKED; path++) {
        assert_point(pose_of(m, path, 0).vertices[mesh][vertex], expected.x, expected.y, expected.z,
                     allowed(m, path, ON_FRAME, expected));
    }
}

#define AT(x, y, z) ((sn_dvec3){x, y, z})
#define ARM "'nodes': [{'name': 'a', 'children': [1]}, {'name': 'tip', 'translation': [1, 0, 0]}],"
#define MOVES_A "'node': 0, 'path': 'translation'"

TEST(one_key_holds_at_any_time) {
    static const char *const samplers[] = {
        "'input': {'SCALAR': [0]}, 'output': {'VEC3': [1,2,3]}",
        "'input': {'SCALAR': [0.5]}, 'output': {'VEC3': [1,2,3]}",
        "'input': {'SCALAR': [0, 0]}, 'output': {'VEC3': [1,2,3, 1,2,3]}",
        ("'input': {'SCALAR': [0]}, 'output': {'VEC3': [9,9,9, 1,2,3, 9,9,9]},"
         "'interpolation': 'CUBICSPLINE'")};
    for (size_t i = 0; i < SN_COUNT_OF(samplers); i++) {
        model m = gltf_model(context, sn_format(context, ARM CLIP_OF(MOVES_A, "%s"), samplers[i]));
        assert_int_equal(m.scene->clips[0].duration, i == 1 ? SN_SECOND / 2 : 0);
        for (int t = -1; t < 4; t++) expect_joint(&m, "a", t * 0.3, ON_FRAME, AT(1, 2, 3));
    }
}

TEST(one_bvh_frame_holds_at_any_time) {
    model m =
        model_of(context, text_file(context, "still.bvh",
                                    "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Yposition\n"
                                    "}\nMOTION\nFrames: 1\nFrame Time: 0\n2\n"));
    assert_int_equal(m.scene->clips[0].duration, 0);
    for (int t = -1; t < 2; t++) expect_joint(&m, "a", t, ON_FRAME, AT(0, 2, 0));
}

// The turn takes +Z to +Y. The skinned node lies under the armature too, which must not count.
TEST(armature_transform_applies_once_to_joints_and_skin) {
    model m = gltf_model(
        context, "'nodes': [{'children': [1, 2], 'scale': [0.01, 0.01, 0.01],"
                 "           'rotation': [-0.70710678, 0, 0, 0.70710678]},"
                 "  {'name': 'hips', 'translation': [0, 0, 100]}, {'mesh': 0, 'skin': 0}],"
                 "'skins': [{'joints': [1],"
                 "  'inverseBindMatrices': {'MAT4': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-100,1]}}],"
                 "'meshes': [{'primitives': [{'mode': 0, 'attributes': {"
                 "  'POSITION': {'VEC3': [10, 20, 180]}, 'WEIGHTS_0': {'VEC4': [1,0,0,0]},"
                 "  'JOINTS_0': {'VEC4': [0,0,0,0], " AS_UNSIGNED_BYTES "}}}]}]");
    expect_joint(&m, "hips", 0, ON_FRAME, AT(0, 1, 0));
    expect_vertex(&m, 0, 0, AT(0.1, 1.8, -0.2));
}

TEST(unkeyed_joints_rest_and_first_key_holds_and_children_may_come_first) {
    model m = gltf_model(
        context,
        "'nodes': [{'name': 'tip', 'translation': [1, 0, 0]}, {'name': 'b', 'children': [0]},"
        "          {'name': 'a', 'children': [1], 'translation': [0, 0, 5]}]," CLIP_OF(
            "'node': 1, 'path': 'translation'",
            "'input': {'SCALAR': [0.5, 1]}, 'output': {'VEC3': [0,1,0, 0,3,0]}"));
    assert_int_equal(m.scene->clips[0].duration, SN_SECOND);
    expect_joint(&m, "a", 0.75, ON_FRAME, AT(0, 0, 5));
    expect_joint(&m, "tip", 0, ON_FRAME, AT(1, 1, 5));
    expect_joint(&m, "tip", 0.49, BETWEEN_FRAMES, AT(1, 1, 5));
    expect_joint(&m, "tip", 0.75, BETWEEN_FRAMES, AT(1, 2, 5));
}

TEST(three_interpolations_share_a_clip) {
    model m = gltf_model(
        context,
        "'nodes': [{'name': 'step'}, {'name': 'line'}, {'name': 'cubic'}], 'animations': [{"
        "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
        "             {'sampler': 1, 'target': {'node': 1, 'path': 'translation'}},"
        "             {'sampler': 2, 'target': {'node': 2, 'path': 'translation'}}], 'samplers': ["
        "{'input': {'SCALAR': [0, 0.7]}, 'output': {'VEC3': [0,0,0, 0,1,0]}, 'interpolation': "
        "'STEP'},"
        "{'input': {'SCALAR': [0.25, 1.25]}, 'output': {'VEC3': [0,0,0, 0,2,0]}},"
        "{'input': {'SCALAR': [0, 2]}, 'interpolation': 'CUBICSPLINE',"
        " 'output': {'VEC3': [7,7,7, 0,0,0, 0,3,0,  0,-1,0, 0,1,0, 7,7,7]}}]}]");
    for (int i = 0; i <= 200; i++) {
        double seconds = i / 100.0, t = seconds / 2;
        // The specification's Hermite basis, with tangents times the 2 s between the keys.
        double cubic = 2 * (t * t * t - 2 * t * t + t) * 3 + (-2 * t * t * t + 3 * t * t) +
                       2 * (t * t * t - t * t) * -1;
        expect_joint(&m, "step", seconds, ON_FRAME, AT(0, i >= 70, 0));
        expect_joint(&m, "line", seconds, BETWEEN_FRAMES,
                     AT(0, 2 * sn_clamp(seconds - 0.25, 0, 1), 0));
        expect_joint(&m, "cubic", seconds, BETWEEN_FRAMES, AT(0, cubic, 0));
    }
    expect_joint(&m, "step", 0.69998, ON_FRAME, AT(0, 0, 0));
}

TEST(opposite_quaternions_make_no_turn) {
    model m = gltf_model(context, ARM CLIP_OF("'node': 0, 'path': 'rotation'",
                                              "'input': {'SCALAR': [0, 1]},"
                                              "'output': {'VEC4': [0,0,0.6,0.8, 0,0,-0.6,-0.8]}"));
    for (int i = 0; i <= 8; i++) expect_joint(&m, "tip", i / 8.0, ON_FRAME, AT(0.28, 0.96, 0));
}

TEST(opposite_quaternions_make_no_turn_on_a_cubic) {
    model m = gltf_model(context,
                         ARM CLIP_OF("'node': 0, 'path': 'rotation'",
                                     "'input': {'SCALAR': [0, 1]}, 'interpolation': 'CUBICSPLINE',"
                                     "'output': {'VEC4': [0,0,0,0, 0,0,0.6,0.8, 0,0,0,0,"
                                     "                    0,0,0,0, 0,0,-0.6,-0.8, 0,0,0,0]}"));
    for (int i = 0; i <= 8; i++) expect_joint(&m, "tip", i / 8.0, ON_FRAME, AT(0.28, 0.96, 0));
}

TEST(shear_survives) {
    model m = gltf_model(context, "'nodes': [{'children': [1], 'scale': [2, 1, 1]},"
                                  "  {'children': [2], 'rotation': [0, 0, 0.38268343, 0.92387953]},"
                                  "  {'name': 'tip', 'translation': [1, 0, 0]}]");
    expect_joint(&m, "tip", 0, ON_FRAME, AT(sqrt(2), sqrt(0.5), 0));
}

TEST(each_skin_has_its_own_joints_in_its_own_order) {
    model m = gltf_model(
        context,
        "'nodes': [{'children': [1, 2, 3]}, {'translation': [1, 0, 0]}, {'translation': [0, 2, 0]},"
        "  {'translation': [0, 0, 3]}, {'mesh': 0, 'skin': 0}, {'mesh': 0, 'skin': 1}],"
        "'skins': [{'joints': [3, 1]}, {'joints': [2, 3, 0]}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': {'VEC3': [0,0,0, 0,0,0, 0,0,0]},"
        "  'JOINTS_0': {'VEC4': [0,0,0,0, 1,0,0,0, 0,1,0,0], " AS_UNSIGNED_BYTES "},"
        "  'WEIGHTS_0': {'VEC4': [1,0,0,0, 1,0,0,0, 0.25,0.75,0,0]}}}]}]");
    expect_vertex(&m, 0, 0, AT(0, 0, 3));
    expect_vertex(&m, 0, 1, AT(1, 0, 0));
    expect_vertex(&m, 0, 2, AT(0.75, 0, 0.75));
    expect_vertex(&m, 1, 0, AT(0, 2, 0));
    expect_vertex(&m, 1, 1, AT(0, 0, 3));
    expect_vertex(&m, 1, 2, AT(0, 0.5, 2.25));
}

TEST(skinned_mesh_with_no_skin_rides_its_node) {
    model m = gltf_model(
        context, "'nodes': [{'translation': [0, 2, 0]}, {'mesh': 0, 'skin': 0, 'scale': [9, 9, 9]},"
                 "  {'mesh': 0, 'translation': [0, 0, 5]}], 'skins': [{'joints': [1, 0]}],"
                 "'meshes': [{'primitives': [{'mode': 0, 'attributes': {"
                 "  'POSITION': {'VEC3': [1, 0, 0]}, 'WEIGHTS_0': {'VEC4': [1,0,0,0]},"
                 "  'JOINTS_0': {'VEC4': [1,0,0,0], " AS_UNSIGNED_BYTES "}}}]}]");
    expect_vertex(&m, 0, 0, AT(1, 2, 0));
    expect_vertex(&m, 1, 0, AT(1, 0, 5));
}

TEST(bvh_turns_in_the_order_of_its_channels) {
    model m = model_of(
        context,
        text_file(context, "turn.bvh",
                  "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\n"
                  "CHANNELS 3 Zrotation Xrotation Yrotation\nJOINT child\n{\nOFFSET 0 1 0\n"
                  "CHANNELS 0\n}\n}\nMOTION\nFrames: 1\nFrame Time: 0.1\n90 90 0\n"));
    expect_joint(&m, "child", 0, ON_FRAME, AT(0, 0, 1));
}

// The last channel turns the point first.
static sn_dvec3 turned(sn_dvec3 point, const char *order, const double *degrees) {
    double p[3] = {point.x, point.y, point.z};
    for (int i = 2; i >= 0; i--) {
        int from = (order[i] - 'X' + 1) % 3, to = (from + 1) % 3;
        double c = cos(degrees[i] * SN_PI / 180), s = sin(degrees[i] * SN_PI / 180), was = p[from];
        p[from] = c * was - s * p[to];
        p[to] = s * was + c * p[to];
    }
    return AT(p[0], p[1], p[2]);
}

TEST(each_bvh_joint_has_its_own_channel_order) {
    static const char *const orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ"};
    static const double angles[] = {20, -50, 110, 35, 70, -140};
    for (size_t i = 0; i < SN_COUNT_OF(orders) * SN_COUNT_OF(orders); i++) {
        const char *a = orders[i / SN_COUNT_OF(orders)], *b = orders[i % SN_COUNT_OF(orders)];
        const char *text = sn_format(
            context,
            "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 %crotation %crotation %crotation\n"
            "JOINT b\n{\nOFFSET 0 1 0\nCHANNELS 3 %crotation %crotation %crotation\n"
            "JOINT tip\n{\nOFFSET 0.3 0.5 0.7\n}\n}\n}\n"
            "MOTION\nFrames: 2\nFrame Time: 0.5\n0 0 0 0 0 0\n20 -50 110 35 70 -140\n",
            a[0], a[1], a[2], b[0], b[1], b[2]);
        model m = model_of(context, text_file(context, "orders.bvh", text));
        sn_dvec3 in_a = sn_add(AT(0, 1, 0), turned(AT(0.3, 0.5, 0.7), b, angles + 3));
        expect_joint(&m, "tip", 0.5, ON_FRAME, turned(in_a, a, angles));
    }
}

TEST(accessor_past_its_buffer_is_named) {
    const char *members =
        "'nodes': [{}], 'extras': [{'SCALAR': [0]}, {'VEC3': [1,2,3], 'count': 2}]";
    assert_contains(refusal_of(context, build_gltf(context, members)), "accessors[1] runs past");
    assert_contains(refusal_of(context, build_glb(context, members)), "accessors[1] runs past");
}

TEST(bound_holds_at_ntsc_rate_under_a_large_parent_to_the_last_frame) {
    enum { FRAMES = 300 };
    const char *times = "0", *rotations = "0,0,0,1";
    for (int i = 1; i < FRAMES; i++) {
        times = sn_format(context, "%s,%.9g", times, (float)(i * 1001 / 30000.0));
        rotations = sn_format(context, "%s,0,0,%.9g,%.9g", rotations, sin(sin(i * 0.2) / 2),
                              cos(sin(i * 0.2) / 2));
    }
    model m = gltf_model(
        context,
        sn_format(context,
                  "'nodes': [{'children': [1], 'scale': [100, 100, 100]}, {'children': [2]},"
                  "  {'name': 'tip', 'translation': [0, 0.018, 0]}]," CLIP_OF(
                      "'node': 1, 'path': 'rotation'",
                      "'input': {'SCALAR': [%s]}, 'output': {'VEC4': [%s]}"),
                  times, rotations));
    assert_near(m.scene->clips[0].fps, 30000.0 / 1001, 1e-9);
    assert_near(m.baked.tolerance, 0.0001, 1e-8);
    for (int i = 0; i < FRAMES; i++) {
        double angle = sin(i * 0.2);
        expect_joint(&m, "tip", (float)(i * 1001 / 30000.0), ON_FRAME,
                     AT(-1.8 * sin(angle), 1.8 * cos(angle), 0));
    }
}

int main(void) {
    RUN_TESTS(CASE(one_key_holds_at_any_time), CASE(one_bvh_frame_holds_at_any_time),
              CASE(armature_transform_applies_once_to_joints_and_skin),
              CASE(unkeyed_joints_rest_and_first_key_holds_and_children_may_come_first),
              CASE(three_interpolations_share_a_clip), CASE(opposite_quaternions_make_no_turn),
              CASE(opposite_quaternions_make_no_turn_on_a_cubic), CASE(shear_survives),
              CASE(each_skin_has_its_own_joints_in_its_own_order),
              CASE(skinned_mesh_with_no_skin_rides_its_node),
              CASE(bvh_turns_in_the_order_of_its_channels),
              CASE(each_bvh_joint_has_its_own_channel_order),
              CASE(accessor_past_its_buffer_is_named),
              CASE(bound_holds_at_ntsc_rate_under_a_large_parent_to_the_last_frame));
}
