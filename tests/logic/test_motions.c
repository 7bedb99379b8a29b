// Nested blends, free and reversed clips, variations, scrubbing, following, and smoothed inputs.
#include "support/acting.h"

static player seeded(sn_context *context, const sn_pack *pack, uint64_t seed) {
    return (player){context, pack, sn_actor_create(pack, &(sn_actor_desc){.seed = seed}, NULL), ""};
}

TEST(nested_blends_multiply_their_weights_and_share_one_phase) {
    player p =
        play_machine(context,
                     "s: {blend: x, points: [{at: 0, play: half},"
                     " {at: 1, blend: y, points: [{at: 0, play: loop}, {at: 1, play: short}]}]}",
                     "");
    set_input(&p, "x", 0.5f);
    set_input(&p, "y", 0.25f);
    step(&p, 0.725 / 2); // 0.5 of 0.5 s, 0.375 of 1 s and 0.125 of 0.8 s
    assert_weight(&p, "loop", 0.375);
    assert_clip_time(&p, "half", 0.25);
    assert_clip_time(&p, "loop", 0.5);
    assert_clip_time(&p, "short", 0.4);
}

TEST(sync_none_lets_each_clip_run_free) {
    player p = play_machine(
        context, "s: {blend: x, sync: none, points: [{at: -1, play: half}, {at: 1, play: short}]}",
        "");
    step(&p, 1.9);
    assert_clip_time(&p, "short", 0.3);
    assert_clip_time(&p, "half", 0.5);
    assert_near(playing(&p, "short").speed, 1, 0);
}

TEST(a_point_may_play_backward_and_faster) {
    player p = play_machine(
        context, "s: {blend: x, points: [{at: 0, play: loop, speed: -2}, {at: 1, play: short}]}",
        "");
    step(&p, 0.1);
    assert_clip_time(&p, "loop", 0.8);
    assert_near(playing(&p, "loop").speed, -2, 0);
}

TEST(variations_are_picked_by_weight_and_by_seed) {
    player first = play_machine(context, "s: {random: [{play: loop, weight: 3}, short]}",
                                "{from: s, to: s, when: go}");
    int by_seed = 0, by_entry = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        player p = seeded(context, first.pack, seed), twin = seeded(context, first.pack, seed);
        double shown = weight_of(&p, "loop");
        step(&p, 0.1);
        assert_weight(&p, "loop", shown);
        assert_weight(&twin, "loop", shown);
        by_seed += shown == 1;
        fire(&first, "go");
        step(&first, 0.1);
        by_entry += weight_of(&first, "loop") == 1;
    }
    assert_in_range(by_seed, 1420, 1580); // four standard deviations about 1,500
    assert_in_range(by_entry, 1420, 1580);
}

TEST(a_seed_spreads_phase_and_speed_within_their_ranges) {
    const sn_pack *pack =
        play_machine(context, "s: {play: loop, spread: {phase: 0.5, speed: 0.1}}", "").pack;
    double phases[2] = {1, 0}, speeds[2] = {2, 0};
    for (uint64_t seed = 0; seed < 500; seed++) {
        player p = seeded(context, pack, seed);
        step(&p, 0);
        sn_playing_clip clip = playing(&p, "loop");
        phases[0] = fmin(phases[0], sn_to_seconds(clip.time));
        phases[1] = fmax(phases[1], sn_to_seconds(clip.time));
        speeds[0] = fmin(speeds[0], clip.speed);
        speeds[1] = fmax(speeds[1], clip.speed);
    }
    assert_near(phases[0], 0.01, 0.01);
    assert_near(phases[1], 0.49, 0.01);
    assert_near(speeds[0], 0.905, 0.0051);
    assert_near(speeds[1], 1.095, 0.0051);
}

TEST(a_scrubbed_motion_stands_where_its_input_says) {
    player p = play_with_clips(context,
                               "c: {duration: 1, events: [{at: 0.2, name: e}], windows: {w: [0.4, "
                               "0.6]}}, d: {duration: 9}",
                               "a: {play: c, time: x}, b: d", "{from: a, to: b, at: end}");
    set_input(&p, "x", 0.5f);
    step(&p, 3);
    assert_clip_time(&p, "c", 0.5);
    assert_events(&p, "+w@0");
    set_input(&p, "x", 7);
    step(&p, 0);
    assert_state(&p, "b");
    assert_events(&p, "-w@3");

    player bare = play_machine(context, "a: {play: loop, time: x}", "");
    step(&bare, 1);
    set_input(&bare, "x", 2.25f);
    step(&bare, 1);
    assert_clip_time(&bare, "loop", 0.25);
}

