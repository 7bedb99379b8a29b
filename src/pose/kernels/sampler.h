// The sampler's table.
#ifndef SN_POSE_KERNELS_SAMPLER_H
#define SN_POSE_KERNELS_SAMPLER_H

#include "pose/kernels/blend.h"

#if SN_WIDTH <= 8
#include "pose/kernels/fused.h"
#include "pose/kernels/sample.h"

static void sample(const sn_rig *rig, const sn_cursor *cursor, const sn_tiled_pose *out) {
    if (cursor->poses && cursor->poses->is_expanded) {
        fuse_clips(rig, cursor, NULL, 1, out);
        return;
    }
    const sn_tiled_pose pose = *out;
    sn_set_to_rest(rig, &pose);
    if (cursor->poses) sample_compact(rig, cursor, pose);
}
#else
// A patch has eight lanes, since a shuffle of bytes reaches only so many keys.
static void sample(const sn_rig *rig, const sn_cursor *cursor, const sn_tiled_pose *out) {
    sn_avx2_kernels.sampler.sample(rig, cursor, out);
}
#endif

static void blend_clips(const sn_rig *rig, const sn_cursor *cursors, const float *weights,
                        int32_t count, const sn_tiled_pose *poses) {
#if SN_WIDTH <= 8
    if (try_fusing(rig, cursors, weights, count, poses)) return;
#endif
    for (int32_t i = 0; i < count; i++) sample(rig, &cursors[i], &poses[i]);
    blend(rig, poses, weights, count, poses);
}

#define SAMPLER                                                                                    \
    { .sample = sample, .blend = blend, .blend_clips = blend_clips }

#endif
