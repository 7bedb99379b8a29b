// EXT_meshopt_compression and KHR_meshopt_compression. `compression` is a view's extension object.
#ifndef SN_FORMATS_GLTF_MESHOPT_H
#define SN_FORMATS_GLTF_MESHOPT_H

#include "formats/gltf/asset.h"

// Whether the stream needs a newer meshoptimizer than this build has.
bool sn_meshopt_is_too_new(sn_json compression, sn_bytes stream);

// `size` is the view's. No data means a fault.
sn_bytes sn_meshopt_decode(sn_gltf *gltf, sn_json compression, sn_bytes stream, size_t size);

#endif
