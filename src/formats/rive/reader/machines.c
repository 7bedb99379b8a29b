// Machines, and their inputs, layers, states and transitions.
#include "formats/rive/reader/reading.h"

enum { RANDOM = 1, RESETS = 2 };
enum {
    DISABLED = 1,
    DURATION_IS_PERCENT = 2,
    HAS_EXIT_TIME = 4,
    EXIT_IS_PERCENT = 8,
    PAUSES = 16,
    INTERRUPTIBLE = 32,
};
enum { WEIGHT_FROM_INPUT, WEIGHT_IS_CONSTANT, WEIGHT_FROM_DATA };

static void forget_state(sn_rive_reading *reading) {
    reading->state = SN_RIVE_NONE;
    reading->transition = NULL;
    reading->condition = NULL;
}

bool sn_rive_take_machine(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_artboard *artboard = reading->artboard;
    if (!artboard) return true;
    reading->host = SN_RIVE_T_MACHINE;
    reading->layer = NULL;
    reading->listener = NULL;
    forget_state(reading);
    reading->machine = SN_RIVE_APPEND(reading, artboard->machines, artboard->machine_count);
    if (!reading->machine) return false;
    *reading->machine = (sn_rive_machine){
        .name = sn_rive_get_text(reading->context, object, SN_RIVE_P_ANIMATION_NAME),
        .byte = object->byte};
    return reading->machine->name != NULL;
}

bool sn_rive_take_input(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_machine *machine = reading->machine;
    if (!machine) return true;
    sn_rive_variable *input = SN_RIVE_APPEND(reading, machine->inputs, machine->input_count);
    if (!input) return false;
    bool is_bool = object->type == SN_RIVE_T_BOOL_INPUT;
    *input = (sn_rive_variable){
        .name = sn_rive_get_text(reading->context, object, SN_RIVE_P_PART_NAME),
        .type = is_bool                                   ? SN_RIVE_BOOL
                : object->type == SN_RIVE_T_NUMBER_INPUT  ? SN_RIVE_NUMBER
                : object->type == SN_RIVE_T_TRIGGER_INPUT ? SN_RIVE_TRIGGER
                                                          : SN_RIVE_OTHER,
        .initial = sn_rive_get(object, is_bool ? SN_RIVE_P_BOOL_DEFAULT : SN_RIVE_P_NUMBER_DEFAULT),
        .model = SN_RIVE_NONE,
        .first_child = SN_RIVE_NONE,
        .byte = object->byte,
    };
    return input->name != NULL;
}

bool sn_rive_input_operand(const sn_rive_reading *reading, int32_t id, sn_rive_type type,
                           sn_rive_operand *operand) {
    const sn_rive_machine *machine = reading->machine;
    if (id < 0 || id >= machine->input_count || machine->inputs[id].type != type) return false;
    *operand = (sn_rive_operand){SN_RIVE_FROM_INPUT, type, id, SN_RIVE_NONE, 0};
    return true;
}

bool sn_rive_take_layer(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_machine *machine = reading->machine;
    if (!machine) return true;
    reading->host = SN_RIVE_T_LAYER;
    forget_state(reading);
    reading->layer = SN_RIVE_APPEND(reading, machine->layers, machine->layer_count);
    if (!reading->layer) return false;
    *reading->layer =
        (sn_rive_layer){.name = sn_rive_get_text(reading->context, object, SN_RIVE_P_PART_NAME),
                        .entry = SN_RIVE_NONE,
                        .any = SN_RIVE_NONE,
                        .exit = SN_RIVE_NONE,
                        .byte = object->byte};
    return reading->layer->name != NULL;
}

bool sn_rive_add_machine_fault(sn_rive_reading *reading, sn_rive_fault_kind kind, int32_t id,
                               size_t byte) {
    sn_rive_fault *fault = sn_rive_add_fault(reading, kind, id, byte);
    if (!fault) return false;
    const sn_rive_state *state = sn_rive_latest_state(reading);
    fault->machine = reading->artboard->machine_count - 1;
    fault->layer = reading->machine->layer_count - 1;
    fault->state = reading->state;
    if (reading->transition) fault->transition = state->transition_count - 1;
    return true;
}

static bool add_member(sn_rive_reading *reading, sn_rive_member member) {
    sn_rive_state *state = sn_rive_latest_state(reading);
    sn_rive_member *added = SN_RIVE_APPEND(reading, state->members, state->member_count);
    if (added) *added = member;
    return added != NULL;
}

static sn_rive_operand bindable_number(const sn_rive_reading *reading) {
    return reading->bindable.type == SN_RIVE_NUMBER ? reading->bindable
                                                    : sn_rive_constant(SN_RIVE_NUMBER, 0);
}

