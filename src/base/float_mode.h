// Hosts flush tiny numbers to zero, round their own way or unmask traps. Every entry point that
// computes with floats runs between these two calls, so that none of it reaches our bits.
#ifndef SN_BASE_FLOAT_MODE_H
#define SN_BASE_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t sn_float_mode;

// Sets IEEE's defaults, and returns the host's mode. Both are out of line on purpose: a compiler
// does not know that arithmetic depends on the mode, but it keeps loads and stores between calls.
sn_float_mode sn_float_mode_enter(void);
void sn_float_mode_leave(sn_float_mode host);

#endif
