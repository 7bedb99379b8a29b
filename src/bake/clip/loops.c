#include "bake/clip/loops.h"

#include "pack/rig/roles.h"
#include "scene/body/body.h"
#include "scene/travel/extract.h"

// Travel that the clip already gives up is passed over: what is left of it is a matter of which
// joint was chosen, and has a warning of its own.
static void warn_of_jump(sn_context *context, const sn_scene_clip *clip, sn_dvec3 jump,
                         double least) {
    const uint32_t removed = sn_removed_axes(&clip->options);
    const sn_dvec3 kept = sn_on_axes(jump, ~removed);
    const bool strays = sn_length(sn_on_axes(kept, SN_AXIS_X | SN_AXIS_Z)) > least;
    if (!strays && !(fabs(kept.y) > least)) return;
    const char *cure = !strays   ? "if it climbs, give it `root_motion: {axes: [x, y, z]}`"
                       : removed ? "list both x and z in its `root_motion`"
                                 : "give it `in_place: true` to drop that travel, or "
                                   "`root_motion: true` to move the actor by it";
    sn_warn(context, clip->place,
            "clip \"%s\" loops, but its hips end %.3g m from where they began, so they jump back "
            "in each pass; %s",
            clip->name, sn_length(kept), cure);
}

bool sn_check_loops(sn_context *context, const sn_scene *scene) {
    const int32_t hips = sn_joint_with_role(scene->body->roles, scene->joint_count,
                                            (sn_role_record){.role = SN_ROLE_HIPS});
    if (hips == SN_NONE) return true;
    const double least = SN_LEAST_LOOP_TRAVEL * sn_hips_height(scene);
    sn_exact_pose pose;
    if (!sn_exact_pose_init(context, scene, &pose)) return false;
    for (int32_t i = 0; i < scene->clip_count; i++) {
        const sn_scene_clip *clip = &scene->clips[i];
        if (clip->loop != SN_LOOP_REPEAT) continue;
        sn_evaluate(scene, clip, 0, &pose);
        const sn_dvec3 first = pose.model[hips].position;
        sn_evaluate(scene, clip, clip->duration, &pose);
        warn_of_jump(context, clip, sn_subtract(pose.model[hips].position, first), least);
    }
    return true;
}
