// A ragdoll's states, its fit, and what steers it, on the walker.
#include "pack/modifiers/ragdoll.h"
#include "pack/pack.h"
#include "support/falling.h"
#include "support/typed.h"

#include <string.h>

// Without its gaits, which are slow to bake. More clips may follow it.
#define WALKER                                                                                     \
    "extends: examples/modifiers/ragdoll.yaml\n"                                                   \
    "inputs: {dead: false, kick: trigger, tone: 0}\n"                                              \
    "layers: [{name: base, states: {move: {points: [{at: 0, play: idle}]}}}]\n"                    \
    "clips:\n  walk: ~\n  run: ~\n"
#define GET_UP "get_up: {face_up: rise_from_back, face_down: rise_from_front}"
#define FLAT ((sn_ground){.kind = SN_GROUND_FLAT})
#ifdef SN_SANITIZED
#define THINNING 5 // of the seeded and the exhaustive tests
#else
#define THINNING 1
#endif

#define FRAME (SN_SECOND / 60)

static const sn_pack *walker(sn_context *context, const char *settings) {
    const char *unused =
        strstr(settings, "get_up") ? "" : "  rise_from_back: ~\n  rise_from_front: ~\n";
    return pack_of_text(
        context, sn_format(context, WALKER "%smodifiers: [{type: ragdoll, %s}]", unused, settings));
}

static sn_ragdoll_report report_of(const stage *s) {
    sn_ragdoll_report report;
    assert_true(sn_get_ragdoll_report(s->player.actor, 0, &report));
    return report;
}

static void run_to_rest(stage *s) {
    run_stage(s, 12);
    for (int i = 0; i < 300 && !report_of(s).is_at_rest; i++) run_stage(s, 1);
    assert_true(report_of(s).is_at_rest);
}

static sn_dvec3 centre_of_mass(const stage *s) {
    sn_dvec3 sum = {0, 0, 0};
    for (int32_t i = 0; i < sn_ragdoll_body_count(s->player.pack, 0); i++) {
        const sn_ragdoll_body body = sn_get_ragdoll_body(s->player.pack, 0, i);
        const seen_body seen = body_in_pose(&body, s->model, sn_get_root(s->player.actor));
        sum = sn_add_times(sum, sn_lerp(seen.ends[0], seen.ends[1], 0.5), body.mass / 70);
    }
    return sum;
}

static sn_ragdoll_body body_of(const sn_pack *pack, const char *joint) {
    int32_t i = 0;
    while (i < sn_ragdoll_body_count(pack, 0) &&
           sn_get_ragdoll_body(pack, 0, i).joint != joint_called(pack, joint))
        i++;
    return sn_get_ragdoll_body(pack, 0, i);
}

TEST(the_states_change_on_exact_ticks_with_no_pose_and_any_steps) {
    const sn_pack *pack = walker(context, "when: dead");
    for (int parts = 1; parts <= 7; parts += 6) {
        sn_actor *actor = play_pack(context, pack).actor;
        sn_event items[8];
        sn_events events = {items, 8, 0};
        for (int i = 0; i < 2 * parts; i++) {
            sn_set_bool(actor, sn_find_input(pack, "dead"), i < parts);
            sn_advance(actor, SN_SECOND / parts, &events);
        }
        static const char *const names[] = {"ragdoll.blending_in", "ragdoll.limp",
                                            "ragdoll.blending_out", "ragdoll.animated"};
        static const int tenths[] = {0, 2, 10, 13};
        assert_int_equal(events.count, 4);
        for (int i = 0; i < 4; i++) {
            assert_string_equal(items[i].name, names[i]);
            assert_int_equal(items[i].time, tenths[i] * SN_SECOND / 10);
        }
    }
}

