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

// Turns by `b`, then by `a`, for rows and for plain floats alike. Terms are paired so that a
// rotation times its conjugate has no turn at all.
#define QUAT_PRODUCT(a, b)                                                                         \
    {                                                                                              \
        ((a)[3] * (b)[0] + (a)[0] * (b)[3]) + ((a)[1] * (b)[2] - (a)[2] * (b)[1]),                 \
            ((a)[3] * (b)[1] + (a)[1] * (b)[3]) + ((a)[2] * (b)[0] - (a)[0] * (b)[2]),             \
            ((a)[3] * (b)[2] + (a)[2] * (b)[3]) + ((a)[0] * (b)[1] - (a)[1] * (b)[0]),             \
            ((a)[3] * (b)[3] - (a)[0] * (b)[0]) - ((a)[1] * (b)[1] + (a)[2] * (b)[2])              \
    }

// `out` may be either of the others.
SN_INLINE void multiply_rows(const wide *a, const wide *b, wide *out) {
    const wide product[SN_ROWS] = QUAT_PRODUCT(a, b);
    SN_UNROLL
    for (int row = 0; row < SN_ROWS; row++) out[row] = product[row];
}

#endif
