// Laying poses over another, and adding their differences to it, with joints across the lanes.
// Whether a tile is passed over never depends on the vector's width.
#ifndef SN_POSE_KERNELS_LAYER_H
#define SN_POSE_KERNELS_LAYER_H

#include "pose/kernels/rotation.h"

// One tile of each pose of a layering, the one below first.
typedef struct layer_tiles {
    const sn_rig *rig;
    const sn_layering *layering;
    int32_t tile;
    int32_t mask_start, mask_stride; // of its rows, among a mask's weights
    const sn_tile *of[SN_MAX_LAYERED];
} layer_tiles;

SN_INLINE sn_cover cover_of(const sn_share *share, int32_t tile) {
    return share->mask.covers ? (sn_cover)share->mask.covers[tile] : SN_COVERS_ALL;
}

SN_INLINE wide weight_in(const layer_tiles *t, int32_t pose, int row, int32_t lane) {
    const sn_share *share = &t->layering->shares[pose];
    if (!share->mask.weights) return wide_splat(share->weight);
    const float *weights = share->mask.weights + t->mask_start + row * t->mask_stride;
    return wide_load(weights + lane) * share->weight;
}

SN_INLINE wide total_weight(const layer_tiles *t, int row, int32_t lane) {
    wide total = weight_in(t, 1, row, lane);
    for (int32_t i = 2; i < t->layering->count; i++) total += weight_in(t, i, row, lane);
    return total;
}

SN_INLINE wide if_any(wide weight, wide then, wide otherwise) {
    return wide_if_less(wide_splat(0), weight, then, otherwise);
}

SN_INLINE wide if_whole(wide weight, wide then, wide otherwise) {
    return wide_if_less(weight, wide_splat(1), otherwise, then);
}

// As in a blend; but where one pose has all the weight, the mean is that pose bit for bit.
SN_INLINE void mean_rotation(const layer_tiles *t, int32_t lane, wide total, wide *mean) {
    load_rows(t->of[1], lane, mean);
    if (t->layering->count == 2) return;
    wide sum[SN_ROWS] = {0}, most = wide_splat(0);
    for (int32_t i = 1; i < t->layering->count; i++) {
        wide next[SN_ROWS], share = weight_in(t, i, 0, lane) / if_any(total, total, wide_splat(1));
        load_rows(t->of[i], lane, next);
        wide factor = wide_flip(share / length_of(next), wide_dot4(sum, next));
        most = if_whole(share, share, most);
        SN_UNROLL
        for (int row = 0; row < SN_ROWS; row++) {
            sum[row] += next[row] * factor;
            mean[row] = if_whole(share, next[row], mean[row]);
        }
    }
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) mean[row] = if_whole(most, mean[row], sum[row]);
}

SN_INLINE void override_rotations(const layer_tiles *t, int32_t lane, wide *value) {
    wide mean[SN_ROWS], total = total_weight(t, 0, lane);
    mean_rotation(t, lane, total, mean);
    wide kept = (1.0f - total) / length_of(value);
    wide taken = wide_flip(total / length_of(mean), wide_dot4(value, mean));
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) {
        wide mixed = if_whole(total, mean[row], value[row] * kept + mean[row] * taken);
        value[row] = if_any(total, mixed, value[row]);
    }
}

SN_INLINE wide mean_number(const layer_tiles *t, int row, int32_t lane) {
    wide mean = wide_load(&t->of[1]->rows[row][lane]), so_far = weight_in(t, 1, row, lane);
    for (int32_t i = 2; i < t->layering->count; i++) {
        wide next = wide_load(&t->of[i]->rows[row][lane]), weight = weight_in(t, i, row, lane);
        so_far += weight;
        wide share = weight / if_any(so_far, so_far, wide_splat(1));
        mean = if_any(share, if_whole(share, next, mean + (next - mean) * share), mean);
    }
    return mean;
}

SN_INLINE void override_numbers(const layer_tiles *t, int32_t lane, wide *value) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) {
        wide total = total_weight(t, row, lane), mean = mean_number(t, row, lane);
        wide mixed = if_whole(total, mean, value[row] + (mean - value[row]) * total);
        value[row] = if_any(total, mixed, value[row]);
    }
}

