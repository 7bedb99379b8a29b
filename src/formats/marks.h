// Finds a few characters in a block of a large text, several times faster than a loop over it.
#ifndef SN_FORMATS_MARKS_H
#define SN_FORMATS_MARKS_H

#include "logic/bits.h"

#include <stddef.h>
#include <string.h>

enum { SN_MARK_BLOCK = 64 };

// A bit for each of the first `size` characters that is one of `marks`. The whole block is read.
// A compiler compares in vectors, and the product gathers eight flags in its top byte.
static inline uint64_t sn_marks_in_block(const char *at, size_t size, const char *marks) {
    uint8_t flags[SN_MARK_BLOCK] = {0};
    for (; *marks; marks++) {
        for (int i = 0; i < SN_MARK_BLOCK; i++) flags[i] |= at[i] == *marks;
    }
    uint64_t bits = 0, eight;
    for (int i = 0; i < SN_MARK_BLOCK; i += 8) {
        memcpy(&eight, flags + i, sizeof eight);
        bits |= (eight * 0x0102040810204080u >> 56) << i;
    }
    return size < SN_MARK_BLOCK ? bits & (((uint64_t)1 << size) - 1) : bits;
}

#endif
