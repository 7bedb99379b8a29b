// The `end` event, and what a full buffer does.
#include "support/acting.h"

#define CHAIN_STATES "a: half, b: still, c: still, d: still, e: loop"
#define CHAIN_TAIL "{from: b, to: c, at: end}, {from: c, to: d, at: end}, {from: d, to: e, at: end}"

TEST(an_event_at_the_exit_point_of_a_later_pass_fires_in_one_long_step) {
    const char *states[] = {"a: c, b: none", "a: {play: c, speed: -1}, b: none"};
    for (int i = 0; i < 2; i++) {
        player p =
            play_with_clips(context, "c: {duration: 1, loop: true, events: [{at: 0.5, name: e}]}",
                            states[i], "{from: a, to: b, after: 1.5}");
        step(&p, 3);
        assert_events(&p, "e@0.5 e@1.5");
        assert_state(&p, "b");
    }
}

TEST(end_fires_once_for_every_length_in_frames) {
    for (int frames = 1; frames <= 100; frames++) {
        player p = play_graph(
            context,
            sn_format(context, "layers: [{play: c}]\nclips: {c: {duration: %.7f}}", frames / 24.0));
        int last_step = (frames * 5 + 1) / 2;
        steps(&p, last_step - 1, 60);
        assert_string_equal(p.events, "");
        steps(&p, 1, 60);
        const char *expected = sn_format(context, "c@%.9g", frames / 24.0);
        assert_string_equal(p.events, expected);
        steps(&p, 100, 60);
        assert_string_equal(p.events, expected);
    }
}

TEST(end_has_its_type_layer_and_an_id_of_its_own) {
    player p = play_machine(context, "a: still", "{from: a, to: a, when: go}");
    sn_event items[2];
    sn_events events = {items, 2, 0};
    sn_advance(p.actor, 0, &events);
    fire(&p, "go");
    sn_advance(p.actor, 0, &events);
    assert_int_equal(events.count, 2);
    assert_string_equal(sn_event_type_name(items[0].type), "end");
    assert_string_equal(sn_event_type_name((sn_event_type)99), "");
    assert_int_equal(items[0].layer, 0);
    assert_int_equal(items[0].time, items[1].time);
    assert_int_not_equal(items[0].id, items[1].id);
    assert_true(items[0].id < (uint64_t)1 << 53);
}

TEST(id_survives_a_rollback_that_adds_an_earlier_event) {
    sn_event items[3];
    sn_events events = {items, 3, 0};
    for (int detour = 0; detour < 2; detour++) {
        player p = play_machine(context, "a: none, b: still, c: half",
                                "{from: a, to: b, when: go}, {from: [a, b], to: c}");
        if (detour) fire(&p, "go");
        sn_advance(p.actor, SN_SECOND, &events);
    }
    assert_string_equal(items[1].name, "b");
    assert_int_not_equal(items[1].id, items[0].id);
    assert_int_equal(items[2].id, items[0].id);
}

TEST(id_survives_a_rollback_that_adds_an_event_at_the_same_instant) {
    uint64_t ids[2];
    for (int detour = 0; detour < 2; detour++) {
        player p = play_machine(
            context, "a: none, b: {play: still, enter: [one, two]}, c: {play: half, enter: [yell]}",
            "{from: a, to: b, when: go}, {from: [a, b], to: c}");
        if (detour) fire(&p, "go");
        sn_event items[4];
        sn_events events = {items, 4, 0};
        sn_advance(p.actor, 0, &events);
        assert_int_equal(events.count, detour ? 4 : 1);
        assert_string_equal(items[events.count - 1].name, "yell");
        ids[detour] = items[events.count - 1].id;
    }
    assert_int_equal(ids[0], ids[1]);
}

TEST(speed_set_to_zero_on_the_end_does_not_repeat_it) {
    static const float rates[] = {1, 0, 1, 0, 3};
    player p = play_machine(context, "a: {play: half, speed: rate}", "");
    for (size_t i = 0; i < SN_COUNT_OF(rates); i++) {
        set_input(&p, "rate", rates[i]);
        step(&p, 0.5);
    }
    assert_string_equal(p.events, "a@0.5");
}

TEST(one_shot_played_back_again_ends_again) {
    player p = play_machine(context, "a: {play: half, speed: rate}", "");
    step(&p, 1);
    set_input(&p, "rate", -1);
    step(&p, 1);
    assert_string_equal(p.events, "a@0.5 a@1.5");
}

TEST(state_that_is_fading_out_fires_nothing) {
    player p = play_machine(context, "a: half, b: loop", "{from: a, to: b, at: 0.4, fade: 1}");
    step(&p, 1);
    assert_clip_time(&p, "half", 0.5);
    assert_string_equal(p.events, "");
}

