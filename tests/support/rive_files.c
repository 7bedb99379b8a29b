#include "support/rive_files.h"

enum { NUMBER_PROPERTY = 431, ENUM_PROPERTY = 439, NUMBER_VALUE = 442, NUMBER_VALUE_KEY = 575 };
enum { BOUND_PATH = 447, BINDABLE_ENUM = 474, ENUM_COMPARATOR = 485, ENUM_COMPARATOR_KEY = 653 };

sn_rive_encoder start_puppet(sn_context *context) {
    sn_rive_encoder encoder = sn_rive_start_file(context), *e = &encoder;
    PUT_BARE(e, CUSTOM_ENUM);
    PUT(e, ENUM_VALUE, TEXT(ENUM_KEY, "calm"));
    PUT(e, ENUM_VALUE, TEXT(ENUM_KEY, "angry"));
    PUT_BARE(e, VIEW_MODEL);
    SN_RIVE_PUT(e, NUMBER_PROPERTY, TEXT(MODEL_NAME, "health"));
    SN_RIVE_PUT(e, ENUM_PROPERTY, TEXT(MODEL_NAME, "mood"), SET(PROPERTY_ENUM, 0));
    PUT_BARE(e, MODEL_INSTANCE);
    SN_RIVE_PUT(e, NUMBER_VALUE, {NUMBER_VALUE_KEY, 70, NULL});
    PUT(e, ARTBOARD, TEXT(NAME, "puppet"), SET(WIDTH, 400), SET(HEIGHT, 400),
        SET(ARTBOARD_MODEL, 0));
    PUT(e, ROOT_BONE, TEXT(NAME, "upper"), SET(ROOT_X, 100), SET(ROOT_Y, 200), SET(LENGTH, 50));
    PUT(e, BONE, TEXT(NAME, "lower"), SET(PARENT, PUPPET_UPPER), SET(LENGTH, 50));
    PUT(e, NODE, TEXT(NAME, "hand"), SET(PARENT, PUPPET_LOWER), SET(X, 50));
    PUT(e, NODE, TEXT(NAME, "goal"), SET(X, 150), SET(Y, 250));
    PUT(e, EVENT, TEXT(NAME, "bang"));
    PUT_BARE(e, CUBIC_EASE);
    return encoder;
}

static void add_track(sn_rive_encoder *e, int32_t component, uint32_t property) {
    PUT(e, KEYED_OBJECT, SET(KEYED_ID, component));
    PUT(e, KEYED_PROPERTY, SET(KEYED_KEY, property));
}

void add_puppet_machine(sn_rive_encoder *e) {
    PUT(e, TIMELINE, TEXT(ANIMATION_NAME, "idle"), SET(LOOP, SN_RIVE_LOOP));
    add_track(e, PUPPET_UPPER, SN_RIVE_P_ROTATION);
    PUT_BARE(e, NUMBER_KEY);
    PUT(e, TIMELINE, TEXT(ANIMATION_NAME, "wave"));
    add_track(e, PUPPET_UPPER, SN_RIVE_P_ROTATION);
    PUT(e, NUMBER_KEY, SET(INTERPOLATION, 1));
    PUT(e, NUMBER_KEY, SET(FRAME, 60), SET(KEY_NUMBER, 1));
    add_track(e, PUPPET_BANG, SN_RIVE_P_EVENT_TRIGGER);
    PUT(e, CALLBACK_KEY, SET(FRAME, 30));
    PUT(e, TIMELINE, TEXT(ANIMATION_NAME, "drop"));
    add_track(e, PUPPET_UPPER, SN_RIVE_P_ROOT_Y);
    PUT(e, NUMBER_KEY, SET(KEY_NUMBER, 200));
    PUT(e, NUMBER_KEY, SET(FRAME, 30), SET(KEY_NUMBER, 300), SET(KEY_INTERPOLATOR, PUPPET_EASE));
    PUT(e, MACHINE, TEXT(ANIMATION_NAME, "main"));
    PUT(e, NUMBER_INPUT, TEXT(PART_NAME, "speed"));
    PUT(e, BOOL_INPUT, TEXT(PART_NAME, "waving"));
    PUT(e, TRIGGER_INPUT, TEXT(PART_NAME, "hit"));
}

