// What the parts of the reader share. An object belongs to the latest earlier one of some kind, and
// one that finds no such owner is passed over, as Rive does.
#ifndef SN_FORMATS_RIVE_READING_H
#define SN_FORMATS_RIVE_READING_H

#include "formats/rive/model.h"

// In all the view models that a file's artboards use.
enum { SN_RIVE_MAX_DATA = 1 << 16 };

typedef struct sn_rive_model sn_rive_model;
typedef struct sn_rive_enum sn_rive_enum;

typedef struct sn_rive_reading {
    sn_context *context;
    sn_rive *rive;
    bool has_backboard;
    uint32_t host; // the type whose list an unknown object joins

    // The latest of each kind, or NULL.
    sn_rive_artboard *artboard;
    sn_rive_timeline *timeline;
    sn_rive_track *track;
    sn_rive_machine *machine;
    sn_rive_layer *layer;
    int32_t
        state; // an index, because unknown objects lengthen the list without becoming the latest
    sn_rive_transition *transition;
    sn_rive_condition *condition;
    sn_rive_listener *listener;

    int32_t keyed_id, keyed_count;
    int32_t comparator_count; // of `condition`
    uint32_t data_operator;   // likewise
    bool is_script_a_component;

    // What a binding would tie: the latest known object, and its id if it is a component.
    uint32_t bound_type;
    int32_t bound_id;
    sn_rive_operand bindable; // the latest free-standing property
    int32_t bindable_datum;   // where that is written to

    int32_t model_count, enum_count, datum_total;
    sn_rive_model *models;
    sn_rive_enum *enums;
    int32_t instance_model; // of the latest instance
} sn_rive_reading;

// Lengthens an array by one zeroed item, and gives its address, or NULL.
#define SN_RIVE_APPEND(reading, items, count)                                                      \
    (((items) = sn_grow((reading)->context, items, (size_t)(count), sizeof *(items)))              \
         ? &(items)[(count)++]                                                                     \
         : NULL)

static inline sn_place sn_rive_place(const sn_rive_reading *reading, size_t byte) {
    return sn_at_byte(reading->rive->path, byte);
}

static inline sn_rive_operand sn_rive_constant(sn_rive_type type, double value) {
    return (sn_rive_operand){SN_RIVE_CONSTANT, type, SN_RIVE_NONE, SN_RIVE_NONE, value};
}

// The latest state, or NULL.
static inline sn_rive_state *sn_rive_latest_state(const sn_rive_reading *reading) {
    return reading->state == SN_RIVE_NONE ? NULL : &reading->layer->states[reading->state];
}

typedef bool sn_rive_take(sn_rive_reading *reading, const sn_rive_object *object);

// components.c
sn_rive_take sn_rive_take_artboard, sn_rive_take_component;
bool sn_rive_finish_components(sn_rive_reading *reading);
// Gives none if the component lacks the property, or that is never stored.
bool sn_rive_need_cell(sn_rive_reading *reading, int32_t component, uint32_t property,
                       int32_t *cell);
// The caller says where in the artboard it lies. NULL if out of memory.
sn_rive_fault *sn_rive_add_fault(sn_rive_reading *reading, sn_rive_fault_kind kind, int32_t id,
                                 size_t byte);

// timelines.c
sn_rive_take sn_rive_take_timeline, sn_rive_take_keyed_object, sn_rive_take_track, sn_rive_take_key;
bool sn_rive_finish_timelines(sn_rive_reading *reading);

// machines.c
sn_rive_take sn_rive_take_machine, sn_rive_take_input, sn_rive_take_layer, sn_rive_take_state,
    sn_rive_take_member, sn_rive_take_transition;
bool sn_rive_finish_machines(sn_rive_reading *reading);
// In the latest state, and in its latest transition if there is one.
bool sn_rive_add_machine_fault(sn_rive_reading *reading, sn_rive_fault_kind kind, int32_t id,
                               size_t byte);
// False if the latest machine has no such input of that type.
bool sn_rive_input_operand(const sn_rive_reading *reading, int32_t id, sn_rive_type type,
                           sn_rive_operand *operand);

// conditions.c
sn_rive_take sn_rive_take_condition, sn_rive_take_comparator;

// actions.c
sn_rive_take sn_rive_take_fire_action, sn_rive_take_listener, sn_rive_take_cause,
    sn_rive_take_listener_action;

// models.c
sn_rive_take sn_rive_take_model, sn_rive_take_model_property, sn_rive_take_instance,
    sn_rive_take_instance_value, sn_rive_take_enum, sn_rive_take_enum_value;
// Gives the latest artboard the data of its view model.
bool sn_rive_attach_data(sn_rive_reading *reading, const sn_rive_object *artboard);
// The datum of the latest artboard at the path in that property, or none.
int32_t sn_rive_follow_path(const sn_rive_reading *reading, const sn_rive_object *object,
                            uint32_t key);

// bindings.c
sn_rive_take sn_rive_take_bindable, sn_rive_take_binding, sn_rive_take_converter,
    sn_rive_take_converter_part;

// values.c: the type and value of a key, a comparator, a bindable, or a view model's property or
// value.
sn_rive_operand sn_rive_typed_value(const sn_rive_object *object);

#endif
