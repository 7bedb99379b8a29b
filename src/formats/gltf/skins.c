#include "formats/gltf/accessors.h"

#include "base/geometry.h"

static bool read_inverse_binds(sn_gltf *gltf, sn_json reference, sn_scene_skin *skin) {
    for (int32_t i = 0; i < skin->joint_count; i++) skin->inverse_binds[i] = SN_IDENTITY_MATRIX;
    const sn_gltf_accessor *accessor = sn_gltf_find_accessor(gltf, reference, SN_GLTF_MAT4);
    if (!accessor) return sn_json_ok(reference);
    if (sn_gltf_length(accessor) < (size_t)skin->joint_count) {
        return SN_JSON_FAIL(reference, "has %zu matrices for %d joints", sn_gltf_length(accessor),
                            skin->joint_count);
    }
    const float *columns = sn_gltf_floats(gltf, accessor);
    if (!columns) return false;
    for (int32_t i = 0; i < skin->joint_count; i++, columns += 16) {
        for (int row = 0; row < 3; row++) {
            for (int c = 0; c < 4; c++) skin->inverse_binds[i].m[row][c] = columns[4 * c + row];
        }
    }
    return true;
}

static bool read_skin(sn_gltf *gltf, sn_json json, sn_scene_skin *skin) {
    sn_json joints = sn_json_required(sn_json_member(json, "joints"));
    skin->name = sn_json_name(json);
    skin->joint_count = sn_json_count(joints);
    if (skin->joint_count < 1 || skin->joint_count > SN_MAX_BINDINGS) {
        return SN_JSON_FAIL(joints, "must have from 1 to %d entries, not %d", SN_MAX_BINDINGS,
                            skin->joint_count);
    }
    skin->joints = SN_GLTF_NEW(gltf, joints, int32_t, skin->joint_count);
    skin->inverse_binds = SN_GLTF_NEW(gltf, joints, sn_matrix, skin->joint_count);
    for (int32_t i = 0; i < skin->joint_count; i++) {
        int32_t node = sn_gltf_index(gltf, sn_json_required(sn_json_item(joints, i)), "nodes");
        if (node == SN_NONE) return false;
        skin->joints[i] = gltf->nodes[node].joint;
    }
    return read_inverse_binds(gltf, sn_json_member(json, "inverseBindMatrices"), skin);
}

bool sn_gltf_read_skins(sn_gltf *gltf) {
    sn_json skins = sn_gltf_list(gltf, "skins");
    sn_scene *scene = gltf->scene;
    scene->skin_count = sn_json_count(skins);
    scene->skins = SN_GLTF_NEW(gltf, skins, sn_scene_skin, scene->skin_count);
    for (int32_t i = 0; i < sn_json_count(skins); i++) {
        if (!read_skin(gltf, sn_json_item(skins, i), &scene->skins[i])) return false;
    }
    return true;
}
