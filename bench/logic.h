// Times the logic on a crowd of the hero example.
#ifndef SN_BENCH_LOGIC_H
#define SN_BENCH_LOGIC_H

#include "race.h"

// Fills the runner's times. If `is_steered`, each actor gets new stick and aim positions twice a
// second, which its smoothed inputs then chase, and a button once a second. If not, each holds one
// random position.
bool time_advance(sn_context *context, const char *graph_file, int32_t count, bool is_steered,
                  double seconds, runner *result);

// Likewise, for each steered actor: going back to a copy of its logic, 8 steps with their inputs
// and events, and a new copy after the last of them, or after each. Also gives a copy's bytes.
bool time_rollback(sn_context *context, const char *graph_file, int32_t count, bool saves_each_step,
                   double seconds, runner *result, size_t *copy_size);

#endif
