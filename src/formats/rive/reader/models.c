// View models, and the flat list of data that an artboard gets from its model's first instance.
#include "formats/rive/reader/reading.h"
#include "formats/rive/stream.h"

#include <string.h>

enum { MAX_PATH_LENGTH = 1024 };

struct sn_rive_enum {
    int32_t key_count;
    const char **keys;
};

typedef struct setting {
    int32_t property;
    sn_rive_operand value;
} setting;

typedef struct instance {
    int32_t setting_count;
    setting *settings;
    int32_t root, first_datum; // where it lies among the data of model `root`, which was made last
} instance;

struct sn_rive_model {
    int32_t property_count, instance_count, datum_count;
    sn_rive_variable *properties, *data;
    instance *instances;
    instance blank; // stands in where an instance is missing
};

bool sn_rive_take_enum(sn_rive_reading *reading, const sn_rive_object *object) {
    if (object->type != SN_RIVE_T_DATA_ENUM && object->type != SN_RIVE_T_CUSTOM_ENUM) return true;
    return SN_RIVE_APPEND(reading, reading->enums, reading->enum_count) != NULL;
}

bool sn_rive_take_enum_value(sn_rive_reading *reading, const sn_rive_object *object) {
    if (reading->enum_count == 0) return true;
    sn_rive_enum *owner = &reading->enums[reading->enum_count - 1];
    const char **key = SN_RIVE_APPEND(reading, owner->keys, owner->key_count);
    return key && (*key = sn_rive_get_text(reading->context, object, SN_RIVE_P_ENUM_KEY));
}

bool sn_rive_take_model(sn_rive_reading *reading, const sn_rive_object *object) {
    (void)object;
    if (reading->artboard) return true;
    sn_rive_model *model = SN_RIVE_APPEND(reading, reading->models, reading->model_count);
    if (model) model->blank.root = SN_RIVE_NONE;
    return model != NULL;
}

bool sn_rive_take_model_property(sn_rive_reading *reading, const sn_rive_object *object) {
    if (reading->model_count == 0 || reading->artboard) return true;
    sn_rive_model *model = &reading->models[reading->model_count - 1];
    sn_rive_variable *property = SN_RIVE_APPEND(reading, model->properties, model->property_count);
    if (!property) return false;
    sn_rive_type type = sn_rive_typed_value(object).type;
    *property = (sn_rive_variable){
        .name = sn_rive_get_text(reading->context, object, SN_RIVE_P_MODEL_NAME),
        .type = type,
        .model = type == SN_RIVE_MODEL ? sn_rive_get_id(object, SN_RIVE_P_REFERENCED_MODEL)
                                       : SN_RIVE_NONE,
        .first_child = SN_RIVE_NONE,
        .byte = object->byte,
    };
    int32_t id = sn_rive_get_id(object, SN_RIVE_P_PROPERTY_ENUM);
    if (id >= 0 && id < reading->enum_count) {
        property->choice_count = reading->enums[id].key_count;
        property->choices = reading->enums[id].keys;
    }
    return property->name != NULL;
}

// One that lies in an artboard is a component of it, and not the model's.
bool sn_rive_take_instance(sn_rive_reading *reading, const sn_rive_object *object) {
    if (reading->artboard) return sn_rive_take_component(reading, object);
    int32_t id = sn_rive_get_id(object, SN_RIVE_P_INSTANCE_MODEL);
    reading->instance_model = id < reading->model_count ? id : SN_RIVE_NONE;
    if (reading->instance_model == SN_RIVE_NONE) return true;
    sn_rive_model *model = &reading->models[id];
    instance *added = SN_RIVE_APPEND(reading, model->instances, model->instance_count);
    if (added) added->root = SN_RIVE_NONE;
    return added != NULL;
}

bool sn_rive_take_instance_value(sn_rive_reading *reading, const sn_rive_object *object) {
    if (reading->artboard) return sn_rive_take_component(reading, object);
    if (reading->instance_model == SN_RIVE_NONE) return true;
    sn_rive_model *model = &reading->models[reading->instance_model];
    instance *owner = &model->instances[model->instance_count - 1];
    setting *added = SN_RIVE_APPEND(reading, owner->settings, owner->setting_count);
    if (!added) return false;
    *added =
        (setting){sn_rive_get_id(object, SN_RIVE_P_VALUE_PROPERTY), sn_rive_typed_value(object)};
    return true;
}

