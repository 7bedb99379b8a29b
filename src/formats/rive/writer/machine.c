// The graph as a state machine. Rive has no self-transition, so a state that restarts has a twin,
// and each leads to the other. The baker has already copied `any` to the states that it leaves.
#include "formats/rive/writer/writing.h"

enum { FIRST_STATE = 3 }; // after the entry, any and exit states
enum { HAS_EXIT_TIME = 4, PAUSES = 16, INTERRUPTIBLE = 32 };

#define MILLISECOND (SN_SECOND / 1000)

// Rive sums its time in floats, and may fall just short of a key. This much haste makes up for it.
#define HASTE (1 + 0x1p-18)

typedef struct layer_job {
    sn_rive_writing *w;
    const sn_layer_record *layer;
    int32_t *ids; // of the graph's states; a twin's is the next
} layer_job;

static void put_inputs(sn_rive_writing *w) {
    int32_t id = 0;
    for (const sn_input_record *in = w->graph->inputs;
         in < SN_END(w->graph->inputs, w->graph->input_count); in++) {
        sn_rive_setting name = SN_RIVE_TEXT(PART_NAME, sn_name_in(w->pack, in->name));
        if (in->type == SN_INPUT_NUMBER) {
            SN_RIVE_PUT(&w->out, SN_RIVE_T_NUMBER_INPUT, name,
                        SN_RIVE_SET(NUMBER_DEFAULT, in->initial[0]));
        } else if (in->type == SN_INPUT_BOOL) {
            SN_RIVE_PUT(&w->out, SN_RIVE_T_BOOL_INPUT, name,
                        SN_RIVE_SET(BOOL_DEFAULT, in->initial[0]));
        } else if (in->type == SN_INPUT_TRIGGER) {
            SN_RIVE_PUT(&w->out, SN_RIVE_T_TRIGGER_INPUT, name);
        } else {
            sn_warn(w->context, sn_in_file(w->scene->file),
                    "input \"%s\" is left out: Rive has no vector inputs", name.text);
            continue;
        }
        w->input_ids[in->slot] = id++;
    }
}

static void put_events(sn_rive_writing *w, int32_t first, int32_t count) {
    for (int32_t i = first; i < first + count; i++) {
        SN_RIVE_PUT(&w->out, SN_RIVE_T_FIRE_EVENT, SN_RIVE_SET(FIRE_EVENT, w->event_ids[i]));
    }
}

// Those of the machines round the state, from `scope` inward, then its own, then its clip's at 0.
static void put_entering_events(sn_rive_writing *w, int32_t index, int32_t scope) {
    if (index == scope || index == SN_NONE) return;
    const sn_state_record *state = &w->graph->states[index];
    put_entering_events(w, state->parent, scope);
    put_events(w, state->first_enter, state->enter_count);
    if (state->motion == SN_NONE || sn_rive_node_of(w->graph, state)->kind != SN_NODE_CLIP) return;
    int32_t count, clip = sn_rive_node_of(w->graph, state)->clip;
    const sn_cue_record *cues = sn_rive_cues_of(w->graph, clip, &count);
    for (int32_t i = 0; i < count; i++) {
        if (sn_rive_fires_on_entry(w, clip, &cues[i])) put_events(w, cues[i].index, 1);
    }
}

static bool has_keyed_events(const sn_rive_writing *w, const sn_state_record *state) {
    const sn_node_record *node = sn_rive_node_of(w->graph, state);
    int32_t count;
    const sn_cue_record *cues =
        sn_rive_cues_of(w->graph, node->kind == SN_NODE_CLIP ? node->clip : SN_NONE, &count);
    for (int32_t i = 0; i < count; i++) {
        if (cues[i].kind == SN_CUE_EVENT && !sn_rive_fires_on_entry(w, node->clip, &cues[i]))
            return true;
    }
    return false;
}

