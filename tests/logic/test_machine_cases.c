// Faults of machines and blends that users have reported in other animation systems.
#include "support/acting.h"

#define POSES                                                                                      \
    "left: {duration: 1, loop: true, keys: {root: {move_x: 1}}}, right: {duration: 1, loop: "      \
    "true, keys: {root: {move_x: -1}}}"
#define GAITS                                                                                      \
    "walk: {duration: 1, loop: true, events: [{at: 0, name: left, type: footstep}, {at: 0.5, "     \
    "name: right, type: footstep}]},"                                                              \
    "run: {duration: 0.8, loop: true, events: [{at: 0.2, name: right, type: footstep}, {at: 0.6, " \
    "name: left, type: footstep}]}"

TEST(a_fade_interrupted_on_every_step_never_jumps_or_grows) {
    const char *ways[] = {"fade: 0.25", "fade: 0.25, via: inertia"};
    for (int way = 0; way < 2; way++) {
        player p = play_with_clips(
            context, POSES, "a: left, b: right",
            sn_format(context, "{from: a, to: b, when: go, %s}, {from: b, to: a, when: go, %s}",
                      ways[way], ways[way]));
        size_t size = sn_snapshot_size(p.pack);
        step(&p, 0);
        float before = posed_joint(&p, "root").m[0][3];
        for (int i = 0; i < 1000; i++) {
            fire(&p, "go");
            steps(&p, 1, 60);
            float now = posed_joint(&p, "root").m[0][3];
            assert_near(now, before, 2 * 1.5 / 15); // a fade crosses 2 m in 15 steps
            assert_near(now, 0, 1.001);
            before = now;
        }
        assert_true(sn_save(p.actor, sn_alloc(context, size, 1), size));
        for (int i = 0; i < 16; i++) {
            steps(&p, 1, 60);
            before = posed_joint(&p, "root").m[0][3];
        }
        assert_near(before, 1, 1e-4);
    }
}

TEST(entering_a_nested_machine_shows_no_rest_pose) {
    player p = play_with_clips(context, POSES,
                               "a: left, outer: {states: {inner: {states: {deep: right}}}}",
                               "{from: a, to: outer, when: go}");
    fire(&p, "go");
    step(&p, 0);
    assert_state(&p, "outer/inner/deep");
    assert_near(posed_joint(&p, "root").m[0][3], -1, 1e-4);
}

TEST(a_cycle_with_no_conditions_does_not_hang_and_one_with_ends_plays_on) {
    player spins = play_machine(context, "a: once, b: half", "{from: a, to: b}, {from: b, to: a}");
    steps(&spins, 3, 60);
    assert_state(&spins, "a");
    player plays = play_machine(context, "a: once, b: half",
                                "{from: a, to: b, at: end}, {from: b, to: a, at: end}");
    step(&plays, 3.25);
    assert_events(&plays, "a@1 b@1.5 a@2.5 b@3");
    assert_clip_time(&plays, "once", 0.25);
}

TEST(a_trigger_that_nothing_takes_is_gone_and_one_on_the_first_step_is_taken) {
    player p = play_machine(context, "a: loop, b: loop", "{from: a, to: b, when: go and off}");
    fire(&p, "go");
    steps(&p, 1, 60);
    set_input(&p, "off", 1);
    steps(&p, 1, 60);
    assert_state(&p, "a");
    player first = play_machine(context, "a: loop, b: loop", "{from: a, to: b, when: go}");
    fire(&first, "go");
    steps(&first, 1, 60);
    assert_state(&first, "b");
}

TEST(two_layers_each_use_one_trigger_once) {
    player p = play_graph(
        context, "inputs: {go: trigger}\nlayers:\n"
                 "- &first {name: one, states: {a: loop, b: loop, c: loop},\n"
                 "   transitions: [{from: a, to: b, when: go}, {from: b, to: c, when: go}]}\n"
                 "- {<<: *first, name: two}\n");
    fire(&p, "go");
    steps(&p, 3, 60);
    assert_string_equal(state_on(&p, 0), "b");
    assert_string_equal(state_on(&p, 1), "b");
}

TEST(loops_of_two_lengths_make_one_cycle_with_the_feet_in_step) {
    player p = play_with_clips(
        context, GAITS,
        "s: {blend: x, sync: footstep, points: [{at: -1, play: walk}, {at: 1, play: run}]}", "");
    step(&p, 0.45);
    assert_clip_time(&p, "walk", 0.5);
    assert_clip_time(&p, "run", 0.2);
    step(&p, 0.45);
    assert_clip_time(&p, "walk", 0);
    assert_clip_time(&p, "run", 0.6);
    assert_events(&p, "left@0 right@0.45 left@0.9");
}

