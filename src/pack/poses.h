// A clip's poses: one blob with offsets from its own start, which only the sampler reads.
#ifndef SN_PACK_POSES_H
#define SN_PACK_POSES_H

#include "pack/clips.h"

// Sets one tile of the pose to `base + steps * key`, lane by lane. A key is two 32-bit words: rows
// 0 and 1 as signed 16-bit halves (high, low) of the first, rows 2 and 3 of the second, each
// counted as if it were the high half. A frame holds words only from the first moving lane to the
// last. The other lanes read their neighbours' words and have a step of 0, so no vector needs a
// shuffle.
typedef struct sn_patch {
    uint16_t tile;
    uint16_t lanes;   // how many to work on: all that are in use, unless `base` is 0
    uint32_t base;    // a tile; 0 builds on what the patch before left, to add 16 more bits to it
    uint32_t steps;   // a float for each lane; 0 if the tile is just `base`
    int32_t words[2]; // where lane 0's two words would lie, in bytes from the start of a frame
} sn_patch;

// The blob's header, which its patches follow. Tiles without a patch stay at rest.
struct sn_clip_poses {
    uint32_t frame_count; // at least 2
    uint32_t frame_size;
    uint32_t frames;
    uint32_t times; // of each frame, rising from 0 to the duration (or to 1, if that is 0)
    // Frames need not be evenly spaced. Bucket `time >> bucket_shift` names the last frame at or
    // before the bucket's start, but never the clip's last; one more bucket closes the list.
    uint32_t buckets;
    uint32_t bucket_shift;
    uint32_t patch_count;
    sn_patch patches[];
};

static inline const void *sn_in_poses(const sn_clip_poses *poses, uint32_t offset) {
    return (const unsigned char *)poses + offset;
}

static inline uint64_t sn_bucket_count(sn_time last_time, uint32_t shift) {
    return (uint64_t)(last_time >> shift) + 2;
}

// What a bucket must hold, given what the one before it does.
static inline uint32_t sn_frame_of_bucket(const sn_clip_poses *poses, uint64_t bucket,
                                          uint32_t frame) {
    const sn_time *times = sn_in_poses(poses, poses->times);
    sn_time start = (sn_time)(bucket << poses->bucket_shift);
    while (frame + 2 < poses->frame_count && times[frame + 1] <= start) frame++;
    return frame;
}

// Checks each blob, and fills `pack->clips.poses`.
bool sn_load_poses(const sn_sections *sections, sn_pack *pack);

#endif
