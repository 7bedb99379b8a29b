#include "logic/machine/machine.h"

#include "base/scalar.h"
#include "logic/bits.h"
#include "logic/condition.h"
#include "logic/layer.h"

// The transitions that a layer may take from its state: those from `any`, then the state's own.
typedef struct exits {
    int32_t state, count;
    int32_t any_count;
    const sn_transition_record *any, *own;
} exits;

SN_INLINE exits exits_of(const sn_logic *logic, int32_t layer) {
    const sn_graph *graph = &logic->pack->graph;
    const sn_layer_state *playing = &logic->layers[layer];
    int32_t state = sn_current_state(playing);
    if (state == SN_NONE || playing->transitions_taken >= SN_MAX_TRANSITIONS_PER_STEP) {
        return (exits){0};
    }
    const sn_state_record *record = &graph->states[state];
    int32_t any_count = record->terminal ? 0 : graph->layers[layer].any_count;
    return (exits){.state = state,
                   .count = any_count + record->transition_count,
                   .any_count = any_count,
                   .any = graph->transitions + graph->layers[layer].first_any,
                   .own = graph->transitions + record->first_transition};
}

static const sn_transition_record *exit_at(const exits *list, int32_t index) {
    return index < list->any_count ? &list->any[index] : &list->own[index - list->any_count];
}

static bool is_open(const sn_logic *logic, const sn_transition_record *transition, int32_t state,
                    const uint64_t *used_triggers) {
    if (!sn_condition_holds(logic, transition, used_triggers)) return false;
    const int32_t *excepted = logic->pack->graph.excepted + transition->first_excepted;
    for (int32_t i = 0; i < transition->excepted_count; i++) {
        if (excepted[i] == state) return false;
    }
    return true;
}

static const sn_transition_record *first_that_holds(const sn_logic *logic, int32_t layer,
                                                    sn_arrival arrival,
                                                    const uint64_t *used_triggers) {
    exits list = exits_of(logic, layer);
    for (int32_t i = 0; i < list.count; i++) {
        const sn_transition_record *transition = exit_at(&list, i);
        if (is_open(logic, transition, list.state, used_triggers) &&
            (!sn_is_timed(transition) ||
             sn_timing_holds(&logic->pack->graph, &logic->layers[layer], transition, arrival))) {
            return transition;
        }
    }
    return NULL;
}

static void take(const sn_logic *logic, sn_layer_state *layer,
                 const sn_transition_record *transition) {
    const sn_graph *graph = &logic->pack->graph;
    sn_playhead next = sn_state_playhead(logic, transition->target);
    // Frames and shares of a fade are those of the state being left, if it plays anything.
    bool leaves_a_clip = sn_motion_of(graph, sn_current_state(layer))->point_count > 0;
    sn_time fade =
        sn_moment_time(graph, &transition->fade, leaves_a_clip ? layer->playheads : &next);
    sn_fade_to(graph, layer, next, sn_clamp_int(fade, 0, SN_MAX_MOMENT),
               (int32_t)(transition - graph->transitions));
    layer->transitions_taken++;
}

static void follow(const sn_logic *logic, int32_t layer, const sn_transition_record *transition,
                   sn_event_sink *sink) {
    const sn_graph *graph = &logic->pack->graph;
    uint64_t entered[SN_WORDS_FOR(SN_MAX_STATES)], used_triggers[SN_WORDS_FOR(SN_MAX_INPUTS)];
    sn_clear_bits(entered, graph->state_count);
    sn_clear_bits(used_triggers, graph->trigger_count);
    for (; transition;
         transition = first_that_holds(logic, layer, SN_ARRIVAL_ENTERED, used_triggers)) {
        if (sn_has_bit(entered, transition->target)) {
            logic->layers[layer].transitions_taken = SN_MAX_TRANSITIONS_PER_STEP;
            return;
        }
        sn_set_bit(entered, transition->target);
        sn_use_triggers(graph, transition, used_triggers);
        take(logic, &logic->layers[layer], transition);
        sn_announce_finish(logic, layer, sink);
    }
}

void sn_settle(const sn_logic *logic, int32_t layer, sn_arrival arrival, sn_event_sink *sink) {
    sn_layer_state *playing = &logic->layers[layer];
    if (playing->entering) {
        playing->entering = false;
        playing->playheads[0] = sn_state_playhead(logic, sn_current_state(playing));
        arrival = SN_ARRIVAL_ENTERED;
    }
    sn_announce_finish(logic, layer, sink);
    const sn_transition_record *transition = first_that_holds(logic, layer, arrival, NULL);
    playing->stretch = 0;
    if (transition) follow(logic, layer, transition, sink);
}

sn_distance sn_distance_to_transition(const sn_logic *logic, int32_t layer, sn_distance reach) {
    sn_distance nearest = SN_NEVER;
    exits list = exits_of(logic, layer);
    for (int32_t i = 0; i < list.count; i++) {
        const sn_transition_record *transition = exit_at(&list, i);
        if (!sn_is_timed(transition)) continue;
        sn_distance distance =
            sn_distance_to_timing(&logic->pack->graph, &logic->layers[layer], transition);
        if (distance <= reach && is_open(logic, transition, list.state, NULL)) {
            nearest = reach = distance;
        }
    }
    return nearest;
}

void sn_return_to_entry(const sn_logic *logic, int32_t layer, sn_time fade) {
    const sn_graph *graph = &logic->pack->graph;
    int32_t entry = graph->layers[layer].entry;
    sn_playhead next = entry == SN_NONE ? sn_clip_playhead(logic->pack, SN_NONE, 0, false)
                                        : sn_state_playhead(logic, entry);
    sn_fade_to(graph, &logic->layers[layer], next, fade, SN_NONE);
    logic->layers[layer].entering = entry != SN_NONE;
}
