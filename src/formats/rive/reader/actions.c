// What states, transitions and listeners do, and what sets a listener off.
#include "formats/rive/reader/reading.h"

enum { OWNED_BY_LISTENER, OWNED_BY_TRANSITION, OWNED_BY_STATE };
enum { HEARS_EVENT = 5, HEARS_DATA = 11 };

static bool add_action(sn_rive_reading *reading, sn_rive_actions *actions, sn_rive_action action) {
    if (action.target == SN_RIVE_NONE) action.effect = SN_RIVE_NO_EFFECT;
    sn_rive_action *added = SN_RIVE_APPEND(reading, actions->items, actions->count);
    if (added) *added = action;
    return added != NULL;
}

static int32_t event_named(const sn_rive_reading *reading, int32_t id) {
    return sn_rive_names_a(reading->artboard, id, SN_RIVE_T_EVENT) ? id : SN_RIVE_NONE;
}

static sn_rive_actions *latest_actions(const sn_rive_reading *reading) {
    sn_rive_state *state = sn_rive_latest_state(reading);
    return reading->transition ? &reading->transition->actions : state ? &state->actions : NULL;
}

bool sn_rive_take_fire_action(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_actions *actions = latest_actions(reading);
    uint32_t occurs = sn_rive_get_uint(object, SN_RIVE_P_FIRE_OCCURS);
    if (!actions || occurs > 1) return true;
    sn_rive_action action = {.value = sn_rive_constant(SN_RIVE_TRIGGER, 1), .is_at_end = occurs};
    if (object->type != SN_RIVE_T_FIRE_EVENT) {
        action.effect = SN_RIVE_SET_DATA;
        action.target = sn_rive_follow_path(reading, object, SN_RIVE_P_FIRE_PATH);
        bool is_trigger = action.target != SN_RIVE_NONE &&
                          reading->artboard->data[action.target].type == SN_RIVE_TRIGGER;
        return !is_trigger || add_action(reading, actions, action);
    }
    int32_t id = sn_rive_get_id(object, SN_RIVE_P_FIRE_EVENT);
    action.effect = SN_RIVE_REPORT;
    action.target = event_named(reading, id);
    if (action.target == id) return add_action(reading, actions, action);
    return sn_rive_add_machine_fault(reading, SN_RIVE_BAD_EVENT, id, object->byte);
}

static bool add_cause(sn_rive_reading *reading, const sn_rive_object *object, uint32_t kind_key,
                      uint32_t event_key, uint32_t path_key) {
    sn_rive_listener *listener = reading->listener;
    sn_rive_cause *cause = SN_RIVE_APPEND(reading, listener->causes, listener->cause_count);
    if (!cause) return false;
    uint32_t kind = sn_rive_get_uint(object, kind_key);
    *cause = (sn_rive_cause){SN_RIVE_ON_OUTSIDE, SN_RIVE_NONE};
    if (kind == HEARS_DATA) {
        *cause = (sn_rive_cause){SN_RIVE_ON_DATA, sn_rive_follow_path(reading, object, path_key)};
    } else if (kind == HEARS_EVENT &&
               !sn_rive_names_a(reading->artboard, listener->target, SN_RIVE_T_NESTED_ARTBOARD)) {
        int32_t event = event_named(reading, sn_rive_get_id(object, event_key));
        *cause = (sn_rive_cause){SN_RIVE_ON_EVENT, event};
    }
    return true;
}

bool sn_rive_take_listener(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_machine *machine = reading->machine;
    if (!machine) return true;
    reading->listener = SN_RIVE_APPEND(reading, machine->listeners, machine->listener_count);
    if (!reading->listener) return false;
    *reading->listener =
        (sn_rive_listener){.target = sn_rive_get_id(object, SN_RIVE_P_LISTENER_TARGET)};
    return object->type != SN_RIVE_T_SINGLE_LISTENER ||
           add_cause(reading, object, SN_RIVE_P_LISTENER_KIND, SN_RIVE_P_LISTENER_EVENT,
                     SN_RIVE_P_LISTENER_PATH);
}

bool sn_rive_take_cause(sn_rive_reading *reading, const sn_rive_object *object) {
    return !reading->listener || add_cause(reading, object, SN_RIVE_P_HEARD_KIND,
                                           SN_RIVE_P_HEARD_EVENT, SN_RIVE_P_HEARD_PATH);
}

static void change_input(const sn_rive_reading *reading, const sn_rive_object *object,
                         sn_rive_type type, double value, sn_rive_action *action) {
    sn_rive_operand input;
    int32_t id = sn_rive_get_id(object, SN_RIVE_P_ACTION_INPUT);
    if (sn_rive_get_id(object, SN_RIVE_P_ACTION_NESTED_INPUT) != SN_RIVE_NONE) return;
    if (!sn_rive_input_operand(reading, id, type, &input)) return;
    action->effect = type == SN_RIVE_BOOL && value > 1 ? SN_RIVE_TOGGLE_INPUT : SN_RIVE_SET_INPUT;
    action->target = id;
    action->value = sn_rive_constant(type, value);
}

static sn_rive_action listener_action(const sn_rive_reading *reading,
                                      const sn_rive_object *object) {
    sn_rive_action action = {.target = SN_RIVE_NONE,
                             .value = sn_rive_constant(SN_RIVE_OTHER, 0),
                             .is_at_end = sn_rive_get_uint(object, SN_RIVE_P_ACTION_FLAGS) & 1,
                             .is_listener_style = true};
    switch (object->type) {
    case SN_RIVE_T_TRIGGER_CHANGE:
        change_input(reading, object, SN_RIVE_TRIGGER, 1, &action);
        break;
    case SN_RIVE_T_BOOL_CHANGE:
        change_input(reading, object, SN_RIVE_BOOL, sn_rive_get(object, SN_RIVE_P_ACTION_BOOL),
                     &action);
        break;
    case SN_RIVE_T_NUMBER_CHANGE:
        change_input(reading, object, SN_RIVE_NUMBER, sn_rive_get(object, SN_RIVE_P_ACTION_NUMBER),
                     &action);
        break;
    case SN_RIVE_T_LISTENER_FIRE_EVENT:
        action.effect = SN_RIVE_REPORT;
        action.target = event_named(reading, sn_rive_get_id(object, SN_RIVE_P_ACTION_EVENT));
        break;
    case SN_RIVE_T_DATA_CHANGE:
        action.effect = SN_RIVE_SET_DATA;
        action.target = reading->bindable_datum;
        action.value = reading->bindable;
        break;
    default: break;
    }
    return action;
}

bool sn_rive_take_listener_action(sn_rive_reading *reading, const sn_rive_object *object) {
    uint32_t owner = sn_rive_get_uint(object, SN_RIVE_P_ACTION_FLAGS) >> 1 & 3;
    sn_rive_actions *actions = owner == OWNED_BY_TRANSITION || owner == OWNED_BY_STATE
                                   ? latest_actions(reading)
                               : reading->listener ? &reading->listener->actions
                                                   : NULL;
    return !actions || add_action(reading, actions, listener_action(reading, object));
}
