// Cutting a polygon of any size, convex or not, into triangles.
#ifndef SN_FORMATS_FBX_POLYGONS_H
#define SN_FORMATS_FBX_POLYGONS_H

#include "base/geometry.h"
#include "scene/context.h"

typedef struct sn_fbx_box {
    double left, low, right, high;
} sn_fbx_box;

typedef struct sn_fbx_rim {
    sn_vec3 position;
    uint32_t vertex;
    double x, y; // these and the rest are the cutter's own
    sn_fbx_box dents;
    int32_t before, after;
    bool is_dent;
} sn_fbx_rim;

// Twice the area of the triangle, and below 0 if it runs clockwise.
static inline double sn_fbx_turn(const sn_fbx_rim *a, const sn_fbx_rim *b, const sn_fbx_rim *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

// Writes 3 * (count - 2) indices, wound as the polygon is. Hunting for the corners that may be cut
// off uses up `patience`; with none left, the rest is cut as if it were convex. The context is told
// only if memory runs out.
void sn_fbx_cut_polygon(sn_context *context, sn_fbx_rim *rim, int32_t count, int64_t *patience,
                        uint32_t *indices);

#endif
