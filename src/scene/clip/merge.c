#include "scene/clip/merge.h"

#include "scene/clip/evaluate.h"
#include "scene/clip/namesakes.h"

#define SAME_BONES 0.01 // of their length

typedef struct adoption {
    sn_context *context;
    const sn_scene *scene, *source;
    const sn_scene_clip *clip;
    sn_place place;
    int32_t *joints, *morphs; // the scene's for each of the source's, or SN_NONE
} adoption;

static bool match_names(adoption *a) {
    sn_namesakes found;
    if (!sn_find_namesakes(a->context, a->scene, a->source, &found)) return false;
    a->joints = found.joints, a->morphs = found.morphs;
    return true;
}

static bool refuse_joint(const adoption *a, int32_t joint) {
    const sn_scene_joint *missing = &a->source->joints[joint];
    bool elsewhere = sn_scene_find_joint(a->scene, missing->name) != SN_NONE;
    return SN_FAIL(a->context, a->place,
                   "clip \"%s\" of %s moves the joint \"%s\", which %s in %s; a clip must be made "
                   "for the same skeleton, unless it is retargeted",
                   a->clip->name, a->source->file, missing->name,
                   elsewhere ? "hangs from another joint" : "is not", a->scene->file);
}

// The joints that are keyed, and that the scene does not have.
typedef struct losses {
    int32_t first, count;
    int32_t refused; // or SN_NONE if they can be borne
} losses;

// The scene may lack a few of the joints that the clip moves, such as props or fingers, but a joint
// that both have must hang from the same place.
static losses count_losses(const adoption *a, const uint8_t *keyed) {
    const sn_scene *source = a->source;
    losses lost = {SN_NONE, 0, SN_NONE};
    int32_t kept_count = 0;
    sn_name_index names = {0};
    for (int32_t i = 0; i < a->scene->joint_count; i++)
        sn_name_add(a->context, &names, a->scene->joints[i].name, i);
    for (int32_t i = 0; i < source->joint_count && lost.refused == SN_NONE; i++) {
        if (!keyed[i]) continue;
        if (a->joints[i] != SN_NONE) {
            kept_count++;
        } else if (sn_name_find(&names, source->joints[i].name) != SN_NONE) {
            lost.refused = i;
        } else if (lost.count++ == 0) {
            lost.first = i;
        }
    }
    if (lost.refused == SN_NONE && lost.count >= kept_count) lost.refused = lost.first;
    return lost;
}

static bool check_skeleton(const adoption *a, const uint8_t *keyed) {
    const losses lost = count_losses(a, keyed);
    if (lost.refused != SN_NONE) return refuse_joint(a, lost.refused);
    if (lost.count == 0) return true;
    sn_warn(a->context, a->place,
            "clip \"%s\" moves %d joint%s that %s does not have, such as \"%s\"; those keys are "
            "left out",
            a->clip->name, lost.count, lost.count > 1 ? "s" : "", a->scene->file,
            a->source->joints[lost.first].name);
    return true;
}

// Sums over the bones that both have.
typedef struct bones {
    double ours, theirs, turned, apart;
} bones;

static bones compare_bones(const adoption *a) {
    bones sums = {0};
    for (int32_t i = 0; i < a->source->joint_count; i++) {
        int32_t parent = a->source->joints[i].parent;
        if (a->joints[i] == SN_NONE || parent == SN_NONE || a->joints[parent] == SN_NONE) continue;
        sn_dvec3 our_bone = sn_dvec3_of(a->scene->joints[a->joints[i]].rest.translation);
        sn_dvec3 their_bone = sn_dvec3_of(a->source->joints[i].rest.translation);
        sums.ours += sn_length(our_bone);
        sums.theirs += sn_length(their_bone);
        sums.apart += sn_length(sn_subtract(our_bone, their_bone));
        if (sn_dot(sn_direction(our_bone), sn_direction(their_bone)) < 0.7)
            sums.turned += sn_length(our_bone);
    }
    return sums;
}

// The same names do not make the same skeleton: two exports may differ in units or in joint axes,
// and the clip would then stretch or twist the skin.
static void check_bones(const adoption *a) {
    const bones sums = compare_bones(a);
    if (sums.ours == 0 || sums.theirs == 0) return;
    if (sums.theirs > 2 * sums.ours || sums.ours > 2 * sums.theirs) {
        sn_warn(a->context, a->place,
                "the bones of %s are %.3g times as long as those of %s; if its unit differs, give "
                "the clip a `scale:` in a graph file",
                a->source->file, sums.theirs / sums.ours, a->scene->file);
    } else if (sums.turned > sums.ours / 4) {
        sn_warn(a->context, a->place,
                "the bones of %s lie along other axes than those of %s, so its clips may twist the "
                "skin; export both with the same settings",
                a->source->file, a->scene->file);
    }
}

