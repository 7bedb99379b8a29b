#include "golden/troupe.h"

#include <float.h>

troupe *new_troupe(golden *g, const sn_pack *pack, int32_t count) {
    troupe *t = TAKE(g, troupe, 1);
    *t = (troupe){.g = g,
                  .pack = pack,
                  .actors = TAKE(g, sn_actor *, count),
                  .count = count,
                  .workspace = new_workspace(g, pack),
                  .poses = new_poses(g, pack, count)};
    for (int32_t i = 0; i < count; i++) t->actors[i] = new_actor(g, pack, (uint64_t)i + 1);
    return t;
}

// Numbers overshoot their bounds a little, and so rest on them at times.
static void set_at_random(sn_actor *actor, sn_input input, const sn_input_info *info,
                          int32_t draw) {
    const sn_vec3 v = {2 * noise(draw, 0), 2 * noise(draw, 1), 2 * noise(draw, 2)};
    const sn_quat q = {noise(draw, 3), noise(draw, 4), noise(draw, 5), 0.5f};
    float number = v.x;
    if (info->min > -FLT_MAX && info->max < FLT_MAX) {
        number = (info->min + info->max) / 2 + (info->max - info->min) * 0.3125f * v.x;
    }
    switch (info->type) {
    case SN_INPUT_NUMBER: REQUIRE(sn_set_number(actor, input, number)); break;
    case SN_INPUT_BOOL: REQUIRE(sn_set_bool(actor, input, v.x > 0)); break;
    case SN_INPUT_TRIGGER: REQUIRE(v.x < 0 || sn_fire(actor, input)); break;
    case SN_INPUT_VECTOR: REQUIRE(sn_set_vector(actor, input, v)); break;
    case SN_INPUT_TRANSFORM: REQUIRE(sn_set_placement(actor, input, v, q)); break;
    }
}

void steer(troupe *t, int32_t step) {
    for (sn_input input = 0; input < sn_input_count(t->pack); input++) {
        sn_input_info info = sn_get_input(t->pack, input);
        for (int32_t i = 0; i < t->count; i++) {
            int32_t draw = (step * 1024 + i) * 64 + input;
            if (pick(-1, draw, 8) == 0) set_at_random(t->actors[i], input, &info, draw);
        }
    }
}

sn_time step_length(int32_t step) {
    static const double rates[] = {60, 60, 30, 30, 144, 24, 59.94, 17.3};
    if (step % 37 == 36) return sn_seconds(1.37);
    if (step % 23 == 22) return 0;
    return sn_period(rates[pick(-2, step, SN_COUNT_OF(rates))]);
}

static void note_event(troupe *t, const sn_event *e) {
    const int64_t event[] = {e->time,   (int64_t)e->id, e->type,    e->layer,          e->label,
                             e->socket, e->foot,        e->surface, (int64_t)e->target};
    NOTE(t->g, event);
    note_text(t->g, "event name", e->name);
    for (int32_t i = 0; i < e->field_count; i++) {
        sn_event_field field = sn_get_event_field(t->pack, e, i);
        note_text(t->g, "field key", field.key);
        note_text(t->g, "field text", field.text);
        NOTE(t->g, field.number);
    }
    t->events_seen[e->type]++;
}

static void note_layer(troupe *t, const sn_actor *actor, int32_t layer) {
    sn_layer_status status;
    REQUIRE(sn_get_layer_status(actor, layer, &status));
    NOTE(t->g, status.state);
    NOTE(t->g, status.weight);
    for (const sn_playing_clip *c = status.clips; c < status.clips + status.clip_count; c++) {
        const int64_t playing[] = {c->clip, c->time, c->mirrored};
        NOTE(t->g, playing);
        NOTE(t->g, c->weight);
        NOTE(t->g, c->speed);
    }
    int32_t state_count = sn_get_layer(t->pack, layer).state_count;
    REQUIRE(state_count < 64);
    for (int32_t state = 0; state < state_count; state++) {
        t->states_seen[layer] |= (uint64_t)sn_is_in_state(actor, layer, state) << state;
    }
}

static void note_logic(troupe *t, const sn_actor *actor) {
    const sn_root root = sn_get_root(actor);
    NOTE(t->g, root);
    for (sn_input input = 0; input < sn_input_count(t->pack); input++) {
        float input_value[SN_MAX_INPUT_FLOATS] = {0};
        REQUIRE(sn_read_input(actor, input, input_value));
        NOTE(t->g, input_value);
    }
    for (int32_t layer = 0; layer < sn_layer_count(t->pack); layer++) note_layer(t, actor, layer);
    note_integer(t->g, "logic hash", (int64_t)sn_logic_hash(actor));
}

// The buffers are small, so that some steps fill them and have to be taken up again.
void advance_troupe(troupe *t, sn_time dt) {
    enum { CAPACITY = 3 };
    sn_mark mark = sn_context_mark(&t->g->context);
    sn_step *steps = TAKE(t->g, sn_step, t->count);
    sn_events *events = TAKE(t->g, sn_events, t->count);
    for (int32_t i = 0; i < t->count; i++) {
        events[i] = (sn_events){.items = TAKE(t->g, sn_event, CAPACITY), .capacity = CAPACITY};
    }
    sn_advance_crowd(t->actors, t->count, dt, t->workspace, events, steps);
    for (int32_t i = 0; i < t->count; i++) {
        for (sn_step step = steps[i];;
             step = sn_advance(t->actors[i], step.time_left, &events[i])) {
            NOTE(t->g, step.root_motion);
            for (int32_t e = 0; e < events[i].count; e++) note_event(t, &events[i].items[e]);
            events[i].count = 0;
            if (!step.unfinished) break;
        }
        note_logic(t, t->actors[i]);
    }
    sn_context_rewind(&t->g->context, mark);
}

void pose_troupe(troupe *t) {
    REQUIRE(sn_pose_crowd(t->actors, t->count, t->workspace, &t->poses));
    note_poses(t->g, t->pack, &t->poses, t->count);
    uint64_t pose_hash = sn_pose_hash(t->actors[0], t->poses.model, t->poses.morph_weights);
    NOTE(t->g, pose_hash);
}

void play_step(troupe *t, int32_t step) {
    note_integer(t->g, "step", step);
    steer(t, step);
    advance_troupe(t, step_length(step));
    pose_troupe(t);
}

troupe *perform(golden *g, const sn_pack *pack) {
    troupe *t = new_troupe(g, pack, 5);
    for (int32_t step = 0; step < 120; step++) play_step(t, step);
    for (int32_t layer = 0; layer < sn_layer_count(pack); layer++) {
        for (int32_t state = 0; state < sn_get_layer(pack, layer).state_count; state++) {
            if (t->states_seen[layer] >> state & 1) continue;
            const char *name = sn_state_name(pack, layer, state);
            give_up(g->chapter, 0, sn_format(&g->context, "state \"%s\" was never reached", name));
        }
    }
    return t;
}
