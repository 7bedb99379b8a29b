// The key light's shadow on the figure itself.
#ifndef SN_DRAW_SHADOW_H
#define SN_DRAW_SHADOW_H

#include "draw/camera.h"
#include "draw/figure.h"

// The figure as the light sees it.
typedef struct sn_shadow {
    sn_raster raster;
    sn_dvec3 across, down, toward_light;
    sn_dvec3 centre;
    double texel; // its side, the same in every frame so that edges do not crawl
} sn_shadow;

bool sn_shadow_init(sn_context *context, const sn_camera *camera, sn_dvec3 toward_light,
                    sn_shadow *shadow);

void sn_cast_shadow(sn_shadow *shadow, const sn_shot *shot, sn_figure *figure,
                    const sn_cutout *cutout);

// From 0 in full shadow to 1 in none.
float sn_light_reaching(const sn_shadow *shadow, sn_dvec3 point, sn_dvec3 normal);

#endif
