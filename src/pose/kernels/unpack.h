// Reads the numbers of one patch, and turns them into values. pack/poses.h has the layout.
#ifndef SN_POSE_KERNELS_UNPACK_H
#define SN_POSE_KERNELS_UNPACK_H

#include "base/wide_unpack.h"
#include "pose/cursor.h"

enum { PATCH_VECTORS = SN_PATCH_LANES / SN_WIDTH };

typedef struct patch_rows {
    wide at[SN_ROWS][PATCH_VECTORS];
} patch_rows;

// Walks a segment's patches in order.
typedef struct clip_reader {
    const unsigned char *ranges; // of the next patch
    const unsigned char *keys;   // the byte of the frame in which its keys begin
    size_t frame_size;
} clip_reader;

// The kernels get a copy for each of these that is common, with its fields as constants.
typedef struct patch_form {
    sn_patch_kind kind;
    sn_pace pace;
    size_t count;
} patch_form;

SN_INLINE void skip_patch(clip_reader *reader, patch_form form) {
    const size_t rows = sn_rows_of(form.kind), count = form.count;
    const unsigned char *edges =
        reader->ranges + sn_size_of_ranges(SN_PACE_STILL, rows, count) + count;
    for (size_t row = 0; row < rows && form.pace != SN_PACE_STILL; row++)
        reader->keys += edges[row * (count + 1) + count] / 8;
    reader->ranges += sn_size_of_ranges(form.pace, rows, count);
}

SN_INLINE bool has_vector(patch_form form, size_t vector) {
    return vector == 0 || (vector < PATCH_VECTORS && vector * SN_WIDTH < form.count);
}

SN_INLINE wide keys_at(const unsigned char *edges, const unsigned char *keys, sn_pace pace) {
    return pace == SN_PACE_WILD ? wide_unpack_slowly(edges, keys) : wide_unpack(edges, keys);
}

// The numbers in the frames before and after the time; only the first, if the patch is still. Lanes
// past the count read whatever lies there, which gives some finite number.
SN_INLINE void read_numbers(clip_reader *reader, patch_form form, patch_rows *from,
                            patch_rows *to) {
    const size_t rows = sn_rows_of(form.kind), count = form.count;
    const unsigned char *origins = reader->ranges + 1, *keys = reader->keys;
    const unsigned char *steps = origins + sizeof(int16_t) * rows * count;
    for (size_t v = 0, lane = 0; has_vector(form, v); v++, lane += SN_WIDTH) {
        const wide step = wide_of_bits(SN_STEP_BITS(wide_load_bytes(steps + lane)));
        const unsigned char *edges = steps + count;
        wide numbers[2][SN_ROWS];
        keys = reader->keys;
        SN_UNROLL
        for (size_t row = 0; row < rows; row++) {
            const wide origin = wide_load_shorts(origins + sizeof(int16_t) * (row * count + lane));
            numbers[0][row] = origin;
            if (form.pace == SN_PACE_STILL) continue;
            numbers[0][row] = origin + step * keys_at(edges + lane, keys, form.pace);
            numbers[1][row] =
                origin + step * keys_at(edges + lane, keys + reader->frame_size, form.pace);
            keys += (size_t)edges[count] / 8;
            edges += count + 1;
        }
        SN_UNROLL
        for (size_t row = 0; row < rows; row++) {
            from->at[row][v] = numbers[0][row];
            if (form.pace != SN_PACE_STILL) to->at[row][v] = numbers[1][row];
        }
    }
    reader->keys = keys;
    reader->ranges += sn_size_of_ranges(form.pace, rows, count);
}

// The `f` for which (f * numbers, f * RADIUS - share) is `share` of the unit quaternion.
SN_INLINE wide unprojector(const patch_rows *numbers, size_t v, float share) {
    const float radius = SN_ROTATION_RADIUS;
    const wide x = numbers->at[0][v], y = numbers->at[1][v], z = numbers->at[2][v];
    return share * (2 * radius) / ((x * x + y * y) + (z * z + radius * radius));
}

// q and -q are one rotation. Unless the pace is wild, the baker keeps neighbouring frames in one
// hemisphere, so no sign test is needed.
SN_INLINE void rotation_between(const patch_rows *from, const patch_rows *to, size_t v,
                                float fraction, sn_pace pace, wide *out) {
    const float radius = SN_ROTATION_RADIUS, share = pace == SN_PACE_STILL ? 1 : 1 - fraction;
    const wide a = unprojector(from, v, share);
    SN_UNROLL
    for (int row = 0; row < 3; row++) out[row] = from->at[row][v] * a;
    out[3] = a * radius - share;
    if (pace == SN_PACE_STILL) return;

    const wide b = unprojector(to, v, fraction);
    const wide next[SN_ROWS] = {to->at[0][v] * b, to->at[1][v] * b, to->at[2][v] * b,
                                b * radius - fraction};
    const wide agreement = pace == SN_PACE_WILD ? wide_dot4(out, next) : wide_splat(0);
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) out[row] += wide_flip(next[row], agreement);
    if (pace == SN_PACE_USUAL) out[3] = (a + b) * radius - 1.0f;
}

SN_INLINE patch_rows rotations_between(const patch_rows *from, const patch_rows *to, float fraction,
                                       patch_form form) {
    patch_rows rows = {0};
    for (size_t v = 0; has_vector(form, v); v++) {
        wide rotation[SN_ROWS];
        rotation_between(from, to, v, fraction, form.pace, rotation);
        SN_UNROLL
        for (int row = 0; row < SN_ROWS; row++) rows.at[row][v] = rotation[row];
    }
    return rows;
}

// What the patch adds to its base.
SN_INLINE patch_rows offsets_between(const patch_rows *from, const patch_rows *to, float fraction,
                                     patch_form form, float unit) {
    const size_t count = sn_rows_of(form.kind);
    patch_rows rows = {0};
    for (size_t v = 0; has_vector(form, v); v++) {
        SN_UNROLL
        for (size_t row = 0; row < count; row++) {
            wide number = from->at[row][v];
            if (form.pace != SN_PACE_STILL) number += (to->at[row][v] - number) * fraction;
            rows.at[row][v] = unit * number;
        }
    }
    return rows;
}

#endif
