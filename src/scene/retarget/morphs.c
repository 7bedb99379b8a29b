// Between two rigs, morphs and curves go by their names alone. A name may also be one of a VRM's
// expressions, which moves several morphs.
#include "scene/retarget/keys.h"

#include "scene/clip/evaluate.h"

#include <string.h>

// A clip's tracks and curves, by the names of their morphs.
typedef struct keyed_names {
    sn_name_index tracks, curves;
} keyed_names;

static bool add_name(const sn_retargeter *r, sn_name_index *index, int32_t morph, int32_t value) {
    const char *name = r->source.morphs[morph].name;
    return !name[0] || sn_name_add(r->context, index, name, value);
}

static bool index_keyed(const sn_retargeter *r, const sn_scene_clip *clip, keyed_names *names) {
    bool done = true;
    for (int32_t i = 0; done && i < clip->track_count; i++) {
        const sn_track *track = &clip->tracks[i];
        done = track->kind != SN_TRACK_MORPH || add_name(r, &names->tracks, track->target, i);
    }
    for (int32_t i = 0; done && i < clip->curve_count; i++)
        done = add_name(r, &names->curves, clip->curves[i].morph, i);
    return done;
}

static const sn_track *track_named(const sn_scene_clip *clip, const keyed_names *names,
                                   const char *name) {
    const int32_t track = sn_name_find(&names->tracks, name);
    return track == SN_NONE ? NULL : &clip->tracks[track];
}

bool sn_keys_expressions_of(const sn_scene *source, const sn_scene *target) {
    const sn_rig_options *options = &target->rig_options;
    for (int32_t i = 0; i < options->expression_part_count; i++) {
        for (int32_t k = 0; k < source->morph_count; k++) {
            if (source->morphs[k].joint == SN_NONE &&
                strcmp(source->morphs[k].name, options->expression_parts[i].expression) == 0)
                return true;
        }
    }
    return false;
}

// One part of an expression that the clip keys.
typedef struct pull {
    int32_t curve; // the source's
    double weight;
    float *sums; // of the morph, at each moment
} pull;

// Expressions that move one morph add up, so they are sampled at the same moments.
static bool sum_pulls(const sn_retargeter *r, const sn_scene_clip *clip, sn_moments moments,
                      const pull *pulls, int32_t count) {
    sn_exact_pose pose;
    if (!sn_exact_pose_init(r->context, &r->source, &pose)) return false;
    for (int32_t k = 0; k < moments.count; k++) {
        sn_evaluate_local(&r->source, clip, moments.times[k] - clip->start, &pose);
        for (const pull *p = pulls; p < pulls + count; p++)
            p->sums[k] += (float)(p->weight * sn_clamp(pose.weights[p->curve], 0, 1));
    }
    return true;
}

static bool add_expressions(const sn_retargeter *r, const sn_scene_clip *clip, sn_moments moments,
                            const keyed_names *names, const bool *is_keyed, sn_scene_clip *out) {
    const sn_rig_options *options = &r->target.rig_options;
    pull *pulls = SN_NEW(r->context, pull, options->expression_part_count);
    float **sums = SN_NEW(r->context, float *, r->target.morph_count);
    if (!pulls || !sums) return false;
    int32_t count = 0;
    for (int32_t i = 0; i < options->expression_part_count; i++) {
        const sn_expression_part *part = &options->expression_parts[i];
        const sn_track *track = track_named(clip, names, part->expression);
        if (!track || is_keyed[part->morph]) continue;
        if (!sums[part->morph]) {
            sums[part->morph] = SN_NEW(r->context, float, moments.count);
            if (!sums[part->morph]) return false;
            out->tracks[out->track_count++] =
                (sn_track){SN_TRACK_MORPH, part->morph,   SN_INTERPOLATE_LINEAR,
                           moments.count,  moments.times, sums[part->morph]};
        }
        pulls[count++] = (pull){track->target, part->weight, sums[part->morph]};
    }
    return count == 0 || sum_pulls(r, clip, moments, pulls, count);
}

bool sn_carry_morphs(const sn_retargeter *r, const sn_scene_clip *clip, sn_moments moments,
                     sn_scene_clip *out) {
    bool *is_keyed = SN_NEW(r->context, bool, r->target.morph_count);
    out->curves = SN_NEW(r->context, sn_weight_curve, r->target.morph_count);
    keyed_names names = {0};
    if (!is_keyed || !out->curves || !index_keyed(r, clip, &names)) return false;
    for (int32_t i = 0; r->source.morph_count > 0 && i < r->target.morph_count; i++) {
        const char *name = r->target.morphs[i].name;
        const int32_t curve = sn_name_find(&names.curves, name);
        if (curve != SN_NONE)
            out->curves[out->curve_count++] = (sn_weight_curve){i, clip->curves[curve].curve};
        const sn_track *track = track_named(clip, &names, name);
        if (!track) continue;
        is_keyed[i] = true;
        out->tracks[out->track_count] = *track;
        out->tracks[out->track_count++].target = i;
    }
    return add_expressions(r, clip, moments, &names, is_keyed, out);
}
