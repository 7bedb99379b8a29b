// Roles, mirroring, root motion and footsteps on real characters and motion capture.
#include "pack/pack.h"
#include "scene/body/body.h"
#include "scene/body/gait.h"
#include "scene/prepare.h"
#include "scene/travel/travel.h"
#include "support/models.h"
#include "support/scenes.h"

#define KNIGHT "characters/Knight.glb"
#define UAL "characters/UAL/AnimationLibrary_Godot_Standard.gltf"
#define ACCAD "bvh/accad/Male1_B3_Walk.bvh"

static const char *const checked_roles[] = {"hips",           "head",       "left_lower_arm",
                                            "left_lower_leg", "right_foot", "left_foot_2"};

// The joint for each of those roles, or NULL. Where `by_shape`, no names are needed to find them.
static const struct character {
    const char *file;
    bool z_up, by_shape;
    const char *joints[SN_COUNT_OF(checked_roles)];
} characters[] = {
    {KNIGHT, false, true, {"hips", "head", "lowerarm.l", "lowerleg.l", "foot.r"}},
    {UAL, false, true, {"DEF-hips", "DEF-head", "DEF-forearm.L", "DEF-shin.L", "DEF-foot.R"}},
    {"characters/HumanMale.glb", false, true, {"pelvis", "head", "lowerarm_l", "calf_l", "foot_r"}},
    {"characters/RobotExpressive.glb",
     false,
     true,
     {"Body", "Head", "LowerArm.L", "LowerLeg.L", "Foot.R"}},
    {"characters/cryptovoxels.vrm",
     false,
     true,
     {"Hips", "Head", "Left elbow", "Left knee", "Right ankle"}},
    {"gltf/khronos/CesiumMan.glb",
     false,
     true,
     {"Skeleton_torso_joint_1", "Skeleton_neck_joint_2", "Skeleton_arm_joint_L__3_",
      "leg_joint_L_2", "leg_joint_R_3"}},
    {"characters/Fox.glb",
     false,
     true,
     {"b_Hip_01", "b_Head_05", NULL, "b_LeftLeg02_016", "b_RightFoot01_021", "b_LeftHand_011"}},
    {"characters/Horse.glb",
     false,
     true,
     {"Back", "Head", NULL, "BackLowerLeg.L", "IKBackLeg.R", "IKFrontLeg.L"}},
    {"characters/Dragon.glb",
     false,
     false,
     {"hips", "head", "wing_2_l", "back_ankle_l", "back_foot_r", "front_foot_l"}},
    {"characters/Spider.glb",
     false,
     false,
     {"hips", "head", NULL, "leg_d_2_l", "leg_d_tip_r", "leg_c_tip_l"}},
    {"bvh/cmu/09_01.bvh", false, true, {"Hips", "Head", "LeftForeArm", "LeftLeg", "RightFoot"}},
    {ACCAD, false, true, {"Hips", "Head", "LeftForeArm", "LeftLeg", "RightFoot"}},
    {"bvh/other/cmu_max_131_03.bvh",
     false,
     true,
     {"Hips", "Head", "LeftElbow", "LeftKnee", "RightAnkle"}},
    {"bvh/other/rokoko_jesse_dance.bvh",
     false,
     true,
     {"Hips", "Head", "LeftForeArm", "LeftLeg", "RightFoot"}},
    {"bvh/other/fair_dab.bvh", true, true, {"Hips", "Head", "LeftForeArm", "LeftLeg", "RightFoot"}},
    {"bvh/other/blender_Walk_Loop.bvh",
     true,
     true,
     {"DEF-hips", "DEF-head", "DEF-forearm.L", "DEF-shin.L", "DEF-foot.R"}},
    {"bvh/other/makehuman_tpose.bvh",
     true,
     false,
     {"root", "head", "lowerarm01.L", "lowerleg01.L", "foot.R"}},
};

// With only the clip of that name, or with NULL only the first.
static sn_scene load(sn_context *context, const char *path, bool z_up, const char *clip) {
    sn_scene scene;
    sn_file file = read_whole(context, sn_format(context, ASSETS "%s", path));
    assert_done(context, sn_import(&(sn_reader){.context = context}, &file,
                                   (sn_conversion){.z_up = z_up}, &scene));
    if (clip) {
        assert_int_not_equal(sn_scene_find_clip(&scene, clip), SN_NONE);
        scene.clips += sn_scene_find_clip(&scene, clip);
    }
    scene.clip_count = scene.clip_count > 0;
    return scene;
}

