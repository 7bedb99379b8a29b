// A game's combat code is timed against these steps, and its artists drew to these figures.
#include "support/takes.h"

#include <math.h>

#define WRESTLER "examples/wrestler/wrestler.yaml"
#define JOINTS "--joints Root,Hips,Spine1,Chest,Head,UpperArm_L,UpperArm_R,LowerArm_L,LowerArm_R"

static const struct move {
    const char *state, *script;
    int step; // on which it is playing
} moves[] = {
    {"idle", "", 5},
    {"attack_windup", "1 attack\n", 10},
    {"attack_strike", "1 attack\n", 23},
    {"attack_recover", "1 attack\n", 35},
    {"hit_react", "1 hit\n", 10},
    {"block", "1 isBlocking true\n", 20},
    {"block_release", "1 isBlocking true\n20 isBlocking false\n", 25},
    {"signature_windup", "1 signature\n", 15},
    {"finisher_windup", "1 finisher\n", 30},
    {"entrance", "1 entrance\n", 60},
};

static const char *state_after(json_t *take, int step) {
    return text_at(step_of(take, step), "layers/0/state");
}

// `inputs` come on the step after the move's own.
static json_t *interrupt(sn_context *context, const struct move *move, const char *const *inputs) {
    const char *script = move->script;
    for (; *inputs; inputs++) {
        script = sn_format(context, "%s%d %s\n", script, move->step + 1, *inputs);
    }
    json_t *take = take_of(context, script, JOINTS);
    assert_string_equal(state_after(take, move->step), move->state);
    return take;
}

#define INPUTS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(the_attack_keeps_its_time_at_every_rate) {
    static const int rows[][5] = {
        {30, 9, 11, 15, 24}, {60, 18, 22, 30, 48}, {144, 44, 53, 72, 116}};
    bake_for_takes(context, WRESTLER);
    for (size_t i = 0; i < SN_COUNT_OF(rows); i++) {
        const int *row = rows[i];
        json_t *take = take_of(context, "1 attack\n", sn_format(context, "--rate %d", row[0]));
        assert_string_equal(states_in(context, take, 0),
                            sn_format(context,
                                      "attack_windup@1 attack_strike@%d attack_recover@%d idle@%d",
                                      row[1], row[3], row[4]));
        assert_string_equal(events_in(context, take, "hit"),
                            sn_format(context, "impact@%d", row[2]));
        assert_near(number_at(step_of(take, row[2]), "events/0/time"), 22.0 / 60, 1e-6);
    }
}

TEST(each_move_lasts_its_time_and_returns_to_idle) {
    static const struct {
        const char *trigger, *state;
        int tenths;
    } rows[] = {{"hit", "hit_react", 4},
                {"signature", "signature_windup", 5},
                {"finisher", "finisher_windup", 8},
                {"entrance", "entrance", 15}};
    static const int rates[] = {30, 60, 144};
    bake_for_takes(context, WRESTLER);
    for (size_t i = 0; i < SN_COUNT_OF(rows); i++) {
        for (size_t j = 0; j < SN_COUNT_OF(rates); j++) {
            json_t *take = take_of(context, sn_format(context, "1 %s\n", rows[i].trigger),
                                   sn_format(context, "--rate %d --steps 220", rates[j]));
            int steps = (rows[i].tenths * rates[j] + 9) / 10;
            assert_string_equal(states_in(context, take, 0),
                                sn_format(context, "%s@1 idle@%d", rows[i].state, steps));
        }
    }
}

TEST(idle_and_victory_loop_while_block_and_defeat_hold) {
    static const struct {
        const char *script, *clip;
        double time; // after 7.5 s
    } rows[] = {{"", "idle", 1.5},
                {"1 victory\n", "victory", 1.5},
                {"1 isBlocking true\n", "block", 0.3},
                {"1 defeat\n", "defeat", 1}};
    bake_for_takes(context, WRESTLER);
    for (size_t i = 0; i < SN_COUNT_OF(rows); i++) {
        json_t *take = take_of(context, rows[i].script, "--rate 2 --steps 15");
        assert_string_equal(states_in(context, take, 0), sn_format(context, "%s@1", rows[i].clip));
        assert_string_equal(text_at(step_of(take, 15), "layers/0/clips/0/name"), rows[i].clip);
        assert_near(number_at(step_of(take, 15), "layers/0/clips/0/time"), rows[i].time, 1e-6);
    }
}

TEST(a_block_stops_a_hit_until_it_is_released) {
    bake_for_takes(context, WRESTLER);
    json_t *take = take_of(context, "1 isBlocking true\n30 hit\n41 isBlocking false\n", "");
    assert_string_equal(states_in(context, take, 0), "block@1 block_release@41 idle@52");
    assert_string_equal(events_in(context, take, "effect"), "");
}

