#include "scene/retarget/retarget.h"

#include "scene/clip/merge.h"
#include "scene/convert.h"
#include "scene/retarget/keys.h"
#include "scene/retarget/physique.h"

#include <string.h>

// The target's own mistakes in `roles:` are the baker's to report, once.
static bool find_body_quietly(sn_context *context, sn_scene *scene) {
    sn_context trial = sn_scratch_of(context);
    sn_scene copy = *scene;
    const bool is_sound = sn_find_body(&trial, &copy);
    sn_context_free(&trial);
    if (!is_sound) scene->rig_options.role_count = scene->rig_options.pair_count = 0;
    return sn_find_body(context, scene);
}

static bool describe(sn_context *context, const sn_scene *scene, bool is_y_up,
                     sn_retarget_rig *rig) {
    int32_t *parents = SN_NEW(context, int32_t, scene->joint_count);
    sn_transform *rest = SN_NEW(context, sn_transform, scene->joint_count);
    uint8_t *needs = SN_NEW(context, uint8_t, scene->joint_count);
    if (!parents || !rest || !needs) return false;
    for (int32_t i = 0; i < scene->joint_count; i++)
        parents[i] = scene->joints[i].parent, rest[i] = scene->joints[i].rest;
    *rig = (sn_retarget_rig){scene->joint_count, parents, rest, scene->body->roles, {0}, needs};
    return sn_find_physique(context, scene, is_y_up, &rig->physique);
}

static bool is_humanoid(const sn_retarget_rig *rig) {
    return rig->physique.record && sn_is_humanoid(rig);
}

static bool turn_copy(sn_context *context, sn_scene *scene) {
    scene->skin_count = scene->geometry_count = scene->mesh_count = 0;
    return sn_scene_convert(context, scene, (sn_conversion){.z_up = true});
}

// The limbs of a rig whose names say nothing are found along Y, so it is tried both ways up.
static bool describe_source(sn_retargeter *r, bool is_y_up) {
    sn_retarget_rig *rig = &r->map.source, turned_rig;
    if (!sn_find_body(r->context, &r->source) || !describe(r->context, &r->source, is_y_up, rig))
        return false;
    const bool is_z_up =
        is_humanoid(rig) && sn_rotate(sn_reference_frame(rig, SN_NONE), SN_UP).y < 0.5;
    if (is_y_up || !(is_humanoid(rig) ? is_z_up : r->source.rest_is_no_pose)) return true;
    sn_scene turned = r->source;
    if (!turn_copy(r->context, &turned) || !sn_find_body(r->context, &turned) ||
        !describe(r->context, &turned, true, &turned_rig))
        return false;
    r->is_turned = is_humanoid(&turned_rig);
    if (r->is_turned) r->source = turned, *rig = turned_rig;
    return true;
}

static int32_t find_joint(const sn_retargeter *r, const sn_scene *scene, sn_word name) {
    sn_name_index joints = {0};
    if (!sn_index_joints(r->context, scene, &joints)) return SN_NONE;
    int32_t joint = sn_name_find(&joints, name.text);
    if (joint == SN_NONE) joint = sn_parse_index(name.text, scene->joint_count);
    if (joint == SN_NONE) sn_report_unknown(r->context, name.place, &joints, "joint", name.text);
    return joint;
}

static const int32_t *read_choices(const sn_retargeter *r, const sn_retarget_options *options) {
    const int32_t errors_before = r->context->error_count;
    int32_t *chosen = SN_NEW(r->context, int32_t, r->target.joint_count);
    if (!chosen) return NULL;
    for (int32_t i = 0; i < r->target.joint_count; i++) chosen[i] = SN_LINK_UNCHOSEN;
    for (int32_t i = 0; i < options->joint_count; i++) {
        const sn_word_pair *pair = &options->joints[i];
        const int32_t ours = find_joint(r, &r->target, pair->first);
        const int32_t theirs = strcmp(pair->second.text, "none") == 0
                                   ? SN_NONE
                                   : find_joint(r, &r->source, pair->second);
        if (ours != SN_NONE) chosen[ours] = theirs;
    }
    return r->context->error_count == errors_before ? chosen : NULL;
}

