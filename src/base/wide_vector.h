// The wide types as GCC and Clang vectors. All that differs between instruction sets is here.
#ifndef SN_BASE_WIDE_VECTOR_H
#define SN_BASE_WIDE_VECTOR_H

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#include <wasm_simd128.h>
#endif

typedef float wide __attribute__((vector_size(SN_WIDTH * 4)));
typedef uint32_t wide_bits __attribute__((vector_size(SN_WIDTH * 4)));
typedef int32_t wide_int __attribute__((vector_size(SN_WIDTH * 4)));
typedef float quad __attribute__((vector_size(16)));
typedef uint32_t quad_bits __attribute__((vector_size(16)));

// Picks lanes from two vectors: 0 to 3 from `a` and 4 to 7 from `b`, alike within every quad.
#define LANE(i, first) ((i) % 4 + (i) / 4 * SN_WIDTH + (first))
#define QUAD(i, j, k, l, first) LANE(i, first), LANE(j, first), LANE(k, first), LANE(l, first)
#if SN_WIDTH == 16
#define QUADS(...)                                                                                 \
    QUAD(__VA_ARGS__, 0), QUAD(__VA_ARGS__, 4), QUAD(__VA_ARGS__, 8), QUAD(__VA_ARGS__, 12)
#elif SN_WIDTH == 8
#define QUADS(...) QUAD(__VA_ARGS__, 0), QUAD(__VA_ARGS__, 4)
#else
#define QUADS(...) QUAD(__VA_ARGS__, 0)
#endif
#if defined(__clang__)
#define PICK(a, b, ...) __builtin_shufflevector(a, b, QUADS(__VA_ARGS__))
#define SWIZZLE(q, ...) __builtin_shufflevector(q, q, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (wide_int){QUADS(__VA_ARGS__)})
#define SWIZZLE(q, ...) __builtin_shuffle(q, (quad_bits){__VA_ARGS__})
#endif

SN_INLINE wide wide_from_signed(wide_bits bits) {
    return __builtin_convertvector((wide_int)bits, wide);
}

SN_INLINE wide wide_sqrt(wide value) {
#if SN_WIDTH == 16
    return _mm512_sqrt_ps(value);
#elif SN_WIDTH == 8
    return _mm256_sqrt_ps(value);
#elif defined(__SSE2__)
    return _mm_sqrt_ps(value);
#elif defined(__aarch64__)
    return vsqrtq_f32(value);
#else
    return (wide)wasm_f32x4_sqrt((v128_t)value);
#endif
}

// In each lane, `a < b ? then : otherwise`.
SN_INLINE wide wide_if_less(wide a, wide b, wide then, wide otherwise) {
    wide_bits less = (wide_bits)(a < b);
    return (wide)((less & (wide_bits)then) | (~less & (wide_bits)otherwise));
}

// x86's instructions are this very comparison, even for NaN and zeros; other processors' are not.
SN_INLINE wide wide_min(wide a, wide b) {
#if SN_WIDTH == 8
    return _mm256_min_ps(a, b);
#else
    return wide_if_less(a, b, a, b);
#endif
}

SN_INLINE wide wide_max(wide a, wide b) {
#if SN_WIDTH == 8
    return _mm256_max_ps(a, b);
#else
    return wide_if_less(b, a, a, b);
#endif
}

// Bit `i` is the sign of lane `i`.
SN_INLINE uint32_t wide_signs(wide value) {
#if SN_WIDTH == 8
    return (uint32_t)_mm256_movemask_ps(value);
#else
    uint32_t signs = 0;
    SN_UNROLL
    for (int i = 0; i < SN_WIDTH; i++) signs |= ((wide_bits)value)[i] >> 31 << i;
    return signs;
#endif
}

SN_INLINE quad quad_load(const float *from) {
    quad value;
    memcpy(&value, from, sizeof value);
    return value;
}

SN_INLINE void quad_store(float *to, quad value) {
    memcpy(to, &value, sizeof value);
}

// Quad `i` comes from `from[4 * i] + offset`.
SN_INLINE wide join_quads(const float *const *from, size_t offset) {
    quad first = quad_load(from[0] + offset);
#if SN_WIDTH == 16
    wide value = _mm512_insertf32x4(_mm512_castps128_ps512(first), quad_load(from[4] + offset), 1);
    value = _mm512_insertf32x4(value, quad_load(from[8] + offset), 2);
    return _mm512_insertf32x4(value, quad_load(from[12] + offset), 3);
#elif SN_WIDTH == 8
    // A broadcast and a blend leave the shuffle units free, as an insertion would not.
    return _mm256_blend_ps(_mm256_castps128_ps256(first),
                           _mm256_broadcast_ps((const void *)(from[4] + offset)), 0xf0);
#else
    return first;
#endif
}

