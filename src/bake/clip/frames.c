// Which moments of a clip are stored: every source frame, the last tick before each jump, and as
// many more as it takes for straight lines between them to follow the source's curves.
#include "bake/clip/float_range.h"
#include "bake/clip/job.h"
#include "bake/workload.h"
#include "base/hash.h"
#include "scene/travel/travel.h"

#include <stdlib.h>
#include <string.h>

// Of the ten tolerances allowed between frames; the rest is for quantising. A cubic or eased curve
// gets fewer, since its peaks may fall between the probes.
#define ARC_TOLERANCES (10 - SN_BETWEEN_TOLERANCES - 0.25)
#define CURVE_TOLERANCES 5

typedef struct moments {
    sn_clip_job *job;
    int64_t *items; // twice the time, plus 1 if it is no source frame
    size_t count;
} moments;

static int64_t frame_limit(const sn_clip_job *job) {
    return sn_frame_limit(job->scene);
}

static bool refuse_frames(const sn_clip_job *job) {
    return sn_refuse_frames(job->context, job->scene, job->clip);
}

static bool add_moment(moments *m, sn_time time, bool is_source) {
    if (time < 0 || time > m->job->clip->duration) return true;
    m->items = sn_grow(m->job->context, m->items, m->count, sizeof *m->items);
    if (m->items) m->items[m->count++] = 2 * time + !is_source;
    return m->items != NULL;
}

static bool add_key(moments *m, sn_time key_time, bool is_new, bool jumps) {
    sn_time time = key_time - m->job->clip->start;
    return (!is_new || add_moment(m, time, true)) && (!jumps || add_moment(m, time - 1, false));
}

static bool track_jumps_at(const sn_track *track, int32_t key) {
    if (key == 0) return false;
    if (track->interpolation != SN_INTERPOLATE_STEP)
        return track->times[key] == track->times[key - 1];
    size_t width = (size_t)sn_track_width(track->kind);
    const float *value = track->values + (size_t)key * width;
    return memcmp(value, value - width, width * sizeof *value) != 0;
}

static bool add_tracks(moments *m) {
    const sn_scene_clip *clip = m->job->clip;
    for (int32_t i = 0; i < clip->track_count; i++) {
        const sn_track *track = &clip->tracks[i];
        bool is_new =
            i == 0 || track[-1].times != track->times || track[-1].key_count != track->key_count;
        const sn_key_range keys = sn_keys_within(track, clip);
        for (int32_t key = keys.first; key < keys.end; key++) {
            if (!add_key(m, track->times[key], is_new, track_jumps_at(track, key))) return false;
        }
    }
    return true;
}

static bool add_curves(moments *m, const sn_offset_curve *curves, int count) {
    for (const sn_offset_curve *curve = curves; curve < curves + count; curve++) {
        const sn_offset_key *keys = curve->keys;
        for (int32_t i = 0; i < curve->key_count; i++) {
            bool jumps = i > 0 && (keys[i - 1].ease.kind == SN_EASE_HOLD ||
                                   keys[i - 1].time == keys[i].time);
            if (!add_key(m, keys[i].time, true, jumps)) return false;
        }
    }
    return true;
}

static bool has_keys_in_place(const sn_scene_clip *clip) {
    return clip->offset_count > 0 || clip->curve_count > 0;
}

static bool add_offsets(moments *m) {
    const sn_scene_clip *clip = m->job->clip;
    for (int32_t i = 0; i < clip->offset_count; i++) {
        const sn_joint_offsets *o = &clip->offsets[i];
        if (!add_curves(m, o->move, 3) || !add_curves(m, o->rotate, 3) ||
            !add_curves(m, o->scale, 3)) {
            return false;
        }
    }
    for (int32_t i = 0; i < clip->curve_count; i++) {
        if (!add_curves(m, &clip->curves[i].curve, 1)) return false;
    }
    if (!has_keys_in_place(clip) || !(clip->fps > 0)) return true;
    double frames = sn_to_seconds(clip->duration) * clip->fps;
    if (frames > (double)frame_limit(m->job)) return refuse_frames(m->job);
    for (int64_t frame = 1; (double)frame < frames; frame++) {
        if (!add_moment(m, sn_seconds((double)frame / clip->fps), true)) return false;
    }
    return true;
}

// What is left of the pose has a corner wherever the travel has one. With one at most between two
// source frames, the search for curves finds those that matter.
static bool add_travel(moments *m) {
    const sn_scene_clip *clip = m->job->clip;
    if (!clip->travel || sn_is_keyed_at_every_frame(clip)) return true;
    for (int32_t i = 0; i < clip->travel->key_count; i++) {
        sn_time time = sn_spread_time(clip->duration, i, clip->travel->key_count);
        if (!add_moment(m, time, false)) return false;
    }
    return true;
}

