// One palette for all of a GIF, and frames mapped to it so that few pixels change between them.
#ifndef SN_DRAW_PALETTE_H
#define SN_DRAW_PALETTE_H

#include "scene/context.h"

#include <libimagequant.h>

typedef struct sn_palette {
    int32_t width, height;
    liq_attr *settings;
    liq_histogram *histogram;
    liq_result *result;
    int32_t color_count;
    uint8_t colors[256][3];
    liq_color *wanted; // the frame in hand
    uint8_t *nearest;  // its nearest colours
    uint8_t *indices;  // what is on show
    bool has_frame;
} sn_palette;

// Call these in order, and `sn_palette_free` whatever they return. Pixels are 0xRRGGBB. Only
// memory running out makes them fail, and only `sn_palette_init` reports it.
bool sn_palette_init(sn_context *context, int32_t width, int32_t height, sn_palette *palette);
bool sn_palette_study(sn_palette *palette, const uint32_t *pixels);
bool sn_palette_choose(sn_palette *palette);

// Brings `indices` from the last frame to this one.
bool sn_palette_map(sn_palette *palette, const uint32_t *pixels);

void sn_palette_free(sn_palette *palette);

#endif