static void check_roles(sn_context *context, const struct character *character, bool has_names) {
    sn_scene scene = load(context, character->file, character->z_up, NULL), prepared;
    const char **names = SN_NEW(context, const char *, scene.joint_count);
    for (int32_t i = 0; i < scene.joint_count; i++) {
        names[i] = scene.joints[i].name;
        if (!has_names) scene.joints[i].name = sn_format(context, "bone%d", i);
    }
    assert_done(context, sn_prepare_scene(context, &scene, &prepared));
    for (size_t i = 0; i < SN_COUNT_OF(checked_roles); i++) {
        sn_role_record role;
        assert_true(sn_parse_role(checked_roles[i], &role));
        int32_t joint = sn_joint_with_role(prepared.body->roles, scene.joint_count, role);
        assert_string_equal(joint == SN_NONE ? "" : names[joint],
                            character->joints[i] ? character->joints[i] : "");
    }
}

TEST(roles_are_found_with_names_and_without) {
    for (size_t i = 0; i < SN_COUNT_OF(characters); i++) {
        check_roles(context, &characters[i], true);
        if (characters[i].by_shape) check_roles(context, &characters[i], false);
    }
}

// No real rig is quite symmetric, and each side keeps its own bones.
TEST(mirrored_joints_lie_at_their_partners_reflections) {
    for (size_t i = 0; i < SN_COUNT_OF(characters); i++) {
        sn_scene scene = load(context, characters[i].file, characters[i].z_up, NULL);
        const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
        sn_local_pose *pose = sn_local_pose_create(pack, NULL);
        sn_matrix *before = SN_NEW(context, sn_matrix, scene.joint_count);
        sn_matrix *after = SN_NEW(context, sn_matrix, scene.joint_count);
        sn_sample(pose, scene.clip_count - 1, SN_SECOND / 3);
        sn_to_model(pose, before);
        sn_mirror(pose);
        sn_to_model(pose, after);
        sn_local_pose_destroy(pose);
        for (int32_t joint = 0; joint < scene.joint_count; joint++) {
            sn_joint_role role = sn_get_joint_role(pack, joint);
            if (role.role == SN_ROLE_NONE) continue;
            sn_dvec3 image = sn_dmatrix_of(&before[role.mirror]).position;
            assert_point(sn_dmatrix_of(&after[joint]).position, -image.x, image.y, image.z,
                         0.04 * sn_get_pack_info(pack).height);
        }
    }
}

static sn_travel_key last_key(const sn_pack *pack) {
    return pack->travels.keys[pack->travels.records[0].key_count - 1];
}

TEST(a_roll_travels_straight_whether_by_its_root_or_its_hips) {
    for (int by_hips = 0; by_hips < 2; by_hips++) {
        sn_scene scene = load(context, UAL, false, "Roll_RM");
        scene.clips->options.root_axes = SN_AXIS_X | SN_AXIS_Z | SN_AXIS_YAW;
        scene.clips->options.root_joint.text = by_hips ? "DEF-hips" : NULL;
        const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
        assert_string_equal(scene.joints[pack->travels.records->joint].name,
                            by_hips ? "DEF-hips" : "root");
        assert_near(last_key(pack).z, 5, 0.1);
        assert_near(last_key(pack).yaw, 0, 0.1);
    }
}

// It was recorded across the room, with hips whose own axes face along X.
TEST(a_captured_walk_starts_at_home_and_goes_forward) {
    sn_scene scene = load(context, ACCAD, false, NULL);
    int32_t left = sn_scene_find_joint(&scene, "LeftUpLeg");
    int32_t right = sn_scene_find_joint(&scene, "RightUpLeg");
    sn_dvec3 walked =
        sn_subtract(position_at(context, &scene, 0, 60), position_at(context, &scene, 0, 0));
    scene.clips->options.root_axes = SN_AXIS_X | SN_AXIS_Z | SN_AXIS_YAW;
    const sn_pack *pack = bake_pack(context, &scene, &(sn_baked){0});
    assert_near(last_key(pack).z / sn_length(walked), 1, 0.02);
    const sn_dmatrix *joints = baked_pose(context, pack, 0, 3 * SN_SECOND, NULL).joints;
    assert_point(joints[0].position, 0, joints[0].position.y, 0, 0.1);
    assert_point(sn_direction(sn_subtract(joints[left].position, joints[right].position)), 1, 0, 0,
                 0.35);
}

TEST(a_capture_cut_between_frames_is_hardly_larger_with_root_motion) {
    static const char *const files[] = {ACCAD, "bvh/cmu/07_01.bvh"};
    for (size_t i = 0; i < SN_COUNT_OF(files); i++) {
        sn_scene scene = load(context, files[i], false, NULL), prepared;
        scene.clips->start = sn_seconds(0.452);
        scene.clips->duration = sn_seconds(1.12);
        int32_t frames = sn_get_clip(bake_pack(context, &scene, &(sn_baked){0}), 0).frame_count;
        scene.clips->options.root_axes = SN_AXIS_X | SN_AXIS_Z | SN_AXIS_YAW;
        sn_baked baked;
        const sn_pack *pack = bake_pack(context, &scene, &baked);
        assert_in_range(sn_get_clip(pack, 0).frame_count, frames / 2, 2 * frames);
        assert_done(context, sn_prepare_scene(context, &scene, &prepared));
        for (sn_time time = 0; time < scene.clips->duration; time += SN_SECOND / 997) {
            const sn_dmatrix *exact = exact_pose(context, &prepared, 0, time, NULL).joints;
            const sn_dmatrix *played = baked_pose(context, pack, 0, time, NULL).joints;
            for (int32_t joint = 0; joint < scene.joint_count; joint++) {
                sn_dvec3 want = exact[joint].position;
                assert_point(played[joint].position, want.x, want.y, want.z, 10 * baked.tolerance);
            }
        }
    }
}

