// Masks: a weight from 0 to 1 for each joint, morph and curve.
#ifndef SN_PACK_MASKS_H
#define SN_PACK_MASKS_H

#include "pack/rig.h"

typedef struct sn_masks {
    int32_t count;
} sn_masks;

// 1 for the mask SN_NONE.
float sn_mask_weight(const sn_masks *masks, int32_t mask, int32_t joint);

#endif
