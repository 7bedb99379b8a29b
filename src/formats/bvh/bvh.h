// Biovision Hierarchy files: a skeleton and one clip.
#ifndef SN_FORMATS_BVH_BVH_H
#define SN_FORMATS_BVH_BVH_H

#include "formats/plain_text.h"
#include "scene/scene.h"

bool sn_is_bvh(const sn_plain_text *text);

bool sn_read_bvh(sn_context *context, const sn_plain_text *text, sn_scene *scene);

#endif
