#include "formats/bvh/bvh.h"

#include "base/geometry.h"
#include "formats/bvh/sections.h"

bool sn_is_bvh(const sn_plain_text *text) {
    sn_bvh_cursor cursor = {.text = *text, .at = text->begin};
    bool has_keyword = sn_bvh_take(&cursor, "HIERARCHY") || sn_bvh_take(&cursor, "ROOT");
    return has_keyword && !sn_bvh_take(&cursor, ":"); // which would make it a key in YAML
}

static bool add_joints(sn_context *context, const sn_bvh_skeleton *skeleton, sn_scene *scene) {
    scene->joints = SN_NEW(context, sn_scene_joint, skeleton->joint_count);
    if (!scene->joints) return false;
    scene->joint_count = skeleton->joint_count;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const sn_bvh_joint *joint = &skeleton->joints[i];
        sn_dvec3 offset = {joint->offset[0], joint->offset[1], joint->offset[2]};
        scene->joints[i] = (sn_scene_joint){joint->name, joint->parent, i, SN_IDENTITY_TRANSFORM};
        scene->joints[i].rest.translation = sn_vec3_of(offset);
    }
    return true;
}

bool sn_read_bvh(sn_context *context, const sn_plain_text *text, sn_scene *scene) {
    *scene = (sn_scene){.file = text->file, .format = "bvh", .rest_is_no_pose = true};
    sn_bvh_cursor cursor = {context, *text, text->begin};
    sn_bvh_skeleton skeleton = {0};
    bool has_motion = false;
    if (!sn_bvh_read_hierarchy(&cursor, &skeleton, &has_motion) ||
        !add_joints(context, &skeleton, scene)) {
        return false;
    }
    if (has_motion) return sn_bvh_read_motion(&cursor, &skeleton, scene);
    sn_warn(context, sn_place_in_text(text, text->end),
            "the file ends with no MOTION section, so it has no clip");
    return true;
}

bool sn_check_bvh_start(sn_context *context, const sn_plain_text *start, size_t unread) {
    enum { MARGIN = 1024 }; // a fault this near to the end may be only where the file was cut
    sn_context scratch = sn_scratch_of(context);
    sn_bvh_cursor cursor = {&scratch, *start, start->begin};
    sn_bvh_skeleton skeleton = {0};
    bool has_motion = false;
    const bool is_sound = sn_bvh_read_hierarchy(&cursor, &skeleton, &has_motion) &&
                          (!has_motion || sn_bvh_check_motion(&cursor, &skeleton, unread));
    const bool passes = is_sound || start->end - cursor.at < MARGIN;
    for (const sn_message *m = scratch.messages; !passes && m; m = m->next)
        sn_repeat_message(context, m);
    sn_context_free(&scratch);
    return passes;
}
