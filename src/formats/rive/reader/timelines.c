#include "formats/rive/reader/reading.h"

#include <math.h>

static float seconds_of(const sn_rive_timeline *timeline, uint32_t frame) {
    return timeline->fps == 0 ? 0 : (float)frame / (float)timeline->fps;
}

bool sn_rive_take_timeline(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_artboard *artboard = reading->artboard;
    if (!artboard) return true;
    sn_rive_timeline *timeline =
        SN_RIVE_APPEND(reading, artboard->timelines, artboard->timeline_count);
    if (!timeline) return false;
    uint32_t loop = sn_rive_get_uint(object, SN_RIVE_P_LOOP);
    bool has_work_area = sn_rive_get_uint(object, SN_RIVE_P_HAS_WORK_AREA);
    *timeline = (sn_rive_timeline){
        .name = sn_rive_get_text(reading->context, object, SN_RIVE_P_ANIMATION_NAME),
        .fps = sn_rive_get_uint(object, SN_RIVE_P_FPS),
        .frames = sn_rive_get_uint(object, SN_RIVE_P_FRAMES),
        .has_work_area = has_work_area,
        .is_quantized = sn_rive_get_uint(object, SN_RIVE_P_QUANTIZE),
        .first_frame = has_work_area ? sn_rive_get_uint(object, SN_RIVE_P_WORK_START) : 0,
        .last_frame =
            sn_rive_get_uint(object, has_work_area ? SN_RIVE_P_WORK_END : SN_RIVE_P_FRAMES),
        .speed = sn_rive_get_float(object, SN_RIVE_P_TIMELINE_SPEED),
        .loop = loop <= SN_RIVE_PING_PONG ? (sn_rive_loop)loop : SN_RIVE_ONE_SHOT,
        .byte = object->byte,
    };
    timeline->start = seconds_of(timeline, timeline->first_frame);
    timeline->end = seconds_of(timeline, timeline->last_frame);
    timeline->length = fabsf(timeline->end - timeline->start);
    reading->timeline = timeline;
    reading->track = NULL;
    reading->keyed_id = SN_RIVE_NONE;
    return timeline->name != NULL;
}

bool sn_rive_take_keyed_object(sn_rive_reading *reading, const sn_rive_object *object) {
    reading->keyed_id = sn_rive_get_id(object, SN_RIVE_P_KEYED_ID);
    reading->keyed_count++;
    return true;
}

bool sn_rive_take_track(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_timeline *timeline = reading->timeline;
    if (!timeline) return true;
    reading->host = SN_RIVE_T_KEYED_PROPERTY;
    reading->track = SN_RIVE_APPEND(reading, timeline->tracks, timeline->track_count);
    if (!reading->track) return false;
    *reading->track = (sn_rive_track){.component = reading->keyed_id,
                                      .property = sn_rive_get_uint(object, SN_RIVE_P_KEYED_KEY),
                                      .group = reading->keyed_count};
    return true;
}

// A key of another kind than its property writes nothing in Rive.
static bool fits_property(const sn_rive_object *key, uint32_t property) {
    switch (sn_rive_wire_of(property)) {
    case SN_RIVE_WIRE_UINT: return key->type == SN_RIVE_T_ID_KEY || key->type == SN_RIVE_T_UINT_KEY;
    case SN_RIVE_WIRE_INT: return key->type == SN_RIVE_T_INT_KEY;
    case SN_RIVE_WIRE_BOOL: return key->type == SN_RIVE_T_BOOL_KEY;
    case SN_RIVE_WIRE_FLOAT: return key->type == SN_RIVE_T_NUMBER_KEY;
    case SN_RIVE_WIRE_COLOR: return key->type == SN_RIVE_T_COLOR_KEY;
    case SN_RIVE_WIRE_BYTES: return key->type == SN_RIVE_T_STRING_KEY;
    default: return key->type == SN_RIVE_T_CALLBACK_KEY;
    }
}

