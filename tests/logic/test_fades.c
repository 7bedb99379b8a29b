#include "base/scalar.h"
#include "support/random_graph.h"

#define ABC "a: loop, b: short, c: pong"

TEST(fade_is_linear_and_both_states_play_on) {
    player p = play_machine(context, ABC, "{from: a, to: b, when: go, fade: 0.4}");
    step(&p, 0.5);
    fire(&p, "go");
    step(&p, 0);
    assert_state(&p, "b");
    assert_int_equal(status_of(&p).clip_count, 1);
    step(&p, 0.1);
    assert_weight(&p, "short", 0.25);
    assert_weight(&p, "loop", 0.75);
    assert_clip_time(&p, "loop", 0.6);
    step(&p, 0.3);
    assert_int_equal(status_of(&p).clip_count, 1);
    assert_clip_time(&p, "short", 0.4);
}

TEST(fade_begins_within_a_step_and_ignores_speed) {
    player p = play_machine(context, "a: half, b: {play: loop, speed: 3}",
                            "{from: a, to: b, at: end, fade: 0.5}");
    step(&p, 0.6);
    assert_weight(&p, "loop", 0.2);
}

TEST(frames_and_shares_of_a_fade_are_those_of_the_state_left) {
    static const struct {
        const char *from, *fade;
        double seconds;
    } cases[] = {{"film", "6f", 0.25}, {"half", "40%", 0.2}, {"none", "50%", 0.4}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        player p = play_machine(context, sn_format(context, "a: %s, b: short", cases[i].from),
                                sn_format(context, "{from: a, to: b, fade: %s}", cases[i].fade));
        step(&p, 0.1);
        assert_weight(&p, "short", 0.1 / cases[i].seconds);
    }
}

TEST(ease_shapes_the_weight_and_never_overshoots) {
    // With x1 = 1/3 and x2 = 2/3 the curve's x is t, so this one is 3t^2 - 2t^3.
    player p = play_machine(context, ABC,
                            "{from: a, to: b, fade: 1, ease: [0.33333333, 0, 0.66666667, 1]}");
    step(&p, 0.25);
    assert_weight(&p, "short", 0.15625);
    p = play_machine(context, ABC, "{from: a, to: b, fade: 1, ease: [0.3, 3, 0.6, 3]}");
    step(&p, 0.5);
    assert_weight(&p, "short", 1);
    assert_weight(&p, "loop", 0);
}

TEST(interrupted_fade_goes_on_from_the_weights_as_they_stand) {
    player p = play_machine(context, ABC,
                            "{from: a, to: b, fade: 1}, {from: b, to: c, after: 0.25, fade: 0.5}");
    step(&p, 0.35);
    assert_weight(&p, "pong", 0.2);
    assert_weight(&p, "short", 0.8 * 0.25);
    assert_weight(&p, "loop", 0.8 * 0.75);
}

TEST(transition_without_a_fade_cuts_a_running_one) {
    player p =
        play_machine(context, ABC, "{from: a, to: b, fade: 1}, {from: b, to: c, after: 0.25}");
    step(&p, 0.25);
    assert_weight(&p, "pong", 1);
}

TEST(state_fades_into_itself) {
    player p = play_machine(context, "a: once", "{from: a, to: a, at: 0.5, fade: 0.4}");
    step(&p, 0.6);
    sn_layer_status status = status_of(&p);
    assert_int_equal(status.clip_count, 2);
    assert_int_equal(status.clips[0].time, sn_seconds(0.1));
    assert_int_equal(status.clips[1].time, sn_seconds(0.6));
    assert_near(status.clips[0].weight, 0.25, 1e-6);
}

TEST(lightest_playhead_is_folded_into_one_of_its_state) {
    player p =
        play_machine(context, ABC ", d: once",
                     "{from: a, to: b, when: go, fade: 1}, {from: b, to: a, when: go, fade: 1},"
                     "{from: a, to: d, when: hit, fade: 1}");
    fire(&p, "go");
    step(&p, 0.8);
    fire(&p, "go");
    step(&p, 0.5);
    fire(&p, "hit"); // a is 0.5, b 0.4 and the first a 0.1
    step(&p, 0.05);
    assert_weight(&p, "loop", 0.6);
    assert_near(playing(&p, "loop").weight, 0.5 + 0.055, 1e-6);
    assert_weight(&p, "once", 0);
    step(&p, 0.45);
    assert_weight(&p, "once", 0.45); // half of 1.1, less the 0.1 that was folded
    assert_int_equal(status_of(&p).clip_count, 3);
    step(&p, 0.5);
    assert_weight(&p, "once", 1);
}

// Eight states in a ring, one for each clip, so that a clip's weight is a playhead's.
TEST(no_pattern_of_interruptions_makes_a_weight_jump) {
    static const char *const clips[] = {"once", "half",  "film", "still",
                                        "loop", "short", "spot", "pong"};
    const char *states = "", *transitions = "";
    for (int i = 0; i < 8; i++) {
        states = sn_format(context, "%ss%d: %s, ", states, i, clips[i]);
        transitions = sn_format(context, "%s{from: s%d, to: s%d, when: go, fade: 0.5}, ",
                                transitions, i, (i + 1) % 8);
    }
    uint64_t seed = 1;
    for (size_t longest_gap = 1; longest_gap < 30; longest_gap += 4) {
        player p = play_machine(context, states, transitions);
        double before[8] = {1};
        for (int n = 0; n < 1000; n++) {
            if (pick_below(&seed, longest_gap) == 0) fire(&p, "go");
            assert_false(sn_advance(p.actor, sn_period(60), NULL).unfinished);
            double moved = 0, total = 0;
            for (int i = 0; i < 8; i++) {
                double weight = weight_of(&p, clips[i]);
                moved += fabs(weight - before[i]) / 2;
                total += before[i] = weight;
            }
            assert_near(total, 1, 1e-6);
            assert_true(moved <= 4.0 / 3 / 30 + 1e-6);
        }
        step(&p, 0.5);
        assert_int_equal(status_of(&p).clip_count, 1);
    }
}

int main(void) {
    RUN_TESTS(CASE(fade_is_linear_and_both_states_play_on),
              CASE(fade_begins_within_a_step_and_ignores_speed),
              CASE(frames_and_shares_of_a_fade_are_those_of_the_state_left),
              CASE(ease_shapes_the_weight_and_never_overshoots),
              CASE(interrupted_fade_goes_on_from_the_weights_as_they_stand),
              CASE(transition_without_a_fade_cuts_a_running_one), CASE(state_fades_into_itself),
              CASE(lightest_playhead_is_folded_into_one_of_its_state),
              CASE(no_pattern_of_interruptions_makes_a_weight_jump));
}
