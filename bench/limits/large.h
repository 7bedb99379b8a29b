// Files that really are large, and go beyond a limit by what they hold.
#ifndef SN_BENCH_LARGE_H
#define SN_BENCH_LARGE_H

#include "support/bulk/limits.h"

// Each has one excess, with its `n`.
extern const stated_limit large_inputs[];
extern const size_t large_input_count;

#endif
