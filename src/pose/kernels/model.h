// From local poses to model space. The hierarchy is serial, so a batch puts its characters across
// the lanes; one character alone puts its joints there, then multiplies matrix by matrix. Both do
// the same operations in the same order on every number.
#ifndef SN_POSE_KERNELS_MODEL_H
#define SN_POSE_KERNELS_MODEL_H

#include "pose/kernels/rotation.h"

// A matrix in each lane, row by row.
typedef struct wide_matrix {
    wide at[12];
} wide_matrix;

// Dividing by the squared length normalises a rotation without a square root.
SN_INLINE wide factor_of(const wide *q) {
    return 2.0f / wide_dot4(q, q);
}

SN_INLINE wide_matrix compose(const wide *q, wide factor, const wide *translation) {
    wide x = q[0] * factor, y = q[1] * factor, z = q[2] * factor;
    wide xx = q[0] * x, yy = q[1] * y, zz = q[2] * z;
    wide xy = q[0] * y, xz = q[0] * z, yz = q[1] * z;
    wide wx = q[3] * x, wy = q[3] * y, wz = q[3] * z;
    wide not_xx = 1.0f - xx;
    return (wide_matrix){{(1.0f - yy) - zz, xy - wz, xz + wy, translation[0], //
                          xy + wz, not_xx - zz, yz - wx, translation[1],      //
                          xz - wy, yz + wx, not_xx - yy, translation[2]}};
}

// A scale of 1 changes no bit, so it does not matter whether it is applied or skipped.
SN_INLINE void apply_scale(wide_matrix *matrix, const wide *scale) {
    SN_UNROLL
    for (int i = 0; i < 12; i++) {
        if (i % 4 < 3) matrix->at[i] *= scale[i % 4];
    }
}

SN_INLINE void multiply(const sn_matrix *parent, const sn_matrix *child, sn_matrix *out) {
    const sn_matrix copy = *child; // `out` may be the child
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        row_times_matrix(parent->m[row], (const float *)&copy, out->m[row]);
    }
}

SN_INLINE void multiply_wide(const wide_matrix *parent, const wide_matrix *child,
                             wide_matrix *out) {
    const wide *c = child->at;
    SN_UNROLL
    for (int row = 0; row < 12; row += 4) {
        const wide *p = parent->at + row;
        wide x = p[0], y = p[1], z = p[2];
        SN_UNROLL
        for (int i = 0; i < 3; i++) out->at[row + i] = (x * c[i] + y * c[4 + i]) + z * c[8 + i];
        out->at[row + 3] = (x * c[3] + y * c[7]) + (z * c[11] + p[3]);
    }
}

SN_INLINE wide_matrix local_matrices(const sn_tiled_pose *pose, int32_t first_joint) {
    const sn_tile *const *group = pose->tiles + sn_tile_of(first_joint, SN_ROTATION);
    wide parts[SN_PARTS][SN_ROWS];
    SN_UNROLL
    for (int i = 0; i < SN_PARTS * SN_ROWS; i++) {
        parts[i / SN_ROWS][i % SN_ROWS] =
            wide_load(&group[i / SN_ROWS]->rows[i % SN_ROWS][first_joint % SN_LANES]);
    }
    wide_matrix local =
        compose(parts[SN_ROTATION], factor_of(parts[SN_ROTATION]), parts[SN_TRANSLATION]);
    if (group[SN_SCALE] != &sn_unit_scale) apply_scale(&local, parts[SN_SCALE]);
    return local;
}

static void to_model(const sn_rig *rig, const sn_tiled_pose *pose, sn_matrix *model) {
    const int32_t joint_count = rig->joint_count;
    sn_matrix locals[SN_WIDTH];
    float *places[SN_WIDTH];
    for (int lane = 0; lane < SN_WIDTH; lane++) places[lane] = (float *)&locals[lane];

    for (int32_t first = 0; first < joint_count; first += SN_WIDTH) {
        wide_matrix local = local_matrices(pose, first);
        wide_scatter(places, 0, local.at, 3);
        int32_t end = joint_count - first < SN_WIDTH ? joint_count : first + SN_WIDTH;
        for (int32_t joint = first; joint < end; joint++) {
            int32_t parent = rig->joints[joint].parent;
            if (parent == SN_NONE) {
                model[joint] = locals[joint - first];
            } else {
                multiply(&model[parent], &locals[joint - first], &model[joint]);
            }
        }
    }
}

// One tile of every pose in a batch, turned so that the poses lie across the lanes.
typedef struct turned_tile {
    wide rows[SN_ROWS][SN_LANES];
    const sn_tile *shared; // if all the poses point to one tile; `rows` is then not filled
} turned_tile;

SN_INLINE void turn_tile(const sn_tiled_pose *const *poses, int32_t tile, int row_count,
                         int32_t lanes, turned_tile *out) {
    const float *from[SN_WIDTH];
    int shared = row_count < SN_ROWS;
    SN_UNROLL
    for (int i = 0; i < SN_WIDTH; i++) {
        from[i] = (const float *)poses[i]->tiles[tile];
        shared &= from[i] == from[0];
    }
    out->shared = shared ? poses[0]->tiles[tile] : NULL;
    if (shared) return;
    for (int32_t lane = 0; lane < lanes; lane += 4) {
        SN_UNROLL
        for (int row = 0; row < row_count; row++) {
            wide_gather4(from, (size_t)row * SN_LANES + (size_t)lane, &out->rows[row][lane]);
        }
    }
}

