// `--scale` and `--up`: a change of units and axes, on top of whatever the file says.
#ifndef SN_SCENE_CONVERT_H
#define SN_SCENE_CONVERT_H

#include "scene/scene.h"

typedef struct sn_conversion {
    double scale; // positive; 0 means 1
    bool z_up;    // the file's +Z becomes +Y
} sn_conversion;

// Scales lengths rather than joints, so that a converted rig has the joint scales that it had.
// Nothing that the scene pointed to changes, so it may be a shallow copy of another.
bool sn_scene_convert(sn_context *context, sn_scene *scene, sn_conversion conversion);

// Turns it half way round, about +Y.
bool sn_scene_turn_about(sn_context *context, sn_scene *scene);

#endif
