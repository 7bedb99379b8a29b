// Sampling and blending in one, for two or three expanded clips. Their samples never leave the
// registers, and tiles that none of them moves are not looked at. The bits are those of `sample`
// and then `blend`.
#ifndef SN_POSE_KERNELS_FUSED_H
#define SN_POSE_KERNELS_FUSED_H

#include "pose/kernels/blend.h"
#include "pose/kernels/sample.h"

// Walks an expanded segment's patches in order.
typedef struct value_reader {
    const sn_clip_poses *poses;
    const sn_patch *patch, *end;
    const unsigned char *pace;
    const float *stills, *frame;
    size_t frame_floats;
    float fraction;
} value_reader;

SN_INLINE value_reader value_reader_at(const sn_cursor *cursor) {
    const sn_clip_poses *poses = cursor->poses;
    const unsigned char *segment = (const unsigned char *)cursor->segment;
    return (value_reader){poses,
                          poses->patches,
                          poses->patches + poses->patch_count,
                          segment + sizeof(sn_segment),
                          (const float *)(segment + sn_offset_of_stills(poses)),
                          (const float *)cursor->frame,
                          cursor->segment->frame_size / sizeof(float),
                          cursor->fraction};
}

SN_INLINE int32_t next_tile(const value_reader *r) {
    return r->patch < r->end ? r->patch->tile : INT32_MAX;
}

SN_INLINE void pass_patch(value_reader *r, sn_patch_kind kind) {
    const size_t size = r->patch->count > 0 ? sn_rows_of_values(kind) * SN_PATCH_LANES : 0;
    r->stills += *r->pace == SN_PACE_STILL ? size : 0;
    r->frame += *r->pace == SN_PACE_STILL ? 0 : size;
    r->patch++, r->pace++;
}

// The half of a tile that begins at `base`. A still patch is read as two frames that are alike.
SN_INLINE patch_rows next_half(value_reader *r, int32_t tile, sn_patch_kind kind,
                               const float *base) {
    const size_t rows = sn_rows_of_values(kind);
    const bool is_patched = next_tile(r) == tile, has_values = is_patched && r->patch->count > 0;
    patch_rows values = {0};
    if (has_values) {
        const bool is_still = *r->pace == SN_PACE_STILL;
        const float *from = is_still ? r->stills : r->frame;
        const patch_rows first = load_values(from, rows);
        const patch_rows next = load_values(from + (is_still ? 0 : r->frame_floats), rows);
        const patch_form usual = {kind, SN_PACE_USUAL, SN_PATCH_LANES},
                         wild = {kind, SN_PACE_WILD, SN_PATCH_LANES};
        values = kind == SN_PATCH_ROTATIONS && *r->pace == SN_PACE_WILD
                     ? values_between(&first, &next, r->fraction, wild)
                     : values_between(&first, &next, r->fraction, usual);
    }
    if (is_patched) pass_patch(r, kind);
    if (has_values && kind == SN_PATCH_ROTATIONS) return values;
    SN_UNROLL
    for (size_t i = 0; i < (size_t)SN_ROWS * PATCH_VECTORS; i++) {
        wide *value = &values.at[i / PATCH_VECTORS][i % PATCH_VECTORS];
        const wide under =
            wide_load(base + i / PATCH_VECTORS * SN_LANES + i % PATCH_VECTORS * SN_WIDTH);
        *value = has_values && i / PATCH_VECTORS < rows ? under + *value : under;
    }
    return values;
}

SN_INLINE void sum_halves(const patch_rows *halves, const float *weights, int32_t count,
                          bool rotations, int32_t first, sn_tile *own) {
    for (int32_t v = 0; v < PATCH_VECTORS; v++) {
        few_values given;
        SN_UNROLL
        for (int32_t i = 0; i < count * SN_ROWS; i++)
            given.at[i / SN_ROWS][i % SN_ROWS] = halves[i / SN_ROWS].at[i % SN_ROWS][v];
        sum_few(&given, weights, count, rotations, first + v * SN_WIDTH, own);
    }
}