// A bit for each kind of track, and one more for offsets.
static void mark_keyed(const sn_scene_clip *clip, uint8_t *keyed) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        const sn_track *track = &clip->tracks[i];
        if (track->kind != SN_TRACK_MORPH) keyed[track->target] |= (uint8_t)(1 << track->kind);
    }
    for (int32_t i = 0; i < clip->offset_count; i++)
        keyed[clip->offsets[i].joint] |= 1 << SN_TRACK_MORPH;
}

// The skeleton's top may hang from other nodes in the two files, which must then place it alike.
// Nor may it face the other way, as a VRM 0.x does once it is turned.
static bool hangs_alike(const adoption *a) {
    sn_exact_pose ours, theirs;
    if (!sn_exact_pose_init(a->context, a->scene, &ours) ||
        !sn_exact_pose_init(a->context, a->source, &theirs))
        return false;
    sn_evaluate(a->scene, NULL, 0, &ours);
    sn_evaluate(a->source, NULL, 0, &theirs);
    const sn_dmatrix world = sn_dmatrix_of(&SN_IDENTITY_MATRIX);
    for (int32_t i = 0; i < a->source->joint_count; i++) {
        const int32_t parent = a->source->joints[i].parent;
        if (a->joints[i] == SN_NONE || (parent != SN_NONE && a->joints[parent] != SN_NONE))
            continue;
        if (sn_dot(ours.model[a->joints[i]].axis[2], theirs.model[i].axis[2]) < 0) return false;
        const int32_t above = a->scene->joints[a->joints[i]].parent;
        const sn_dvec3 our_up = (above == SN_NONE ? &world : &ours.model[above])->axis[1];
        const sn_dvec3 their_up = (parent == SN_NONE ? &world : &theirs.model[parent])->axis[1];
        if (sn_length(sn_subtract(our_up, their_up)) > SAME_BONES * sn_length(our_up)) return false;
    }
    return true;
}

sn_likeness sn_compare_skeletons(sn_context *context, const sn_scene *scene,
                                 const sn_scene *source) {
    adoption a = {.context = context, .scene = scene, .source = source};
    const sn_mark mark = sn_context_mark(context);
    uint8_t *keyed = SN_NEW(context, uint8_t, source->joint_count);
    if (!keyed || !match_names(&a)) return SN_UNLIKE;
    for (int32_t i = 0; i < source->clip_count; i++) mark_keyed(&source->clips[i], keyed);
    const bones sums = compare_bones(&a);
    const bool is_same = sums.apart <= SAME_BONES * sums.ours && hangs_alike(&a);
    const bool fits = count_losses(&a, keyed).refused == SN_NONE;
    sn_context_rewind(context, mark);
    return !fits ? SN_UNLIKE : is_same ? SN_SAME_SKELETON : SN_SAME_NAMES;
}

// Where the two rest poses differ and the clip has no keys, the source's rest is the clip's pose.
static void hold_source_rest(const adoption *a, const uint8_t *keyed, sn_scene_clip *out) {
    static const sn_time start = 0;
    for (int32_t i = 0; i < a->source->joint_count; i++) {
        if (a->joints[i] == SN_NONE) continue;
        const sn_transform *theirs = &a->source->joints[i].rest;
        const sn_transform *ours = &a->scene->joints[a->joints[i]].rest;
        const float *parts[][2] = {
            [SN_TRACK_ROTATION] = {(const float *)&theirs->rotation,
                                   (const float *)&ours->rotation},
            [SN_TRACK_TRANSLATION] = {(const float *)&theirs->translation,
                                      (const float *)&ours->translation},
            [SN_TRACK_SCALE] = {(const float *)&theirs->scale, (const float *)&ours->scale}};
        for (sn_track_kind kind = SN_TRACK_ROTATION; kind <= SN_TRACK_SCALE; kind++) {
            bool differs = false;
            for (int k = 0; k < sn_track_width(kind); k++)
                differs |= parts[kind][0][k] != parts[kind][1][k];
            if (!differs || (keyed[i] >> kind & 1)) continue;
            out->tracks[out->track_count++] =
                (sn_track){kind, a->joints[i], SN_INTERPOLATE_LINEAR, 1, &start, parts[kind][0]};
        }
    }
}

