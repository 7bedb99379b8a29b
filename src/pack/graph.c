#include "pack/graph.h"

#include "base/scalar.h"

#include <string.h>

_Static_assert(sizeof(sn_motion_record) == 32 && sizeof(sn_transition_record) == 88 &&
                   sizeof(sn_op_record) == 8,
               "records have no padding");

#define VIEW(section, array, count)                                                                \
    (graph->array = sn_section_records(sections, section, sizeof *graph->array, &graph->count),    \
     graph->array != NULL)

static bool view_sections(const sn_sections *sections, sn_graph *graph) {
    return VIEW(SN_SECTION_INPUTS, inputs, input_count) &&
           VIEW(SN_SECTION_LAYERS, layers, layer_count) &&
           VIEW(SN_SECTION_STATES, states, state_count) &&
           VIEW(SN_SECTION_MOTIONS, motions, motion_count) &&
           VIEW(SN_SECTION_POINTS, points, point_count) &&
           VIEW(SN_SECTION_TRANSITIONS, transitions, transition_count) &&
           VIEW(SN_SECTION_CONDITIONS, ops, op_count) &&
           VIEW(SN_SECTION_EXCEPTED, excepted, excepted_count);
}

bool sn_is_input_value(const sn_input_record *input, const float *value) {
    switch (input->type) {
    case SN_INPUT_NUMBER: return input->min <= *value && *value <= input->max;
    case SN_INPUT_BOOL:
    case SN_INPUT_TRIGGER: return *value == 0 || *value == 1;
    default: return input->type == SN_INPUT_VECTOR && sn_all_finite(value, 3);
    }
}

static bool has_sound_values(const sn_input_record *input) {
    return sn_all_finite(input->initial, 3) && isfinite(input->min) && isfinite(input->max) &&
           sn_is_input_value(input, input->initial) &&
           (input->type != SN_INPUT_TRIGGER || input->initial[0] == 0);
}

static bool check_inputs(const sn_sections *sections, sn_graph *graph) {
    if (graph->input_count > SN_MAX_INPUTS) {
        return SN_DAMAGED(sections, graph->inputs, "it has too many inputs");
    }
    for (int32_t i = 0; i < graph->input_count; i++) {
        graph->trigger_count += graph->inputs[i].type == SN_INPUT_TRIGGER;
    }
    int32_t triggers = 0;
    graph->slot_count = graph->trigger_count;
    for (int32_t i = 0; i < graph->input_count; i++) {
        const sn_input_record *input = &graph->inputs[i];
        int32_t *next = input->type == SN_INPUT_TRIGGER ? &triggers : &graph->slot_count;
        if (!sn_is_name(sections, input->name) || input->slot != *next ||
            !has_sound_values(input)) {
            return SN_DAMAGED(sections, input, "an input's name, type or value is wrong");
        }
        *next += sn_slots_of(input->type);
    }
    return true;
}

static bool has_sound_points(const sn_clips *clips, const sn_graph *graph,
                             const sn_motion_record *motion) {
    if (!sn_run_fits(motion->first_point, motion->point_count, graph->point_count) ||
        motion->point_count > SN_MAX_BLEND_POINTS) {
        return false;
    }
    const sn_point_record *points = graph->points + motion->first_point;
    for (int32_t i = 0; i < motion->point_count; i++) {
        if (!sn_is_index(points[i].clip, clips->count) || !isfinite(points[i].at)) return false;
        if (i > 0 && points[i].at <= points[i - 1].at) return false;
    }
    return motion->point_count > 1 ? sn_is_index(motion->blend_slot, graph->slot_count)
                                   : motion->blend_slot == SN_NONE;
}

