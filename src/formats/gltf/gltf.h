// glTF 2.0 as text (.gltf) or binary (.glb), which VRM and VRMA files also are.
#ifndef SN_FORMATS_GLTF_GLTF_H
#define SN_FORMATS_GLTF_GLTF_H

#include "formats/plain_text.h"
#include "scene/scene.h"

bool sn_is_glb(const sn_file *file);

bool sn_read_glb(sn_reader *reader, const sn_file *file, sn_scene *scene);
bool sn_read_gltf(sn_reader *reader, const sn_plain_text *text, sn_scene *scene);

#endif
