#include "formats/bvh/keys.h"

#include "base/geometry.h"

static const sn_track_kind kinds[] = {SN_TRACK_ROTATION, SN_TRACK_TRANSLATION, SN_TRACK_SCALE};

static bool has_channel(const sn_bvh_joint *joint, sn_track_kind kind) {
    for (int32_t i = 0; i < joint->channel_count; i++) {
        if (joint->channels[i].kind == kind) return true;
    }
    return false;
}

bool sn_bvh_begin_keys(sn_context *context, sn_bvh_keys *keys, size_t most_frames) {
    sn_scene_clip *clip = keys->clip;
    clip->tracks = SN_NEW(context, sn_track, keys->skeleton->column_count);
    keys->values = SN_NEW(context, float *, keys->skeleton->column_count);
    if (!clip->tracks || !keys->values) return false;
    for (int32_t joint = 0; joint < keys->skeleton->joint_count; joint++) {
        for (size_t i = 0; i < SN_COUNT_OF(kinds); i++) {
            if (!has_channel(&keys->skeleton->joints[joint], kinds[i])) continue;
            float *values = SN_NEW(context, float, most_frames *(size_t)sn_track_width(kinds[i]));
            if (!values) return false;
            keys->values[clip->track_count] = values;
            clip->tracks[clip->track_count++] =
                (sn_track){.kind = kinds[i], .target = joint, .values = values};
        }
    }
    return true;
}

// Most exporters write a joint's whole position, and some only how far it is from its OFFSET. The
// joints below the root hardly move, so they tell which.
static bool positions_add(const sn_bvh_skeleton *skeleton, const double *row) {
    double from_zero = 0, from_offset = 0;
    for (int32_t j = 0; j < skeleton->joint_count; j++) {
        const sn_bvh_joint *joint = &skeleton->joints[j];
        for (int32_t i = 0; joint->parent != SN_NONE && i < joint->channel_count; i++) {
            if (joint->channels[i].kind != SN_TRACK_TRANSLATION) continue;
            double value = row[joint->first_column + i];
            from_zero += fabs(value);
            from_offset += fabs(value - joint->offset[joint->channels[i].axis]);
        }
    }
    return from_zero < from_offset;
}

// The channel listed first is the outermost turn.
static void write_rotation(const sn_bvh_joint *joint, const double *cells, float *out) {
    sn_dquat q = {0, 0, 0, 1};
    for (int32_t i = 0; i < joint->channel_count; i++) {
        if (joint->channels[i].kind != SN_TRACK_ROTATION || cells[i] == 0) continue;
        q = sn_quat_multiply(q, sn_quat_about(joint->channels[i].axis, cells[i]));
    }
    out[0] = (float)q.x;
    out[1] = (float)q.y;
    out[2] = (float)q.z;
    out[3] = (float)q.w;
}

static void write_vector(const sn_bvh_joint *joint, const double *cells, sn_track_kind kind,
                         bool adds, float *out) {
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = kind == SN_TRACK_SCALE ? 1 : (float)joint->offset[axis];
    }
    for (int32_t i = 0; i < joint->channel_count; i++) {
        int axis = joint->channels[i].axis;
        if (joint->channels[i].kind != kind) continue;
        out[axis] = (float)(adds ? cells[i] + joint->offset[axis] : cells[i]);
    }
}

void sn_bvh_add_frame(sn_bvh_keys *keys, const double *row) {
    if (keys->frame_count == 0) keys->positions_add = positions_add(keys->skeleton, row);
    for (int32_t i = 0; i < keys->clip->track_count; i++) {
        sn_track_kind kind = keys->clip->tracks[i].kind;
        const sn_bvh_joint *joint = &keys->skeleton->joints[keys->clip->tracks[i].target];
        const double *cells = row + joint->first_column;
        float *out = keys->values[i] + (size_t)keys->frame_count * (size_t)sn_track_width(kind);
        if (kind == SN_TRACK_ROTATION) {
            write_rotation(joint, cells, out);
        } else {
            write_vector(joint, cells, kind, keys->positions_add && kind != SN_TRACK_SCALE, out);
        }
    }
    keys->frame_count++;
}

bool sn_bvh_end_keys(sn_context *context, sn_bvh_keys *keys, double frame_time) {
    if (keys->clip->track_count == 0) return true; // and no row has borne out the frame count
    sn_time *times = SN_NEW(context, sn_time, keys->frame_count);
    if (!times) return false;
    for (int32_t i = 0; i < keys->frame_count; i++) times[i] = sn_seconds(i * frame_time);
    for (int32_t i = 0; i < keys->clip->track_count; i++) {
        keys->clip->tracks[i].key_count = keys->frame_count;
        keys->clip->tracks[i].times = times;
    }
    return true;
}
