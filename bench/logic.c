#include "logic.h"

#include "bake/bake.h"
#include "base/hash.h"
#include "formats/import.h"
#include "sinew/inputs.h"
#include "sinew/snapshot.h"

#include <math.h>

enum { RATE = 60, FRAMES_IN_A_ROUND = 8, WARM_UP = 2 * RATE, EVENT_ROOM = 16, ROLLBACK = 8 };

typedef struct troupe {
    const sn_pack *pack;
    int32_t count;
    sn_actor **actors;
    sn_events *events;
    sn_input_info *inputs;
    bool is_steered, saves_each_step;
    uint64_t seed;
    char *rings; // of ROLLBACK copies for each actor
    size_t copy_size;
} troupe;

// Returns the nanoseconds for each actor.
typedef double round_timer(troupe *t);

static void move_sticks(troupe *t, sn_actor *actor) {
    for (sn_input i = 0; i < sn_input_count(t->pack); i++) {
        const sn_input_info *input = &t->inputs[i];
        if (input->type != SN_INPUT_NUMBER) continue;
        sn_set_number(actor, i,
                      (float)(input->min + (input->max - input->min) * sn_random_unit(&t->seed)));
    }
}

// A bool is held the other way until the next button.
static void press_button(troupe *t, sn_actor *actor) {
    sn_input count = sn_input_count(t->pack), pressed = SN_NONE;
    do {
        pressed = (sn_input)(sn_random(&t->seed) % (uint64_t)count);
    } while (t->inputs[pressed].type == SN_INPUT_NUMBER);
    sn_fire(actor, pressed);
    for (sn_input i = 0; i < count; i++) {
        sn_set_bool(actor, i, (t->inputs[i].initial[0] != 0) != (i == pressed));
    }
}

static void steer(troupe *t, sn_actor *actor) {
    if (sn_random(&t->seed) % (RATE / 2) == 0) move_sticks(t, actor);
    if (sn_random(&t->seed) % RATE == 0) press_button(t, actor);
}

// The steering is not timed.
static double time_frame(troupe *t) {
    for (int32_t i = 0; i < t->count; i++) {
        t->events[i].count = 0;
        if (t->is_steered) steer(t, t->actors[i]);
    }
    double start = bench_now();
    bool finished = sn_advance_crowd(t->actors, t->count, SN_SECOND / RATE, NULL, t->events, NULL);
    return finished ? (bench_now() - start) / t->count : INFINITY;
}

static double time_frames(troupe *t) {
    double mean = 0;
    for (int frame = 0; frame < FRAMES_IN_A_ROUND; frame++)
        mean += time_frame(t) / FRAMES_IN_A_ROUND;
    return mean;
}

// Ends with a copy in the ring's first place, for the next rollback.
static bool run_again(troupe *t, int32_t index) {
    sn_actor *actor = t->actors[index];
    char *ring = t->rings + (size_t)index * ROLLBACK * t->copy_size;
    bool done = sn_roll_back(actor, ring, t->copy_size);
    for (size_t step = 1; step <= ROLLBACK; step++) {
        steer(t, actor);
        t->events[index].count = 0;
        done &= !sn_advance(actor, SN_SECOND / RATE, &t->events[index]).unfinished;
        if (t->saves_each_step || step == ROLLBACK)
            done &= sn_copy_logic(actor, ring + step % ROLLBACK * t->copy_size, t->copy_size);
    }
    return done;
}

// The steps that are taken back are not timed. The steering of those that replace them is.
static double time_rollbacks(troupe *t) {
    for (int32_t i = 0; i < t->count; i++)
        sn_copy_logic(t->actors[i], t->rings + (size_t)i * ROLLBACK * t->copy_size, t->copy_size);
    for (int step = 0; step < ROLLBACK; step++) time_frame(t);
    bool done = true;
    double start = bench_now();
    for (int32_t i = 0; i < t->count; i++) done &= run_again(t, i);
    return done ? (bench_now() - start) / t->count : INFINITY;
}

static void time_rounds(troupe *t, round_timer *timer, double seconds, runner *result) {
    for (int32_t i = 0; i < t->count; i++) move_sticks(t, t->actors[i]);
    for (int frame = 0; frame < WARM_UP; frame++) time_frame(t);
    int rounds = 0;
    for (double end = bench_now() + seconds * 1e9; bench_wants_round(rounds, end); rounds++)
        result->rounds[rounds] = timer(t);
    bench_sum_up(result, rounds);
}

static bool gather(sn_context *context, int32_t count, troupe *t) {
    t->copy_size = sn_logic_snapshot_size(t->pack);
    t->actors = SN_NEW(context, sn_actor *, count);
    t->events = SN_NEW(context, sn_events, count);
    t->inputs = SN_NEW(context, sn_input_info, sn_input_count(t->pack));
    t->rings = sn_alloc(context, (size_t)count * ROLLBACK, t->copy_size);
    sn_event *items = SN_NEW(context, sn_event, count * EVENT_ROOM);
    if (!t->actors || !t->events || !t->inputs || !t->rings || !items) return false;
    for (sn_input i = 0; i < sn_input_count(t->pack); i++) t->inputs[i] = sn_get_input(t->pack, i);
    for (; t->count < count; t->count++) {
        sn_error error;
        t->actors[t->count] =
            sn_actor_create(t->pack, &(sn_actor_desc){.seed = (uint64_t)t->count}, &error);
        if (!t->actors[t->count]) return SN_FAIL(context, (sn_place){0}, "%s", error.message);
        t->events[t->count] = (sn_events){items + t->count * EVENT_ROOM, EVENT_ROOM, 0};
    }
    return true;
}

static bool time_troupe(sn_context *context, const char *graph_file, int32_t count, troupe *t,
                        round_timer *timer, double seconds, runner *result) {
    sn_reader reader = {.context = context};
    sn_file file;
    sn_scene scene;
    sn_baked baked;
    if (!sn_read_file(&reader, graph_file, (sn_place){0}, &file) ||
        !sn_import(&reader, &file, (sn_conversion){0}, &scene) ||
        !sn_bake(context, &scene, NULL, &baked)) {
        return false;
    }
    sn_error error;
    sn_pack *pack = sn_pack_view(baked.bytes, baked.size, NULL, &error);
    if (!pack) return SN_FAIL(context, (sn_place){0}, "%s", error.message);
    t->pack = pack;
    t->seed = 1;
    bool done = gather(context, count, t);
    if (done) time_rounds(t, timer, seconds, result);
    for (int32_t i = 0; i < t->count; i++) sn_actor_destroy(t->actors[i]);
    sn_pack_close(pack);
    return done;
}

bool time_advance(sn_context *context, const char *graph_file, int32_t count, bool is_steered,
                  double seconds, runner *result) {
    troupe t = {.is_steered = is_steered};
    return time_troupe(context, graph_file, count, &t, time_frames, seconds, result);
}

bool time_rollback(sn_context *context, const char *graph_file, int32_t count, bool saves_each_step,
                   double seconds, runner *result, size_t *copy_size) {
    troupe t = {.is_steered = true, .saves_each_step = saves_each_step};
    bool done = time_troupe(context, graph_file, count, &t, time_rollbacks, seconds, result);
    *copy_size = t.copy_size;
    return done;
}