SN_INLINE quad quad_of(wide value, int index) {
#if SN_WIDTH == 16
    if (index == 3) return _mm512_extractf32x4_ps(value, 3);
    if (index == 2) return _mm512_extractf32x4_ps(value, 2);
    return index ? _mm512_extractf32x4_ps(value, 1) : _mm512_castps512_ps128(value);
#elif SN_WIDTH == 8
    return index ? _mm256_extractf128_ps(value, 1) : _mm256_castps256_ps128(value);
#else
    (void)index;
    return value;
#endif
}

// Quad `index` of `a`, then that of `b`.
SN_INLINE void store_quads(float *to, wide a, wide b, int index) {
#if SN_WIDTH == 8
    _mm256_storeu_ps(to, index ? _mm256_permute2f128_ps(a, b, 0x31)
                               : _mm256_permute2f128_ps(a, b, 0x20));
#else
    quad_store(to, quad_of(a, index));
    quad_store(to + 4, quad_of(b, index));
#endif
}

SN_INLINE void transpose_quads(const wide *in, wide *out) {
    wide a = PICK(in[0], in[1], 0, 4, 1, 5), b = PICK(in[0], in[1], 2, 6, 3, 7);
    wide c = PICK(in[2], in[3], 0, 4, 1, 5), d = PICK(in[2], in[3], 2, 6, 3, 7);
    out[0] = PICK(a, c, 0, 1, 4, 5);
    out[1] = PICK(a, c, 2, 3, 6, 7);
    out[2] = PICK(b, d, 0, 1, 4, 5);
    out[3] = PICK(b, d, 2, 3, 6, 7);
}

// Lane `i` of `out[k]` becomes `from[i][offset + k]`, for k from 0 to 3.
SN_INLINE void wide_gather4(const float *const *from, size_t offset, wide *out) {
    const wide joined[4] = {join_quads(from, offset), join_quads(from + 1, offset),
                            join_quads(from + 2, offset), join_quads(from + 3, offset)};
    transpose_quads(joined, out);
}

// The reverse, for up to four quads of values. Lanes are written in order.
SN_INLINE void wide_scatter(float *const *to, size_t offset, const wide *values, int quads) {
    wide turned[4][4];
    SN_UNROLL
    for (int q = 0; q < 4; q++) {
        if (q < quads) transpose_quads(values + 4 * q, turned[q]);
    }
    SN_UNROLL
    for (int lane = 0; lane < SN_WIDTH; lane++) {
        float *start = to[lane] + offset;
        SN_UNROLL
        for (int q = 0; q < 4; q += 2) {
            if (q + 1 < quads) {
                store_quads(start + 4 * q, turned[q][lane % 4], turned[q + 1][lane % 4], lane / 4);
            } else if (q < quads) {
                quad_store(start + 4 * q, quad_of(turned[q][lane % 4], lane / 4));
            }
        }
    }
}

// A vector's worth of triples, which lie end to end, as three rows.
SN_INLINE void wide_load3(const float *from, wide *out) {
    const float *starts[SN_WIDTH];
    SN_UNROLL
    for (int i = 0; i < SN_WIDTH; i++) starts[i] = from + 3 * i;
    const wide a = join_quads(starts, 0), b = join_quads(starts, 4), c = join_quads(starts, 8);
    const wide xy = PICK(b, c, 2, 3, 5, 6), yz = PICK(a, b, 1, 2, 4, 5);
    out[0] = PICK(a, xy, 0, 3, 4, 6);
    out[1] = PICK(yz, xy, 0, 2, 5, 7);
    out[2] = PICK(yz, c, 1, 3, 4, 7);
}

SN_INLINE void wide_store3(float *to, const wide *rows) {
    const wide xy = PICK(rows[0], rows[1], 0, 2, 4, 6), yz = PICK(rows[1], rows[2], 1, 3, 5, 7);
    const wide zx = PICK(rows[2], rows[0], 0, 2, 5, 7);
    const wide parts[] = {PICK(xy, zx, 0, 2, 4, 6), PICK(yz, xy, 0, 2, 5, 7),
                          PICK(zx, yz, 1, 3, 5, 7)};
#if SN_WIDTH == 8 // with only one move between the halves
    quad_store(to, quad_of(parts[0], 0));
    quad_store(to + 4, quad_of(parts[1], 0));
    _mm256_storeu_ps(to + 8, _mm256_blend_ps(parts[2], parts[0], 0xf0));
    store_quads(to + 16, parts[1], parts[2], 1);
#else
    SN_UNROLL
    for (int i = 0; i < SN_WIDTH / 4 * 3; i++) quad_store(to + 4 * i, quad_of(parts[i % 3], i / 3));
#endif
}

// One row of a product of affine matrices. Adding -0 changes no value, so it pads the fourth term.
SN_INLINE void row_times_matrix(const float *row, const float *matrix, float *out) {
    const quad_bits last = {0, 0, 0, ~0u}, others = {0x80000000u, 0x80000000u, 0x80000000u, 0};
    quad shift = (quad)(((quad_bits)quad_load(row) & last) | others);
    quad sums = (row[0] * quad_load(matrix) + row[1] * quad_load(matrix + 4)) +
                (row[2] * quad_load(matrix + 8) + shift);
    memcpy(out, &sums, sizeof sums);
}

#endif