static const char *name_of(const sn_scene *scene) {
    return scene->file ? scene->file : "the graph's rig";
}

static bool refuse_rig(const sn_retargeter *r, const sn_scene *scene) {
    return SN_FAIL(r->context, r->place,
                   "%s cannot be retargeted: it has more than %d joints, or a body that a negative "
                   "scale mirrors; export the skeleton alone, with its transforms applied",
                   name_of(scene), SN_MAX_PHYSIQUE_JOINTS);
}

static bool make_map(sn_retargeter *r, const sn_retarget_options *options) {
    if (!r->map.source.physique.record) return refuse_rig(r, &r->source);
    if (!r->map.target.physique.record) return refuse_rig(r, &r->target);
    const int32_t *chosen = read_choices(r, options);
    r->map.links = SN_NEW(r->context, sn_link, r->target.joint_count);
    if (!chosen || !r->map.links) return false;
    sn_make_retarget_map(&r->map, chosen);
    char text[2048];
    sn_printer why = sn_printer_into(text, sizeof text);
    r->is_mapped = options->joint_count > 0 ||
                   sn_judge_retarget_map(&r->map, name_of(&r->source), name_of(&r->target), &why);
    return r->is_mapped ||
           SN_FAIL(
               r->context, r->place,
               "the clips of %s cannot be retargeted: %s; in a graph, name joints with `roles:` "
               "for the character, and `retarget: {roles: ..., joints: ...}` for a clip",
               name_of(&r->source), text);
}

static bool has_legs(const sn_retarget_rig *rig) {
    return rig->physique.record && sn_rig_role(rig, SN_ROLE_FOOT, SN_SIDE_LEFT, 0) != SN_NONE;
}

bool sn_open_retargeter(sn_context *context, const sn_scene *source, const sn_scene *target,
                        const sn_retarget_options *options, sn_place place, sn_retargeter *r) {
    *r = (sn_retargeter){.context = context, .place = place, .source = *source, .target = *target};
    if (options->when == SN_RETARGET_NEVER) return true;
    const bool is_asked =
        options->when == SN_RETARGET_ALWAYS || sn_keys_expressions_of(source, target);
    const sn_likeness likeness =
        is_asked ? SN_UNLIKE : sn_compare_skeletons(context, target, source);
    if (likeness == SN_SAME_SKELETON) return true;

    sn_rig_options *given = &r->source.rig_options;
    if (options->roles.role_count + options->roles.pair_count > 0) {
        given->roles = options->roles.roles, given->role_count = options->roles.role_count;
        given->pairs = options->roles.pairs, given->pair_count = options->roles.pair_count;
    }
    if (!describe_source(r, options->is_y_up) || !find_body_quietly(context, &r->target) ||
        !describe(context, &r->target, false, &r->map.target))
        return false;
    // A prop's keys are meant as they are, whatever its rest.
    if (likeness == SN_SAME_NAMES && !(has_legs(&r->map.source) && has_legs(&r->map.target))) {
        r->source = *source;
        return true;
    }
    return make_map(r, options);
}

bool sn_carry_clip(const sn_retargeter *r, int32_t clip, sn_scene_clip *out) {
    const sn_scene_clip *from = &r->source.clips[clip];
    return r->is_mapped ? sn_retarget_keys(r, from, out)
                        : sn_adopt_clip(r->context, &r->target, &r->source, from, r->place, out);
}

bool sn_add_clips_of(sn_context *context, sn_scene *scene, const sn_scene *source,
                     const sn_retarget_options *options) {
    sn_retargeter r = {0};
    if (source->clip_count > 0 &&
        !sn_open_retargeter(context, source, scene, options, sn_in_file(source->file), &r))
        return false;
    if (!r.is_mapped) return sn_merge_clips(context, scene, source);
    sn_scene_clip *clips = sn_room_for_clips(context, scene, source);
    for (int32_t i = 0; clips && i < source->clip_count; i++) {
        if (!sn_carry_clip(&r, i, &clips[scene->clip_count + i])) return false;
    }
    if (!clips) return false;
    scene->clips = clips;
    scene->clip_count += source->clip_count;
    return true;
}
