// Overriding and adding, on every instruction set.
#include "pack/pack.h"
#include "support/plans.h"

enum { JOINTS = 35, BELOW = 0, LAYER, OTHER };
enum { RAMP, TOP }; // masks

// Every joint of a clip holds one transform, and every morph one weight.
typedef struct held {
    int axis;
    double degrees;
    float x, scale, weight;
} held;

static void hold(sn_context *context, sn_scene *scene, held h) {
    const double start = 0;
    const sn_quat q = sn_quat_of(sn_quat_about(h.axis, h.degrees));
    const float parts[][4] = {{q.x, q.y, q.z, q.w}, {h.x, 0, 0}, {h.scale, 1, 1}, {h.weight}};
    for (sn_track_kind kind = SN_TRACK_ROTATION; kind <= SN_TRACK_MORPH; kind++) {
        int32_t count = kind == SN_TRACK_MORPH ? scene->morph_count : scene->joint_count;
        for (int32_t i = 0; i < count; i++) {
            if (kind == SN_TRACK_SCALE && i != 17) continue;
            add_track(context, scene, kind, i, SN_INTERPOLATE_LINEAR, 1, &start, parts[kind]);
        }
    }
}

// RAMP is 0 up to j16, 0.5 on j17, 1 from j18 and 0 from j33. TOP is 1 from j18.
static every_isa held_clips(sn_context *context, held below, held layer, held other) {
    sn_scene scene = chain_scene(context, JOINTS, 0, 1);
    add_morph(context, &scene, "smile", 17);
    add_morph(context, &scene, "grip", SN_NONE);
    add_mask(context, &scene, "ramp", "j17 0.5 j18 1 j33 0 grip 0.25");
    add_mask(context, &scene, "top", "j18 1");
    const held poses[] = {below, layer, other};
    sn_scene_clip *clips = SN_NEW(context, sn_scene_clip, 3);
    for (int i = 0; i < 3; i++) {
        clips[i] = (sn_scene_clip){.name = "held", .duration = SN_SECOND};
        scene.clips = &clips[i];
        hold(context, &scene, poses[i]);
    }
    scene.clips = clips;
    scene.clip_count = 3;
    return load_everywhere(context, &scene);
}

static void push(sn_plan *plan, int32_t clip, float weight, int32_t mask) {
    sn_plan_sample(plan, clip, SN_SECOND / 3, 1);
    sn_plan_weigh(plan, weight, mask);
}

static sn_plan *plan_of(sn_context *context, int32_t clip) {
    sn_plan *plan = SN_NEW(context, sn_plan, 1);
    push(plan, clip, 1, SN_NONE);
    return plan;
}

static sn_pose_out alone(const every_isa *all, int32_t clip) {
    return pose_everywhere(all, plan_of(all->context, clip));
}

// Without a reference it overrides.
enum { NO_REFERENCE = SN_NONE - 1 };
static sn_pose_out layered(const every_isa *all, int32_t below, int32_t reference, float weight,
                           int32_t mask, bool in_model_space) {
    sn_plan *plan = plan_of(all->context, below);
    push(plan, LAYER, weight, mask);
    if (reference == NO_REFERENCE) {
        sn_plan_override(plan, 1, in_model_space);
    } else {
        push(plan, reference, 1, SN_NONE);
        sn_plan_add(plan, in_model_space);
    }
    return pose_everywhere(all, plan);
}

// The angle that lies `t` of the way along the chord from 0 to `degrees`.
static double chord(double degrees, double t) {
    double half = degrees * SN_PI / 360;
    return 360 / SN_PI * atan2(t * sin(half), 1 - t + t * cos(half));
}

static sn_dquat local_turn(const sn_pose_out *out, int32_t joint) {
    return sn_dquat_of(out->local[joint].rotation);
}

static sn_dquat model_turn(const sn_pack *pack, const sn_pose_out *out, int32_t joint) {
    int32_t parent = sn_get_joint(pack, joint).parent;
    if (parent == SN_NONE) return local_turn(out, joint);
    return sn_quat_multiply(model_turn(pack, out, parent), local_turn(out, joint));
}

static sn_dquat inverse(sn_dquat q) {
    return (sn_dquat){-q.x, -q.y, -q.z, q.w};
}

