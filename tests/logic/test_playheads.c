// Once, loop and ping-pong; speeds; and blends.
#include "support/acting.h"

#define WALK_AND_RUN "a: {blend: x, points: [{at: 2, play: short}, {at: 1, play: loop}]}"

TEST(one_shot_holds_its_last_frame) {
    player p = play_machine(context, "a: once", "");
    steps(&p, 15, 60);
    assert_clip_time(&p, "once", 0.25);
    step(&p, 3600);
    assert_clip_time(&p, "once", 1);
}

TEST(loop_neither_stalls_nor_jumps_at_its_seam) {
    player p = play_machine(context, "a: loop", "");
    for (int i = 1; i <= 200; i++) {
        steps(&p, 1, 60);
        assert_int_equal(playing(&p, "loop").time, i % 60 * (SN_SECOND / 60));
    }
    assert_string_equal(p.events, "");
}

TEST(ping_pong_goes_there_and_back) {
    static const double times[] = {0.4, 0.8, 0.8, 0.4, 0, 0.4};
    player p = play_machine(context, "a: pong", "");
    for (size_t i = 0; i < SN_COUNT_OF(times); i++) {
        step(&p, 0.4);
        assert_clip_time(&p, "pong", times[i]);
    }
}

TEST(negative_speed_mirrors_positive) {
    static const char *const clips[] = {"once", "loop", "pong"};
    for (size_t i = 0; i < SN_COUNT_OF(clips); i++) {
        const char *clip = clips[i];
        player ahead = play_machine(context, sn_format(context, "a: %s", clip), "");
        player back =
            play_machine(context, sn_format(context, "a: {play: %s, speed: -1}", clip), "");
        for (int frame = 0; frame < 150; frame++) {
            assert_int_equal(playing(&back, clip).time, SN_SECOND - playing(&ahead, clip).time);
            steps(&ahead, 1, 30);
            steps(&back, 1, 30);
        }
        assert_string_equal(back.events, ahead.events);
    }
}

TEST(reversing_in_mid_play_retraces_the_path) {
    player p = play_machine(context, "a: {play: pong, speed: rate}", "");
    step(&p, 0.3);
    set_input(&p, "rate", -1);
    step(&p, 0.1);
    assert_clip_time(&p, "pong", 0.2);
    step(&p, 0.5);
    assert_clip_time(&p, "pong", 0.3);
}

TEST(entry_state_takes_the_speed_of_the_first_step) {
    player p = play_machine(context, "a: {play: once, speed: rate}", "");
    set_input(&p, "rate", -2);
    step(&p, 0.1);
    assert_clip_time(&p, "once", 0.8);
    assert_near(playing(&p, "once").speed, -2, 0);
}

TEST(speed_rounds_to_thousandths) {
    player p = play_machine(context, "a: {play: once, speed: 0.33349}", "");
    step(&p, 1);
    assert_int_equal(playing(&p, "once").time, SN_SECOND / 1000 * 333);
    p = play_machine(context, "a: {play: once, speed: rate}", "");
    set_input(&p, "rate", 0.0004f);
    step(&p, 100);
    assert_clip_time(&p, "once", 0);
}

TEST(remainders_are_carried) {
    player p = play_machine(context, "a: {play: once, speed: 0.007}", "");
    for (int i = 0; i < 1000; i++) step_ticks(&p, 3);
    assert_int_equal(playing(&p, "once").time, 21);
}

TEST(longest_step_at_highest_speed_is_exact_on_any_length) {
    static const char *const loops[] = {"false", "true", "pingpong"};
    static const double lengths[] = {0, 0.000013, 0.7, 86400};
    for (size_t i = 0; i < SN_COUNT_OF(loops) * SN_COUNT_OF(lengths); i++) {
        size_t loop = i % SN_COUNT_OF(loops);
        double seconds = lengths[i / SN_COUNT_OF(loops)];
        player p = play_graph(context,
                              sn_format(context, "%sclips: {c: {duration: %.9g, loop: %s, fps: 1}}",
                                        machine(context, "a: {play: c, speed: rate}, b: none",
                                                "{from: a, to: b, at: 50%, when: off}"),
                                        seconds, loops[loop]));
        set_input(&p, "rate", 1e30f); // clamped to 1000
        for (int n = 0; n < 5; n++) step(&p, 3600);
        sn_time length = sn_seconds(seconds), expected = length;
        if (loop > 0 && length > 0) expected = 5000 * SN_MAX_STEP % (length * (sn_time)loop);
        if (expected > length) expected = 2 * length - expected;
        assert_int_equal(playing(&p, "c").time, expected);
    }
}

