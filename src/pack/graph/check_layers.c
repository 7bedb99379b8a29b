// Checks the layers, their states and their arrows.
#include "pack/graph/checks.h"

#include <float.h>

static bool is_machine_of(const sn_graph *graph, const sn_layer_record *layer, int32_t state) {
    return state == SN_NONE ||
           (sn_is_state_of(layer, state) && graph->states[state].motion == SN_NONE);
}

// The states inside a machine follow it, so a state's parent holds the state before it, or is it.
static bool has_sound_parent(const sn_graph *graph, const sn_layer_record *layer, int32_t state) {
    int32_t parent = graph->states[state].parent;
    if (parent == SN_NONE) return true;
    if (parent >= state || !is_machine_of(graph, layer, parent) ||
        !sn_lies_in(graph->states, state - 1, parent)) {
        return false;
    }
    int depth = 1;
    for (; parent != SN_NONE; parent = graph->states[parent].parent) depth++;
    return depth <= SN_MAX_MACHINE_DEPTH;
}

static bool is_sound_state(const sn_sections *sections, const sn_graph *graph,
                           const sn_state_record *state) {
    return sn_is_name(sections, state->name) && sn_is_index(state->label, graph->label_count) &&
           state->terminal <= 1 && sn_is_index_or_none(state->motion, graph->motion_count) &&
           sn_run_fits(state->first_enter, state->enter_count, graph->event_count) &&
           sn_run_fits(state->first_exit, state->exit_count, graph->event_count) &&
           (state->motion == SN_NONE ? state->transition_count == 0 : state->timer == SN_NONE) &&
           (state->timer == SN_NONE || state->timer == graph->timer_count);
}

static bool has_sound_entry(const sn_graph *graph, const sn_layer_record *layer, int32_t state) {
    int32_t entry = graph->states[state].entry;
    return sn_is_innermost_of(graph, layer, entry) && sn_lies_in(graph->states, entry, state);
}

static bool check_states(const sn_sections *sections, sn_graph *graph, const sn_layer_record *layer,
                         int32_t *motions, int32_t *transitions) {
    int32_t end = layer->first_state + layer->state_count;
    for (int32_t i = layer->first_state; i < end; i++) {
        const sn_state_record *state = &graph->states[i];
        // Each has a motion of its own, so looking through all states' trees is in step with size.
        if (!is_sound_state(sections, graph, state) || !has_sound_parent(graph, layer, i) ||
            (state->motion != SN_NONE && state->motion != (*motions)++)) {
            return SN_DAMAGED(sections, state, "a state's name, place or motion is wrong");
        }
        graph->timer_count += state->timer != SN_NONE;
    }
    for (int32_t i = layer->first_state; i < end; i++) {
        const sn_state_record *state = &graph->states[i];
        if (!has_sound_entry(graph, layer, i)) {
            return SN_DAMAGED(sections, state, "a state's entry is wrong");
        }
        if (!sn_claim_run(transitions, state->first_transition, state->transition_count,
                          graph->transition_count)) {
            return SN_DAMAGED(sections, state, "a list of transitions lies out of place");
        }
        if (!sn_check_transitions(sections, graph, layer, i)) return false;
    }
    return true;
}

static bool is_sound_layer(const sn_sections *sections, const sn_pack *pack, int32_t index) {
    const sn_graph *graph = &pack->graph;
    const sn_layer_record *layer = &graph->layers[index];
    return sn_is_name(sections, layer->name) && layer->mode <= SN_LAYER_BLEND &&
           layer->in_model_space <= 1 && sn_is_index_or_none(layer->mask, pack->masks.count) &&
           sn_is_within(layer->weight, 0, FLT_MAX) &&
           sn_is_index_or_none(layer->weight_slot, graph->slot_count) &&
           sn_is_index_or_none(layer->leader, index) &&
           (layer->leader == SN_NONE || graph->layers[layer->leader].leader == SN_NONE) &&
           (layer->state_count > 0 ? sn_is_innermost_of(graph, layer, layer->entry)
                                   : layer->entry == SN_NONE);
}

static bool is_sound_arrow(const sn_sections *sections, const sn_graph *graph,
                           const sn_arrow_record *arrow) {
    if (!sn_is_index(arrow->layer, graph->layer_count)) return false;
    const sn_layer_record *layer = &graph->layers[arrow->layer];
    return is_machine_of(graph, layer, arrow->machine) && sn_is_state_of(layer, arrow->to) &&
           (arrow->from == SN_NONE || sn_is_state_of(layer, arrow->from)) &&
           sn_is_name(sections, arrow->when) && arrow->line >= 0;
}

bool sn_check_layers(const sn_sections *sections, sn_pack *pack) {
    sn_graph *graph = &pack->graph;
    if (graph->layer_count < 1 || graph->layer_count > SN_MAX_LAYERS ||
        graph->state_count > SN_MAX_STATES || graph->transition_count > SN_MAX_TRANSITIONS) {
        return SN_DAMAGED(sections, graph->layers, "its number of layers or states is wrong");
    }
    int32_t states = 0, motions = 0, transitions = 0;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        const sn_layer_record *layer = &graph->layers[i];
        if (!sn_claim_run(&states, layer->first_state, layer->state_count, graph->state_count) ||
            !is_sound_layer(sections, pack, i)) {
            return SN_DAMAGED(sections, layer, "a layer's name, settings or states are wrong");
        }
    }
    for (int32_t i = 0; i < graph->layer_count; i++) {
        if (!check_states(sections, graph, &graph->layers[i], &motions, &transitions)) return false;
    }
    if (states != graph->state_count || transitions != graph->transition_count) {
        return SN_DAMAGED(sections, graph->layers, "a state or transition belongs to no layer");
    }
    for (int32_t i = 0; i < graph->arrow_count; i++) {
        if (!is_sound_arrow(sections, graph, &graph->arrows[i])) {
            return SN_DAMAGED(sections, &graph->arrows[i], "an arrow names a wrong state");
        }
    }
    return true;
}
