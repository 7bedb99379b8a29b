// Clips expanded in memory. They take about eight times the bytes, and give the same bits sooner.
//
// An expanded blob has the same head, with `is_expanded` set. In its segments each patch's pace
// comes first; then the values of the still patches that have lanes; and in each frame, those of
// the others. Values are rows of SN_PATCH_LANES floats, as `values_in_place` gives them.
#ifndef SN_PACK_EXPAND_H
#define SN_PACK_EXPAND_H

#include "base/memory.h"
#include "pack/poses.h"

enum { SN_VALUE_ROW_SIZE = SN_PATCH_LANES * sizeof(float) };

// From the start of an expanded segment.
static inline size_t sn_offset_of_stills(const sn_clip_poses *poses) {
    return sn_align(sizeof(sn_segment) + poses->patch_count, SN_VALUE_ROW_SIZE);
}

// Points `pack->clips.poses` to expanded blobs, if that is the choice.
bool sn_expand_clips(sn_pack *pack, sn_clip_memory choice, sn_error *error);

#endif
