#include "support/random_graph.h"

#include <string.h>

enum { ROOM = 256 };

// `lost` gets a word for each loss, such as "state:base.b".
static player reloaded(player *old, const char *graph, const char **lost) {
    player p = play_graph(old->context, graph);
    sn_loss items[ROOM];
    sn_losses losses = {items, ROOM, 0};
    sn_error error;
    if (!sn_reload(p.actor, old->actor, NULL, &losses, &error)) fail_msg("%s", error.message);
    *lost = "";
    for (int32_t i = 0; i < losses.count; i++) {
        *lost = sn_format(p.context, "%s%s%s:%s.%s", *lost, i ? " " : "",
                          sn_loss_kind_name(items[i].kind), items[i].layer, items[i].name);
    }
    return p;
}

static float value_of(const player *p, const char *name) {
    float value[SN_MAX_INPUT_FLOATS];
    assert_true(sn_read_input(p->actor, sn_find_input(p->pack, name), value));
    return value[0];
}

TEST(inputs_go_by_name_and_keep_to_their_new_limits) {
    player old =
        play_graph(context, "inputs: {a: 0, b: 0, c: 0, d: 0, e: 0}\nlayers: [play: loop]");
    set_input(&old, "a", 1), set_input(&old, "b", 9), set_input(&old, "c", 1);
    step(&old, 0.1);
    set_input(&old, "e", 5);
    const char *lost;
    player p = reloaded(
        &old, "inputs: {e: 0, n: 7, c: false, b: {max: 4}, a: 3}\nlayers: [play: loop]", &lost);
    assert_string_equal(lost, "input:.c input:.d");
    assert_near(value_of(&p, "e"), 0, 0);
    step(&p, 0);
    static const struct {
        const char *name;
        float value;
    } expected[] = {{"a", 1}, {"b", 4}, {"c", 0}, {"e", 5}, {"n", 7}};
    for (size_t i = 0; i < SN_COUNT_OF(expected); i++)
        assert_near(value_of(&p, expected[i].name), expected[i].value, 0);
}

TEST(a_trigger_stays_live_and_stays_used_up) {
#define INPUTS "inputs: {go: {type: trigger, buffer: 1}}\n"
#define CHAIN                                                                                      \
    "{name: one, states: {a: loop, b: loop, c: loop}, transitions: [{from: a, to: b, when: go}, "  \
    "{from: b, to: c, when: go}]}"
    player old = play_graph(context, INPUTS "layers: [" CHAIN ", {name: two, states: {a: loop}}]");
    fire(&old, "go");
    step(&old, 0.1);
    const char *lost;
    player p = reloaded(&old,
                        INPUTS "layers: [{name: two, states: {a: loop, b: loop}, transitions: "
                               "[{from: a, to: b, when: go}]}, " CHAIN "]",
                        &lost);
    step(&p, 0.1);
    assert_string_equal(state_on(&p, 0), "b");
    assert_string_equal(state_on(&p, 1), "b");
}

TEST(a_fade_goes_on_in_phase_and_nothing_fires_again) {
    player old = play_machine(context, "a: loop, b: {play: once, enter: [in]}",
                              "{from: a, to: b, when: go, fade: 0.4}");
    step(&old, 0.5);
    fire(&old, "go");
    step(&old, 0.1);
    assert_events(&old, "in@0.5");
    sn_set_root(old.actor, (sn_root){.x = 3});
    sn_freeze(old.actor, SN_SECOND);
    const char *lost;
    player p = reloaded(
        &old, machine(context, "b: {play: half, enter: [in]}, z: film, a: short", ""), &lost);
    assert_string_equal(lost, "");
    assert_weight(&p, "half", 0.25);
    assert_clip_time(&p, "half", 0.05);
    assert_clip_time(&p, "short", 0.48);
    assert_near(sn_get_root(p.actor).x, 3, 0);
    step(&p, 2);
    assert_events(&p, "b@2.05");
}

