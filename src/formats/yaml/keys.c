// `keys:`, a clip's curves written in place.
#include "formats/yaml/sections.h"

static const sn_vocabulary channels = {"a joint's channels",
                                       SN_WORDS("move_x", "move_y", "move_z", "rotate_x",
                                                "rotate_y", "rotate_z", "scale_x", "scale_y",
                                                "scale_z"),
                                       NULL};

typedef struct key_reader {
    sn_context *context;
    const sn_scene_clip *clip;
    bool has_duration;
    sn_time last; // of any key
} key_reader;

bool sn_read_clip_time(sn_context *context, sn_field field, const sn_scene_clip *clip,
                       bool has_duration, sn_time *time) {
    sn_graph_time written = {0};
    if (!sn_field_time(context, field, &written)) return false;
    if (written.unit != SN_TIME_SHARE) {
        *time = sn_seconds(written.amount / (written.unit == SN_TIME_FRAMES ? clip->fps : 1));
    } else if (has_duration) {
        *time = sn_round(written.amount * (double)clip->duration);
    } else {
        return SN_FAIL(context, written.place,
                       "a share needs the clip's `duration`, in seconds or frames");
    }
    return *time <= SN_MAX_CLIP_DURATION ||
           sn_field_refuse(context, field, "a time of at most 24 hours");
}

// `key` comes with the time of the key before it.
static void read_key(key_reader *k, sn_field field, sn_offset_key *key) {
    if (!sn_field_is(field, SN_YAML_LIST) || field.node->count < 2 || field.node->count > 3) {
        sn_field_refuse(k->context, field, "each key as [time, value] or [time, value, easing]");
        return;
    }
    sn_field written = sn_field_item(field, 0);
    sn_time time = 0;
    if (sn_read_clip_time(k->context, written, k->clip, k->has_duration, &time)) {
        if (time < key->time) {
            sn_report_error(k->context, written.node->place,
                            "this key is earlier than the one before it, at %g s; list keys in "
                            "time order",
                            sn_to_seconds(key->time));
        } else if (k->has_duration && time > k->clip->duration) {
            sn_warn(k->context, written.node->place,
                    "this key, at %g s, lies past the clip's `duration` of %g s",
                    sn_to_seconds(time), sn_to_seconds(k->clip->duration));
        }
        key->time = time;
        if (time > k->last) k->last = time;
    }
    sn_field_number(k->context, sn_field_item(field, 1), &key->value);
    if (field.node->count == 3) sn_field_ease(k->context, sn_field_item(field, 2), &key->ease);
}

static void read_curve(key_reader *k, sn_field field, sn_offset_curve *curve) {
    if (!field.node) return;
    bool is_constant = sn_field_is(field, SN_YAML_TEXT);
    int32_t count = is_constant ? 1 : field.node->count;
    bool has_keys = sn_field_is(field, SN_YAML_LIST) && count > 0 &&
                    !sn_field_is(sn_field_item(field, 0), SN_YAML_TEXT);
    if (!is_constant && !has_keys) {
        sn_field_refuse(k->context, field, "a number, or keys as [[time, value], ...]");
        return;
    }
    sn_offset_key *keys = SN_NEW(k->context, sn_offset_key, count);
    if (!keys) return;
    *curve = (sn_offset_curve){count, keys};
    if (is_constant) sn_field_number(k->context, field, &keys[0].value);
    for (int32_t i = 0; has_keys && i < count; i++) {
        if (i > 0) keys[i].time = keys[i - 1].time;
        read_key(k, sn_field_item(field, i), &keys[i]);
    }
}

static void read_channels(key_reader *k, sn_field field, sn_joint_offsets *offsets) {
    sn_record record;
    if (!sn_field_record(k->context, field, &channels, &record)) return;
    sn_offset_curve *parts[] = {offsets->move, offsets->rotate, offsets->scale};
    for (int i = 0; i < 9; i++) {
        read_curve(k, sn_record_get(&record, channels.known[i]), &parts[i / 3][i % 3]);
    }
}

void sn_read_keys(sn_graph_reader *r, sn_field field, bool has_duration, sn_scene_clip *clip) {
    int32_t count =
        sn_field_count(r->context, field, SN_YAML_MAP, "a mapping of joints to their channels");
    key_reader k = {.context = r->context, .clip = clip, .has_duration = has_duration};
    clip->offsets = SN_NEW(r->context, sn_joint_offsets, count);
    if (!clip->offsets) return;
    clip->offset_count = count;
    for (int32_t i = 0; i < count; i++) {
        sn_field item = sn_field_item(field, i);
        clip->offsets[i].joint = sn_look_up_joint(r, item.key);
        read_channels(&k, item, &clip->offsets[i]);
    }
    if (!has_duration) clip->duration = k.last;
}
