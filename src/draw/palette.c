#include "draw/palette.h"

#include "draw/theme.h"

#include <stdlib.h>

enum {
    MAX_COLORS = 255, // one index is left for "unchanged"
    SLACK = 6         // how much worse than the nearest a colour may be, summed over the channels
};

static liq_color color_of(uint32_t pixel) {
    return (liq_color){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255};
}

bool sn_palette_init(sn_context *context, int32_t width, int32_t height, sn_palette *palette) {
    *palette = (sn_palette){.width = width,
                            .height = height,
                            .settings = liq_attr_create(),
                            .wanted = SN_NEW(context, liq_color, width * height),
                            .nearest = SN_NEW(context, uint8_t, width * height),
                            .indices = SN_NEW(context, uint8_t, width * height)};
    if (!palette->settings || !palette->wanted || !palette->nearest || !palette->indices) {
        return false;
    }
    liq_set_max_colors(palette->settings, MAX_COLORS);
    palette->histogram = liq_histogram_create(palette->settings);
    return palette->histogram && liq_histogram_add_fixed_color(
                                     palette->histogram, color_of(SN_THEME_BACKDROP), 0) == LIQ_OK;
}

static liq_image *take_frame(sn_palette *palette, const uint32_t *pixels) {
    for (int32_t i = 0; i < palette->width * palette->height; i++) {
        palette->wanted[i] = color_of(pixels[i]);
    }
    return liq_image_create_rgba(palette->settings, palette->wanted, palette->width,
                                 palette->height, 0);
}

bool sn_palette_study(sn_palette *palette, const uint32_t *pixels) {
    liq_image *image = take_frame(palette, pixels);
    if (!image) return false;
    liq_error status = liq_histogram_add_image(palette->histogram, palette->settings, image);
    liq_image_destroy(image);
    return status == LIQ_OK;
}

bool sn_palette_choose(sn_palette *palette) {
    if (liq_histogram_quantize(palette->histogram, palette->settings, &palette->result) != LIQ_OK) {
        return false;
    }
    liq_set_dithering_level(palette->result, 0); // dither would differ from frame to frame
    const liq_palette *chosen = liq_get_palette(palette->result);
    palette->color_count = (int32_t)chosen->count;
    for (int32_t i = 0; i < palette->color_count; i++) {
        palette->colors[i][0] = chosen->entries[i].r;
        palette->colors[i][1] = chosen->entries[i].g;
        palette->colors[i][2] = chosen->entries[i].b;
    }
    return true;
}

static int mismatch(const sn_palette *palette, uint8_t index, liq_color wanted) {
    const uint8_t *color = palette->colors[index];
    return abs(color[0] - wanted.r) + abs(color[1] - wanted.g) + abs(color[2] - wanted.b);
}

// A pixel that stays as it was costs almost nothing, and one like its neighbour little.
static uint8_t cheapest_index(const sn_palette *palette, int32_t at) {
    uint8_t nearest = palette->nearest[at], shown = palette->indices[at];
    if (!palette->has_frame || shown == nearest) return nearest;
    liq_color wanted = palette->wanted[at];
    int allowed = mismatch(palette, nearest, wanted) + SLACK;
    if (mismatch(palette, shown, wanted) <= allowed) return shown;
    uint8_t beside = at > 0 ? palette->indices[at - 1] : nearest;
    return mismatch(palette, beside, wanted) <= allowed - SLACK / 2 ? beside : nearest;
}

bool sn_palette_map(sn_palette *palette, const uint32_t *pixels) {
    int32_t count = palette->width * palette->height;
    liq_image *image = take_frame(palette, pixels);
    if (!image) return false;
    liq_error status =
        liq_write_remapped_image(palette->result, image, palette->nearest, (size_t)count);
    liq_image_destroy(image);
    if (status != LIQ_OK) return false;
    for (int32_t i = 0; i < count; i++) palette->indices[i] = cheapest_index(palette, i);
    palette->has_frame = true;
    return true;
}

void sn_palette_free(sn_palette *palette) {
    if (palette->result) liq_result_destroy(palette->result);
    if (palette->histogram) liq_histogram_destroy(palette->histogram);
    if (palette->settings) liq_attr_destroy(palette->settings);
}
