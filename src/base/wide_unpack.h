// Wide values from narrow ones: bytes, shorts, and fields of any number of bits. Every form here
// gives the same integers. The width is at most 8.
#ifndef SN_BASE_WIDE_UNPACK_H
#define SN_BASE_WIDE_UNPACK_H

#include "base/wide.h"

SN_INLINE wide wide_of_bits(wide_bits bits) {
    wide value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Lays values over eight floats. `places` has four bits for each of those: 8 plus the number of the
// value that it takes, or 0 to stay.
SN_INLINE void wide_lay_over(const wide values[8 / SN_WIDTH], uint32_t places, const float *under,
                             wide out[8 / SN_WIDTH]) {
#if SN_WIDTH == 8
    const wide_bits down = {0, 4, 8, 12, 16, 20, 24, 28}, all = (wide_bits){0} + places;
    const wide moved = _mm256_permutevar8x32_ps(values[0], (__m256i)(all >> down));
    out[0] = _mm256_blendv_ps(wide_load(under), moved, (wide)(all << (28 - down)));
#else
    float given[8], lanes[8];
    memcpy(given, values, sizeof given);
    SN_UNROLL
    for (int i = 0; i < 8; i++)
        lanes[i] = *(places >> 4 * i & 8 ? &given[places >> 4 * i & 7] : &under[i]);
    memcpy(out, lanes, sizeof lanes);
#endif
}

SN_INLINE wide_bits wide_load_bytes(const unsigned char *from) {
#if SN_WIDTH == 8
    return (wide_bits)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
#elif SN_WIDTH == 4 && defined(__SSE2__)
    int32_t four;
    memcpy(&four, from, sizeof four);
    const __m128i zero = _mm_setzero_si128();
    return (wide_bits)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(four), zero), zero);
#elif SN_WIDTH == 1
    return *from;
#else
    uint8_t __attribute__((vector_size(SN_WIDTH))) bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, wide_bits);
#endif
}

// From signed 16-bit integers, which need not be aligned.
SN_INLINE wide wide_load_shorts(const unsigned char *from) {
#if SN_WIDTH == 8
    return wide_from_signed((wide_bits)_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)from)));
#elif SN_WIDTH == 4 && defined(__SSE2__)
    const __m128i shorts = _mm_loadl_epi64((const void *)from);
    return wide_from_signed((wide_bits)_mm_srai_epi32(_mm_unpacklo_epi16(shorts, shorts), 16));
#elif SN_WIDTH == 1
    int16_t value;
    memcpy(&value, from, sizeof value);
    return value;
#else
    int16_t __attribute__((vector_size(SN_WIDTH * 2))) shorts;
    memcpy(&shorts, from, sizeof shorts);
    return wide_from_signed((wide_bits) __builtin_convertvector(shorts, wide_int));
#endif
}

// Whatever the edges are, this reads within 35 bytes.
SN_INLINE uint32_t field_at(const unsigned char *edges, const unsigned char *bytes) {
    uint32_t word;
    memcpy(&word, bytes + edges[0] / 8, sizeof word);
    return word >> edges[0] % 8 & ((1u << (uint32_t)(edges[1] - edges[0]) % 32) - 1);
}

// Lane `i` gets the bits from `edges[i]` up to `edges[i + 1]`, lowest first, of which there may be
// 24. With other edges it gets some other number.
SN_INLINE wide wide_unpack_slowly(const unsigned char *edges, const unsigned char *bytes) {
#if SN_WIDTH == 1
    return wide_from_signed(field_at(edges, bytes));
#else
    wide_bits fields = {0};
    SN_UNROLL
    for (int lane = 0; lane < SN_WIDTH; lane++) fields[lane] = field_at(edges + lane, bytes);
    return wide_from_signed(fields);
#endif
}

// The same, if the fields lie within 16 bytes: a shuffle brings each lane the four that hold its
// own.
SN_INLINE wide wide_unpack(const unsigned char *edges, const unsigned char *bytes) {
#if SN_WIDTH == 8
    const wide_bits starts = wide_load_bytes(edges), widths = wide_load_bytes(edges + 1) - starts;
    const wide_bits lowest = {0, 0x04040404, 0x08080808, 0x0c0c0c0c,
                              0, 0x04040404, 0x08080808, 0x0c0c0c0c};
    const wide_bits picks =
        (wide_bits)_mm256_shuffle_epi8((__m256i)(starts >> 3), (__m256i)lowest) + 0x03020100u;
    const __m256i window = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
    const wide_bits words = (wide_bits)_mm256_shuffle_epi8(window, (__m256i)picks);
    const __m256i above = _mm256_sllv_epi32(_mm256_set1_epi32(-1), (__m256i)widths);
    return wide_from_signed(
        (wide_bits)_mm256_andnot_si256(above, (__m256i)(words >> (starts & 7))));
#elif SN_WIDTH == 4 && !defined(__SSE2__)
    const wide_bits starts = wide_load_bytes(edges), widths = wide_load_bytes(edges + 1) - starts;
    const wide_bits picks = (starts >> 3) * 0x01010101u + 0x03020100u;
#if defined(__aarch64__)
    const wide_bits words = (wide_bits)vqtbl1q_u8(vld1q_u8(bytes), (uint8x16_t)picks);
#else
    const wide_bits words = (wide_bits)wasm_i8x16_swizzle(wasm_v128_load(bytes), (v128_t)picks);
#endif
    return wide_from_signed(words >> (starts & 7) & ~(~(wide_bits){0} << (widths & 31)));
#else
    return wide_unpack_slowly(edges, bytes);
#endif
}

#endif
