// What an animation channel moves.
#ifndef SN_FORMATS_GLTF_TARGETS_H
#define SN_FORMATS_GLTF_TARGETS_H

#include "formats/gltf/asset.h"

// One part of a joint, or a run of morph weights.
typedef struct sn_gltf_target {
    sn_track_kind kind;
    int32_t first, count; // a count of 0 is nothing that a scene has
    bool exists;          // whether it is anything at all, so that its keys count for the length
} sn_gltf_target;

sn_gltf_target sn_gltf_read_target(const sn_gltf *gltf, sn_json channel);

#endif