static bool check_motions(const sn_sections *sections, const sn_clips *clips,
                          const sn_graph *graph) {
    const int32_t fastest = SN_MAX_SPEED * SN_SPEED_UNIT;
    for (int32_t i = 0; i < graph->motion_count; i++) {
        const sn_motion_record *motion = &graph->motions[i];
        if (!has_sound_points(clips, graph, motion)) {
            return SN_DAMAGED(sections, motion, "a motion's clips are wrong");
        }
        if (!isfinite(motion->fps) || motion->fps <= 0 || motion->loop > SN_LOOP_PINGPONG ||
            motion->speed < -fastest || motion->speed > fastest ||
            (motion->speed_slot != SN_NONE &&
             !sn_is_index(motion->speed_slot, graph->slot_count))) {
            return SN_DAMAGED(sections, motion, "a motion's timing is wrong");
        }
    }
    return true;
}

static bool is_sound_op(const sn_graph *graph, const sn_op_record *op) {
    switch (op->op) {
    case SN_OP_CONSTANT: return isfinite(op->constant);
    case SN_OP_INPUT: return sn_is_index(op->index, graph->slot_count);
    case SN_OP_TRIGGER: return sn_is_index(op->index, graph->trigger_count);
    case SN_OP_IN_STATE:
        return op->layer < graph->layer_count && sn_is_index(op->index, graph->state_count);
    default: return op->op < SN_OP_COUNT;
    }
}

static bool has_sound_condition(const sn_graph *graph, const sn_transition_record *transition) {
    if (!sn_run_fits(transition->first_op, transition->op_count, graph->op_count) ||
        transition->op_count > SN_MAX_CONDITION_OPS) {
        return false;
    }
    int depth = 0;
    for (int32_t i = 0; i < transition->op_count; i++) {
        const sn_op_record *op = &graph->ops[transition->first_op + i];
        depth += 1 - sn_operand_count(op->op);
        if (!is_sound_op(graph, op) || depth < 1 || depth > SN_MAX_CONDITION_DEPTH) return false;
    }
    return depth <= 1;
}

static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool is_sound_moment(const sn_moment *moment) {
    return moment->unit < SN_MOMENT_UNIT_COUNT && is_within(moment->amount, 0, SN_MAX_MOMENT);
}

static bool has_sound_timing(const sn_transition_record *transition) {
    const sn_ease *ease = &transition->ease;
    return is_sound_moment(&transition->at) && is_sound_moment(&transition->after) &&
           is_sound_moment(&transition->fade) && ease->kind <= SN_EASE_BEZIER &&
           is_within(ease->x1, 0, 1) && is_within(ease->x2, 0, 1) && isfinite(ease->y1) &&
           isfinite(ease->y2);
}

// Layers own their states and transitions in order and without gaps, so each is checked once.
typedef struct layer_walk {
    const sn_sections *sections;
    const sn_graph *graph;
    const sn_layer_record *layer;
    int32_t states, transitions, excepted; // how many have been seen
} layer_walk;

static bool claim(int32_t *seen, int32_t first, int32_t count, int32_t total) {
    if (!sn_run_fits(first, count, total) || (count > 0 && first != *seen)) return false;
    *seen += count;
    return true;
}

static bool has_sound_states(layer_walk *walk, const sn_transition_record *transition) {
    int32_t first = transition->first_excepted, count = transition->excepted_count;
    if (!claim(&walk->excepted, first, count, walk->graph->excepted_count)) return false;
    for (int32_t i = first; i < first + count; i++) {
        if (!sn_is_state_of(walk->layer, walk->graph->excepted[i])) return false;
    }
    return sn_is_state_of(walk->layer, transition->target);
}

static bool check_transitions(layer_walk *walk, const void *owner, int32_t first, int32_t count) {
    const sn_graph *graph = walk->graph;
    if (!claim(&walk->transitions, first, count, graph->transition_count)) {
        return SN_DAMAGED(walk->sections, owner, "a list of transitions lies out of place");
    }
    for (int32_t i = first; i < first + count; i++) {
        const sn_transition_record *transition = &graph->transitions[i];
        const char *fault = NULL;
        if (!has_sound_states(walk, transition)) fault = "a transition names a wrong state";
        if (!has_sound_timing(transition)) fault = "a transition's timing is wrong";
        if (!has_sound_condition(graph, transition)) fault = "a transition's condition is wrong";
        if (fault) return SN_DAMAGED(walk->sections, transition, fault);
    }
    return true;
}

