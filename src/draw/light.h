// A studio's three lights. They turn with the camera, so every bearing is lit as well as any other.
#ifndef SN_DRAW_LIGHT_H
#define SN_DRAW_LIGHT_H

#include "base/geometry.h"
#include "draw/color.h"

// The directions toward them.
typedef struct sn_lights {
    sn_dvec3 key, fill, rim;
} sn_lights;

// `yaw` is the camera's, in degrees.
sn_lights sn_place_lights(double yaw);

typedef struct sn_lighting {
    sn_color diffuse; // multiplies the base colour
    sn_color shine;   // is added to it
} sn_lighting;

// Both vectors have length 1. `key_share` is 0 in the key light's shadow and 1 outside it.
sn_lighting sn_light_surface(const sn_lights *lights, sn_dvec3 normal, sn_dvec3 toward_eye,
                             float key_share);

// The lit colour, with highlights eased so that they do not clip.
sn_color sn_apply_lighting(const sn_lighting *lighting, sn_color base);

#endif
