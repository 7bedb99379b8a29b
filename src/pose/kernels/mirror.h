// Exchanging a pose's left and right. Nearly every rotation changes, so those go across the lanes.
// Nearly every translation and scale is at rest and stays there, so the others go one by one.
#ifndef SN_POSE_KERNELS_MIRROR_H
#define SN_POSE_KERNELS_MIRROR_H

#include "pose/kernels/rest.h"
#include "pose/kernels/rotation.h"

SN_INLINE float *own_rotation(const sn_tiled_pose *pose, uint32_t joint) {
    return &pose->own[joint / SN_LANES * SN_PARTS].rows[0][joint % SN_LANES];
}

SN_INLINE void exchange_rotations(const sn_rig *rig, const sn_mirror_table *table,
                                  const sn_tiled_pose *pose) {
    const int32_t joint_count = rig->joint_count;
    for (int32_t joint = 0; joint < joint_count; joint += SN_LANES)
        sn_edit_tile(pose, sn_tile_of(joint, SN_ROTATION));
    for (int32_t joint = 0; joint < joint_count; joint++) {
        const int32_t partner = table->joints[joint].partner;
        if (partner <= joint) continue;
        float *a = own_rotation(pose, (uint32_t)joint), *b = own_rotation(pose, (uint32_t)partner);
        SN_UNROLL
        for (int at = 0; at < SN_ROWS * SN_LANES; at += SN_LANES) {
            const float value = a[at];
            a[at] = b[at];
            b[at] = value;
        }
    }
}

// Lanes past the last joint take its record, and go on holding rotations that nobody reads.
SN_INLINE void turn_exchanged(const sn_rig *rig, const sn_mirror_table *table,
                              const sn_tiled_pose *pose) {
    const int32_t last = rig->joint_count - 1;
    for (int32_t first = 0; first <= last; first += SN_WIDTH) {
        const float *records[SN_WIDTH];
        SN_UNROLL
        for (int32_t i = 0; i < SN_WIDTH; i++)
            records[i] = (const float *)&table->joints[first + i < last ? first + i : last].before;
        sn_tile *tile = &pose->own[sn_tile_of(first, SN_ROTATION)];
        wide q[SN_ROWS], factor[SN_ROWS];
        load_rows(tile, first % SN_LANES, q);
        wide_gather4(records, 0, factor);
        multiply_rows(factor, q, q);
        wide_gather4(records, SN_ROWS, factor);
        multiply_rows(q, factor, q);
        store_rows(tile, first % SN_LANES, q);
    }
}

SN_INLINE void get_vector(const sn_tile *const *tiles, int32_t joint, sn_part part, float *out) {
    const sn_tile *tile = tiles[sn_tile_of(joint, part)];
    SN_UNROLL
    for (int row = 0; row < 3; row++) out[row] = tile->rows[row][(uint32_t)joint % SN_LANES];
}

// A tile that does not change stays in the pack, where the later kernels can skip it.
SN_INLINE void put_number(const sn_tiled_pose *pose, int32_t tile, int row, int32_t lane,
                          float value) {
    if (pose->tiles[tile] != &pose->own[tile]) {
        if (pose->tiles[tile]->rows[row][lane] == value) return;
        sn_edit_tile(pose, tile);
    }
    pose->own[tile].rows[row][lane] = value;
}

SN_INLINE void put_image(const sn_mirror_table *table, const sn_tiled_pose *pose, int32_t joint,
                         sn_part part, const float *partners) {
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        put_number(pose, sn_tile_of(joint, part), row, joint % SN_LANES,
                   sn_mirror_image(&table->joints[joint], part, row, partners));
    }
}

SN_INLINE void mirror_vectors(const sn_rig *rig, const sn_mirror_table *table,
                              const sn_tiled_pose *pose, sn_part part) {
    uint16_t moved[SN_MAX_JOINTS / SN_LANES];
    const int32_t groups = sn_group_count(rig->joint_count);
    for (int32_t group = 0, tile = (int32_t)part; group < groups; group++, tile += SN_PARTS) {
        const int64_t lopsided =
            sn_clamp_int(table->lopsided[part] - group * SN_LANES, 0, SN_LANES);
        moved[group] = (uint16_t)(lanes_moved(rig, pose, tile) | ((1u << lopsided) - 1));
    }
    for (int32_t group = 0; group < groups; group++) {
        int32_t joint = group * SN_LANES;
        for (uint32_t left = moved[group]; left; left >>= 1, joint++) {
            if (!(left & 1)) continue;
            const int32_t partner = table->joints[joint].partner;
            if (partner < joint && moved[partner / SN_LANES] >> partner % SN_LANES & 1) continue;
            float own[3], other[3];
            get_vector(pose->tiles, joint, part, own);
            get_vector(pose->tiles, partner, part, other);
            put_image(table, pose, joint, part, other);
            if (partner != joint) put_image(table, pose, partner, part, own);
        }
    }
}

SN_INLINE void put_weight(const sn_rig *rig, const sn_tiled_pose *pose, int32_t morph,
                          float weight) {
    put_number(pose, sn_tile_of_morph(rig->joint_count, morph), morph % SN_ROWS,
               sn_lane_of_morph(morph), weight);
}

// The exchange comes first, so that its stores have long landed when whole rows are read.
static void mirror(const sn_rig *rig, const sn_mirror_table *table, const sn_tiled_pose *pose) {
    exchange_rotations(rig, table, pose);
    mirror_vectors(rig, table, pose, SN_TRANSLATION);
    mirror_vectors(rig, table, pose, SN_SCALE);
    for (int32_t morph = 0; morph < rig->morph_count; morph++) {
        const int32_t partner = table->morphs[morph];
        if (partner <= morph) continue;
        const float own = sn_morph_in_tiles(rig, pose->tiles, morph);
        put_weight(rig, pose, morph, sn_morph_in_tiles(rig, pose->tiles, partner));
        put_weight(rig, pose, partner, own);
    }
    turn_exchanged(rig, table, pose);
}

#endif
