#ifndef SN_BASE_STOPWATCH_H
#define SN_BASE_STOPWATCH_H

#include <stdint.h>

// Real time since some moment in the past. It never goes back, and all threads share it. It differs
// from run to run, so it must not reach a pack, a pose or a hash.
int64_t sn_nanoseconds(void);

#endif
