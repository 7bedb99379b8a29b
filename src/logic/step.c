#include "logic/step.h"

#include "base/scalar.h"
#include "logic/layer.h"
#include "logic/machine/machine.h"

#include <string.h>

// A stretch of a step in which nothing happens, and what happens at its end.
typedef enum leg_end { LEG_QUIET, LEG_EVENT, LEG_TRANSITION } leg_end;

typedef struct leg {
    sn_time span;
    leg_end end;
} leg;

void sn_start_logic(const sn_logic *logic, uint64_t seed) {
    const sn_graph *graph = &logic->pack->graph;
    logic->state->seed = seed;
    for (int32_t i = 0; i < graph->input_count; i++) {
        const sn_input_record *input = &graph->inputs[i];
        for (int32_t part = 0; part < sn_slots_of(input->type); part++) {
            int32_t slot = input->slot + part;
            logic->inputs[slot] = logic->next_inputs[slot] = input->initial[part];
        }
    }
    for (int32_t i = 0; i < graph->layer_count; i++) sn_return_to_entry(logic, i, 0);
}

static void take_inputs(const sn_logic *logic) {
    const sn_graph *graph = &logic->pack->graph;
    // A trigger is still live only if a step was given up before its first instant had run.
    for (int32_t i = 0; i < graph->trigger_count; i++) {
        if (logic->next_inputs[i] != 0) logic->inputs[i] = 1;
        logic->next_inputs[i] = 0;
    }
    float *values = logic->inputs + graph->trigger_count;
    const float *next = logic->next_inputs + graph->trigger_count;
    size_t size = (size_t)(graph->slot_count - graph->trigger_count) * sizeof *values;
    if (memcmp(values, next, size) == 0) return;
    memcpy(values, next, size);
    for (int32_t i = 0; i < graph->layer_count; i++) sn_retime_layer(logic, &logic->layers[i]);
}

static void let_triggers_lapse(const sn_logic *logic) {
    for (int32_t i = 0; i < logic->pack->graph.trigger_count; i++) logic->inputs[i] = 0;
}

static void end_step(const sn_logic *logic) {
    logic->state->stage = SN_STAGE_BETWEEN_STEPS;
    logic->state->time_left = 0;
    for (int32_t i = 0; i < logic->pack->graph.layer_count; i++) {
        logic->layers[i].transitions_taken = 0;
    }
}

static void begin_step(const sn_logic *logic) {
    if (logic->state->stage != SN_STAGE_BETWEEN_STEPS) end_step(logic);
    take_inputs(logic);
    logic->state->stage = SN_STAGE_FIRST_INSTANT;
}

// Ends the leg at the first tick by which a playhead has run `distance`, if that lies within it.
static void shorten(leg *next, sn_distance distance, sn_distance pace, leg_end end) {
    if (distance == 0 || distance > next->span * pace) return;
    sn_time span = (distance + pace - 1) / pace;
    if (span < next->span || end > next->end) next->end = end;
    next->span = span;
}

static leg next_leg(const sn_logic *logic, sn_time dt) {
    leg next = {dt, LEG_QUIET};
    for (int32_t i = 0; i < logic->pack->graph.layer_count; i++) {
        const sn_playhead *playhead = &logic->layers[i].playheads[0];
        sn_distance pace = sn_pace_of(playhead);
        if (pace == 0) continue;
        shorten(&next, sn_distance_to_finish(playhead), pace, LEG_EVENT);
        shorten(&next, sn_distance_to_transition(logic, i, next.span * pace), pace, LEG_TRANSITION);
    }
    return next;
}

SN_INLINE void run_leg(const sn_logic *logic, leg next, sn_event_sink *sink) {
    int32_t layer_count = logic->pack->graph.layer_count;
    if (next.span > 0) {
        logic->state->clock = sn_clamp_int(logic->state->clock + next.span, 0, SN_MAX_CLOCK);
        for (int32_t i = 0; i < layer_count; i++) sn_move_layer(&logic->layers[i], next.span);
    }
    for (int32_t i = 0; i < layer_count && next.end != LEG_QUIET; i++) {
        if (next.end == LEG_EVENT) {
            sn_announce_finish(logic, i, sink);
        } else {
            sn_settle(logic, i, next.span > 0 ? SN_ARRIVAL_MOVED : SN_ARRIVAL_EARLIER, sink);
        }
    }
}

// A leg whose events do not all fit is put back, to be run again without those that did. So no
// driver has to be able to stop halfway through an instant, and a buffer of one event is enough.
SN_INLINE bool try_leg(const sn_logic *logic, leg next, sn_events *events) {
    sn_event_sink sink = {.buffer = events};
    if (!events || next.end == LEG_QUIET) {
        run_leg(logic, next, &sink);
        return true;
    }
    sn_logic_state *state = logic->state, before = *state;
    sn_layer_state layers_before[SN_MAX_LAYERS];
    int32_t layer_count = logic->pack->graph.layer_count;
    for (int32_t i = 0; i < layer_count; i++) layers_before[i] = logic->layers[i];

    run_leg(logic, next, &sink);
    if (!sink.overflowed) return true;

    for (int32_t i = 0; i < layer_count; i++) logic->layers[i] = layers_before[i];
    state->clock = before.clock;
    state->tally.count = state->tally.time == before.tally.time ? before.tally.count : 0;
    return false;
}

static sn_step cut_short(const sn_logic *logic, sn_time time_left) {
    logic->state->time_left = time_left;
    return (sn_step){.time_left = time_left, .unfinished = true};
}

sn_step sn_step_logic(const sn_logic *logic, sn_time dt, sn_events *events) {
    sn_logic_state *state = logic->state;
    if (state->stage == SN_STAGE_BETWEEN_STEPS || dt != state->time_left) begin_step(logic);
    if (state->stage == SN_STAGE_FIRST_INSTANT) {
        if (!try_leg(logic, (leg){0, LEG_TRANSITION}, events)) return cut_short(logic, dt);
        let_triggers_lapse(logic);
        state->stage = SN_STAGE_MOVING;
    }
    while (dt > 0) {
        leg next = next_leg(logic, dt);
        if (!try_leg(logic, next, events)) return cut_short(logic, dt);
        dt -= next.span;
    }
    end_step(logic);
    return (sn_step){0};
}