TEST(a_second_hit_starts_the_reaction_and_the_flash_again) {
    bake_for_takes(context, WRESTLER);
    json_t *take = take_of(context, "1 hit\n11 hit\n", "");
    assert_string_equal(states_in(context, take, 0), "hit_react@1 idle@34");
    assert_string_equal(events_in(context, take, "effect"), "flash@1 flash@11");
}

TEST(defeat_outranks_victory_which_outranks_a_hit_in_every_move) {
    bake_for_takes(context, WRESTLER);
    for (const struct move *move = moves; move < moves + SN_COUNT_OF(moves); move++) {
        const char *const inputs[] = {"defeat",           "victory", "hit",
                                      "isBlocking false", "attack",  NULL};
        const char *const winners[] = {"defeat", "victory", "hit_react"};
        for (size_t i = 0; i < SN_COUNT_OF(winners); i++) {
            assert_string_equal(state_after(interrupt(context, move, inputs + i), move->step + 1),
                                winners[i]);
        }
    }
}

TEST(the_other_moves_start_only_from_idle) {
    bake_for_takes(context, WRESTLER);
    for (const struct move *move = moves + 1; move < moves + SN_COUNT_OF(moves); move++) {
        json_t *take = interrupt(
            context, move, INPUTS("attack", "signature", "finisher", "entrance", "isBlocking 1"));
        assert_string_equal(state_after(take, move->step + 1), move->state);
    }
}

TEST(nothing_leaves_an_ending) {
    const char *rest = "5 hit\n6 attack\n7 signature\n8 finisher\n9 entrance\n10 isBlocking 1\n"
                       "11 victory\n12 defeat\n";
    bake_for_takes(context, WRESTLER);
    json_t *won = take_of(context, sn_format(context, "1 victory\n%s", rest), "");
    json_t *lost = take_of(context, sn_format(context, "1 defeat\n%s", rest), "");
    assert_string_equal(states_in(context, won, 0), "victory@1");
    assert_string_equal(states_in(context, lost, 0), "defeat@1");
}

// Figures are the screen's, from the guard: degrees clockwise, and pixels with y down.
typedef enum measure { TURN, RIGHT, DOWN } measure;

typedef struct figure {
    const char *joint, *parent;
    measure measure;
    double value;
} figure;

static double on_screen(json_t *step, const char *joint, measure what) {
    if (!joint) return 0;
    if (what == TURN) return -twist_of(step, joint, 2);
    return what == RIGHT ? 100 * position_of(step, joint, 0) : -100 * position_of(step, joint, 1);
}

static double from_parent(json_t *step, const figure *f) {
    return on_screen(step, f->joint, f->measure) - on_screen(step, f->parent, f->measure);
}

static json_t *guard_pose(sn_context *context) {
    return step_of(take_of(context, "1 @dt 0\n", "--steps 1 " JOINTS), 1);
}

static double offset_of(json_t *guard, json_t *step, const figure *f) {
    return remainder(from_parent(step, f) - from_parent(guard, f), 360);
}

static void check_figures(json_t *guard, json_t *take, int step, const figure *figures) {
    for (const figure *f = figures; f->joint; f++) {
        double actual = offset_of(guard, step_of(take, step), f);
        if (fabs(actual - f->value) < 0.05) continue;
        fail_msg("%s reads %g in step %d, not %g", f->joint, actual, step, f->value);
    }
}

#define FIGURES(...) ((const figure[]){__VA_ARGS__, {0}})
#define ROOT(measure, pixels)                                                                      \
    { "Root", NULL, measure, pixels }
#define SPINE(degrees)                                                                             \
    { "Spine1", "Hips", TURN, degrees }
#define HEAD(degrees)                                                                              \
    { "Head", "Chest", TURN, degrees }
#define UPPER(side, degrees)                                                                       \
    { "UpperArm_" side, "Chest", TURN, degrees }
#define LOWER(side, degrees)                                                                       \
    { "LowerArm_" side, "UpperArm_" side, TURN, degrees }

TEST(idle_sways_and_breathes) {
    bake_for_takes(context, WRESTLER);
    json_t *guard = guard_pose(context), *take = take_of(context, "", "--steps 180 " JOINTS);
    check_figures(guard, take, 45, FIGURES(ROOT(RIGHT, 3), ROOT(DOWN, -1.5), HEAD(1)));
    check_figures(guard, take, 90,
                  FIGURES(ROOT(RIGHT, 0), ROOT(DOWN, -3), {"Chest", "Spine1", DOWN, 2}, HEAD(0),
                          LOWER("L", 3)));
    check_figures(guard, take, 135, FIGURES(ROOT(RIGHT, -3), HEAD(-1)));
    check_figures(guard, take, 180, FIGURES(ROOT(RIGHT, 0), ROOT(DOWN, 0), LOWER("L", 0)));
}

