#include "draw/palette.h"

#include "draw/theme.h"

#include <stdlib.h>

// Fewer than a GIF allows: the rest would add more to its size than to its looks.
enum { MAX_COLORS = 127 };

// A colour may be worse than the nearest by this share of the wanted brightness.
enum { SLACK_DIVISOR = 32 };

static liq_color color_of(uint32_t pixel) {
    return (liq_color){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255};
}

bool sn_palette_init(sn_context *context, int32_t width, int32_t height, sn_palette *palette) {
    *palette = (sn_palette){.width = width,
                            .height = height,
                            .settings = liq_attr_create(),
                            .studied = SN_NEW(context, liq_color, width * height),
                            .nearest = SN_NEW(context, uint8_t, 1 << 24),
                            .last_pixels = SN_NEW(context, uint32_t, width * height),
                            .shown = SN_NEW(context, uint8_t, width * height),
                            .symbols = SN_NEW(context, uint8_t, width * height)};
    if (!palette->settings || !palette->studied || !palette->nearest || !palette->last_pixels ||
        !palette->shown || !palette->symbols) {
        return false;
    }
    liq_set_max_colors(palette->settings, MAX_COLORS);
    palette->histogram = liq_histogram_create(palette->settings);
    return palette->histogram && liq_histogram_add_fixed_color(
                                     palette->histogram, color_of(SN_THEME_BACKDROP), 0) == LIQ_OK;
}

bool sn_palette_study(sn_palette *palette, const uint32_t *pixels) {
    for (int32_t i = 0; i < palette->width * palette->height; i++) {
        palette->studied[i] = color_of(pixels[i]);
    }
    liq_image *image = liq_image_create_rgba(palette->settings, palette->studied, palette->width,
                                             palette->height, 0);
    if (!image) return false;
    liq_error status = liq_histogram_add_image(palette->histogram, palette->settings, image);
    liq_image_destroy(image);
    return status == LIQ_OK;
}

bool sn_palette_choose(sn_palette *palette) {
    liq_result *result;
    if (liq_histogram_quantize(palette->histogram, palette->settings, &result) != LIQ_OK) {
        return false;
    }
    const liq_palette *chosen = liq_get_palette(result);
    palette->color_count = (int32_t)chosen->count;
    for (int32_t i = 0; i < palette->color_count; i++) {
        palette->colors[i][0] = chosen->entries[i].r;
        palette->colors[i][1] = chosen->entries[i].g;
        palette->colors[i][2] = chosen->entries[i].b;
    }
    liq_result_destroy(result);
    return true;
}

static int mismatch(const sn_palette *palette, int index, liq_color wanted) {
    const uint8_t *color = palette->colors[index];
    return abs(color[0] - wanted.r) + abs(color[1] - wanted.g) + abs(color[2] - wanted.b);
}

static uint8_t nearest_index(sn_palette *palette, uint32_t pixel) {
    uint8_t *known = &palette->nearest[pixel & 0xffffff];
    if (!*known) {
        int best = 0;
        for (int i = 1; i < palette->color_count; i++) {
            liq_color wanted = color_of(pixel);
            if (mismatch(palette, i, wanted) < mismatch(palette, best, wanted)) best = i;
        }
        *known = (uint8_t)(best + 1);
    }
    return (uint8_t)(*known - 1);
}

// Repeating the last symbol compresses best, then leaving the pixel as it was. There is no dither,
// which would change from frame to frame.
static uint8_t cheapest_symbol(sn_palette *palette, int32_t at, uint32_t pixel) {
    uint8_t nearest = nearest_index(palette, pixel), unchanged = (uint8_t)palette->color_count;
    if (!palette->has_frame) return nearest;
    liq_color wanted = color_of(pixel);
    int allowed =
        mismatch(palette, nearest, wanted) + (wanted.r + wanted.g + wanted.b) / SLACK_DIVISOR;
    uint8_t last = at > 0 ? palette->symbols[at - 1] : unchanged;
    bool may_stay = mismatch(palette, palette->shown[at], wanted) <= allowed;
    // A run ends with the moving area, or it would spread over all that stands still.
    if (may_stay && pixel == palette->last_pixels[at]) return unchanged;
    if (last != unchanged && mismatch(palette, last, wanted) <= allowed) return last;
    return may_stay ? unchanged : nearest;
}

void sn_palette_map(sn_palette *palette, const uint32_t *pixels) {
    for (int32_t i = 0; i < palette->width * palette->height; i++) {
        uint8_t symbol = cheapest_symbol(palette, i, pixels[i]);
        palette->symbols[i] = symbol;
        palette->last_pixels[i] = pixels[i];
        if (symbol < palette->color_count) palette->shown[i] = symbol;
    }
    palette->has_frame = true;
}

void sn_palette_free(sn_palette *palette) {
    if (palette->histogram) liq_histogram_destroy(palette->histogram);
    if (palette->settings) liq_attr_destroy(palette->settings);
}