static sn_scene_clip studied(sn_context *context, const char *file, const char *name) {
    sn_scene scene = load(context, file, false, name), prepared;
    scene.clips->loop = name ? SN_LOOP_REPEAT : SN_LOOP_ONCE;
    scene.clips->options.find_footsteps = true;
    assert_done(context, sn_prepare_scene(context, &scene, &prepared));
    assert_done(context, sn_measure_design_speed(context, &prepared, prepared.clips,
                                                 &prepared.clips->options.design_speed));
    return prepared.clips[0];
}

TEST(each_foot_lands_once_in_a_cycle) {
    static const struct {
        const char *file, *clip;
        int32_t feet;
    } cycles[] = {{KNIGHT, "Walking_A", 2},
                  {KNIGHT, "Running_A", 2},
                  {KNIGHT, "Walking_Backwards", 2},
                  {KNIGHT, "Idle", 0},
                  {UAL, "Walk_Loop", 2},
                  {UAL, "Sprint_Loop", 2},
                  {UAL, "Sword_Idle", 0},
                  {"characters/Fox.glb", "Walk", 4},
                  {"characters/Horse.glb", "AnimalArmature|Gallop", 4},
                  {"characters/Dragon.glb", "Walk", 4},
                  {"characters/Spider.glb", "Walk", 8}};
    for (size_t i = 0; i < SN_COUNT_OF(cycles); i++) {
        sn_scene_clip clip = studied(context, cycles[i].file, cycles[i].clip);
        assert_int_equal(clip.options.event_count, cycles[i].feet);
        assert_int_equal(clip.options.design_speed > 0, cycles[i].feet > 0);
        if (cycles[i].feet != 2) continue;
        const sn_scene_event *steps = clip.options.events;
        assert_int_not_equal(steps[0].foot, steps[1].foot);
        assert_near((double)(steps[1].time - steps[0].time) / (double)clip.duration, 0.5, 0.1);
    }
}

TEST(captured_steps_alternate_evenly_to_the_end) {
    static const char *const files[] = {ACCAD, "bvh/cmu/07_01.bvh", "bvh/cmu/02_01.bvh"};
    for (size_t i = 0; i < SN_COUNT_OF(files); i++) {
        sn_scene_clip clip = studied(context, files[i], NULL);
        const sn_scene_event *steps = clip.options.events;
        int32_t last = clip.options.event_count - 1;
        assert_true(last >= 3 && clip.duration - steps[last].time < SN_SECOND * 7 / 10);
        for (int32_t k = 0; k < last; k++) {
            assert_int_not_equal(steps[k].foot, steps[k + 1].foot);
            assert_near(sn_to_seconds(steps[k + 1].time - steps[k].time), 0.56, 0.1);
        }
    }
}

// The one is measured from the hips and the other from the feet.
TEST(a_walk_held_in_place_has_the_speed_that_it_travelled_at) {
    sn_scene scene = load(context, ACCAD, false, NULL), prepared;
    double travelled = studied(context, ACCAD, NULL).options.design_speed, slid = 0;
    sn_track *hips = scene.clips->tracks;
    while (hips->kind != SN_TRACK_TRANSLATION) hips++;
    hips->key_count = 1;
    assert_done(context, sn_prepare_scene(context, &scene, &prepared));
    assert_done(context, sn_measure_design_speed(context, &prepared, prepared.clips, &slid));
    assert_near(slid / travelled, 1, 0.1);
}

int main(void) {
    if (!have_assets()) return TEST_SKIPPED;
    RUN_TESTS(CASE(roles_are_found_with_names_and_without),
              CASE(mirrored_joints_lie_at_their_partners_reflections),
              CASE(a_roll_travels_straight_whether_by_its_root_or_its_hips),
              CASE(a_captured_walk_starts_at_home_and_goes_forward),
              CASE(a_capture_cut_between_frames_is_hardly_larger_with_root_motion),
              CASE(each_foot_lands_once_in_a_cycle),
              CASE(captured_steps_alternate_evenly_to_the_end),
              CASE(a_walk_held_in_place_has_the_speed_that_it_travelled_at));
}
