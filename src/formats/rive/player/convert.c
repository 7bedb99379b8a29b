#include "formats/rive/player/convert.h"

enum {
    GROUP = 499,
    ARITHMETIC = 500,
    TRIGGER = 504,
    RANGE = 519,
    NEGATION = 535,
};
enum { ITEM = 679, OPERAND = 681, OPERATION = 682 };
enum { RANGE_EASING = 713, RANGE_INTERPOLATOR, RANGE_FLAGS, IN_LOW, IN_HIGH, OUT_LOW, OUT_HIGH };
enum { ADD, SUBTRACT, MULTIPLY, DIVIDE };
enum { CLAMPS_LOW = 1, CLAMPS_HIGH = 2 };

// Of groups; one that holds another is not played.
enum { MAX_ITEMS = 64 };

static float calculate(const sn_rive_object *object, float value, bool is_reversed) {
    float operand = sn_rive_get_float(object, OPERAND);
    // Each operation lies beside its inverse.
    switch (sn_rive_get_uint(object, OPERATION) ^ is_reversed) {
    case ADD: return value + operand;
    case SUBTRACT: return value - operand;
    case MULTIPLY: return value * operand;
    default: return value / operand;
    }
}

static float map_range(const sn_rive_object *object, float value, bool is_reversed) {
    uint32_t from = is_reversed ? OUT_LOW : IN_LOW, to = is_reversed ? IN_LOW : OUT_LOW;
    uint32_t flags = sn_rive_get_uint(object, RANGE_FLAGS);
    float low = sn_rive_get_float(object, from), high = sn_rive_get_float(object, from + 1);
    float start = sn_rive_get_float(object, to), end = sn_rive_get_float(object, to + 1);
    if (start == end) return start;
    if (value < low && flags & CLAMPS_LOW) value = low;
    if (value > high && flags & CLAMPS_HIGH) value = high;
    float share = (value - low) / (high - low);
    return share * end + (1 - share) * start;
}

static bool is_simple(const sn_rive *rive, int32_t converter) {
    if (converter < 0 || converter >= rive->converter_count) return false;
    if (rive->converters[converter].is_bound) return false;
    const sn_rive_object *object = &rive->converters[converter].object;
    if (sn_rive_is(object->type, ARITHMETIC)) return sn_rive_get_uint(object, OPERATION) <= DIVIDE;
    if (object->type == RANGE) {
        return sn_rive_get_uint(object, RANGE_FLAGS) <= (CLAMPS_LOW | CLAMPS_HIGH) &&
               sn_rive_get_uint(object, RANGE_EASING) != 0 &&
               sn_rive_get_id(object, RANGE_INTERPOLATOR) == SN_RIVE_NONE;
    }
    return object->type == TRIGGER || object->type == NEGATION;
}

static double convert_simply(const sn_rive *rive, int32_t converter, double value,
                             bool is_reversed) {
    if (!is_simple(rive, converter)) return value;
    const sn_rive_object *object = &rive->converters[converter].object;
    switch (object->type) {
    case NEGATION: return value == 0;
    case RANGE: return map_range(object, (float)value, is_reversed);
    case TRIGGER: return value;
    default: return calculate(object, (float)value, is_reversed);
    }
}

static const sn_rive_converter *group_of(const sn_rive *rive, int32_t converter) {
    if (converter == SN_RIVE_NONE) return NULL;
    const sn_rive_converter *group = &rive->converters[converter];
    return group->object.type == GROUP && group->part_count <= MAX_ITEMS ? group : NULL;
}

double sn_rive_convert(const sn_rive *rive, int32_t converter, double value, bool is_reversed) {
    const sn_rive_converter *group = group_of(rive, converter);
    if (!group) return convert_simply(rive, converter, value, is_reversed);
    for (int32_t i = 0; i < group->part_count; i++) {
        const sn_rive_object *item = &group->parts[is_reversed ? group->part_count - 1 - i : i];
        value = convert_simply(rive, sn_rive_get_id(item, ITEM), value, is_reversed);
    }
    return value;
}

bool sn_rive_can_convert(const sn_rive *rive, int32_t converter) {
    const sn_rive_converter *group = group_of(rive, converter);
    if (!group) return converter == SN_RIVE_NONE || is_simple(rive, converter);
    for (int32_t i = 0; i < group->part_count; i++) {
        if (!is_simple(rive, sn_rive_get_id(&group->parts[i], ITEM))) return false;
    }
    return true;
}