// Returns the tile that the pose is to have.
SN_INLINE const sn_tile *fuse_tile(const sn_rig *rig, value_reader *readers, const float *weights,
                                   int32_t count, int32_t tile, sn_patch_kind kind, sn_tile *own) {
    const sn_tile *bases[FEW_POSES];
    bool is_shared = true;
    SN_UNROLL
    for (int32_t i = 0; i < count; i++) {
        const bool is_patched = next_tile(&readers[i]) == tile;
        bases[i] =
            is_patched ? base_tile(rig, readers[i].poses, readers[i].patch) : rig->rest[tile];
        is_shared &=
            (!is_patched || readers[i].patch->kind == SN_PATCH_BASE) && bases[i] == bases[0];
    }
    const int32_t lanes = sn_lanes_in_tile(rig->joint_count, tile);
    for (int32_t first = 0; first < lanes; first += SN_PATCH_LANES) {
        patch_rows halves[FEW_POSES];
        SN_UNROLL
        for (int32_t i = 0; i < count; i++)
            halves[i] = next_half(&readers[i], tile, kind, (const float *)bases[i] + first);
        sum_halves(halves, weights, count, kind == SN_PATCH_ROTATIONS, first, own);
    }
    return is_shared ? bases[0] : own;
}

SN_INLINE bool has_usual_rotations(const value_reader *r, int32_t tile, int32_t lanes) {
    const int32_t last = lanes > SN_PATCH_LANES;
    return next_tile(r) == tile && r->patch->count > 0 && r->patch[last].count > 0 &&
           r->pace[0] != SN_PACE_WILD && r->pace[last] != SN_PACE_WILD;
}

// Most tiles have rotations from every clip, and so need no bases.
SN_INLINE bool try_usual_rotations(const sn_rig *rig, value_reader *readers, const float *weights,
                                   int32_t count, int32_t tile, sn_tile *own) {
    const int32_t lanes = sn_lanes_in_tile(rig->joint_count, tile);
    SN_UNROLL
    for (int32_t i = 0; i < count; i++) {
        if (!has_usual_rotations(&readers[i], tile, lanes)) return false;
    }
    for (int32_t first = 0; first < lanes; first += SN_PATCH_LANES) {
        patch_rows halves[FEW_POSES];
        SN_UNROLL
        for (int32_t i = 0; i < count; i++) {
            value_reader *r = &readers[i];
            halves[i] =
                next_rotations(&r->stills, &r->frame, r->frame_floats, *r->pace, r->fraction);
            r->patch++, r->pace++;
        }
        sum_halves(halves, weights, count, true, first, own);
    }
    return true;
}

SN_INLINE void fuse_clips(const sn_rig *rig, const sn_cursor *cursors, const float *weights,
                          int32_t count, const sn_tiled_pose *out) {
    const sn_tiled_pose pose = *out;
    const float shares[FEW_POSES] = {weights[0], weights[1], weights[count - 1]};
    const int32_t first_morphs = sn_tile_of_morph(rig->joint_count, 0);
    const uint8_t *wanted = cursors->wanted;
    value_reader readers[FEW_POSES];
    SN_UNROLL
    for (int32_t i = 0; i < count; i++) readers[i] = value_reader_at(&cursors[i]);
    sn_set_to_rest(rig, &pose);
    for (;;) {
        int32_t tile = INT32_MAX;
        SN_UNROLL
        for (int32_t i = 0; i < count; i++)
            tile = next_tile(&readers[i]) < tile ? next_tile(&readers[i]) : tile;
        if (tile == INT32_MAX) return;
        sn_tile *own = &pose.own[tile];
        if (wanted && !wanted[tile]) {
            SN_UNROLL
            for (int32_t i = 0; i < count; i++) {
                if (next_tile(&readers[i]) == tile) pass_patch(&readers[i], readers[i].patch->kind);
            }
        } else if (tile >= first_morphs) {
            pose.tiles[tile] = fuse_tile(rig, readers, shares, count, tile, SN_PATCH_WEIGHTS, own);
        } else if (tile % SN_PARTS == SN_ROTATION) {
            pose.tiles[tile] =
                try_usual_rotations(rig, readers, shares, count, tile, own)
                    ? own
                    : fuse_tile(rig, readers, shares, count, tile, SN_PATCH_ROTATIONS, own);
        } else {
            pose.tiles[tile] = fuse_tile(rig, readers, shares, count, tile, SN_PATCH_VECTORS, own);
        }
    }
}

// False if it has done nothing, since the clips are not of that kind.
SN_INLINE bool try_fusing(const sn_rig *rig, const sn_cursor *cursors, const float *weights,
                          int32_t count, const sn_tiled_pose *out) {
    for (int32_t i = 0; i < count; i++) {
        if (!cursors[i].poses || !cursors[i].poses->is_expanded) return false;
    }
    if (count == 2) fuse_clips(rig, cursors, weights, 2, out);
    if (count == 3) fuse_clips(rig, cursors, weights, 3, out);
    return count == 2 || count == 3;
}

#endif
