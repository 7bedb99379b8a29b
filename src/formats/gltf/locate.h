// jansson keeps no positions, so a value that a message is about is looked for in the text.
#ifndef SN_FORMATS_GLTF_LOCATE_H
#define SN_FORMATS_GLTF_LOCATE_H

#include "formats/gltf/json.h"

typedef struct sn_json_location {
    const char *at; // where the value begins or, if it is missing, where its parent does
    char path[256]; // "meshes[0].primitives"
} sn_json_location;

void sn_json_locate(sn_json json, sn_json_location *location);

#endif
