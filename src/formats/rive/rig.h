// An artboard's bones and timelines as a rig and clips, in Sinew's space: 100 pixels to the metre,
// x to the right and y up, seen from +Z.
#ifndef SN_FORMATS_RIVE_RIG_H
#define SN_FORMATS_RIVE_RIG_H

#include "formats/rive/stage/stage.h"
#include "scene/scene.h"

#define SN_RIVE_PIXELS_A_METRE 100.0

// The joints are the bones, the nodes that move or have names, and all that lies above them. A
// joint's `node` is its component. The scene gets no clips.
bool sn_rive_rig(sn_context *context, const sn_rive *rive, int32_t artboard_index, sn_scene *scene);

// Adds a clip for each timeline, as it plays on a fresh artboard with constraints and joysticks.
bool sn_rive_add_clips(sn_context *context, const sn_rive *rive, int32_t artboard_index,
                       sn_scene *scene);

// Of one pass, one way, at the timeline's own speed.
double sn_rive_clip_seconds(const sn_rive_timeline *timeline);

// A component's world matrix.
sn_matrix sn_rive_model_matrix(const sn_rive_stage *stage, int32_t component);

#endif
