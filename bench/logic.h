// Times `sn_advance` on a crowd of the hero example.
#ifndef SN_BENCH_LOGIC_H
#define SN_BENCH_LOGIC_H

#include "race.h"

// Fills the runner's times. Each actor is steered as a player would steer it: new stick and aim
// positions twice a second, which its smoothed inputs then chase, and a button once a second.
bool time_advance(sn_context *context, const char *graph_file, int32_t count, double seconds,
                  runner *result);

#endif
