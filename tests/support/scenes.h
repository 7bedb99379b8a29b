// Scenes made in memory, and packs baked from them.
#ifndef SN_TESTS_SCENES_H
#define SN_TESTS_SCENES_H

#include "bake/bake.h"
#include "sinew/sinew.h"
#include "support/testing.h"

// A chain of joints named "j0", "j1" and so on, each `bone` above its parent, with one empty clip.
sn_scene chain_scene(sn_context *context, int32_t joint_count, float bone, double seconds);

// Adds a track to the scene's first clip. Times are in seconds; both arrays are copied.
void add_track(sn_context *context, sn_scene *scene, sn_track_kind kind, int32_t target,
               sn_interpolation interpolation, int32_t key_count, const double *times,
               const float *values);

// A tree of joints with three clips of every kind of track, some morphs, a skinned mesh of up to
// six influences and a rigid one. Seeds differ in which tiles move at all.
sn_scene random_scene(sn_context *context, uint64_t seed, int32_t joint_count);

// These fail the test if they cannot. `options` and `desc` may be NULL.
sn_baked baked_scene(sn_context *context, const sn_scene *scene, const sn_bake_options *options);
sn_pack *viewed_pack(const sn_baked *baked, const sn_pack_desc *desc);

// Every output of `count` characters, in the context's memory.
sn_pose_out pose_memory(sn_context *context, const sn_pack *pack, int32_t count);

#endif
