// Quantises a segment from the root down, so that each joint knows where its parent has ended up.
#include "bake/clip/segment.h"

static sn_fit *fit_of(const sn_segment_job *s, const sn_lane_track *track) {
    return &s->fits[track - s->clip->tracks];
}

static const float *key_at(const sn_segment_job *s, const sn_lane_track *track, int32_t frame) {
    return track->is_held ? track->middle : track->keys[s->first_slot + s->slots[frame]];
}

// Returns what one unit of the numbers is at most, in the track's own units.
static double gather_numbers(const sn_segment_job *s, const sn_lane_track *track,
                             sn_numbers *numbers) {
    const sn_patch *patch = &s->clip->patches[track->patch];
    numbers->frame_count = s->frame_count;
    numbers->rows = (int32_t)sn_rows_of(patch->kind);
    if (sn_is_rotation(track)) {
        sn_dquat rotations[SN_MAX_SEGMENT_FRAMES] = {{0}};
        for (int32_t frame = 0; frame < s->frame_count; frame++) {
            const float *key = key_at(s, track, frame);
            rotations[frame] = sn_quat_normalize((sn_dquat){key[0], key[1], key[2], key[3]});
        }
        fit_of(s, track)->changes_sign = sn_project_rotations(rotations, numbers);
        return 2.0 / SN_ROTATION_RADIUS;
    }
    const sn_tile *base = s->clip->bases[track->patch];
    for (int32_t frame = 0; frame < s->frame_count; frame++) {
        for (int row = 0; row < numbers->rows; row++) {
            numbers->at[frame][row] =
                ((double)key_at(s, track, frame)[row] - base->rows[row][track->lane]) / patch->unit;
        }
    }
    sn_measure_numbers(numbers);
    return patch->unit;
}

// Each number takes its nearest key. A held track keeps to its origin, until the bound is missed by
// so much that it may be to blame.
static void round_track(const sn_segment_job *s, const sn_lane_track *track, double leeway) {
    sn_fit *fit = fit_of(s, track);
    sn_numbers numbers;
    const double unit = gather_numbers(s, track, &numbers);
    const double wanted = track->is_held && leeway > 0.25 ? 2 : track->grain * leeway / unit;
    const double step = sn_step_of((uint32_t)sn_shape_finely(&numbers, sn_step_code(wanted), fit));
    for (int32_t frame = 0; frame < s->frame_count; frame++) {
        for (int row = 0; row < numbers.rows; row++) {
            fit->keys[frame][row] = sn_nearest_key(
                (numbers.at[frame][row] - fit->origins[row]) / step, fit->widths[row]);
        }
    }
}

static sn_dvec3 number_at(const sn_fit *fit, int32_t frame) {
    const uint32_t *key = fit->keys[frame];
    const double step = sn_step_of(fit->step);
    return (sn_dvec3){fit->origins[0] + step * key[0], fit->origins[1] + step * key[1],
                      fit->origins[2] + step * key[2]};
}

static sn_dquat rotation_at(const sn_fit *fit, int32_t frame) {
    const double radius = SN_ROTATION_RADIUS;
    const sn_dvec3 p = number_at(fit, frame);
    const double factor = 2 * radius / (sn_dot(p, p) + radius * radius);
    return (sn_dquat){p.x * factor, p.y * factor, p.z * factor, factor * radius - 1};
}

static sn_dvec3 vector_at(const sn_segment_job *s, const sn_lane_track *track, int32_t frame) {
    const sn_tile *base = s->clip->bases[track->patch];
    const int32_t lane = track->lane;
    return sn_add(
        (sn_dvec3){base->rows[0][lane], base->rows[1][lane], base->rows[2][lane]},
        sn_times(number_at(fit_of(s, track), frame), s->clip->patches[track->patch].unit));
}

static sn_dmatrix *model_of(const sn_segment_job *s, int32_t joint) {
    return s->model + (size_t)joint * (size_t)s->frame_count;
}

static void place_joint(const sn_segment_job *s, int32_t index, bool with_exact_rotation) {
    const sn_joint_plan *joint = &s->clip->joints[index];
    sn_lane_track *const *tracks = joint->tracks;
    const int32_t parent = s->clip->scene->joints[index].parent;
    sn_dtransform local = joint->held;
    for (int32_t frame = 0; frame < s->frame_count; frame++) {
        if (with_exact_rotation) {
            local.rotation = s->exact[s->slots[frame]].local[index].rotation;
        } else if (tracks[SN_ROTATION]) {
            local.rotation = rotation_at(fit_of(s, tracks[SN_ROTATION]), frame);
        }
        if (tracks[SN_TRANSLATION]) local.translation = vector_at(s, tracks[SN_TRANSLATION], frame);
        if (tracks[SN_SCALE]) local.scale = vector_at(s, tracks[SN_SCALE], frame);
        const sn_dmatrix matrix = sn_compose(&local);
        model_of(s, index)[frame] =
            parent == SN_NONE ? matrix : sn_matrix_multiply(&model_of(s, parent)[frame], &matrix);
    }
}

static void quantize_joint(const sn_segment_job *s, int32_t index) {
    const sn_joint_plan *joint = &s->clip->joints[index];
    for (int part = 0; part < SN_PARTS; part++) {
        if (joint->tracks[part] && !(part == SN_ROTATION && joint->is_steered))
            round_track(s, joint->tracks[part], s->leeway[index]);
    }
    if (joint->is_steered) {
        place_joint(s, index, true);
        sn_steer_joint(s, index, model_of(s, index), fit_of(s, joint->tracks[SN_ROTATION]));
    }
    if (joint->is_above_steered) place_joint(s, index, false);
}

void sn_quantize_segment(sn_segment_job *segment) {
    const sn_clip_job *job = segment->clip;
    const int32_t joint_count = job->scene->joint_count;
    for (int32_t i = 0; i < joint_count; i++) quantize_joint(segment, i);
    for (const sn_lane_track *t = job->tracks; t < job->tracks + job->track_count; t++) {
        if (t->joint == SN_NONE && t->storage == SN_RANGED)
            round_track(segment, t, segment->leeway[joint_count]);
    }
}
