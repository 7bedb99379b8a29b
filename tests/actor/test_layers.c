// Layers from the graph file to the pose, and the game's commands on them.
#include "support/acting.h"

static player layered(sn_context *context, const char *layers) {
    return play_graph(
        context,
        sn_format(
            context,
            "inputs: {w: 1, go: trigger}\nmasks: {upper: {arm: 0.5}}\nlayers: [%s]\nclips:\n"
            "  one: {duration: 1, loop: true, keys: {root: {move_x: 1}, arm: {move_z: 1}}}\n"
            "  five: {duration: 1, loop: true, keys: {root: {move_x: 5}, arm: {move_z: 5}}}\n"
            "  nine: {duration: 1, keys: {root: {move_x: 9}}, events: [{at: 0.5, name: e}]}\n",
            layers));
}

static double root_x(const player *p) {
    return posed_joint(p, "root").m[0][3];
}

TEST(an_override_moves_by_weight_times_mask) {
    player p =
        layered(context, "{name: a, play: one}, {name: b, play: five, mask: upper, weight: w}");
    set_input(&p, "w", 0.5f);
    step(&p, 0);
    assert_near(root_x(&p), 1, 1e-4);
    assert_near(posed_joint(&p, "arm").m[2][3], 2, 1e-4);
    assert_true(sn_set_layer_weight(p.actor, 1, 0.5f));
    assert_false(sn_set_layer_weight(p.actor, 1, 1.5f));
    assert_near(posed_joint(&p, "arm").m[2][3], 1.5, 1e-4);
}

TEST(blend_layers_in_a_row_are_averaged_then_override) {
    player p = layered(context, "{name: a, play: nine}, {name: b, mode: blend, play: one, weight: "
                                "w}, {name: c, mode: blend, play: five, weight: 0.25}");
    set_input(&p, "w", 1.75f);
    step(&p, 0);
    assert_near(root_x(&p), (1.75 * 1 + 0.25 * 5) / 2, 1e-4);
    set_input(&p, "w", 0.25f);
    step(&p, 0);
    assert_near(root_x(&p), (3 + 9) / 2.0, 1e-4);
}

TEST(none_lets_the_layers_below_through) {
    player p = layered(context, "{name: a, play: one}, {name: b, states: {off: none, on: five}, "
                                "transitions: [{from: off, to: on, when: go, fade: 1}]}");
    step(&p, 1);
    assert_near(root_x(&p), 1, 1e-4);
    fire(&p, "go");
    step(&p, 0.25);
    assert_near(root_x(&p), 2, 1e-4);
    step(&p, 1);
    assert_near(root_x(&p), 5, 1e-4);
}

TEST(a_clip_played_once_returns_to_the_state_that_it_interrupted) {
    player p = layered(context, "{states: {a: one, b: {play: five, enter: [in], exit: [out]}}, "
                                "transitions: [{from: a, to: b, when: go}]}");
    fire(&p, "go");
    step(&p, 1);
    assert_true(sn_play(p.actor, 0, sn_find_clip(p.pack, "nine"),
                        &(sn_play_desc){.once = true, .fade_out = SN_SECOND}));
    step(&p, 1.25);
    assert_events(&p, "in@0 out@1 e@1.5 nine@2 in@2");
    assert_state(&p, "b");
    assert_near(root_x(&p), 8, 1e-4);
}

TEST(a_terminal_one_shot_is_not_played_again_after_a_clip) {
    player p = layered(context, "{states: {dead: {play: nine, terminal: true}}}");
    step(&p, 2);
    sn_play(p.actor, 0, sn_find_clip(p.pack, "one"), &(sn_play_desc){.once = true});
    step(&p, 3);
    assert_events(&p, "e@0.5 dead@1 one@3");
    assert_clip_time(&p, "nine", 1);
}

TEST(a_layer_pauses_with_its_fade_and_runs_back) {
    player p = layered(
        context, "{states: {a: one, b: nine}, transitions: [{from: a, to: b, when: go, fade: 1}]}");
    fire(&p, "go");
    step(&p, 0.75);
    assert_true(sn_set_layer_speed(p.actor, 0, 0));
    step(&p, 5);
    assert_weight(&p, "nine", 0.75);
    assert_clip_time(&p, "nine", 0.75);
    assert_true(sn_set_layer_speed(p.actor, 0, -1));
    assert_false(sn_set_layer_speed(p.actor, 0, NAN));
    step(&p, 1);
    assert_events(&p, "e@0.5 e@6 b@6.5");
}

int main(void) {
    RUN_TESTS(CASE(an_override_moves_by_weight_times_mask),
              CASE(blend_layers_in_a_row_are_averaged_then_override),
              CASE(none_lets_the_layers_below_through),
              CASE(a_clip_played_once_returns_to_the_state_that_it_interrupted),
              CASE(a_terminal_one_shot_is_not_played_again_after_a_clip),
              CASE(a_layer_pauses_with_its_fade_and_runs_back));
}
