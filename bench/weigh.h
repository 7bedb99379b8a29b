// The `size` workload: how small a library makes a set, how truly, and how soon.
#ifndef SN_BENCH_WEIGH_H
#define SN_BENCH_WEIGH_H

#include "race.h"

// Fills `weight` for each runner that compresses, and sets `least` and `median` to its processor
// time for each joint of each frame. Runs rounds for about `seconds`, and at least one.
bool weigh(sn_context *context, const bench_set *set, double seconds, runner *runners,
           int runner_count);

#endif
