// The wide types with one lane, for any C compiler. wide_vector.h says what each function does.
#ifndef SN_BASE_WIDE_PLAIN_H
#define SN_BASE_WIDE_PLAIN_H

typedef float wide;
typedef uint32_t wide_bits;

SN_INLINE wide wide_from_signed(wide_bits bits) {
    int32_t value;
    memcpy(&value, &bits, sizeof value);
    return (float)value;
}

SN_INLINE wide wide_sqrt(wide value) {
    return sqrtf(value);
}

SN_INLINE wide wide_if_less(wide a, wide b, wide then, wide otherwise) {
    return a < b ? then : otherwise;
}

SN_INLINE wide wide_min(wide a, wide b) {
    return a < b ? a : b;
}

SN_INLINE wide wide_max(wide a, wide b) {
    return b < a ? a : b;
}

SN_INLINE uint32_t wide_signs(wide value) {
    return signbit(value) != 0;
}

SN_INLINE void wide_gather4(const float *const *from, size_t offset, wide *out) {
    memcpy(out, from[0] + offset, 4 * sizeof(float));
}

SN_INLINE void wide_scatter(float *const *to, size_t offset, const wide *values, int quads) {
    memcpy(to[0] + offset, values, (size_t)quads * 4 * sizeof(float));
}

SN_INLINE void wide_load3(const float *from, wide *out) {
    memcpy(out, from, 3 * sizeof(float));
}

SN_INLINE void wide_store3(float *to, const wide *rows) {
    memcpy(to, rows, 3 * sizeof(float));
}

SN_INLINE void row_times_matrix(const float *row, const float *matrix, float *out) {
    float sums[4];
    for (int i = 0; i < 4; i++) {
        sums[i] = (row[0] * matrix[i] + row[1] * matrix[4 + i]) +
                  (row[2] * matrix[8 + i] + (i == 3 ? row[3] : -0.0f));
    }
    memcpy(out, sums, sizeof sums);
}

#endif