// A local difference turns a joint about its own axes, and one in model space about the model's.
SN_INLINE void add_rotations(const layer_tiles *t, int32_t lane, wide *value) {
    wide pose[SN_ROWS], undo[SN_ROWS], turn[SN_ROWS], weight = weight_in(t, 1, 0, lane);
    const bool in_model_space = t->layering->scratch != NULL;
    load_rows(t->of[1], lane, pose);
    load_rows(t->of[2], lane, undo);
    conjugate_rows(undo);
    multiply_rows(in_model_space ? pose : undo, in_model_space ? undo : pose, turn);
    scale_rows(turn, wide_flip(weight / length_of(turn), turn[3]));
    turn[3] += 1.0f - weight;
    multiply_rows(in_model_space ? turn : value, in_model_space ? value : turn, turn);
    normalize_rows(turn);
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) value[row] = if_any(weight, turn[row], value[row]);
}

// Nothing has a ratio to a scale of 0, so there the difference serves.
SN_INLINE void add_numbers(const layer_tiles *t, int32_t lane, bool by_ratio, wide *value) {
    const wide least_square = wide_splat(1e-10f), one = wide_splat(1);
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) {
        wide weight = weight_in(t, 1, row, lane), from = wide_load(&t->of[2]->rows[row][lane]);
        wide change = (wide_load(&t->of[1]->rows[row][lane]) - from) * weight;
        if (by_ratio) {
            change *= wide_if_less(from * from, least_square, one, value[row]) /
                      wide_if_less(from * from, least_square, one, from);
        }
        value[row] = if_any(weight, value[row] + change, value[row]);
    }
}

// `out` may be the tile below.
static void layer_tile(layer_tiles *t, sn_tile *out) {
    const bool of_joints = t->tile < sn_tile_of_morph(t->rig->joint_count, 0);
    const sn_part part = of_joints ? (sn_part)(t->tile % SN_PARTS) : SN_TRANSLATION;
    const int32_t lanes = sn_lanes_in_tile(t->rig->joint_count, t->tile);
    t->mask_start = sn_mask_row(t->rig->joint_count, t->tile, 0);
    t->mask_stride = of_joints ? 0 : SN_LANES;
    for (int32_t lane = 0; lane < lanes; lane += SN_WIDTH) {
        wide value[SN_ROWS];
        load_rows(t->of[0], lane, value);
        if (t->layering->adds && part == SN_ROTATION) {
            add_rotations(t, lane, value);
        } else if (t->layering->adds) {
            add_numbers(t, lane, part == SN_SCALE, value);
        } else if (part == SN_ROTATION) {
            override_rotations(t, lane, value);
        } else {
            override_numbers(t, lane, value);
        }
        store_rows(out, lane, value);
    }
}

// How many poses after the first have weights. A reference has none.
SN_INLINE int32_t weighted_count(const sn_layering *layering) {
    return layering->adds ? 1 : layering->count - 1;
}

SN_INLINE bool changes_tile(const sn_layering *layering, int32_t tile, bool is_local) {
    const sn_tile *same = layering->poses[layering->adds ? 2 : 0].tiles[tile];
    bool changes = false;
    for (int32_t i = 1; i <= weighted_count(layering); i++) {
        changes |= cover_of(&layering->shares[i], tile) != SN_COVERS_NONE &&
                   !(is_local && layering->poses[i].tiles[tile] == same);
    }
    return changes;
}

SN_INLINE void layer_locally(layer_tiles *t) {
    const sn_layering *layering = t->layering;
    const sn_tiled_pose *poses = layering->poses;
    const int32_t tile = t->tile;
    if (!changes_tile(layering, tile, true)) return;
    if (layering->count == 2 && layering->shares[1].weight >= 1 &&
        cover_of(&layering->shares[1], tile) == SN_COVERS_ALL) {
        sn_copy_tile(&poses[1], &poses[0], tile);
        return;
    }
    for (int32_t i = 0; i < layering->count; i++) t->of[i] = poses[i].tiles[tile];
    layer_tile(t, &poses[0].own[tile]);
    poses[0].tiles[tile] = &poses[0].own[tile];
}

// The hierarchy is serial, so it is walked a joint at a time, in tiles that hold only rotations.
SN_INLINE void get_rotation(const sn_tile *tile, int32_t joint, float *q) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) q[row] = tile->rows[row][(uint32_t)joint % SN_LANES];
}

SN_INLINE void put_rotation(sn_tile *tile, int32_t joint, const float *q) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) tile->rows[row][(uint32_t)joint % SN_LANES] = q[row];
}

