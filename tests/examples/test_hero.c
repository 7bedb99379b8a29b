#include "support/takes.h"

#include <math.h>
#include <string.h>

#define HERO "examples/hero/hero.yaml"

enum { BASE, COMBAT, AIM, FACE };
enum { X, Y, Z };

static const char *states_for(sn_context *context, const char *script, int layer) {
    return states_in(context, take_of(context, script, "--steps 150"), layer);
}

// For two steps after a footstep, that foot must be down and moving against the hero's velocity.
static int check_planted_feet(json_t *take, double right, double forward) {
    int count = 0;
    for (int i = 120; i + 4 <= (int)json_array_size(take); i++) {
        json_t *event = json_array_get(value_at(step_of(take, i), "events"), 0);
        if (!event || strcmp(text_at(event, "type"), "footstep") != 0) continue;
        const char *toe = strcmp(text_at(event, "foot"), "left") == 0 ? "toe.l" : "toe.r";
        json_t *from = step_of(take, i + 2), *to = step_of(take, i + 4);
        double slip_x = 30 * (position_of(to, toe, X) - position_of(from, toe, X)) - right;
        double slip_z = 30 * (position_of(to, toe, Z) - position_of(from, toe, Z)) + forward;
        assert_near(position_of(to, toe, Y), 0.03, 0.04);
        assert_near(hypot(slip_x, slip_z), 0, 0.3 * hypot(right, forward));
        count++;
    }
    return count;
}

TEST(every_gait_plants_the_foot_that_its_event_names_and_keeps_pace) {
    static const struct {
        double right, forward;
        const char *clip;
        int cycle; // in steps
    } gaits[] = {{0, 1.4, "walk", 48},      {0, -1.4, "walk_back", 48}, {-1, 0, "walk_left", 42},
                 {1, 0, "walk_left", 42},   {0, 4, "run", 36},          {0, -3, "run_back", 48},
                 {-2.6, 0, "run_left", 30}, {2.6, 0, "run_left", 30}};
    bake_for_takes(context, HERO);
    for (size_t i = 0; i < SN_COUNT_OF(gaits); i++) {
        json_t *take = take_of(
            context,
            sn_format(context, "1 move_x %g\n1 move_y %g\n", gaits[i].right, gaits[i].forward),
            sn_format(context, "--joints toe.l,toe.r --steps %d", 123 + 2 * gaits[i].cycle));
        assert_true(shows_clip(take, 120, BASE, gaits[i].clip));
        assert_int_equal(check_planted_feet(take, gaits[i].right, gaits[i].forward), 4);
    }
}

TEST(the_feet_take_turns_through_changes_of_direction) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context,
                           "1 move_y 1.4\n60 move_x 1\n120 move_y 0\n180 move_y -1.4\n"
                           "240 move_x 0\n300 move_x -2.6\n360 move_y 4\n420 move_x 0\n",
                           "");
    const char *last = "";
    int count = 0;
    for (int i = 1; i <= 480; i++) {
        json_t *event = json_array_get(value_at(step_of(take, i), "events"), 0);
        if (!event || strcmp(text_at(event, "type"), "footstep") != 0) continue;
        assert_string_not_equal(text_at(event, "foot"), last);
        last = text_at(event, "foot");
        count++;
    }
    assert_in_range(count, 18, 32); // 8 s, at cycles of 0.5 to 0.8 s
}

TEST(a_jump_falls_until_the_ground_and_lands) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "1 jump\n10 grounded false\n51 grounded true\n", "");
    assert_string_equal(states_in(context, take, BASE), "air/jump@1 air/fall@24 land@51 move@68");
    assert_string_equal(events_in(context, take, "voice"), "grunt@1");
    assert_string_equal(events_in(context, take, "custom"), "takeoff@9");
    assert_string_equal(events_in(context, take, "effect"), "dust@51");
}

TEST(a_jump_pressed_just_before_landing_is_kept) {
    bake_for_takes(context, HERO);
    assert_contains(states_for(context, "1 grounded 0\n18 jump\n21 grounded 1\n", BASE),
                    "air/fall@1 air/jump@21");
    assert_string_equal(states_for(context, "1 grounded 0\n10 jump\n21 grounded 1\n", BASE),
                        "air/fall@1 land@21 move@38");
}

TEST(a_crouch_lowers_the_head_while_it_is_held) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "11 crouching true\n41 crouching false\n", "--joints head");
    assert_string_equal(states_in(context, take, BASE), "move@1 crouch@11 move@41");
    assert_true(position_of(step_of(take, 40), "head", Y) <
                position_of(step_of(take, 10), "head", Y) - 0.3);
}

TEST(a_dodge_moves_the_actor_and_not_the_pose_and_evades_a_hit) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "11 dodge\n20 hit\n25 stagger\n", "--joints hips");
    assert_string_equal(states_in(context, take, BASE), "move@1 dodge@11 move@49");
    assert_string_equal(states_in(context, take, COMBAT), "ready@1");
    assert_string_equal(states_in(context, take, AIM), "aiming@1 suspended@11 aiming@49");
    assert_numbers(step_of(take, 80), "root/position", 1e-3, 0, 0, 1.7);
    assert_near(position_of(step_of(take, 35), "hips", Z), 0, 1e-3);
}

