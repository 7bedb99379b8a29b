// The wide types that kernels are written over. Define SN_WIDTH (1, 4, 8 or 16) before including.
// Width 1 is plain C; the others are GCC and Clang vectors. Arithmetic is the ordinary operators,
// each of which rounds one lane exactly as plain C does, so the width never shows in a result.
#ifndef SN_BASE_WIDE_H
#define SN_BASE_WIDE_H

#include "base/compiler.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#if SN_WIDTH == 1
#include "base/wide_plain.h"
#else
#include "base/wide_vector.h"
#endif

// Memory need not be aligned.
SN_INLINE wide wide_load(const float *from) {
    wide value;
    memcpy(&value, from, sizeof value);
    return value;
}

SN_INLINE void wide_store(float *to, wide value) {
    memcpy(to, &value, sizeof value);
}

SN_INLINE wide_bits wide_load_bits(const void *from) {
    wide_bits value;
    memcpy(&value, from, sizeof value);
    return value;
}

// Subtracting 0 changes no value, not even -0.
SN_INLINE wide wide_splat(float value) {
    return value - (wide){0};
}

// `value`, negated in the lanes where the sign bit of `sign` is set.
SN_INLINE wide wide_flip(wide value, wide sign) {
    wide_bits flipped = wide_load_bits(&value) ^ (wide_load_bits(&sign) & 0x80000000u);
    memcpy(&value, &flipped, sizeof value);
    return value;
}

SN_INLINE wide wide_abs(wide value) {
    return wide_flip(value, value);
}

SN_INLINE wide wide_dot3(const wide *a, const wide *b) {
    return (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2];
}

SN_INLINE wide wide_dot4(const wide *a, const wide *b) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

#endif
