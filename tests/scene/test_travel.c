// Root motion and `in_place`: what leaves the pose, and what the pack stores.
#include "pack/pack.h"
#include "scene/prepare.h"
#include "scene/travel/travel.h"
#include "support/models.h"
#include "support/scenes.h"
#include "support/staging.h"

#include <stdio.h>

enum { GROUND = SN_AXIS_X | SN_AXIS_Z | SN_AXIS_YAW, FRAMES = 30 };

// A chain of `joint_count` joints, a metre apart, with a clip of one second.
static sn_scene mover(sn_context *context, int32_t joint_count, uint32_t axes) {
    sn_scene scene = chain_scene(context, joint_count, 1, 1);
    scene.clips[0].fps = FRAMES;
    scene.clips[0].options.root_axes = axes;
    return scene;
}

static void move(sn_context *context, sn_scene *scene, int32_t joint, sn_vec3 from, sn_vec3 to) {
    add_track(context, scene, SN_TRACK_TRANSLATION, joint, SN_INTERPOLATE_LINEAR, 2,
              (double[]){0, 1}, (float[]){from.x, from.y, from.z, to.x, to.y, to.z});
}

// Turns steadily from one set of Euler angles to another.
static void turn(sn_context *context, sn_scene *scene, int32_t joint, sn_dvec3 from, sn_dvec3 to) {
    double times[FRAMES + 1];
    sn_quat keys[FRAMES + 1];
    for (int i = 0; i <= FRAMES; i++) {
        times[i] = (double)i / FRAMES;
        keys[i] = sn_quat_of(sn_quat_from_euler(sn_lerp(from, to, times[i])));
    }
    add_track(context, scene, SN_TRACK_ROTATION, joint, SN_INTERPOLATE_LINEAR, FRAMES + 1, times,
              (const float *)keys);
}

static sn_scene prepared(sn_context *context, const sn_scene *scene) {
    sn_scene result;
    assert_done(context, sn_prepare_scene(context, scene, &result));
    return result;
}

static const char *refusal(sn_context *context, const sn_scene *scene) {
    sn_baked baked;
    assert_false(sn_bake(context, scene, NULL, &baked));
    return messages_of(context);
}

static sn_placement root_at(const sn_pack *pack, double seconds) {
    const sn_travel_record *record = &pack->travels.records[0];
    sn_scene_travel travel = {.key_count = record->key_count,
                              .keys = (sn_travel_key *)pack->travels.keys + record->first_key};
    return sn_travel_at(&travel, sn_seconds(seconds), SN_SECOND);
}

static void check_root_times_pose_is_source(sn_context *context, const sn_scene *scene,
                                            const sn_pack *pack, int32_t joint) {
    for (int step = 0; step <= 7; step++) {
        sn_time time = sn_seconds(step / 7.0);
        sn_placement root = root_at(pack, step / 7.0);
        sn_dmatrix baked = baked_pose(context, pack, 0, time, NULL).joints[joint];
        sn_dmatrix source = exact_pose(context, scene, 0, time, NULL).joints[joint];
        sn_dvec3 probe = {0.01, 0.02, 0.03}, want = sn_move_point(&source, probe);
        sn_dvec3 got =
            sn_add(root.position, sn_turn_by_yaw(sn_move_point(&baked, probe), root.yaw));
        assert_point(got, want.x, want.y, want.z, 2e-3);
    }
}

TEST(travel_leaves_the_pose_for_the_root) {
    sn_scene scene = mover(context, 3, GROUND);
    move(context, &scene, 0, (sn_vec3){0, 0, 0}, (sn_vec3){0.5f, 0.25f, 2});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_int_equal(pack->travels.records[0].joint, 0);
    assert_int_equal(pack->travels.records[0].key_count, FRAMES + 1);
    assert_point(root_at(pack, 0.2).position, 0.1, 0, 0.4, 1e-6);
    assert_point(baked_pose(context, pack, 0, SN_SECOND, NULL).joints[0].position, 0, 0.25, 0,
                 1e-3);
    assert_null(scene.clips[0].travel);
}

TEST(axes_not_asked_for_stay_in_the_pose) {
    sn_scene scene = mover(context, 3, SN_AXIS_Y | SN_AXIS_Z);
    move(context, &scene, 0, (sn_vec3){0, 0, 0}, (sn_vec3){1, 2, 3});
    turn(context, &scene, 0, (sn_dvec3){0, 0, 0}, (sn_dvec3){0, 90, 0});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_point(root_at(pack, 1).position, 0, 2, 3, 1e-6);
    assert_near(root_at(pack, 1).yaw, 0, 0);
    sn_dmatrix end = baked_pose(context, pack, 0, SN_SECOND, NULL).joints[0];
    assert_point(end.position, 1, 0, 0, 1e-3);
    assert_point(end.axis[2], 1, 0, 0, 1e-3);
}