TEST(in_the_air_it_keeps_the_roots_velocity_gains_the_impulse_and_falls_freely) {
    stage *s = open_stage(context,
                          walker(context, "when: dead, impulse: [70, 0, 0], at: hand.l, power: 0"),
                          "1 @root 0 50 0\n1 @move 0 0 3\n5 dead true\n6 @move 0 0 0", FLAT);
    run_stage(s, 19);
    const sn_dvec3 before = centre_of_mass(s);
    run_stage(s, 30);
    const sn_dvec3 way = sn_subtract(centre_of_mass(s), before);
    assert_near(way.x, 0.5 * 70 / 70, 0.02);
    assert_near(way.z, 0.5 * 3, 0.02);
    assert_near(way.y, -9.81 / 2 * (0.75 * 0.75 - 0.25 * 0.25), 0.04);
}

TEST(it_takes_over_a_limbs_own_swing) {
    stage *s = open_stage(
        context,
        pack_of_text(context, WALKER
                     "  lift: {duration: 1, keys: {arm.l: {rotate_z: [[0, 0], [1, 240]]}}}\n"
                     "modifiers: [{type: ragdoll, when: dead, gravity: [0, 0, 0], blend_in: 0, "
                     "stiffness: 0}]"),
        "1 @root 0 9 0\n1 base.play lift\n10 dead true", FLAT);
    run_stage(s, 8);
    sn_dvec3 places[3];
    for (int i = 0; i < 3; i++, run_stage(s, 1)) places[i] = in_world(s, "hand.l").position;
    const sn_dvec3 swing = sn_subtract(places[1], places[0]);
    assert_true(sn_length(swing) > 0.03);
    assert_near(sn_distance_between(sn_add(places[1], swing), places[2]), 0,
                0.15 * sn_length(swing));
}

TEST(unpushed_it_still_collapses_and_then_stays_to_the_bit_until_it_is_hit) {
    stage *s = open_stage(context, walker(context, "when: dead, hit: kick, impulse: blow"),
                          "1 blow 0 0 0\n2 dead true", FLAT);
    run_to_rest(s);
    const sn_dmatrix head = in_world(s, "head");
    assert_true(head.position.y < 0.6);
    run_stage(s, 30);
    sn_advance(s->player.actor, 60 * SN_SECOND, NULL);
    run_stage(s, 1);
    const sn_dmatrix later = in_world(s, "head");
    assert_memory_equal(&head, &later, sizeof head);
    sn_set_vector(s->player.actor, sn_find_input(s->player.pack, "blow"), (sn_vec3){0, 210, 0});
    sn_fire(s->player.actor, sn_find_input(s->player.pack, "kick"));
    run_stage(s, 18);
    assert_false(report_of(s).is_at_rest);
    assert_near(in_world(s, "head").position.y - head.position.y, 3 * 3 / (2 * 9.81), 0.06);
}

TEST(one_that_fell_unseen_is_found_lying) {
    stage *s = open_stage(context, walker(context, "when: dead"), "1 dead true\n1 @dt 9", FLAT);
    run_stage(s, 1);
    assert_true(report_of(s).is_at_rest && in_world(s, "head").position.y < 0.6);
}

TEST(it_gets_up_with_the_clip_for_its_face_where_and_as_it_lies) {
    for (int i = 0; i < 4; i++) {
        const bool is_face_up = i % 2;
        // In the last two the root has gone so far that its way back would count as a teleport.
        stage *s =
            open_stage(context, walker(context, "when: dead, impulse: blow, at: head, " GET_UP),
                       sn_format(context, "1 @root 4 0 -2 70\n1 blow 0 0 %d\n3 dead true",
                                 is_face_up ? -150 : 150),
                       FLAT);
        run_to_rest(s);
        if (i >= 2) {
            for (int k = 0; k < 20; k++, run_stage(s, 1))
                sn_set_root(s->player.actor, (sn_root){4 + 0.5 * k, 0, -2, 0});
        }
        assert_int_equal(report_of(s).is_face_up, is_face_up);
        const sn_dvec3 hips = in_world(s, "hips").position, head = in_world(s, "head").position;
        sn_set_bool(s->player.actor, sn_find_input(s->player.pack, "dead"), false);
        for (int k = 0; k < 18; k++) {
            run_stage(s, 1);
            assert_near(sn_distance_between(in_world(s, "hips").position, hips), 0, 0.15);
            assert_near(sn_distance_between(in_world(s, "head").position, head), 0, 0.3);
        }
        sn_layer_status status;
        sn_get_layer_status(s->player.actor, 0, &status);
        assert_string_equal(sn_get_clip(s->player.pack, status.clips[0].clip).name,
                            is_face_up ? "rise_from_back" : "rise_from_front");
        run_stage(s, 90);
        sn_get_layer_status(s->player.actor, 0, &status);
        assert_string_equal(status.state_name, "move");
    }
}