static void put_clause(sn_rive_writing *w, const sn_rive_clause *clause) {
    sn_rive_setting input = SN_RIVE_SET(CONDITION_INPUT, w->input_ids[clause->input->slot]);
    sn_rive_setting op = SN_RIVE_SET(CONDITION_OPERATOR, clause->op);
    if (clause->input->type == SN_INPUT_TRIGGER) {
        SN_RIVE_PUT(&w->out, SN_RIVE_T_TRIGGER_CONDITION, input);
    } else if (clause->input->type == SN_INPUT_BOOL) {
        SN_RIVE_PUT(&w->out, SN_RIVE_T_BOOL_CONDITION, input, op);
    } else {
        SN_RIVE_PUT(&w->out, SN_RIVE_T_NUMBER_CONDITION, input, op,
                    SN_RIVE_SET(CONDITION_NUMBER, clause->value));
    }
}

static int64_t fade_in_milliseconds(const sn_rive_writing *w, const sn_state_record *state,
                                    const sn_transition_record *transition) {
    double ticks = transition->fade.amount;
    if (transition->fade.unit == SN_MOMENT_SHARE) {
        bool is_none = sn_rive_node_of(w->graph, state)->kind == SN_NODE_NONE;
        ticks *=
            (double)sn_rive_pass_of(w, is_none ? &w->graph->states[transition->target] : state);
    }
    return sn_round(sn_to_seconds(sn_round(ticks)) * 1000);
}

static void put_way(const layer_job *j, int32_t from, int32_t to_id,
                    const sn_transition_record *transition, const struct sn_rive_way *way) {
    sn_rive_writing *w = j->w;
    const sn_state_record *state = &w->graph->states[from];
    // A millisecond early, because Rive's sum of its steps may fall just short.
    int64_t exit_time = sn_rive_wait_of(w, state, transition) / MILLISECOND - 1;
    bool waits = exit_time > 0, is_blend = sn_rive_node_of(w->graph, state)->kind == SN_NODE_LINE;
    // A state that is fading out would go on firing its events, unless it is paused.
    int flags =
        INTERRUPTIBLE | (waits ? HAS_EXIT_TIME : 0) | (has_keyed_events(w, state) ? PAUSES : 0);
    int32_t ease = w->ease_ids[transition->arrow];
    SN_RIVE_PUT(&w->out, is_blend ? SN_RIVE_T_BLEND_TRANSITION : SN_RIVE_T_TRANSITION,
                SN_RIVE_SET(STATE_TO, to_id), SN_RIVE_SET(TRANSITION_FLAGS, flags),
                SN_RIVE_SET(DURATION, fade_in_milliseconds(w, state, transition)),
                SN_RIVE_SET(EXIT_TIME, waits ? exit_time : 0),
                SN_RIVE_SET(EXIT_MEMBER, is_blend && waits ? 0 : SN_RIVE_NONE),
                SN_RIVE_SET(TRANSITION_INTERPOLATOR, ease ? ease : SN_RIVE_NONE));
    for (int32_t i = 0; i < way->count; i++) put_clause(w, &way->clauses[i]);
    for (int32_t s = from; s != transition->scope && s != SN_NONE; s = w->graph->states[s].parent) {
        put_events(w, w->graph->states[s].first_exit, w->graph->states[s].exit_count);
    }
    put_entering_events(w, transition->target, transition->scope);
}

static void put_motion(const layer_job *j, const sn_state_record *state) {
    sn_rive_writing *w = j->w;
    const sn_node_record *node = sn_rive_node_of(w->graph, state);
    if (node->kind != SN_NODE_LINE) {
        int32_t reel = node->kind == SN_NODE_CLIP ? sn_rive_find_reel(w, node->clip, j->layer->mask)
                                                  : SN_RIVE_NONE;
        double speed =
            (double)node->speed / SN_SPEED_UNIT * (has_keyed_events(w, state) ? HASTE : 1);
        SN_RIVE_PUT(&w->out, SN_RIVE_T_TIMELINE_STATE, SN_RIVE_SET(STATE_TIMELINE, reel),
                    SN_RIVE_SET(STATE_SPEED, speed));
        return;
    }
    SN_RIVE_PUT(&w->out, SN_RIVE_T_INPUT_BLEND_STATE,
                SN_RIVE_SET(BLEND_INPUT, w->input_ids[node->slots[0]]));
    for (int32_t i = 0; i < node->child_count; i++) {
        const sn_node_record *leaf = &w->graph->nodes[node->first_child + i];
        SN_RIVE_PUT(&w->out, SN_RIVE_T_LINE_MEMBER,
                    SN_RIVE_SET(MEMBER_TIMELINE, sn_rive_find_reel(w, leaf->clip, j->layer->mask)),
                    SN_RIVE_SET(MEMBER_VALUE, leaf->at[0]));
    }
}

