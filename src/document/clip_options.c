// What a clip's entry says beyond its source and its keys. The baker resolves the names.
#include "document/sections.h"

static const sn_vocabulary root_keys = {"a root motion", SN_WORDS("axes", "joint"), NULL};

static const sn_vocabulary axes = {"an axis of root motion", SN_WORDS(SN_AXIS_NAMES), NULL};

static void read_span(sn_context *context, sn_field field, sn_scene_clip *clip) {
    if (!sn_field_is_pair(field)) {
        sn_field_refuse(context, field, "two times, as [open, close], or a list of such pairs");
        return;
    }
    sn_scene_window window = {.name = field.key};
    sn_field open = sn_field_item(field, 0), close = sn_field_item(field, 1);
    bool opens = sn_read_time_within(context, open, clip, "this window opens", &window.open);
    bool closes = sn_read_time_within(context, close, clip, "this window closes", &window.close);
    if (!opens || !closes) return;
    // In a stand-in, shares and seconds do not compare.
    if (window.close <= window.open && clip->duration < SN_MAX_CLIP_DURATION) {
        sn_report_error(context, close.node->place,
                        "window \"%s\" must close after it opens, at %g s; for one that spans a "
                        "loop's seam, list two pairs",
                        window.name.text, sn_to_seconds(window.open));
    }
    sn_clip_options *options = &clip->options;
    sn_scene_window *windows =
        sn_grow(context, options->windows, (size_t)options->window_count, sizeof *windows);
    if (!windows) return;
    options->windows = windows;
    windows[options->window_count++] = window;
}

static void read_windows(sn_context *context, sn_field field, sn_scene_clip *clip) {
    int32_t count =
        sn_field_count(context, field, SN_VALUE_MAP, "a mapping, such as {cancel: [0.5, 90%]}");
    for (int32_t i = 0; i < count; i++) {
        sn_field item = sn_field_item(field, i);
        bool is_many = sn_field_is(item, SN_VALUE_LIST) && item.node->count > 0 &&
                       sn_field_is(sn_field_item(item, 0), SN_VALUE_LIST);
        for (int32_t span = 0; span < (is_many ? item.node->count : 1); span++) {
            read_span(context, is_many ? sn_field_item(item, span) : item, clip);
        }
    }
}

static void read_additive(sn_context *context, sn_field field, sn_clip_options *options) {
    static const char wanted[] = "what to subtract: first_frame, rest or a clip's name";
    bool flag = false;
    if (field.node && field.node->plain && sn_parse_bool(field.node->text, &flag)) {
        if (flag) sn_field_refuse(context, field, wanted);
    } else if (sn_field_says(field, "rest")) {
        options->additive = SN_ADDITIVE_REST;
    } else if (sn_field_says(field, "first_frame")) {
        options->additive = SN_ADDITIVE_FIRST_FRAME;
    } else if (sn_field_word(context, field, wanted, &options->reference)) {
        options->additive = SN_ADDITIVE_CLIP;
    }
}

static uint32_t read_axes(sn_context *context, sn_field field) {
    uint32_t bits = 0;
    int32_t count = sn_field_one_or_many(field);
    if (count == 0) sn_field_refuse(context, field, "one or more of x, y, z and yaw");
    for (int32_t i = 0; i < count; i++) {
        int32_t axis = sn_field_choice(context, sn_field_nth(field, i), &axes);
        if (axis != SN_NONE) bits |= 1u << axis;
    }
    return bits;
}

static void read_root_motion(sn_context *context, sn_field field, sn_clip_options *options) {
    const uint32_t usual = SN_AXIS_X | SN_AXIS_Z | SN_AXIS_YAW;
    sn_record record;
    bool flag = false;
    if (!field.node) return;
    options->root_place = field.key.place;
    if (sn_parse_bool(field.node->text, &flag)) {
        options->root_axes = flag ? usual : 0;
    } else if (!sn_field_is(field, SN_VALUE_MAP)) {
        sn_field_refuse(context, field, "true, false or a mapping such as {axes: [x, z, yaw]}");
    } else if (sn_open_record(context, field, &root_keys, &record)) {
        sn_field listed = sn_record_get(&record, "axes"), joint = sn_record_get(&record, "joint");
        options->root_axes = listed.node ? read_axes(context, listed) : usual;
        sn_field_word(context, joint, "a joint's name", &options->root_joint);
    }
}

static void read_flag(sn_context *context, sn_field field, bool *flag, sn_place *place) {
    if (sn_field_bool(context, field, flag)) *place = field.key.place;
}

static void read_footsteps(sn_context *context, sn_field field, sn_clip_options *options) {
    options->footsteps_place = field.key.place;
    options->find_footsteps = sn_field_says(field, "auto");
    if (options->find_footsteps) return;
    if (field.node && sn_parse_bool(field.node->text, &options->find_footsteps)) return;
    sn_field_refuse(context, field, "auto (to place them yourself, use `events`)");
}

void sn_read_clip_options(sn_context *context, const sn_record *record, sn_scene_clip *clip) {
    sn_clip_options *o = &clip->options;
    o->event_count = sn_read_events(context, sn_record_get(record, "events"), clip, &o->events);
    read_windows(context, sn_record_get(record, "windows"), clip);
    read_footsteps(context, sn_record_get(record, "footsteps"), o);
    read_additive(context, sn_record_get(record, "additive"), o);
    read_flag(context, sn_record_get(record, "mirror"), &o->mirror, &o->mirror_place);
    read_root_motion(context, sn_record_get(record, "root_motion"), o);
    read_flag(context, sn_record_get(record, "in_place"), &o->in_place, &o->in_place_place);
    sn_read_tolerance(context, sn_record_get(record, "tolerance"), &o->tolerance);
    sn_field_bool(context, sn_record_get(record, "stream"), &o->is_streamed);
    sn_field_word(context, sn_record_get(record, "fallback"), "a clip's name", &o->fallback);
    o->has_design_speed =
        sn_field_from_zero(context, sn_record_get(record, "design_speed"), &o->design_speed);
}
