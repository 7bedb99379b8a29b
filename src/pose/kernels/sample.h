// Sampling, with joints across the lanes.
#ifndef SN_POSE_KERNELS_SAMPLE_H
#define SN_POSE_KERNELS_SAMPLE_H

#include "pose/kernels.h"
#include "pose/kernels/unpack.h"

SN_INLINE const sn_tile *base_tile(const sn_rig *rig, const sn_cursor *cursor,
                                   const sn_patch *patch) {
    return patch->base ? sn_in_poses(cursor->poses, patch->base) : rig->rest[patch->tile];
}

// Where a patch's values go: over its half of the base, into its half of the pose's own tile.
typedef struct patch_target {
    const float *base;
    float *out;
} patch_target;

SN_INLINE patch_target target_of(const sn_rig *rig, const sn_cursor *cursor, const sn_patch *patch,
                                 sn_tile *own) {
    return (patch_target){(const float *)base_tile(rig, cursor, patch) + patch->first,
                          (float *)&own[patch->tile] + patch->first};
}

SN_INLINE void store_rotations(const patch_rows *rows, const sn_patch *patch, size_t count,
                               patch_target target) {
    const uint32_t places = patch->places;
    SN_UNROLL
    for (size_t row = 0; row < SN_ROWS; row++) {
        float *out = target.out + row * SN_LANES;
        if (count < SN_PATCH_LANES) {
            wide_lay_over(rows->at[row], places, target.base + row * SN_LANES, out);
            continue;
        }
        for (size_t v = 0; v < PATCH_VECTORS; v++) wide_store(out + v * SN_WIDTH, rows->at[row][v]);
    }
}

// Adding -0 changes no value, so the other lanes stay as in the base.
SN_INLINE void store_sums(const patch_rows *rows, const sn_patch *patch, size_t row_count,
                          patch_target target) {
    static const float nothing[SN_PATCH_LANES] = {-0.0f, -0.0f, -0.0f, -0.0f,
                                                  -0.0f, -0.0f, -0.0f, -0.0f};
    const uint32_t places = patch->places;
    SN_UNROLL
    for (size_t row = 0; row < SN_ROWS; row++) {
        float offsets[SN_PATCH_LANES];
        if (row < row_count) wide_lay_over(rows->at[row], places, nothing, offsets);
        for (size_t lane = 0; lane < SN_PATCH_LANES; lane += SN_WIDTH) {
            const wide base = wide_load(target.base + row * SN_LANES + lane);
            wide_store(target.out + row * SN_LANES + lane,
                       row < row_count ? base + wide_load(offsets + lane) : base);
        }
    }
}

SN_INLINE void read_patch_as(clip_reader *reader, const sn_patch *patch, patch_form form,
                             float fraction, patch_target target) {
    patch_rows from, to;
    read_numbers(reader, form, &from, &to);
    if (form.kind == SN_PATCH_ROTATIONS) {
        const patch_rows rows = rotations_between(&from, &to, fraction, form);
        store_rotations(&rows, patch, form.count, target);
    } else {
        const patch_rows rows = offsets_between(&from, &to, fraction, form, patch->unit);
        store_sums(&rows, patch, sn_rows_of(form.kind), target);
    }
}

// It has a reader of its own, so that the usual path can keep one in registers.
SN_RARE void read_rare_patch(const unsigned char *ranges, const unsigned char *keys,
                             const sn_cursor *cursor, const sn_patch *patch, patch_target target) {
    clip_reader reader = {ranges, keys, cursor->segment->frame_size};
    const sn_patch_kind kind = patch->kind;
    const size_t count = patch->count;
    const float t = cursor->fraction;
    if (kind == SN_PATCH_ROTATIONS) {
        read_patch_as(&reader, patch, (patch_form){SN_PATCH_ROTATIONS, SN_PACE_WILD, count}, t,
                      target);
    } else if (kind == SN_PATCH_VECTORS) {
        read_patch_as(&reader, patch, (patch_form){SN_PATCH_VECTORS, *ranges, count}, t, target);
    } else {
        read_patch_as(&reader, patch, (patch_form){SN_PATCH_WEIGHTS, *ranges, count}, t, target);
    }
}

