// Hit-stop.
#include "support/random_graph.h"

#define FRAME (SN_SECOND / 60)

TEST(freeze_holds_playheads_and_fades_while_the_clock_runs) {
    player p = play_machine(context, "a: loop, b: once", "{from: a, to: b, when: go, fade: 0.5}");
    step(&p, 0.25);
    fire(&p, "go");
    step(&p, 0.1);
    sn_freeze(p.actor, 8 * FRAME);
    for (int i = 1; i <= 8; i++) {
        steps(&p, 1, 60);
        assert_int_equal(sn_frozen_for(p.actor), (8 - i) * FRAME);
        assert_clip_time(&p, "loop", 0.35);
        assert_clip_time(&p, "once", 0.1);
        assert_weight(&p, "once", 0.2);
    }
    assert_int_equal(sn_actor_time(p.actor), sn_seconds(0.35) + 8 * FRAME);
    step(&p, 0.1);
    assert_weight(&p, "once", 0.4);
}

TEST(freeze_that_ends_inside_a_step_gives_it_the_rest) {
    player p = play_machine(context, "a: half, b: loop", "{from: a, to: b, at: end}");
    step(&p, 0.25);
    sn_freeze(p.actor, sn_seconds(0.2));
    step(&p, 1);
    assert_events(&p, "a@0.7");
    assert_clip_time(&p, "loop", 0.55);
}

TEST(trigger_in_a_freeze_waits_for_its_end) {
    player p = play_machine(context, "a: loop, b: once", "{from: a, to: b, when: go}");
    step(&p, 0.1);
    sn_freeze(p.actor, 3 * FRAME);
    fire(&p, "go");
    steps(&p, 3, 60);
    assert_state(&p, "a");
    steps(&p, 1, 60);
    assert_state(&p, "b");
    assert_int_equal(playing(&p, "once").time, FRAME);
}

TEST(freeze_holds_buffers_and_the_timers_of_nested_machines) {
    player p =
        play_graph(context, "inputs: {go: {type: trigger, buffer: 0.3}}\n"
                            "layers:\n"
                            "- states: {outer: {states: {inner: loop}}, b: loop}\n"
                            "  transitions: [{from: outer, to: b, after: 0.25, when: go}]\n");
    fire(&p, "go");
    step(&p, 0.1);
    sn_freeze(p.actor, SN_SECOND);
    step(&p, 1.1);
    assert_state(&p, "outer/inner");
    step(&p, 0.1);
    assert_state(&p, "b");
    assert_clip_time(&p, "loop", 0.05);
}

TEST(longer_freeze_counts_and_zero_ends_it) {
    player p = play_machine(context, "a: loop", "");
    sn_freeze(p.actor, 9 * FRAME);
    sn_freeze(p.actor, 2 * FRAME);
    assert_int_equal(sn_frozen_for(p.actor), 9 * FRAME);
    sn_freeze(p.actor, INT64_MAX);
    assert_int_equal(sn_frozen_for(p.actor), SN_MAX_STEP);
    sn_freeze(p.actor, 0);
    step(&p, 0.5);
    assert_clip_time(&p, "loop", 0.5);
}

// Inertia included, since its offset is a fade like any other.
TEST(frozen_actor_then_does_what_it_would_have_done) {
    enum { ROOM = 8192 };
    sn_event *items[] = {SN_NEW(context, sn_event, ROOM), SN_NEW(context, sn_event, ROOM)};
    for (uint64_t graph = 0; graph < 150; graph++) {
        uint64_t seed = graph;
        player free = play_graph(context, random_graph(context, &seed, ANY_GRAPH));
        player held = play_pack(context, free.pack);
        for (int n = 0; n < 30; n++) {
            uint64_t same_seed = seed;
            steer_randomly(&free, &seed);
            steer_randomly(&held, &same_seed);
            sn_time dt = random_step(&seed), stop = random_step(&seed);
            sn_freeze(held.actor, stop);
            if (stop > 0) sn_advance(held.actor, stop, NULL);
            sn_events events[] = {{items[0], ROOM, 0}, {items[1], ROOM, 0}};
            assert_false(sn_advance(free.actor, dt, &events[0]).unfinished);
            sn_advance(held.actor, dt, &events[1]);
            assert_int_equal(events[0].count, events[1].count);
            sn_time delay = sn_actor_time(held.actor) - sn_actor_time(free.actor);
            for (int32_t i = 0; i < events[0].count; i++) {
                assert_int_equal(items[0][i].label, items[1][i].label);
                assert_int_equal(items[0][i].time + delay, items[1][i].time);
            }
            sn_matrix a = posed_joint(&free, "arm"), b = posed_joint(&held, "arm");
            assert_memory_equal(&a, &b, sizeof a);
        }
    }
}

int main(void) {
    RUN_TESTS(CASE(freeze_holds_playheads_and_fades_while_the_clock_runs),
              CASE(freeze_that_ends_inside_a_step_gives_it_the_rest),
              CASE(trigger_in_a_freeze_waits_for_its_end),
              CASE(freeze_holds_buffers_and_the_timers_of_nested_machines),
              CASE(longer_freeze_counts_and_zero_ends_it),
              CASE(frozen_actor_then_does_what_it_would_have_done));
}
