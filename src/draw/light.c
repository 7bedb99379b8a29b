#include "draw/light.h"

static const sn_color key_color = {1.08f, 1.01f, 0.91f, 0};
static const sn_color fill_color = {0.23f, 0.26f, 0.32f, 0};
static const sn_color rim_color = {0.55f, 0.68f, 0.90f, 0};
static const sn_color sky_color = {0.23f, 0.25f, 0.30f, 0};
static const sn_color bounce_color = {0.075f, 0.072f, 0.075f, 0};

#define SHOULDER 0.7f // brightness from which highlights are eased

static sn_dvec3 toward(double bearing, double elevation) {
    double level = sn_cos_degrees(elevation);
    return (sn_dvec3){level * sn_sin_degrees(bearing), sn_sin_degrees(elevation),
                      level * sn_cos_degrees(bearing)};
}

sn_lights sn_place_lights(double yaw) {
    return (sn_lights){toward(yaw - 38, 50), toward(yaw + 55, 10), toward(yaw + 148, 28)};
}

static float facing(sn_dvec3 a, sn_dvec3 b) {
    return sn_saturate((float)sn_dot(a, b));
}

sn_lighting sn_light_surface(const sn_lights *lights, sn_dvec3 normal, sn_dvec3 toward_eye,
                             float key_share) {
    float key = facing(normal, lights->key) * key_share;
    float grazing = 1 - facing(normal, toward_eye);
    float rim = facing(normal, lights->rim) * grazing * grazing;
    float gloss = facing(normal, sn_direction(sn_add(lights->key, toward_eye)));
    for (int i = 0; i < 5; i++) gloss *= gloss;

    sn_color diffuse = sn_color_mix(bounce_color, sky_color, (float)(0.5 + 0.5 * normal.y));
    diffuse = sn_color_add(diffuse, key_color, key);
    diffuse = sn_color_add(diffuse, fill_color, facing(normal, lights->fill));
    diffuse = sn_color_add(diffuse, rim_color, rim);
    sn_color shine = sn_color_times(key_color, 0.07f * gloss * key);
    return (sn_lighting){diffuse, sn_color_add(shine, rim_color, 0.4f * rim)};
}

static float ease_highlight(float brightness) {
    float excess = (brightness - SHOULDER) / (1 - SHOULDER);
    return excess > 0 ? 1 - (1 - SHOULDER) / (1 + excess) : brightness;
}

sn_color sn_apply_lighting(const sn_lighting *lighting, sn_color base) {
    sn_color lit = sn_color_add(lighting->shine, sn_color_filter(lighting->diffuse, base), 1);
    return (sn_color){ease_highlight(lit.r), ease_highlight(lit.g), ease_highlight(lit.b), 1};
}
