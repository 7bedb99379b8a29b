// Sets of small numbers, in words that the user provides.
#ifndef SN_LOGIC_BITS_H
#define SN_LOGIC_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define SN_WORDS_FOR(count) (((count) + 63) / 64)

static inline void sn_clear_bits(uint64_t *words, int32_t count) {
    for (int32_t i = 0; i < SN_WORDS_FOR(count); i++) words[i] = 0;
}

static inline bool sn_has_bit(const uint64_t *words, int32_t bit) {
    return words[bit / 64] >> (bit % 64) & 1;
}

static inline void sn_set_bit(uint64_t *words, int32_t bit) {
    words[bit / 64] |= (uint64_t)1 << (bit % 64);
}

// `word` is not 0.
static inline int32_t sn_lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return __builtin_ctzll(word);
#else
    int32_t bit = 0;
    while (!(word >> bit & 1)) bit++;
    return bit;
#endif
}

#endif
