// Finds the lowest precisions that keep a clip within the bound. Levers give the first guess; what
// decides is the runtime's own output, against the source, at every frame.
#include "bake/clip/job.h"
#include "bake/timing.h"

#include <float.h>

typedef struct trial {
    const sn_clip_job *job;
    sn_exact_pose exact;
    sn_tiled_pose pose;
    sn_matrix *model;
    bool *joint_is_off; // it, or a joint that it carries, is outside the bound
    bool morph_is_off;
    double at_shell, at_most;
} trial;

static sn_precision precision_for(const sn_lane_track *track) {
    // What a dropped track loses is the same in every frame and adds up along a chain, so it gets
    // less of the budget than rounding does.
    const double dropped = track->budget / 8;
    if (track->from_rest * track->lever <= dropped) return SN_AT_REST;
    if (track->spread * track->lever <= dropped) return SN_CONSTANT;
    return track->spread / INT16_MAX * track->lever <= track->budget ? SN_COARSE : SN_FINE;
}

static void measure_frame(trial *t, const sn_clip_poses *poses, sn_time time) {
    const sn_clip_job *job = t->job;
    const sn_bound *bound = job->bound;
    sn_cursor cursor = sn_seek_poses(poses, time);
    job->kernels->sampler.sample(job->rig, &cursor, &t->pose);
    job->kernels->to_model(job->rig, &t->pose, t->model);
    sn_evaluate(job->scene, job->clip, time, &t->exact);
    for (int32_t i = 0; i < job->rig->joint_count; i++) {
        sn_dmatrix baked = sn_dmatrix_of(&t->model[i]);
        sn_joint_error error =
            sn_joint_error_of(bound, i, job->sizes[i], &t->exact.model[i], &baked);
        if (!isfinite(error.at_most)) error = (sn_joint_error){FLT_MAX, FLT_MAX};
        t->at_shell = sn_max(t->at_shell, error.at_shell);
        t->at_most = sn_max(t->at_most, error.at_most);
        t->joint_is_off[i] |= error.at_most > bound->tolerance;
    }
    for (int32_t i = 0; i < job->rig->morph_count; i++) {
        double weight = sn_morph_in_tiles(job->rig, t->pose.tiles, i);
        double error = isfinite(weight)
                           ? fabs(weight - t->exact.weights[i]) * bound->morph_levers[i]
                           : FLT_MAX;
        t->at_most = sn_max(t->at_most, error);
        t->morph_is_off |= error > bound->tolerance;
    }
}

static void measure(trial *t, const sn_clip_poses *poses) {
    const sn_clip_job *job = t->job;
    t->at_shell = t->at_most = 0;
    t->morph_is_off = false;
    for (int32_t i = 0; i < job->rig->joint_count; i++) t->joint_is_off[i] = false;
    for (int32_t frame = 0; frame < job->frame_count; frame++)
        measure_frame(t, poses, job->times[frame]);
    for (int32_t i = job->rig->joint_count - 1; i >= 0; i--) {
        int32_t parent = job->rig->joints[i].parent;
        if (parent != SN_NONE) t->joint_is_off[parent] |= t->joint_is_off[i];
    }
}

// Cuts the budgets of the tracks to blame until one gains precision. False if none can.
static bool tighten(const trial *t) {
    const sn_clip_job *job = t->job;
    bool changed = false;
    for (int round = 0; round < 64 && !changed; round++) {
        for (sn_lane_track *track = job->tracks; track < job->tracks + job->track_count; track++) {
            if (track->joint == SN_NONE ? !t->morph_is_off : !t->joint_is_off[track->joint])
                continue;
            track->budget *= 0.6;
            changed |= precision_for(track) != track->precision;
            track->precision = precision_for(track);
        }
    }
    return changed;
}

static bool report_miss(const trial *t) {
    const sn_clip_job *job = t->job;
    bool is_fatal = job->bound->is_demanded || t->at_most >= FLT_MAX;
    (is_fatal ? sn_report_error
              : sn_warn)(job->context, job->clip->place,
                         "clip \"%s\" is off by up to %.3g with every bit of a float, which is "
                         "above the tolerance of "
                         "%.3g; move it nearer to the origin, or raise --tolerance",
                         job->clip->name, t->at_most, job->bound->tolerance);
    return !is_fatal;
}

static void write_clip(const trial *t, const sn_clip_poses *poses, size_t size, sn_writer *writer) {
    const sn_clip_job *job = t->job;
    uint64_t frame_bytes = (uint64_t)job->rig->joint_count * sizeof(sn_transform) +
                           (uint64_t)job->rig->morph_count * sizeof(float);
    sn_clip_record record = sn_timing_record(writer, job->clip);
    record.poses_size = (uint32_t)size;
    record.raw_bytes = frame_bytes * (uint64_t)job->source_frame_count;
    record.max_error = (float)t->at_shell;
    record.poses = sn_write_aligned(writer, SN_SECTION_POSES, poses, size);
    sn_write(writer, SN_SECTION_CLIPS, &record, sizeof record);
}

static bool begin_trial(const sn_clip_job *job, trial *t) {
    void *memory = sn_alloc(job->context, sn_tiled_pose_size(job->rig->tile_count), 1);
    t->job = job;
    t->model = SN_NEW(job->context, sn_matrix, job->rig->joint_count);
    t->joint_is_off = SN_NEW(job->context, bool, job->rig->joint_count);
    if (!memory || !t->model || !t->joint_is_off) return false;
    t->pose = sn_tiled_pose_at(memory, job->rig->tile_count);
    return sn_exact_pose_init(job->context, job->scene, &t->exact);
}

bool sn_bake_clip(sn_clip_job *job, sn_writer *writer) {
    trial t = {0};
    if (!sn_choose_frames(job) || !sn_gather_tracks(job) || !begin_trial(job, &t)) return false;
    for (sn_lane_track *track = job->tracks; track < job->tracks + job->track_count; track++) {
        track->budget = job->bound->tolerance;
        track->precision = precision_for(track);
    }
    for (;;) {
        sn_mark mark = sn_context_mark(job->context);
        size_t size = 0;
        const sn_clip_poses *poses = sn_encode_clip(job, &size);
        if (!poses) return false;
        measure(&t, poses);
        bool holds = t.at_most <= job->bound->tolerance;
        if (holds || !tighten(&t)) {
            write_clip(&t, poses, size, writer);
            return holds || report_miss(&t);
        }
        sn_context_rewind(job->context, mark);
    }
}