TEST(a_lost_state_gives_way_to_the_entry_of_the_machine_round_it) {
    player old =
        play_machine(context, "top: short, m: {enter: [in], states: {a: loop, b: once}}", "");
    sn_go_to_state(old.actor, 0, sn_find_state(old.pack, 0, "m/b"), SN_SECOND);
    step(&old, 0.25);
    const char *lost;
    player p = reloaded(
        &old,
        machine(context, "up: short, m: {enter: [in], states: {a: {play: loop, enter: [in]}}}", ""),
        &lost);
    assert_string_equal(lost, "state:base.m/b fade:base.top");
    step(&p, 0.5);
    assert_state(&p, "m/a");
    assert_clip_time(&p, "loop", 0.5);
    assert_events(&p, "");
    player q = reloaded(&old, machine(context, "first: film, top: short", ""), &lost);
    assert_state(&q, "first");
    assert_weight(&q, "short", 0.75);
}

TEST(a_played_clip_goes_by_name_or_is_stopped) {
    player old =
        play_with_clips(context, "a: {duration: 1, loop: true}, b: {duration: 1}", "s: a", "");
    sn_play(old.actor, 0, 1, &(sn_play_desc){.loop = true, .speed = 2});
    sn_set_layer_speed(old.actor, 0, 0.5f);
    step(&old, 0.25);
    const char *lost, *logic = machine(context, "s: a", "");
    player p = reloaded(
        &old, sn_format(context, "%sclips: {b: {duration: 2}, a: {duration: 1}}", logic), &lost);
    step(&p, 2);
    assert_clip_time(&p, "b", 0.5);
    p = reloaded(&old, sn_format(context, "%sclips: {a: {duration: 1}}", logic), &lost);
    assert_string_equal(lost, "clip:base.b");
    assert_state(&p, "s");
}

TEST(timers_and_played_time_go_on) {
    const char *states =
        "m: {states: {a: loop, b: loop}, transitions: [{from: a, to: b, after: 2}]}, out: loop";
    player old = play_machine(
        context,
        "m: {states: {a: loop, b: loop}, transitions: [{from: a, to: b, after: 9}]}, out: loop",
        "{from: m, to: out, after: 9}");
    step(&old, 1.5);
    const char *lost;
    player p = reloaded(&old, machine(context, states, "{from: m, to: out, after: 3}"), &lost);
    step(&p, 0.5);
    assert_state(&p, "m/b");
    step(&p, 1);
    assert_state(&p, "out");
}

TEST(a_random_state_keeps_its_pick) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        player old = play_machine(context, "a: {random: [loop, short, pong]}", "");
        old.actor = sn_actor_create(old.pack, &(sn_actor_desc){.seed = seed}, NULL);
        step(&old, 0.1);
        const char *lost;
        player p = reloaded(&old, machine(context, "z: once, a: {random: [pong, loop, short]}", ""),
                            &lost);
        assert_int_equal(status_of(&p).clips[0].clip, status_of(&old).clips[0].clip);
    }
}

TEST(a_window_that_the_new_pack_lacks_is_closed_at_once) {
    player old = play_with_clips(
        context, "c: {duration: 1, windows: {gone: [0, 1], moved: [0, 1], kept: [0, 1]}}", "s: c",
        "");
    step(&old, 0.5);
    player p = play_with_clips(
        context, "c: {duration: 1, windows: {kept: [0, 0.75], moved: [0, 0.25]}}", "s: c", "");
    sn_event items[1];
    sn_events events = {items, 1, 1};
    sn_error error;
    assert_false(sn_reload(p.actor, old.actor, &events, NULL, &error));
    assert_contains(error.message, "no room");
    assert_int_equal(sn_actor_time(p.actor), 0);
    events.count = 0;
    assert_true(sn_reload(p.actor, old.actor, &events, NULL, NULL));
    assert_true(events.count == 1 && items[0].type == SN_EVENT_CLOSE);
    assert_string_equal(items[0].name, "gone");
    step(&p, 0.4);
    assert_events(&p, "-moved@0.5 -kept@0.75");
}

TEST(a_step_that_was_cut_short_is_refused) {
    player old = play_machine(context, "a: {play: loop, enter: [x, y]}", ""),
           p = play_pack(context, old.pack);
    assert_true(sn_advance(old.actor, 1, &(sn_events){&(sn_event){0}, 1, 0}).unfinished);
    sn_error error;
    assert_false(sn_reload(p.actor, old.actor, NULL, NULL, &error));
    assert_contains(error.message, "finish it");
    assert_false(sn_reload(p.actor, p.actor, NULL, NULL, NULL));
}

