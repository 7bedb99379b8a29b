// Something to draw, as one list of painted triangles: a pack's meshes, or shapes for its bones.
#ifndef SN_DRAW_FIGURE_H
#define SN_DRAW_FIGURE_H

#include "base/geometry.h"
#include "draw/raster.h"
#include "draw/texture.h"

typedef struct sn_paint {
    sn_material_info material;
    const sn_texture *texture; // or NULL
} sn_paint;

typedef struct sn_triangle {
    uint32_t corners[3];
    const sn_paint *paint;
} sn_triangle;

typedef struct sn_figure {
    int32_t vertex_count, triangle_count;
    sn_vec3 *positions;
    sn_vec3 *normals; // of any length; 0 shades a triangle flat
    float *uvs;
    uint8_t *colors; // linear RGBA
    sn_triangle *triangles;
    sn_raster_point *projected; // room for whoever draws it
} sn_figure;

// Makes room for the counts that `figure` holds. Vertices start white.
bool sn_figure_init(sn_context *context, sn_figure *figure);

// Draws every triangle from `projected`. `cutout` serves those whose paint is not opaque.
void sn_raster_figure(sn_raster *raster, const sn_figure *figure, const sn_cutout *cutout);

// Material, vertex colour and texture together.
sn_color sn_base_color(const sn_figure *figure, const sn_gamma *gamma, const sn_fragment *fragment);

// One of `positions` or `normals`, between the corners of a fragment's triangle.
sn_dvec3 sn_interpolate(const sn_figure *figure, const sn_vec3 *values,
                        const sn_fragment *fragment);

// Of length 1, and on the side of the triangle that faces `toward_eye`.
sn_dvec3 sn_surface_normal(const sn_figure *figure, const sn_fragment *fragment,
                           sn_dvec3 toward_eye);

#endif
