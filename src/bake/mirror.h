#ifndef SN_BAKE_MIRROR_H
#define SN_BAKE_MIRROR_H

#include "bake/writer.h"
#include "scene/scene.h"

// Writes the roles and the mirror table of a prepared scene.
bool sn_bake_body(sn_writer *writer, const sn_scene *scene);

#endif