TEST(a_synced_fade_keeps_step_and_then_speed_is_1) {
    player p = play_with_clips(context, GAITS, "a: walk, b: run",
                               "{from: a, to: b, when: go, fade: 0.5, sync: footstep}");
    step(&p, 0.25);
    fire(&p, "go");
    step(&p, 0.2);
    assert_clip_time(&p, "run", 0.2); // half a step after left, then the other half
    assert_clip_time(&p, "walk", 0.5);
    step(&p, 0.4);
    assert_int_equal(status_of(&p).clip_count, 1);
    assert_near(playing(&p, "run").speed, 1, 0);
    assert_events(&p, "left@0 right@0.45 left@0.85");
}

TEST(a_degenerate_2d_blend_has_sound_weights) {
    const char *points[] = {
        "{at: [0, 0], play: loop}",
        "{at: [0, 0], play: loop}, {at: [1, 1], play: short}, {at: [2, 2], play: pong}",
        "{at: [0, 0], play: loop}, {at: [1, 0], play: short}, {at: [0, 1], play: pong}"};
    const float places[] = {0, 0.5f, -3, 1e30f, -1e-30f};
    for (int i = 0; i < 6; i++) {
        const char *state = sn_format(context, "s: {blend: [x, y], kind: %s, points: [%s]}",
                                      i % 2 ? "directional" : "cartesian", points[i / 2]);
        player p = play_machine(context, state, "");
        for (int k = 0; k < 25; k++) {
            set_input(&p, "x", places[k % 5]);
            set_input(&p, "y", places[k / 5]);
            step(&p, 0.1);
            sn_layer_status status = status_of(&p);
            double total = 0;
            for (int32_t n = 0; n < status.clip_count; n++) total += fabsf(status.clips[n].weight);
            assert_near(total, 1, 1e-6);
        }
    }
}

TEST(an_additive_clip_added_to_its_reference_is_the_clip_again) {
    const char *layers[] = {"{name: a, play: hit}",
                            "{name: a, play: stance}, {name: b, mode: additive, play: hit}"};
    sn_matrix arms[2];
    for (int i = 0; i < 2; i++) {
        player p = play_graph(context, sn_format(context,
                                                 "layers: [%s]\nclips:\n"
                                                 "  stance: {duration: 1, keys: {root: {rotate_x: "
                                                 "30}, arm: {rotate_z: -50, scale_x: 2}}}\n"
                                                 "  hit: {duration: 1, %s\n"
                                                 "        keys: {root: {rotate_z: [[0, 10], [1, "
                                                 "80]]}, arm: {rotate_y: 20, move_x: 0.3}}}\n",
                                                 layers[i], i ? "additive: stance," : ""));
        step(&p, 0.5);
        arms[i] = posed_joint(&p, "arm");
    }
    for (int i = 0; i < 12; i++)
        assert_near(arms[1].m[i / 4][i % 4], arms[0].m[i / 4][i % 4], 1e-5);
}

TEST(a_snapshot_in_mid_fade_runs_on_to_the_same_hashes) {
    const char *ways[] = {"{from: a, to: b, when: go, fade: 0.5}",
                          "{from: a, to: b, when: go, fade: 0.5, via: inertia}"};
    for (int way = 0; way < 2; way++) {
        player p = play_with_clips(context, POSES, "a: left, b: right", ways[way]),
               copy = play_pack(context, p.pack);
        for (int i = 0; i < 50; i++) {
            if (i == 3) fire(&p, "go");
            if (i == 10)
                assert_true(
                    sn_restore(copy.actor, snapshot_of(&p), sn_snapshot_size(p.pack), NULL));
            steps(&p, 1, 60);
            steps(&copy, 1, 60);
            sn_matrix model[2] = {posed_joint(&p, "root"), posed_joint(&p, "arm")};
            sn_matrix again[2] = {posed_joint(&copy, "root"), posed_joint(&copy, "arm")};
            if (i == 10) assert_near(model[0].m[0][3], 0, 0.99);
            if (i >= 10)
                assert_int_equal(sn_pose_hash(p.actor, model, NULL),
                                 sn_pose_hash(copy.actor, again, NULL));
        }
    }
}

int main(void) {
    RUN_TESTS(CASE(a_fade_interrupted_on_every_step_never_jumps_or_grows),
              CASE(entering_a_nested_machine_shows_no_rest_pose),
              CASE(a_cycle_with_no_conditions_does_not_hang_and_one_with_ends_plays_on),
              CASE(a_trigger_that_nothing_takes_is_gone_and_one_on_the_first_step_is_taken),
              CASE(two_layers_each_use_one_trigger_once),
              CASE(loops_of_two_lengths_make_one_cycle_with_the_feet_in_step),
              CASE(a_synced_fade_keeps_step_and_then_speed_is_1),
              CASE(a_degenerate_2d_blend_has_sound_weights),
              CASE(an_additive_clip_added_to_its_reference_is_the_clip_again),
              CASE(a_snapshot_in_mid_fade_runs_on_to_the_same_hashes));
}
