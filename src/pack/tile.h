// A pose is a row of tiles, in packs and in memory alike. A tile is sixteen lanes of four numbers,
// whatever the processor's vector width. Each group of sixteen joints has three tiles (rotations,
// translations, scales; the last two leave a row unused). Morph weights follow, four to a lane.
#ifndef SN_PACK_TILE_H
#define SN_PACK_TILE_H

#include <stdint.h>

enum { SN_LANES = 16, SN_ROWS = 4 };

typedef struct sn_tile {
    float rows[SN_ROWS][SN_LANES];
} sn_tile;

typedef enum sn_part { SN_ROTATION, SN_TRANSLATION, SN_SCALE, SN_PARTS } sn_part;

static inline int32_t sn_group_count(int32_t joint_count) {
    return (joint_count + SN_LANES - 1) / SN_LANES;
}

static inline int32_t sn_tile_of(int32_t joint, sn_part part) {
    return joint / SN_LANES * SN_PARTS + (int32_t)part;
}

static inline int32_t sn_tile_of_morph(int32_t joint_count, int32_t morph) {
    return sn_group_count(joint_count) * SN_PARTS + morph / (SN_ROWS * SN_LANES);
}

static inline int32_t sn_lane_of_morph(int32_t morph) {
    return morph / SN_ROWS % SN_LANES;
}

static inline int32_t sn_tile_count(int32_t joint_count, int32_t morph_count) {
    return sn_tile_of_morph(joint_count, morph_count + SN_ROWS * SN_LANES - 1);
}

// How many of a tile's lanes are in use.
static inline int32_t sn_lanes_in_tile(int32_t joint_count, int32_t tile) {
    int32_t left = joint_count - tile / SN_PARTS * SN_LANES;
    return left > 0 && left < SN_LANES ? left : SN_LANES;
}

#endif
