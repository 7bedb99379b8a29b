// Each joint as a graph names it: by its name, or by its number if the name would find another.
#ifndef SN_CLI_REPORT_JOINT_WORDS_H
#define SN_CLI_REPORT_JOINT_WORDS_H

#include "scene/scene.h"
#include "sinew/sinew.h"

// If memory runs out the context says so, and some joints go by their numbers.
sn_name_index index_pack_joints(sn_context *context, const sn_pack *pack);
sn_name_index index_scene_joints(sn_context *context, const sn_scene *scene);

const char *joint_words(sn_context *context, const sn_name_index *joints, const char *name,
                        int32_t joint);

#endif