TEST(a_recording_has_the_reports_so_that_a_server_without_poses_agrees) {
    const sn_pack *pack = walker(context, "when: knock, impulse: blow, at: head, " GET_UP);
    stage *s = open_stage(context, pack, "3 knock", (sn_ground){0});
    const size_t size = sn_recording_size(pack, 2000);
    sn_recording *recording =
        sn_start_recording(s->player.actor, sn_alloc(context, size, 1), size, NULL);
    run_stage(s, 300);
    assert_int_equal(sn_get_ragdoll_state(s->player.actor, 0), SN_RAGDOLL_ANIMATED);
    assert_true(sn_get_root(s->player.actor).z < -0.1);
    char *text = sn_alloc(context, 1 << 16, 1);
    assert_true(sn_write_script(recording, text, 1 << 16) < 1 << 16);
    assert_contains(text, "@ragdoll ragdoll up resting");
    stage *server = open_stage(context, pack, text, (sn_ground){0});
    for (int i = 0; i < 300; i++) {
        sn_events events = {server->events, 64, 0};
        sn_begin_scripted_step(&server->run);
        sn_go_on_with_step(&server->run, &events);
    }
    assert_int_equal(sn_logic_hash(server->player.actor), sn_logic_hash(s->player.actor));
    assert_false(sn_report_ragdoll(s->player.actor, 0, &(sn_ragdoll_report){0}));
}

TEST(one_that_is_teleported_as_it_revives_stays_where_it_was_put) {
    stage *s = open_stage(context, walker(context, "when: dead, impulse: blow, " GET_UP),
                          "2 dead true\n60 dead false\n60 @teleport 9 0 9", FLAT);
    run_stage(s, 90);
    assert_near(in_world(s, "hips").position.x, 9, 0.01);
    assert_near(in_world(s, "hips").position.z, 9, 0.01);
}

TEST(feet_that_hang_from_ik_targets_stay_on_their_legs) {
    if (!have_assets()) skip();
    stage *s = open_stage(
        context,
        pack_of_text(context, "sinew: 1\ncharacter: " ASSETS
                              "characters/RobotExpressive.glb\ninputs: {dead: false}\n"
                              "modifiers: [{type: ragdoll, when: dead, impulse: [0, 0, -300]}]"),
        "2 dead true", FLAT);
    run_stage(s, 1);
    const sn_dvec3 foot = in_world(s, "left_foot").position;
    const double shin = sn_distance_between(foot, in_world(s, "left_lower_leg").position);
    run_to_rest(s);
    assert_true(sn_distance_between(in_world(s, "left_foot").position, foot) > 0.3);
    assert_near(sn_distance_between(in_world(s, "left_foot").position,
                                    in_world(s, "left_lower_leg").position),
                shin, 0.01);
}

TEST(a_script_names_what_is_wrong_with_a_report) {
    static const char text[] = "1 @ragdoll ragdol up resting 0 0 0\n2 @ragdoll ragdoll left "
                               "resting 0 0 0\n3 @ragdoll ragdoll up";
    const sn_pack *pack = walker(context, "when: dead");
    const sn_file file = typed_file(context, text, sizeof text - 1);
    assert_false(sn_read_script(context, &file, pack, &(sn_script){0}));
    assert_contains(messages_of(context), "did you mean \"ragdoll\"");
    assert_contains(messages_of(context), "should be `up` or `down`");
    assert_contains(messages_of(context), "a ragdoll's name");
}

