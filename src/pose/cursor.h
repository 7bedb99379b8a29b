// Finds a time in a clip. It needs no memory of the last time, so a seek costs what playing does.
#ifndef SN_POSE_CURSOR_H
#define SN_POSE_CURSOR_H

#include "base/memory.h"
#include "base/scalar.h"
#include "pack/poses.h"

typedef struct sn_cursor {
    const sn_clip_poses *poses; // NULL for the rest pose
    const unsigned char *frame; // the one at or before the time; the next follows it
    float fraction;
    // A byte for each tile, or NULL for all. A tile whose byte is 0 is not wanted, and stays at
    // rest.
    const uint8_t *wanted;
} sn_cursor;

// `time` is within the clip.
static inline sn_cursor sn_seek_poses(const sn_clip_poses *poses, sn_time time) {
    const sn_time *times = sn_in_poses(poses, poses->times);
    const uint32_t *bucket =
        (const uint32_t *)sn_in_poses(poses, poses->buckets) + (time >> poses->bucket_shift);
    uint32_t frame = bucket[0], ahead = bucket[1] - frame;
    // Only where the baker added frames does a bucket hold more than one.
    while (ahead > 1) {
        uint32_t half = ahead / 2;
        frame += times[frame + half] <= time ? half : 0;
        ahead -= half;
    }
    frame += ahead & (times[frame + 1] <= time);
    return (sn_cursor){
        poses, (const unsigned char *)poses + poses->frames + (size_t)frame * poses->frame_size,
        (float)(time - times[frame]) / (float)(times[frame + 1] - times[frame]), NULL};
}

// `clip` exists or is SN_NONE; `time` is clamped. Poses that are not resident give the rest pose.
static inline sn_cursor sn_seek(const sn_clips *clips, int32_t clip, sn_time time) {
    if (clip == SN_NONE || !clips->poses[clip]) return (sn_cursor){0};
    return sn_seek_poses(clips->poses[clip], sn_clamp_int(time, 0, clips->records[clip].duration));
}

// A fixed number of requests, since a loop as long as the frames would be mispredicted for each
// clip. They cover the frames of a usual rig; on a larger one the processor's own prefetching takes
// over.
static inline void sn_prefetch_frames(const sn_cursor *cursor) {
    enum { REQUESTS = 12 };
    if (!cursor->poses) return;
    size_t stride = 2 * (size_t)cursor->poses->frame_size / (REQUESTS - 1);
    SN_UNROLL
    for (size_t i = 0; i < REQUESTS; i++) SN_PREFETCH(cursor->frame + i * stride);
}

#endif
