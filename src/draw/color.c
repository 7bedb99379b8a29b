#include "draw/color.h"

void sn_gamma_init(sn_gamma *gamma) {
    for (int i = 0; i < 256; i++) {
        double shade = i / 255.0;
        gamma->linear[i] =
            (float)(shade <= 0.04045 ? shade / 12.92 : pow((shade + 0.055) / 1.055, 2.4));
    }
    for (int i = 0; i <= SN_GAMMA_STEPS; i++) {
        double root = (i + 0.5) / SN_GAMMA_STEPS, linear = fmin(root * root, 1);
        double shade = linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
        gamma->encoded[i] = (uint8_t)lround(shade * 255);
    }
}
