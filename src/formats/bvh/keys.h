// From the rows of a BVH file to a clip's tracks.
#ifndef SN_FORMATS_BVH_KEYS_H
#define SN_FORMATS_BVH_KEYS_H

#include "formats/bvh/sections.h"

typedef struct sn_bvh_keys {
    const sn_bvh_skeleton *skeleton;
    sn_scene_clip *clip;
    float **values; // each track's, to write to
    int32_t frame_count;
    bool positions_add; // to the OFFSET, which they otherwise replace
} sn_bvh_keys;

// Gives the clip a track for each part of a joint that has a channel, with room for `most_frames`.
bool sn_bvh_begin_keys(sn_context *context, sn_bvh_keys *keys, size_t most_frames);

void sn_bvh_add_frame(sn_bvh_keys *keys, const double *row);

bool sn_bvh_end_keys(sn_context *context, sn_bvh_keys *keys, double frame_time);

#endif
