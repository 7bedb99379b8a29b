#ifndef SN_BAKE_LOOPS_H
#define SN_BAKE_LOOPS_H

#include "scene/scene.h"

// Warns of each repeating clip of a prepared scene whose hips jump back at its seam.
bool sn_check_loops(sn_context *context, const sn_scene *scene);

#endif
