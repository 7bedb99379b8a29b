// Keeps what is baked within the range of floats, so that posing and skinning it stay finite.
#ifndef SN_BAKE_FLOAT_RANGE_H
#define SN_BAKE_FLOAT_RANGE_H

#include "scene/clip/evaluate.h"

// Beyond this a float's square overflows.
#define SN_LARGEST_LENGTH 1e18

// For each joint, a bound on every number that goes into skinning what it carries; at least 1.
const double *sn_skin_spans(sn_context *context, const sn_scene *scene);

// `pose` is one of `clip`, or with NULL the rest pose.
bool sn_check_float_range(sn_context *context, const sn_scene *scene, const double *spans,
                          const sn_scene_clip *clip, const sn_exact_pose *pose);

// Scales that undo each other at two frames may multiply between them. Returns whether that can
// matter on the way from `scales` to the pose's, which then take their place.
bool sn_scales_may_swell(const sn_scene *scene, const sn_exact_pose *pose, sn_dvec3 *scales);

#endif
