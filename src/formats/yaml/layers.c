// `layers:`, with their motions, states and transitions. The baker resolves the names.
#include "formats/yaml/sections.h"

#include "formats/typed_text.h"

#define MOTION_KEYS "play", "blend", "points", "speed"
#define LATER_MOTION_KEYS "random", "match", "time", "sync", "mirror"

static const sn_vocabulary layer_keys = {
    "a layer", SN_WORDS("name", "states", "entry", "transitions", "mode", "weight", MOTION_KEYS),
    SN_WORDS("mask", "space", "creature", "sequencer", LATER_MOTION_KEYS)};

static const sn_vocabulary state_keys = {
    "a state", SN_WORDS(MOTION_KEYS, "terminal"),
    SN_WORDS("enter", "exit", "tags", "states", "entry", "transitions", LATER_MOTION_KEYS)};

static const sn_vocabulary point_keys = {
    "a point", SN_WORDS("at", "play"),
    SN_WORDS("blend", "points", "speed", "states", "entry", "transitions", LATER_MOTION_KEYS)};

static const sn_vocabulary transition_keys = {
    "a transition",
    SN_WORDS("from", "to", "when", "at", "after", "fade", "ease", "except", "restart"),
    SN_WORDS("via", "during")};

static const sn_vocabulary modes = {"a layer's mode", SN_WORDS("override"),
                                    SN_WORDS("additive", "blend")};

static void read_number_or_input(sn_context *context, sn_field field, sn_graph_number *number) {
    static const char wanted[] = "a number or an input's name";
    if (!field.node || sn_parse_number(field.node->text, &number->constant)) return;
    if (*sn_number_advice(field.node->text)) {
        sn_field_refuse(context, field, wanted);
    } else {
        sn_field_word(context, field, wanted, &number->input);
    }
}

static void read_play(sn_context *context, sn_field field, sn_graph_motion *motion) {
    if (sn_field_says(field, "none")) return;
    motion->kind = SN_MOTION_PLAY;
    sn_field_word(context, field, "a clip's name, or none", &motion->clip);
}

static void read_point(sn_context *context, sn_field field, sn_graph_point *point) {
    sn_record record;
    if (!sn_field_record(context, field, &point_keys, &record)) return;
    point->place = field.node->place;
    sn_field_number(context, sn_record_need(context, &record, "at"), &point->at);
    sn_field_word(context, sn_record_need(context, &record, "play"), "a clip's name", &point->clip);
}

static bool read_blend(sn_context *context, const sn_record *record, sn_graph_motion *motion) {
    sn_field input = sn_record_get(record, "blend");
    if (sn_field_is(input, SN_YAML_LIST) && input.node->count == 2) {
        return SN_FAIL(context, input.node->place, "a 2D `blend`" SN_NOT_SUPPORTED);
    }
    motion->kind = SN_MOTION_BLEND;
    sn_field_word(context, input, "an input's name", &motion->input);
    sn_record blend = {record->node, "a blend", record->has_stray_key};
    sn_field points = sn_record_need(context, &blend, "points");
    if (!sn_field_is(points, SN_YAML_LIST) || points.node->count == 0) {
        return sn_field_refuse(context, points, "a list of one or more points");
    }
    motion->points = SN_NEW(context, sn_graph_point, points.node->count);
    if (!motion->points) return false;
    motion->point_count = points.node->count;
    for (int32_t i = 0; i < motion->point_count; i++) {
        read_point(context, sn_field_item(points, i), &motion->points[i]);
    }
    return true;
}

static sn_graph_motion no_motion(const sn_yaml *node) {
    return (sn_graph_motion){
        .kind = SN_MOTION_NONE, .place = node->place, .speed = {.constant = 1}};
}

static void read_motion(sn_context *context, const sn_record *record, const char *choices,
                        sn_graph_motion *motion) {
    *motion = no_motion(record->node);
    sn_field play = sn_record_get(record, "play");
    if (sn_record_get(record, "blend").node) {
        sn_record_forbid(context, record, "play", "cannot stand beside `blend`; keep one");
        read_blend(context, record, motion);
    } else if (play.node) {
        sn_record_forbid(context, record, "points", "is only for a `blend`");
        read_play(context, play, motion);
    } else if (!record->has_stray_key) {
        sn_report_error(context, record->node->place, "%s needs %s", record->what, choices);
    }
    read_number_or_input(context, sn_record_get(record, "speed"), &motion->speed);
}

static void read_state(sn_context *context, sn_field field, sn_graph_state *state) {
    sn_record record;
    state->name = field.key;
    if (!sn_field_is(field, SN_YAML_MAP)) {
        state->motion = no_motion(field.node);
        read_play(context, field, &state->motion);
    } else if (sn_field_record(context, field, &state_keys, &record)) {
        read_motion(context, &record, "`play` (a clip, or none) or `blend`", &state->motion);
        sn_field_bool(context, sn_record_get(&record, "terminal"), &state->terminal);
    }
}

