/// The kernels one at a time, for those who bring their own logic. They keep no state between
/// calls, so any time may follow any other, and they give the bits that a crowd call gives.
#ifndef SINEW_LOCAL_POSE_H
#define SINEW_LOCAL_POSE_H

#include "sinew/pack.h"

/// The most poses, or clips, in one blend.
#define SN_MAX_BLEND 16

/// For `sn_override` and `sn_add_difference`.
#define SN_MAX_LAYER_WEIGHT 1000

/// Each joint's transform relative to its parent, and each morph's weight, laid out for the
/// kernels. One thread at a time may write to it.
typedef struct sn_local_pose sn_local_pose;

/// Starts as the rest pose. Returns NULL on failure.
SN_API sn_local_pose *sn_local_pose_create(const sn_pack *pack, sn_error *error);

/// NULL is allowed.
SN_API void sn_local_pose_destroy(sn_local_pose *pose);

/// A clip at a time, which is clamped to the clip. SN_NONE gives the rest pose. Returns false,
/// leaving the pose alone, if there is no such clip, or no memory for a retargeted one.
SN_API bool sn_sample(sn_local_pose *pose, int32_t clip, sn_time time);

/// The weighted mean of `count` poses of one pack; `out` may be one of them. Weights need not sum
/// to 1. A pose of weight 0 changes no bit, and if all are 0 the result is the rest pose. Returns
/// false, leaving `out` alone, for a negative or non-finite weight, a pose of another pack, or more
/// than SN_MAX_BLEND poses.
SN_API bool sn_blend(sn_local_pose *out, sn_local_pose *const *poses, const float *weights,
                     int32_t count);

/// Exchanges the pose's left and right, joints and morphs alike: see roles.h. Twice gives it back.
SN_API void sn_mirror(sn_local_pose *pose);

/// The graph's mask of that name, or SN_NONE, which as a mask is 1 everywhere.
SN_API int32_t sn_find_mask(const sn_pack *pack, const char *name);

/// Moves `pose` toward `layer` by `weight` times the mask, up to 1. Where that is 0 no bit changes.
/// With `in_model_space`, rotations meet in model space and not relative to their parents. Returns
/// false, leaving `pose` alone, for a weight outside 0 to SN_MAX_LAYER_WEIGHT, a mask that is not
/// there, or a pose of another pack.
SN_API bool sn_override(sn_local_pose *pose, const sn_local_pose *layer, float weight, int32_t mask,
                        bool in_model_space);

/// Adds to `pose` how `layer` differs from `reference`, by `weight` times the mask; above 1 that
/// exaggerates. Scales differ by their ratio. The rest is as for `sn_override`.
SN_API bool sn_add_difference(sn_local_pose *pose, const sn_local_pose *layer,
                              const sn_local_pose *reference, float weight, int32_t mask,
                              bool in_model_space);

/// Writes `joint_count` model-space matrices.
SN_API void sn_to_model(const sn_local_pose *pose, sn_matrix *model);

/// Writes `joint_count` transforms, with unit rotations.
SN_API void sn_read_transforms(const sn_local_pose *pose, sn_transform *transforms);

/// Writes `morph_count` weights.
SN_API void sn_read_morph_weights(const sn_local_pose *pose, float *weights);

/// These return false for a bad index, a NaN, a value beyond 1e9 or a rotation of length 0.
SN_API bool sn_set_joint_transform(sn_local_pose *pose, int32_t joint,
                                   const sn_transform *transform);
SN_API bool sn_set_morph_weight(sn_local_pose *pose, int32_t morph, float weight);

#endif
