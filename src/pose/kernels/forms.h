// A matrix in each lane, turned into the forms that renderers take, and sent to the caller.
#ifndef SN_POSE_KERNELS_FORMS_H
#define SN_POSE_KERNELS_FORMS_H

#include "pose/kernels/model.h"
#include "pose/kernels/outlet.h"

// `place` is from `make_room`.
SN_INLINE void send_matrix(const outlet *o, size_t place, const wide_matrix *matrix, sn_form form) {
    wide values[16];
    SN_UNROLL
    for (int i = 0; i < 16; i++) {
        const int from = form == SN_FORM_4X4_COLUMNS ? i % 4 * 4 + i / 4 : i;
        values[i] = from < 12 ? matrix->at[from] : wide_splat(from == 15 ? 1.0f : 0.0f);
    }
    send_item(o, place, values, sn_form_size(form));
}

SN_INLINE void cross3(const wide *a, const wide *b, wide *out) {
    SN_UNROLL
    for (int i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

// A vector of no length stays so.
SN_INLINE void normalize3(wide *v) {
    const wide square = wide_dot3(v, v);
    const wide factor =
        1.0f / wide_sqrt(wide_if_less(wide_splat(0), square, square, wide_splat(1)));
    SN_UNROLL
    for (int i = 0; i < 3; i++) v[i] *= factor;
}

// Each candidate is the rotation times one of its own components, of which the largest is the
// safest. Those four sum to 4, so even axes of no length give a unit quaternion.
SN_INLINE void rotation_of_axes(const wide *x, const wide *y, const wide *z, wide *q) {
    const wide xy = x[1] + y[0], xz = z[0] + x[2], yz = y[2] + z[1];
    const wide wx = y[2] - z[1], wy = z[0] - x[2], wz = x[1] - y[0];
    const wide candidates[4][4] = {{(1.0f + x[0]) - (y[1] + z[2]), xy, xz, wx},
                                   {xy, (1.0f - x[0]) + (y[1] - z[2]), yz, wy},
                                   {xz, yz, (1.0f - x[0]) - (y[1] - z[2]), wz},
                                   {wx, wy, wz, (1.0f + x[0]) + (y[1] + z[2])}};
    wide largest = candidates[3][3];
    memcpy(q, candidates[3], sizeof candidates[3]);
    SN_UNROLL
    for (int k = 0; k < 3; k++) {
        SN_UNROLL
        for (int i = 0; i < 4; i++)
            q[i] = wide_if_less(largest, candidates[k][k], candidates[k][i], q[i]);
        largest = wide_max(candidates[k][k], largest);
    }
    normalize_rows(q);
}

// As `sn_decompose`. One flattened axis is made up from the other two.
SN_INLINE void split_matrix(const wide_matrix *matrix, wide *rotation, wide *scale) {
    const wide *m = matrix->at, zero = wide_splat(0);
    wide x[] = {m[0], m[4], m[8]}, y[] = {m[1], m[5], m[9]}, z[] = {m[2], m[6], m[10]};
    wide other_x[3], other_y[3];
    cross3(y, z, other_x);
    cross3(z, x, other_y);
    const wide squares[] = {wide_dot3(x, x), wide_dot3(y, y), wide_dot3(z, z)};
    const wide handedness = wide_if_less(wide_dot3(x, other_x), zero, wide_splat(-1), zero);
    SN_UNROLL
    for (int i = 0; i < 3; i++) {
        x[i] = wide_if_less(zero, squares[0], wide_flip(x[i], handedness), other_x[i]);
        y[i] = wide_if_less(zero, squares[1], y[i], other_y[i]);
        scale[i] = wide_sqrt(squares[i]);
    }
    scale[0] = wide_flip(scale[0], handedness);
    normalize3(x);
    cross3(x, y, z);
    normalize3(z);
    cross3(z, x, y);
    rotation_of_axes(x, y, z, rotation);
}

typedef struct wide_quat {
    wide at[4];
} wide_quat;

// The rotation is put on the side of `guide`, or without one on that of the identity, and is left
// in `real`, which may be the guide.
static void send_dual_quat(outlet *o, size_t item, const wide_matrix *matrix,
                           const wide_quat *guide, wide_quat *real) {
    const size_t place = make_room(o, item);
    wide values[12], *q = values;
    split_matrix(matrix, q, values + 8);
    const wide side = guide ? wide_dot4(q, guide->at) : q[3];
    SN_UNROLL
    for (int i = 0; i < 4; i++) real->at[i] = q[i] = wide_flip(q[i], side);
    const wide half[] = {matrix->at[3] * 0.5f, matrix->at[7] * 0.5f, matrix->at[11] * 0.5f};
    cross3(half, q, values + 4);
    SN_UNROLL
    for (int i = 0; i < 3; i++) values[4 + i] += half[i] * q[3];
    values[7] = -wide_dot3(half, q);
    values[11] = wide_splat(0);
    if (o->sink->form == SN_FORM_DUAL_QUAT) {
        send_item(o, place, values, sizeof(sn_dual_quat));
    } else {
        send_item(o, place, values, sizeof(sn_scaled_dual_quat));
    }
}

#endif
