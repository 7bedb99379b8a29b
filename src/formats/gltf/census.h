// Counts what a glTF's JSON holds, before the file is read and a tree is built of it.
#ifndef SN_FORMATS_GLTF_CENSUS_H
#define SN_FORMATS_GLTF_CENSUS_H

#include "formats/window.h"
#include "scene/context.h"

// False if it goes beyond a limit. Any other fault is left to the reader.
bool sn_gltf_census(sn_context *context, sn_file_window *window);
bool sn_glb_census(sn_context *context, sn_file_window *window);

#endif
