#include "pose/mirror.h"

static inline sn_quat product(sn_quat a, sn_quat b) {
    return (sn_quat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                     (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                     (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                     (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

// A tile that does not change stays in the pack, where the later kernels can skip it.
static inline void put(const sn_tiled_pose *pose, int32_t tile, int row, int32_t lane,
                       float value) {
    if (pose->tiles[tile] != &pose->own[tile]) {
        if (pose->tiles[tile]->rows[row][lane] == value) return;
        sn_edit_tile(pose, tile);
    }
    pose->own[tile].rows[row][lane] = value;
}

static void put_image(const sn_tiled_pose *pose, int32_t joint, const sn_mirror_record *record,
                      const sn_transform *partner) {
    int32_t tile = sn_tile_of(joint, SN_ROTATION), lane = joint % SN_LANES;
    sn_quat q = product(product(record->before, partner->rotation), record->after);
    sn_vec3 t = partner->translation;
    const float rotation[] = {q.x, q.y, q.z, q.w};
    const float scale[] = {partner->scale.x, partner->scale.y, partner->scale.z};
    for (int row = 0; row < 4; row++) put(pose, tile + SN_ROTATION, row, lane, rotation[row]);
    for (int row = 0; row < 3; row++) {
        const float *m = record->translation.m[row];
        put(pose, tile + SN_TRANSLATION, row, lane,
            (m[0] * t.x + m[1] * t.y) + (m[2] * t.z + m[3]));
        put(pose, tile + SN_SCALE, row, lane, record->scales[row] * scale[record->scale_axes[row]]);
    }
}

static void put_weight(const sn_rig *rig, const sn_tiled_pose *pose, int32_t morph, float weight) {
    put(pose, sn_tile_of_morph(rig->joint_count, morph), morph % SN_ROWS, sn_lane_of_morph(morph),
        weight);
}

void sn_mirror_pose(const sn_rig *rig, const sn_mirror_table *table, const sn_tiled_pose *pose) {
    for (int32_t joint = 0; joint < rig->joint_count; joint++) {
        int32_t partner = table->joints[joint].partner;
        if (partner < joint) continue;
        sn_transform own = sn_joint_in_tiles(pose->tiles, joint);
        if (partner != joint) {
            sn_transform other = sn_joint_in_tiles(pose->tiles, partner);
            put_image(pose, joint, &table->joints[joint], &other);
        }
        put_image(pose, partner, &table->joints[partner], &own);
    }
    for (int32_t morph = 0; morph < rig->morph_count; morph++) {
        int32_t partner = table->morphs[morph];
        if (partner <= morph) continue;
        float own = sn_morph_in_tiles(rig, pose->tiles, morph);
        put_weight(rig, pose, morph, sn_morph_in_tiles(rig, pose->tiles, partner));
        put_weight(rig, pose, partner, own);
    }
}
