// Cutting a polygon of very many corners into triangles, in time n log n whatever its shape.
#ifndef SN_FORMATS_FBX_SWEEP_H
#define SN_FORMATS_FBX_SWEEP_H

#include "formats/fbx/polygons.h"

// The rim is flat, and runs anticlockwise. Returns false if the triangles do not cover it exactly,
// as when it crosses itself, or if memory runs out.
bool sn_fbx_sweep_polygon(sn_context *scratch, const sn_fbx_rim *rim, int32_t count,
                          uint32_t *indices);

#endif
