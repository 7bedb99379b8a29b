// Writes a scene's masks and sockets. Each reports every mistake that it finds.
#ifndef SN_BAKE_MASKS_H
#define SN_BAKE_MASKS_H

#include "bake/writer.h"
#include "scene/scene.h"

bool sn_bake_masks(sn_writer *writer, const sn_scene *scene);
bool sn_bake_sockets(sn_writer *writer, const sn_scene *scene);
void sn_bake_aliases(sn_writer *writer, const sn_scene *scene);

#endif
