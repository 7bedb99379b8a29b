#include "bake/travel.h"

#include "scene/travel/travel.h"

static bool has_root_motion(const sn_scene_clip *clip) {
    return clip->travel && clip->options.root_axes;
}

void sn_bake_travels(sn_writer *writer, const sn_scene *scene) {
    int32_t joint = SN_NONE;
    for (int32_t i = 0; i < scene->clip_count; i++) {
        if (has_root_motion(&scene->clips[i])) joint = scene->clips[i].travel->joint;
    }
    for (int32_t i = 0; joint != SN_NONE && i < scene->clip_count; i++) {
        const sn_scene_clip *clip = &scene->clips[i];
        sn_travel_record record = {.joint = joint};
        if (has_root_motion(clip)) {
            uint32_t offset = sn_write(writer, SN_SECTION_TRAVEL_KEYS, clip->travel->keys,
                                       (size_t)clip->travel->key_count * sizeof(sn_travel_key));
            record = (sn_travel_record){(int32_t)(offset / sizeof(sn_travel_key)),
                                        clip->travel->key_count, joint, clip->options.root_axes};
        }
        sn_write(writer, SN_SECTION_TRAVELS, &record, sizeof record);
    }
}
