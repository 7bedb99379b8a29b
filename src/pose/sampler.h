// The kernels that read clips and blend poses, for one instruction set.
#ifndef SN_POSE_SAMPLER_H
#define SN_POSE_SAMPLER_H

#include "pose/cursor.h"
#include "pose/pose.h"

typedef struct sn_sampler {
    void (*sample)(const sn_rig *rig, const sn_cursor *cursor, const sn_tiled_pose *out);

    // Two poses or more, with weights that sum to 1. `out` may be one of them.
    void (*blend)(const sn_rig *rig, const sn_tiled_pose *poses, const float *weights,
                  int32_t count, const sn_tiled_pose *out);

    // The bits of `count` samples and their blend, in the first of `count` poses. The others are
    // scratch. All the cursors want the same tiles.
    void (*blend_clips)(const sn_rig *rig, const sn_cursor *cursors, const float *weights,
                        int32_t count, const sn_tiled_pose *poses);
} sn_sampler;

#endif
