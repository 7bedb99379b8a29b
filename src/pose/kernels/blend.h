// Blending, with joints across the lanes.
#ifndef SN_POSE_KERNELS_BLEND_H
#define SN_POSE_KERNELS_BLEND_H

#include "base/wide.h"
#include "pose/kernels.h"

enum { FEW_POSES = 3 };

SN_INLINE void load_rows(const sn_tile *tile, int32_t lane, wide *rows) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) rows[row] = wide_load(&tile->rows[row][lane]);
}

// Each rotation joins the sum at the length of its weight, on the side nearer to the sum so far.
SN_INLINE void sum_rotations(const sn_tiled_pose *poses, const float *weights, int32_t count,
                             int32_t tile, int32_t lane, wide *sum) {
    load_rows(poses[0].tiles[tile], lane, sum);
    wide factor = weights[0] / wide_sqrt(wide_dot4(sum, sum));
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) sum[row] *= factor;
    for (int32_t i = 1; i < count; i++) {
        wide next[SN_ROWS];
        load_rows(poses[i].tiles[tile], lane, next);
        factor = wide_flip(weights[i] / wide_sqrt(wide_dot4(next, next)), wide_dot4(sum, next));
        SN_UNROLL
        for (int row = 0; row < SN_ROWS; row++) sum[row] += next[row] * factor;
    }
}

// Sums differences from the first pose, so a value that all the poses share comes through exactly.
SN_INLINE void sum_numbers(const sn_tiled_pose *poses, const float *weights, int32_t count,
                           int32_t tile, int32_t lane, wide *sum) {
    wide first[SN_ROWS];
    load_rows(poses[0].tiles[tile], lane, first);
    load_rows(poses[0].tiles[tile], lane, sum);
    for (int32_t i = 1; i < count; i++) {
        wide next[SN_ROWS];
        load_rows(poses[i].tiles[tile], lane, next);
        SN_UNROLL
        for (int row = 0; row < SN_ROWS; row++) sum[row] += (next[row] - first[row]) * weights[i];
    }
}

SN_INLINE void store_sum(const wide *rows, int32_t lane, sn_tile *tile) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) wide_store(&tile->rows[row][lane], rows[row]);
}

// The same lanes of two or three poses.
typedef struct few_values {
    wide at[FEW_POSES][SN_ROWS];
} few_values;

// The sums above, but no rotation waits for the sum before it to learn its side.
SN_INLINE void sum_few(const few_values *given, const float *weights, int32_t count, bool rotations,
                       int32_t lane, sn_tile *result) {
    const wide(*q)[SN_ROWS] = given->at;
    wide factors[FEW_POSES], sum[SN_ROWS];
    SN_UNROLL
    for (int32_t i = 0; i < count; i++)
        factors[i] =
            rotations ? weights[i] / wide_sqrt(wide_dot4(q[i], q[i])) : wide_splat(weights[i]);
    if (rotations) factors[1] = wide_flip(factors[1], wide_dot4(q[0], q[1]));
    if (rotations && count == 3) {
        factors[2] = wide_flip(factors[2], factors[0] * wide_dot4(q[0], q[2]) +
                                               factors[1] * wide_dot4(q[1], q[2]));
    }
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) {
        sum[row] = rotations ? q[0][row] * factors[0] : q[0][row];
        SN_UNROLL
        for (int32_t i = 1; i < count; i++)
            sum[row] += (rotations ? q[i][row] : q[i][row] - q[0][row]) * factors[i];
    }
    store_sum(sum, lane, result);
}

SN_INLINE void blend_tile(const sn_rig *rig, const sn_tiled_pose *poses, const float *weights,
                          int32_t count, bool are_few, int32_t tile, bool rotations,
                          const sn_tiled_pose *out) {
    // A tile of the first pose's own is the same for all only if that pose was given every time.
    const sn_tile *first = poses[0].tiles[tile];
    int shared = first != &poses[0].own[tile];
    for (int32_t i = 1; i < count; i++) shared &= poses[i].tiles[tile] == first;
    if (shared) {
        out->tiles[tile] = first;
        return;
    }
    sn_tile *result = &out->own[tile];
    const int32_t lanes = sn_lanes_in_tile(rig->joint_count, tile);
    for (int32_t lane = 0; lane < lanes; lane += SN_WIDTH) {
        if (are_few) {
            few_values given;
            SN_UNROLL
            for (int32_t i = 0; i < count; i++) load_rows(poses[i].tiles[tile], lane, given.at[i]);
            sum_few(&given, weights, count, rotations, lane, result);
            continue;
        }
        wide sum[SN_ROWS];
        if (rotations) sum_rotations(poses, weights, count, tile, lane, sum);
        if (!rotations) sum_numbers(poses, weights, count, tile, lane, sum);
        store_sum(sum, lane, result);
    }
    out->tiles[tile] = result;
}

SN_INLINE void blend_poses(const sn_rig *rig, const sn_tiled_pose *poses, const float *weights,
                           int32_t count, bool are_few, const sn_tiled_pose *out) {
    const int32_t joint_tiles = sn_group_count(rig->joint_count) * SN_PARTS;
    for (int32_t tile = 0; tile < joint_tiles; tile += SN_PARTS) {
        blend_tile(rig, poses, weights, count, are_few, tile + SN_ROTATION, true, out);
        blend_tile(rig, poses, weights, count, are_few, tile + SN_TRANSLATION, false, out);
        blend_tile(rig, poses, weights, count, are_few, tile + SN_SCALE, false, out);
    }
    for (int32_t tile = joint_tiles; tile < rig->tile_count; tile++) {
        blend_tile(rig, poses, weights, count, are_few, tile, false, out);
    }
}

// Copies are known not to change when a tile is stored, so they stay in registers.
SN_INLINE void blend_few(const sn_rig *rig, const sn_tiled_pose *poses, const float *weights,
                         int32_t count, const sn_tiled_pose *out) {
    const sn_tiled_pose result = *out, copies[FEW_POSES] = {poses[0], poses[1], poses[count - 1]};
    const float shares[FEW_POSES] = {weights[0], weights[1], weights[count - 1]};
    blend_poses(rig, copies, shares, count, true, &result);
}

// Most blends are of two poses or three, which get unrolled copies.
static void blend(const sn_rig *rig, const sn_tiled_pose *poses, const float *weights,
                  int32_t count, const sn_tiled_pose *out) {
    if (count == 2) {
        blend_few(rig, poses, weights, 2, out);
    } else if (count == 3) {
        blend_few(rig, poses, weights, 3, out);
    } else {
        blend_poses(rig, poses, weights, count, false, out);
    }
}

#endif