TEST(the_attack_meets_its_figures_from_the_middle_of_idle) {
    bake_for_takes(context, WRESTLER);
    json_t *guard = guard_pose(context), *take = take_of(context, "51 attack\n", JOINTS);
    for (int frame = 6; frame <= 18; frame++) {
        check_figures(guard, take, 50 + frame,
                      FIGURES(UPPER("R", 40), LOWER("R", -20), SPINE(-8), ROOT(RIGHT, 0)));
    }
    check_figures(guard, take, 50 + 22,
                  FIGURES(UPPER("R", -30), LOWER("R", 40), SPINE(15), ROOT(RIGHT, 20)));
    check_figures(guard, take, 50 + 48,
                  FIGURES(UPPER("R", 0), LOWER("R", 0), SPINE(0), ROOT(RIGHT, 0)));

    // Easing in covers less than half of the way in half of the time, and easing out more.
    const figure root = ROOT(RIGHT, 20);
    assert_true(offset_of(guard, step_of(take, 50 + 20), &root) < 9);
    assert_true(offset_of(guard, step_of(take, 50 + 39), &root) < 9);
    check_figures(guard, take, 50 + 30, FIGURES(root));
}

TEST(the_block_meets_its_figures_and_crouches) {
    bake_for_takes(context, WRESTLER);
    json_t *guard = guard_pose(context), *take = take_of(context, "51 isBlocking 1\n", JOINTS);
    for (int frame = 12; frame <= 60; frame += 48) {
        check_figures(
            guard, take, 50 + frame,
            FIGURES(UPPER("L", -60), UPPER("R", -60), LOWER("L", 45), LOWER("R", 45), HEAD(-5)));
    }
    assert_true(offset_of(guard, step_of(take, 62), &(figure){"Spine1", "Hips", DOWN, 0}) > 1);
}

TEST(a_hit_starts_from_the_pose_that_shows_and_meets_its_figures) {
    bake_for_takes(context, WRESTLER);
    json_t *guard = guard_pose(context);
    for (const struct move *move = moves; move < moves + SN_COUNT_OF(moves); move++) {
        json_t *take = interrupt(context, move, INPUTS("hit", "isBlocking false", "@dt 0"));
        figure before[] = {ROOT(RIGHT, 0), SPINE(0), HEAD(0), UPPER("L", 0), UPPER("R", 0), {0}};
        for (figure *f = before; f->joint; f++) {
            f->value = offset_of(guard, step_of(take, move->step), f);
        }
        int start = move->step + 1;
        check_figures(guard, take, start, before);
        check_figures(
            guard, take, start + 4,
            FIGURES(HEAD(-25), SPINE(-15), UPPER("L", 20), UPPER("R", 20), ROOT(RIGHT, -15)));
        check_figures(guard, take, start + 14, FIGURES(ROOT(RIGHT, -25)));
        check_figures(guard, take, start + 24, FIGURES(ROOT(RIGHT, 0), SPINE(0), HEAD(0)));
    }
}

TEST(less_health_throws_him_further_and_more_anger_hunches_him) {
    bake_for_takes(context, WRESTLER);
    double last_head = 1, last_hunch = -1;
    for (int level = 0; level <= 100; level += 50) {
        // The second hit has to start the stagger again too.
        const char *hurt = sn_format(context, "1 health %d\n1 hit\n21 hit\n", 100 - level);
        const char *angry = sn_format(context, "1 angerMeter %d\n", level);
        double head = position_of(step_of(take_of(context, hurt, JOINTS), 34), "Head", 0);
        double hunch = on_screen(step_of(take_of(context, angry, JOINTS), 34), "Chest", TURN);
        assert_true(head < last_head - 0.1 && hunch > last_hunch + 0.5);
        last_head = head;
        last_hunch = hunch;
    }
    assert_true(last_hunch > 10);
}

TEST(the_script_shows_all_twelve_clips) {
    bake_for_takes(context, WRESTLER);
    json_t *take = take_of_file(context, "examples/wrestler/wrestler.script");
    for (size_t i = 0; i < SN_COUNT_OF(moves); i++) {
        assert_true(shows_clip(take, 0, 0, moves[i].state));
    }
    assert_true(shows_clip(take, 0, 0, "victory") && shows_clip(take, 0, 0, "defeat"));
}

int main(void) {
    RUN_TESTS(CASE(the_attack_keeps_its_time_at_every_rate),
              CASE(each_move_lasts_its_time_and_returns_to_idle),
              CASE(idle_and_victory_loop_while_block_and_defeat_hold),
              CASE(a_block_stops_a_hit_until_it_is_released),
              CASE(a_second_hit_starts_the_reaction_and_the_flash_again),
              CASE(defeat_outranks_victory_which_outranks_a_hit_in_every_move),
              CASE(the_other_moves_start_only_from_idle), CASE(nothing_leaves_an_ending),
              CASE(idle_sways_and_breathes),
              CASE(the_attack_meets_its_figures_from_the_middle_of_idle),
              CASE(the_block_meets_its_figures_and_crouches),
              CASE(a_hit_starts_from_the_pose_that_shows_and_meets_its_figures),
              CASE(less_health_throws_him_further_and_more_anger_hunches_him),
              CASE(the_script_shows_all_twelve_clips));
}