static bool check_layer(layer_walk *walk) {
    const sn_graph *graph = walk->graph;
    const sn_layer_record *layer = walk->layer;
    if (!sn_is_name(walk->sections, layer->name) ||
        !claim(&walk->states, layer->first_state, layer->state_count, graph->state_count) ||
        (layer->state_count > 0 ? !sn_is_state_of(layer, layer->entry) : layer->entry != SN_NONE)) {
        return SN_DAMAGED(walk->sections, layer, "a layer's name or states are wrong");
    }
    if (!check_transitions(walk, layer, layer->first_any, layer->any_count)) return false;
    for (int32_t i = 0; i < layer->state_count; i++) {
        const sn_state_record *state = &graph->states[layer->first_state + i];
        if (!sn_is_name(walk->sections, state->name) || state->terminal > 1 ||
            !sn_is_index(state->motion, graph->motion_count)) {
            return SN_DAMAGED(walk->sections, state, "a state's name or motion is wrong");
        }
        if (!check_transitions(walk, state, state->first_transition, state->transition_count)) {
            return false;
        }
    }
    return true;
}

static bool check_layers(const sn_sections *sections, const sn_graph *graph) {
    if (graph->layer_count < 1 || graph->layer_count > SN_MAX_LAYERS ||
        graph->state_count > SN_MAX_STATES) {
        return SN_DAMAGED(sections, graph->layers, "its number of layers or states is wrong");
    }
    layer_walk walk = {.sections = sections, .graph = graph};
    for (int32_t i = 0; i < graph->layer_count; i++) {
        walk.layer = &graph->layers[i];
        if (!check_layer(&walk)) return false;
    }
    if (walk.states != graph->state_count || walk.transitions != graph->transition_count) {
        return SN_DAMAGED(sections, graph->layers, "a state or transition belongs to no layer");
    }
    return true;
}

// These records begin with a name, whose offset depends on the joints and meshes. Its text does
// not.
static uint64_t hash_named(uint64_t hash, const char *names, const void *records, int32_t count,
                           size_t size) {
    for (int32_t i = 0; i < count; i++) {
        const sn_name *name = (const void *)((const char *)records + (size_t)i * size);
        hash = sn_hash(hash, names + *name, strlen(names + *name));
        hash = sn_hash(hash, name + 1, size - sizeof *name);
    }
    return hash;
}

static uint64_t identity_of(const sn_sections *sections, const sn_clips *clips,
                            const sn_graph *graph) {
    static const sn_section nameless[] = {SN_SECTION_MOTIONS, SN_SECTION_POINTS,
                                          SN_SECTION_TRANSITIONS, SN_SECTION_CONDITIONS,
                                          SN_SECTION_EXCEPTED};
    const char *names = (const char *)sections->spans[SN_SECTION_NAMES].bytes;
    uint64_t hash = 0;
    hash = hash_named(hash, names, graph->inputs, graph->input_count, sizeof *graph->inputs);
    hash = hash_named(hash, names, graph->layers, graph->layer_count, sizeof *graph->layers);
    hash = hash_named(hash, names, graph->states, graph->state_count, sizeof *graph->states);
    for (size_t i = 0; i < SN_COUNT_OF(nameless); i++) {
        hash = sn_hash(hash, sections->spans[nameless[i]].bytes, sections->spans[nameless[i]].size);
    }
    for (int32_t i = 0; i < clips->count; i++) {
        int64_t timing[] = {clips->records[i].duration, clips->records[i].loop};
        hash = sn_hash(hash, timing, sizeof timing);
    }
    return hash;
}

bool sn_load_graph(const sn_sections *sections, const sn_clips *clips, sn_graph *graph) {
    *graph = (sn_graph){0};
    if (!view_sections(sections, graph) || !check_inputs(sections, graph) ||
        !check_motions(sections, clips, graph) || !check_layers(sections, graph)) {
        return false;
    }
    graph->identity = identity_of(sections, clips, graph);
    return true;
}
