// Clips from one file, played on the same skeleton in another.
#ifndef SN_SCENE_MERGE_H
#define SN_SCENE_MERGE_H

#include "scene/scene.h"

// Makes `out` a clip for `scene` that moves it as `clip` moves `source`. Joints and morphs match by
// name. Fails at `place` if the skeletons are not the same one.
bool sn_adopt_clip(sn_context *context, const sn_scene *scene, const sn_scene *source,
                   const sn_scene_clip *clip, sn_place place, sn_scene_clip *out);

// Adopts all the clips of `source`, after those that `scene` has.
bool sn_merge_clips(sn_context *context, sn_scene *scene, const sn_scene *source);

#endif
