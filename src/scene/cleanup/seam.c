// Each end of a loop goes halfway to meet the other, first in pose and then in velocity.
#include "scene/cleanup/job.h"

#include "scene/travel/extract.h"

// Less than this in one pass, like less than SN_LEAST_LOOP_TRAVEL, is drift that the seam takes up.
#define LEAST_TURN (SN_PI / 9)

#define VELOCITY_BLEND 0.15 // seconds

// The job's poses are the clip's first and last.
static bool measure_course(const sn_cleanup_job *job, int32_t joint, sn_course *course) {
    const sn_dmatrix *first = &job->pose.model[joint], *last = &job->other.model[joint];
    const uint32_t axes = job->clip->options.root_axes;
    *course = (sn_course){.body.joint = joint, .from = first->position};
    if (axes & SN_AXIS_YAW) sn_yaw_between(first, last, &course->yaw);
    if (fabs(course->yaw) < LEAST_TURN) course->yaw = 0;
    course->chord =
        sn_on_axes(sn_subtract(last->position, first->position), axes | SN_AXIS_X | SN_AXIS_Z);
    if (course->yaw != 0 || sn_length(course->chord) > SN_LEAST_LOOP_TRAVEL * job->size)
        return true;
    course->chord = (sn_dvec3){0, 0, 0};
    return false;
}

// It is that of the topmost joint, from the hips up, that has one.
bool sn_find_course(sn_cleanup_job *job, sn_course *course) {
    sn_evaluate(job->scene, job->clip, 0, &job->pose);
    sn_evaluate(job->scene, job->clip, job->clip->duration, &job->other);
    *course = (sn_course){.body.joint = SN_NONE};
    for (int32_t joint = job->hips; joint != SN_NONE; joint = job->scene->joints[joint].parent) {
        sn_course found;
        if (measure_course(job, joint, &found)) *course = found;
    }
    return course->body.joint == SN_NONE ||
           sn_list_carried(job->context, job->scene, job->clip, &course->body);
}

static sn_placement along_course(const sn_course *course, double share) {
    const double yaw = course->yaw * share;
    const double length = course->yaw != 0 ? sn_sin(yaw / 2) / sn_sin(course->yaw / 2) : share;
    sn_dvec3 way = sn_times(sn_turn_by_yaw(course->chord, (yaw - course->yaw) / 2), length);
    way.y = course->chord.y * share;
    return (sn_placement){sn_subtract(sn_add(course->from, way), sn_turn_by_yaw(course->from, yaw)),
                          yaw};
}

static void follow_course(sn_cleanup_job *job, const sn_course *course, bool backward,
                          const sn_frames *frames) {
    for (int32_t k = 0; k < frames->count && course->body.carried_count > 0; k++) {
        sn_placement place = along_course(course, (double)k / (frames->count - 1));
        if (backward) place = (sn_placement){sn_seen_from(place, (sn_dvec3){0, 0, 0}), -place.yaw};
        sn_get_frame(frames, k, &job->pose);
        sn_add_travel(job->scene, &course->body, place, &job->pose);
        for (int32_t i = 0; i < course->body.carried_count; i++) {
            int32_t joint = course->body.carried[i];
            sn_frame_joints(frames, k)[joint] = sn_transform_of(&job->pose.local[joint]);
        }
    }
}

// One part of a joint, or one morph, through the frames.
typedef struct channel {
    const sn_frames *frames;
    sn_track_kind kind;
    int32_t target;
} channel;

static sn_dvec3 change_between(channel c, int32_t from, int32_t to) {
    if (c.kind == SN_TRACK_MORPH) {
        double before = sn_frame_weights(c.frames, from)[c.target];
        return (sn_dvec3){sn_frame_weights(c.frames, to)[c.target] - before, 0, 0};
    }
    const sn_dtransform a = sn_dtransform_of(&sn_frame_joints(c.frames, from)[c.target]);
    const sn_dtransform b = sn_dtransform_of(&sn_frame_joints(c.frames, to)[c.target]);
    if (c.kind == SN_TRACK_TRANSLATION) return sn_subtract(b.translation, a.translation);
    if (c.kind == SN_TRACK_SCALE) return sn_subtract(b.scale, a.scale);
    return sn_vector_of_turn(sn_quat_multiply(sn_quat_inverse(a.rotation), b.rotation));
}

static void apply_change(channel c, int32_t frame, sn_dvec3 change) {
    if (c.kind == SN_TRACK_MORPH) {
        float *weight = &sn_frame_weights(c.frames, frame)[c.target];
        *weight = (float)(*weight + change.x);
        return;
    }
    sn_transform *joint = &sn_frame_joints(c.frames, frame)[c.target];
    if (c.kind == SN_TRACK_ROTATION) {
        joint->rotation =
            sn_quat_of(sn_quat_multiply(sn_dquat_of(joint->rotation), sn_turn_of_vector(change)));
        return;
    }
    sn_vec3 *vector = c.kind == SN_TRACK_SCALE ? &joint->scale : &joint->translation;
    *vector = sn_vec3_of(sn_add(sn_dvec3_of(*vector), change));
}

// Both reaches are in frames, and at most half of the loop.
static void close_channel(channel c, double reach, double velocity_reach) {
    const double rounding = 1e-7;
    const int32_t last = c.frames->count - 1;
    const sn_dvec3 gap = change_between(c, last, 0);
    for (int32_t k = 0; k < reach && sn_length(gap) > rounding; k++) {
        apply_change(c, k, sn_times(gap, -sn_position_share(k, reach) / 2));
        apply_change(c, last - k, sn_times(gap, sn_position_share(k, reach) / 2));
    }
    if (velocity_reach < 2) return;
    const sn_dvec3 kink = sn_subtract(change_between(c, last - 1, last), change_between(c, 0, 1));
    for (int32_t k = 1; k < velocity_reach && sn_length(kink) > rounding; k++) {
        double share = sn_velocity_share(k, velocity_reach) / sn_velocity_share(1, velocity_reach);
        apply_change(c, k, sn_times(kink, share / 2));
        apply_change(c, last - k, sn_times(kink, share / 2));
    }
}

bool sn_close_seam(sn_cleanup_job *job, const sn_frames *frames) {
    const sn_time blend = job->clip->options.cleanup.seam_blend;
    double reach = (frames->count - 1) / 2.0;
    if (blend > 0) reach = sn_min(reach, sn_frames_in(frames, sn_to_seconds(blend)));
    const double velocity_reach = sn_min(reach, sn_max(sn_frames_in(frames, VELOCITY_BLEND), 2));
    sn_course course;
    if (!sn_find_course(job, &course)) return false;
    follow_course(job, &course, true, frames);
    for (sn_track_kind kind = SN_TRACK_ROTATION; kind <= SN_TRACK_MORPH; kind++) {
        int32_t count = kind == SN_TRACK_MORPH ? job->scene->morph_count : job->scene->joint_count;
        for (int32_t i = 0; i < count; i++)
            close_channel((channel){frames, kind, i}, reach, velocity_reach);
    }
    follow_course(job, &course, false, frames);
    return true;
}
