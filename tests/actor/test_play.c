// sn_play and sn_stop.
#include "support/acting.h"

#include <math.h>

static void play(const player *p, const char *clip, sn_play_desc desc) {
    assert_true(sn_play(p->actor, 0, sn_find_clip(p->pack, clip), &desc));
}

TEST(pack_without_a_graph_plays_a_clip_and_fades_back_to_rest) {
    player p = play_graph(context, "");
    assert_state(&p, "");
    assert_true(sn_play(p.actor, 0, sn_find_clip(p.pack, "half"), NULL));
    step(&p, 2);
    assert_state(&p, "half");
    assert_int_equal(status_of(&p).state, SN_NONE);
    assert_true(sn_stop(p.actor, 0, SN_SECOND));
    step(&p, 0.25);
    assert_weight(&p, "half", 0.75);
    step(&p, 0.75);
    assert_int_equal(status_of(&p).clip_count, 0);
    assert_string_equal(p.events, "half@0.5");
}

TEST(loop_speed_and_start_set_the_time) {
    static const struct {
        const char *clip;
        bool loop;
        float speed;
        double start, time; // the time is after 0.25 s
    } cases[] = {
        {"half", true, 3, 0, 0.25},    {"once", false, -1, 0, 0.75}, {"once", false, -2, 0.1, 0.4},
        {"once", false, 0, 0.5, 0.75}, {"once", false, 1, 1e9, 1},   {"once", false, 1, -3, 0.25},
        {"loop", false, 1, 7.9, 0.15}, {"pong", true, 1, 1, 0.75},   {"spot", false, 1, 5, 0},
    };
    player p = play_graph(context, "");
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        play(&p, cases[i].clip,
             (sn_play_desc){.loop = cases[i].loop,
                            .speed = cases[i].speed,
                            .start = sn_seconds(cases[i].start)});
        step(&p, 0.25);
        assert_clip_time(&p, cases[i].clip, cases[i].time);
    }
}

TEST(machine_waits_under_play_and_returns_to_its_loop) {
    player p = play_machine(context, "a: loop, b: short, c: pong",
                            "{from: a, to: b, when: go}, {from: any, to: c, when: hit}");
    fire(&p, "go");
    step(&p, 0.1);
    play(&p, "once", (sn_play_desc){.fade = SN_SECOND});
    fire(&p, "hit");
    step(&p, 0.25);
    assert_state(&p, "once");
    assert_weight(&p, "short", 0.75);
    assert_true(sn_stop(p.actor, 0, 0));
    step(&p, 0.1);
    assert_state(&p, "b");
    assert_clip_time(&p, "short", 0.1);
}

TEST(stop_leaves_a_running_machine_alone) {
    player p = play_machine(context, "a: loop", "");
    step(&p, 0.5);
    assert_true(sn_stop(p.actor, 0, 0));
    assert_clip_time(&p, "loop", 0.5);
}

TEST(wrong_calls_change_nothing) {
    player p = play_machine(context, "a: loop", "");
    uint64_t before = sn_logic_hash(p.actor);
    assert_false(sn_play(p.actor, 1, 0, NULL));
    assert_false(sn_play(p.actor, 0, SN_NONE, NULL));
    assert_false(sn_play(p.actor, 0, sn_get_pack_info(p.pack).clip_count, NULL));
    assert_false(sn_play(p.actor, 0, 0, &(sn_play_desc){.speed = NAN}));
    assert_false(sn_stop(p.actor, -1, 0));
    assert_int_equal(sn_logic_hash(p.actor), before);
}

int main(void) {
    RUN_TESTS(CASE(pack_without_a_graph_plays_a_clip_and_fades_back_to_rest),
              CASE(loop_speed_and_start_set_the_time),
              CASE(machine_waits_under_play_and_returns_to_its_loop),
              CASE(stop_leaves_a_running_machine_alone), CASE(wrong_calls_change_nothing));
}
