// Biovision Hierarchy files: a skeleton and one clip.
#ifndef SN_FORMATS_BVH_BVH_H
#define SN_FORMATS_BVH_BVH_H

#include "formats/plain_text.h"
#include "scene/scene.h"

bool sn_is_bvh(const sn_plain_text *text);

bool sn_read_bvh(sn_context *context, const sn_plain_text *text, sn_scene *scene);

// Of a file that goes on for `unread` bytes more. False if this much of it has a fault.
bool sn_check_bvh_start(sn_context *context, const sn_plain_text *start, size_t unread);

#endif
