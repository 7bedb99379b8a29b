// `at` and `after`, to the tick.
#include "support/acting.h"

#define NEVER (-1.0)

// When `a` is left in one long step, as told by the end event of the instant clip after it.
static sn_time time_of_exit(sn_context *context, const char *motion, const char *transition) {
    player p = play_graph(context, machine(context, sn_format(context, "a: %s, b: still", motion),
                                           sn_format(context, "{to: b, %s}", transition)));
    sn_event items[2];
    sn_events events = {items, 2, 0};
    sn_advance(p.actor, SN_MAX_STEP, &events);
    return status_of(&p).state == 1 ? items[events.count - 1].time : sn_seconds(NEVER);
}

TEST(a_trigger_that_has_lapsed_does_not_hold_back_an_at_later_in_its_step) {
    const char *states[] = {"a: loop, b: short", "a: once, b: short"};
    for (int i = 0; i < 2; i++) {
        player p = play_machine(context, states[i], "{from: a, to: b, at: end, when: not go}");
        step(&p, 0.9);
        fire(&p, "go");
        step(&p, 0.3);
        assert_state(&p, "b");
        assert_clip_time(&p, "short", 0.2);
    }
}

TEST(transitions_are_taken_at_their_moments) {
    static const struct {
        const char *motion, *transition;
        double seconds;
    } cases[] = {
        {"once", "from: a, at: end", 1},
        {"once", "from: a, at: 0.3", 0.3},
        {"once", "from: a, at: 0.333333", 1.0 / 3},
        {"once", "from: a, at: 0", 0},
        {"once", "from: a, at: 18f", 0.3},
        {"film", "from: a, at: 18f", 0.75},
        {"film", "from: any, at: 18f", 0.75},
        {"half", "from: a, at: 80%", 0.4},
        {"half", "from: a, at: 0.7", 0.5},
        {"loop", "from: a, at: end", 1},
        {"loop", "from: a, at: 0", 0},
        {"loop", "from: a, at: 0.25", 0.25},
        {"loop", "from: a, at: 0.25, when: off", NEVER},
        {"pong", "from: a, at: end", 2},
        {"pong", "from: a, at: 75%", 1.5},
        {"none", "from: a, at: end", 0},
        {"none", "from: a, at: 0.5", 0},
        {"still", "from: a, at: end", 0},
        {"spot", "from: a, at: end", 0},
        {"{play: once, speed: 2}", "from: a, at: 0.5", 0.25},
        {"{play: once, speed: 0}", "from: a, at: end", NEVER},
        {"{play: once, speed: -1}", "from: a, at: end", 1},
        {"{play: once, speed: -1}", "from: a, at: 0.3", 0.7},
        {"{play: loop, speed: -2}", "from: a, at: end", 0.5},
        {"{play: loop, speed: -1}", "from: a, at: 25%", 0.75},
        {"{play: pong, speed: -1}", "from: a, at: end", 2},
        {"{blend: x, points: [{at: -1, play: loop}, {at: 1, play: short}]}", "from: a, at: end",
         0.9},
        {"{blend: x, points: [{at: -1, play: loop}, {at: 1, play: short}]}", "from: a, at: 50%",
         0.45},
        {"loop", "from: a, after: 2.5", 2.5},
        {"short", "from: a, after: 250%", 2},
        {"short", "from: a, after: end", 0.8},
        {"half", "from: a, after: 3", 3},
        {"none", "from: a, after: 2", 2},
        {"none", "from: a, after: 30f", 0.5},
        {"{play: loop, speed: -2}", "from: a, after: 3", 1.5},
        {"{play: loop, speed: 0}", "from: a, after: 1", NEVER},
        {"loop", "from: a, at: 0.25, after: 2.5", 3.25},
        {"loop", "from: a, at: end, after: 300%", 3},
        {"once", "from: a, at: 0.25, after: 0.5", 0.5},
        {"once", "from: a, at: 0.75, after: 0.5", 0.75},
    };
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        sn_time time = time_of_exit(context, cases[i].motion, cases[i].transition);
        if (time == sn_seconds(cases[i].seconds)) continue;
        fail_msg("%s with %s left at %.9g s", cases[i].motion, cases[i].transition,
                 sn_to_seconds(time));
    }
}

TEST(moment_between_ticks_is_reached_on_the_later_one) {
    // 705,600,000 / 1.001 is 704,895,104.9.
    assert_int_equal(time_of_exit(context, "{play: once, speed: 1.001}", "from: a, at: end"),
                     704895105);
    assert_int_equal(time_of_exit(context, "{play: loop, speed: 1.001}", "from: a, at: end"),
                     704895105);
}

TEST(rest_of_the_step_goes_to_the_new_state) {
    player p = play_machine(context, "a: half, b: loop, c: once",
                            "{from: a, to: b, at: end}, {from: b, to: c, when: on}");
    step(&p, 0.7);
    assert_clip_time(&p, "once", 0.2);
}