static void copy_keys(const adoption *a, sn_scene_clip *out) {
    const sn_scene_clip *clip = a->clip;
    const char *lost_morph = NULL;
    for (int32_t i = 0; i < clip->track_count; i++) {
        sn_track track = clip->tracks[i];
        bool is_morph = track.kind == SN_TRACK_MORPH;
        if (is_morph && a->morphs[track.target] == SN_NONE)
            lost_morph = a->source->morphs[track.target].name;
        track.target = (is_morph ? a->morphs : a->joints)[track.target];
        if (track.target != SN_NONE) out->tracks[out->track_count++] = track;
    }
    for (int32_t i = 0; i < clip->offset_count; i++) {
        sn_joint_offsets offsets = clip->offsets[i];
        offsets.joint = a->joints[offsets.joint];
        if (offsets.joint != SN_NONE) out->offsets[out->offset_count++] = offsets;
    }
    for (int32_t i = 0; i < clip->curve_count; i++) {
        const sn_weight_curve *curve = &clip->curves[i];
        if (a->morphs[curve->morph] == SN_NONE) {
            lost_morph = a->source->morphs[curve->morph].name;
        } else {
            out->curves[out->curve_count++] =
                (sn_weight_curve){a->morphs[curve->morph], curve->curve};
        }
    }
    if (lost_morph) {
        sn_warn(a->context, a->place,
                "clip \"%s\" moves morphs that %s does not have, such as \"%s\"; those keys are "
                "left out",
                clip->name, a->scene->file, lost_morph);
    }
}

static bool adopt(adoption *a, const sn_scene_clip *clip, sn_scene_clip *out) {
    a->clip = clip;
    uint8_t *keyed = SN_NEW(a->context, uint8_t, a->source->joint_count);
    sn_scene_clip adopted = *clip;
    adopted.track_count = adopted.offset_count = adopted.curve_count = 0;
    adopted.tracks = SN_NEW(a->context, sn_track, clip->track_count + 3 * a->source->joint_count);
    adopted.offsets = SN_NEW(a->context, sn_joint_offsets, clip->offset_count);
    adopted.curves = SN_NEW(a->context, sn_weight_curve, clip->curve_count);
    if (!keyed || !adopted.tracks || !adopted.offsets || !adopted.curves) return false;

    mark_keyed(clip, keyed);
    if (!check_skeleton(a, keyed)) return false;
    copy_keys(a, &adopted);
    hold_source_rest(a, keyed, &adopted);
    *out = adopted;
    return true;
}

bool sn_adopt_clip(sn_context *context, const sn_scene *scene, const sn_scene *source,
                   const sn_scene_clip *clip, sn_place place, sn_scene_clip *out) {
    adoption a = {.context = context, .scene = scene, .source = source, .place = place};
    if (!match_names(&a) || !adopt(&a, clip, out)) return false;
    check_bones(&a);
    return true;
}

// Some exporters give every clip one name, and a search by name finds only the first.
static bool check_clip_names(const adoption *a) {
    sn_name_index taken = {0};
    if (!sn_index_clips(a->context, a->scene, &taken)) return false;
    for (int32_t i = 0; i < a->source->clip_count; i++) {
        const char *name = a->source->clips[i].name;
        int32_t first = sn_name_find(&taken, name);
        if (!name[0] || first == SN_NONE) continue;
        sn_warn(a->context, a->place,
                "clip #%d is already named \"%s\", so this one is found only as #%d; rename it in "
                "a graph file, with `file:` under `clips:`",
                first, name, a->scene->clip_count + i);
    }
    return true;
}

sn_scene_clip *sn_room_for_clips(sn_context *context, const sn_scene *scene,
                                 const sn_scene *source) {
    const adoption a = {context, scene, source, .place = sn_in_file(source->file)};
    if (source->clip_count > SN_MAX_CLIPS - scene->clip_count) {
        sn_report_error(context, a.place, "a pack holds at most %d clips; bake several",
                        SN_MAX_CLIPS);
        return NULL;
    }
    if (source->clip_count == 0) sn_warn(context, a.place, "it has no clips, so it adds nothing");
    sn_scene_clip *clips = SN_NEW(context, sn_scene_clip, scene->clip_count + source->clip_count);
    if (!clips || !check_clip_names(&a)) return NULL;
    for (int32_t i = 0; i < scene->clip_count; i++) clips[i] = scene->clips[i];
    return clips;
}

bool sn_merge_clips(sn_context *context, sn_scene *scene, const sn_scene *source) {
    adoption a = {context, scene, source, .place = sn_in_file(source->file)};
    sn_scene_clip *clips = sn_room_for_clips(context, scene, source);
    if (!clips || !match_names(&a)) return false;
    for (int32_t i = 0; i < source->clip_count; i++) {
        if (!adopt(&a, &source->clips[i], &clips[scene->clip_count + i])) return false;
    }
    check_bones(&a);
    scene->clips = clips;
    scene->clip_count += source->clip_count;
    return true;
}
