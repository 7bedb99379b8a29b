#include "scene/prepare.h"

#include "scene/measure.h"
#include "scene/travel/extract.h"

#include <string.h>

bool sn_prepare_scene(sn_context *context, const sn_scene *scene, sn_scene *prepared) {
    *prepared = *scene;
    bool travels = false;
    for (int32_t i = 0; i < scene->clip_count; i++) {
        travels |= sn_removed_axes(&scene->clips[i].options) != 0;
    }
    if (!travels) return true;
    sn_scene_clip *clips = SN_NEW(context, sn_scene_clip, scene->clip_count);
    sn_exact_pose rest;
    double height = 0;
    if (!clips || !sn_exact_pose_init(context, scene, &rest) ||
        !sn_scene_height(context, scene, &height)) {
        return false;
    }
    prepared->clips = memcpy(clips, scene->clips, (size_t)scene->clip_count * sizeof *clips);
    sn_evaluate(scene, NULL, 0, &rest);
    return sn_extract_travel(context, prepared, rest.model, height > 0 ? height : 1);
}