TEST(falling_again_while_it_blends_out_moves_no_joint_at_once) {
    stage *s = open_stage(context, walker(context, "when: dead, impulse: blow, " GET_UP),
                          "2 dead true\n60 dead false\n69 dead true\n69 @dt 0", FLAT);
    run_stage(s, 68);
    const sn_dvec3 hand = in_world(s, "hand.l").position;
    run_stage(s, 1);
    assert_int_equal(sn_get_ragdoll_state(s->player.actor, 0), SN_RAGDOLL_BLENDING_IN);
    assert_near(sn_distance_between(in_world(s, "hand.l").position, hand), 0, 1e-5);
}

TEST(a_partial_one_hangs_from_the_animation_and_power_brings_it_back) {
    static const char *const parts[] = {"joints: [arm.l, arm.r]", "mask: arms"};
    for (int i = 0; i < 4; i++) {
        const sn_pack *pack = pack_of_text(
            context, sn_format(context,
                               WALKER "masks: {arms: {arm.l: 1, arm.r: 1}}\n"
                                      "modifiers: [{type: ragdoll, when: dead, power: tone, %s}]",
                               parts[i / 2]));
        stage *s = open_stage(context, pack,
                              sn_format(context, "1 dead true\n1 wave\n1 tone %d", i % 2), FLAT),
              *animated = open_stage(context, pack, "1 wave", FLAT);
        run_stage(s, 50), run_stage(animated, 50);
        const int32_t head = joint_called(pack, "head");
        assert_memory_equal(&s->model[head], &animated->model[head], sizeof *s->model);
        const double apart = fmax(sn_distance_between(in_model(s, "forearm.l").position,
                                                      in_model(animated, "forearm.l").position),
                                  sn_distance_between(in_model(s, "forearm.r").position,
                                                      in_model(animated, "forearm.r").position));
        assert_true(i % 2 ? apart < 0.03 : apart > 0.2);
    }
}

TEST(pinned_and_powered_it_stays_on_its_feet_through_a_hit) {
    stage *s = open_stage(
        context,
        walker(context,
               "when: dead, blend_in: 0, power: 0.3, pin: 1, impulse: [0, 0, -120], at: head"),
        "2 dead true", FLAT);
    run_stage(s, 1);
    const sn_dvec3 head = in_world(s, "head").position;
    double furthest = 0;
    for (int i = 0; i < 90; i++, run_stage(s, 1))
        furthest = fmax(furthest, sn_distance_between(in_world(s, "head").position, head));
    assert_true(furthest > 0.03);
    assert_near(sn_distance_between(in_world(s, "head").position, head), 0, 0.03);
}

#define MARCH                                                                                      \
    "  march: {duration: 1, loop: true, root_motion: true,\n"                                      \
    "    keys: {root: {move_z: [[0, 0], [1, 2]]}}}\n"

TEST(only_one_that_lies_down_stops_the_root_and_has_to_get_up) {
    static const char *const kinds[] = {GET_UP, "power: 0.5, pin: 1, " GET_UP, "joints: arm.l",
                                        "weight: tone, " GET_UP};
    for (size_t i = 0; i < SN_COUNT_OF(kinds); i++) {
        const sn_pack *pack = pack_of_text(
            context, sn_format(context, WALKER MARCH "modifiers: [{type: ragdoll, when: dead, %s}]",
                               kinds[i]));
        stage *s = open_stage(context, pack, "1 base.loop march\n1 dead true\n61 dead false", FLAT);
        run_stage(s, 60);
        assert_near(sn_get_root(s->player.actor).z, i == 0 ? 2 * 0.2 : 2, 1e-3);
        run_stage(s, 30);
        sn_layer_status status;
        sn_get_layer_status(s->player.actor, 0, &status);
        assert_int_equal(status.clips[0].clip == sn_find_clip(pack, "march"), i > 0);
        if (i > 0) assert_near(sn_get_root(s->player.actor).z, 3, 1e-3);
    }
}

