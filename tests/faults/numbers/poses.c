// The kernels and the modifiers as plain functions.
#include "base/hash.h"
#include "faults/numbers/trials.h"

#include <string.h>

enum { MAX_JOINTS = 32, STATE_BYTES = 1 << 15 };

#define FRAME (SN_SECOND / 30)
#define TARGET(x, y, z) ((sn_ik_target){VEC(x, y, z), QUAT()})
#define JOINT(name) sn_find_joint(pack, name)

static const sn_pack *pack;
static sn_local_pose *pose, *other;
static sn_transform transforms[MAX_JOINTS];
static sn_matrix model[MAX_JOINTS];

// What a solver keeps between calls. A trial finds it as `usual_call` leaves it, and makes that
// call again afterwards, so that a number that lingers there is seen.
static union {
    sn_vec3 chain[4];
    sn_gaze gaze;
    sn_feet_state feet;
    sn_stride_state stride;
    sn_impact_state impact;
    uint64_t words[STATE_BYTES / 8];
} state, start;
static size_t state_size;
static bool (*usual_call)(void);

static void reset(void) {
    assert_true(sn_sample(pose, 1, SN_SECOND / 5));
    memcpy(&state, &start, state_size);
}

static uint64_t digest(void) {
    sn_read_transforms(pose, transforms);
    return sn_hash(sn_hash(0, &state, state_size), transforms, sizeof transforms);
}

static void check_pose(void) {
    float weights[2] = {0};
    sn_to_model(pose, model);
    sn_read_morph_weights(pose, weights);
    finite_floats(model, sizeof model);
    finite_floats(weights, sizeof weights);
}

static void go_on(void) {
    check_pose();
    if (!usual_call) return;
    sn_sample(pose, 1, SN_SECOND / 4);
    expect(usual_call(), "the next call was refused");
    check_pose();
}

static void keep_state(size_t size, bool (*call)(void)) {
    assert_true(size <= sizeof state);
    memset(&start, 0, sizeof start);
    state_size = size;
    usual_call = call;
    reset();
    for (int i = 0; call && i < 2; i++) assert_true(call());
    memcpy(&start, &state, size);
}

static void try_kernels(void) {
    sn_local_pose *const both[] = {pose, other};
    const int32_t mask = sn_find_mask(pack, "upper");
    ASK(sn_sample(pose, whole(2), span(FRAME)));
    ASK(sn_blend(pose, both, (float[]){real(0.3f), real(0.7f)}, count(2)));
    for (int in_model_space = 0; in_model_space < 2; in_model_space++) {
        ASK(sn_override(pose, other, real(0.5f), whole(mask), in_model_space));
        ASK(sn_add_difference(pose, other, pose, real(0.5f), whole(mask), in_model_space));
    }
    ASK(sn_set_joint_transform(pose, whole(2),
                               &(sn_transform){QUAT(), VEC(0, 0.1f, 0), VEC(1, 2, 1)}));
    ASK(sn_set_morph_weight(pose, whole(0), real(0.5f)));
}

static sn_ik_limb arm(const char *upper, const char *lower, const char *hand) {
    return (sn_ik_limb){.joints = {JOINT(upper), JOINT(lower), JOINT(hand)}};
}

static sn_ik_joint limit_of(const char *joint, sn_ik_limit_kind kind) {
    return (sn_ik_joint){.joint = whole(JOINT(joint)),
                         .kind = (uint32_t)whole((int32_t)kind),
                         .hinge = VEC(1, 0, 0),
                         .cone = real(0.7f),
                         .min = real(-0.3f),
                         .max = real(1),
                         .stiffness = real(0.2f)};
}

static bool wag(void) {
    const sn_ik_joint joints[] = {{.joint = JOINT("tail")},
                                  {.joint = JOINT("tail_2")},
                                  {.joint = JOINT("tail_3")},
                                  {.joint = JOINT("tail_4")}};
    return sn_reach_chain(pose,
                          &(sn_chain_desc){.joints = joints,
                                           .joint_count = 4,
                                           .target.position = {0.2f, 0.8f, -0.5f},
                                           .memory = state.chain,
                                           .dt = FRAME},
                          1);
}

static bool look(void) {
    return sn_look_at(pose,
                      &(sn_look_desc){.joints = (int32_t[]){JOINT("head")},
                                      .joint_count = 1,
                                      .target = {1, 1, 1},
                                      .gaze = &state.gaze,
                                      .dt = FRAME},
                      1);
}

