// Sampling, with joints across the lanes.
#ifndef SN_POSE_KERNELS_SAMPLE_H
#define SN_POSE_KERNELS_SAMPLE_H

#include "base/wide.h"
#include "pose/kernels.h"

SN_INLINE wide between(wide_bits from, wide_bits to, wide fraction) {
    wide a = wide_from_signed(from), b = wide_from_signed(to);
    return a + (b - a) * fraction;
}

// q and -q are one rotation. The baker keeps neighbouring frames in one hemisphere, so no sign test
// is needed here.
static void sample(const sn_rig *rig, const sn_cursor *cursor, const sn_tiled_pose *out) {
    const sn_tiled_pose pose = *out;
    sn_set_to_rest(rig, &pose);
    const sn_clip_poses *poses = cursor->poses;
    if (!poses) return;

    const unsigned char *frame = cursor->frame, *next = frame + poses->frame_size;
    const wide fraction = wide_splat(cursor->fraction);
    for (const sn_patch *at = poses->patches, *end = at + poses->patch_count; at < end; at++) {
        const sn_patch patch = *at;
        if (cursor->wanted && !cursor->wanted[patch.tile]) continue;
        sn_tile *tile = &pose.own[patch.tile];
        const sn_tile *base = patch.base ? sn_in_poses(poses, patch.base) : tile;
        pose.tiles[patch.tile] = patch.steps ? tile : base;
        if (!patch.steps) continue;

        const float *steps = sn_in_poses(poses, patch.steps);
        for (int32_t lane = 0; lane < patch.lanes; lane += SN_WIDTH) {
            wide step = wide_load(steps + lane);
            SN_UNROLL
            for (int word = 0; word < 2; word++) {
                wide_bits from = wide_load_bits(frame + patch.words[word] + 4 * lane);
                wide_bits to = wide_load_bits(next + patch.words[word] + 4 * lane);
                wide high = between(from & 0xffff0000u, to & 0xffff0000u, fraction);
                wide low = between(from << 16, to << 16, fraction);
                int row = 2 * word;
                wide_store(&tile->rows[row][lane], wide_load(&base->rows[row][lane]) + step * high);
                wide_store(&tile->rows[row + 1][lane],
                           wide_load(&base->rows[row + 1][lane]) + step * low);
            }
        }
    }
}

#endif
