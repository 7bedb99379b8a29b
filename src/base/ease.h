// Easing, for fades and for keys written in place.
#ifndef SN_BASE_EASE_H
#define SN_BASE_EASE_H

#include <stdint.h>

typedef enum sn_ease_kind { SN_EASE_LINEAR, SN_EASE_HOLD, SN_EASE_BEZIER } sn_ease_kind;

// Stored in packs. A Bezier is CSS's: from (0, 0) to (1, 1), with x1 and x2 between 0 and 1.
typedef struct sn_ease {
    uint32_t kind;
    float x1, y1, x2, y2;
} sn_ease;

// 0 up to `progress` 0, and 1 from `progress` 1. In between, a Bezier may overshoot.
double sn_ease_at(const sn_ease *ease, double progress);

#endif