TEST(a_trigger_does_not_wait_for_a_rest_that_the_animation_prevents) {
    static const char *const kinds[] = {"joints: arm.l", "power: 0.5", "pin: 1", "power: tone"};
    for (size_t i = 0; i < SN_COUNT_OF(kinds); i++) {
        stage *s =
            open_stage(context, walker(context, sn_format(context, "when: knock, %s", kinds[i])),
                       "1 wave\n1 knock", FLAT);
        run_stage(s, 31);
        assert_int_equal(sn_get_ragdoll_state(s->player.actor, 0),
                         i < 3 ? SN_RAGDOLL_ANIMATED : SN_RAGDOLL_LIMP);
    }
}

TEST(straight_legs_give_way_at_once) {
    static const char *const characters[] = {"extends: examples/walker/walker.yaml",
                                             "sinew: 1\ncharacter: " ASSETS
                                             "characters/cryptovoxels.vrm"};
    for (int i = 0; i < (have_assets() ? 2 : 1); i++) {
        const sn_pack *pack = pack_of_text(
            context, sn_format(context,
                               "%s\ninputs: {dead: false}\nlayers: [{name: base, play: none}]\n"
                               "modifiers: [{type: ragdoll, when: dead}]",
                               characters[i]));
        stage *s = open_stage(context, pack, "2 dead true", FLAT);
        run_stage(s, 1);
        const double standing = in_world(s, "head").position.y;
        run_stage(s, 50);
        assert_true(in_world(s, "head").position.y < standing / 2);
    }
}

TEST(a_world_of_rays_alone_holds_it_up_too) {
    const sn_ground slope = {.kind = SN_GROUND_SLOPE};
    stage *s = open_stage(context, walker(context, "when: dead, impulse: blow"),
                          "1 @root 0 0 5\n2 dead true", slope);
    s->run.world.touch = NULL;
    run_to_rest(s);
    double deepest = -INFINITY;
    for (int32_t i = 0; i < sn_ragdoll_body_count(s->player.pack, 0); i++) {
        const sn_ragdoll_body body = sn_get_ragdoll_body(s->player.pack, 0, i);
        const seen_body seen = body_in_pose(&body, s->model, sn_get_root(s->player.actor));
        deepest = fmax(deepest, depth_in(&slope, &body, &seen));
    }
    assert_near(deepest, 0, 0.005);
    assert_near(report_of(s).root.y, tan(25 * SN_PI / 180) * in_world(s, "hips").position.z, 1e-3);
}

// How far along Z the limb's end goes when its hinge is at the middle of its range.
static double bend_of(const sn_pack *pack, const char *middle, const char *end) {
    const sn_ragdoll_body hinge = body_of(pack, middle);
    const sn_dvec3 bone =
        sn_direction(sn_subtract(sn_dvec3_of(body_of(pack, end).place), sn_dvec3_of(hinge.place)));
    assert_true(hinge.joint != SN_NONE && hinge.swing == 0);
    return sn_rotate(sn_dquat_of(hinge.middle), bone).z;
}

TEST(knees_bend_back_and_elbows_forward) {
    for (int i = -1; i < (have_assets() ? 2 : 0); i++) {
        const sn_pack *pack = i < 0 ? walker(context, "when: dead") : faller(context, i);
        assert_true(bend_of(pack, "left_lower_leg", "left_foot") < -0.8);
        assert_true(bend_of(pack, "right_lower_leg", "right_foot") < -0.8);
        assert_true(bend_of(pack, "left_lower_arm", "left_hand") > 0.8);
        assert_true(bend_of(pack, "right_lower_arm", "right_hand") > 0.8);
    }
}

TEST(the_graph_overrides_the_fit) {
    const sn_pack *pack = walker(context, "bodies: [{joint: hand.l, skip: true}, antenna, {joint: "
                                          "head, mass: 3, radius: 0.3, swing: 10, twist: 5},"
                                          " {joint: chest, hinge: [-10, 50], axis: [2, 0, 0]}]");
    const sn_ragdoll_body head = body_of(pack, "head"), chest = body_of(pack, "chest");
    assert_true(body_of(pack, "hand.l").joint == SN_NONE &&
                body_of(pack, "antenna").joint != SN_NONE);
    assert_true(head.mass == 3 && head.radius == 0.3f && chest.swing == 0 && chest.axis.x == 1);
    assert_near(head.swing, SN_PI / 18, 1e-6);
    assert_near(head.twist, SN_PI / 36, 1e-6);
    assert_near(chest.twist, SN_PI / 6, 1e-6);
    assert_near(chest.middle.x, sin(SN_PI / 18), 1e-6);
}

