#include "support/gltf_builder.h"
#include "support/models.h"

#include <string.h>

// Node 1 has two morphs.
#define FACE                                                                                       \
    "'nodes': [{}, {'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {" TRIANGLE "},"        \
    "'targets': [{}, {}]}]}],"
#define MOVES "'node': 0, 'path': 'translation'"
#define TWO_KEYS "'input': {'SCALAR': [0, 1]}, "
#define TWO_POINTS "'output': {'VEC3': [0,0,0, 2,4,6]}"
#define POINTER(path)                                                                              \
    "'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': '" path "'}}"

static const sn_scene *scene_of(sn_context *context, const char *members) {
    return imported(context, build_gltf(context, members));
}

static model_pose midway(sn_context *context, const char *members) {
    return exact_pose(context, scene_of(context, members), 0, SN_SECOND / 2, NULL);
}

TEST(weights_channel_gives_each_morph_its_own_keys_and_tangents) {
    model_pose pose =
        midway(context, FACE CLIP_OF("'node': 1, 'path': 'weights'", TWO_KEYS
                                     "'interpolation': 'CUBICSPLINE',"
                                     "'output': {'SCALAR': [9,9, 0,1, 4,0,  0,8, 1,3, 9,9]}"));
    // Halfway, a Hermite curve is the mean of its ends plus an eighth of out less in.
    assert_near(pose.weights[0], 0.5 + 4.0 / 8, 1e-12);
    assert_near(pose.weights[1], 2 - 8.0 / 8, 1e-12);
}

TEST(integer_outputs_are_normalised) {
    model_pose pose = midway(
        context,
        FACE CLIP_OF("'node': 1, 'path': 'weights'", TWO_KEYS
                     "'output': {'SCALAR': [0,51, 255,51], 'normalized': true, " AS_UNSIGNED_BYTES
                     "}"));
    assert_near(pose.weights[0], 0.5, 1e-7);
    assert_near(pose.weights[1], 0.2, 1e-7);
    pose = midway(context, FACE CLIP_OF("'node': 0, 'path': 'rotation'",
                                        TWO_KEYS "'output': {'VEC4': [0,0,0,127, 0,0,-90,90],"
                                                 "'normalized': true, " AS_BYTES "}"));
    assert_point(pose.joints[0].axis[0], sqrt(0.5), -sqrt(0.5), 0, 1e-7);
}

TEST(pointers_reach_transforms_and_weights) {
    model_pose pose =
        midway(context, FACE CLIP_OF(POINTER("/nodes/1/translation"), TWO_KEYS TWO_POINTS));
    assert_point(pose.joints[1].position, 1, 2, 3, 0);
    pose = midway(context, FACE CLIP_OF(POINTER("/nodes/1/weights"),
                                        TWO_KEYS "'output': {'SCALAR': [0,0, 1,3]}"));
    assert_near(pose.weights[1], 1.5, 0);
    pose = midway(context, FACE CLIP_OF(POINTER("/nodes/1/weights/1"),
                                        TWO_KEYS "'output': {'SCALAR': [0, 1]}"));
    assert_near(pose.weights[0], 0, 0);
    assert_near(pose.weights[1], 0.5, 0);
    assert_string_equal(messages_of(context), "");
}

TEST(channel_for_something_else_is_left_out_but_keeps_the_length) {
    static const char *const targets[][2] = {
        {POINTER("/materials/0/emissiveFactor"), "\"/materials/0/emissiveFactor\", which is left"},
        {POINTER("/nodes/2/scale"), "\"/nodes/2/scale\", which is left"},
        {POINTER("/nodes/1/weights/2"), "\"/nodes/1/weights/2\", which is left"},
        {"'node': 0, 'path': 'weights'", "the node has no morph targets"},
        {"'node': 0, 'path': 'translate'", "did you mean \"translation\"?"}};
    for (size_t i = 0; i < SN_COUNT_OF(targets); i++) {
        const sn_scene *scene = scene_of(
            context, sn_format(context, FACE CLIP_OF("%s", TWO_KEYS TWO_POINTS), targets[i][0]));
        assert_int_equal(scene->clips[0].track_count, 0);
        assert_int_equal(scene->clips[0].duration, SN_SECOND);
        assert_contains(messages_of(context), targets[i][1]);
    }
}

TEST(channel_with_no_node_is_ignored) {
    const sn_scene *scene = scene_of(context, FACE CLIP_OF("'path': 'scale'", TWO_KEYS TWO_POINTS));
    assert_int_equal(scene->clips[0].track_count, 0);
    assert_int_equal(scene->clips[0].duration, 0);
    assert_string_equal(messages_of(context), "");
}

