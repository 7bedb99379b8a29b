// Where the kernels put what they make of a batch of poses.
#ifndef SN_POSE_SINK_H
#define SN_POSE_SINK_H

#include "pack/meshes.h"
#include "pose/pose.h"
#include "sinew/output.h"

#define SN_MAX_WIDTH 16

// The caller's memory, which is never read.
typedef struct sn_sink {
    char *starts[SN_MAX_WIDTH]; // for each character; the first is NULL if nothing is wanted
    size_t stride;
    sn_form form;
    uint32_t size; // of an item
} sn_sink;

// 0 for what is no form.
static inline size_t sn_form_size(sn_form form) {
    switch (form) {
    case SN_FORM_3X4: return sizeof(sn_matrix);
    case SN_FORM_4X4_ROWS:
    case SN_FORM_4X4_COLUMNS: return 16 * sizeof(float);
    case SN_FORM_DUAL_QUAT: return sizeof(sn_dual_quat);
    case SN_FORM_SCALED_DUAL_QUAT: return sizeof(sn_scaled_dual_quat);
    default: return 0;
    }
}

typedef struct sn_batch_output {
    const sn_rig *rig;
    const sn_meshes *meshes;
    int32_t count; // from 1 to the kernels' width
    const sn_tiled_pose *poses;
    const sn_matrix *worlds[SN_MAX_WIDTH]; // the first is NULL if there are none
    sn_sink model, skinning, bounds;
    void *scratch; // of `sn_batch_scratch_size`, on a cache line
    bool write_combined;
} sn_batch_output;

// The floats of one character that wait to be written in one go.
enum { SN_STAGED_ITEMS = 16, SN_STAGED_FLOATS = SN_STAGED_ITEMS * 16 };

// Each lane has its stage and its world; and for each joint a matrix, and a box or a rotation.
static inline size_t sn_batch_scratch_size(int32_t joint_count) {
    return (SN_STAGED_FLOATS + 12 + (size_t)joint_count * (12 + 6)) * SN_MAX_WIDTH * sizeof(float);
}

#endif