SN_INLINE void parent_rotation(const sn_rig *rig, const sn_tile *model, int32_t joint, float *q) {
    const int32_t parent = rig->joints[joint].parent;
    q[0] = q[1] = q[2] = 0, q[3] = 1;
    if (parent != SN_NONE) get_rotation(&model[(uint32_t)parent / SN_LANES], parent, q);
}

// Unit rotations, whose products keep their length down any chain.
SN_INLINE void unit_rotations(const sn_rig *rig, const sn_tiled_pose *pose, int32_t group,
                              sn_tile *out) {
    const int32_t tile = group * SN_PARTS, lanes = sn_lanes_in_tile(rig->joint_count, tile);
    for (int32_t lane = 0; lane < lanes; lane += SN_WIDTH) {
        wide q[SN_ROWS];
        load_rows(pose->tiles[tile], lane, q);
        normalize_rows(q);
        store_rows(out, lane, q);
    }
}

// The poses go side by side, so that one's product need not wait for another's.
static void rotations_to_model(const sn_rig *rig, const sn_layering *layering, int32_t groups) {
    for (int32_t i = 0; i < layering->count * groups; i++) {
        unit_rotations(rig, &layering->poses[i / groups], i % groups, &layering->scratch[i]);
    }
    for (int32_t joint = 0; joint < rig->joint_count && joint < groups * SN_LANES; joint++) {
        for (int32_t i = 0; i < layering->count; i++) {
            sn_tile *model = layering->scratch + i * groups;
            float parent[SN_ROWS], local[SN_ROWS];
            parent_rotation(rig, model, joint, parent);
            get_rotation(&model[joint / SN_LANES], joint, local);
            put_rotation(&model[joint / SN_LANES], joint, (float[])QUAT_PRODUCT(parent, local));
        }
    }
}

SN_INLINE bool moves_joint(const sn_layering *layering, int32_t joint) {
    bool moves = false;
    for (int32_t i = 1; i <= weighted_count(layering); i++) {
        const sn_share *share = &layering->shares[i];
        moves |= !share->mask.weights || share->mask.weights[joint] * share->weight > 0;
    }
    return moves;
}

// A joint without weight keeps its local rotation, so it goes where its parent now takes it.
static void rotations_to_local(const sn_rig *rig, const sn_layering *layering, int32_t group) {
    const sn_tiled_pose *pose = &layering->poses[0];
    sn_tile *model = layering->scratch, unit;
    unit_rotations(rig, pose, group, &unit);
    const int32_t first = group * SN_LANES, tile = group * SN_PARTS;
    sn_tile *local = changes_tile(layering, tile, false) ? sn_edit_tile(pose, tile) : NULL;
    for (int32_t joint = first; joint < first + SN_LANES && joint < rig->joint_count; joint++) {
        float parent[SN_ROWS], q[SN_ROWS];
        parent_rotation(rig, model, joint, parent);
        if (local && moves_joint(layering, joint)) {
            const float undo[] = {-parent[0], -parent[1], -parent[2], parent[3]};
            get_rotation(&model[group], joint, q);
            put_rotation(local, joint, (float[])QUAT_PRODUCT(undo, q));
        } else {
            get_rotation(&unit, joint, q);
            put_rotation(&model[group], joint, (float[])QUAT_PRODUCT(parent, q));
        }
    }
}

static void layer_in_model_space(layer_tiles *t) {
    const sn_layering *layering = t->layering;
    int32_t groups = sn_group_count(t->rig->joint_count);
    while (groups > 0 && !changes_tile(layering, (groups - 1) * SN_PARTS, false)) groups--;
    rotations_to_model(t->rig, layering, groups);
    for (int32_t group = 0; group < groups; group++) {
        t->tile = group * SN_PARTS;
        for (int32_t i = 0; i < layering->count; i++) {
            t->of[i] = &layering->scratch[i * groups + group];
        }
        layer_tile(t, &layering->scratch[group]);
        rotations_to_local(t->rig, layering, group);
    }
}

static void layer_poses(const sn_rig *rig, const sn_layering *layering) {
    layer_tiles t;
    t.rig = rig;
    t.layering = layering;
    const int32_t joint_tiles = sn_tile_of_morph(rig->joint_count, 0);
    if (layering->scratch) layer_in_model_space(&t);
    for (t.tile = 0; t.tile < rig->tile_count; t.tile++) {
        bool of_rotations = t.tile < joint_tiles && t.tile % SN_PARTS == SN_ROTATION;
        if (!(of_rotations && layering->scratch)) layer_locally(&t);
    }
}

#endif
