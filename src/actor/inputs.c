#include "sinew/inputs.h"

#include "actor/actor.h"
#include "base/float_mode.h"
#include "base/scalar.h"

#include <string.h>

int32_t sn_input_count(const sn_pack *pack) {
    return pack->graph.input_count;
}

sn_input_info sn_get_input(const sn_pack *pack, sn_input input) {
    if (!sn_is_index(input, pack->graph.input_count)) return (sn_input_info){.name = ""};
    const sn_input_record *record = &pack->graph.inputs[input];
    sn_input_info info = {.name = sn_name_in(pack, record->name),
                          .type = (sn_input_type)record->type,
                          .min = record->min,
                          .max = record->max};
    memcpy(info.initial, record->initial, sizeof info.initial);
    return info;
}

sn_input sn_find_input(const sn_pack *pack, const char *name) {
    const sn_graph *graph = &pack->graph;
    for (sn_input i = 0; name && i < graph->input_count; i++) {
        if (strcmp(sn_name_in(pack, graph->inputs[i].name), name) == 0) return i;
    }
    return SN_NONE;
}

const char *sn_input_type_name(sn_input_type type) {
    static const char *const names[] = {"number", "bool", "trigger", "vector"};
    return (size_t)type < SN_COUNT_OF(names) ? names[type] : "";
}

// Where the game's value goes; NULL for an input that does not exist or is of another type.
static float *slot_of(sn_actor *actor, sn_input input, sn_input_type type) {
    const sn_graph *graph = &actor->pack->graph;
    if (!sn_is_index(input, graph->input_count) || graph->inputs[input].type != type) return NULL;
    return sn_actor_logic(actor).next_inputs + graph->inputs[input].slot;
}

// The values are volatile so that they are looked at only after the float mode has been set.
static bool set_floats(sn_actor *actor, sn_input input, sn_input_type type,
                       const volatile float *values) {
    float *slot = slot_of(actor, input, type);
    if (!slot) return false;
    const sn_input_record *record = &actor->pack->graph.inputs[input];
    sn_float_mode host = sn_float_mode_enter();
    bool finite = true;
    for (int32_t i = 0; i < sn_slots_of(type); i++) finite = finite && isfinite(values[i]);
    for (int32_t i = 0; finite && i < sn_slots_of(type); i++) {
        float value = values[i];
        if (type == SN_INPUT_NUMBER) value = (float)sn_clamp(value, record->min, record->max);
        slot[i] = value + 0.0f; // -0 becomes 0, so that equal inputs hash alike
    }
    sn_float_mode_leave(host);
    return finite;
}

bool sn_set_number(sn_actor *actor, sn_input input, float value) {
    volatile float values[] = {value};
    return set_floats(actor, input, SN_INPUT_NUMBER, values);
}

bool sn_set_vector(sn_actor *actor, sn_input input, sn_vec3 value) {
    volatile float values[] = {value.x, value.y, value.z};
    return set_floats(actor, input, SN_INPUT_VECTOR, values);
}

static bool set_flag(float *slot, bool value) {
    if (slot) *slot = value ? 1.0f : 0.0f;
    return slot != NULL;
}

bool sn_set_bool(sn_actor *actor, sn_input input, bool value) {
    return set_flag(slot_of(actor, input, SN_INPUT_BOOL), value);
}

bool sn_fire(sn_actor *actor, sn_input trigger) {
    return set_flag(slot_of(actor, trigger, SN_INPUT_TRIGGER), true);
}