static bool put_state(const layer_job *j, int32_t index, bool is_twin, sn_rive_ways *ways) {
    sn_rive_writing *w = j->w;
    const sn_state_record *state = &w->graph->states[index];
    put_motion(j, state);
    for (int32_t t = 0; t < state->transition_count; t++) {
        const sn_transition_record *transition =
            &w->graph->transitions[state->first_transition + t];
        if (sn_rive_spell_condition(w, transition, ways)) return false;
        int32_t to_id = j->ids[transition->target] + (transition->target == index && !is_twin);
        for (int32_t i = 0; i < ways->count; i++)
            put_way(j, index, to_id, transition, &ways->items[i]);
    }
    return true;
}

// 0 for a nested machine, and 2 for a state with a twin.
static int32_t copies_of(const sn_graph *graph, int32_t index) {
    const sn_state_record *state = &graph->states[index];
    for (int32_t t = 0; t < state->transition_count; t++) {
        if (graph->transitions[state->first_transition + t].target == index) return 2;
    }
    return state->motion != SN_NONE;
}

static bool put_layer(const layer_job *j, sn_rive_ways *ways) {
    sn_rive_writing *w = j->w;
    int32_t first = j->layer->first_state, end = first + j->layer->state_count;
    for (int32_t s = first, id = FIRST_STATE; s < end; id += copies_of(w->graph, s++))
        j->ids[s] = id;
    SN_RIVE_PUT(&w->out, SN_RIVE_T_LAYER,
                SN_RIVE_TEXT(PART_NAME, sn_name_in(w->pack, j->layer->name)));
    sn_rive_put(&w->out, SN_RIVE_T_ENTRY_STATE, NULL, 0);
    SN_RIVE_PUT(&w->out, SN_RIVE_T_TRANSITION, SN_RIVE_SET(STATE_TO, j->ids[j->layer->entry]));
    put_entering_events(w, j->layer->entry, SN_NONE);
    sn_rive_put(&w->out, SN_RIVE_T_ANY_STATE, NULL, 0);
    sn_rive_put(&w->out, SN_RIVE_T_EXIT_STATE, NULL, 0);
    for (int32_t s = first; s < end; s++) {
        for (int32_t copy = 0; copy < copies_of(w->graph, s); copy++) {
            if (!put_state(j, s, copy == 1, ways)) return false;
        }
    }
    return true;
}

bool sn_rive_put_machine(sn_rive_writing *w, const char *name) {
    int32_t *ids = SN_NEW(w->context, int32_t, w->graph->state_count);
    sn_rive_ways *ways = SN_NEW(w->context, sn_rive_ways, 1);
    w->input_ids = SN_NEW(w->context, int32_t, w->graph->slot_count);
    if (!ids || !ways || !w->input_ids) return false;
    const char *own = sn_get_pack_info(w->pack).name;
    SN_RIVE_PUT(&w->out, SN_RIVE_T_MACHINE, SN_RIVE_TEXT(ANIMATION_NAME, own[0] ? own : name));
    put_inputs(w);
    for (int32_t l = 0; l < w->graph->layer_count; l++) {
        if (w->keeps_layer[l] && !put_layer(&(layer_job){w, &w->graph->layers[l], ids}, ways))
            return false;
    }
    return true;
}
