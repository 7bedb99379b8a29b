// Two local poses that an actor keeps, to show those between them without working each one out.
// They lie flat, aligned to 4 bytes, and every byte is the same on every platform.
#ifndef SN_POSE_KEYS_H
#define SN_POSE_KEYS_H

#include "pose/pose.h"

// A multiple of 8.
size_t sn_keys_size(const sn_rig *rig);

// Whether a snapshot's copy, which may be unaligned, is safe to pose with.
bool sn_keys_are_sound(const sn_rig *rig, const void *bytes);

// Both become `pose`.
void sn_start_keys(const sn_rig *rig, void *keys, const sn_tiled_pose *pose);

// The first becomes the pose at `share` of the way between them, and the second `pose`.
void sn_push_key(const sn_rig *rig, void *keys, float share, const sn_tiled_pose *pose);

void sn_pose_from_keys(const sn_rig *rig, const void *keys, float share, const sn_tiled_pose *out);

#endif
