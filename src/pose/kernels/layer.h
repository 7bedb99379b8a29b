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

SN_INLINE bool changes_tile(const sn_layering *layering, int32_t tile) {
    const sn_tile *same = layering->poses[layering->adds ? 2 : 0].tiles[tile];
    bool changes = false;
    for (int32_t i = 1; i <= weighted_count(layering); i++) {
        changes |= cover_of(&layering->shares[i], tile) != SN_COVERS_NONE &&
                   layering->poses[i].tiles[tile] != same;
    }
    return changes;
}

SN_INLINE void layer_locally(layer_tiles *t) {
    const sn_layering *layering = t->layering;
    const sn_tiled_pose *poses = layering->poses;
    const int32_t tile = t->tile;
    if (!changes_tile(layering, tile)) return;
    if (layering->count == 2 && layering->shares[1].weight >= 1 &&
        cover_of(&layering->shares[1], tile) == SN_COVERS_ALL) {
        sn_copy_tile(&poses[1], &poses[0], tile);
        return;
    }
    for (int32_t i = 0; i < layering->count; i++) t->of[i] = poses[i].tiles[tile];
    layer_tile(t, &poses[0].own[tile]);
    poses[0].tiles[tile] = &poses[0].own[tile];
}

// The hierarchy is serial, so it is walked a joint at a time, in tiles that have been turned to
// hold one whole quaternion after another.
SN_INLINE float *quat_in(sn_tile *turned, int32_t joint) {
    return (float *)turned + SN_ROWS * joint;
}

SN_INLINE const float *parent_quat(sn_tile *turned, int32_t parent) {
    static const float none[] = {0, 0, 0, 1};
    return parent == SN_NONE ? none : quat_in(turned, parent);
}

// At least the first `units` are made unit ones. `out` may be the tile itself.
SN_INLINE void tile_to_quats(const sn_tile *tile, int32_t units, sn_tile *out) {
    wide q[SN_LANES / SN_WIDTH][SN_ROWS];
    SN_UNROLL
    for (int k = 0; k < SN_LANES / SN_WIDTH; k++) load_rows(tile, k * SN_WIDTH, q[k]);
    SN_UNROLL
    for (int k = 0; k < SN_LANES / SN_WIDTH; k++) {
        float *places[SN_WIDTH];
        SN_UNROLL
        for (int i = 0; i < SN_WIDTH; i++) places[i] = quat_in(out, k * SN_WIDTH + i);
        if (k * SN_WIDTH < units) normalize_rows(q[k]);
        wide_scatter(places, 0, q[k], 1);
    }
}

SN_INLINE void quats_to_tile(sn_tile *tile) {
    wide q[SN_LANES / SN_WIDTH][SN_ROWS];
    SN_UNROLL
    for (int k = 0; k < SN_LANES / SN_WIDTH; k++) {
        const float *places[SN_WIDTH];
        SN_UNROLL
        for (int i = 0; i < SN_WIDTH; i++) places[i] = quat_in(tile, k * SN_WIDTH + i);
        wide_gather4(places, 0, q[k]);
    }
    SN_UNROLL
    for (int k = 0; k < SN_LANES / SN_WIDTH; k++) store_rows(tile, k * SN_WIDTH, q[k]);
}

SN_INLINE bool moves_joint(const sn_layering *layering, int32_t joint) {
    bool moves = false;
    for (int32_t i = 1; i <= weighted_count(layering); i++) {
        const sn_share *share = &layering->shares[i];
        moves |= !share->mask.weights || share->mask.weights[joint] * share->weight > 0;
    }
    return moves;
}

// The rotations are made unit ones, whose products keep their length down any chain. The poses go
// side by side, so that one's product need not wait for another's.
static void rotations_to_model(const sn_rig *rig, const sn_layering *layering, int32_t end) {
    const int32_t groups = sn_group_count(end);
    sn_tile *const scratch = layering->scratch, *const beyond = scratch + layering->count * groups;
    for (int32_t i = 0; i < layering->count; i++) {
        for (int32_t group = 0, tile = 0; group < groups; group++, tile += SN_PARTS) {
            tile_to_quats(layering->poses[i].tiles[tile], end - group * SN_LANES,
                          &scratch[i * groups + group]);
        }
    }
    for (int32_t joint = 0; joint < end; joint++) {
        const int32_t parent = rig->joints[joint].parent;
        for (sn_tile *model = scratch; model < beyond; model += groups)
            quat_product(parent_quat(model, parent), quat_in(model, joint), quat_in(model, joint));
    }
}

// A joint without weight keeps its local rotation, so it goes where its parent now takes it.
static void rotations_to_local(const sn_rig *rig, const sn_layering *layering, int32_t group,
                               int32_t end) {
    const sn_tiled_pose *pose = &layering->poses[0];
    const int32_t first = group * SN_LANES, tile = group * SN_PARTS;
    sn_tile *model = layering->scratch, unit, *local = NULL;
    tile_to_quats(&model[group], 0, &model[group]);
    tile_to_quats(pose->tiles[tile], end - first, &unit);
    for (int32_t lane = 0, joint = first; lane < SN_LANES && joint < end; lane++, joint++) {
        const float *parent = parent_quat(model, rig->joints[joint].parent);
        if (!moves_joint(layering, joint)) {
            quat_product(parent, quat_in(&unit, lane), quat_in(model, joint));
            continue;
        }
        float q[SN_ROWS];
        quat_difference(parent, quat_in(model, joint), q);
        if (!local) local = sn_edit_tile(pose, tile);
        SN_UNROLL
        for (int row = 0; row < SN_ROWS; row++) local->rows[row][lane] = q[row];
    }
}

static void layer_in_model_space(layer_tiles *t) {
    const sn_layering *layering = t->layering;
    int32_t end = t->rig->joint_count;
    while (end > 0 && !moves_joint(layering, end - 1)) end--;
    const int32_t groups = sn_group_count(end);
    rotations_to_model(t->rig, layering, end);
    for (int32_t group = 0; group < groups; group++) {
        t->tile = group * SN_PARTS;
        for (int32_t i = 0; i < layering->count; i++) {
            sn_tile *model = &layering->scratch[i * groups + group];
            quats_to_tile(model);
            t->of[i] = model;
        }
        layer_tile(t, &layering->scratch[group]);
        rotations_to_local(t->rig, layering, group, end);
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
