#include "formats/rive/reader/reading.h"

enum { ARTBOARD_WIDTH, ARTBOARD_HEIGHT, ARTBOARD_RATIO };

static sn_rive_type input_type_of(uint32_t condition) {
    return condition == SN_RIVE_T_NUMBER_CONDITION    ? SN_RIVE_NUMBER
           : condition == SN_RIVE_T_BOOL_CONDITION    ? SN_RIVE_BOOL
           : condition == SN_RIVE_T_TRIGGER_CONDITION ? SN_RIVE_TRIGGER
                                                      : SN_RIVE_OTHER;
}

static void compare_input(const sn_rive_object *object, sn_rive_condition *condition) {
    uint32_t op = sn_rive_get_uint(object, SN_RIVE_P_CONDITION_OPERATOR);
    sn_rive_type type = condition->left.type;
    if (type == SN_RIVE_TRIGGER) {
        condition->test = SN_RIVE_FIRED;
    } else if (type == SN_RIVE_BOOL && op <= SN_RIVE_NOT_EQUAL) {
        condition->test = SN_RIVE_COMPARE;
        condition->right = sn_rive_constant(type, op == SN_RIVE_EQUAL);
    } else if (type == SN_RIVE_NUMBER && op <= SN_RIVE_GREATER) {
        condition->test = SN_RIVE_COMPARE;
        condition->op = (sn_rive_operator)op;
        condition->right = sn_rive_constant(type, sn_rive_get(object, SN_RIVE_P_CONDITION_NUMBER));
    }
}

bool sn_rive_take_condition(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_transition *transition = reading->transition;
    reading->condition = NULL;
    if (!transition) return true;
    sn_rive_operand nothing = sn_rive_constant(SN_RIVE_OTHER, 0);
    sn_rive_condition condition = {
        .test = SN_RIVE_NEVER, .left = nothing, .right = nothing, .byte = object->byte};
    sn_rive_type type = input_type_of(object->type);
    int32_t input = sn_rive_get_id(object, SN_RIVE_P_CONDITION_INPUT);
    bool has_comparators = sn_rive_is(object->type, SN_RIVE_T_DATA_CONDITION) &&
                           object->type != SN_RIVE_T_FOCUS_CONDITION;
    if (has_comparators) {
        reading->comparator_count = 0;
        reading->data_operator = sn_rive_get_uint(object, SN_RIVE_P_DATA_OPERATOR);
    } else if (type == SN_RIVE_OTHER) {
        condition.test = SN_RIVE_UNKNOWABLE;
    } else if (sn_rive_input_operand(reading, input, type, &condition.left)) {
        compare_input(object, &condition);
    } else if (sn_rive_input_operand(reading, input, SN_RIVE_OTHER, &condition.left)) {
        condition.test = SN_RIVE_ALWAYS;
    } else {
        return sn_rive_add_machine_fault(reading, SN_RIVE_BAD_CONDITION_INPUT, input, object->byte);
    }
    sn_rive_condition *added =
        SN_RIVE_APPEND(reading, transition->conditions, transition->condition_count);
    if (!added) return false;
    *added = condition;
    if (has_comparators) reading->condition = added;
    return true;
}

static sn_rive_type type_of_property(uint32_t property) {
    enum { CUSTOM_TRIGGER = 870, CUSTOM_ENUM = 872, INSTANCE_TRIGGER = 687, INSTANCE_ENUM = 560 };
    if (property == CUSTOM_TRIGGER || property == INSTANCE_TRIGGER) return SN_RIVE_TRIGGER;
    if (property == CUSTOM_ENUM || property == INSTANCE_ENUM) return SN_RIVE_ENUM;
    switch (sn_rive_wire_of(property)) {
    case SN_RIVE_WIRE_FLOAT: return SN_RIVE_NUMBER;
    case SN_RIVE_WIRE_BOOL: return SN_RIVE_BOOL;
    case SN_RIVE_WIRE_COLOR: return SN_RIVE_COLOR;
    case SN_RIVE_WIRE_BYTES: return SN_RIVE_STRING;
    default: return SN_RIVE_INTEGER;
    }
}

static bool read_component_operand(sn_rive_reading *reading, const sn_rive_object *object,
                                   sn_rive_operand *operand) {
    uint32_t property = sn_rive_get_uint(object, SN_RIVE_P_COMPARED_KEY);
    *operand = sn_rive_constant(type_of_property(property), 0);
    int32_t id = sn_rive_get_id(object, SN_RIVE_P_COMPARED_ID);
    if (!sn_rive_need_cell(reading, id, property, &operand->index)) return false;
    if (operand->index != SN_RIVE_NONE) operand->source = SN_RIVE_FROM_CELL;
    return true;
}

// The host may give the artboard another size.
static sn_rive_operand artboard_operand(const sn_rive_artboard *artboard, uint32_t which) {
    float value = which == ARTBOARD_WIDTH    ? artboard->width
                  : which == ARTBOARD_HEIGHT ? artboard->height
                  : which == ARTBOARD_RATIO  ? artboard->width / artboard->height
                                             : 0;
    sn_rive_operand operand = sn_rive_constant(SN_RIVE_NUMBER, value);
    operand.source = SN_RIVE_FROM_ELSEWHERE;
    return operand;
}

static bool is_numeric(sn_rive_type type) {
    return type == SN_RIVE_NUMBER || type == SN_RIVE_INTEGER;
}

static void choose_test(sn_rive_condition *condition, uint32_t right_type, uint32_t op) {
    sn_rive_type left = condition->left.type, right = condition->right.type;
    bool is_trigger = left == SN_RIVE_TRIGGER && right == SN_RIVE_TRIGGER &&
                      right_type != SN_RIVE_T_DATA_COMPARATOR &&
                      right_type != SN_RIVE_T_COMPONENT_COMPARATOR;
    if (condition->needs_data && (right_type == SN_RIVE_T_SELF_COMPARATOR || is_trigger)) {
        condition->test = SN_RIVE_FIRED;
        return;
    }
    bool are_numeric = is_numeric(left) && is_numeric(right);
    bool is_ordered = are_numeric && (left == SN_RIVE_NUMBER || right == SN_RIVE_NUMBER);
    if (right_type == SN_RIVE_T_SELF_COMPARATOR || (left != right && !are_numeric)) return;
    if (op > (is_ordered ? SN_RIVE_GREATER : SN_RIVE_NOT_EQUAL)) return;
    condition->test = SN_RIVE_COMPARE;
    condition->op = (sn_rive_operator)op;
}

bool sn_rive_take_comparator(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_condition *condition = reading->condition;
    if (!condition) return true;
    bool is_left = reading->comparator_count++ == 0;
    sn_rive_operand *operand = is_left ? &condition->left : &condition->right;
    if (object->type == SN_RIVE_T_DATA_COMPARATOR) {
        *operand = reading->bindable;
        condition->needs_data = true;
    } else if (object->type == SN_RIVE_T_COMPONENT_COMPARATOR) {
        if (!read_component_operand(reading, object, operand)) return false;
    } else if (object->type == SN_RIVE_T_ARTBOARD_COMPARATOR) {
        uint32_t which = sn_rive_get_uint(object, SN_RIVE_P_ARTBOARD_PROPERTY);
        *operand = artboard_operand(reading->artboard, which);
    } else {
        *operand = sn_rive_typed_value(object);
    }
    if (is_left) return true;
    choose_test(condition, object->type, reading->data_operator);
    reading->condition = NULL;
    return true;
}
