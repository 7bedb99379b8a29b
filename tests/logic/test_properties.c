// What holds for any graph and any inputs.
#include "support/random_graph.h"

enum { GRAPHS = 300, STEPS = 40, MAX_EVENTS = 4096 };

typedef struct event_log {
    sn_event items[MAX_EVENTS];
    int32_t count;
} event_log;

// One step, with room for `room` events in each call.
static void step_into(event_log *log, const player *p, sn_time dt, int32_t room) {
    sn_step result = {.time_left = dt};
    do {
        assert_true(log->count + room <= MAX_EVENTS);
        sn_events events = {log->items + log->count, room, 0};
        result = sn_advance(p->actor, result.time_left, &events);
        if (result.unfinished) assert_int_equal(events.count, room);
        log->count += events.count;
    } while (result.unfinished);
}

typedef void stepper(event_log *log, const player *p, sn_time dt, uint64_t *seed);

// Two actors get the same inputs. One takes each step whole, and the other as `other_way` does.
static void assert_same_either_way(sn_context *context, graph_manners manners, stepper *other_way) {
    event_log *logs = SN_NEW(context, event_log, 2);
    int32_t event_count = 0;
    for (uint64_t graph = 0; graph < GRAPHS; graph++) {
        sn_mark mark = sn_context_mark(context);
        uint64_t seed = graph;
        const char *text = random_graph(context, &seed, manners);
        player whole = play_graph(context, text), other = play_pack(context, whole.pack);
        for (int n = 0; n < STEPS; n++) {
            uint64_t same_seed = seed;
            steer_randomly(&whole, &seed);
            steer_randomly(&other, &same_seed);
            sn_time dt = random_step(&seed);
            logs[0].count = logs[1].count = 0;
            step_into(&logs[0], &whole, dt, MAX_EVENTS);
            other_way(&logs[1], &other, dt, &seed);
            if (sn_logic_hash(whole.actor) != sn_logic_hash(other.actor))
                fail_msg("step %d of\n%s", n, text);
            assert_int_equal(logs[0].count, logs[1].count);
            for (int32_t i = 0; i < logs[0].count; i++, event_count++) {
                assert_string_equal(logs[0].items[i].name, logs[1].items[i].name);
                assert_int_equal(logs[0].items[i].time, logs[1].items[i].time);
                assert_int_equal(logs[0].items[i].id, logs[1].items[i].id);
            }
        }
        sn_context_rewind(context, mark);
    }
    assert_true(event_count > GRAPHS);
}

static void in_pieces(event_log *log, const player *p, sn_time dt, uint64_t *seed) {
    do {
        sn_time piece = random_step(seed) / (1 + pick_below(seed, 3));
        if (piece > dt) piece = dt;
        step_into(log, p, piece, 64);
        dt -= piece;
    } while (dt > 0);
}

TEST(one_long_step_equals_the_short_ones) {
    assert_same_either_way(context, ORDERLY_GRAPH, in_pieces);
}

static void with_a_small_buffer(event_log *log, const player *p, sn_time dt, uint64_t *seed) {
    step_into(log, p, dt, 1 + pick_below(seed, 2));
}

TEST(small_buffer_equals_a_large_one) {
    assert_same_either_way(context, ANY_GRAPH, with_a_small_buffer);
}

// Also in the middle of a step that a full buffer has cut short.
static void through_snapshots(event_log *log, const player *p, sn_time dt, uint64_t *seed) {
    sn_step result = {.time_left = dt};
    do {
        const unsigned char *snapshot = snapshot_of(p);
        play_randomly(p, seed, 2);
        sn_error error;
        if (!sn_restore(p->actor, snapshot, sn_snapshot_size(p->pack), &error))
            fail_msg("%s", error.message);
        sn_events events = {log->items, log->count + 1, log->count};
        result = sn_advance(p->actor, result.time_left, &events);
        log->count = events.count;
    } while (result.unfinished);
}

TEST(snapshot_replays_the_same_hashes_and_events) {
    assert_same_either_way(context, ANY_GRAPH, through_snapshots);
}

TEST(weights_sum_to_one) {
    for (uint64_t graph = 0; graph < GRAPHS; graph++) {
        uint64_t seed = graph;
        player p = play_graph(context, random_graph(context, &seed, ORDERLY_GRAPH));
        for (int n = 0; n < STEPS; n++) {
            play_randomly(&p, &seed, 1);
            sn_layer_status status = status_of(&p);
            double total = 0;
            for (int32_t i = 0; i < status.clip_count; i++) total += status.clips[i].weight;
            assert_near(total, 1, 1e-6);
        }
    }
}

int main(void) {
    RUN_TESTS(CASE(one_long_step_equals_the_short_ones), CASE(small_buffer_equals_a_large_one),
              CASE(snapshot_replays_the_same_hashes_and_events), CASE(weights_sum_to_one));
}
