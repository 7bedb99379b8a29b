// The bytes that a glTF URI stands for: a data URI's own, or a side file's.
#ifndef SN_FORMATS_GLTF_URI_H
#define SN_FORMATS_GLTF_URI_H

#include "formats/gltf/asset.h"

// Returns no data if the URI cannot or may not be read. Then `fault` says why, in words to follow
// the URI's path, and the caller decides how grave that is; or a graver fault has been reported.
sn_bytes sn_gltf_load_uri(sn_gltf *gltf, sn_json uri, const char **fault);

#endif
