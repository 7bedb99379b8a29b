#ifndef SN_TESTS_SCENE_CHECKS_H
#define SN_TESTS_SCENE_CHECKS_H

#include "scene/scene.h"

// Fails unless the scene keeps every promise that scene.h makes for a reader.
void check_scene(sn_context *context, const sn_scene *scene);

#endif
