// Finding the joints that are at rest.
#ifndef SN_POSE_KERNELS_REST_H
#define SN_POSE_KERNELS_REST_H

#include "base/wide.h"
#include "pose/pose.h"

// A bit for each joint of a tile of translations or scales that is not at rest.
SN_INLINE uint32_t lanes_moved(const sn_rig *rig, const sn_tiled_pose *pose, int32_t tile) {
    const sn_tile *now = pose->tiles[tile], *rest = rig->rest[tile];
    if (now == rest) return 0;
    const int32_t lanes = sn_lanes_in_tile(rig->joint_count, tile);
    uint32_t moved = 0;
    for (int32_t lane = 0; lane < lanes; lane += SN_WIDTH) {
        wide apart = wide_splat(0);
        SN_UNROLL
        for (int row = 0; row < 3; row++)
            apart += wide_abs(wide_load(&now->rows[row][lane]) - wide_load(&rest->rows[row][lane]));
        moved |= wide_signs(wide_splat(0) - apart) << lane;
    }
    return moved & ((1u << lanes) - 1);
}

#endif
