#include "logic.h"

#include "bake/bake.h"
#include "base/hash.h"
#include "formats/import.h"
#include "sinew/inputs.h"

#include <math.h>

enum { RATE = 60, FRAMES_IN_A_ROUND = 8, WARM_UP = 2 * RATE, EVENT_ROOM = 16 };

typedef struct troupe {
    const sn_pack *pack;
    int32_t count;
    sn_actor **actors;
    sn_events *events;
    bool is_steered;
    uint64_t seed;
} troupe;

static void move_sticks(troupe *t, sn_actor *actor) {
    for (sn_input i = 0; i < sn_input_count(t->pack); i++) {
        sn_input_info input = sn_get_input(t->pack, i);
        if (input.type != SN_INPUT_NUMBER) continue;
        sn_set_number(actor, i,
                      (float)(input.min + (input.max - input.min) * sn_random_unit(&t->seed)));
    }
}

// A bool is held the other way until the next button.
static void press_button(troupe *t, sn_actor *actor) {
    sn_input count = sn_input_count(t->pack), pressed = SN_NONE;
    do {
        pressed = (sn_input)(sn_random(&t->seed) % (uint64_t)count);
    } while (sn_get_input(t->pack, pressed).type == SN_INPUT_NUMBER);
    sn_fire(actor, pressed);
    for (sn_input i = 0; i < count; i++) {
        sn_set_bool(actor, i, (sn_get_input(t->pack, i).initial[0] != 0) != (i == pressed));
    }
}

// The steering is not timed.
static double time_frame(troupe *t) {
    for (int32_t i = 0; i < t->count; i++) {
        t->events[i].count = 0;
        if (!t->is_steered) continue;
        if (sn_random(&t->seed) % (RATE / 2) == 0) move_sticks(t, t->actors[i]);
        if (sn_random(&t->seed) % RATE == 0) press_button(t, t->actors[i]);
    }
    double start = bench_now();
    bool finished = sn_advance_crowd(t->actors, t->count, SN_SECOND / RATE, NULL, t->events, NULL);
    return finished ? (bench_now() - start) / t->count : INFINITY;
}

static void time_rounds(troupe *t, double seconds, runner *result) {
    for (int32_t i = 0; i < t->count; i++) move_sticks(t, t->actors[i]);
    for (int frame = 0; frame < WARM_UP; frame++) time_frame(t);
    int rounds = 0;
    for (double end = bench_now() + seconds * 1e9; bench_wants_round(rounds, end); rounds++) {
        result->rounds[rounds] = 0;
        for (int frame = 0; frame < FRAMES_IN_A_ROUND; frame++)
            result->rounds[rounds] += time_frame(t) / FRAMES_IN_A_ROUND;
    }
    bench_sum_up(result, rounds);
}

bool time_advance(sn_context *context, const char *graph_file, int32_t count, bool is_steered,
                  double seconds, runner *result) {
    sn_reader reader = {.context = context};
    sn_file file;
    sn_scene scene;
    sn_baked baked;
    troupe t = {.actors = SN_NEW(context, sn_actor *, count),
                .events = SN_NEW(context, sn_events, count),
                .is_steered = is_steered,
                .seed = 1};
    sn_event *items = SN_NEW(context, sn_event, count * EVENT_ROOM);
    if (!t.actors || !t.events || !items ||
        !sn_read_file(&reader, graph_file, (sn_place){0}, &file) ||
        !sn_import(&reader, &file, (sn_conversion){0}, &scene) ||
        !sn_bake(context, &scene, NULL, &baked)) {
        return false;
    }
    sn_error error;
    sn_pack *pack = sn_pack_view(baked.bytes, baked.size, NULL, &error);
    for (t.pack = pack; pack && t.count < count; t.count++) {
        t.actors[t.count] =
            sn_actor_create(pack, &(sn_actor_desc){.seed = (uint64_t)t.count}, &error);
        if (!t.actors[t.count]) break;
        t.events[t.count] = (sn_events){items + t.count * EVENT_ROOM, EVENT_ROOM, 0};
    }
    if (t.count == count) time_rounds(&t, seconds, result);
    for (int32_t i = 0; i < t.count; i++) sn_actor_destroy(t.actors[i]);
    sn_pack_close(pack);
    return t.count == count || SN_FAIL(context, (sn_place){0}, "%s", error.message);
}