static bool read_motion(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_state *state = sn_rive_latest_state(reading);
    if (object->type == SN_RIVE_T_DATA_BLEND_STATE) state->parameter = bindable_number(reading);
    if (state->kind == SN_RIVE_PLAIN) {
        sn_rive_member only = {.timeline = sn_rive_get_id(object, SN_RIVE_P_STATE_TIMELINE),
                               .weight = sn_rive_constant(SN_RIVE_NUMBER, 100)};
        return add_member(reading, only);
    }
    int32_t input = sn_rive_get_id(object, SN_RIVE_P_BLEND_INPUT);
    return input == SN_RIVE_NONE ||
           sn_rive_input_operand(reading, input, SN_RIVE_NUMBER, &state->parameter) ||
           sn_rive_add_machine_fault(reading, SN_RIVE_BAD_BLEND_INPUT, input, object->byte);
}

bool sn_rive_take_state(sn_rive_reading *reading, const sn_rive_object *object) {
    static const struct {
        uint32_t type;
        sn_rive_state_kind kind;
        const char *name;
    } kinds[] = {
        {SN_RIVE_T_ENTRY_STATE, SN_RIVE_ENTRY, "entry"},
        {SN_RIVE_T_ANY_STATE, SN_RIVE_ANY, "any"},
        {SN_RIVE_T_EXIT_STATE, SN_RIVE_EXIT, "exit"},
        {SN_RIVE_T_TIMELINE_STATE, SN_RIVE_PLAIN, "empty"},
        {SN_RIVE_T_INPUT_BLEND_STATE, SN_RIVE_BLEND_1D, "blend"},
        {SN_RIVE_T_DATA_BLEND_STATE, SN_RIVE_BLEND_1D, "blend"},
        {SN_RIVE_T_DIRECT_BLEND_STATE, SN_RIVE_BLEND_DIRECT, "blend"},
        {0, SN_RIVE_INERT, "unknown"},
    };
    sn_rive_layer *layer = reading->layer;
    if (!layer) return true;
    sn_rive_state *state = SN_RIVE_APPEND(reading, layer->states, layer->state_count);
    if (!state) return false;
    size_t k = 0;
    while (kinds[k].type != 0 && kinds[k].type != object->type) k++;
    uint32_t flags = sn_rive_get_uint(object, SN_RIVE_P_STATE_FLAGS);
    *state = (sn_rive_state){
        .kind = kinds[k].kind,
        .name = kinds[k].name,
        .speed = sn_rive_get_float(object, SN_RIVE_P_STATE_SPEED),
        .is_random = flags & RANDOM,
        .resets = flags & RESETS,
        .parameter = sn_rive_constant(SN_RIVE_NUMBER, 0),
        .byte = object->byte,
    };
    if (object->type == 0) {
        layer->has_unknown = true;
        return true;
    }
    forget_state(reading);
    reading->state = layer->state_count - 1;
    if (state->kind == SN_RIVE_ENTRY) layer->entry = reading->state;
    if (state->kind == SN_RIVE_ANY) layer->any = reading->state;
    if (state->kind == SN_RIVE_EXIT) layer->exit = reading->state;
    return read_motion(reading, object);
}

bool sn_rive_take_member(sn_rive_reading *reading, const sn_rive_object *object) {
    const sn_rive_state *state = sn_rive_latest_state(reading);
    if (!state || (state->kind != SN_RIVE_BLEND_1D && state->kind != SN_RIVE_BLEND_DIRECT)) {
        return true;
    }
    sn_rive_member member = {
        .timeline = sn_rive_get_id(object, SN_RIVE_P_MEMBER_TIMELINE),
        .threshold = sn_rive_get_float(object, SN_RIVE_P_MEMBER_VALUE),
        .weight = sn_rive_constant(SN_RIVE_NUMBER, sn_rive_get(object, SN_RIVE_P_MEMBER_MIX)),
    };
    uint32_t source = sn_rive_get_uint(object, SN_RIVE_P_MEMBER_SOURCE);
    int32_t input = sn_rive_get_id(object, SN_RIVE_P_MEMBER_INPUT);
    if (source == WEIGHT_FROM_DATA) member.weight = bindable_number(reading);
    if (object->type == SN_RIVE_T_DIRECT_MEMBER && source == WEIGHT_FROM_INPUT &&
        !sn_rive_input_operand(reading, input, SN_RIVE_NUMBER, &member.weight)) {
        return sn_rive_add_machine_fault(reading, SN_RIVE_BAD_MEMBER_INPUT, input, object->byte);
    }
    return add_member(reading, member);
}