#define assert_turn(actual, expected) assert_near(degrees_between(actual, expected), 0, 2e-3)
#define assert_same_joint(a, b, joint)                                                             \
    assert_memory_equal(&(a).local[joint], &(b).local[joint], sizeof(sn_transform))

TEST(an_override_goes_by_weight_times_mask) {
    every_isa all =
        held_clips(context, (held){2, 10, 1, 1, 0.2f}, (held){2, 90, 5, 3, 1}, (held){.scale = 1});
    sn_pose_out out = layered(&all, BELOW, NO_REFERENCE, 0.5f, RAMP, false);
    assert_turn(local_turn(&out, 17), sn_quat_about(2, 10 + chord(80, 0.25)));
    assert_turn(local_turn(&out, 32), sn_quat_about(2, 50));
    assert_near(out.local[17].translation.x, 2, 1e-6);
    assert_near(out.local[17].scale.x, 1.5, 1e-6);
    assert_near(out.local[18].translation.x, 3, 1e-6);
    assert_near(out.morph_weights[0], 0.2 + 0.8 * 0.25, 1e-6);
    assert_near(out.morph_weights[1], 0.2 + 0.8 * 0.125, 1e-6);

    sn_pose_out below = alone(&all, BELOW), layer = alone(&all, LAYER);
    out = layered(&all, BELOW, NO_REFERENCE, 1, RAMP, false);
    for (int32_t i = 0; i < JOINTS; i++) {
        if (i != 17) assert_same_joint(out, i > 17 && i < 33 ? layer : below, i);
    }
    out = layered(&all, BELOW, NO_REFERENCE, 1, SN_NONE, false);
    assert_same_bits(all.packs[0], &out, &layer);
    close_everywhere(&all);
}

TEST(several_layers_are_averaged_and_then_override) {
    every_isa all = held_clips(context, (held){2, 0, 1, 1, 0}, (held){2, 40, 5, 1, 1},
                               (held){2, 80, 9, 1, 0.5f});
    for (int round = 0; round < 2; round++) {
        const float weight = round ? 2 : 0.25f;
        sn_plan *plan = plan_of(context, BELOW);
        push(plan, OTHER, weight, TOP);
        push(plan, LAYER, weight, RAMP);
        sn_plan_override(plan, 2, false);
        sn_pose_out out = pose_everywhere(&all, plan);
        assert_turn(local_turn(&out, 20), sn_quat_about(2, round ? 60 : 30));
        assert_near(out.local[20].translation.x, round ? 7 : 4, 1e-6);
        assert_near(out.local[17].translation.x, round ? 5 : 1.5, 1e-6);
        assert_near(out.local[34].translation.x, round ? 9 : 3, 1e-6);
        assert_near(out.morph_weights[1], weight / 4, 1e-6);
        assert_same_joint(out, alone(&all, BELOW), 16);
        if (round) assert_same_joint(out, alone(&all, LAYER), 17);
        if (round) assert_same_joint(out, alone(&all, OTHER), 34);
    }
    close_everywhere(&all);
}

TEST(adding_takes_differences_and_ratios) {
    every_isa all = held_clips(context, (held){0, 30, 1, 2, 0.1f}, (held){2, 100, 7, 6, 0.9f},
                               (held){2, 20, 3, 2, 0.5f});
    sn_pose_out out = layered(&all, BELOW, OTHER, 0.5f, RAMP, false);
    assert_turn(local_turn(&out, 17),
                sn_quat_multiply(sn_quat_about(0, 30), sn_quat_about(2, chord(80, 0.25))));
    assert_near(out.local[17].translation.x, 1 + 4 * 0.25, 1e-6);
    assert_near(out.local[17].scale.x, 2 * (1 + (3 - 1) * 0.25), 1e-6);
    assert_near(out.morph_weights[0], 0.1 + 0.4 * 0.25, 1e-6);
    assert_near(out.morph_weights[1], 0.1 + 0.4 * 0.125, 1e-6);
    assert_same_joint(out, alone(&all, BELOW), 16);
    assert_same_joint(out, alone(&all, BELOW), 33);
    close_everywhere(&all);
}

TEST(a_reference_scale_of_zero_adds_the_difference) {
    every_isa all = held_clips(context, (held){.scale = 2}, (held){.scale = 3}, (held){0});
    assert_near(layered(&all, BELOW, OTHER, 1, SN_NONE, false).local[17].scale.x, 5, 0);
    assert_near(layered(&all, OTHER, OTHER, 1, SN_NONE, false).local[17].scale.x, 3, 0);
    close_everywhere(&all);
}