TEST(poses_are_remembered_only_on_the_same_rig) {
    const char *logic = "sinew: 1\ninputs: {go: trigger}\n"
                        "clips: {a: {duration: 1}, b: {duration: 1, keys: {root: {move_x: 1}}}}\n"
                        "layers: [{states: {a: a, b: b}, transitions: [{from: a, to: b, when: go, "
                        "fade: 0.2, via: inertia}]}]\n";
    player old =
        play_document(context, sn_format(context, "%srig: [{name: root}, {name: arm}]", logic));
    posed_joint(&old, "root");
    fire(&old, "go");
    step(&old, 0.1);
    for (int is_same = 0; is_same < 2; is_same++) {
        player p = play_document(context, sn_format(context, "%srig: [{name: root}, {name: %s}]",
                                                    logic, is_same ? "arm" : "leg"));
        sn_losses losses = {0};
        assert_true(sn_reload(p.actor, old.actor, NULL, &losses, NULL));
        assert_int_equal(losses.count, !is_same);
        assert_near(posed_joint(&p, "root").m[0][3], is_same ? 0.5 : 1, 1e-3);
    }
}

static void live(const player *p, uint64_t *seed) {
    meddle_randomly(p, seed);
    sn_advance(p->actor, random_step(seed) / 2, NULL);
    if (pick_below(seed, 2)) meddle_randomly(p, seed);
}

TEST(reloading_the_same_graph_changes_no_hash) {
    for (uint64_t graph = 0; graph < 200; graph++) {
        sn_mark mark = sn_context_mark(context);
        uint64_t seed = graph;
        const char *text = random_graph(context, &seed, ANY_GRAPH);
        player old = play_graph(context, text), p = play_graph(context, text);
        for (int n = 0; n < 60; n++) {
            sn_losses losses = {0};
            assert_true(sn_reload(p.actor, old.actor, NULL, &losses, NULL));
            assert_int_equal(losses.count, 0);
            sn_difference first;
            const size_t size = sn_snapshot_size(p.pack);
            if (sn_diff_snapshots(p.pack, snapshot_of(&old), size, snapshot_of(&p), size, &first, 1,
                                  NULL))
                fail_msg("%s: %s against %s in\n%s", first.field, first.first, first.second, text);
            uint64_t same_seed = seed;
            live(&old, &seed), live(&p, &same_seed);
            assert_int_equal(sn_logic_hash(p.actor), sn_logic_hash(old.actor));
            posed_joint(&old, "root");
        }
        sn_context_rewind(context, mark);
    }
}

// New clips, layers and inputs in front move every index, and play no part.
static const char *with_additions(sn_context *context, const char *text) {
    const char *clips = strstr(text, "clips:\n") + 7, *layers = strstr(text, "layers:\n") + 8;
    return sn_format(
        context,
        "inputs: {new: trigger, newer: vector, %.*s  extra: {duration: 3, windows: {v: [0, 1]}}\n"
        "%.*s- {name: added, weight: 0, states: {idle: none, other: extra}}\n%s",
        (int)(clips - text - 9), text + 9, (int)(layers - clips), clips, layers);
}

TEST(additions_leave_every_layer_playing_what_it_did) {
    for (uint64_t graph = 0; graph < 200; graph++) {
        sn_mark mark = sn_context_mark(context);
        uint64_t seed = graph;
        const char *text = random_graph(context, &seed, ANY_GRAPH), *lost;
        player old = play_graph(context, text);
        for (int n = 0; n < 20; n++) live(&old, &seed);
        player p = reloaded(&old, with_additions(context, text), &lost);
        assert_string_equal(lost, "");
        sn_layer_status was, now;
        for (int32_t i = 0; sn_get_layer_status(old.actor, i, &was); i++) {
            assert_true(sn_get_layer_status(p.actor, i + 1, &now));
            assert_string_equal(now.state_name, was.state_name);
            assert_true(now.weight == was.weight && now.speed == was.speed);
            if (strstr(text, "random")) continue; // only the heaviest pick of a blend is kept
            assert_int_equal(now.clip_count, was.clip_count);
            for (int32_t k = 0; k < was.clip_count; k++) {
                assert_int_equal(now.clips[k].clip, was.clips[k].clip + 1);
                assert_int_equal(now.clips[k].time, was.clips[k].time);
                assert_near(now.clips[k].weight, was.clips[k].weight, 0);
            }
        }
        sn_context_rewind(context, mark);
    }
}