bool sn_rive_take_transition(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_state *state = sn_rive_latest_state(reading);
    if (!state) return true;
    reading->condition = NULL;
    reading->transition = SN_RIVE_APPEND(reading, state->transitions, state->transition_count);
    if (!reading->transition) return false;
    uint32_t flags = sn_rive_get_uint(object, SN_RIVE_P_TRANSITION_FLAGS);
    *reading->transition = (sn_rive_transition){
        .to = sn_rive_get_id(object, SN_RIVE_P_STATE_TO),
        .is_disabled = flags & DISABLED,
        .has_exit_time = flags & HAS_EXIT_TIME,
        .pauses_on_exit = flags & PAUSES,
        .is_interruptible = flags & INTERRUPTIBLE,
        .is_duration_percent = flags & DURATION_IS_PERCENT,
        .is_exit_percent = flags & EXIT_IS_PERCENT,
        .duration = sn_rive_get_uint(object, SN_RIVE_P_DURATION),
        .exit_time = sn_rive_get_uint(object, SN_RIVE_P_EXIT_TIME),
        .bound_duration = sn_rive_constant(SN_RIVE_NUMBER, 0),
        .exit_member = sn_rive_get_id(object, SN_RIVE_P_EXIT_MEMBER),
        .interpolator = sn_rive_get_id(object, SN_RIVE_P_TRANSITION_INTERPOLATOR),
        .weight = sn_rive_get_uint(object, SN_RIVE_P_RANDOM_WEIGHT),
        .byte = object->byte,
    };
    return true;
}

typedef struct spot {
    int32_t machine, layer, state;
} spot;

static bool finish_members(sn_rive_reading *reading, spot at, sn_rive_state *state) {
    const sn_rive_artboard *artboard = reading->artboard;
    for (int32_t i = 0; i < state->member_count; i++) {
        int32_t *timeline = &state->members[i].timeline;
        if (*timeline < artboard->timeline_count) continue;
        sn_rive_fault *fault =
            sn_rive_add_fault(reading, SN_RIVE_BAD_TIMELINE, *timeline, state->byte);
        if (!fault) return false;
        fault->machine = at.machine;
        fault->layer = at.layer;
        fault->state = at.state;
        *timeline = SN_RIVE_NONE;
    }
    if (state->kind == SN_RIVE_PLAIN && state->members[0].timeline != SN_RIVE_NONE) {
        state->name = artboard->timelines[state->members[0].timeline].name;
    }
    return true;
}

static bool finish_transitions(sn_rive_reading *reading, const sn_rive_layer *layer,
                               sn_rive_state *state) {
    for (int32_t i = 0; i < state->transition_count; i++) {
        sn_rive_transition *transition = &state->transitions[i];
        if (transition->to < 0 || transition->to >= layer->state_count) {
            return SN_FAIL(reading->context, sn_rive_place(reading, transition->byte),
                           "in layer \"%s\", a transition from \"%s\" leads to state %d, but there "
                           "are only %d; Rive refuses such a file",
                           layer->name, state->name, transition->to, layer->state_count);
        }
        if (transition->exit_member >= state->member_count) transition->exit_member = SN_RIVE_NONE;
        if (!sn_rive_names_a(reading->artboard, transition->interpolator, SN_RIVE_T_INTERPOLATOR)) {
            transition->interpolator = SN_RIVE_NONE;
        }
    }
    return true;
}

static bool finish_layer(sn_rive_reading *reading, spot at, sn_rive_layer *layer) {
    const char *missing = layer->entry == SN_RIVE_NONE  ? "entry"
                          : layer->any == SN_RIVE_NONE  ? "any"
                          : layer->exit == SN_RIVE_NONE ? "exit"
                                                        : NULL;
    if (missing) {
        return SN_FAIL(reading->context, sn_rive_place(reading, layer->byte),
                       "layer \"%s\" has no %s state; Rive refuses such a file", layer->name,
                       missing);
    }
    for (at.state = 0; at.state < layer->state_count; at.state++) {
        sn_rive_state *state = &layer->states[at.state];
        if (!finish_members(reading, at, state)) return false;
        if (!finish_transitions(reading, layer, state)) return false;
    }
    return true;
}

bool sn_rive_finish_machines(sn_rive_reading *reading) {
    sn_rive_artboard *artboard = reading->artboard;
    for (int32_t m = 0; m < artboard->machine_count; m++) {
        for (int32_t l = 0; l < artboard->machines[m].layer_count; l++) {
            sn_rive_layer *layer = &artboard->machines[m].layers[l];
            if (!finish_layer(reading, (spot){m, l, 0}, layer)) return false;
        }
    }
    if (artboard->default_machine >= artboard->machine_count) {
        artboard->default_machine = SN_RIVE_NONE;
    }
    if (artboard->machine_count > 0 || artboard->timeline_count > 0) return true;
    sn_rive_machine *empty = SN_RIVE_APPEND(reading, artboard->machines, artboard->machine_count);
    if (!empty) return false;
    *empty = (sn_rive_machine){.name = "Auto Generated State Machine", .is_generated = true};
    return true;
}
