// From a local pose to model space. One character alone puts its joints across the lanes, then
// multiplies matrix by matrix. walk.h does the same operations, in the same order, for a batch.
#ifndef SN_POSE_KERNELS_MODEL_H
#define SN_POSE_KERNELS_MODEL_H

#include "pose/kernels/rotation.h"

// A matrix in each lane, row by row.
typedef struct wide_matrix {
    wide at[12];
} wide_matrix;

// The parent of a root.
static const sn_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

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
            multiply(parent == SN_NONE ? &identity : &model[parent], &locals[joint - first],
                     &model[joint]);
        }
    }
}

static void bind(const sn_meshes *meshes, const sn_matrix *model, sn_matrix *skinning) {
    const uint16_t *joints = meshes->bound_joints;
    const sn_matrix *inverse_binds = meshes->inverse_binds;
    for (int32_t i = 0, count = meshes->binding_count; i < count; i++) {
        multiply(&model[joints[i]], &inverse_binds[i], &skinning[i]);
    }
}

#endif