static bool count_data(sn_rive_reading *reading, int32_t count, size_t byte) {
    if (count <= SN_RIVE_MAX_DATA - reading->datum_total) {
        reading->datum_total += count;
        return true;
    }
    return SN_FAIL(reading->context, sn_rive_place(reading, byte),
                   "the artboards' view models hold more than %d values, which is the limit",
                   SN_RIVE_MAX_DATA);
}

// Adds an instance's values to the root's data, unless it has been reached before.
static bool copy_instance(sn_rive_reading *reading, int32_t root_id, sn_rive_variable holder,
                          int32_t *first) {
    sn_rive_model *root = &reading->models[root_id], *model = &reading->models[holder.model];
    instance *source = holder.initial < model->instance_count
                           ? &model->instances[(int32_t)holder.initial]
                           : &model->blank;
    *first = source->root == root_id ? source->first_datum : root->datum_count;
    if (source->root == root_id) return true;
    source->root = root_id;
    source->first_datum = *first;
    int32_t work = model->property_count > source->setting_count ? model->property_count
                                                                 : source->setting_count;
    if (!count_data(reading, work, holder.byte)) return false;
    for (int32_t i = 0; i < model->property_count; i++) {
        sn_rive_variable *datum = SN_RIVE_APPEND(reading, root->data, root->datum_count);
        if (!datum) return false;
        *datum = model->properties[i];
        if (!holder.name) continue;
        if (strlen(holder.name) + strlen(datum->name) >= MAX_PATH_LENGTH) {
            return SN_FAIL(reading->context, sn_rive_place(reading, datum->byte),
                           "the path to a view model's property is longer than %d bytes, which is "
                           "the limit",
                           MAX_PATH_LENGTH);
        }
        datum->name = sn_format(reading->context, "%s/%s", holder.name, datum->name);
        if (!datum->name) return false;
    }
    for (int32_t i = 0; root->data && i < source->setting_count; i++) {
        const setting *set = &source->settings[i];
        if (set->property < 0 || set->property >= model->property_count) continue;
        sn_rive_variable *datum = &root->data[*first + set->property];
        if (datum->type == set->value.type && datum->type != SN_RIVE_TRIGGER) {
            datum->initial = set->value.value;
        }
    }
    return true;
}

static bool flatten(sn_rive_reading *reading, int32_t id, size_t byte) {
    sn_rive_model *root = &reading->models[id];
    int32_t first;
    if (!copy_instance(reading, id, (sn_rive_variable){.model = id, .byte = byte}, &first)) {
        return false;
    }
    for (int32_t i = 0; root->data && i < root->datum_count; i++) {
        if (root->data[i].model >= reading->model_count) root->data[i].model = SN_RIVE_NONE;
        if (root->data[i].model == SN_RIVE_NONE) continue;
        if (!copy_instance(reading, id, root->data[i], &first)) return false;
        root->data[i].first_child = first;
    }
    return true;
}

bool sn_rive_attach_data(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_artboard *artboard = reading->artboard;
    int32_t id = sn_rive_get_id(object, SN_RIVE_P_ARTBOARD_MODEL);
    artboard->model = id < reading->model_count ? id : SN_RIVE_NONE;
    if (artboard->model == SN_RIVE_NONE) return true;
    const sn_rive_model *model = &reading->models[id];
    if (!model->data && !flatten(reading, id, object->byte)) return false;
    artboard->data = model->data;
    artboard->datum_count = model->datum_count;
    artboard->own_datum_count = model->property_count;
    return true;
}

int32_t sn_rive_follow_path(const sn_rive_reading *reading, const sn_rive_object *object,
                            uint32_t key) {
    const sn_rive_artboard *artboard = reading->artboard;
    const sn_rive_field *path = sn_rive_field_of(object, key);
    if (!path || artboard->model == SN_RIVE_NONE) return SN_RIVE_NONE;
    const uint8_t *at = path->bytes, *end = at + path->size;
    uint64_t step;
    if (!sn_rive_varuint(&at, end, &step) || step != (uint64_t)artboard->model) return SN_RIVE_NONE;
    int32_t model = artboard->model, first = 0, datum = SN_RIVE_NONE;
    while (sn_rive_varuint(&at, end, &step)) {
        if (model == SN_RIVE_NONE || step >= (uint64_t)reading->models[model].property_count) {
            return SN_RIVE_NONE;
        }
        datum = first + (int32_t)step;
        model = artboard->data[datum].model;
        first = artboard->data[datum].first_child;
    }
    return datum;
}
