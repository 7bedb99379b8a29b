// A graph of the hero's kind, on a character and clips that somebody else made.
#include "support/takes.h"

#include <math.h>
#include <string.h>

#define KNIGHT ASSETS "characters/Knight.glb"

enum { BASE, ARMS, FLINCH };

static const char graph[] =
    "inputs:\n"
    "  move_x: {default: 0, smooth: 0.1}\n"
    "  move_y: {default: 0, smooth: 0.1}\n"
    "  grounded: true\n"
    "  blocking: false\n"
    "  dodge: {type: trigger, buffer: 0.15}\n"
    "  attack: {type: trigger, buffer: 0.3}\n"
    "  hit: trigger\n"
    "masks: {upper: {spine: 0.5, chest: 1}}\n"
    "sockets: {blade: {joint: handslot.r, capsule: [0.05, 0.9]}}\n"
    "clips:\n"
    "  Idle: {loop: true}\n"
    "  Jump_Idle: {loop: true}\n"
    "  Blocking: {loop: true}\n"
    "  Walking_A: &gait {loop: true, footsteps: auto}\n"
    "  Walking_Backwards: *gait\n"
    "  Running_A: *gait\n"
    "  Running_Strafe_Left: *gait\n"
    "  Running_Strafe_Right: *gait\n"
    "  Dodge_Forward: &travel {root_motion: true}\n"
    "  Dodge_Backward: *travel\n"
    "  Dodge_Left: *travel\n"
    "  Dodge_Right: *travel\n"
    "  Hit_A: {additive: first_frame}\n"
    "  chop:\n"
    "    from: 1H_Melee_Attack_Chop\n"
    "    events: [{at: 0.55, name: cut, type: hit, socket: blade}]\n"
    "    windows: {cancel: [0.7, 90%]}\n"
    "  slice:\n"
    "    from: 1H_Melee_Attack_Slice_Diagonal\n"
    "    events: [{at: 0.4, name: cut, type: hit, socket: blade}]\n"
    "layers:\n"
    "  - name: base\n"
    "    states:\n"
    "      move:\n"
    "        blend: [move_x, move_y]\n"
    "        kind: directional\n"
    "        sync: footstep\n"
    "        points:\n"
    "          - {at: [0, 0], play: Idle}\n"
    "          - {at: [0, 1], play: Walking_A}\n"
    "          - {at: [0, -1], play: Walking_Backwards}\n"
    "          - {at: [0, 3], play: Running_A}\n"
    "          - {at: [-3, 0], play: Running_Strafe_Left}\n"
    "          - {at: [3, 0], play: Running_Strafe_Right}\n"
    "      air:\n"
    "        tags: [busy]\n"
    "        states: {fall: Jump_Idle, land: Jump_Land}\n"
    "        transitions: [{from: fall, to: land, when: grounded, fade: 0.1}]\n"
    "      dodge:\n"
    "        tags: [busy]\n"
    "        states: {forward: Dodge_Forward, back: Dodge_Backward,\n"
    "                 left: Dodge_Left, right: Dodge_Right}\n"
    "    transitions:\n"
    "      - {from: move, to: air, when: not grounded, fade: 0.15}\n"
    "      - {from: move, to: dodge/left, when: dodge and move_x < -1, fade: 0.1, via: inertia}\n"
    "      - {from: move, to: dodge/right, when: dodge and move_x > 1, fade: 0.1, via: inertia}\n"
    "      - {from: move, to: dodge/back, when: dodge and move_y < 0, fade: 0.1, via: inertia}\n"
    "      - {from: move, to: dodge, when: dodge, fade: 0.1, via: inertia}\n"
    "      - {from: [air/land, dodge], to: move, at: end, fade: 0.15}\n"
    "  - name: arms\n"
    "    mask: upper\n"
    "    states: {rest: none, block: Blocking, chop: chop, slice: slice}\n"
    "    transitions:\n"
    "      - {from: rest, to: chop, when: attack and not base.busy, fade: 0.1}\n"
    "      - {from: chop, to: slice, when: attack, during: cancel, fade: 0.1}\n"
    "      - {from: [chop, slice], to: rest, at: end, fade: 0.15}\n"
    "      - {from: rest, to: block, when: blocking, fade: 0.1}\n"
    "      - {from: block, to: rest, when: not blocking, fade: 0.1}\n"
    "  - name: flinch\n"
    "    mode: additive\n"
    "    mask: upper\n"
    "    states: {rest: none, hit: Hit_A}\n"
    "    transitions:\n"
    "      - {from: any, to: hit, when: hit, restart: true}\n"
    "      - {from: hit, to: rest, at: end, fade: 0.1}\n";

static void bake_knight(sn_context *context) {
    const char *text =
        sn_format(context,
                  "sinew: 1\n"
                  "character:\n"
                  "  file: '%s'\n"
                  "  hide: [1H_Sword_Offhand, 2H_Sword, Badge_Shield, Spike_Shield,\n"
                  "         Rectangle_Shield]\n%s",
                  project_path(context, KNIGHT), graph);
    bake_for_takes(context, scratch_text(context, "knight.yaml", text));
}

static double distance_between(json_t *a, json_t *b, const char *joint) {
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        distance = hypot(distance, position_of(a, joint, axis) - position_of(b, joint, axis));
    }
    return distance;
}

