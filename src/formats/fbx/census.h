// Counts an FBX file's records, before the file is read and they are given room.
#ifndef SN_FORMATS_FBX_CENSUS_H
#define SN_FORMATS_FBX_CENSUS_H

#include "formats/window.h"
#include "scene/context.h"

// False if it goes beyond a limit. Any other fault is left to the reader.
bool sn_ascii_fbx_census(sn_context *context, sn_file_window *window);
bool sn_binary_fbx_census(sn_context *context, sn_file_window *window);

#endif