TEST(an_aim_in_model_space_stays_level_over_swaying_hips) {
    // Each joint below rolls by 1 degree, and each of the layer's yaws by 2.
    every_isa all =
        held_clips(context, (held){2, 1, 0, 1, 0}, (held){1, 2, 0, 1, 0}, (held){.scale = 1});
    const sn_pack *pack = all.packs[0];
    sn_pose_out out = layered(&all, BELOW, NO_REFERENCE, 1, RAMP, true);
    assert_turn(model_turn(pack, &out, 19), sn_quat_about(1, 40));
    assert_same_joint(out, alone(&all, BELOW), 16);
    assert_same_joint(out, alone(&all, BELOW), 33);

    out = layered(&all, BELOW, SN_NONE, 1, RAMP, true);
    assert_turn(model_turn(pack, &out, 19),
                sn_quat_multiply(sn_quat_about(1, 40), sn_quat_about(2, 20)));
    assert_same_joint(out, alone(&all, BELOW), 33);
    close_everywhere(&all);
}

static every_isa random_clips(sn_context *context, uint64_t seed) {
    const int32_t joints = 1 + (int32_t)(seed * 7 % 53);
    sn_scene scene = random_scene(context, seed, joints);
    add_mask(context, &scene, "some",
             joints < 4
                 ? "j0 0.5"
                 : sn_format(context, "j1 0.3 j%d 1 j%d 0 morphs 0.6", joints / 2, joints / 2 + 1));
    return load_everywhere(context, &scene);
}

TEST(a_clip_made_additive_against_a_pose_and_added_to_it_is_the_clip) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        every_isa all = random_clips(context, seed);
        const sn_rig *rig = &all.packs[0]->rig;
        sn_pose_out clip = alone(&all, LAYER);
        sn_pose_out out = layered(&all, BELOW, BELOW, 1, SN_NONE, seed % 2);
        for (int32_t i = 0; i < rig->joint_count * 12; i++) {
            assert_near(out.model[i / 12].m[i % 3][i % 4], clip.model[i / 12].m[i % 3][i % 4],
                        2e-5);
        }
        for (int32_t i = 0; i < rig->morph_count; i++) {
            assert_near(out.morph_weights[i], clip.morph_weights[i], 1e-6);
        }
        close_everywhere(&all);
    }
}

static void check_model_space(const every_isa *all, bool adds) {
    const sn_pack *pack = all->packs[0];
    sn_pose_out below = alone(all, BELOW), layer = alone(all, LAYER), other = alone(all, OTHER);
    sn_pose_out out = layered(all, BELOW, adds ? OTHER : NO_REFERENCE, 0.75f, 0, true);
    for (int32_t i = 0; i < pack->rig.joint_count; i++) {
        const double t = 0.75 * sn_mask_weight(&pack->masks, 0, i);
        const sn_dquat from = model_turn(pack, &below, i), to = model_turn(pack, &layer, i);
        const sn_dquat turn = sn_quat_multiply(to, inverse(model_turn(pack, &other, i)));
        const sn_dquat added = sn_quat_multiply(sn_quat_nlerp((sn_dquat){.w = 1}, turn, t), from);
        if (t == 0) {
            assert_same_joint(out, below, i);
        } else {
            assert_turn(model_turn(pack, &out, i), adds ? added : sn_quat_nlerp(from, to, t));
        }
    }
}

TEST(model_space_holds_on_random_trees) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        every_isa all = random_clips(context, seed);
        check_model_space(&all, false);
        check_model_space(&all, true);
        close_everywhere(&all);
    }
}

// Character `index` stacks as deep as a plan may, then adds until its plan is as long as it may be.
static void plan_long(int32_t number, sn_plan *plan) {
    assert_int_equal(plan->count, 0);
    assert_null(plan->inertia);
    for (int32_t i = 0; i < SN_MAX_PLAN_DEPTH; i++) push(plan, (i + number) % 3, 0.02f, i % 2 - 1);
    sn_plan_override(plan, SN_MAX_PLAN_DEPTH - 1, number % 2);
    while (plan->count + 3 <= SN_MAX_PLAN_STEPS >> number % 3) {
        push(plan, LAYER, 0.001f, 0);
        push(plan, SN_NONE, 1, SN_NONE);
        sn_plan_add(plan, false);
    }
}