TEST(a_rig_without_skin_or_roles_falls_too) {
    static const char *const rigs[] = {
        "[{name: a, at: [0, 1, 0]}]",
        "[{name: a, at: [0, 1, 0], scale: [-1, 1, 1]}, {name: b, parent: a, at: [0.2, 0.5, 0]}, "
        "{name: c, parent: b, at: [0, 0.5, 0.2]}]"};
    for (int i = 0; i < 2; i++) {
        stage *s = open_stage(
            context,
            pack_of_text(context, sn_format(context,
                                            "sinew: 1\nrig: %s\ninputs: {dead: true}\nmodifiers: "
                                            "[{type: ragdoll, when: dead}]",
                                            rigs[i])),
            "", FLAT);
        run_to_rest(s);
        assert_near(in_world(s, i ? "c" : "a").position.y, 0.2, 0.2);
    }
}

TEST(the_plain_function_gives_the_modifiers_fall) {
    const sn_pack *pack = pack_of_text(
        context, WALKER
        "  still: {duration: 1}\n"
        "modifiers: [{type: ragdoll, when: dead, blend_in: 0, impulse: blow, at: [0, 1.3, 0]}]");
    stage *s = open_stage(context, pack, "1 base.loop still\n3 dead true", (sn_ground){0});
    sn_local_pose *pose = sn_local_pose_create(pack, NULL);
    void *memory = sn_alloc(context, sn_ragdoll_state_size(pack, 0), 1);
    sn_matrix *model = SN_NEW(context, sn_matrix, sn_get_pack_info(pack).joint_count);
    sn_ragdoll_report report;
    for (int step = 1; step <= 60; step++) {
        const sn_ragdoll_desc desc = {
            .dt = FRAME, .impulse.z = step == 3 ? -150.0f : 0.0f, .at.y = 1.3f};
        sn_sample(pose, SN_NONE, 0);
        assert_true(sn_ragdoll(pose, 0, memory, &desc, step >= 3 ? 1 : 0, &report));
    }
    run_stage(s, 60);
    sn_to_model(pose, model);
    assert_near(sn_distance_between(sn_dmatrix_of(&model[joint_called(pack, "hand.l")]).position,
                                    in_model(s, "hand.l").position),
                0, 1e-5);
    assert_near(report.root.z, report_of(s).root.z, 1e-5);
    const sn_ragdoll_desc bad[] = {{.dt = -1}, {.impulse.x = NAN}, {.root.y = INFINITY}};
    for (size_t i = 0; i < SN_COUNT_OF(bad); i++)
        assert_false(sn_ragdoll(pose, 0, memory, &bad[i], 1, NULL));
    assert_false(sn_ragdoll(pose, 1, memory, &(sn_ragdoll_desc){0}, 1, NULL));
    assert_false(sn_ragdoll(pose, 0, memory, &(sn_ragdoll_desc){0}, 2, NULL));
    sn_local_pose_destroy(pose);
}

TEST(the_laws_hold) {
    check_modifier_laws(context,
                        walker(context, "when: dead, hit: kick, impulse: blow, at: blow, " GET_UP),
                        1, 100 / THINNING);
    check_modifier_laws(context,
                        walker(context, "when: dead, power: tone, pin: speed, weight: blow.x"), 2,
                        60 / THINNING);
    check_modifier_laws(context, walker(context, "when: knock, joints: chest, impulse: blow"), 3,
                        60 / THINNING);
}

#define DOLL "modifiers: [{type: ragdoll, "

