#ifndef SN_BASE_HASH_H
#define SN_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

// A 64-bit hash against accidents, not against attackers. Pass one result as the next `seed` to
// chain. It is part of the pack format, so it never changes.
uint64_t sn_hash(uint64_t seed, const void *bytes, size_t size);

// The next number of the seeded sequence in `state` (SplitMix64).
uint64_t sn_random(uint64_t *state);

// The same, from 0 up to but not including 1.
double sn_random_unit(uint64_t *state);

#endif