static void plan_each_long(const void *characters, int32_t index, sn_desk *desk) {
    plan_long(*(const int32_t *)characters + index, &desk->plan);
}

TEST(a_crowd_of_the_longest_plans_poses_as_each_does_alone) {
    enum { COUNT = 19 };
    every_isa all = random_clips(context, 3);
    const sn_rig *rig = &all.packs[0]->rig;
    sn_pose_out crowd = pose_memory(context, all.packs[0], COUNT);
    const sn_troupe troupe = {.count = COUNT,
                              .pack = all.packs[all.count - 1],
                              .planner = plan_each_long,
                              .characters = &(int32_t){0}};
    assert_true(sn_pose_troupe(&troupe, all.workspaces[0], &crowd));
    for (int32_t i = 0; i < COUNT; i++) {
        sn_plan *plan = SN_NEW(context, sn_plan, 1);
        plan_long(i, plan);
        sn_pose_out one = pose_everywhere(&all, plan);
        assert_true(sn_all_finite((const float *)one.model, (size_t)rig->joint_count * 12));
        assert_memory_equal(crowd.model + i * rig->joint_count, one.model,
                            (size_t)rig->joint_count * sizeof(sn_matrix));
    }
    close_everywhere(&all);
}

TEST(the_public_kernels_give_a_plans_bits_and_check_their_arguments) {
    every_isa all = random_clips(context, 5);
    const sn_pack *pack = all.packs[all.count - 1];
    sn_local_pose *poses[3];
    for (int32_t i = 0; i < 3; i++) poses[i] = sn_local_pose_create(pack, NULL);
    for (int way = 0; way < 8; way++) {
        const bool adds = way & 1, in_model_space = way & 2;
        const int32_t mask = sn_find_mask(pack, way & 4 ? "some" : "none");
        const float weight = way & 4 ? 0.7f : 1;
        assert_int_equal(mask, way & 4 ? 0 : SN_NONE);
        for (int32_t i = 0; i < 3; i++) sn_sample(poses[i], i, SN_SECOND / 3);
        assert_true(
            adds ? sn_add_difference(poses[0], poses[1], poses[2], weight, mask, in_model_space)
                 : sn_override(poses[0], poses[1], weight, mask, in_model_space));
        sn_sample(poses[1], BELOW, 0); // the result must not lean on its source
        assert_true(sn_override(poses[0], poses[1], 0, SN_NONE, true));
        assert_false(sn_override(poses[0], poses[1], NAN, SN_NONE, false));
        assert_false(sn_override(poses[0], poses[1], -1, SN_NONE, false));
        assert_false(sn_override(poses[0], poses[1], 1, 1, false));
        assert_false(sn_override(poses[0], NULL, 1, SN_NONE, false));
        assert_false(sn_add_difference(poses[0], poses[1], NULL, 1, SN_NONE, false));
        assert_false(sn_add_difference(poses[0], poses[1], poses[2], INFINITY, SN_NONE, false));

        sn_pose_out out = pose_memory(context, pack, 1);
        sn_read_transforms(poses[0], out.local);
        sn_read_morph_weights(poses[0], out.morph_weights);
        sn_to_model(poses[0], out.model);
        sn_pose_out planned =
            layered(&all, BELOW, adds ? OTHER : NO_REFERENCE, weight, mask, in_model_space);
        assert_same_bits(pack, &out, &planned);
    }
    for (int32_t i = 0; i < 3; i++) sn_local_pose_destroy(poses[i]);
    close_everywhere(&all);
}

int main(void) {
    RUN_TESTS(CASE(an_override_goes_by_weight_times_mask),
              CASE(several_layers_are_averaged_and_then_override),
              CASE(adding_takes_differences_and_ratios),
              CASE(a_reference_scale_of_zero_adds_the_difference),
              CASE(an_aim_in_model_space_stays_level_over_swaying_hips),
              CASE(a_clip_made_additive_against_a_pose_and_added_to_it_is_the_clip),
              CASE(model_space_holds_on_random_trees),
              CASE(a_crowd_of_the_longest_plans_poses_as_each_does_alone),
              CASE(the_public_kernels_give_a_plans_bits_and_check_their_arguments));
}
