#include "base/hash.h"

#include <string.h>

#define GOLDEN_GAMMA 0x9e3779b97f4a7c15u

// One to one, so a change within any single word always changes the hash.
static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

uint64_t sn_hash(uint64_t seed, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t hash = mix(seed + GOLDEN_GAMMA) ^ size;
    for (; size >= 8; size -= 8, at += 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        hash = mix(hash ^ word) + GOLDEN_GAMMA;
    }
    uint64_t tail = 0;
    if (size > 0) memcpy(&tail, at, size);
    return mix(hash ^ tail);
}

uint64_t sn_random(uint64_t *state) {
    *state += GOLDEN_GAMMA;
    return mix(*state);
}

double sn_random_unit(uint64_t *state) {
    return (double)(sn_random(state) >> 11) * 0x1p-53;
}
