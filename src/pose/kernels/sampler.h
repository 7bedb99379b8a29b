// The sampler's table.
#ifndef SN_POSE_KERNELS_SAMPLER_H
#define SN_POSE_KERNELS_SAMPLER_H

#include "pose/kernels/blend.h"
#include "pose/kernels/sample.h"

static void blend_clips(const sn_rig *rig, const sn_cursor *cursors, const float *weights,
                        int32_t count, const sn_tiled_pose *poses) {
    for (int32_t i = 0; i < count; i++) sample(rig, &cursors[i], &poses[i]);
    blend(rig, poses, weights, count, poses);
}

#define SAMPLER                                                                                    \
    { .sample = sample, .blend = blend, .blend_clips = blend_clips }

#endif
