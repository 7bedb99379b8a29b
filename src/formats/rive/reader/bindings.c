// What ties a view model's data to components, conditions and actions.
#include "formats/rive/reader/reading.h"

enum { TO_DATA = 1, BOTH_WAYS = 2, ONCE = 4, DATA_FIRST = 8, PATH_OF_NAMES = 16 };

bool sn_rive_take_bindable(sn_rive_reading *reading, const sn_rive_object *object) {
    reading->bindable = sn_rive_typed_value(object);
    reading->bindable_datum = SN_RIVE_NONE;
    return true;
}

static void bind_operand(sn_rive_operand *operand, const sn_rive_binding *binding) {
    operand->source = binding->datum == SN_RIVE_NONE ? SN_RIVE_FROM_ELSEWHERE : SN_RIVE_FROM_DATA;
    operand->index = binding->datum;
    operand->converter = binding->converter;
}

static bool bind_cell(sn_rive_reading *reading, uint32_t property, sn_rive_binding binding) {
    sn_rive_artboard *artboard = reading->artboard;
    if (binding.datum == SN_RIVE_NONE) return true;
    if (!sn_rive_need_cell(reading, reading->bound_id, property, &binding.cell)) return false;
    if (binding.cell == SN_RIVE_NONE) return true;
    sn_rive_binding *added = SN_RIVE_APPEND(reading, artboard->bindings, artboard->binding_count);
    if (added) *added = binding;
    return added != NULL;
}

static bool is_part_of_converter(uint32_t type) {
    return sn_rive_is(type, SN_RIVE_T_CONVERTER) || sn_rive_is(type, SN_RIVE_T_FORMULA_TOKEN);
}

bool sn_rive_take_binding(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive *rive = reading->rive;
    if (is_part_of_converter(reading->bound_type) && rive->converter_count > 0) {
        rive->converters[rive->converter_count - 1].is_bound = true;
    }
    if (!reading->artboard) return true;
    uint32_t flags = sn_rive_get_uint(object, SN_RIVE_P_BINDING_FLAGS);
    uint32_t property = sn_rive_get_uint(object, SN_RIVE_P_BOUND_KEY);
    int32_t converter = sn_rive_get_id(object, SN_RIVE_P_BINDING_CONVERTER);
    sn_rive_binding binding = {
        .datum = flags & PATH_OF_NAMES
                     ? SN_RIVE_NONE
                     : sn_rive_follow_path(reading, object, SN_RIVE_P_BINDING_PATH),
        .converter = converter < rive->converter_count ? converter : SN_RIVE_NONE,
        .writes_cell = flags & BOTH_WAYS || !(flags & TO_DATA),
        .writes_datum = flags & (BOTH_WAYS | TO_DATA),
        .is_once = flags & ONCE,
        .is_datum_first = flags & DATA_FIRST,
    };
    if (binding.datum == SN_RIVE_NONE) reading->artboard->has_loose_bindings = true;
    if (sn_rive_is(reading->bound_type, SN_RIVE_T_BINDABLE)) {
        if (binding.writes_cell) bind_operand(&reading->bindable, &binding);
        if (binding.writes_datum) reading->bindable_datum = binding.datum;
    } else if (sn_rive_is(reading->bound_type, SN_RIVE_T_TRANSITION)) {
        if (!reading->transition || property != SN_RIVE_P_DURATION) return true;
        reading->transition->bound_duration.value = reading->transition->duration;
        bind_operand(&reading->transition->bound_duration, &binding);
    }
    return bind_cell(reading, property, binding);
}

bool sn_rive_take_converter(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive *rive = reading->rive;
    sn_rive_converter *converter = SN_RIVE_APPEND(reading, rive->converters, rive->converter_count);
    return converter && sn_rive_keep(reading->context, object, &converter->object);
}

bool sn_rive_take_converter_part(sn_rive_reading *reading, const sn_rive_object *object) {
    if (reading->rive->converter_count == 0) return true;
    sn_rive_converter *converter = &reading->rive->converters[reading->rive->converter_count - 1];
    sn_rive_object *part = SN_RIVE_APPEND(reading, converter->parts, converter->part_count);
    return part && sn_rive_keep(reading->context, object, part);
}
