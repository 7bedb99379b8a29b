#include "draw/shadow.h"

enum { SIDE = 512, SOFTNESS = 5 }; // in texels

bool sn_shadow_init(sn_context *context, const sn_camera *camera, sn_dvec3 toward_light,
                    sn_shadow *shadow) {
    double span = camera->size;
    for (const sn_shot *shot = camera->shots; shot < camera->shots + camera->shot_count; shot++) {
        span = sn_max(span, sn_length(sn_subtract(shot->high, shot->low)));
    }
    *shadow = (sn_shadow){.across = sn_direction(sn_cross((sn_dvec3){0, 1, 0}, toward_light)),
                          .toward_light = toward_light,
                          .texel = span / (SIDE - 4 * SOFTNESS)};
    shadow->down = sn_cross(shadow->across, toward_light);
    return sn_raster_init(context, SIDE, SIDE, &shadow->raster);
}

static sn_raster_point seen_by_light(const sn_shadow *shadow, sn_dvec3 point) {
    sn_dvec3 texels = sn_times(sn_subtract(point, shadow->centre), 1 / shadow->texel);
    return (sn_raster_point){(float)(SIDE / 2.0 + sn_dot(texels, shadow->across)),
                             (float)(SIDE / 2.0 + sn_dot(texels, shadow->down)),
                             (float)sn_dot(texels, shadow->toward_light), 1};
}

static sn_dvec3 snap_along(sn_dvec3 point, sn_dvec3 axis, double step) {
    return sn_subtract(point, sn_times(axis, remainder(sn_dot(point, axis), step)));
}

void sn_cast_shadow(sn_shadow *shadow, const sn_shot *shot, sn_figure *figure,
                    const sn_cutout *cutout) {
    sn_dvec3 middle = sn_lerp(shot->low, shot->high, 0.5);
    shadow->centre =
        snap_along(snap_along(middle, shadow->across, shadow->texel), shadow->down, shadow->texel);
    for (int32_t i = 0; i < figure->vertex_count; i++) {
        figure->projected[i] = seen_by_light(shadow, sn_dvec3_of(figure->positions[i]));
    }
    sn_raster_figure(&shadow->raster, figure, cutout);
}

// A box of SOFTNESS texels that slides smoothly: its first and last texels count in part.
static float box_weight(int tap, float fraction) {
    return tap == 0 ? 1 - fraction : tap == SOFTNESS ? fraction : 1;
}

float sn_light_reaching(const sn_shadow *shadow, sn_dvec3 point, sn_dvec3 normal) {
    if (sn_dot(normal, shadow->toward_light) <= 0) return 0;
    // Lifted by over half the box, a surface does not shade itself.
    sn_dvec3 lifted = sn_add(point, sn_times(normal, 0.8 * SOFTNESS * shadow->texel));
    sn_raster_point seen = seen_by_light(shadow, lifted);
    float left = seen.x - SOFTNESS / 2.0f, top = seen.y - SOFTNESS / 2.0f;
    if (!(left >= 0 && top >= 0 && left < SIDE - SOFTNESS && top < SIDE - SOFTNESS)) return 1;

    int32_t x = (int32_t)left, y = (int32_t)top;
    float shaded = 0;
    for (int row = 0; row <= SOFTNESS; row++) {
        const sn_fragment *blockers = sn_fragment_at(&shadow->raster, x, y + row);
        float in_row = 0;
        for (int tap = 0; tap <= SOFTNESS; tap++) {
            float depth = sn_saturate((blockers[tap].nearness - seen.nearness) / SOFTNESS);
            in_row += depth * box_weight(tap, left - (float)x);
        }
        shaded += in_row * box_weight(row, top - (float)y);
    }
    return 1 - shaded / (SOFTNESS * SOFTNESS);
}
