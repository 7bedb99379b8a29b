#include "draw/figure.h"

#include <string.h>

bool sn_figure_init(sn_context *context, sn_figure *figure) {
    size_t count = (size_t)figure->vertex_count;
    figure->positions = SN_NEW(context, sn_vec3, count);
    figure->normals = SN_NEW(context, sn_vec3, count);
    figure->uvs = SN_NEW(context, float, 2 * count);
    figure->colors = SN_NEW(context, uint8_t, 4 * count);
    figure->projected = SN_NEW(context, sn_raster_point, count);
    figure->triangles = SN_NEW(context, sn_triangle, figure->triangle_count);
    if (figure->colors) memset(figure->colors, 255, 4 * count);
    return figure->positions && figure->normals && figure->uvs && figure->colors &&
           figure->projected && figure->triangles;
}

void sn_raster_figure(sn_raster *raster, const sn_figure *figure, const sn_cutout *cutout) {
    sn_raster_clear(raster);
    for (int32_t i = 0; i < figure->triangle_count; i++) {
        const sn_triangle *triangle = &figure->triangles[i];
        sn_raster_point corners[3];
        for (int k = 0; k < 3; k++) corners[k] = figure->projected[triangle->corners[k]];
        bool opaque = triangle->paint->material.alpha == SN_ALPHA_OPAQUE;
        sn_raster_triangle(raster, corners, i, opaque ? NULL : cutout);
    }
}

sn_color sn_base_color(const sn_figure *figure, const sn_gamma *gamma,
                       const sn_fragment *fragment) {
    const sn_triangle *triangle = &figure->triangles[fragment->triangle];
    float weights[3] = {1 - fragment->second - fragment->third, fragment->second, fragment->third};
    sn_color color = {0};
    float u = 0, v = 0;
    for (int i = 0; i < 3; i++) {
        size_t vertex = triangle->corners[i];
        const uint8_t *own = figure->colors + 4 * vertex;
        color = sn_color_add(color, (sn_color){own[0], own[1], own[2], own[3]}, weights[i] / 255);
        u += weights[i] * figure->uvs[2 * vertex];
        v += weights[i] * figure->uvs[2 * vertex + 1];
    }
    const sn_material_info *material = &triangle->paint->material;
    const float *factor = material->color;
    color = sn_color_filter(color, (sn_color){factor[0], factor[1], factor[2], factor[3]});
    if (!triangle->paint->texture) return color;
    return sn_color_filter(color, sn_sample_texture(triangle->paint->texture, gamma,
                                                    material->wrap_u, material->wrap_v, u, v));
}

static sn_dvec3 along_side(const sn_vec3 *values, const uint32_t corners[3], int to) {
    return sn_subtract(sn_dvec3_of(values[corners[to]]), sn_dvec3_of(values[corners[0]]));
}

sn_dvec3 sn_interpolate(const sn_figure *figure, const sn_vec3 *values,
                        const sn_fragment *fragment) {
    const uint32_t *corners = figure->triangles[fragment->triangle].corners;
    return sn_add(sn_dvec3_of(values[corners[0]]),
                  sn_add(sn_times(along_side(values, corners, 1), fragment->second),
                         sn_times(along_side(values, corners, 2), fragment->third)));
}

// Winding is not consulted, so mirrored joints and the insides of open meshes are lit rightly.
sn_dvec3 sn_surface_normal(const sn_figure *figure, const sn_fragment *fragment,
                           sn_dvec3 toward_eye) {
    const uint32_t *corners = figure->triangles[fragment->triangle].corners;
    sn_dvec3 face = sn_cross(along_side(figure->positions, corners, 1),
                             along_side(figure->positions, corners, 2));
    if (sn_dot(face, toward_eye) < 0) face = sn_times(face, -1);
    sn_dvec3 smooth = sn_interpolate(figure, figure->normals, fragment);
    double agreement = sn_dot(smooth, face);
    if (agreement == 0 || !isfinite(agreement)) return sn_direction(face);
    return sn_direction(agreement > 0 ? smooth : sn_times(smooth, -1));
}
