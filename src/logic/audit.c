#include "logic/audit.h"

#include "base/scalar.h"
#include "logic/playhead.h"

#include <string.h>

// Shares are floats that were made to sum to 1.
#define SHARE_TOLERANCE 1e-5

static bool is_between(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

static bool is_sound_clock(const sn_logic_state *state) {
    sn_time most_left = state->stage == SN_STAGE_BETWEEN_STEPS ? 0 : SN_MAX_STEP;
    return state->stage <= SN_STAGE_MOVING && is_between(state->clock, 0, SN_MAX_CLOCK) &&
           is_between(state->time_left, 0, most_left) &&
           is_between(state->tally.time, 0, SN_MAX_CLOCK);
}

static bool are_sound_inputs(const sn_graph *graph, const float *slots, bool may_have_triggers) {
    for (int32_t i = 0; i < graph->input_count; i++) {
        const sn_input_record *input = &graph->inputs[i];
        if (!sn_is_input_value(input, slots + input->slot)) return false;
        if (input->type == SN_INPUT_TRIGGER && !may_have_triggers && slots[input->slot] != 0) {
            return false;
        }
    }
    return true;
}

// Builds the playhead as it would begin now, if its source is one that the layer can have.
static bool rebuild(const sn_logic *logic, const sn_layer_record *layer, const sn_playhead *saved,
                    sn_playhead *fresh) {
    const int32_t fastest = SN_MAX_SPEED * SN_SPEED_UNIT;
    if (saved->source_kind == SN_SOURCE_STATE && sn_is_state_of(layer, saved->source)) {
        *fresh = sn_state_playhead(logic, saved->source);
        return true;
    }
    if (saved->source_kind != SN_SOURCE_CLIP || !is_between(saved->speed, -fastest, fastest) ||
        !is_between(saved->source, SN_NONE, logic->pack->clips.count - 1)) {
        return false;
    }
    *fresh =
        sn_clip_playhead(logic->pack, saved->source, saved->speed, saved->loop != SN_LOOP_ONCE);
    return true;
}

static bool is_sound_playhead(const sn_logic *logic, const sn_layer_record *layer,
                              const sn_playhead *saved) {
    sn_playhead fresh;
    return rebuild(logic, layer, saved, &fresh) && saved->length == fresh.length &&
           saved->speed == fresh.speed && saved->loop == fresh.loop &&
           is_between(saved->position, 0, sn_pass_of(saved)) && saved->entered_backward <= 1 &&
           saved->finished <= (saved->loop == SN_LOOP_ONCE);
}

static bool are_sound_playheads(const sn_logic *logic, const sn_layer_record *record,
                                const sn_layer_state *layer) {
    static const unsigned char unused[sizeof(sn_playhead)];
    if (!is_between(layer->playhead_count, 1, SN_PLAYHEADS)) return false;
    for (int32_t i = 0; i < SN_PLAYHEADS; i++) {
        const sn_playhead *playhead = &layer->playheads[i];
        if (i < layer->playhead_count
                ? !is_sound_playhead(logic, record, playhead)
                : memcmp((const char *)playhead, unused, sizeof unused) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_sound_fade(const sn_graph *graph, const sn_layer_state *layer) {
    if (layer->playheads[0].share != 0) return false;
    if (layer->playhead_count == 1) {
        return layer->fade_length == 0 && layer->fade_elapsed == 0 &&
               layer->fade_transition == SN_NONE;
    }
    double total = 0;
    for (int32_t i = 1; i < layer->playhead_count; i++) {
        if (layer->playheads[i].share <= 0) return false;
        total += layer->playheads[i].share;
    }
    return fabs(total - 1) <= SHARE_TOLERANCE && is_between(layer->fade_length, 1, SN_MAX_MOMENT) &&
           is_between(layer->fade_elapsed, 0, layer->fade_length - 1) &&
           is_between(layer->fade_transition, SN_NONE, graph->transition_count - 1);
}

static bool is_sound_machine(const sn_logic_state *state, const sn_layer_state *layer) {
    int32_t most_taken = state->stage == SN_STAGE_MOVING ? SN_MAX_TRANSITIONS_PER_STEP : 0;
    sn_distance most_stretch = state->stage == SN_STAGE_FIRST_INSTANT ? SN_MAX_DISTANCE : 0;
    return is_between(layer->stretch, -most_stretch, most_stretch) &&
           is_between(layer->played, 0, SN_MAX_DISTANCE) &&
           is_between(layer->played_passes, 0, SN_MAX_DISTANCE) &&
           is_between(layer->transitions_taken, 0, most_taken) &&
           layer->entering <= (sn_current_state(layer) != SN_NONE);
}

const char *sn_audit_logic(const sn_pack *pack, const unsigned char *block) {
    const sn_graph *graph = &pack->graph;
    sn_logic_state state;
    memcpy(&state, block, sizeof state);
    if (!is_sound_clock(&state)) return "its clock is wrong";

    float inputs[3 * SN_MAX_INPUTS];
    const unsigned char *saved_inputs = block + sn_inputs_offset(graph);
    size_t size = (size_t)graph->slot_count * sizeof *inputs;
    memcpy(inputs, saved_inputs + size, size);
    bool next_are_sound = are_sound_inputs(graph, inputs, true);
    memcpy(inputs, saved_inputs, size);
    if (!next_are_sound ||
        !are_sound_inputs(graph, inputs, state.stage == SN_STAGE_FIRST_INSTANT)) {
        return "an input has a value that it cannot take";
    }

    sn_logic logic = {.pack = pack, .inputs = inputs};
    for (int32_t i = 0; i < graph->layer_count; i++) {
        sn_layer_state layer;
        memcpy(&layer, block + sizeof state + (size_t)i * sizeof layer, sizeof layer);
        if (!are_sound_playheads(&logic, &graph->layers[i], &layer)) return "a playhead is wrong";
        if (!is_sound_fade(graph, &layer)) return "a fade is wrong";
        if (!is_sound_machine(&state, &layer)) return "a layer's progress is wrong";
    }
    return NULL;
}
