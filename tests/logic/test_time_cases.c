// Faults of time and events that users have reported in other animation systems.
#include "support/acting.h"

#define TWO_CUES "c: {duration: 1, loop: true, events: [{at: 0.25, name: a}, {at: 0.75, name: b}]}"

TEST(event_on_last_frame_fires_once_however_long_it_is_held) {
    player p =
        play_with_clips(context, "c: {duration: 0.5, events: [{at: 0.5, name: last}]}", "s: c", "");
    steps(&p, 130, 60);
    assert_events(&p, "last@0.5 s@0.5");
}

TEST(event_on_last_frame_fires_once_for_every_length_in_24ths) {
    for (int n = 1; n <= 100; n++) {
        double length = n / 24.0;
        const char *clip = sn_format(
            context, "c: {duration: %.7f, events: [{at: %.7f, name: last}]}", length, length);
        player p = play_with_clips(context, clip, "s: c", "");
        steps(&p, (5 * n + 1) / 2 - 1, 60);
        assert_events(&p, "");
        steps(&p, 100, 60);
        assert_events(&p, sn_format(context, "last@%.9g s@%.9g", length, length));
    }
}

TEST(speed_0_exactly_on_an_event_does_not_repeat_it) {
    player p = play_with_clips(context, TWO_CUES, "s: {play: c, speed: rate}", "");
    step(&p, 0.25);
    set_input(&p, "rate", 0);
    steps(&p, 10, 10);
    set_input(&p, "rate", 1);
    step(&p, 0.1);
    assert_events(&p, "a@0.25");
}

TEST(one_step_of_three_and_a_half_passes_fires_seven_events) {
    player p = play_with_clips(context, TWO_CUES, "s: c", "");
    step(&p, 3.5);
    assert_events(&p, "a@0.25 b@0.75 a@1.25 b@1.75 a@2.25 b@2.75 a@3.25");
}

TEST(a_seek_fires_nothing_and_advancing_to_the_same_time_fires_all) {
    player jumps = play_with_clips(context, TWO_CUES, "s: c", ""),
           walks = play_pack(context, jumps.pack);
    assert_true(sn_seek_layer(jumps.actor, 0, sn_seconds(0.75)));
    step(&jumps, 0);
    step(&walks, 0.75);
    assert_clip_time(&jumps, "c", 0.75);
    assert_events(&jumps, "");
    assert_events(&walks, "a@0.25 b@0.75");
}

TEST(ping_pong_at_speed_minus_1_mirrors_speed_1) {
    const char *clip = "c: {duration: 1, loop: pingpong, events: [{at: 0, name: low}, {at: 0.25, "
                       "name: a}, {at: 1, name: high}]}";
    player forth = play_with_clips(context, clip, "s: c", "");
    player back = play_with_clips(context, clip, "s: {play: c, speed: -1}", "");
    for (int i = 0; i < 20; i++) {
        step(&forth, 0.11);
        step(&back, 0.11);
        assert_int_equal(playing(&forth, "c").time + playing(&back, "c").time, SN_SECOND);
    }
    assert_events(&forth, "low@0 a@0.25 high@1 a@1.75 low@2");
    assert_events(&back, "high@0 a@0.75 low@1 a@1.25 high@2");
}

TEST(ping_pong_that_is_left_at_its_end_fires_the_event_that_it_came_home_to) {
    const char *clip =
        "c: {duration: 1, loop: pingpong, events: [{at: 0, name: low}, {at: 1, name: high}]}";
    const char *leave = "{from: s, to: t, at: end}";
    player forth = play_with_clips(context, clip, "s: c, t: none", leave);
    player back = play_with_clips(context, clip, "s: {play: c, speed: -1}, t: none", leave);
    step(&forth, 3);
    step(&back, 3);
    assert_events(&forth, "low@0 high@1 low@2");
    assert_events(&back, "high@0 low@1 high@2");
}

// A turn of 360 degrees ends where it began; one of 354 leaves the last step to the seam.
TEST(a_loop_neither_stalls_nor_jumps_at_its_seam) {
    const char *keys[] = {"[[0, 0], [1, 360]]", "[[0, 0], [59f, 354]]"};
    for (int i = 0; i < 2; i++) {
        const char *clip = sn_format(
            context, "c: {duration: 1, loop: true, keys: {root: {rotate_z: %s}}}", keys[i]);
        player p = play_with_clips(context, clip, "s: c", "");
        for (int frame = 1; frame <= 130; frame++) {
            steps(&p, 1, 60);
            sn_matrix arm = posed_joint(&p, "arm");
            assert_near(arm.m[0][3], -sin(frame * 6 * SN_PI / 180), 1e-4);
            assert_near(arm.m[1][3], cos(frame * 6 * SN_PI / 180), 1e-4);
        }
    }
}

int main(void) {
    RUN_TESTS(CASE(event_on_last_frame_fires_once_however_long_it_is_held),
              CASE(event_on_last_frame_fires_once_for_every_length_in_24ths),
              CASE(speed_0_exactly_on_an_event_does_not_repeat_it),
              CASE(one_step_of_three_and_a_half_passes_fires_seven_events),
              CASE(a_seek_fires_nothing_and_advancing_to_the_same_time_fires_all),
              CASE(ping_pong_at_speed_minus_1_mirrors_speed_1),
              CASE(ping_pong_that_is_left_at_its_end_fires_the_event_that_it_came_home_to),
              CASE(a_loop_neither_stalls_nor_jumps_at_its_seam));
}