bool sn_rive_take_key(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_track *track = reading->track;
    if (!track || !fits_property(object, track->property)) return true;
    sn_rive_key *key = SN_RIVE_APPEND(reading, track->keys, track->key_count);
    if (!key) return false;
    uint32_t frame = sn_rive_get_uint(object, SN_RIVE_P_FRAME);
    bool can_move = object->type == SN_RIVE_T_NUMBER_KEY || object->type == SN_RIVE_T_COLOR_KEY;
    *key = (sn_rive_key){
        .time = seconds_of(reading->timeline, frame),
        .frame = frame,
        .value = sn_rive_typed_value(object).value,
        .is_held = !can_move || sn_rive_get_uint(object, SN_RIVE_P_INTERPOLATION) == 0,
        .interpolator = sn_rive_get_id(object, SN_RIVE_P_KEY_INTERPOLATOR),
    };
    return true;
}

static bool is_on_a_property(const sn_rive_artboard *artboard, const sn_rive_track *track) {
    return track->component >= 0 && track->component < artboard->component_count &&
           sn_rive_has(artboard->components[track->component].object.type, track->property);
}

static bool lacks_an_interpolator(const sn_rive_artboard *artboard, const sn_rive_track *track) {
    for (int32_t i = 0; i < track->key_count; i++) {
        int32_t id = track->keys[i].interpolator;
        if (id != SN_RIVE_NONE && !sn_rive_names_a(artboard, id, SN_RIVE_T_INTERPOLATOR)) {
            return true;
        }
    }
    return false;
}

// Keeps the tracks that Rive plays, and returns how many keyed objects a bad interpolator cost.
static int32_t drop_broken_tracks(const sn_rive_artboard *artboard, sn_rive_timeline *timeline) {
    sn_rive_track *tracks = timeline->tracks;
    int32_t kept = 0, lost = 0;
    for (int32_t i = 0; i < timeline->track_count;) {
        int32_t group = tracks[i].group, kept_before = kept;
        bool is_broken = false;
        for (; i < timeline->track_count && tracks[i].group == group; i++) {
            if (tracks[i].key_count == 0 || !is_on_a_property(artboard, &tracks[i])) continue;
            is_broken = is_broken || lacks_an_interpolator(artboard, &tracks[i]);
            tracks[kept++] = tracks[i];
        }
        if (is_broken) kept = kept_before;
        lost += is_broken;
    }
    timeline->track_count = kept;
    return lost;
}

static bool add_fault(sn_rive_reading *reading, sn_rive_fault_kind kind, int32_t timeline,
                      int32_t id) {
    size_t byte = reading->artboard->timelines[timeline].byte;
    sn_rive_fault *fault = sn_rive_add_fault(reading, kind, id, byte);
    if (fault) fault->timeline = timeline;
    return fault != NULL;
}

bool sn_rive_finish_timelines(sn_rive_reading *reading) {
    for (int32_t t = 0; t < reading->artboard->timeline_count; t++) {
        sn_rive_timeline *timeline = &reading->artboard->timelines[t];
        int32_t lost = drop_broken_tracks(reading->artboard, timeline);
        if (lost > 0 && !add_fault(reading, SN_RIVE_BAD_INTERPOLATOR, t, lost)) return false;
        bool is_empty =
            timeline->fps == 0 || (timeline->loop != SN_RIVE_ONE_SHOT && timeline->length == 0);
        if (is_empty && !add_fault(reading, SN_RIVE_EMPTY_LOOP, t, SN_RIVE_NONE)) return false;
        for (int32_t i = 0; i < timeline->track_count; i++) {
            sn_rive_track *track = &timeline->tracks[i];
            if (!sn_rive_need_cell(reading, track->component, track->property, &track->cell)) {
                return false;
            }
            timeline->has_callbacks = timeline->has_callbacks || track->cell == SN_RIVE_NONE;
        }
    }
    return true;
}
