// Quaternions with one in each lane, as four rows.
#ifndef SN_POSE_KERNELS_ROTATION_H
#define SN_POSE_KERNELS_ROTATION_H

#include "pose/kernels/blend.h"

SN_INLINE void store_rows(sn_tile *tile, int32_t lane, const wide *rows) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) wide_store(&tile->rows[row][lane], rows[row]);
}

SN_INLINE wide length_of(const wide *q) {
    return wide_sqrt(wide_dot4(q, q));
}

SN_INLINE void scale_rows(wide *rows, wide factor) {
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) rows[row] *= factor;
}

SN_INLINE void normalize_rows(wide *q) {
    scale_rows(q, 1.0f / length_of(q));
}

SN_INLINE void conjugate_rows(wide *q) {
    SN_UNROLL
    for (int row = 0; row < 3; row++) q[row] = -q[row];
}

// Turns by `b`, then by `a`; `out` may be either. Terms are paired so that a rotation times its
// conjugate has no turn at all.
SN_INLINE void multiply_rows(const wide *a, const wide *b, wide *out) {
    const wide product[SN_ROWS] = {(a[3] * b[0] + a[0] * b[3]) + (a[1] * b[2] - a[2] * b[1]),
                                   (a[3] * b[1] + a[1] * b[3]) + (a[2] * b[0] - a[0] * b[2]),
                                   (a[3] * b[2] + a[2] * b[3]) + (a[0] * b[1] - a[1] * b[0]),
                                   (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2])};
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) out[row] = product[row];
}

// The same bits for one quaternion, whose four numbers lie together.
SN_INLINE void quat_product(const float *a, const float *b, float *out) {
#if SN_WIDTH == 1
    multiply_rows(a, b, out);
#else
    const quad p = quad_load(a), q = quad_load(b), sign = {1, 1, 1, -1};
    const quad first =
        SWIZZLE(p, 3, 3, 3, 3) * q + SWIZZLE(p, 0, 1, 2, 0) * (SWIZZLE(q, 3, 3, 3, 0) * sign);
    const quad second = SWIZZLE(p, 1, 2, 0, 1) * SWIZZLE(q, 2, 0, 1, 1) -
                        SWIZZLE(p, 2, 0, 1, 2) * (SWIZZLE(q, 1, 2, 0, 2) * sign);
    quad_store(out, first + second * sign);
#endif
}

// What turns `from` into `to`, about its own axes.
SN_INLINE void quat_difference(const float *from, const float *to, float *out) {
    static const float signs[] = {-1, -1, -1, 1};
    float undo[SN_ROWS];
    for (int i = 0; i < SN_ROWS; i++) undo[i] = from[i] * signs[i];
    quat_product(undo, to, out);
}

#endif