TEST(early_presses_wait_for_the_cancel_window_and_make_a_combo) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "1 light\n10 light\n30 light\n", "--steps 100");
    assert_string_equal(states_in(context, take, BASE),
                        "attack/slash@1 attack/backslash@18 attack/thrust@36 move@81");
    assert_string_equal(events_in(context, take, "hit"), "cut@12 cut@29 stab@52");
    assert_string_equal(events_in(context, take, "open"), "cancel@18 cancel@36 cancel@66");
    assert_string_equal(events_in(context, take, "close"), "cancel@18 cancel@36 cancel@78");
    assert_string_equal(events_in(context, take, "enter"), "trail_on@1");
    assert_string_equal(events_in(context, take, "exit"), "trail_off@81");
    assert_string_equal(states_in(context, take, FACE), "fierce@1 calm@81");
    assert_string_equal(text_at(step_of(take, 52), "events/0/socket"), "blade");
    assert_near(number_at(step_of(take, 52), "events/0/data/damage"), 20, 0);
}

TEST(a_press_that_lapses_before_the_window_is_lost) {
    bake_for_takes(context, HERO);
    assert_string_equal(states_for(context, "1 light\n2 light\n", BASE), "attack/slash@1 move@36");
}

TEST(a_heavy_attack_or_a_dodge_cancels_a_light_one_in_its_window) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "1 light\n21 heavy\n", "--steps 100");
    assert_string_equal(states_in(context, take, BASE), "attack/slash@1 attack/smash@21 move@86");
    assert_string_equal(events_in(context, take, "hit"), "cut@12 crush@50");
    assert_string_equal(states_for(context, "1 light\n21 dodge\n", BASE),
                        "attack/slash@1 dodge@21 move@59");
    assert_string_equal(states_for(context, "1 light\n3 dodge\n", BASE), "attack/slash@1 move@36");
}

TEST(a_stagger_breaks_an_attack_and_a_block_which_a_hit_does_not) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "1 heavy\n11 stagger\n", "");
    assert_string_equal(events_in(context, take, "hit"), "");
    assert_string_equal(states_in(context, take, FACE), "fierce@1 wince@11 calm@58");
    assert_string_equal(states_for(context, "1 heavy\n11 hit\n", BASE), "attack/smash@1 move@66");
    assert_string_equal(states_for(context, "1 blocking true\n11 hit\n21 stagger\n", COMBAT),
                        "block@1 stagger@21 block@68");
}

TEST(a_block_raises_the_shield_and_leaves_the_legs_walking) {
    bake_for_takes(context, HERO);
    const char *options = "--joints hand.l,foot.l";
    json_t *open = step_of(take_of(context, "1 move_y 1.4\n", options), 40);
    json_t *shut = step_of(take_of(context, "1 move_y 1.4\n1 blocking true\n", options), 40);
    assert_true(position_of(shut, "hand.l", Y) > position_of(open, "hand.l", Y) + 0.2);
    for (int axis = X; axis <= Z; axis++) {
        assert_near(position_of(shut, "foot.l", axis), position_of(open, "foot.l", axis), 1e-5);
    }
}

TEST(the_aim_turns_the_head_by_its_inputs_also_in_a_crouch) {
    static const struct {
        const char *input;
        int axis;
        double degrees;
    } aims[] = {{"aim_yaw 60", Y, 60},
                {"aim_yaw -30", Y, -30},
                {"aim_pitch 40", X, -40},
                {"aim_pitch -20", X, 20}};
    bake_for_takes(context, HERO);
    const char *options = "--rate 1 --steps 4 --joints head";
    json_t *ahead = step_of(take_of(context, "1 crouching true\n", options), 4);
    for (size_t i = 0; i < SN_COUNT_OF(aims); i++) {
        const char *script = sn_format(context, "1 crouching true\n1 %s\n", aims[i].input);
        json_t *aimed = step_of(take_of(context, script, options), 4);
        assert_near(twist_of(aimed, "head", aims[i].axis) - twist_of(ahead, "head", aims[i].axis),
                    aims[i].degrees, 0.1);
    }
}

TEST(a_calm_face_both_blinks_and_grins) {
    bake_for_takes(context, HERO);
    json_t *take = take_of(context, "", "--rate 1 --steps 200");
    assert_true(shows_clip(take, 0, FACE, "blink") && shows_clip(take, 0, FACE, "grin"));
}

TEST(the_script_shows_every_move) {
    static const char *const moves[] = {"walk",  "run",       "run_left", "walk_back", "crouch",
                                        "jump",  "fall",      "land",     "dodge",     "slash",
                                        "smash", "backslash", "thrust"};
    bake_for_takes(context, HERO);
    json_t *take = take_of_file(context, "examples/hero/hero.script");
    for (size_t i = 0; i < SN_COUNT_OF(moves); i++) {
        assert_true(shows_clip(take, 0, BASE, moves[i]));
    }
    assert_true(shows_clip(take, 0, COMBAT, "block") && shows_clip(take, 0, COMBAT, "hit") &&
                shows_clip(take, 0, COMBAT, "stagger"));
}

int main(void) {
    RUN_TESTS(CASE(every_gait_plants_the_foot_that_its_event_names_and_keeps_pace),
              CASE(the_feet_take_turns_through_changes_of_direction),
              CASE(a_jump_falls_until_the_ground_and_lands),
              CASE(a_jump_pressed_just_before_landing_is_kept),
              CASE(a_crouch_lowers_the_head_while_it_is_held),
              CASE(a_dodge_moves_the_actor_and_not_the_pose_and_evades_a_hit),
              CASE(early_presses_wait_for_the_cancel_window_and_make_a_combo),
              CASE(a_press_that_lapses_before_the_window_is_lost),
              CASE(a_heavy_attack_or_a_dodge_cancels_a_light_one_in_its_window),
              CASE(a_stagger_breaks_an_attack_and_a_block_which_a_hit_does_not),
              CASE(a_block_raises_the_shield_and_leaves_the_legs_walking),
              CASE(the_aim_turns_the_head_by_its_inputs_also_in_a_crouch),
              CASE(a_calm_face_both_blinks_and_grins), CASE(the_script_shows_every_move));
}