SN_INLINE void turned_vector(const turned_tile *tile, int32_t lane, wide *out) {
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        out[row] = tile->shared ? wide_splat(tile->shared->rows[row][lane]) : tile->rows[row][lane];
    }
}

typedef struct turned_group {
    turned_tile parts[SN_PARTS];
    wide factors[SN_LANES];
} turned_group;

SN_INLINE void turned_rotation(const turned_group *group, int32_t lane, wide *out) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) out[row] = group->parts[SN_ROTATION].rows[row][lane];
}

// The divisions are done here, side by side, so that the serial walk does not wait for each.
SN_INLINE void turn_group(const sn_tiled_pose *const *poses, int32_t tile, int32_t lanes,
                          turned_group *group) {
    turn_tile(poses, tile + SN_ROTATION, SN_ROWS, lanes, &group->parts[SN_ROTATION]);
    for (int32_t lane = 0; lane < lanes; lane++) {
        wide rotation[SN_ROWS];
        turned_rotation(group, lane, rotation);
        group->factors[lane] = factor_of(rotation);
    }
    turn_tile(poses, tile + SN_TRANSLATION, 3, lanes, &group->parts[SN_TRANSLATION]);
    turn_tile(poses, tile + SN_SCALE, 3, lanes, &group->parts[SN_SCALE]);
}

SN_INLINE wide_matrix turned_local(const turned_group *group, int32_t lane) {
    wide rotation[SN_ROWS], translation[3], scale[3];
    turned_rotation(group, lane, rotation);
    turned_vector(&group->parts[SN_TRANSLATION], lane, translation);
    wide_matrix local = compose(rotation, group->factors[lane], translation);
    if (group->parts[SN_SCALE].shared != &sn_unit_scale) {
        turned_vector(&group->parts[SN_SCALE], lane, scale);
        apply_scale(&local, scale);
    }
    return local;
}

// While it writes one batch's matrices it asks for the memory that the next batch's will take.
SN_INLINE void store_joint(const wide_matrix *matrices, int32_t joint, float *const *places,
                           uintptr_t next_batch) {
    const size_t size = SN_WIDTH * sizeof(sn_matrix);
    wide_scatter(places, (size_t)joint * 12, matrices->at, 3);
    SN_UNROLL
    for (size_t at = 0; at < size; at += SN_CACHE_LINE) {
        SN_PREFETCH_FAR(next_batch + (size_t)joint * size + at);
    }
}

// Either the matrices go straight to the caller, and only the path from the root is kept in
// `matrices`, where it stays in the cache; or they are all left there.
SN_INLINE void to_model_batch(const sn_batch_output *job, wide_matrix *matrices, bool sends) {
    const int32_t joint_count = job->rig->joint_count, count = job->count;
    const sn_joint_record *joints = job->rig->joints;
    const sn_tiled_pose *sources[SN_WIDTH];
    const float *worlds[SN_WIDTH];
    float *places[SN_WIDTH];
    const bool has_world = !sends && job->worlds[0];
    for (int32_t i = 0; i < SN_WIDTH; i++) {
        int32_t actor = i < count ? i : count - 1; // spare lanes repeat the last character
        sources[i] = &job->poses[actor];
        places[i] = sends ? (void *)job->model.starts[actor] : NULL;
        worlds[i] = has_world ? (const float *)job->worlds[actor] : NULL;
    }
    const uintptr_t next_batch =
        (uintptr_t)places[SN_WIDTH - 1] + (size_t)joint_count * sizeof(sn_matrix);

    // Each is stored during the next one's turn, when its own arithmetic has long been done.
    wide_matrix *result = matrices;
    for (int32_t first = 0; first < joint_count; first += SN_LANES) {
        const int32_t tile = sn_tile_of(first, SN_ROTATION);
        const int32_t lanes = sn_lanes_in_tile(joint_count, tile);
        turned_group group;
        turn_group(sources, tile, lanes, &group);
        for (int32_t lane = 0, joint = first; lane < lanes; lane++, joint++) {
            if (sends && joint > 0) store_joint(result, joint - 1, places, next_batch);
            wide_matrix local = turned_local(&group, lane);
            result = &matrices[sends ? joints[joint].depth : joint];
            if (joints[joint].parent != SN_NONE) {
                multiply_wide(sends ? result - 1 : &matrices[joints[joint].parent], &local, result);
            } else if (has_world) {
                wide_matrix world;
                for (size_t row = 0; row < 12; row += 4) wide_gather4(worlds, row, world.at + row);
                multiply_wide(&world, &local, result);
            } else {
                *result = local;
            }
        }
    }
    if (sends) store_joint(result, joint_count - 1, places, next_batch);
}

static void bind(const sn_meshes *meshes, const sn_matrix *model, sn_matrix *skinning) {
    const uint16_t *joints = meshes->bound_joints;
    const sn_matrix *inverse_binds = meshes->inverse_binds;
    for (int32_t i = 0, count = meshes->binding_count; i < count; i++) {
        multiply(&model[joints[i]], &inverse_binds[i], &skinning[i]);
    }
}

#endif
