// A Rive machine's layers as the model's, by Rive's rules of play.
//
// A frame may be of any length, and what is left of it may spill into the next state. So each exit
// time may have been reached whenever transitions are tried, and none is known to have been.
#include "check/rive/front.h"
#include "formats/rive/player/playhead.h"

#define MAX_EDGES (1 << 20)
#define MAX_GATES 63

// Writers set an exit time a millisecond early, since a sum of floats may fall short of the end.
#define NEARLY_THE_END 0.0015f

static sn_place place_at(const sn_rive_front *f, size_t byte) {
    return sn_at_byte(f->rive->path, byte);
}

static bool add_states(sn_rive_front *f, int32_t index) {
    sn_model *model = &f->model;
    const sn_rive_layer *source = &f->machine->layers[index];
    const sn_model_layer layer = {.name = source->name,
                                  .first_state = model->state_count,
                                  .state_count = source->state_count - 1,
                                  .first_arrow = model->arrow_count,
                                  .variable = SN_NONE};
    for (int32_t i = 0; i < source->state_count; i++) {
        const sn_rive_state *state = &source->states[i];
        const sn_model_state added = {.name = state->name,
                                      .place = place_at(f, state->byte),
                                      .layer = index,
                                      .index = i,
                                      .is_fixture = state->kind <= SN_RIVE_EXIT,
                                      .first_phase = SN_NONE};
        if (i != source->any &&
            !SN_APPEND(model->context, model->states, model->state_count, added))
            return false;
    }
    return SN_APPEND(model->context, model->layers, model->layer_count, layer);
}

// An exit time that has to be waited for.
typedef struct exit_time {
    int32_t member; // or SN_RIVE_NONE if there is none
    float seconds;
    const sn_rive_timeline *timeline;
} exit_time;

static exit_time exit_time_of(const sn_rive_front *f, const sn_rive_state *owner,
                              const sn_rive_transition *transition) {
    exit_time time = {.member = sn_rive_exit_member(owner, transition)};
    if (time.member == SN_RIVE_NONE) return time;
    time.timeline = sn_rive_timeline_of(f->artboard, &owner->members[time.member]);
    time.seconds = sn_rive_exit_seconds(transition, time.timeline);
    if (time.seconds <= 0) time.member = SN_RIVE_NONE;
    return time;
}

static bool sets_a_variable(const sn_rive_actions *actions) {
    for (int32_t i = 0; i < actions->count; i++) {
        if (actions->items[i].effect >= SN_RIVE_SET_INPUT) return true;
    }
    return false;
}

// While it mixes, nothing else is tried.
static bool may_lock(const sn_rive_front *f, const sn_rive_state *from,
                     const sn_rive_transition *t) {
    if (t->is_interruptible || (t->duration == 0 && t->bound_duration.source == SN_RIVE_CONSTANT))
        return false;
    return !t->is_duration_percent ||
           (from->kind == SN_RIVE_PLAIN &&
            sn_rive_timeline_of(f->artboard, from->members)->length != 0);
}

// What the edges of each arrow share lies in `patterns`.
static bool add_arrows(sn_rive_front *f, int32_t layer, int32_t owner, sn_edge *patterns) {
    sn_model *model = &f->model;
    const sn_rive_layer *source = &f->machine->layers[layer];
    const sn_rive_state *state = &source->states[owner];
    for (int32_t i = 0; i < state->transition_count; i++) {
        const sn_rive_transition *t = &state->transitions[i];
        sn_arrow arrow = {.layer = layer,
                          .from = state->name,
                          .to = source->states[t->to].name,
                          .place = place_at(f, t->byte),
                          .from_index = owner,
                          .to_index = t->to,
                          .index = i,
                          .is_off = t->is_disabled || (state->is_random && t->weight == 0),
                          .is_unread = source->has_unknown};
        patterns[i] = (sn_edge){.arrow = model->arrow_count};
        sn_model_rive_conditions(f, t, &arrow, &patterns[i]);
        const exit_time time = exit_time_of(f, state, t);
        if (time.member != SN_RIVE_NONE) {
            arrow.terms =
                SN_TEXT(model->context, "%s%sat %u%s", arrow.terms, arrow.terms[0] ? ", " : "",
                        t->exit_time, t->is_exit_percent ? "%" : " ms");
        }
        if (t->to == owner) arrow.flaw = "Rive never takes a transition from a state to itself";
        if (!SN_APPEND(model->context, model->arrows, model->arrow_count, arrow)) return false;
    }
    return true;
}

// Each of a state's own transitions has the gate of its number.
static void set_gates(const sn_rive_front *f, const sn_rive_state *owner, int32_t index,
                      sn_edge *edge) {
    const exit_time own = exit_time_of(f, owner, &owner->transitions[index]);
    if (own.member == SN_RIVE_NONE) return;
    const float length = own.timeline->length;
    const bool laps = own.timeline->loop != SN_RIVE_ONE_SHOT;
    edge->is_late = own.seconds >= length - NEARLY_THE_END;
    edge->gates |= index < MAX_GATES ? (sn_gate_set)1 << index : SN_UNKNOWN_GATE;
    for (int32_t i = 0; i < owner->transition_count && i < MAX_GATES; i++) {
        const exit_time other = exit_time_of(f, owner, &owner->transitions[i]);
        if (other.member == own.member && other.seconds <= own.seconds &&
            (!laps || (other.seconds <= length) == (own.seconds <= length)))
            edge->implied |= (sn_gate_set)1 << i;
    }
}