// Any patch but rotations at the usual pace.
SN_INLINE void read_other_patch(clip_reader *reader, const sn_cursor *cursor, const sn_patch *patch,
                                patch_target target) {
    const patch_form form = {patch->kind, *reader->ranges, patch->count};
    const float t = cursor->fraction;
    if (form.count == 0) {
        store_sums(NULL, patch, 0, target);
        reader->ranges++;
    } else if (form.kind == SN_PATCH_ROTATIONS && form.pace == SN_PACE_STILL) {
        read_patch_as(reader, patch, (patch_form){SN_PATCH_ROTATIONS, SN_PACE_STILL, form.count}, t,
                      target);
    } else if (form.kind == SN_PATCH_VECTORS && form.pace == SN_PACE_USUAL) {
        read_patch_as(reader, patch, (patch_form){SN_PATCH_VECTORS, SN_PACE_USUAL, form.count}, t,
                      target);
    } else {
        read_rare_patch(reader->ranges, reader->keys, cursor, patch, target);
        skip_patch(reader, form);
    }
}

// Most patches are of this kind. From bits to a quaternion is too long a chain for the processor to
// overlap one with the next, so several are unpacked first, and then finished.
typedef struct turning_patch {
    patch_rows from, to;
    const sn_patch *patch;
} turning_patch;

enum { PATCHES_AT_ONCE = 16 };

SN_INLINE void finish_turning(const sn_rig *rig, const sn_cursor *cursor,
                              const turning_patch *first, const turning_patch *end, sn_tile *own) {
    const float fraction = cursor->fraction;
    for (const turning_patch *t = first; t < end; t++) {
        const sn_patch *patch = t->patch;
        const patch_form form = {SN_PATCH_ROTATIONS, SN_PACE_USUAL, patch->count};
        const patch_rows rows = rotations_between(&t->from, &t->to, fraction, form);
        if (form.count == SN_PATCH_LANES) {
            store_rotations(&rows, patch, SN_PATCH_LANES,
                            (patch_target){NULL, (float *)&own[patch->tile] + patch->first});
        } else {
            store_rotations(&rows, patch, 0, target_of(rig, cursor, patch, own));
        }
    }
}

static void sample(const sn_rig *rig, const sn_cursor *cursor, const sn_tiled_pose *out) {
    const sn_tiled_pose pose = *out;
    sn_set_to_rest(rig, &pose);
    if (!cursor->poses) return;

    clip_reader reader = {(const unsigned char *)(cursor->segment + 1), cursor->frame,
                          cursor->segment->frame_size};
    const uint8_t *wanted = cursor->wanted;
    const sn_patch *patch = cursor->poses->patches, *last = patch + cursor->poses->patch_count;
    while (patch < last) {
        turning_patch turning[PATCHES_AT_ONCE], *next = turning;
        for (const sn_patch *end = last - patch > PATCHES_AT_ONCE ? patch + PATCHES_AT_ONCE : last;
             patch < end; patch++) {
            const size_t tile = patch->tile;
            if (wanted && !wanted[tile]) {
                skip_patch(&reader, (patch_form){patch->kind, *reader.ranges, patch->count});
                continue;
            }
            pose.tiles[tile] = &pose.own[tile];
            if (patch->kind == SN_PATCH_ROTATIONS && *reader.ranges == SN_PACE_USUAL) {
                if (patch->count == SN_PATCH_LANES) {
                    read_numbers(&reader,
                                 (patch_form){SN_PATCH_ROTATIONS, SN_PACE_USUAL, SN_PATCH_LANES},
                                 &next->from, &next->to);
                } else {
                    read_numbers(&reader,
                                 (patch_form){SN_PATCH_ROTATIONS, SN_PACE_USUAL, patch->count},
                                 &next->from, &next->to);
                }
                next++->patch = patch;
            } else if (patch->kind == SN_PATCH_BASE) {
                pose.tiles[tile] = base_tile(rig, cursor, patch);
                reader.ranges++;
            } else {
                read_other_patch(&reader, cursor, patch, target_of(rig, cursor, patch, pose.own));
            }
        }
        finish_turning(rig, cursor, turning, next, pose.own);
    }
}

#endif
