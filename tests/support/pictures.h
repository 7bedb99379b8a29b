// PNG and GIF files, decoded again by a library that did not write them.
#ifndef SN_TESTS_PICTURES_H
#define SN_TESTS_PICTURES_H

#include "support/testing.h"

typedef struct picture {
    int width, height, frame_count;
    uint8_t *pixels; // RGBA, frame after frame
    int *delays;     // a GIF's, in milliseconds
} picture;

// Fails unless it decodes.
picture decode_picture(sn_context *context, const void *bytes, size_t size);

// 0xRRGGBB.
uint32_t pixel_at(const picture *image, int frame, int x, int y);

// Where the pixels are in which `channel` (0 is red) is bright and over twice the other two.
typedef struct patch {
    int count;
    int left, top, right, bottom; // all inside it
} patch;

patch find_patch(const uint32_t *pixels, int width, int height, int channel);
patch find_patch_in(sn_context *context, const picture *image, int frame, int channel);

#endif