TEST(later_channel_replaces_an_earlier_one_of_its_own_clip_only) {
    const sn_scene *scene = scene_of(
        context, FACE "'animations': [{'samplers': [{" TWO_KEYS TWO_POINTS "},"
                      "    {" TWO_KEYS "'output': {'VEC3': [7,0,0, 7,0,0]}}],"
                      "  'channels': [{'sampler': 0, 'target': {" MOVES "}},"
                      "               {'sampler': 1, 'target': {" MOVES "}}]},"
                      "{'samplers': [{" TWO_KEYS TWO_POINTS "}],"
                      "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}},"
                      "               {'sampler': 0, 'target': {" MOVES "}}]}]");
    assert_point(position_at(context, scene, 0, 0.5), 7, 0, 0, 0);
    assert_int_equal(scene->clips[1].track_count, 2);
    assert_int_equal(context->warning_count, 1);
}

TEST(keys_before_zero_and_empty_rotations_draw_warnings) {
    const sn_scene *scene =
        scene_of(context, FACE CLIP_OF(MOVES, "'input': {'SCALAR': [-1, 1]}, " TWO_POINTS));
    assert_point(position_at(context, scene, 0, 0), 1, 2, 3, 0);
    assert_contains(messages_of(context), "begins at -1 seconds");
    scene_of(context, FACE CLIP_OF("'node': 0, 'path': 'rotation'",
                                   TWO_KEYS "'output': {'VEC4': [], 'count': 2}"));
    assert_contains(messages_of(context), "has rotations of length 0");
}

TEST(frame_rate_is_guessed_from_the_keys) {
    static const struct {
        double rate, frames[4], guess;
    } cases[] = {
        {24, {0, 1, 2, 3}, 24},
        {60, {100, 101, 107, 130}, 60},
        {25, {0, 7, 18, 51}, 25},
        {24, {0, 5, 12, 29}, 24},
        {15, {0, 1, 2, 3}, 15},
        {30000.0 / 1001, {0, 1, 2, 3}, 30000.0 / 1001},
        {120, {7200, 7201, 7202, 7203}, 120},
        {1, {0, 1, 2, 3}, 30},
        {1, {0, 0, 0, 0}, 30},
        {1, {0, 0.3137, 0.7712, 1.9011}, 30},
    };
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        const double *f = cases[i].frames, rate = cases[i].rate;
        const sn_scene *scene = scene_of(
            context, sn_format(context,
                               FACE CLIP_OF(MOVES, "'input': {'SCALAR': [%.9f, %.9f, %.9f, %.9f]},"
                                                   "'output': {'VEC3': [], 'count': 4}"),
                               f[0] / rate, f[1] / rate, f[2] / rate, f[3] / rate));
        assert_near(scene->clips[0].fps, cases[i].guess, 1e-9);
    }
}

TEST(faults_name_the_thing) {
    static const char *const faults[][2] = {
        {"'input': {'SCALAR': [1, 0.5]}, " TWO_POINTS, "go back, from 1 to 0.5 at key 1"},
        {"'input': {'SCALAR': [0, 'nan']}, " TWO_POINTS, "has NaN or infinity in element 1"},
        {"'input': {'SCALAR': [0, 1e9]}, " TWO_POINTS, "past the limit of 24 hours"},
        {"'input': {'SCALAR': []}, " TWO_POINTS, "has no key times"},
        {"'input': {'SCALAR': [], 'count': 2000000000}, " TWO_POINTS, "limit for a file of this"},
        {TWO_KEYS "'output': {'VEC3': [0,0,0]}", "output has 1 values, but its 2 keys need 2"},
        {TWO_KEYS TWO_POINTS ", 'interpolation': 'CUBICSPLINE'", "its 2 keys need 6"},
        {TWO_KEYS TWO_POINTS ", 'interpolation': 'linear'", "did you mean \"LINEAR\"?"},
        {TWO_KEYS "'output': {'VEC2': [0,0, 1,1]}", "samplers[0].output must be VEC3"},
        {TWO_POINTS, "animations[0].samplers[0].input is missing"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(faults); i++) {
        const char *members = sn_format(context, FACE CLIP_OF(MOVES, "%s"), faults[i][0]);
        assert_contains(refusal_of(context, build_gltf(context, members)), faults[i][1]);
    }
}

int main(void) {
    RUN_TESTS(CASE(weights_channel_gives_each_morph_its_own_keys_and_tangents),
              CASE(integer_outputs_are_normalised), CASE(pointers_reach_transforms_and_weights),
              CASE(channel_for_something_else_is_left_out_but_keeps_the_length),
              CASE(channel_with_no_node_is_ignored),
              CASE(later_channel_replaces_an_earlier_one_of_its_own_clip_only),
              CASE(keys_before_zero_and_empty_rotations_draw_warnings),
              CASE(frame_rate_is_guessed_from_the_keys), CASE(faults_name_the_thing));
}