static void try_ik(void) {
    const sn_ik_limb left = arm("upper_arm.l", "forearm.l", "hand.l"),
                     right = arm("upper_arm.r", "forearm.r", "hand.r");
    ASK(sn_reach(pose,
                 &(sn_reach_desc){
                     .limb = {{whole(left.joints[0]), whole(left.joints[1]), whole(left.joints[2])},
                              VEC(1, 0, 0),
                              VEC(0, 0, -1)},
                     .target = TARGET(0.3f, 1.2f, 0.3f),
                     .soft = real(0.05f),
                     .twist = real(0.1f)},
                 real(0.9f)));
    ASK(sn_grip(pose,
                &(sn_grip_desc){.arm = right,
                                .other_arm = left,
                                .grip = TARGET(0, 0.1f, 0),
                                .palm = TARGET(0, 0.1f, 0),
                                .target = (sn_ik_target[]){TARGET(0, 1.2f, 0.3f)},
                                .second = (sn_ik_target[]){TARGET(0, 0.2f, 0)},
                                .release = real(0.1f)},
                real(0.9f)));
    ASK(sn_full_body(
        pose,
        &(sn_full_body_desc){.effectors = &(sn_effector){.joint = whole(left.joints[2]),
                                                         .target = TARGET(0.4f, 1.2f, 0.5f),
                                                         .release = real(0.1f)},
                             .effector_count = count(1),
                             .limits = (sn_ik_joint[]){limit_of("spine", SN_IK_BALL)},
                             .limit_count = count(1),
                             .travel = real(0.3f)},
        real(0.9f)));
    keep_state(sizeof state.chain, wag);
    ASK(sn_reach_chain(pose,
                       &(sn_chain_desc){.joints = (sn_ik_joint[]){{.joint = JOINT("tail")},
                                                                  limit_of("tail_2", SN_IK_BALL),
                                                                  limit_of("tail_3", SN_IK_HINGE),
                                                                  {.joint = JOINT("tail_4")}},
                                        .joint_count = count(4),
                                        .target = TARGET(0.2f, 0.8f, -0.5f),
                                        .pole = VEC(0, 1, 0),
                                        .soft = real(0.05f),
                                        .twist = real(0.1f),
                                        .tries = whole(2),
                                        .memory = state.chain,
                                        .dt = span(FRAME)},
                       real(0.9f)));
    keep_state(sizeof state.gaze, look);
    ASK(sn_look_at(
        pose,
        &(sn_look_desc){.joints = (int32_t[]){whole(JOINT("chest")), whole(JOINT("head"))},
                        .shares = (float[]){real(1), real(2)},
                        .joint_count = count(2),
                        .eyes = &(sn_eye){whole(JOINT("eye.l")), VEC(0, 0, 1)},
                        .eye_count = count(1),
                        .target = VEC(1, 1.5f, 2),
                        .forward = VEC(0, 0, 1),
                        .ahead = VEC(0, 0, 1),
                        .up = VEC(0, 1, 0),
                        .limit = real(1),
                        .eye_limit = real(0.4f),
                        .gaze = &state.gaze,
                        .dt = span(FRAME),
                        .smooth = real(0.2f)},
        real(0.9f)));
}

static int32_t modifier_of(sn_modifier_type type) {
    int32_t modifier = 0;
    while (sn_get_modifier(pack, modifier).type != type) assert_true(++modifier < SN_MAX_MODIFIERS);
    return modifier;
}

static bool plant(void) {
    return sn_place_feet(pose, modifier_of(SN_MODIFIER_FEET), &state.feet,
                         &(sn_feet_desc){.dt = FRAME}, 1);
}

static void try_feet(void) {
    const int32_t feet = modifier_of(SN_MODIFIER_FEET);
    keep_state(sizeof state.feet, plant);
    ASK(sn_place_feet(
        pose, whole(feet), &state.feet,
        &(sn_feet_desc){
            .dt = span(FRAME),
            .root = ROOT(),
            .clips = &(sn_feet_clip){.time = span(FRAME), .clip = whole(1), .weight = real(0.9f)},
            .clip_count = count(1),
            .stride = real(1.2f)},
        real(0.9f)));
    ASK(sn_scale_steps(pose, whole(feet), VEC(0, 0, 1), real(1.2f)));
}

static bool walk(void) {
    return sn_stride(pose, modifier_of(SN_MODIFIER_STRIDE), &state.stride,
                     &(sn_stride_desc){.dt = FRAME, .velocity.z = 1}, 1, NULL);
}

static bool sway(void) {
    return sn_impact_hit(pose, &state.impact, NULL, (sn_vec3){0, 1.2f, 0}, (sn_vec3){0, 0, 1}) &&
           sn_impact_sway(pose, &state.impact, NULL, FRAME, 1);
}

static bool fall(void) {
    return sn_ragdoll(pose, sn_find_modifier(pack, "fall"), &state, &(sn_ragdoll_desc){.dt = FRAME},
                      1, NULL);
}

static sn_impact_desc impact_desc(void) {
    static int32_t joints[2];
    static sn_impact_leg leg;
    joints[0] = whole(JOINT("spine"));
    joints[1] = whole(JOINT("head"));
    leg = (sn_impact_leg){whole(JOINT("thigh.l")), whole(JOINT("shin.l")), whole(JOINT("foot.l"))};
    return (sn_impact_desc){.joints = joints,
                            .joint_count = count(2),
                            .legs = &leg,
                            .leg_count = count(1),
                            .strength = real(3),
                            .frequency = real(2),
                            .damping = real(0.5f),
                            .limit = real(0.5f),
                            .shove = real(0.3f)};
}