TEST(even_blend_of_two_loops_has_their_mean_length) {
    player p = play_machine(context, WALK_AND_RUN, "");
    set_input(&p, "x", 1.5f);
    step(&p, 0.45);
    assert_clip_time(&p, "loop", 0.5);
    assert_clip_time(&p, "short", 0.4);
    assert_weight(&p, "loop", 0.5);
    assert_near(playing(&p, "loop").speed, 1 / 0.9, 1e-6);
    assert_near(playing(&p, "short").speed, 0.8 / 0.9, 1e-6);
    steps(&p, 27, 60);
    assert_clip_time(&p, "loop", 0);
    assert_clip_time(&p, "short", 0);
}

TEST(blend_keeps_its_phase_when_the_input_moves) {
    player p = play_machine(context, WALK_AND_RUN, "");
    step(&p, 0.25);
    set_input(&p, "x", 1.75f); // a length of 0.85 s
    step(&p, 0);
    assert_weight(&p, "short", 0.75);
    assert_clip_time(&p, "loop", 0.25);
    step(&p, 0.425);
    assert_clip_time(&p, "short", 0.6);
}

TEST(blend_input_is_clamped_to_its_points) {
    static const float inputs[] = {-3e38f, 1, 2, 3e38f};
    for (size_t i = 0; i < SN_COUNT_OF(inputs); i++) {
        player p = play_machine(context, WALK_AND_RUN, "");
        set_input(&p, "x", inputs[i]);
        step_ticks(&p, 12345);
        assert_int_equal(status_of(&p).clip_count, 1);
        assert_int_equal(playing(&p, i < 2 ? "loop" : "short").time, 12345);
    }
}

TEST(blend_of_one_point_plays_that_clip) {
    player p = play_machine(context, "a: {blend: x, points: [{at: 5, play: half}]}", "");
    step(&p, 1);
    assert_weight(&p, "half", 1);
    assert_string_equal(p.events, "a@0.5");
}

TEST(blend_loops_if_any_clip_does) {
    player p = play_machine(
        context, "a: {blend: x, points: [{at: 0, play: half}, {at: 1, play: loop}]}", "");
    step(&p, 0.6);
    assert_clip_time(&p, "half", 0.1);
    assert_string_equal(p.events, "");
}

TEST(blend_of_one_shots_ends_once_at_its_mean_length) {
    player p = play_machine(
        context, "a: {blend: x, points: [{at: 0, play: half}, {at: 1, play: once}]}", "");
    set_input(&p, "x", 0.1f); // not quite 0.1, but the length snaps to 0.55 s
    steps(&p, 33, 60);
    assert_string_equal(p.events, "a@0.55");
    set_input(&p, "x", 1);
    step(&p, 1);
    assert_clip_time(&p, "once", 1);
    assert_string_equal(p.events, "a@0.55");
}

TEST(ping_pong_counts_there_and_back_in_a_blend) {
    player p = play_machine(
        context, "a: {blend: x, points: [{at: -1, play: pong}, {at: 1, play: loop}]}", "");
    step(&p, 1.2); // 0.8 of 1.5 s
    assert_clip_time(&p, "loop", 0.8);
    assert_clip_time(&p, "pong", 0.4);
}

TEST(blend_passes_through_a_clip_of_no_length) {
    player p = play_machine(
        context, "a: {blend: x, points: [{at: 0, play: spot}, {at: 1, play: loop}]}", "");
    step(&p, 1);
    assert_clip_time(&p, "spot", 0);
    set_input(&p, "x", 0.5f);
    step(&p, 0.125);
    assert_clip_time(&p, "loop", 0.25);
}

int main(void) {
    RUN_TESTS(
        CASE(one_shot_holds_its_last_frame), CASE(loop_neither_stalls_nor_jumps_at_its_seam),
        CASE(ping_pong_goes_there_and_back), CASE(negative_speed_mirrors_positive),
        CASE(reversing_in_mid_play_retraces_the_path),
        CASE(entry_state_takes_the_speed_of_the_first_step), CASE(speed_rounds_to_thousandths),
        CASE(remainders_are_carried), CASE(longest_step_at_highest_speed_is_exact_on_any_length),
        CASE(even_blend_of_two_loops_has_their_mean_length),
        CASE(blend_keeps_its_phase_when_the_input_moves),
        CASE(blend_input_is_clamped_to_its_points), CASE(blend_of_one_point_plays_that_clip),
        CASE(blend_loops_if_any_clip_does), CASE(blend_of_one_shots_ends_once_at_its_mean_length),
        CASE(ping_pong_counts_there_and_back_in_a_blend),
        CASE(blend_passes_through_a_clip_of_no_length));
}