TEST(moment_at_the_very_end_of_a_step_is_taken_in_it) {
    player p = play_machine(context, "a: loop, b: once", "{from: a, to: b, at: end}");
    step_ticks(&p, SN_SECOND - 1);
    assert_state(&p, "a");
    step_ticks(&p, 1);
    assert_clip_time(&p, "once", 0);
}

TEST(at_holds_from_then_on_for_a_one_shot) {
    player p = play_machine(context, "a: once, b: loop", "{from: a, to: b, at: 0.5, when: go}");
    fire(&p, "go");
    step(&p, 0.75);
    assert_state(&p, "a");
    fire(&p, "go");
    step(&p, 0.1);
    assert_clip_time(&p, "loop", 0.1);
}

TEST(at_holds_only_at_each_crossing_for_a_loop) {
    player p = play_machine(context, "a: loop, b: once", "{from: a, to: b, at: 0.5, when: x > 0}");
    step(&p, 0.5);
    set_input(&p, "x", 1);
    step(&p, 0.9);
    assert_state(&p, "a");
    step(&p, 0.3);
    assert_clip_time(&p, "once", 0.2);
}

TEST(after_holds_from_then_on_for_a_loop) {
    player p = play_machine(context, "a: loop, b: once", "{from: a, to: b, after: 0.5, when: go}");
    step(&p, 1.25);
    fire(&p, "go");
    step(&p, 0.1);
    assert_clip_time(&p, "once", 0.1);
}

TEST(after_counts_passes_of_a_blend_whose_length_changes) {
    player p = play_machine(
        context, "a: {blend: x, points: [{at: 0, play: loop}, {at: 1, play: short}]}, b: still",
        "{from: a, to: b, after: 200%}");
    step(&p, 1.5);
    set_input(&p, "x", 1);
    step(&p, 1);
    assert_string_equal(p.events, "b@1.9");
}

TEST(blend_that_stretches_over_a_moment_has_crossed_it) {
    player p = play_machine(
        context, "a: {blend: x, points: [{at: 0, play: short}, {at: 1, play: loop}]}, b: once",
        "{from: a, to: b, at: 0.45}");
    step(&p, 0.4);
    set_input(&p, "x", 1); // half a pass is now 0.5 s
    step(&p, 0.1);
    assert_clip_time(&p, "once", 0.1);
}

TEST(earlier_moment_wins_over_earlier_line) {
    player p = play_machine(context, "a: once, b: loop, c: short",
                            "{from: a, to: b, at: 0.6}, {from: a, to: c, at: 0.4}");
    step(&p, 1);
    assert_clip_time(&p, "short", 0.6);
}

static const char wrestler[] =
    "inputs: {attack: trigger}\n"
    "clips: {idle: {duration: 3, loop: true}, windup: {duration: 0.3}, strike: {duration: 0.2},\n"
    "        recover: {duration: 0.3}}\n"
    "layers:\n"
    "- states: {idle: idle, windup: windup, strike: strike, recover: recover}\n"
    "  transitions:\n"
    "  - {from: idle, to: windup, when: attack, fade: 0.05}\n"
    "  - {from: windup, to: strike, at: end}\n"
    "  - {from: strike, to: recover, at: end}\n"
    "  - {from: recover, to: idle, at: end, fade: 0.1}\n";

TEST(attack_keeps_its_timing_at_every_rate) {
    static const char *const states[] = {"windup", "strike", "recover", "idle"};
    static const struct {
        double rate;
        int first_steps[3]; // after which it reads strike, recover and idle
    } runs[] = {{30, {9, 15, 24}}, {60, {18, 30, 48}}, {144, {44, 72, 116}}};
    for (size_t run = 0; run < SN_COUNT_OF(runs); run++) {
        player p = play_graph(context, wrestler);
        fire(&p, "attack");
        for (int n = 1, stage = 0; n <= 150; n++) {
            steps(&p, 1, runs[run].rate);
            if (stage < 3 && n == runs[run].first_steps[stage]) stage++;
            assert_state(&p, states[stage]);
        }
        assert_string_equal(p.events, "windup@0.3 strike@0.5 recover@0.8");
    }
}

int main(void) {
    RUN_TESTS(
        CASE(a_trigger_that_has_lapsed_does_not_hold_back_an_at_later_in_its_step),
        CASE(transitions_are_taken_at_their_moments),
        CASE(moment_between_ticks_is_reached_on_the_later_one),
        CASE(rest_of_the_step_goes_to_the_new_state),
        CASE(moment_at_the_very_end_of_a_step_is_taken_in_it),
        CASE(at_holds_from_then_on_for_a_one_shot), CASE(at_holds_only_at_each_crossing_for_a_loop),
        CASE(after_holds_from_then_on_for_a_loop),
        CASE(after_counts_passes_of_a_blend_whose_length_changes),
        CASE(blend_that_stretches_over_a_moment_has_crossed_it),
        CASE(earlier_moment_wins_over_earlier_line), CASE(attack_keeps_its_timing_at_every_rate));
}
