// One palette for all of a GIF, and frames mapped to it so that few pixels change between them.
#ifndef SN_DRAW_PALETTE_H
#define SN_DRAW_PALETTE_H

#include "scene/context.h"

#include <libimagequant.h>

typedef struct sn_palette {
    int32_t width, height;
    liq_attr *settings;
    liq_histogram *histogram;
    int32_t color_count;
    uint8_t colors[256][3];
    liq_color *studied; // one frame, as the library takes it
    uint8_t *nearest;   // for each 0xRRGGBB met so far, the index of the nearest colour plus 1
    uint32_t *last_pixels;
    uint8_t *shown;   // each pixel's colour after the frames so far
    uint8_t *symbols; // the last frame: a colour, or `color_count` for a pixel that is unchanged
    bool has_frame;
} sn_palette;

// Call these in order, and `sn_palette_free` whatever they return. Pixels are 0xRRGGBB. They fail
// only when memory runs out.
bool sn_palette_init(sn_context *context, int32_t width, int32_t height, sn_palette *palette);
bool sn_palette_study(sn_palette *palette, const uint32_t *pixels);
bool sn_palette_choose(sn_palette *palette);

// Fills `symbols` with the next frame.
void sn_palette_map(sn_palette *palette, const uint32_t *pixels);

void sn_palette_free(sn_palette *palette);

#endif
