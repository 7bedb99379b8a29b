#include "base/hash.h"
#include "support/gltf_builder.h"
#include "support/running.h"

#include <math.h>
#include <string.h>

static const char *const paths[] = {"", "--exact"};

static json_t *pose_by(sn_context *context, size_t path, const char *arguments) {
    return json_of(context, sn_format(context, "pose %s %s", arguments, paths[path]));
}

TEST(joints_are_in_model_space) {
    write_arm(context);
    double half = sqrt(0.5);
    for (size_t i = 0; i < SN_COUNT_OF(paths); i++) {
        json_t *tip = value_at(pose_by(context, i, "arm.bvh --time 1"), "joints/2");
        assert_near(number_at(tip, "node"), 2, 0);
        assert_numbers(tip, "position", 2e-4, -1, 1, 0);
        assert_numbers(tip, "rotation", 2e-4, 0, 0, half, half);
        assert_numbers(tip, "scale", 2e-4, 1, 1, 1);
        assert_numbers(tip, "matrix", 2e-4, 0, 1, 0, -1, 0, 0, 0, 0, 1, -1, 1, 0);
    }
    assert_contains(output_of(context, "pose arm.bvh --time 1 --exact"),
                    "1  elbow   0.0000  1.0000  0.0000  0.0000  0.0000  0.7071  0.7071\n");
}

TEST(exact_follows_the_source_whatever_the_tolerance) {
    write_arm(context);
    json_t *pose = json_of(context, "pose arm.bvh --time 0.1 --exact --tolerance 1");
    double angle = 9 * M_PI / 180;
    assert_numbers(pose, "joints/2/position", 2e-7, -sin(angle), 1 + cos(angle), 0);
}

TEST(time_is_clamped_to_the_clip) {
    write_arm(context);
    for (size_t i = 0; i < SN_COUNT_OF(paths); i++) {
        assert_true(
            json_equal(pose_by(context, i, "arm.bvh --time -3"), pose_by(context, i, "arm.bvh")));
        assert_true(json_equal(pose_by(context, i, "arm.bvh --time 1e300"),
                               pose_by(context, i, "arm.bvh --time 1")));
    }
}

TEST(a_clip_goes_by_name_or_index_and_without_one_it_is_the_rest_pose) {
    write_hero(context);
    for (size_t i = 0; i < SN_COUNT_OF(paths); i++) {
        json_t *named = pose_by(context, i, "hero.yaml --clip lunge --time 0.25");
        assert_numbers(named, "joints/1/position", 1e-4, 0, 1, 0.5);
        assert_true(json_equal(named, pose_by(context, i, "hero.yaml --clip #2 --time 0.25")));
        json_t *rest = pose_by(context, i, "hero.yaml --time 0.25");
        assert_true(json_is_null(value_at(rest, "clip")));
        assert_numbers(rest, "joints/1/matrix", 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0);
    }
    assert_contains(run_sinew(context, "pose hero.yaml --time 0.25").err, "without --clip");
    write_arm(context);
    assert_numbers(json_of(context, "pose arm.bvh --rest --time 1"), "joints/2/position", 0, 0, 2,
                   0);
}

TEST(scale_and_up_apply_on_top) {
    write_model(context, "'nodes': [{'translation': [1, 2, 3]}]");
    assert_numbers(json_of(context, "pose model.gltf --scale 2 --up z"), "joints/0/position", 1e-6,
                   2, 6, -4);
}

TEST(vertices_are_morphed_then_skinned_in_the_file_s_order) {
    write_model(context,
                "'nodes': [{'translation': [0, 0, 5], 'scale': [2, 2, 2]}, {'mesh': 0, 'skin': 0}],"
                "'skins': [{'joints': [0]}], 'meshes': [{'name': 'Sail', 'weights': [0.5],"
                "'primitives': [{'attributes': {" TRIANGLE ", 'JOINTS_0': {" AS_UNSIGNED_BYTES
                ", 'VEC4': [0,0,0,0, 0,0,0,0, 0,0,0,0]}, 'WEIGHTS_0': {'VEC4': [1,0,0,0, 1,0,0,0, "
                "1,0,0,0]}}, 'targets': [{" TRIANGLE "}]}]}]");
    for (size_t i = 0; i < SN_COUNT_OF(paths); i++) {
        json_t *mesh = value_at(pose_by(context, i, "model.gltf --vertices"), "meshes/0");
        assert_string_equal(text_at(mesh, "name"), "Sail");
        assert_near(number_at(mesh, "node"), 1, 0);
        assert_numbers(mesh, "weights", 0, 0.5);
        assert_int_equal(count_at(mesh, "vertices"), 3);
        assert_numbers(mesh, "vertices/1", 1e-6, 3, 0, 5);
        assert_numbers(mesh, "vertices/2", 1e-6, 0, 3, 5);
        assert_null(
            json_object_get(value_at(pose_by(context, i, "model.gltf"), "meshes/0"), "vertices"));
    }
}

TEST(floats_take_the_fewest_digits) {
    write_model(context, "'nodes': [{'translation': [0.1, 16777216, 1e-45]}]");
    assert_contains(output_of(context, "pose model.gltf --exact --json"),
                    "\"position\": [0.1, 16777216, 1e-45]");
}

TEST(any_float_reads_back_as_itself) {
    float values[300];
    const char *nodes = "{}";
    uint64_t seed = 1;
    for (size_t i = 0; i < SN_COUNT_OF(values); i++) {
        values[i] = (float)ldexp(sn_random_unit(&seed) - 0.5, (int)(sn_random(&seed) % 160) - 120);
        nodes = sn_format(context, "%s, {'translation': [%.17g, 0, 0]}", nodes, values[i]);
    }
    write_model(context, sn_format(context, "'nodes': [%s]", nodes));
    json_t *pose = json_of(context, "pose model.gltf --exact");
    for (size_t i = 0; i < SN_COUNT_OF(values); i++) {
        const char *path = sn_format(context, "joints/%zu/position/0", i + 1);
        assert_near((float)number_at(pose, path), values[i], 0);
    }
}

TEST(a_number_that_overflows_is_null_with_a_warning) {
    write_model(context, "'nodes': [{'scale': [1e30, 1, 1], 'children': [1]},"
                         "{'translation': [1e30, 0, 0]}]");
    json_t *pose = json_of(context, "pose model.gltf --exact");
    assert_true(json_is_null(value_at(pose, "joints/1/position/0")));
    assert_contains(run_sinew(context, "pose model.gltf --exact --json").err, "written as null");
}

int main(void) {
    RUN_TESTS(CASE(joints_are_in_model_space),
              CASE(exact_follows_the_source_whatever_the_tolerance),
              CASE(time_is_clamped_to_the_clip),
              CASE(a_clip_goes_by_name_or_index_and_without_one_it_is_the_rest_pose),
              CASE(scale_and_up_apply_on_top),
              CASE(vertices_are_morphed_then_skinned_in_the_file_s_order),
              CASE(floats_take_the_fewest_digits), CASE(any_float_reads_back_as_itself),
              CASE(a_number_that_overflows_is_null_with_a_warning));
}
