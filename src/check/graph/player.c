// The real runtime, as the verifier drives it.
//
// An actor does not tell which transitions it takes, but it counts the inertial ones and keeps the
// last one's fade. No fade has a say in what is taken, so this actor plays a copy of the
// transitions in which just the watched ones are inertial, each with its number as its fade. Its
// matches jump without a blend, for the same reason.
#include "actor/actor.h"
#include "base/hash.h"
#include "check/graph/front.h"
#include "check/graph/head_start.h"
#include "logic/inputs.h"
#include "logic/layer/cues.h"
#include "logic/machine/timing.h"
#include "logic/step.h"
#include "pack/sequencer/sequencer.h"

typedef struct rig {
    const sn_front *front;
    sn_pack pack;
    sn_transition_record *transitions; // by edge
    sn_input *input_of;                // each variable
    sn_head_start head_start;
    sn_actor *actor;
    void *start;
    size_t size;
} rig;

static void watch(void *self, int32_t edge, bool is_watched) {
    sn_transition_record *transition = &((rig *)self)->transitions[edge];
    transition->via_inertia = is_watched;
    transition->fade = (sn_moment){is_watched ? edge + 1 : 0, SN_MOMENT_TICKS};
}

static void restore(const rig *r, const void *snapshot) {
    memcpy(r->actor->logic.state, snapshot, r->size);
    sn_resume_logic(&r->actor->logic);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the link gives its type
static int32_t begin(void *self, void *to, int32_t *fired) {
    const rig *r = self;
    (void)fired;
    restore(r, memcpy(to, r->start, r->size));
    return 0;
}

static void apply(const rig *r, sn_change change) {
    const sn_variable *variable = &r->front->model.variables[change.variable];
    if (variable->is_group) {
        sn_interrupt_group(
            r->actor, variable->layer,
            sn_handle_of_group(&r->pack.graph, variable->layer, (int32_t)change.value));
        sn_tick(r->actor, variable->layer, 1, NULL);
        return;
    }
    const sn_input input = r->input_of[change.variable];
    const sn_input_record *record = &r->pack.graph.inputs[input];
    sn_next_value(&r->actor->logic, record)[variable->part] = change.value + 0.0f;
    sn_disturb_input(&r->actor->logic, input);
}

static int32_t step(void *self, const void *from, const sn_change *changes, int32_t change_count,
                    sn_time dt, void *to, int32_t *fired) {
    rig *r = self;
    const sn_inertia_request *request = &r->actor->logic.state->inertia;
    int32_t count = 0;
    for (uint64_t taken = 2; taken > 1;) {
        restore(r, from);
        for (int32_t i = 0; i < change_count; i++) apply(r, changes[i]);
        const uint64_t before = request->serial;
        sn_give_head_start(&r->head_start, &r->actor->logic);
        sn_advance(r->actor, dt, NULL);
        sn_end_head_start(&r->head_start, &r->actor->logic);
        taken = request->serial - before;
        if (taken == 0) break;
        fired[count] = (int32_t)request->length - 1;
        watch(self, fired[count++], false);
    }
    for (int32_t i = 0; i < count; i++) watch(self, fired[i], true);
    memcpy(to, r->actor->logic.state, r->size);
    return count;
}

static void note_gates(const rig *r, int32_t layer, sn_standing *standing) {
    const sn_logic *logic = &r->actor->logic;
    const sn_front_state *state = &r->front->states[standing->state];
    for (int32_t i = 0; i < state->gate_count; i++) {
        const sn_gate *gate = &state->gates[i];
        const bool is_window = gate->window != SN_NONE;
        const bool is_open = is_window ? logic->layers[layer].windows >> gate->window & 1
                                       : sn_timing_holds(logic, layer, gate, (sn_arrival){0});
        const sn_time wait = is_window ? sn_span_to_cue(logic, layer, SN_MAX_STEP)
                                       : sn_span_to_timing(logic, layer, gate, SN_MAX_STEP);
        standing->open |= (sn_gate_set)is_open << i;
        if (wait > SN_MAX_STEP) continue;
        if (standing->moment_count == 0 || wait < standing->moments[0]) {
            const sn_playhead *playhead = logic->layers[layer].playheads;
            // One cue is told from the next by its place in the pass, in 256ths.
            sn_distance place = playhead->position + wait * sn_current_speed(logic, layer);
            bool has_place = is_window && playhead->length > 0;
            standing->zone =
                (uint64_t)i + 1 +
                (has_place
                     ? (uint64_t)sn_round(256 * (double)place / (double)sn_pass_of(playhead)) << 8
                     : 0);
        }
        sn_note_moment(standing, wait);
    }
}

static void look(void *self, int32_t layer, sn_standing *standing) {
    const rig *r = self;
    const sn_logic *logic = &r->actor->logic;
    const sn_layer_state *playing = &logic->layers[layer];
    const int32_t state = sn_current_state(playing);
    standing->state = state == SN_NONE || r->front->state_of[state] == SN_NONE
                          ? r->front->model.layers[layer].first_state
                          : r->front->state_of[state];
    standing->gave_up = sn_gave_up(logic, layer);
    note_gates(r, layer, standing);
    // What lies between the moments stays as it is until the first of them.
    for (int32_t i = 1; i < standing->moment_count; i++) {
        const sn_time gap =
            (standing->moments[i] - standing->moments[0] + SN_FRAME) / (6 * SN_FRAME);
        standing->zone = sn_hash(standing->zone, &gap, sizeof gap);
    }
    for (int32_t i = 0; i < r->pack.graph.trigger_count; i++) {
        if (!r->front->views[i * SN_MAX_LAYERS + layer] ||
            !sn_is_live_for(logic->triggers[i], layer))
            continue;
        standing->zone = sn_hash(standing->zone, &i, sizeof i);
        sn_note_moment(standing, sn_life_of(logic->triggers[i]));
    }
    if (!r->front->states[standing->state].gate_count) return;
    const sn_playhead *playhead = playing->playheads;
    const int64_t manner[] = {playhead->length / (6 * SN_FRAME),
                              playhead->flags & SN_ENTERED_BACKWARD,
                              (playhead->speed > 0) - (playhead->speed < 0)};
    standing->zone = sn_hash(standing->zone, manner, sizeof manner);
}

// A sequencer goes on from group to group by itself.
static void read_groups(void *self, float *values) {
    const rig *r = self;
    for (int32_t i = 0; i < r->pack.graph.layer_count; i++) {
        if (!r->front->groups[i]) continue;
        values[r->front->groups[i] - 1] = (float)(sn_current_state(&r->actor->logic.layers[i]) -
                                                  r->pack.graph.layers[i].first_state);
    }
}

// The copy of the pack takes the model's edges for its transitions, and its matchers do not blend.
static bool rewire_graph(rig *r) {
    const sn_front *f = r->front;
    const sn_model *model = &f->model;
    const sn_graph *graph = &f->pack->graph;
    sn_state_record *states = SN_NEW(model->context, sn_state_record, graph->state_count);
    sn_match_record *matches = SN_NEW(model->context, sn_match_record, graph->match_count);
    if (model->context->is_out_of_memory) return false;
    for (int32_t i = 0; i < graph->state_count; i++) {
        states[i] = graph->states[i];
        if (f->state_of[i] != SN_NONE)
            states[i].first_transition = model->states[f->state_of[i]].first_edge;
        else
            states[i].transition_count = 0;
    }
    for (int32_t i = 0; i < graph->match_count; i++) {
        matches[i] = graph->matches[i];
        matches[i].blend = 0;
    }
    r->pack.graph.matches = matches;
    r->pack.graph.states = states;
    r->pack.graph.transitions = r->transitions;
    return sn_prepare_head_start(model->context, &r->pack.graph, states, model->edge_count,
                                 &r->head_start);
}

static void map_inputs(rig *r) {
    const sn_front *f = r->front;
    const sn_graph *graph = &f->pack->graph;
    for (sn_input i = 0; i < graph->input_count; i++) {
        for (int32_t part = 0; part < sn_slots_of(graph->inputs[i].type); part++) {
            const int32_t variable = f->variable_of[graph->inputs[i].slot + part];
            if (variable != SN_NONE) r->input_of[variable] = i;
        }
    }
}

bool sn_link_actor(sn_front *f) {
    sn_model *model = &f->model;
    sn_context *context = model->context;
    const sn_graph *graph = &f->pack->graph;
    rig *r = SN_NEW(context, rig, 1);
    sn_actor_desc desc = {.memory_size = sn_actor_size(f->pack)};
    desc.memory = sn_alloc(context, desc.memory_size, 1);
    if (context->is_out_of_memory) return false;
    *r = (rig){.front = f,
               .pack = *f->pack,
               .transitions = f->transitions,
               .input_of = SN_NEW(context, sn_input, model->variable_count),
               .start = sn_alloc(context, sn_logic_size(graph), 1),
               .size = sn_logic_size(graph)};
    if (context->is_out_of_memory || !rewire_graph(r)) return false;
    for (int32_t i = 0; i < model->edge_count; i++) watch(r, i, false);
    map_inputs(r);
    r->actor = sn_actor_create(&r->pack, &desc, NULL);
    if (!r->actor) return false;
    memcpy(r->start, r->actor->logic.state, r->size);
    model->player = (sn_player_link){.self = r,
                                     .snapshot_size = r->size,
                                     .watch = watch,
                                     .begin = begin,
                                     .step = step,
                                     .look = look,
                                     .read = read_groups};
    return true;
}