static void read_sources(sn_context *context, const sn_record *record, sn_graph_transition *t) {
    static const char wanted[] = "a state's name";
    sn_field from = sn_record_need(context, record, "from");
    t->from_any = sn_field_says(from, "any");
    if (t->from_any) {
        t->except_count =
            sn_field_words(context, sn_record_get(record, "except"), wanted, &t->except);
    } else if (sn_field_is(from, SN_YAML_LIST) && from.node->count == 0) {
        sn_field_refuse(context, from, wanted);
    } else if (from.node) {
        t->from_count = sn_field_words(context, from, wanted, &t->from);
        sn_record_forbid(context, record, "except", "is only for `from: any`");
    }
}

static void read_transition(sn_context *context, sn_field field, sn_graph_transition *t) {
    sn_record record;
    if (!sn_field_record(context, field, &transition_keys, &record)) return;
    t->place = field.node->place;
    read_sources(context, &record, t);
    sn_field_word(context, sn_record_need(context, &record, "to"), "a state's name", &t->to);
    sn_field_word(context, sn_record_get(&record, "when"), "a condition", &t->when);
    sn_field_time(context, sn_record_get(&record, "at"), &t->at);
    sn_field_time(context, sn_record_get(&record, "after"), &t->after);
    sn_field_time(context, sn_record_get(&record, "fade"), &t->fade);
    sn_field_ease(context, sn_record_get(&record, "ease"), &t->ease);
    sn_field_bool(context, sn_record_get(&record, "restart"), &t->restart);
}

static void read_states(sn_context *context, sn_field field, sn_graph_layer *layer) {
    if (!sn_field_is(field, SN_YAML_MAP) || field.node->count == 0) {
        sn_field_refuse(context, field, "a mapping of one or more names to states");
        return;
    }
    layer->states = SN_NEW(context, sn_graph_state, field.node->count);
    if (layer->states) layer->state_count = field.node->count;
    for (int32_t i = 0; i < layer->state_count; i++) {
        read_state(context, sn_field_item(field, i), &layer->states[i]);
    }
}

static void read_machine(sn_context *context, const sn_record *record, sn_graph_layer *layer) {
    static const char *const motion_keys[] = {MOTION_KEYS};
    for (size_t i = 0; i < SN_COUNT_OF(motion_keys); i++) {
        sn_record_forbid(context, record, motion_keys[i],
                         "cannot stand beside `states`; move it into a state");
    }
    sn_field_word(context, sn_record_get(record, "entry"), "a state's name", &layer->entry);
    read_states(context, sn_record_get(record, "states"), layer);

    sn_field transitions = sn_record_get(record, "transitions");
    int32_t count = sn_field_count(context, transitions, SN_YAML_LIST, "a list of transitions");
    layer->transitions = SN_NEW(context, sn_graph_transition, count);
    if (layer->transitions) layer->transition_count = count;
    for (int32_t i = 0; i < layer->transition_count; i++) {
        read_transition(context, sn_field_item(transitions, i), &layer->transitions[i]);
    }
}

static void read_single_motion(sn_context *context, const sn_record *record,
                               sn_graph_layer *layer) {
    if (!record->has_stray_key) {
        sn_record_forbid(context, record, "entry", "is only for a layer with `states`");
        sn_record_forbid(context, record, "transitions", "is only for a layer with `states`");
    }
    sn_graph_state *state = layer->states = SN_NEW(context, sn_graph_state, 1);
    if (!state) return;
    layer->state_count = 1;
    read_motion(context, record, "`states`, `play` or `blend`", &state->motion);
    state->name = state->motion.kind == SN_MOTION_PLAY ? state->motion.clip : layer->name;
}

static void read_weight(sn_context *context, sn_field field) {
    sn_graph_number weight = {.constant = 1};
    read_number_or_input(context, field, &weight);
    if (field.node && (weight.input.text || weight.constant != 1)) {
        sn_report_error(context, field.node->place, "a `weight` other than 1" SN_NOT_SUPPORTED);
    }
}

static void read_layer(sn_context *context, sn_field field, bool is_first, sn_graph_layer *layer) {
    sn_record record;
    if (!sn_field_record(context, field, &layer_keys, &record)) return;
    layer->name = (sn_word){"base", field.node->place};
    sn_field name =
        is_first ? sn_record_get(&record, "name") : sn_record_need(context, &record, "name");
    sn_field_word(context, name, "a name", &layer->name);
    sn_field_choice(context, sn_record_get(&record, "mode"), &modes);
    read_weight(context, sn_record_get(&record, "weight"));
    if (sn_record_get(&record, "states").node) {
        read_machine(context, &record, layer);
    } else {
        read_single_motion(context, &record, layer);
    }
}

void sn_read_layers(sn_context *context, sn_field field, sn_scene_graph *graph) {
    int32_t count =
        sn_field_count(context, field, SN_YAML_LIST, "a list of layers, each begun with `- `");
    graph->layers = SN_NEW(context, sn_graph_layer, count);
    if (graph->layers) graph->layer_count = count;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        read_layer(context, sn_field_item(field, i), i == 0, &graph->layers[i]);
    }
}
