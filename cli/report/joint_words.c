#include "report/joint_words.h"

#include "sinew/variants.h"

sn_name_index index_pack_joints(sn_context *context, const sn_pack *pack) {
    sn_name_index joints = {0};
    for (int32_t i = 0; i < sn_joint_alias_count(pack); i++) {
        const sn_joint_alias alias = sn_get_joint_alias(pack, i);
        sn_name_add(context, &joints, alias.name, alias.joint);
    }
    for (int32_t i = 0; i < sn_joint_count(pack); i++)
        sn_name_add(context, &joints, sn_get_joint(pack, i).name, i);
    return joints;
}

sn_name_index index_scene_joints(sn_context *context, const sn_scene *scene) {
    sn_name_index joints = {0};
    sn_index_joints(context, scene, &joints);
    return joints;
}

const char *joint_words(sn_context *context, const sn_name_index *joints, const char *name,
                        int32_t joint) {
    if (name[0] && sn_name_find(joints, name) == joint) return name;
    name = sn_format(context, "#%d", joint);
    return name ? name : "";
}
