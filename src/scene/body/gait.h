// What a clip's feet say of it. Both take a scene that has its `body`.
#ifndef SN_SCENE_BODY_GAIT_H
#define SN_SCENE_BODY_GAIT_H

#include "scene/scene.h"

// Adds an event at each touch-down, in a new array, after the clip's own.
bool sn_find_footsteps(sn_context *context, const sn_scene *scene, sn_scene_clip *clip);

// The ground speed that the clip was made for: that of its travel, or else that at which its
// planted feet slide. It is 0 for an idle, and for a rig that neither travels nor has feet.
bool sn_measure_design_speed(sn_context *context, const sn_scene *scene, const sn_scene_clip *clip,
                             double *speed);

#endif