void add_layer(sn_rive_encoder *e, const char *name) {
    PUT(e, LAYER, TEXT(PART_NAME, name));
    PUT_BARE(e, ENTRY_STATE);
    PUT(e, TRANSITION, SET(STATE_TO, FIRST_ID));
    PUT_BARE(e, ANY_STATE);
    PUT_BARE(e, EXIT_STATE);
}

// The path begins with a 0, for the view model, so it cannot be given as text.
void add_binding(sn_rive_encoder *e, uint32_t property, uint8_t datum) {
    SN_RIVE_PUT(e, BOUND_PATH, SET(BOUND_KEY, property), TEXT(BINDING_PATH, "??"));
    e->bytes[e->size - 3] = 0;
    e->bytes[e->size - 2] = datum;
}

void add_data_condition(sn_rive_encoder *e, uint8_t datum, uint32_t bindable, sn_rive_operator op,
                        uint32_t comparator, sn_rive_setting value) {
    PUT(e, DATA_CONDITION, SET(DATA_OPERATOR, op));
    sn_rive_put(e, bindable, NULL, 0);
    add_binding(e, 0, datum);
    PUT_BARE(e, DATA_COMPARATOR);
    sn_rive_put(e, comparator, &value, 1);
}

sn_file whole_puppet(sn_context *context, bool has_ik) {
    enum { IDLE = FIRST_ID, WAVE, DROP, AT_A_PERCENTAGE = 4 | 8 };
    sn_rive_encoder encoder = start_puppet(context), *e = &encoder;
    if (has_ik) {
        PUT(e, IK_CONSTRAINT, SET(PARENT, PUPPET_LOWER), SET(TARGET, PUPPET_GOAL),
            SET(PARENT_BONE_COUNT, 1));
    }
    PUT(e, NODE, TEXT(NAME, "gauge"));
    add_binding(e, SN_RIVE_P_X, PUPPET_HEALTH);
    add_puppet_machine(e);
    add_layer(e, "body");
    PUT(e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_IDLE));
    PUT(e, TRANSITION, SET(STATE_TO, WAVE), SET(DURATION, 250));
    PUT(e, BOOL_CONDITION, SET(CONDITION_INPUT, PUPPET_WAVING));
    PUT(e, TRANSITION, SET(STATE_TO, DROP));
    PUT(e, TRIGGER_CONDITION, SET(CONDITION_INPUT, PUPPET_HIT));
    PUT(e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_WAVE));
    PUT(e, TRANSITION, SET(STATE_TO, IDLE), SET(TRANSITION_FLAGS, AT_A_PERCENTAGE),
        SET(EXIT_TIME, 100));
    PUT(e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_DROP));
    PUT(e, TRANSITION, SET(STATE_TO, IDLE));
    add_data_condition(e, PUPPET_MOOD, BINDABLE_ENUM, SN_RIVE_EQUAL, ENUM_COMPARATOR,
                       (sn_rive_setting){ENUM_COMPARATOR_KEY, 1, NULL});
    add_layer(e, "extra");
    PUT(e, TIMELINE_STATE, SN_RIVE_NO_SETTING);
    PUT(e, TRANSITION, SET(STATE_TO, FIRST_ID + 1));
    PUT(e, NUMBER_CONDITION, SET(CONDITION_INPUT, PUPPET_SPEED),
        SET(CONDITION_OPERATOR, SN_RIVE_GREATER));
    PUT(e, INPUT_BLEND_STATE, SET(BLEND_INPUT, PUPPET_SPEED));
    PUT(e, LINE_MEMBER, SET(MEMBER_TIMELINE, PUPPET_IDLE));
    PUT(e, LINE_MEMBER, SET(MEMBER_TIMELINE, PUPPET_WAVE), SET(MEMBER_VALUE, 4));
    return encoded_file(e);
}

sn_file encoded_file(const sn_rive_encoder *e) {
    return (sn_file){"p.riv", e->bytes, e->size};
}

const sn_rive *model_of(const sn_rive_encoder *e) {
    sn_rive *rive = SN_NEW(e->context, sn_rive, 1);
    sn_file file = encoded_file(e);
    assert_done(e->context, rive && sn_read_rive(e->context, &file, rive));
    return rive;
}
