#ifndef SN_DRAW_TEXTURE_H
#define SN_DRAW_TEXTURE_H

#include "draw/color.h"
#include "scene/context.h"
#include "sinew/mesh.h"

#define SN_MAX_TEXTURE_SIDE 8192

typedef struct sn_texture {
    int32_t width, height;
    const uint8_t *texels; // sRGB and alpha, top row first
} sn_texture;

// Decodes a PNG or JPEG of at most `max_texels`. Returns NULL, or else why it could not.
const char *sn_decode_texture(sn_context *context, sn_image_info image, int64_t max_texels,
                              sn_texture *texture);

// Bilinear, with (0, 0) at the image's top left corner.
sn_color sn_sample_texture(const sn_texture *texture, const sn_gamma *gamma, sn_wrap wrap_u,
                           sn_wrap wrap_v, float u, float v);

#endif