static void try_simulations(void) {
    sn_stride_step step;
    sn_ragdoll_report report;
    const int32_t ragdoll = sn_find_modifier(pack, "fall");
    keep_state(sizeof state.stride, walk);
    ASK(sn_stride(pose, whole(modifier_of(SN_MODIFIER_STRIDE)), &state.stride,
                  &(sn_stride_desc){.dt = span(FRAME),
                                    .root = ROOT(),
                                    .velocity = VEC(0, 0, 1),
                                    .turn = real(0.2f),
                                    .cadence = real(1),
                                    .lift = real(1),
                                    .sway = real(1),
                                    .arms = real(1)},
                  real(0.9f), &step) &&
        finite_root(step.root));
    keep_state(sizeof state.impact, sway);
    ASK(sn_impact_hit(pose, &state.impact, (sn_impact_desc[]){impact_desc()}, VEC(0, 1.2f, 0),
                      VEC(0, 0, 1)));
    ASK(sn_impact_sway(pose, &state.impact, (sn_impact_desc[]){impact_desc()}, span(FRAME),
                       real(0.9f)));
    keep_state(sn_ragdoll_state_size(pack, ragdoll), fall);
    ASK(sn_ragdoll(pose, whole(ragdoll), &state,
                   &(sn_ragdoll_desc){.dt = span(FRAME),
                                      .power = real(0.2f),
                                      .pin = real(0.1f),
                                      .impulse = VEC(0, 5, 20),
                                      .at = VEC(0, 1.2f, 0),
                                      .root = ROOT()},
                   real(0.9f), &report) &&
        finite_root(report.root));
}

static sn_swing *swing;

static bool swing_on(void) {
    return sn_swing_pose(swing, pose, &state, &(sn_swing_pose_desc){.dt = FRAME, .wind.x = 2}, 1);
}

static bool swings_with(sn_swing *made) {
    if (!made) return false;
    swing = made;
    assert_true(sn_swing_state_size(swing) <= sizeof state);
    memset(&state, 0, sn_swing_state_size(swing));
    for (int i = 0; i < 2; i++) expect(swing_on(), "it cannot be used");
    sn_swing_destroy(swing);
    return true;
}

static void try_springs(void) {
    const int32_t columns[] = {JOINT("cape_a1"), JOINT("cape_b1")};
    swing = sn_swing_create(
        pack, &(sn_swing_desc){.kind = SN_SWING_SHEET, .roots = columns, .root_count = 2}, NULL);
    keep_state(sn_swing_state_size(swing), swing_on);
    ASK(sn_swing_pose(
        swing, pose, &state,
        &(sn_swing_pose_desc){.dt = span(FRAME), .root = ROOT(), .wind = VEC(1, 0, 0)},
        real(0.9f)));
    sn_swing_destroy(swing);
    keep_state(0, NULL);
    ASK(swings_with(sn_swing_create(
        pack,
        &(sn_swing_desc){.kind = (sn_swing_kind)whole(SN_SWING_SHEET),
                         .roots = (int32_t[]){whole(columns[0]), columns[1]},
                         .root_count = count(2),
                         .colliders =
                             &(sn_collider){.joints = {whole(JOINT("chest")), whole(JOINT("hips"))},
                                            .ends = {VEC(0, 0, 0), VEC(0, 0, 0)},
                                            .radius = real(0.2f)},
                         .collider_count = count(1),
                         .stiffness = real(1),
                         .damping = real(0.5f),
                         .drag = real(1),
                         .gravity = real(9),
                         .inertia = real(0.5f),
                         .follow = real(0.5f),
                         .limit = real(1),
                         .radius = real(0.02f),
                         .tip = real(0.1f),
                         .gust = real(0.2f),
                         .stretch = real(9),
                         .shear = real(5),
                         .bend = real(2),
                         .rate = whole(60)},
        NULL)));
}

static void take_poses(sn_context *context, cast_member member) {
    pack = cast_pack(context, member);
    assert_true(sn_joint_count(pack) <= MAX_JOINTS && sn_morph_count(pack) <= 2);
    sn_local_pose_destroy(pose);
    sn_local_pose_destroy(other);
    pose = sn_local_pose_create(pack, NULL);
    other = sn_local_pose_create(pack, NULL);
    assert_true(sn_sample(other, sn_find_clip(pack, "chop"), SN_SECOND / 3));
    keep_state(0, NULL);
}

void try_poses(sn_context *context) {
    set_subject((subject){"a pose", reset, digest, go_on});
    take_poses(context, CAST_CLIMBER);
    try_kernels();
    try_ik();
    try_feet();
    take_poses(context, CAST_TUMBLER);
    try_simulations();
    try_springs();
    sn_local_pose_destroy(pose);
    sn_local_pose_destroy(other);
}
