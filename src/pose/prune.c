#include "pose/prune.h"

#include "pack/pack.h"

static void prune_tile(const int32_t *restrict is_dropped, const sn_tile *restrict rest,
                       sn_tile *restrict tile) {
    for (int row = 0; row < SN_ROWS; row++) {
        for (int lane = 0; lane < SN_LANES; lane++) {
            const float still = rest->rows[row][lane], moved = tile->rows[row][lane];
            tile->rows[row][lane] = is_dropped[lane] ? still : moved;
        }
    }
}

void sn_prune_pose(const sn_rig *rig, const sn_subrig *subrig, const sn_tiled_pose *pose) {
    for (int32_t tile = 0, end = sn_tile_of_morph(rig->joint_count, 0); tile < end; tile++) {
        if (!subrig->wanted.plain[tile]) pose->tiles[tile] = rig->rest[tile];
        if (pose->tiles[tile] == rig->rest[tile] || !subrig->drops_in_group[tile / SN_PARTS])
            continue;
        prune_tile(subrig->is_dropped + tile / SN_PARTS * SN_LANES, rig->rest[tile],
                   sn_edit_tile(pose, tile));
    }
}

// No joint moves to a later place, so none is overwritten before it is read.
SN_INLINE void compact_tile(const sn_rig *rig, const sn_subrig *subrig, const sn_tiled_pose *pose,
                            int32_t first, sn_part part) {
    const sn_rig *kept = &subrig->pack->rig;
    const int32_t tile = sn_tile_of(first, part), lanes = sn_lanes_in_tile(kept->joint_count, tile);
    const int32_t *joints = subrig->joints + first;
    bool is_at_rest = true;
    for (int32_t from = sn_tile_of(joints[0], part); from <= sn_tile_of(joints[lanes - 1], part);
         from += SN_PARTS)
        is_at_rest &= pose->tiles[from] == rig->rest[from];
    if (is_at_rest) {
        pose->tiles[tile] = kept->rest[tile];
        return;
    }
    const int32_t unmoved = subrig->unmoved > first ? subrig->unmoved - first : 0;
    if (unmoved >= lanes) return;
    sn_tile *to = &pose->own[tile];
    for (int32_t lane = pose->tiles[tile] == to ? unmoved : 0; lane < lanes; lane++) {
        const uint32_t joint = (uint32_t)joints[lane];
        const sn_tile *from = pose->tiles[joint / SN_LANES * SN_PARTS + part];
        for (int row = 0; row < (part == SN_ROTATION ? SN_ROWS : 3); row++)
            to->rows[row][lane] = from->rows[row][joint % SN_LANES];
    }
    pose->tiles[tile] = to;
}

void sn_compact_pose(const sn_rig *rig, const sn_subrig *subrig, const sn_tiled_pose *pose) {
    const sn_rig *kept = &subrig->pack->rig;
    for (int32_t first = 0; first < kept->joint_count; first += SN_LANES) {
        compact_tile(rig, subrig, pose, first, SN_ROTATION);
        compact_tile(rig, subrig, pose, first, SN_TRANSLATION);
        compact_tile(rig, subrig, pose, first, SN_SCALE);
    }
    for (int32_t tile = sn_tile_of_morph(kept->joint_count, 0); tile < kept->tile_count; tile++)
        pose->tiles[tile] = pose->tiles[tile + rig->tile_count - kept->tile_count];
}
