#include "support/pictures.h"

#include <stb_image.h>
#include <string.h>

static void *keep(sn_context *context, void *decoded, size_t size) {
    void *copy = sn_copy_text(context, decoded, size);
    stbi_image_free(decoded);
    return copy;
}

picture decode_picture(sn_context *context, const void *bytes, size_t size) {
    picture image = {.frame_count = 1};
    int channels;
    if (size > 3 && memcmp(bytes, "GIF", 3) == 0) {
        image.pixels = stbi_load_gif_from_memory(bytes, (int)size, &image.delays, &image.width,
                                                 &image.height, &image.frame_count, &channels, 4);
    } else {
        image.pixels =
            stbi_load_from_memory(bytes, (int)size, &image.width, &image.height, &channels, 4);
    }
    assert_non_null(image.pixels);
    size_t frames = (size_t)image.frame_count;
    image.pixels =
        keep(context, image.pixels, 4 * frames * (size_t)image.width * (size_t)image.height);
    if (image.delays) image.delays = keep(context, image.delays, frames * sizeof(int));
    return image;
}

uint32_t pixel_at(const picture *image, int frame, int x, int y) {
    const uint8_t *pixel = image->pixels + 4 * ((frame * image->height + y) * image->width + x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static bool is_mostly(uint32_t pixel, int channel) {
    uint32_t parts[3] = {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255}, own = parts[channel];
    return own > 100 && own > 2 * parts[(channel + 1) % 3] && own > 2 * parts[(channel + 2) % 3];
}

patch find_patch(const uint32_t *pixels, int width, int height, int channel) {
    patch found = {0, width, height, -1, -1};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (!is_mostly(pixels[y * width + x], channel)) continue;
            if (found.count++ == 0) found.top = y;
            if (x < found.left) found.left = x;
            if (x > found.right) found.right = x;
            found.bottom = y;
        }
    }
    return found;
}

patch find_patch_in(sn_context *context, const picture *image, int frame, int channel) {
    uint32_t *pixels = SN_NEW(context, uint32_t, image->width * image->height);
    for (int i = 0; i < image->width * image->height; i++) pixels[i] = pixel_at(image, frame, i, 0);
    return find_patch(pixels, image->width, image->height, channel);
}