TEST(mistakes_are_named_where_they_stand) {
    static const mistake mistakes[] = {
        {DOLL "when: ^daed}]", "did you mean \"dead\""},
        {DOLL "when: ^blow}]", "number"},
        {DOLL "hit: ^dead}]", "trigger"},
        {DOLL "get_up: {face_up: ^rise_from_bak}}]", "did you mean \"rise_from_back\""},
        {DOLL "get_up: ^idle, joints: head}]", "never lies down"},
        {DOLL "mask: ^arms}]", "no mask"},
        {"modifiers: [^{type: ragdoll, joints: eyes}]", "has a body"},
        {DOLL "bodies: [head, ^head]}]", "twice"},
        {DOLL "bodies: [{joint: head, hinge: [^9, 1]}]}]", "lesser angle"},
        {DOLL "bodies: [{joint: head, hinge: [^0, 1], swing: 3}]}]", "one or the other"},
        {DOLL "bodies: [{joint: head, axis: ^[0, 0, 0]}]}]", "no length"},
        {"modifiers: [^{type: ragdoll, bodies: [{joint: head, radius: 900}]}]", "`radius`"}};
    check_mistakes(read_and_check, NULL, WALKER, mistakes, SN_COUNT_OF(mistakes));
}

extern const sn_modifier_format sn_ragdoll_format;

// Each word of the data in turn is damaged. It is refused, or else it falls and stays finite.
TEST(a_damaged_record_is_refused_or_harmless) {
    static const uint32_t damages[] = {0x7fc00000, 0xfffffffe, 0x4e000000, 0};
    const sn_pack *pack = walker(context, "when: dead, " GET_UP);
    sn_modifier *modifier = (sn_modifier *)&pack->modifiers.items[0];
    const size_t size = modifier->record->size;
    uint32_t *words = memcpy(sn_alloc(context, size, 1), modifier->data, size);
    modifier->data = words;
    int refused = 0;
    for (size_t i = 0; i < size; i += (size_t)THINNING * (i < 520 ? 1 : 29)) {
        const uint32_t was = words[i / 4];
        words[i / 4] = damages[i % 4];
        if (sn_ragdoll_format.load(
                pack, &(sn_modifier){modifier->record, modifier->operands, .data = words})) {
            stage *s = open_stage(context, pack, "1 dead true\n1 @dt 0.25", FLAT);
            run_stage(s, 1);
            assert_true(sn_all_finite((const float *)s->model,
                                      12 * (size_t)sn_get_pack_info(pack).joint_count));
        } else {
            refused++;
        }
        words[i / 4] = was;
    }
    assert_true(refused > 300 / THINNING);
}

int main(void) {
    RUN_TESTS(CASE(the_states_change_on_exact_ticks_with_no_pose_and_any_steps),
              CASE(in_the_air_it_keeps_the_roots_velocity_gains_the_impulse_and_falls_freely),
              CASE(it_takes_over_a_limbs_own_swing),
              CASE(unpushed_it_still_collapses_and_then_stays_to_the_bit_until_it_is_hit),
              CASE(one_that_fell_unseen_is_found_lying),
              CASE(it_gets_up_with_the_clip_for_its_face_where_and_as_it_lies),
              CASE(a_recording_has_the_reports_so_that_a_server_without_poses_agrees),
              CASE(one_that_is_teleported_as_it_revives_stays_where_it_was_put),
              CASE(feet_that_hang_from_ik_targets_stay_on_their_legs),
              CASE(a_script_names_what_is_wrong_with_a_report),
              CASE(falling_again_while_it_blends_out_moves_no_joint_at_once),
              CASE(a_partial_one_hangs_from_the_animation_and_power_brings_it_back),
              CASE(pinned_and_powered_it_stays_on_its_feet_through_a_hit),
              CASE(only_one_that_lies_down_stops_the_root_and_has_to_get_up),
              CASE(a_trigger_does_not_wait_for_a_rest_that_the_animation_prevents),
              CASE(straight_legs_give_way_at_once), CASE(a_world_of_rays_alone_holds_it_up_too),
              CASE(knees_bend_back_and_elbows_forward), CASE(the_graph_overrides_the_fit),
              CASE(a_rig_without_skin_or_roles_falls_too),
              CASE(the_plain_function_gives_the_modifiers_fall), CASE(the_laws_hold),
              CASE(mistakes_are_named_where_they_stand),
              CASE(a_damaged_record_is_refused_or_harmless));
}