TEST(a_layer_follows_anothers_phase_and_fires_its_own_events) {
    player p = play_graph(context, "inputs: {rate: 1, go: trigger}\n"
                                   "clips: {walk: {duration: 0.7, loop: true}, swing: {duration: "
                                   "2, loop: true, events: [{at: 1, name: e}]}}\n"
                                   "layers:\n- {name: legs, states: {a: {play: walk, speed: "
                                   "rate}}, transitions: [{from: a, to: a, when: go, fade: 0.2}]}\n"
                                   "- {name: arms, follow: legs, play: swing}\n");
    sn_layer_status arms;
    step(&p, 1.225);
    assert_events(&p, "e@0.35 e@1.05");
    set_input(&p, "rate", -0.5f);
    step(&p, 0.7);
    sn_get_layer_status(p.actor, 1, &arms);
    assert_int_equal(arms.clips[0].time, SN_SECOND / 2);
    assert_events(&p, "e@1.575");

    set_input(&p, "rate", 1);
    fire(&p, "go");
    step(&p, 0.07);
    sn_get_layer_status(p.actor, 1, &arms);
    assert_int_equal(arms.clips[0].time, SN_SECOND / 5);
    assert_near(arms.clips[1].weight, 0.65, 1e-6); // the old phase fades as the leader's does
}

TEST(a_follower_fades_when_its_leader_is_sent_elsewhere_as_its_own_blend_moves) {
    player p = play_graph(context, "inputs: {x: 0}\n"
                                   "layers:\n- {name: legs, states: {a: loop, b: short}}\n"
                                   "- {name: arms, follow: legs, blend: x, points: [{at: 0, play: "
                                   "loop}, {at: 1, play: short}]}\n");
    step(&p, 0.5);
    set_input(&p, "x", 1);
    assert_true(sn_go_to_state(p.actor, 0, sn_find_state(p.pack, 0, "b"), sn_seconds(0.4)));
    step(&p, 0.1);
    sn_layer_status arms;
    sn_get_layer_status(p.actor, 1, &arms);
    assert_int_equal(arms.clip_count, 2);
    assert_int_equal(arms.clips[0].time, sn_seconds(0.1));
    assert_int_equal(arms.clips[1].time, sn_seconds(0.5)); // half of 0.8 s, and the step
    assert_near(arms.clips[1].weight, 0.75, 1e-6);
}

TEST(a_smoothed_input_follows_exponentially_at_any_rate_and_arrives) {
    for (int rate = 10; rate <= 1000; rate *= 10) {
        player p = play_graph(context, "inputs: {x: {type: number, default: 0, smooth: 0.1}}");
        float value[SN_MAX_INPUT_FLOATS];
        set_input(&p, "x", 2);
        steps(&p, rate / 5, rate);
        assert_true(sn_read_input(p.actor, 0, value));
        assert_near(value[0], 2 * (1 - exp(-2)), 1e-5);
        steps(&p, 2 * rate, rate);
        sn_read_input(p.actor, 0, value);
        assert_near(value[0], 2, 0);
    }
}

TEST(a_world_input_is_read_in_model_space) {
    player p = play_graph(context, "inputs: {goal: {type: transform, space: world}}");
    assert_true(sn_set_root(p.actor, (sn_root){1, 0, 0, SN_PI / 2}));
    assert_true(sn_set_placement(p.actor, 0, (sn_vec3){4, 2, 0}, (sn_quat){0, 3, 0, 3}));
    assert_false(sn_set_placement(p.actor, 0, (sn_vec3){0, 0, 0}, (sn_quat){0, 0, 0, 0}));
    step(&p, 0);
    float value[SN_MAX_INPUT_FLOATS];
    const float expected[] = {0, 2, 3, 0, 0, 0, 1};
    sn_read_input(p.actor, 0, value);
    for (int i = 0; i < SN_MAX_INPUT_FLOATS; i++) assert_near(value[i], expected[i], 1e-6);
}

int main(void) {
    RUN_TESTS(CASE(nested_blends_multiply_their_weights_and_share_one_phase),
              CASE(sync_none_lets_each_clip_run_free), CASE(a_point_may_play_backward_and_faster),
              CASE(variations_are_picked_by_weight_and_by_seed),
              CASE(a_seed_spreads_phase_and_speed_within_their_ranges),
              CASE(a_scrubbed_motion_stands_where_its_input_says),
              CASE(a_layer_follows_anothers_phase_and_fires_its_own_events),
              CASE(a_follower_fades_when_its_leader_is_sent_elsewhere_as_its_own_blend_moves),
              CASE(a_smoothed_input_follows_exponentially_at_any_rate_and_arrives),
              CASE(a_world_input_is_read_in_model_space));
}