// The random graphs name their layers alike, and have one window.
static int follow_windows(const sn_events *events, bool *is_open) {
    int count = 0;
    for (const sn_event *event = events->items; event < events->items + events->count; event++) {
        if (event->type != SN_EVENT_OPEN && event->type != SN_EVENT_CLOSE) continue;
        assert_int_equal(is_open[event->layer], event->type == SN_EVENT_CLOSE);
        is_open[event->layer] = event->type == SN_EVENT_OPEN;
        count++;
    }
    return count;
}

TEST(any_graph_takes_over_from_any_other_and_loses_no_close) {
    enum { GRAPHS = 40, MANY = 4096 };
    player all[GRAPHS];
    uint64_t seed = 1;
    for (int i = 0; i < GRAPHS; i++)
        all[i] = play_graph(context, random_graph(context, &seed, ANY_GRAPH));
    all[0] =
        play_graph(context, "inputs: {x: true, hit: trigger, y: {min: 0.5, max: 1, default: 1}}\n"
                            "clips: {loop: {duration: 0}, still: {duration: 2, loop: true}}");
    sn_event *items = SN_NEW(context, sn_event, MANY);
    bool is_open[SN_MAX_LAYERS] = {0};
    int closed_by_reload = 0;
    sn_losses losses = {0};
    for (int round = 0, at = 1; round < 6000; round++) {
        sn_mark mark = sn_context_mark(context);
        const player *old = &all[at];
        at = (at + 1 + pick_below(&seed, GRAPHS - 1)) % GRAPHS;
        const player *p = &all[at];
        sn_events events = {items, MANY, 0};
        assert_true(sn_reload(p->actor, old->actor, &events, &losses, NULL));
        closed_by_reload += follow_windows(&events, is_open);
        assert_int_equal(sn_actor_time(p->actor), sn_actor_time(old->actor));
        for (int n = pick_below(&seed, 4); n >= 0; n--) {
            sn_error error;
            player auditor = play_pack(context, p->pack);
            if (!sn_restore(auditor.actor, snapshot_of(p), sn_snapshot_size(p->pack), &error))
                fail_msg("round %d: %s", round, error.message);
            posed_joint(p, "root");
            meddle_randomly(p, &seed);
            events.count = 0;
            if (n > 0) assert_false(sn_advance(p->actor, random_step(&seed), &events).unfinished);
            follow_windows(&events, is_open);
        }
        for (int32_t i = 0; i < SN_MAX_LAYERS; i++)
            assert_int_equal(sn_is_window_open(p->actor, i, sn_find_label(p->pack, "w")),
                             is_open[i]);
        sn_context_rewind(context, mark);
    }
    assert_true(closed_by_reload > 100 && losses.count > 1000);
}

int main(void) {
    RUN_TESTS(CASE(inputs_go_by_name_and_keep_to_their_new_limits),
              CASE(a_trigger_stays_live_and_stays_used_up),
              CASE(a_fade_goes_on_in_phase_and_nothing_fires_again),
              CASE(a_lost_state_gives_way_to_the_entry_of_the_machine_round_it),
              CASE(a_played_clip_goes_by_name_or_is_stopped), CASE(timers_and_played_time_go_on),
              CASE(a_random_state_keeps_its_pick),
              CASE(a_window_that_the_new_pack_lacks_is_closed_at_once),
              CASE(a_step_that_was_cut_short_is_refused),
              CASE(poses_are_remembered_only_on_the_same_rig),
              CASE(reloading_the_same_graph_changes_no_hash),
              CASE(additions_leave_every_layer_playing_what_it_did),
              CASE(any_graph_takes_over_from_any_other_and_loses_no_close));
}