TEST(yaw_is_not_wrapped_and_the_joint_stays_over_its_place) {
    sn_scene scene = mover(context, 3, GROUND);
    scene.joints[0].rest.translation = (sn_vec3){0, 0, 0.25f};
    turn(context, &scene, 0, (sn_dvec3){0, 0, 0}, (sn_dvec3){0, 450, 0});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_near(root_at(pack, 1).yaw, 2.5 * SN_PI, 1e-5);
    assert_point(root_at(pack, 1).position, -0.25, 0, 0.25, 1e-5);
    assert_point(baked_pose(context, pack, 0, sn_seconds(0.41), NULL).joints[0].position, 0, 0,
                 0.25, 2e-3);
    check_root_times_pose_is_source(context, &scene, pack, 2);
}

TEST(a_somersault_adds_no_yaw) {
    sn_scene scene = mover(context, 3, GROUND);
    move(context, &scene, 0, (sn_vec3){0, 0, 0}, (sn_vec3){0, 0, 3});
    turn(context, &scene, 0, (sn_dvec3){0, 0, 2}, (sn_dvec3){360, 20, 2});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    for (int i = 0; i <= FRAMES; i++) {
        assert_near(root_at(pack, (double)i / FRAMES).yaw, SN_PI / 9 * i / FRAMES, 0.1);
    }
    assert_near(root_at(pack, 1).yaw, SN_PI / 9, 1e-3);
}

TEST(travel_is_in_model_space_under_any_parent) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        sn_scene scene = mover(context, 4, GROUND);
        // The parent's -Y is the model's -Z, and its -Z the model's Y.
        scene.joints[0].rest.rotation = sn_quat_of(sn_quat_about(0, 90));
        scene.joints[0].rest.scale = (sn_vec3){mirrored ? -0.5f : 0.5f, 0.5f, 0.5f};
        move(context, &scene, 1, (sn_vec3){0, 1, 0}, (sn_vec3){0, 5, 0});
        turn(context, &scene, 1, (sn_dvec3){0, 0, 0}, (sn_dvec3){0, 0, -180});
        const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
        assert_int_equal(pack->travels.records[0].joint, 1);
        assert_near(root_at(pack, 1).yaw, mirrored ? -SN_PI : SN_PI, 1e-5);
        assert_point(root_at(pack, 1).position, 0, 0, 3, 1e-5);
        check_root_times_pose_is_source(context, &scene, pack, 3);
    }
}

TEST(a_foot_beside_the_joint_comes_along) {
    sn_scene scene = mover(context, 4, GROUND);
    scene.joints[3].parent = 0;
    move(context, &scene, 1, (sn_vec3){0, 1, 0}, (sn_vec3){0, 1, 2});
    move(context, &scene, 3, (sn_vec3){1, 0, 0}, (sn_vec3){1, 0, 3});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_int_equal(pack->travels.records[0].joint, 1);
    check_root_times_pose_is_source(context, &scene, pack, 3);
}

TEST(a_clip_recorded_elsewhere_comes_home_and_faces_forward) {
    sn_scene scene = mover(context, 3, GROUND);
    move(context, &scene, 0, (sn_vec3){5, 0, 7}, (sn_vec3){7, 0, 7});
    turn(context, &scene, 0, (sn_dvec3){0, 90, 0}, (sn_dvec3){0, 90, 0});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_point(root_at(pack, 1).position, 0, 0, 2, 1e-5);
    sn_dmatrix middle = baked_pose(context, pack, 0, SN_SECOND / 2, NULL).joints[0];
    assert_point(middle.position, 0, 0, 0, 1e-3);
    assert_point(middle.axis[2], 0, 0, 1, 1e-3);
}

TEST(a_sudden_start_between_frames_gets_more_keys) {
    sn_scene scene = mover(context, 3, GROUND);
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_LINEAR, 2,
              (double[]){31.0 / 60, 1}, (float[]){0, 0, 0, 0, 0, 2});
    assert_int_equal(prepared(context, &scene).clips[0].travel->key_count, 61);
}

TEST(in_place_drops_the_travel_and_keeps_the_sway) {
    sn_scene scene = mover(context, 3, 0);
    scene.clips[0].options.in_place = true;
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_LINEAR, 3,
              (double[]){0, 0.5, 1}, (float[]){0, 0, 0, 0.05f, 0.1f, 1, 0, 0, 2});
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_int_equal(pack->travels.count, 0);
    assert_point(baked_pose(context, pack, 0, SN_SECOND / 2, NULL).joints[0].position, 0.05, 0.1, 0,
                 1e-3);
}

