// The memory floor: a library that does nothing but store each character's matrices.
#ifndef SN_BENCH_FLOOR_H
#define SN_BENCH_FLOOR_H

#include "peer.h"

// It has no `position`, and no `compress`.
extern const bench_peer bench_floor;

#endif