static sn_gate_set gates_that_may_open(const sn_rive_front *f, const sn_rive_state *state) {
    sn_gate_set open = ~(sn_gate_set)0;
    for (int32_t i = 0; i < state->transition_count && i < MAX_GATES; i++) {
        const exit_time time = exit_time_of(f, state, &state->transitions[i]);
        if (time.member != SN_RIVE_NONE &&
            (time.timeline->speed == 0 || (state->kind == SN_RIVE_PLAIN && state->speed == 0)))
            open &= ~((sn_gate_set)1 << i);
    }
    return open;
}

static int32_t phase_of(sn_rive_front *f, int32_t layer, int32_t state, bool is_held) {
    sn_model *model = &f->model;
    const int32_t index = sn_modelled_state(f, layer, state);
    for (int32_t p = model->states[index].first_phase; p != SN_NONE; p = model->phases[p].sibling) {
        if (model->phases[p].is_held == is_held) return p;
    }
    const sn_gates gates = {gates_that_may_open(f, &f->machine->layers[layer].states[state]), 0};
    return sn_add_phase(
        model,
        (sn_phase){
            .state = index, .next = SN_NONE, .start = gates, .rest = gates, .is_held = is_held});
}

static bool add_edges(sn_rive_front *f, int32_t layer, int32_t from, int32_t owner,
                      const sn_edge *patterns) {
    sn_model *model = &f->model;
    const sn_rive_layer *source = &f->machine->layers[layer];
    const sn_rive_state *state = &source->states[owner];
    const int32_t first = model->edge_count;
    for (int32_t i = 0; i < state->transition_count; i++) {
        const sn_rive_transition *t = &state->transitions[i];
        sn_edge edge = patterns[i];
        if (t->to == from || model->arrows[edge.arrow].is_off) continue;
        edge.from = sn_modelled_state(f, layer, from);
        edge.to = sn_modelled_state(f, layer, t->to);
        edge.gates = model->arrows[edge.arrow].is_unread ? SN_UNKNOWN_GATE : 0;
        edge.pauses = edge.gates || may_lock(f, &source->states[from], t) ||
                      sets_a_variable(&t->actions) ||
                      sets_a_variable(&source->states[from].actions) ||
                      sets_a_variable(&source->states[t->to].actions);
        edge.phase = phase_of(f, layer, t->to, edge.pauses);
        set_gates(f, state, i, &edge);
        if (!SN_APPEND(model->context, model->edges, model->edge_count, edge)) return false;
    }
    for (int32_t e = first; state->is_random && e < model->edge_count; e++) {
        model->edges[e].first_peer = first;
        model->edges[e].end_peer = model->edge_count;
    }
    return true;
}

static bool add_layer(sn_rive_front *f, int32_t layer) {
    sn_model *model = &f->model;
    const sn_rive_layer *source = &f->machine->layers[layer];
    sn_edge **patterns = SN_NEW(model->context, sn_edge *, source->state_count);
    if (!patterns || !add_states(f, layer)) return false;
    for (int32_t i = 0; i < source->state_count; i++) {
        patterns[i] = SN_NEW(model->context, sn_edge, source->states[i].transition_count);
        if (!patterns[i] || !add_arrows(f, layer, i, patterns[i])) return false;
    }
    model->layers[layer].arrow_count = model->arrow_count - model->layers[layer].first_arrow;
    model->layers[layer].entry = phase_of(f, layer, source->entry, false);
    for (int32_t i = 0; i < source->state_count; i++) {
        if (i == source->any) continue;
        sn_model_state *state = &model->states[sn_modelled_state(f, layer, i)];
        state->first_edge = model->edge_count;
        if (!add_edges(f, layer, i, source->any, patterns[source->any]) ||
            !add_edges(f, layer, i, i, patterns[i]))
            return false;
        state->edge_count = model->edge_count - state->first_edge;
    }
    return true;
}

static const char *obstacle_in(const sn_rive_machine *machine) {
    int64_t edges = 0;
    for (const sn_rive_layer *l = machine->layers;
         l < SN_END(machine->layers, machine->layer_count); l++) {
        for (const sn_rive_state *s = l->states; s < SN_END(l->states, l->state_count); s++) {
            edges += s->transition_count + l->states[l->any].transition_count;
            for (int32_t i = 0; i < s->transition_count; i++) {
                if (s->transitions[i].to == l->any)
                    return "a transition leads into the any state, which is never meant to be "
                           "current";
            }
        }
    }
    return edges > MAX_EDGES ? "it has over 1,048,576 ways from one state to another" : NULL;
}

bool sn_model_rive_machine(sn_rive_front *f, const char **why_not) {
    *why_not = obstacle_in(f->machine);
    if (*why_not || !sn_start_formulas(f->model.context, &f->model.formulas) ||
        !sn_model_rive_variables(f))
        return false;
    for (int32_t i = 0; i < f->machine->layer_count; i++) {
        if (!add_layer(f, i)) return false;
    }
    return !f->model.context->is_out_of_memory;
}
