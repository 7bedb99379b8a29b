// Finds which triangle is nearest at each sample, and where on it. Shading comes later, so that
// only what is seen is shaded.
#ifndef SN_DRAW_RASTER_H
#define SN_DRAW_RASTER_H

#include "scene/context.h"

// A corner. Sample (x, y) has its centre at (x + 0.5, y + 0.5).
typedef struct sn_raster_point {
    float x, y;
    float nearness;  // linear across the screen; the greatest wins
    float inverse_w; // 1 / depth under perspective, and 1 without it
} sn_raster_point;

typedef struct sn_fragment {
    int32_t triangle; // SN_NONE where nothing was drawn
    float nearness;
    float second, third; // the weights of those corners, corrected for perspective
} sn_fragment;

typedef struct sn_raster {
    int32_t width, height;
    sn_fragment *fragments;
    int32_t left, top, right, bottom; // bounds all that was drawn; right and bottom lie outside
} sn_raster;

// Lets a triangle have holes: a fragment is drawn only if `keeps` says so.
typedef struct sn_cutout {
    bool (*keeps)(const void *user, const sn_fragment *fragment, int32_t x, int32_t y);
    const void *user;
} sn_cutout;

bool sn_raster_init(sn_context *context, int32_t width, int32_t height, sn_raster *raster);
void sn_raster_clear(sn_raster *raster);

// Draws both sides. A sample on an edge that two triangles share goes to just one of them. A
// triangle with a corner behind the eye, not finite or a million samples away is left out.
// `cutout` may be NULL.
void sn_raster_triangle(sn_raster *raster, const sn_raster_point corners[3], int32_t triangle,
                        const sn_cutout *cutout);

static inline const sn_fragment *sn_fragment_at(const sn_raster *raster, int32_t x, int32_t y) {
    return &raster->fragments[(size_t)y * (size_t)raster->width + (size_t)x];
}

#endif