TEST(only_a_one_shot_ends) {
    player p = play_machine(
        context, "a: none, b: spot, c: pong, d: loop",
        "{from: a, to: b, at: end}, {from: b, to: c, at: end}, {from: c, to: d, at: end}");
    step(&p, 5);
    assert_state(&p, "d");
    assert_string_equal(p.events, "");
}

TEST(states_passed_through_end_in_order) {
    player p = play_machine(context, CHAIN_STATES, "{from: a, to: b, at: end}, " CHAIN_TAIL);
    step(&p, 1);
    assert_string_equal(p.events, "a@0.5 b@0.5 c@0.5 d@0.5");
}

// Takes a step one event at a time. Returns their names, run together.
static const char *drain(const player *p, sn_time dt) {
    const char *names = "";
    sn_step result = {.time_left = dt, .unfinished = true};
    while (result.unfinished) {
        sn_event item;
        sn_events events = {&item, 1, 0};
        result = sn_advance(p->actor, result.time_left, &events);
        assert_int_equal(events.count, 1);
        assert_int_equal(result.time_left > 0, result.unfinished && dt > 0);
        names = sn_format(p->context, "%s%s", names, item.name);
    }
    return names;
}

TEST(buffer_of_one_takes_many_events_at_the_very_end_of_a_step) {
    player p = play_machine(context, CHAIN_STATES, "{from: a, to: b, at: end}, " CHAIN_TAIL);
    assert_string_equal(drain(&p, SN_SECOND / 2), "abcd");
    assert_int_equal(sn_actor_time(p.actor), SN_SECOND / 2);
    assert_state(&p, "e");
}

TEST(buffer_of_one_takes_many_events_in_a_step_of_no_time) {
    player p = play_machine(context, CHAIN_STATES, "{from: a, to: b, when: go}, " CHAIN_TAIL);
    step(&p, 0.5); // so that this instant has had an event already
    fire(&p, "go");
    assert_string_equal(drain(&p, 0), "bcd");
    assert_state(&p, "e");
}

TEST(inputs_set_while_draining_wait_for_the_next_step) {
    player p = play_machine(context, "a: half, b: loop",
                            "{from: a, to: b, when: go and x > 0}, {from: a, to: a, at: end}");
    sn_event item;
    sn_step result = sn_advance(p.actor, sn_seconds(1.25), &(sn_events){&item, 1, 0});
    assert_int_equal(result.time_left, sn_seconds(0.75));
    fire(&p, "go");
    set_input(&p, "x", 1);
    step_ticks(&p, result.time_left);
    assert_clip_time(&p, "half", 0.25);
    step(&p, 0.1);
    assert_state(&p, "b");
}

TEST(step_that_is_given_up_loses_no_trigger_and_repeats_no_event) {
    player p = play_machine(context, CHAIN_STATES, "{from: a, to: b, when: go}, " CHAIN_TAIL);
    fire(&p, "go");
    sn_event item;
    assert_true(sn_advance(p.actor, SN_SECOND, &(sn_events){&item, 1, 0}).unfinished);
    assert_string_equal(item.name, "b");
    step(&p, 0.1);
    assert_string_equal(p.events, "c@0 d@0");
}

TEST(buffer_that_can_hold_nothing_drops_events) {
    player p = play_machine(context, "a: half", "{from: a, to: a, at: end}");
    sn_event item;
    sn_events buffers[] = {{NULL, 4, 0}, {&item, 0, 0}, {&item, 1, -1}};
    for (size_t i = 0; i < SN_COUNT_OF(buffers); i++) {
        assert_false(sn_advance(p.actor, SN_SECOND, &buffers[i]).unfinished);
    }
    assert_int_equal(sn_actor_time(p.actor), 3 * SN_SECOND);
}

int main(void) {
    RUN_TESTS(CASE(an_event_at_the_exit_point_of_a_later_pass_fires_in_one_long_step),
              CASE(end_fires_once_for_every_length_in_frames),
              CASE(end_has_its_type_layer_and_an_id_of_its_own),
              CASE(id_survives_a_rollback_that_adds_an_earlier_event),
              CASE(id_survives_a_rollback_that_adds_an_event_at_the_same_instant),
              CASE(speed_set_to_zero_on_the_end_does_not_repeat_it),
              CASE(one_shot_played_back_again_ends_again),
              CASE(state_that_is_fading_out_fires_nothing), CASE(only_a_one_shot_ends),
              CASE(states_passed_through_end_in_order),
              CASE(buffer_of_one_takes_many_events_at_the_very_end_of_a_step),
              CASE(buffer_of_one_takes_many_events_in_a_step_of_no_time),
              CASE(inputs_set_while_draining_wait_for_the_next_step),
              CASE(step_that_is_given_up_loses_no_trigger_and_repeats_no_event),
              CASE(buffer_that_can_hold_nothing_drops_events));
}
