/// Where poses go, and in what form. Sinew only ever writes to these arrays, and never to the gaps
/// that strides leave, so they may be mapped GPU memory. They need no alignment beyond a float's.
#ifndef SINEW_OUTPUT_H
#define SINEW_OUTPUT_H

#include "sinew/transform.h"

/// How a matrix is written. Points are columns, multiplied on its right.
typedef enum sn_form {
    SN_FORM_3X4,              ///< an `sn_matrix`, 48 bytes
    SN_FORM_4X4_ROWS,         ///< the same, then the row 0 0 0 1; 64 bytes
    SN_FORM_4X4_COLUMNS,      ///< three axes, then the position, as GLSL's `mat4`; 64 bytes
    SN_FORM_DUAL_QUAT,        ///< an `sn_dual_quat`, 32 bytes: scale and shear are dropped
    SN_FORM_SCALED_DUAL_QUAT, ///< an `sn_scaled_dual_quat`, 48 bytes: only shear is dropped
} sn_form;

/// The rotation and translation that `sn_decompose` finds. `real` has unit length, and its dot
/// product with that of the nearest joint above (in the same skin) is not negative, so neighbours
/// blend the short way round.
typedef struct sn_dual_quat {
    sn_quat real, dual;
} sn_dual_quat;

/// Scale a point first, then move it by the dual quaternion. A mirror has a negative x scale.
typedef struct sn_scaled_dual_quat {
    sn_quat real, dual;
    sn_vec3 scale;
    float zero;
} sn_scaled_dual_quat;

/// A box and a sphere about one centre. Each holds every mesh of the character, hidden ones too, as
/// morphed and skinned by linear blending, even if the pack was baked with `--no-mesh`. For a rig
/// that never had a mesh they hold its joints, with a margin of a tenth of its height.
typedef struct sn_bounds {
    sn_vec3 center;
    float radius;
    sn_vec3 extent; ///< half the box's size
    float zero;
} sn_bounds;

/// Bytes from the start of one thing to the start of the next: multiples of 4, and no less than the
/// thing's size. 0 leaves no gap.
typedef struct sn_strides {
    uint32_t item;      ///< between joints, bindings or morphs
    uint32_t character; ///< gives each character a row of one size, whatever its rig
} sn_strides;

/// Where a pose goes. What is NULL is not computed. In a crowd call each array takes the characters
/// one after another. The counts are those of `sn_pack_info`. A call that is given an unknown form,
/// a bad stride or a misaligned array returns false, having written nothing.
typedef struct sn_pose_out {
    sn_transform *local;  ///< `joint_count` for each character
    sn_matrix *model;     ///< `joint_count`; cast the pointer for another form
    sn_matrix *skinning;  ///< `binding_count`; likewise
    float *morph_weights; ///< `morph_count`
    sn_bounds *bounds;    ///< one

    /// NULL, or a finite matrix for each character, which takes `model`, `skinning` and `bounds`
    /// into the world. It is read, not written.
    const sn_matrix *world;

    sn_form model_form, skinning_form;
    sn_strides local_strides, model_strides, skinning_strides, morph_strides;
    uint32_t bounds_stride, world_stride; ///< between characters

    /// Set it for a buffer mapped from the GPU. It changes only the order of the writes, which
    /// makes write-combined memory several times faster, and ordinary memory a little slower.
    bool write_combined;
    /// Leaves out the joints and skinning matrices that an actor's level of detail drops. The
    /// others close up at the start of its place in each array, as `sn_lod_info` says.
    bool compact;
    uint64_t reserved[8];
} sn_pose_out;

#endif
