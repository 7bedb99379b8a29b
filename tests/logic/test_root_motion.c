// Root motion: the cases that other systems got wrong, then blends, fades and layers.
#include "support/acting.h"

#define WALK                                                                                       \
    "walk: {duration: 1, loop: true, root_motion: true, keys: {root: {move_z: [[0, 0], [1, 2]]}}}"
#define RUN                                                                                        \
    "run: {duration: 0.5, loop: true, root_motion: true, keys: {root: {move_z: [[0, 0], [0.5, "    \
    "3]]}}}"
#define CORNER "{root: {move_z: [[0, 0], [1, 1]], rotate_y: [[0, 0], [1, 90]]}}"

static sn_root travel(const player *p, double seconds) {
    return sn_advance(p->actor, sn_seconds(seconds), NULL).root_motion;
}

static void assert_root(sn_root root, double x, double z, double degrees) {
    assert_near(root.x, x, 1e-5);
    assert_near(root.z, z, 1e-5);
    assert_near(root.yaw * 180 / SN_PI, degrees, 1e-4);
}

TEST(a_loop_travels_across_its_seam_and_over_many_passes) {
    player p = play_with_clips(context, WALK, "s: walk", "");
    travel(&p, 0.9);
    assert_root(travel(&p, 0.2), 0, 0.4, 0);
    assert_root(travel(&p, 3.5), 0, 7, 0);
    assert_root(sn_get_root(p.actor), 0, 9.2, 0);
    assert_near(posed_joint(&p, "root").m[2][3], 0, 1e-4);
}

TEST(a_one_shot_turns_90_degrees_at_any_step_size) {
    const double sizes[] = {1.0 / 144, 1.0 / 60, 0.37, 5};
    for (int i = 0; i < 4; i++) {
        player p = play_with_clips(context, "c: {duration: 1, root_motion: true, keys: " CORNER "}",
                                   "s: c", "");
        for (int n = 0; n * sizes[i] < 2; n++) travel(&p, sizes[i]);
        assert_root(sn_get_root(p.actor), 0, 1, 90);
    }
}

TEST(four_corners_come_back_to_the_start) {
    const char *clip = "c: {duration: 1, loop: true, root_motion: true, keys: " CORNER "}";
    const char *states[] = {"s: c", "s: {play: c, speed: 1000}"};
    for (int i = 0; i < 2; i++) {
        player p = play_with_clips(context, clip, states[i], "");
        sn_advance(p.actor, i ? SN_SECOND / 500 : 2 * SN_SECOND, NULL);
        assert_root(sn_get_root(p.actor), 1, 1, 180);
        sn_advance(p.actor, i ? SN_SECOND / 500 : 2 * SN_SECOND, NULL);
        assert_root(sn_get_root(p.actor), 0, 0, 360);
    }
}

TEST(ping_pong_there_and_back_goes_nowhere) {
    player p = play_with_clips(
        context, "c: {duration: 1, loop: pingpong, root_motion: true, keys: " CORNER "}", "s: c",
        "");
    steps(&p, 60, 60);
    assert_root(sn_get_root(p.actor), 0, 1, 90);
    steps(&p, 60, 60);
    assert_root(sn_get_root(p.actor), 0, 0, 0);
    travel(&p, 6);
    assert_root(sn_get_root(p.actor), 0, 0, 0);
}

TEST(playing_backward_retraces_the_path) {
    player p = play_with_clips(context,
                               "c: {duration: 1, loop: true, root_motion: true, keys: " CORNER "}",
                               "s: {play: c, speed: rate}", "");
    travel(&p, 2.6);
    set_input(&p, "rate", -2);
    travel(&p, 1.3);
    assert_root(sn_get_root(p.actor), 0, 0, 0);
}

TEST(travel_is_applied_in_the_actors_heading) {
    player p = play_with_clips(context, WALK, "s: walk", "");
    assert_true(sn_set_root(p.actor, (sn_root){5, 0, 0, SN_PI / 2}));
    assert_false(sn_set_root(p.actor, (sn_root){NAN, 0, 0, 0}));
    assert_root(travel(&p, 1), 0, 2, 0);
    assert_root(sn_get_root(p.actor), 7, 0, 90);
}

TEST(a_blend_travels_the_mean_stride_in_the_mean_time) {
    player p =
        play_with_clips(context, WALK ", " RUN,
                        "s: {blend: x, points: [{at: -1, play: walk}, {at: 1, play: run}]}", "");
    assert_root(travel(&p, 0.75), 0, 2.5, 0);
}

TEST(a_fade_ramps_the_velocity) {
    for (int pieces = 1; pieces <= 7; pieces += 6) {
        player p = play_with_clips(context, WALK ", " RUN, "a: walk, b: run",
                                   "{from: a, to: b, when: go, fade: 0.41}");
        fire(&p, "go");
        steps(&p, pieces, pieces);
        assert_root(sn_get_root(p.actor), 0, 0.41 * 4 + 0.59 * 6, 0);
    }
}

TEST(a_layer_counts_as_far_as_its_mask_covers_the_root) {
    const char *layers[] = {"mask: upper", "mask: half", "weight: 0.25", "mode: additive",
                            "mode: blend, weight: 3"};
    const double expected[] = {2, 4, 3, 8, 6};
    for (int i = 0; i < 5; i++) {
        player p = play_graph(context,
                              sn_format(context,
                                        "masks: {upper: {arm: 1}, half: {root: 0.5}}\nclips: {" WALK
                                        ", " RUN "}\n"
                                        "layers: [{name: a, play: walk}, {name: b, play: run, %s}]",
                                        layers[i]));
        assert_root(travel(&p, 1), 0, expected[i], 0);
    }
}

TEST(a_mirrored_clip_turns_the_other_way) {
    player p = play_with_clips(context,
                               "c: {duration: 1, loop: true, root_motion: true, keys: " CORNER "}",
                               "s: {play: c, mirror: true}", "");
    assert_root(travel(&p, 2), -1, 1, -180);
}

TEST(in_place_playback_matches_the_games_speed) {
    player p = play_with_clips(context, "c: {duration: 1, loop: true, design_speed: 2}",
                               "s: {play: c, match_speed: aim}", "");
    assert_true(sn_set_vector(p.actor, sn_find_input(p.pack, "aim"), (sn_vec3){3, 0, -4}));
    assert_root(travel(&p, 0.1), 0, 0, 0);
    assert_clip_time(&p, "c", 0.25);
    const char *both = machine(context, "s: {play: walk, match_speed: x}", "");
    assert_contains(mistakes_in(context, sn_format(context, "%sclips: {" WALK "}", both)), "root");
}

int main(void) {
    RUN_TESTS(
        CASE(a_loop_travels_across_its_seam_and_over_many_passes),
        CASE(a_one_shot_turns_90_degrees_at_any_step_size),
        CASE(four_corners_come_back_to_the_start), CASE(ping_pong_there_and_back_goes_nowhere),
        CASE(playing_backward_retraces_the_path), CASE(travel_is_applied_in_the_actors_heading),
        CASE(a_blend_travels_the_mean_stride_in_the_mean_time), CASE(a_fade_ramps_the_velocity),
        CASE(a_layer_counts_as_far_as_its_mask_covers_the_root),
        CASE(a_mirrored_clip_turns_the_other_way), CASE(in_place_playback_matches_the_games_speed));
}
