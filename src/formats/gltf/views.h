// Buffers, and the views that divide them.
#ifndef SN_FORMATS_GLTF_VIEWS_H
#define SN_FORMATS_GLTF_VIEWS_H

#include "formats/gltf/asset.h"

// The length that a view states, which needs nothing to be loaded.
size_t sn_gltf_view_size(const sn_gltf *gltf, int32_t view);

// A view's bytes, decompressed. No data means a fault.
sn_bytes sn_gltf_load_view(sn_gltf *gltf, int32_t view);

#endif
