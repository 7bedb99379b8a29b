// Nested machines, tags, and layers that ask about each other.
#include "support/acting.h"

#define COMBO                                                                                      \
    "idle: loop, combo: {enter: [begin], exit: [done], tags: [busy], states: {one: {play: half, "  \
    "exit: [out]}, two: half},"                                                                    \
    " transitions: [{from: one, to: two, at: end, when: on}]}"

TEST(actions_run_from_the_inside_out_and_back_in) {
    player p = play_machine(
        context, COMBO, "{from: idle, to: combo, when: go}, {from: combo, to: combo, when: hit}");
    fire(&p, "go");
    step(&p, 0.25);
    assert_true(sn_is_in_state(p.actor, 0, sn_find_state(p.pack, 0, "combo")));
    assert_false(sn_is_in_state(p.actor, 0, sn_find_state(p.pack, 0, "combo/two")));
    fire(&p, "hit");
    step(&p, 0.5);
    assert_events(&p, "begin@0 out@0.25 done@0.25 begin@0.25 combo/one@0.75 out@0.75");
    assert_state(&p, "combo/two");
}

TEST(a_machine_is_left_at_its_end_only_when_it_has_nothing_more_to_play) {
    for (int goes_on = 0; goes_on < 2; goes_on++) {
        player p = play_machine(
            context, COMBO, "{from: idle, to: combo, when: go}, {from: combo, to: idle, at: end}");
        set_input(&p, "on", (float)goes_on);
        fire(&p, "go");
        step(&p, 1.25);
        assert_state(&p, "idle");
        assert_clip_time(&p, "loop", goes_on ? 0.25 : 0.75);
    }
}

TEST(after_on_a_machine_counts_from_entering_it) {
    player p = play_machine(
        context, COMBO, "{from: idle, to: combo, when: go}, {from: combo, to: idle, after: 0.7}");
    step(&p, 5);
    fire(&p, "go");
    step(&p, 1);
    assert_clip_time(&p, "loop", 0.3);
}

TEST(an_earlier_layer_answers_a_later_one_at_the_same_instant) {
    player p = play_graph(context, "inputs: {on: true, go: trigger}\nlayers:\n"
                                   "- {name: legs, states: {a: loop, b: once}, transitions: "
                                   "[{from: a, to: b, when: arms.busy}]}\n"
                                   "- {name: arms, states: {" COMBO
                                   "}, transitions: [{from: idle, to: combo, at: 0.25}]}\n");
    step(&p, 0.4);
    assert_string_equal(state_on(&p, 1), "combo/one");
    assert_clip_time(&p, "once", 0.15);
}

TEST(going_to_a_state_runs_only_the_actions_in_between) {
    player p = play_machine(context, COMBO, "");
    assert_true(sn_go_to_state(p.actor, 0, sn_find_state(p.pack, 0, "combo"), 0));
    assert_state(&p, "combo/one");
    step(&p, 0.25);
    assert_true(sn_go_to_state(p.actor, 0, sn_find_state(p.pack, 0, "combo/two"), SN_SECOND / 2));
    step(&p, 0.125);
    assert_events(&p, "begin@0 out@0.25");
    assert_near(playing(&p, "half").weight, 0.25, 1e-6);
    assert_false(sn_go_to_state(p.actor, 0, 4, 0));
    assert_false(sn_go_to_state(p.actor, 1, 0, 0));
}

int main(void) {
    RUN_TESTS(CASE(actions_run_from_the_inside_out_and_back_in),
              CASE(a_machine_is_left_at_its_end_only_when_it_has_nothing_more_to_play),
              CASE(after_on_a_machine_counts_from_entering_it),
              CASE(an_earlier_layer_answers_a_later_one_at_the_same_instant),
              CASE(going_to_a_state_runs_only_the_actions_in_between));
}