TEST(in_place_holds_a_clip_that_goes_out_and_back) {
    sn_scene scene = mover(context, 3, 0);
    scene.clips[0].options.in_place = true;
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_LINEAR, 3,
              (double[]){0, 0.5, 1}, (float[]){0, 0, 0, 0, 0, 9, 0, 0, 0});
    sn_scene held = prepared(context, &scene);
    assert_point(position_at(context, &held, 0, 0.5), 0, 0, 2 * 0.2, 1e-5);
}

TEST(an_arm_that_waves_is_no_travel) {
    sn_scene scene = mover(context, 4, GROUND);
    turn(context, &scene, 2, (sn_dvec3){0, 0, 0}, (sn_dvec3){0, 60, 60});
    assert_int_equal(bake_pack(context, &scene, &(sn_baked){0})->travels.count, 0);
    assert_contains(messages_of(context), "no joint travels");
}

// The figure's hips stand 0.94 m above its toes, so the least jump that counts is 0.094 m.
static const char *warnings_for(const char *options, const char *channel, double metres) {
    static char text[512];
    sn_context own = {0};
    pack_of_text(&own, sn_format(&own,
                                 "extends: tests/cast/figure.yaml\n"
                                 "clips: {go: {%s, keys: {root: {%s: [[0, 0], [1, %g]]}}}}",
                                 options, channel, metres));
    snprintf(text, sizeof text, "%s", messages_of(&own));
    sn_context_free(&own);
    return text;
}

TEST(a_loop_that_jumps_back_is_told_its_cure) {
    (void)context;
    const char *text = warnings_for("loop: true", "move_z", 0.6);
    assert_contains(text, "clip \"go\" loops, but its hips end 0.6 m from where they began");
    assert_contains(text, "`in_place: true`");
    assert_contains(text, "`root_motion: true`");
    assert_contains(warnings_for("seamless: true", "move_x", 0.1), "end 0.1 m from");
    assert_contains(warnings_for("loop: true, root_motion: {axes: z}", "move_x", 1), "x and z");
    assert_contains(warnings_for("loop: true, in_place: true", "move_y", 1), "if it climbs");
}

TEST(a_clip_that_does_not_jump_back_gets_no_warning) {
    (void)context;
    static const char *const options[] = {"loop: false", "loop: pingpong",
                                          "loop: true, in_place: true",
                                          "loop: true, root_motion: true"};
    for (size_t i = 0; i < SN_COUNT_OF(options); i++)
        assert_string_equal(warnings_for(options[i], "move_z", 0.6), "");
    assert_string_equal(warnings_for("loop: true", "move_z", 0.09), "");
    assert_string_equal(warnings_for("loop: true, root_motion: {axes: y}", "move_y", 1), "");
}

TEST(mistakes_are_reported_together) {
    sn_scene scene = mover(context, 3, GROUND);
    sn_scene_clip clips[] = {scene.clips[0], scene.clips[0], scene.clips[0]};
    scene.clips = clips;
    scene.clip_count = 3;
    scene.joints[0].name = "pelvis";
    clips[0].options.root_joint.text = "pelvis";
    clips[0].options.in_place = true;
    clips[1].options.root_joint.text = "j1";
    clips[2].options.root_joint.text = "pelvs";
    const char *messages = refusal(context, &scene);
    assert_contains(messages, "both `root_motion`");
    assert_contains(messages, "from \"pelvis\", not \"j1\"");
    assert_contains(messages, "did you mean \"pelvis\"");
}

int main(void) {
    RUN_TESTS(
        CASE(travel_leaves_the_pose_for_the_root), CASE(axes_not_asked_for_stay_in_the_pose),
        CASE(yaw_is_not_wrapped_and_the_joint_stays_over_its_place), CASE(a_somersault_adds_no_yaw),
        CASE(travel_is_in_model_space_under_any_parent), CASE(a_foot_beside_the_joint_comes_along),
        CASE(a_clip_recorded_elsewhere_comes_home_and_faces_forward),
        CASE(a_sudden_start_between_frames_gets_more_keys),
        CASE(in_place_drops_the_travel_and_keeps_the_sway),
        CASE(in_place_holds_a_clip_that_goes_out_and_back), CASE(an_arm_that_waves_is_no_travel),
        CASE(a_loop_that_jumps_back_is_told_its_cure),
        CASE(a_clip_that_does_not_jump_back_gets_no_warning), CASE(mistakes_are_reported_together));
}