TEST(found_footsteps_alternate_and_name_a_foot_that_is_down) {
    static const char *const gaits[] = {
        "1 move_y 1\n", "1 move_y -1\n",           "1 move_y 3\n", "1 move_x -3\n", "1 move_x 3\n",
        "1 move_y 2\n", "1 move_x 2\n1 move_y 2\n"};
    bake_knight(context);
    for (size_t i = 0; i < SN_COUNT_OF(gaits); i++) {
        json_t *take = take_of(context, gaits[i], "--steps 260 --joints toes.l,toes.r");
        int count = 0;
        bool was_left = false;
        for (int step = 60; step < 252; step++) {
            json_t *event = json_array_get(value_at(step_of(take, step), "events"), 0);
            if (!event) continue;
            bool left = strcmp(text_at(event, "foot"), "left") == 0;
            assert_true(count == 0 || left != was_left);
            assert_near(position_of(step_of(take, step + 5), left ? "toes.l" : "toes.r", 1), 0.03,
                        0.06);
            was_left = left;
            count++;
        }
        assert_in_range(count, 6, 8); // 3.2 s, at cycles of 0.8 to 1.067 s
    }
}

// Where the file's own curves have the root, without the graph or the baker.
static double source_root(sn_context *context, const char *clip, int time, const char *path) {
    json_t *pose = json_of(context, sn_format(context, "pose '%s' --exact --clip %s --time %d",
                                              project_path(context, KNIGHT), clip, time));
    assert_string_equal(text_at(pose, "joints/1/name"), "root");
    return number_at(pose, sn_format(context, "joints/1/%s", path));
}

TEST(each_dodge_carries_the_actor_as_far_as_the_source_moves_its_root) {
    static const struct {
        const char *input, *clip;
        int axis, sign;
    } dodges[] = {{"move_y 1", "Dodge_Forward", 2, 1},
                  {"move_y -1", "Dodge_Backward", 2, -1},
                  {"move_x -3", "Dodge_Left", 0, 1},
                  {"move_x 3", "Dodge_Right", 0, -1}};
    bake_knight(context);
    for (size_t i = 0; i < SN_COUNT_OF(dodges); i++) {
        const char *path = sn_format(context, "position/%d", dodges[i].axis);
        double travel = source_root(context, dodges[i].clip, 1, path) -
                        source_root(context, dodges[i].clip, 0, path);
        assert_true(travel * dodges[i].sign > 0.2);
        json_t *take = take_of(context, sn_format(context, "1 %s\n31 dodge\n", dodges[i].input),
                               "--joints root");
        assert_true(shows_clip(take, 45, BASE, dodges[i].clip));
        assert_near(position_of(step_of(take, 50), "root", dodges[i].axis), 0, 1e-3);
        assert_near(number_at(value_at(step_of(take, 90), "root"), path), travel, 1e-3);
    }
}

TEST(a_combo_on_the_run_moves_the_sword_and_not_the_feet) {
    bake_knight(context);
    const char *options = "--steps 120 --joints handslot.r,foot.l";
    json_t *plain = take_of(context, "1 move_y 3\n", options);
    json_t *take = take_of(context, "1 move_y 3\n1 attack\n30 attack\n", options);
    assert_string_equal(states_in(context, take, ARMS), "chop@1 slice@42 rest@102");
    assert_string_equal(events_in(context, take, "hit"), "cut@33 cut@66");
    assert_true(distance_between(step_of(take, 25), step_of(plain, 25), "handslot.r") > 0.2);
    for (int step = 1; step <= 120; step++) {
        assert_near(distance_between(step_of(take, step), step_of(plain, step), "foot.l"), 0, 1e-5);
    }
}

TEST(a_hit_adds_to_a_block_from_nothing_and_leaves_nothing) {
    bake_knight(context);
    const char *options = "--steps 90 --joints handslot.l";
    json_t *plain = take_of(context, "1 blocking true\n21 @dt 0\n", options);
    json_t *take = take_of(context, "1 blocking true\n21 @dt 0\n21 hit\n", options);
    assert_string_equal(states_in(context, take, FLINCH), "rest@1 hit@21 rest@61");
    assert_near(distance_between(step_of(take, 21), step_of(plain, 21), "handslot.l"), 0, 1e-3);
    assert_true(distance_between(step_of(take, 33), step_of(plain, 33), "handslot.l") > 0.05);
    assert_near(distance_between(step_of(take, 90), step_of(plain, 90), "handslot.l"), 0, 1e-5);
}

TEST(an_attack_pressed_late_in_a_landing_waits_for_its_end) {
    bake_knight(context);
    json_t *take = take_of(context, "1 grounded false\n21 grounded true\n50 attack\n", "");
    assert_string_equal(states_in(context, take, BASE), "air/fall@1 air/land@21 move@60");
    assert_string_equal(states_in(context, take, ARMS), "rest@1 chop@60");
}

int main(void) {
    if (!have_assets()) return TEST_SKIPPED;
    RUN_TESTS(CASE(found_footsteps_alternate_and_name_a_foot_that_is_down),
              CASE(each_dodge_carries_the_actor_as_far_as_the_source_moves_its_root),
              CASE(a_combo_on_the_run_moves_the_sword_and_not_the_feet),
              CASE(a_hit_adds_to_a_block_from_nothing_and_leaves_nothing),
              CASE(an_attack_pressed_late_in_a_landing_waits_for_its_end));
}