static int compare_moments(const void *first, const void *second) {
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

// Leaves `items` as plain times, rising, each once.
static bool list_moments(moments *m) {
    if (!add_moment(m, 0, true) || !add_moment(m, m->job->clip->duration, true) || !add_tracks(m) ||
        !add_offsets(m) || !add_travel(m)) {
        return false;
    }
    qsort(m->items, m->count, sizeof *m->items, compare_moments);
    size_t kept = 0;
    for (size_t i = 0; i < m->count; i++) {
        int64_t item = m->items[i];
        if (kept > 0 && m->items[kept - 1] == item / 2) continue;
        m->job->source_frame_count += item % 2 == 0;
        m->items[kept++] = item / 2;
        if ((int64_t)kept > frame_limit(m->job)) return refuse_frames(m->job);
    }
    m->count = kept;
    return true;
}

static bool check_precision(const sn_clip_job *job, int32_t joint, double distance) {
    const char *name = job->scene->joints[joint].name;
    // Refused here rather than after a long search for frames that could never be good enough.
    if (job->is_demanded && job->joints[joint].grain > job->tolerances[joint]) {
        return SN_FAIL(job->context, job->clip->place,
                       "in clip \"%s\", joint \"%s\" gets %g from the origin, where a float cannot "
                       "hold a tolerance of %g; raise --tolerance",
                       job->clip->name, name, distance, job->tolerances[joint]);
    }
    return true;
}

// Whether the axes are of one length and at right angles, to within about a hundredth.
static bool is_even(const sn_dmatrix *matrix) {
    const sn_dvec3 *axis = matrix->axis;
    const double size = sn_dot(axis[0], axis[0]);
    const double off = fabs(sn_dot(axis[1], axis[1]) - size) +
                       fabs(sn_dot(axis[2], axis[2]) - size) + fabs(sn_dot(axis[0], axis[1])) +
                       fabs(sn_dot(axis[0], axis[2])) + fabs(sn_dot(axis[1], axis[2]));
    return off < size / 64;
}

static bool check_range_between(const sn_clip_job *job, sn_time from, sn_time to,
                                sn_exact_pose *pose) {
    enum { PARTS = 4 };
    for (int i = 1; i < PARTS; i++) {
        sn_evaluate(job->scene, job->clip, from + (to - from) / PARTS * i, pose);
        if (!sn_check_float_range(job->context, job->scene, job->bound->spans, job->clip, pose))
            return false;
    }
    return true;
}

static bool measure_joints(sn_clip_job *job, const moments *m, size_t stride, sn_exact_pose *pose) {
    const sn_scene *scene = job->scene;
    sn_joint_plan *joints = job->joints = SN_NEW(job->context, sn_joint_plan, scene->joint_count);
    sn_dvec3 *scales = SN_NEW(job->context, sn_dvec3, scene->joint_count);
    if (!joints || !scales) return false;
    for (size_t frame = 0; frame < m->count; frame += stride) {
        sn_evaluate(scene, job->clip, m->items[frame], pose);
        if (!sn_check_float_range(job->context, scene, job->bound->spans, job->clip, pose)) {
            return false;
        }
        for (int32_t i = 0; i < scene->joint_count; i++) {
            sn_dvec3 position = pose->model[i].position;
            joints[i].size = sn_max(joints[i].size, sn_longest_axis(&pose->model[i]));
            joints[i].is_uneven |= !is_even(&pose->model[i]);
            const double distance = sn_length(position) + job->bound->shell;
            joints[i].grain = sn_max(joints[i].grain, distance * 0x1p-26);
            if (!check_precision(job, i, distance)) return false;
            int32_t parent = scene->joints[i].parent;
            if (parent == SN_NONE) continue;
            joints[i].bone = sn_max(joints[i].bone,
                                    sn_length(sn_subtract(position, pose->model[parent].position)));
        }
        if (sn_scales_may_swell(scene, pose, scales) && frame > 0 &&
            !check_range_between(job, m->items[frame - stride], m->items[frame], pose))
            return false;
    }
    for (int32_t i = 0; i < scene->joint_count; i++) joints[i].strictest = job->tolerances[i];
    for (int32_t i = scene->joint_count - 1; i >= 0; i--) {
        joints[i].reach = sn_max(joints[i].reach, sn_own_reach(job->bound, i));
        if (scene->joints[i].parent == SN_NONE) continue;
        sn_joint_plan *parent = &joints[scene->joints[i].parent];
        parent->reach = sn_max(parent->reach, joints[i].bone + joints[i].reach);
        parent->strictest = sn_min(parent->strictest, joints[i].strictest);
    }
    return true;
}

typedef struct refiner {
    sn_clip_job *job;
    bool has_curves; // cubic or eased, which can bend more than once between two keys
    const moments *moments;
    size_t span; // the one being refined, which begins at that moment
    int64_t frames_before_span;
    int64_t next_look; // at so many frames between the moments
    sn_exact_pose from, to, exact, line;
} refiner;

static bool line_is_near(refiner *r, sn_time from, sn_time to, sn_time probe, double limit) {
    const double t = (double)(probe - from) / (double)(to - from);
    sn_evaluate(r->job->scene, r->job->clip, probe, &r->exact);
    return sn_line_error(r->job, &r->from, &r->to, t, &r->exact, limit, &r->line) <= limit;
}

// Between linear keys only rotations leave the line: an arc of `a` radians strays from its
// normalised chord by under a^3 / 200, and `a` is under 2.23 times the distance of its quaternions.
static bool arcs_are_plainly_short(const refiner *r) {
    const sn_clip_job *job = r->job;
    if (r->has_curves || job->clip->travel) return false;
    double sum = 0;
    for (int32_t i = 0; i < job->scene->joint_count; i++) {
        const sn_joint_plan *joint = &job->joints[i];
        double agreement = fabs(sn_quat_dot(r->from.local[i].rotation, r->to.local[i].rotation));
        double angle = 2.23 * sqrt(sn_max(2 - 2 * agreement, 0));
        if (joint->is_uneven) return false;
        sum += angle * angle * angle / 200 * joint->reach / joint->strictest;
    }
    return sum <= ARC_TOLERANCES;
}

// A chord strays furthest from an arc or a cubic at the first two of these, and from a parabola at
// the third. They are irrational, so that no number of whole turns can hide between them.
static bool span_is_straight(refiner *r, sn_time from, sn_time to) {
    static const double probes[] = {0.2113248654, 0.7886751346, 0.5, 0.04, 0.36, 0.64, 0.96};
    const double limit = r->has_curves || r->job->clip->travel ? CURVE_TOLERANCES : ARC_TOLERANCES;
    for (size_t i = 0; i < (r->has_curves ? SN_COUNT_OF(probes) : 3); i++) {
        sn_time probe = from + sn_round((double)(to - from) * probes[i]);
        if (probe > from && probe < to && !line_is_near(r, from, to, probe, limit)) return false;
    }
    return true;
}

static bool is_bent(refiner *r, sn_time from, sn_time to) {
    return !arcs_are_plainly_short(r) && !span_is_straight(r, from, to);
}

// What a clip needs is foreseen from a sample. One that seemed to fit may run over by half, so that
// it is not refused only after a minute's work.
static int64_t limit_with_leeway(const sn_clip_job *job) {
    return frame_limit(job) + frame_limit(job) / 2;
}

static bool add_frame(sn_clip_job *job, sn_time time) {
    if (job->slot_count >= limit_with_leeway(job)) return refuse_frames(job);
    job->times = sn_grow(job->context, job->times, (size_t)job->slot_count, sizeof *job->times);
    if (job->times) job->times[job->slot_count++] = time;
    return job->times != NULL;
}

// The frames of a span, were all of it halved as often as the place that lies `share` into it.
static double probe_span(refiner *r, size_t span, double share) {
    const sn_clip_job *job = r->job;
    sn_time from = r->moments->items[span], to = r->moments->items[span + 1];
    const sn_time place = from + (sn_time)(share * (double)(to - from));
    double frames = 1;
    sn_evaluate_local(job->scene, job->clip, from, &r->from);
    sn_evaluate_local(job->scene, job->clip, to, &r->to);
    while (is_bent(r, from, to)) {
        const sn_time middle = from + (to - from) / 2;
        *(place < middle ? &to : &from) = middle;
        sn_evaluate_local(job->scene, job->clip, middle, place < middle ? &r->to : &r->from);
        frames *= 2;
    }
    return frames;
}

typedef struct forecast {
    double likely, least;
} forecast;

// The least lies so many standard errors lower that a few wild spans cannot speak for the rest.
static forecast probe_spans(refiner *r, size_t first, size_t count, size_t probes) {
    const double errors = 2.5, each = (double)count / (double)probes;
    uint64_t chance = first;
    double sum = 0, variance = 0, last = 0;
    for (size_t i = 0; i < probes; i++) {
        const double place = each * ((double)i + sn_random_unit(&chance));
        const size_t span = (size_t)sn_min(place, (double)(count - 1));
        const double frames = probe_span(r, first + span, place - (double)span);
        if (i > 0) variance += (frames - last) * (frames - last) / 2;
        sum += last = frames;
    }
    return (forecast){each * sum, sn_max(each * (sum - errors * sqrt(variance)), (double)count)};
}

// The spans that are left go in stretches of doubling length, since a wild one may be a small part
// of the clip, and is most likely where the frames have begun to pile up.
static forecast foresee(refiner *r, size_t probes) {
    const size_t left = r->moments->count - 1 - r->span;
    forecast all = {(double)r->frames_before_span, (double)r->frames_before_span};
    for (size_t done = 0, count = 1; done < left; done += count, count = done) {
        if (count > left - done) count = left - done;
        const forecast part =
            probe_spans(r, r->span + done, count,
                        2 + probes / 16 + (size_t)((double)probes * (double)count / (double)left));
        all.likely += part.likely;
        all.least += part.least;
    }
    return all;
}

// A closer look costs about a hundredth of reaching the limit, so a glance comes first.
static bool seems_to_fit(refiner *r, int64_t limit) {
    const size_t probes = 64 + (size_t)limit / 4096;
    return 4 * foresee(r, 16).likely < (double)limit || foresee(r, probes).least <= (double)limit;
}

// Whenever the frames between the moments double.
static bool look_ahead(refiner *r) {
    const sn_clip_job *job = r->job;
    if (job->slot_count - (int64_t)r->span < r->next_look) return true;
    const bool is_early = job->slot_count < frame_limit(job) / 32;
    if (!seems_to_fit(r, is_early ? frame_limit(job) : limit_with_leeway(job)))
        return refuse_frames(job);
    r->next_look *= 2;
    sn_evaluate_local(job->scene, job->clip, job->times[job->slot_count - 1], &r->from);
    return true;
}

// Even measuring all of a long take costs seconds. By some of its frames its joints reach no
// further than by all, so they ask for no more frames.
static bool look_over_long_take(refiner *r) {
    enum { MEASURED = 256 };
    const moments *m = r->moments;
    if ((int64_t)m->count < frame_limit(r->job) / 32) return true;
    return measure_joints(r->job, m, 1 + m->count / MEASURED, &r->exact) &&
           (seems_to_fit(r, frame_limit(r->job)) || refuse_frames(r->job));
}

// Adds frames after the last one, whose pose is `from`, up to and including `end`.
static bool add_frames_to(refiner *r, sn_time end) {
    sn_clip_job *job = r->job;
    sn_time start = job->times[job->slot_count - 1];
    sn_evaluate_local(job->scene, job->clip, end, &r->to);
    if (is_bent(r, start, end)) {
        return add_frames_to(r, start + (end - start) / 2) && add_frames_to(r, end);
    }
    sn_exact_pose spare = r->from;
    r->from = r->to;
    r->to = spare;
    return add_frame(job, end) && look_ahead(r);
}

// Exporters write steps between values that differ only by rounding. Those get no frame before
// them.
static bool precedes_no_real_jump(refiner *r, size_t index) {
    const moments *m = r->moments;
    const sn_time time = m->items[index];
    if (index + 1 == m->count || m->items[index + 1] != time + 1) return false;
    sn_evaluate(r->job->scene, r->job->clip, time, &r->exact);
    sn_evaluate_local(r->job->scene, r->job->clip, time + 1, &r->to);
    return sn_line_error(r->job, &r->to, &r->to, 0, &r->exact, 1.0 / 64, &r->line) <= 1.0 / 64;
}

bool sn_choose_frames(sn_clip_job *job) {
    moments m = {.job = job};
    refiner r = {.job = job,
                 .has_curves = has_keys_in_place(job->clip),
                 .moments = &m,
                 .next_look = 64 + frame_limit(job) / 2048};
    for (int32_t i = 0; i < job->clip->track_count; i++) {
        r.has_curves |= job->clip->tracks[i].interpolation == SN_INTERPOLATE_CUBIC;
    }
    sn_exact_pose *poses[] = {&r.from, &r.to, &r.exact, &r.line};
    for (size_t i = 0; i < SN_COUNT_OF(poses); i++) {
        if (!sn_exact_pose_init(job->context, job->scene, poses[i])) return false;
    }
    if (!list_moments(&m) || !look_over_long_take(&r) || !measure_joints(job, &m, 1, &r.exact) ||
        !add_frame(job, 0)) {
        return false;
    }

    sn_evaluate_local(job->scene, job->clip, 0, &r.from);
    for (r.span = 0; r.span + 1 < m.count; r.span++) {
        if (precedes_no_real_jump(&r, r.span + 1)) continue;
        r.frames_before_span = job->slot_count;
        if (!add_frames_to(&r, m.items[r.span + 1])) return false;
    }
    return true;
}
