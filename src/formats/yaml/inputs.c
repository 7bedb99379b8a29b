// `inputs:`, by which the game steers a graph.
#include "formats/yaml/sections.h"

#include "formats/typed_text.h"

#include <float.h>

static const sn_vocabulary input_keys = {
    "an input", SN_WORDS("type", "default", "min", "max", "space"), SN_WORDS("smooth", "buffer")};

// In the order of sn_input_type.
static const sn_vocabulary types = {
    "an input's type", SN_WORDS("number", "bool", "trigger", "vector"), SN_WORDS("transform")};

static const sn_vocabulary spaces = {"a space", SN_WORDS("model"), SN_WORDS("world")};

static sn_input_type type_of_value(sn_field value) {
    bool flag = false;
    if (sn_field_is(value, SN_YAML_LIST)) return SN_INPUT_VECTOR;
    return value.node && sn_parse_bool(value.node->text, &flag) ? SN_INPUT_BOOL : SN_INPUT_NUMBER;
}

static void read_default(sn_context *context, sn_field field, sn_graph_input *input) {
    sn_dvec3 value = {0, 0, 0};
    bool flag = false;
    if (input->type == SN_INPUT_NUMBER) sn_field_number(context, field, &value.x);
    if (input->type == SN_INPUT_VECTOR) sn_field_vector(context, field, &value);
    if (input->type == SN_INPUT_BOOL && sn_field_bool(context, field, &flag)) value.x = flag;
    input->initial[0] = (float)value.x;
    input->initial[1] = (float)value.y;
    input->initial[2] = (float)value.z;
}

static void read_bounds(sn_context *context, const sn_record *record, sn_graph_input *input) {
    double min = -FLT_MAX, max = FLT_MAX;
    sn_field_number(context, sn_record_get(record, "min"), &min);
    sn_field_number(context, sn_record_get(record, "max"), &max);
    if (min > max) {
        sn_field_refuse(context, sn_record_get(record, "max"), "a number that is `min` or more");
        return;
    }
    input->min = (float)min;
    input->max = (float)max;
    float initial = (float)sn_clamp(input->initial[0], input->min, input->max);
    if (initial != input->initial[0]) {
        sn_field_refuse(context, sn_record_get(record, "default"), "a number from `min` to `max`");
    }
    input->initial[0] = initial;
}

static void read_long_form(sn_context *context, sn_field field, sn_graph_input *input) {
    sn_record record;
    if (!sn_field_record(context, field, &input_keys, &record)) return;
    sn_field named = sn_record_get(&record, "type"), initial = sn_record_get(&record, "default");
    int32_t type =
        named.node ? sn_field_choice(context, named, &types) : (int32_t)type_of_value(initial);
    if (type == SN_NONE) return;
    input->type = (sn_input_type)type;
    read_default(context, initial, input);
    if (type == SN_INPUT_TRIGGER)
        sn_record_forbid(context, &record, "default", "is not for a trigger");
    if (type == SN_INPUT_NUMBER) {
        read_bounds(context, &record, input);
    } else {
        sn_record_forbid(context, &record, "min", "is only for a number");
        sn_record_forbid(context, &record, "max", "is only for a number");
    }
    if (type == SN_INPUT_VECTOR) {
        sn_field_choice(context, sn_record_get(&record, "space"), &spaces);
    } else {
        sn_record_forbid(context, &record, "space", "is only for a vector");
    }
}

// A default, which tells the type; or a type's name.
static void read_short_form(sn_context *context, sn_field field, sn_graph_input *input) {
    int first = field.node->text[0] | 0x20;
    input->type = type_of_value(field);
    if (sn_field_is(field, SN_YAML_EMPTY)) {
        sn_field_refuse(context, field, "a default, or a type such as trigger");
    } else if (input->type == SN_INPUT_NUMBER && first >= 'a' && first <= 'z') {
        int32_t type = sn_field_choice(context, field, &types);
        if (type != SN_NONE) input->type = (sn_input_type)type;
    } else {
        read_default(context, field, input);
    }
}

void sn_read_inputs(sn_context *context, sn_field field, sn_scene_graph *graph) {
    int32_t count = sn_field_count(context, field, SN_YAML_MAP, "a mapping of names to inputs");
    graph->inputs = SN_NEW(context, sn_graph_input, count);
    if (!graph->inputs) return;
    graph->input_count = count;
    for (int32_t i = 0; i < count; i++) {
        sn_field item = sn_field_item(field, i);
        graph->inputs[i] = (sn_graph_input){.name = item.key, .min = -FLT_MAX, .max = FLT_MAX};
        if (sn_field_is(item, SN_YAML_MAP)) {
            read_long_form(context, item, &graph->inputs[i]);
        } else {
            read_short_form(context, item, &graph->inputs[i]);
        }
    }
}
