#include "draw/texture.h"

#include "base/scalar.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

// The decoder knows other formats, which glTF does not allow.
static bool is_png_or_jpeg(sn_image_info image) {
    return image.size >= 4 && image.size <= INT_MAX &&
           (memcmp(image.bytes, "\x89PNG", 4) == 0 || memcmp(image.bytes, "\xff\xd8", 2) == 0);
}

const char *sn_decode_texture(sn_context *context, sn_image_info image, int64_t max_texels,
                              sn_texture *texture) {
    static const char damaged[] = "is damaged or cut short";
    int width, height, channels;
    if (!is_png_or_jpeg(image)) return "is neither a PNG nor a JPEG";
    if (!stbi_info_from_memory(image.bytes, (int)image.size, &width, &height, &channels)) {
        return damaged;
    }
    if (width > SN_MAX_TEXTURE_SIDE || height > SN_MAX_TEXTURE_SIDE) {
        return "is over 8192 pixels on a side";
    }
    if ((int64_t)width * height > max_texels) return "does not fit in the memory left for images";

    uint8_t *decoded =
        stbi_load_from_memory(image.bytes, (int)image.size, &width, &height, &channels, 4);
    if (!decoded) return damaged;
    size_t size = 4 * (size_t)width * (size_t)height;
    uint8_t *texels = sn_alloc(context, size, 1);
    if (texels) memcpy(texels, decoded, size);
    stbi_image_free(decoded);
    *texture = (sn_texture){width, height, texels};
    return texels ? NULL : "does not fit in memory";
}

static int32_t wrap_texel(int32_t at, int32_t count, sn_wrap wrap) {
    if (at >= 0 && at < count) return at;
    if (wrap == SN_WRAP_CLAMP) return at < 0 ? 0 : count - 1;
    int32_t period = wrap == SN_WRAP_MIRROR ? 2 * count : count;
    at = (at % period + period) % period;
    return at < count ? at : period - 1 - at;
}

// The two texels on either side of a coordinate, and the second one's share.
typedef struct texel_pair {
    int32_t first, second;
    float share;
} texel_pair;

static texel_pair find_texels(float coordinate, int32_t count, sn_wrap wrap) {
    double at = sn_clamp((double)coordinate * count - 0.5, -1e9, 1e9), before = floor(at);
    return (texel_pair){wrap_texel((int32_t)before, count, wrap),
                        wrap_texel((int32_t)before + 1, count, wrap), (float)(at - before)};
}

static sn_color texel_color(const sn_gamma *gamma, const uint8_t *texel) {
    return (sn_color){gamma->linear[texel[0]], gamma->linear[texel[1]], gamma->linear[texel[2]],
                      (float)texel[3] / 255};
}

static sn_color sample_row(const sn_texture *texture, const sn_gamma *gamma, int32_t y,
                           texel_pair across) {
    const uint8_t *row = texture->texels + 4 * (size_t)y * (size_t)texture->width;
    return sn_color_mix(texel_color(gamma, row + 4 * across.first),
                        texel_color(gamma, row + 4 * across.second), across.share);
}

sn_color sn_sample_texture(const sn_texture *texture, const sn_gamma *gamma, sn_wrap wrap_u,
                           sn_wrap wrap_v, float u, float v) {
    texel_pair across = find_texels(u, texture->width, wrap_u);
    texel_pair down = find_texels(v, texture->height, wrap_v);
    return sn_color_mix(sample_row(texture, gamma, down.first, across),
                        sample_row(texture, gamma, down.second, across), down.share);
}
